/* Turns bytes into a JSON document, and finds its members. */
#include "formats/json/document.h"

#include "base/text.h"
#include "formats/json/scan.h"

/* A bake at the engine's limits has under 3 million. */
#define MAX_JSON_VALUES ((size_t)1 << 24)

static bool parse_text(re2d_json *json, re2d_json_scanner *scanner)
{
    re2d_diags *diags = json->diags;
    if (!re2d_json_scan(scanner)) {
        re2d_report(diags, RE2D_D_JSON_PARSE, RE2D_NOWHERE, "%s", scanner->problem);
        re2d_locate_in_text(diags, json->text, scanner->at);
        return false;
    }
    if (scanner->values > MAX_JSON_VALUES)
        return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                           "the file holds over 16 million JSON values");
    if (!json->leniency)
        json->leniency = scanner->leniency;
    json->root = re2d_json_tree(&json->pool, scanner);
    return cJSON_IsObject(json->root) ||
           re2d_report(diags, RE2D_D_FORMAT, RE2D_AT(json->root, NULL),
                       "the root must be an object, { ... }");
}

bool re2d_json_parse(re2d_json *json, const char *path, re2d_bytes bytes, re2d_diags *diags)
{
    re2d_set_file(diags, path);
    *json = (re2d_json){.diags = diags, .path = diags->file};
    if (bytes.size > (size_t)RE2D_MAX_JSON_MIB << 20)
        return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE, "a JSON file may have at most %d MiB",
                           RE2D_MAX_JSON_MIB);
    if (!re2d_refuse_lfs_pointer(bytes, RE2D_D_JSON_PARSE, diags))
        return false;
    json->text = re2d_decode_text(&json->pool, bytes, &json->size, &json->leniency);
    re2d_json_scanner scanner = {.text = re2d_copy(&json->pool, json->text, json->size + 1),
                                 .size = json->size};
    return parse_text(json, &scanner);
}

void re2d_json_free(re2d_json *json)
{
    re2d_json_locate(json);
    for (re2d_json *part = json->next; part; part = part->next)
        re2d_pool_free(&part->pool);
    re2d_pool_free(&json->pool);
    *json = (re2d_json){0};
}

const cJSON *re2d_json_get(const cJSON *object, const char *key)
{
    /* Every diagnostic asks the values around it, and an array may be long. */
    if (!cJSON_IsObject(object))
        return NULL;
    RE2D_JSON_EACH (member, object)
        if (member->string[0] == key[0] && strcmp(member->string, key) == 0)
            return member;
    return NULL;
}

const char *re2d_json_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(re2d_json_get(object, key));
}
