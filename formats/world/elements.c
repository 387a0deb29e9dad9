/* Reads ids, rectangles, polygons, finishes, light and lamps. */
#include "formats/world/elements.h"

#include "world/codes.h"

#include <ctype.h>

const re2d_portal_switch re2d_portal_switches[3] = {
    {"sky", RE2D_PORTAL_SKY}, {"mirror", RE2D_PORTAL_MIRROR}, {"areaPortal", RE2D_PORTAL_AREA}};

re2d_label re2d_read_label(re2d_object element, re2d_ids *ids)
{
    const char *id = re2d_get_text(element, "id", NULL);
    const re2d_where where = RE2D_AT(element.node, "id");
    if (!id && ids->required)
        re2d_require(element, "id");
    if (id && (!id[0] || strlen(id) > RE2D_MAX_NAME)) {
        re2d_report(element.diags, RE2D_D_FIELD, where, "\"id\" has %zu bytes", strlen(id));
        re2d_hint(element.diags, "use 1 to %d bytes; a letter outside ASCII takes two or more",
                  RE2D_MAX_NAME);
    }
    const int32_t number = ids->seen.count;
    if (id && re2d_table_put_text(ids->pool, &ids->seen, id, number) != number)
        re2d_report(element.diags, RE2D_D_ID_DUPLICATE, where, "the id \"%s\" is taken already",
                    id);
    return (re2d_label){.id = id, .name = id, .origin = element.node};
}

re2d_cell re2d_read_rect(re2d_object element, bool separate)
{
    static const char *const keys[] = {"x", "y", "w", "h"};
    const int32_t errors = element.diags->errors;
    float rect[4];
    if (!separate)
        re2d_need_floats(element, "rect", 4, rect);
    for (int32_t i = 0; i < 4 && separate; i++)
        rect[i] = re2d_get_float(element, keys[i], RE2D_REAL, RE2D_REQUIRED);
    const char *empty_side = rect[2] <= 0 ? "w" : "h";
    if (element.node && element.diags->errors == errors && (rect[2] <= 0 || rect[3] <= 0))
        re2d_report(element.diags, RE2D_D_CELL_SIZE,
                    RE2D_AT(element.node, separate ? empty_side : "rect"),
                    "the rectangle is %g by %g", rect[2], rect[3]);
    return (re2d_cell){.at = {rect[0], rect[1]}, .size = {rect[2], rect[3]}};
}

float (*re2d_read_polygon(re2d_pool *pool, re2d_object element, int32_t most, int32_t *count))[2]
{
    const int32_t errors = element.diags->errors;
    const cJSON *array = re2d_get_array(element, "polygon", most);
    float(*points)[2] = re2d_alloc(pool, (size_t)cJSON_GetArraySize(array), sizeof *points);
    *count = 0;
    RE2D_JSON_EACH (item, array) {
        double point[2] = {0};
        re2d_as_numbers(item, "polygon point", 2, point, element.diags);
        points[*count][0] = (float)point[0] + 0.0F;
        points[(*count)++][1] = (float)point[1] + 0.0F;
    }
    if (array && *count < 3)
        re2d_report(element.diags, RE2D_D_FIELD, RE2D_AT(array, NULL),
                    "\"polygon\" needs at least 3 points");
    if (element.diags->errors > errors)
        *count = 0;
    return points;
}

re2d_bytes re2d_trimmed(re2d_bytes text)
{
    while (text.size && isspace(text.at[0]))
        text = (re2d_bytes){text.at + 1, text.size - 1};
    while (text.size && isspace(text.at[text.size - 1]))
        text.size--;
    return text;
}

bool re2d_is_tag(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)text[i] < ' ' || text[i] == 127)
            return false;
    return length > 0 && length <= RE2D_MAX_TAG;
}

static re2d_texts read_tags(re2d_pool *pool, re2d_object element, const char *key)
{
    re2d_texts tags = {0};
    const cJSON *array = re2d_get_array(element, key, RE2D_MAX_TAGS);
    RE2D_JSON_EACH (item, array) {
        const char *text = cJSON_IsString(item) ? item->valuestring : "";
        const re2d_bytes core = re2d_trimmed((re2d_bytes){(const uint8_t *)text, strlen(text)});
        const char *tag = re2d_text_n(pool, (const char *)core.at, core.size);
        bool repeated = false;
        RE2D_EACH (earlier, tags)
            repeated |= re2d_same(*earlier, tag);
        if (!re2d_is_tag(tag, core.size))
            re2d_report(element.diags, RE2D_D_FIELD, RE2D_AT(item, NULL),
                        "a tag must be a string of 1 to %d bytes with no control characters",
                        RE2D_MAX_TAG);
        else if (!repeated)
            RE2D_PUSH(pool, tags, tag);
    }
    return tags;
}

void re2d_read_finish(re2d_pool *pool, re2d_object element, re2d_plane *floor, re2d_plane *ceiling)
{
    floor->color = re2d_get_color(element, "floorColor", floor->color);
    ceiling->color = re2d_get_color(element, "ceilingColor", ceiling->color);
    floor->tags = read_tags(pool, element, "tags");
    ceiling->tags = read_tags(pool, element, "ceilingTags");
}

static void read_light_color(re2d_object object, float color[3])
{
    if (!re2d_has(object, "color"))
        return;
    const uint32_t packed = re2d_get_color(object, "color", RE2D_WHITE);
    for (int32_t c = 0; c < 3; c++)
        color[c] = (float)re2d_channel(packed, c) / 255;
}

void re2d_read_fog(re2d_object fog, re2d_ambient *ambient)
{
    re2d_check_open_keys(fog, RE2D_WORDS("density", "start", "color"));
    ambient->fog_density = re2d_get_float(fog, "density", RE2D_NOT_NEGATIVE, ambient->fog_density);
    ambient->fog_start = re2d_get_float(fog, "start", RE2D_NOT_NEGATIVE, ambient->fog_start);
    read_light_color(fog, ambient->fog_color);
}

void re2d_read_light(re2d_object lighting, re2d_ambient *ambient)
{
    re2d_check_open_keys(lighting, RE2D_WORDS("level", "color", "fog"));
    ambient->level = re2d_get_float(lighting, "level", RE2D_FRACTION, ambient->level);
    read_light_color(lighting, ambient->color);
    re2d_read_fog(re2d_get_object(lighting, "fog"), ambient);
}

void re2d_read_lighting(re2d_object lighting, re2d_lighting *settings)
{
    re2d_check_open_keys(lighting,
                         RE2D_WORDS("mode", "enabled", "dynamic", "shadows", "orientationContrast",
                                    "distanceScale", "orientationStrength"));
    re2d_get_choice(lighting, "mode", RE2D_WORDS("classic"), 0);
    settings->enabled = re2d_get_bool(lighting, "enabled", true);
    settings->dynamic = re2d_get_bool(lighting, "dynamic", settings->dynamic);
    settings->shadows = re2d_get_bool(lighting, "shadows", false);
    settings->orientation_contrast = re2d_get_bool(lighting, "orientationContrast", true);
    settings->distance_scale =
        re2d_get_float(lighting, "distanceScale", RE2D_NOT_NEGATIVE, settings->distance_scale);
    settings->orientation_strength =
        re2d_get_float(lighting, "orientationStrength", RE2D_FRACTION, 0.06);
}

static void read_flicker(re2d_object flicker, re2d_lamp *lamp)
{
    if (!flicker.node)
        return;
    re2d_check_open_keys(flicker, RE2D_WORDS("min", "max", "rate", "seed"));
    lamp->flicker_min = re2d_get_float(flicker, "min", RE2D_BETWEEN(0, 100), 0.5);
    lamp->flicker_max = re2d_get_float(flicker, "max", RE2D_BETWEEN(0, 100), 1);
    lamp->flicker_rate = re2d_get_float(flicker, "rate", RE2D_BETWEEN(0, 1000), 9);
    lamp->flicker_seed = re2d_get_seed(flicker, "seed", 42);
    if (lamp->flicker_min <= lamp->flicker_max)
        return;
    re2d_report(flicker.diags, RE2D_D_FIELD, RE2D_AT(flicker.node, "min"),
                "flicker: min %g is above max %g", lamp->flicker_min, lamp->flicker_max);
    re2d_hint(flicker.diags, "lower \"min\" or raise \"max\"; they default to 0.5 and 1");
}

re2d_lamp re2d_read_lamp(re2d_object element, bool added)
{
    static const char *const axes[] = {"x", "y", "h"};
    const char *const *keys = RE2D_WORDS("x", "y", "h", "radius", "intensity", "color", "shadow",
                                         "flicker", "id", added ? "life" : NULL);
    if (added)
        re2d_check_keys(element, keys);
    else
        re2d_check_open_keys(element, keys);
    re2d_lamp lamp = {.state = added ? RE2D_LAMP_ACTIVE : RE2D_LAMP_ACTIVE | RE2D_LAMP_STATIC,
                      .generation = 1,
                      .color = {1, 1, 1}};
    for (int32_t axis = 0; axis < 3; axis++)
        lamp.at[axis] = re2d_get_float(element, axes[axis], RE2D_REAL, added ? 0 : RE2D_REQUIRED);
    lamp.radius = re2d_get_float(element, "radius", RE2D_POSITIVE, added ? 100 : RE2D_REQUIRED);
    lamp.intensity = re2d_get_float(element, "intensity", RE2D_BETWEEN(0, 100), 1);
    lamp.shadow = re2d_get_bool(element, "shadow", false);
    lamp.life = added ? re2d_get_float(element, "life", RE2D_NOT_NEGATIVE, 0) : 0;
    lamp.label = (re2d_label){.id = re2d_json_text(element.node, "id"), .origin = element.node};
    read_light_color(element, lamp.color);
    read_flicker(re2d_get_object(element, "flicker"), &lamp);
    return lamp;
}
