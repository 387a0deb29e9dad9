#include "formats/json/document.h"

#include "base/text.h"
#include "formats/file.h"
#include "formats/json/scan.h"

#include <stdlib.h>

/* A bake at the engine's limits has under 3 million. */
#define MAX_JSON_VALUES ((size_t)1 << 24)

/* cJSON's many small nodes come from large blocks of the document's pool, which makes parsing
   faster and freeing free. Its allocator hooks carry no context, hence this variable. */
static _Thread_local struct {
    re2d_pool *pool;
    uint8_t *at;
    size_t room;
} nodes;

static void *allocate_node(size_t size)
{
    if (!nodes.pool)
        return malloc(size);
    size = (size + 7) & ~(size_t)7;
    if (size > nodes.room) {
        nodes.room = size + 65536;
        nodes.at = re2d_resize(nodes.pool, NULL, nodes.room, 1);
    }
    nodes.room -= size;
    nodes.at += size;
    return nodes.at - size;
}

static void free_node(void *node)
{
    if (!nodes.pool)
        free(node);
}

__attribute__((constructor)) static void install_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, free_node});
}

static cJSON *parse_into(re2d_pool *pool, const char *text, size_t size)
{
    nodes.pool = pool;
    nodes.room = 0;
    cJSON *root = cJSON_ParseWithLength(text, size);
    nodes.pool = NULL;
    return root;
}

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
    json->root = parse_into(&json->pool, scanner->text, scanner->size);
    if (!json->root)
        return re2d_report(diags, RE2D_D_JSON_PARSE, RE2D_NOWHERE, "the file is not JSON");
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
    json->text = re2d_decode_text(&json->pool, bytes, &json->size, &json->leniency);
    re2d_json_scanner scanner = {.text = re2d_copy(&json->pool, json->text, json->size + 1),
                                 .size = json->size};
    const bool ok = parse_text(json, &scanner);
    re2d_release(&json->pool, scanner.text);
    return ok;
}

bool re2d_json_load(re2d_json *json, const char *path, re2d_diags *diags)
{
    re2d_pool pool = {0};
    re2d_bytes bytes = {0};
    *json = (re2d_json){0};
    const bool ok =
        re2d_file_read(&pool, path, &bytes, diags) && re2d_json_parse(json, path, bytes, diags);
    re2d_pool_free(&pool);
    return ok;
}

bool re2d_looks_like_json(re2d_bytes bytes)
{
    re2d_pool pool = {0};
    size_t size = 0;
    const char *text = re2d_decode_text(
        &pool, (re2d_bytes){bytes.at, bytes.size < 512 ? bytes.size : 512}, &size, NULL);
    const char *first = text + strspn(text, " \t\r\n");
    /* Raw heights may start with any byte, but do not go on as text does. */
    const char *second = *first ? first + 1 + strspn(first + 1, " \t\r\n") : first;
    const bool opens = *first == '{' && *second && strchr("\"}/", *second);
    const bool comment =
        first[0] == '/' && (first[1] == '/' || first[1] == '*') && strlen(text) == size;
    re2d_pool_free(&pool);
    return opens || comment;
}

void re2d_json_free(re2d_json *json)
{
    re2d_json_locate(json);
    re2d_pool_free(&json->pool);
    *json = (re2d_json){0};
}

const cJSON *re2d_json_get(const cJSON *object, const char *key)
{
    RE2D_JSON_EACH (member, object)
        if (member->string && member->string[0] == key[0] && strcmp(member->string, key) == 0)
            return member;
    return NULL;
}

const char *re2d_json_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(re2d_json_get(object, key));
}
