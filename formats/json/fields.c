#include "formats/json/fields.h"

#include "base/image.h"
#include "base/text.h"

#include <stdlib.h>

static bool wrong_type(re2d_diags *diags, const cJSON *node, const char *name, const char *wanted)
{
    re2d_report(diags, RE2D_D_FIELD, RE2D_AT(node, NULL), "\"%s\" must be %s", name, wanted);
    return re2d_hint(diags,
                     cJSON_IsNull(node) ? "write %s, or leave the key out; null is not a default"
                                        : "write %s",
                     wanted);
}

re2d_object re2d_as_object(const cJSON *node, re2d_diags *diags)
{
    if (!node || cJSON_IsObject(node))
        return (re2d_object){node, diags};
    if (node->string)
        wrong_type(diags, node, node->string, "an object, { ... }");
    else
        re2d_report(diags, RE2D_D_FIELD, RE2D_AT(node, NULL),
                    "each element of this list must be an object, { ... }");
    return (re2d_object){NULL, diags};
}

re2d_object re2d_get_object(re2d_object object, const char *key)
{
    return re2d_as_object(re2d_json_get(object.node, key), object.diags);
}

bool re2d_has(re2d_object object, const char *key)
{
    return re2d_json_get(object.node, key) != NULL;
}

bool re2d_require(re2d_object object, const char *key)
{
    if (re2d_has(object, key))
        return true;
    if (!object.node)
        return false;
    re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, key), "\"%s\" is missing", key);
    return re2d_hint(object.diags, "add \"%s\" to this object", key);
}

const cJSON *re2d_get_array(re2d_object object, const char *key, int32_t most)
{
    const cJSON *array = re2d_json_get(object.node, key);
    if (!array)
        return NULL;
    if (!cJSON_IsArray(array))
        wrong_type(object.diags, array, key, "an array, [ ... ]");
    else if (cJSON_GetArraySize(array) > most)
        re2d_report(object.diags, RE2D_D_LIMIT, RE2D_AT(array, NULL),
                    "\"%s\" has %d entries; the limit is %d", key, cJSON_GetArraySize(array), most);
    else
        return array;
    return NULL;
}

static bool is_number_in(const cJSON *node, const char *name, re2d_limits limits, re2d_diags *diags)
{
    if (!cJSON_IsNumber(node) || !isfinite(node->valuedouble))
        return wrong_type(diags, node, name,
                          cJSON_IsString(node) ? "a number, without quotes" : "a finite number");
    const double value = node->valuedouble;
    /* A value that vanishes in single precision is not above zero for the engine. */
    if (value >= limits.low && value <= limits.high &&
        (!limits.above_low || (float)value > limits.low))
        return true;
    re2d_report(diags, fabs(value) > 1e6 ? RE2D_D_RANGE : RE2D_D_FIELD, RE2D_AT(node, NULL),
                "\"%s\" is out of range: %.9g", name, value);
    return re2d_hint(diags,
                     limits.above_low ? "use a value above %.10g, up to %.10g"
                                      : "use a value from %.10g to %.10g",
                     limits.low, limits.high);
}

double re2d_get_number(re2d_object object, const char *key, re2d_limits limits, double fallback)
{
    const cJSON *node = re2d_json_get(object.node, key);
    if (node && is_number_in(node, key, limits, object.diags))
        return node->valuedouble;
    if (!isnan(fallback))
        return fallback;
    re2d_require(object, key);
    return RE2D_CLAMP(0, limits.low, limits.high);
}

float re2d_get_float(re2d_object object, const char *key, re2d_limits limits, double fallback)
{
    return (float)re2d_get_number(object, key, limits, fallback) + 0.0F;
}

static double get_whole(re2d_object object, const char *key, re2d_limits limits, double fallback)
{
    const double value = re2d_get_number(object, key, limits, fallback);
    if (value != floor(value))
        wrong_type(object.diags, re2d_json_get(object.node, key), key, "a whole number");
    return floor(value);
}

int32_t re2d_get_int(re2d_object object, const char *key, re2d_limits limits, double fallback)
{
    return (int32_t)get_whole(object, key, limits, fallback);
}

uint32_t re2d_get_seed(re2d_object object, const char *key, uint32_t fallback)
{
    return (uint32_t)get_whole(object, key, RE2D_BETWEEN(0, UINT32_MAX), fallback);
}

bool re2d_get_bool(re2d_object object, const char *key, bool fallback)
{
    const cJSON *node = re2d_json_get(object.node, key);
    if (cJSON_IsBool(node))
        return cJSON_IsTrue(node);
    if (node)
        wrong_type(object.diags, node, key, "true or false");
    return fallback;
}

const char *re2d_get_text(re2d_object object, const char *key, const char *fallback)
{
    const cJSON *node = re2d_json_get(object.node, key);
    if (node && cJSON_IsString(node))
        return node->valuestring;
    if (node)
        wrong_type(object.diags, node, key, "a string");
    return fallback;
}

int32_t re2d_as_choice(const cJSON *node, const char *name, const char *const *words,
                       re2d_diags *diags)
{
    const char *text = cJSON_GetStringValue(node);
    const int32_t index = re2d_word_index(text, words);
    if (index >= 0)
        return index;
    wrong_type(diags, node, name, re2d_word_choices(&diags->pool, words));
    if (text)
        re2d_suggest(diags, text, words, re2d_word_count(words));
    return -1;
}

int32_t re2d_get_choice(re2d_object object, const char *key, const char *const *words,
                        int32_t fallback)
{
    const cJSON *node = re2d_json_get(object.node, key);
    const int32_t index = node ? re2d_as_choice(node, key, words, object.diags) : -1;
    return index >= 0 ? index : fallback;
}

uint32_t re2d_get_color(re2d_object object, const char *key, uint32_t fallback)
{
    const cJSON *node = re2d_json_get(object.node, key);
    if (!node)
        return fallback;
    const char *text = cJSON_GetStringValue(node);
    const size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || text[digits + 1]) {
        wrong_type(object.diags, node, key, "a colour such as \"#80a0ff\"");
        return fallback;
    }
    const uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits >= 6)
        return RE2D_HEX(value >> (4 * (digits - 6)));
    const uint32_t rgb = value >> (4 * (digits - 3));
    return RE2D_RGB((rgb >> 8) * 17, (rgb >> 4 & 15) * 17, (rgb & 15) * 17);
}

bool re2d_as_numbers(const cJSON *node, const char *name, int32_t count, double *values,
                     re2d_diags *diags)
{
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != count)
        return wrong_type(diags, node, name,
                          re2d_format(&diags->pool, "an array of %d numbers", count));
    RE2D_JSON_EACH (item, node)
        if (!is_number_in(item, name, RE2D_REAL, diags))
            return false;
    RE2D_JSON_EACH (item, node)
        *values++ = item->valuedouble;
    return true;
}

bool re2d_get_numbers(re2d_object object, const char *key, int32_t count, double *values)
{
    const cJSON *node = re2d_json_get(object.node, key);
    return node && re2d_as_numbers(node, key, count, values, object.diags);
}

bool re2d_need_floats(re2d_object object, const char *key, int32_t count, float *values)
{
    double exact[8] = {0};
    const bool ok = re2d_get_numbers(object, key, count, exact);
    if (!ok)
        re2d_require(object, key);
    for (int32_t i = 0; i < count; i++)
        values[i] = (float)exact[i] + 0.0F;
    return ok;
}

bool re2d_get_size(re2d_object object, const char *key, re2d_limits limits, int32_t size[2])
{
    double sides[2] = {0};
    if (!re2d_get_numbers(object, key, 2, sides))
        return false;
    const cJSON *array = re2d_json_get(object.node, key);
    RE2D_JSON_EACH (side, array) {
        if (!is_number_in(side, key, limits, object.diags))
            return false;
        if (side->valuedouble != floor(side->valuedouble))
            return wrong_type(object.diags, side, key, "two whole numbers");
    }
    size[0] = (int32_t)sides[0];
    size[1] = (int32_t)sides[1];
    return true;
}

re2d_texts re2d_get_texts(re2d_pool *pool, re2d_object object, const char *key)
{
    re2d_texts texts = {0};
    const cJSON *node = re2d_json_get(object.node, key);
    const bool several = node && cJSON_IsArray(node);
    for (const cJSON *item = several ? node->child : node; item;
         item = several ? item->next : NULL) {
        if (cJSON_IsString(item))
            RE2D_PUSH(pool, texts, item->valuestring);
        else
            wrong_type(object.diags, item, key, "a string or an array of strings");
    }
    return texts;
}

bool re2d_check_version(re2d_object root, bool required)
{
    const cJSON *version = re2d_json_get(root.node, "version");
    if (version ? cJSON_IsNumber(version) && version->valuedouble == 1 : !required)
        return true;
    if (cJSON_IsString(version)) {
        re2d_report(root.diags, RE2D_D_VERSION, RE2D_AT(root.node, "version"),
                    "\"version\" is a string");
        return re2d_hint(root.diags, "write a number, without quotes");
    }
    return re2d_report(root.diags, RE2D_D_VERSION, RE2D_AT(root.node, "version"),
                       version ? "this re2dbake reads \"version\": 1 only"
                               : "\"version\" is missing");
}

/* Keys that people and tools add to any object. */
static bool is_remark(const char *key)
{
    return key[0] == '$' || key[0] == '_' || key[0] == '/' ||
           re2d_word_index(key, RE2D_WORDS("about", "comment", "ignore")) >= 0;
}

static void check_unknown_key(re2d_object object, const cJSON *member, const char *const *known,
                              bool open)
{
    const int32_t meant = re2d_nearest_word(member->string, known, re2d_word_count(known));
    if (meant >= 0 && !re2d_has(object, known[meant])) {
        re2d_report(object.diags, RE2D_D_KEY_MISSPELT, RE2D_AT(member, NULL),
                    "\"%s\" is ignored; it looks like a slip for \"%s\"", member->string,
                    known[meant]);
        re2d_hint(object.diags, "rename it to \"%s\"", known[meant]);
    } else if (!open) {
        re2d_report(object.diags, RE2D_D_KEY_UNKNOWN, RE2D_AT(member, NULL),
                    "\"%s\" means nothing here", member->string);
        re2d_hint(object.diags, "use %s", re2d_word_choices(&object.diags->pool, known));
    }
}

static void check_keys(re2d_object object, const char *const *known, bool open)
{
    uint64_t seen = 0;
    RE2D_JSON_EACH (member, object.node) {
        const int32_t index = re2d_word_index(member->string, known);
        if (index < 0 && !is_remark(member->string))
            check_unknown_key(object, member, known, open);
        if (index < 0)
            continue;
        if (seen >> index & 1)
            re2d_report(object.diags, RE2D_D_KEY_DUPLICATE, RE2D_AT(member, NULL),
                        "\"%s\" is given twice in this object", member->string);
        seen |= UINT64_C(1) << index;
    }
}

void re2d_check_open_keys(re2d_object object, const char *const *known)
{
    check_keys(object, known, true);
}

void re2d_check_keys(re2d_object object, const char *const *known)
{
    check_keys(object, known, false);
}
