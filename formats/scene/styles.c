/* Reads the entries about what a world is drawn with: materials, surfaces, sky, decals, sprites. */
#include "formats/scene/entries.h"
#include "scene/runtime.h"

#include <string.h>

enum {
    MAX_SURFACE_ENTRIES = 1 << 18
};

re2d_file_name re2d_read_file_name(const re2d_json *json, re2d_object holder, const char *key)
{
    return (re2d_file_name){re2d_get_text(holder, key, NULL), json->path,
                            RE2D_AT(holder.node, key)};
}

static re2d_material_entry read_material(const re2d_json *json, const cJSON *member)
{
    const re2d_object options = re2d_as_object(member, json->diags);
    re2d_check_keys(options,
                    RE2D_WORDS("albedo", "normal", "emissive", "emissiveStrength", "uScale",
                               "vScale", "blend", "opacity", "filter", "mapping"));
    re2d_require(options, "albedo");
    re2d_material_entry entry = {re2d_material_default(), .where = RE2D_AT(member, NULL)};
    entry.albedo = re2d_read_file_name(json, options, "albedo");
    entry.normal = re2d_read_file_name(json, options, "normal");
    entry.emissive = re2d_read_file_name(json, options, "emissive");
    re2d_material *m = &entry.material;
    m->name = member->string;
    if (!*m->name || strlen(m->name) > RE2D_MAX_NAME)
        re2d_report(json->diags, RE2D_D_LIMIT, entry.where,
                    "this material's name has %d bytes; the engine takes 1 to %d",
                    (int32_t)strlen(m->name), RE2D_MAX_NAME);
    m->emissive_strength =
        re2d_get_float(options, "emissiveStrength", RE2D_BETWEEN(0, 100), m->emissive_strength);
    m->scale[0] = re2d_get_float(options, "uScale", RE2D_POSITIVE, m->scale[0]);
    m->scale[1] = re2d_get_float(options, "vScale", RE2D_POSITIVE, m->scale[1]);
    m->opacity = re2d_get_float(options, "opacity", RE2D_FRACTION, m->opacity);
    m->blend = (re2d_blend)re2d_get_choice(options, "blend", re2d_blend_names, (int32_t)m->blend);
    m->linear = re2d_get_choice(options, "filter", RE2D_WORDS("nearest", "linear"), 0) == 1;
    m->world_mapping = re2d_get_choice(options, "mapping", RE2D_WORDS("local", "world"), 0) == 1;
    return entry;
}

void re2d_read_materials(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const re2d_object materials = re2d_get_object(re2d_root_of(json), "materials");
    RE2D_JSON_EACH (member, materials.node)
        RE2D_PUSH(pool, scene->materials, read_material(json, member));
}

static re2d_surface_entry read_surface(re2d_pool *pool, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS(RE2D_SELECTOR_KEYS, "material", "sky"));
    re2d_surface_entry entry = {.sets_sky = re2d_has(object, "sky"),
                                .sky = re2d_get_bool(object, "sky", false),
                                .sets_material = re2d_has(object, "material")};
    if (!entry.sets_sky)
        re2d_require(object, "material");
    if (!cJSON_IsNull(re2d_json_get(object.node, "material")))
        entry.material = re2d_get_text(object, "material", NULL);
    entry.selector = re2d_read_selector(pool, object, "surfaces");
    return entry;
}

void re2d_read_surfaces(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const cJSON *entries = re2d_get_array(re2d_root_of(json), "surfaces", MAX_SURFACE_ENTRIES);
    RE2D_JSON_EACH (item, entries)
        RE2D_PUSH(pool, scene->surfaces, read_surface(pool, re2d_as_object(item, json->diags)));
}

re2d_sky_entry re2d_read_sky(const re2d_json *json)
{
    const re2d_object options = re2d_get_object(re2d_root_of(json), "sky");
    re2d_check_keys(options, RE2D_WORDS("texture", "color", "yaw", "exposure"));
    re2d_sky_entry entry = {.where = RE2D_AT(options.node, NULL)};
    entry.exposure = re2d_get_float(options, "exposure", RE2D_BETWEEN(-16, 16), 0);
    entry.texture = re2d_read_file_name(json, options, "texture");
    entry.sky.color = re2d_get_color(options, "color", RE2D_WHITE);
    entry.sky.yaw_deg = re2d_get_float(options, "yaw", RE2D_REAL, 0);
    return entry;
}

static re2d_decal_entry read_decal(re2d_pool *pool, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS("surface", "material", "u", "v", "width", "height", "life"));
    re2d_require(object, "material");
    re2d_decal_entry entry = {.material = re2d_get_text(object, "material", NULL),
                              .where = RE2D_AT(object.node, NULL)};
    entry.decal.origin = object.node;
    entry.decal.at[0] = re2d_get_float(object, "u", RE2D_REAL, 0);
    entry.decal.size[0] = re2d_get_float(object, "width", RE2D_POSITIVE, 16);
    entry.decal.at[1] = re2d_get_float(object, "v", RE2D_REAL, 0);
    entry.decal.size[1] = re2d_get_float(object, "height", RE2D_POSITIVE, 16);
    entry.decal.life = re2d_get_float(object, "life", RE2D_NOT_NEGATIVE, 0);
    if (re2d_require(object, "surface"))
        entry.selector = re2d_read_selector_value(pool, re2d_json_get(object.node, "surface"),
                                                  "surfaces", object.diags);
    return entry;
}

void re2d_read_decals(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const cJSON *entries =
        re2d_get_array(re2d_root_of(json), "decals",
                       RE2D_MIN(re2d_limits_of(scene->runtime).decals, RE2D_MAX_ITEMS));
    RE2D_JSON_EACH (item, entries)
        RE2D_PUSH(pool, scene->decals, read_decal(pool, re2d_as_object(item, json->diags)));
}

static re2d_sprite_entry read_sprite(const re2d_json *json, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS("texture", "depth", "x", "y", "h", "width", "height"));
    re2d_require(object, "texture");
    re2d_sprite_entry entry = {.where = RE2D_AT(object.node, NULL)};
    entry.texture = re2d_read_file_name(json, object, "texture");
    entry.depth = re2d_read_file_name(json, object, "depth");
    entry.sprite.origin = object.node;
    entry.sprite.at[0] = re2d_get_float(object, "x", RE2D_REAL, 0);
    entry.sprite.at[1] = re2d_get_float(object, "y", RE2D_REAL, 0);
    entry.sprite.at[2] = re2d_get_float(object, "h", RE2D_REAL, 0);
    entry.sprite.size[0] = re2d_get_float(object, "width", RE2D_POSITIVE, 0);
    entry.sprite.size[1] = re2d_get_float(object, "height", RE2D_POSITIVE, 0);
    return entry;
}

void re2d_read_sprites(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const cJSON *entries = re2d_get_array(re2d_root_of(json), "sprites", RE2D_MAX_SPRITES);
    RE2D_JSON_EACH (item, entries)
        RE2D_PUSH(pool, scene->sprites, read_sprite(json, re2d_as_object(item, json->diags)));
}
