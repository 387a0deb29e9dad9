/* Reads "bakedLight". */
#include "formats/level/baked_light.h"

#include "base/text.h"
#include "formats/scene/entries.h"
#include "level/codes.h"

#define STRENGTH RE2D_BETWEEN(0, RE2D_MAX_LIGHT_INTENSITY)
/* Shown this many times as bright, even a dim span is white. */
#define GLARING_AMBIENT 4

/* For a value that is allowed, but can hardly be meant. */
static void doubt(re2d_object object, const char *key, const char *fault, const char *hint)
{
    re2d_report(object.diags, RE2D_D_LIGHT_IDLE, RE2D_AT(object.node, key), "%s", fault);
    re2d_hint(object.diags, "%s", hint);
}

static void read_color(re2d_object object, float color[3])
{
    const uint32_t bytes = re2d_get_color(object, "color", RE2D_WHITE);
    for (int32_t c = 0; c < 3; c++)
        color[c] = (float)re2d_channel(bytes, c) / 255;
}

static void read_sun(re2d_object object, re2d_baked_sun *sun)
{
    re2d_check_keys(object, RE2D_WORDS("azimuth", "elevation", "size", "color", "intensity"));
    sun->present = object.node != NULL;
    sun->azimuth_deg = re2d_get_float(object, "azimuth", RE2D_REAL, sun->azimuth_deg);
    sun->elevation_deg =
        re2d_get_float(object, "elevation", RE2D_BETWEEN(-90, 90), sun->elevation_deg);
    sun->size_deg = re2d_get_float(object, "size", RE2D_BETWEEN(0, 90), sun->size_deg);
    sun->intensity = re2d_get_float(object, "intensity", STRENGTH, sun->intensity);
    read_color(object, sun->color);
    if (sun->elevation_deg < 0)
        doubt(object, "elevation", "a sun below the horizon gives no light",
              "give degrees above it, or leave \"sun\" out");
}

static void read_spot(re2d_object object, re2d_baked_spot *spot)
{
    re2d_check_keys(object, RE2D_WORDS("yaw", "pitch", "angle", "softness"));
    spot->present = object.node != NULL;
    spot->yaw_deg = re2d_get_float(object, "yaw", RE2D_REAL, spot->yaw_deg);
    spot->pitch_deg = re2d_get_float(object, "pitch", RE2D_BETWEEN(-90, 90), spot->pitch_deg);
    spot->angle_deg = re2d_get_float(object, "angle", (re2d_limits){0, 360, true}, spot->angle_deg);
    spot->softness = re2d_get_float(object, "softness", RE2D_FRACTION, spot->softness);
    if (spot->angle_deg < RE2D_PI)
        doubt(object, "angle", "a cone this narrow lights next to nothing",
              "give the whole cone in degrees, not radians");
}

static re2d_baked_lamp read_lamp(re2d_object object)
{
    static const char *const axes[] = {"x", "y", "h"};
    re2d_baked_lamp lamp = re2d_baked_lamp_defaults();
    re2d_check_keys(object, RE2D_WORDS("id", "x", "y", "h", "radius", "intensity", "color",
                                       "shadow", "size", "spot"));
    for (int32_t axis = 0; axis < 3; axis++)
        lamp.at[axis] = re2d_get_float(object, axes[axis], RE2D_REAL, RE2D_REQUIRED);
    lamp.radius = re2d_get_float(object, "radius", RE2D_POSITIVE, lamp.radius);
    lamp.intensity = re2d_get_float(object, "intensity", STRENGTH, lamp.intensity);
    lamp.size = re2d_get_float(object, "size", RE2D_NOT_NEGATIVE, lamp.size);
    /* Accepted, so that a lamp can be moved here from "lights" as it is. */
    re2d_get_bool(object, "shadow", true);
    lamp.label = (re2d_label){.id = re2d_get_text(object, "id", NULL), .origin = object.node};
    read_color(object, lamp.color);
    read_spot(re2d_get_object(object, "spot"), &lamp.spot);
    return lamp;
}

static re2d_patterns read_live(re2d_pool *pool, re2d_object object)
{
    re2d_patterns live = {.given = re2d_has(object, "live"), .is_list = true};
    const re2d_texts ids = re2d_get_texts(pool, object, "live");
    RE2D_EACH (id, ids)
        RE2D_PUSH(pool, live.list,
                  (re2d_pattern){.text = *id, .where = RE2D_AT(object.node, "live")});
    return live;
}

static void read_light(re2d_pool *pool, re2d_object object, re2d_light_settings *light)
{
    read_sun(re2d_get_object(object, "sun"), &light->sun);
    light->sky = re2d_get_float(object, "sky", STRENGTH, light->sky);
    light->ambient = re2d_get_float(object, "ambient", STRENGTH, light->ambient);
    light->bounces =
        re2d_get_int(object, "bounces", RE2D_BETWEEN(0, RE2D_MAX_BOUNCES), light->bounces);
    light->texel = re2d_get_float(
        object, "texel", RE2D_BETWEEN(RE2D_MIN_LIGHT_TEXEL, RE2D_MAX_LIGHT_TEXEL), light->texel);
    light->quality = (re2d_light_quality)re2d_get_choice(
        object, "quality", RE2D_WORDS("final", "draft"), RE2D_LIGHT_FINAL);
    light->texel_at = RE2D_AT(object.node, "texel");
    light->lamps_at = RE2D_AT(object.node, "lamps");
    const cJSON *lamps = re2d_get_array(object, "lamps", RE2D_MAX_BAKED_LAMPS);
    RE2D_JSON_EACH (item, lamps)
        RE2D_PUSH(pool, light->lamps, read_lamp(re2d_as_object(item, object.diags)));
}

re2d_baked_light_entry re2d_read_baked_light(re2d_pool *pool, re2d_object holder)
{
    re2d_baked_light_entry entry = {.settings = re2d_level_defaults()};
    if (cJSON_IsNull(re2d_json_get(holder.node, "bakedLight")))
        return entry;
    const re2d_object object = re2d_get_object(holder, "bakedLight");
    re2d_level_settings *settings = &entry.settings;
    re2d_check_keys(object, RE2D_WORDS("sun", "sky", "ambient", "bounces", "exposure", "lamps",
                                       "live", "unbaked", "texel", "pageMemory", "pageTexel",
                                       "quality", "spanLight"));
    entry.present = object.node != NULL;
    read_light(pool, object, &settings->light);
    settings->at = RE2D_AT(object.node, NULL);
    settings->exposure = re2d_get_float(object, "exposure", RE2D_BETWEEN(-16, 16), 0);
    if (settings->light.ambient * re2d_pow(2, settings->exposure / 2.2) > GLARING_AMBIENT)
        doubt(object, "ambient", "this much ambient light drowns all other light",
              "give a share of each span's own light, usually from 0 to 1");
    settings->span_light = re2d_get_float(object, "spanLight", RE2D_FRACTION, settings->span_light);
    settings->page_memory_mib =
        re2d_get_float(object, "pageMemory", RE2D_BETWEEN(1, 2048), settings->page_memory_mib);
    settings->page_texel = re2d_get_float(object, "pageTexel", RE2D_BETWEEN(1.0 / 64, 1024), 0);
    entry.live = read_live(pool, object);
    const cJSON *unbaked = re2d_get_array(object, "unbaked", RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, unbaked)
        RE2D_PUSH(pool, entry.unbaked,
                  re2d_read_selector_value(pool, item, "surface", object.diags));
    return entry;
}
