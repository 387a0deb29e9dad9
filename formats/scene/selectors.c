/* Reads selectors. */
#include "formats/scene/entries.h"

static re2d_pattern pattern_of(const cJSON *node)
{
    return (re2d_pattern){cJSON_GetStringValue(node), cJSON_GetNumberValue(node),
                          RE2D_AT(node, NULL)};
}

static re2d_patterns read_patterns(re2d_pool *pool, const cJSON *node)
{
    re2d_patterns patterns = {.given = node != NULL, .is_list = cJSON_IsArray(node)};
    if (patterns.is_list) {
        RE2D_JSON_EACH (item, node)
            RE2D_PUSH(pool, patterns.list, pattern_of(item));
    } else if (node) {
        RE2D_FILL(pool, patterns.list, 1);
        patterns.list.at[0] = pattern_of(node);
    }
    return patterns;
}

static uint32_t kind_bit(const cJSON *node, re2d_diags *diags)
{
    const int32_t kind = re2d_as_choice(node, "kind", re2d_pick_kind_names, diags);
    return kind < 0 ? 0 : 1U << kind;
}

static uint32_t read_kinds(re2d_object entry)
{
    const cJSON *kind = re2d_json_get(entry.node, "kind");
    if (!cJSON_IsArray(kind))
        return kind ? kind_bit(kind, entry.diags) : 0;
    uint32_t kinds = 0;
    RE2D_JSON_EACH (item, kind)
        kinds |= kind_bit(item, entry.diags);
    return kinds;
}

static void read_box(re2d_object entry, re2d_selector *selector)
{
    enum {
        X,
        Y,
        WIDTH,
        HEIGHT,
        LOW,
        HIGH,
        NUMBERS
    };

    double n[NUMBERS] = {[LOW] = -INFINITY, [HIGH] = INFINITY};
    const bool has_heights = cJSON_GetArraySize(re2d_json_get(entry.node, "box")) == NUMBERS;
    selector->has_box = re2d_get_numbers(entry, "box", has_heights ? NUMBERS : HEIGHT + 1, n);
    selector->box = re2d_box_grown(re2d_box_between((float)n[X], (float)n[Y], (float)n[LOW],
                                                    (float)(n[X] + n[WIDTH]),
                                                    (float)(n[Y] + n[HEIGHT]), (float)n[HIGH]),
                                   RE2D_EPSILON);
}

re2d_selector re2d_read_selector(re2d_pool *pool, re2d_object entry, const char *things)
{
    const int32_t errors = entry.diags->errors;
    re2d_selector selector = {.has_color = re2d_has(entry, "color"),
                              .color = re2d_get_color(entry, "color", 0),
                              .where = RE2D_AT(entry.node, NULL)};
    selector.id = read_patterns(pool, re2d_json_get(entry.node, "id"));
    selector.cell = read_patterns(pool, re2d_json_get(entry.node, "cell"));
    selector.tag = read_patterns(pool, re2d_json_get(entry.node, "tag"));
    selector.room = read_patterns(pool, re2d_json_get(entry.node, "room"));
    selector.kinds = read_kinds(entry);
    read_box(entry, &selector);
    if (!entry.node || entry.diags->errors > errors)
        return (re2d_selector){.where = selector.where};
    if (re2d_selector_is_empty(&selector)) {
        re2d_report(entry.diags, RE2D_D_FIELD, selector.where,
                    "this entry does not say which %s it is for", things);
        re2d_hint(entry.diags,
                  "add \"id\", \"room\", \"cell\", \"tag\", \"kind\", \"color\" or \"box\"");
    }
    return selector;
}

re2d_selector re2d_read_selector_value(re2d_pool *pool, const cJSON *value, const char *things,
                                       re2d_diags *diags)
{
    if (!cJSON_IsObject(value))
        return (re2d_selector){.id = read_patterns(pool, value), .where = RE2D_AT(value, NULL)};
    const re2d_object object = {value, diags};
    re2d_check_keys(object, RE2D_WORDS(RE2D_SELECTOR_KEYS));
    return re2d_read_selector(pool, object, things);
}
