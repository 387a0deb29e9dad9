/* Reads a scene's documents as one: which of them counts for each key, its edits and its cameras.
 */
#include "formats/scene/entries.h"
#include "formats/world/elements.h"
#include "scene/codes.h"
#include "scene/edit.h"
#include "scene/runtime.h"

enum {
    MAX_CAMERAS = 256,
    MAX_QUERIES = 1 << 22
};

bool re2d_is_surely_world(const re2d_json *json)
{
    return re2d_ends_with(json->path, ".re2dmap") || re2d_json_get(json->root, "cells");
}

bool re2d_is_scene(const re2d_json *json)
{
    return !re2d_is_surely_world(json) &&
           (re2d_json_text(json->root, "world") || re2d_json_text(json->root, "landscape") ||
            re2d_json_get(json->root, "include"));
}

re2d_texts re2d_read_scene_includes(re2d_pool *pool, const re2d_json *json)
{
    const re2d_object root = re2d_root_of(json);
    re2d_check_version(root, false);
    re2d_check_keys(root,
                    RE2D_WORDS("version", "world", "include", "lighting", "spans", "portalClosed",
                               "materials", "surfaces", "sky", "decals", "sprites", "lights",
                               "time", "camera", "cameras", "size", "view", "storey", "queries",
                               "checksum", "ids", "bakedLight", "runtime"));
    return re2d_get_texts(pool, root, "include");
}

/* The last document that has the key, since later ones override; else the scene's own. */
static const re2d_json *last_with(const re2d_scene_parts *parts, const char *key)
{
    for (int32_t i = parts->count - 1; i >= 0; i--)
        if (re2d_json_get(parts->at[i]->root, key))
            return parts->at[i];
    return parts->at[parts->count - 1];
}

static re2d_object holder_of(const re2d_scene_parts *parts, const char *key)
{
    return re2d_root_of(last_with(parts, key));
}

re2d_file_name re2d_read_scene_world(const re2d_scene_parts *parts)
{
    const re2d_json *json = last_with(parts, "world");
    re2d_require(re2d_root_of(json), "world");
    return re2d_read_file_name(json, re2d_root_of(json), "world");
}

re2d_runtime re2d_read_scene_runtime(const re2d_scene_parts *parts)
{
    return (re2d_runtime)re2d_get_choice(holder_of(parts, "runtime"), "runtime", re2d_runtime_names,
                                         RE2D_RUNTIME_CONTRACT);
}

static re2d_span_entry read_span(re2d_pool *pool, re2d_object object)
{
    re2d_check_keys(object, RE2D_WORDS(RE2D_SELECTOR_KEYS, "heights", "lighting", "fog"));
    re2d_span_entry entry = {re2d_read_selector(pool, object, "spans"),
                             .ambient = re2d_ambient_unchanged()};
    double heights[2] = {0};
    re2d_read_light(re2d_get_object(object, "lighting"), &entry.ambient);
    re2d_read_fog(re2d_get_object(object, "fog"), &entry.ambient);
    entry.has_heights = re2d_get_numbers(object, "heights", 2, heights);
    entry.bottom = (float)heights[0];
    entry.top = (float)heights[1];
    return entry;
}

static void read_spans(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const cJSON *entries = re2d_get_array(re2d_root_of(json), "spans", RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, entries)
        RE2D_PUSH(pool, scene->spans, read_span(pool, re2d_as_object(item, json->diags)));
}

static void read_portals(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const cJSON *entries = re2d_get_array(re2d_root_of(json), "portalClosed", RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, entries) {
        const re2d_object object = re2d_as_object(item, json->diags);
        re2d_check_keys(object, RE2D_WORDS(RE2D_SELECTOR_KEYS, "closed"));
        re2d_portal_entry entry = {.selector = re2d_read_selector(pool, object, "portals")};
        entry.closed = re2d_get_bool(object, "closed", true);
        RE2D_PUSH(pool, scene->portals, entry);
    }
}

static void read_lamps(re2d_pool *pool, const re2d_json *json, re2d_scene_description *scene)
{
    const cJSON *entries =
        re2d_get_array(re2d_root_of(json), "lights", re2d_limits_of(scene->runtime).lamps);
    RE2D_JSON_EACH (item, entries)
        RE2D_PUSH(pool, scene->lamps, re2d_read_lamp(re2d_as_object(item, json->diags), true));
}

/* A mode only changes the defaults. */
static re2d_camera read_camera_mode(re2d_object options, re2d_runtime runtime)
{
    if (!re2d_has(options, "mode"))
        return re2d_camera_default();
    if (runtime == RE2D_RUNTIME_CONTRACT) {
        re2d_report(options.diags, RE2D_D_OTHER_RUNTIME, RE2D_AT(options.node, "mode"),
                    "\"mode\" is ignored, since the engine's contract has no such option");
        return re2d_camera_default();
    }
    re2d_get_choice(options, "mode", RE2D_WORDS("topdown"), 0);
    return re2d_camera_topdown();
}

static re2d_camera read_camera(re2d_object options, re2d_runtime runtime)
{
    re2d_check_keys(options, RE2D_WORDS("x", "y", "h", "eye", "yaw", "pitch", "fov", "near",
                                        "projection", "orthoHeight", "mode", "in", "lookAt"));
    re2d_camera c = read_camera_mode(options, runtime);
    const bool orthographic = c.ortho_height > 0;
    c.at[0] = re2d_get_float(options, "x", RE2D_REAL, 0);
    c.at[1] = re2d_get_float(options, "y", RE2D_REAL, 0);
    c.at[2] = re2d_get_float(options, re2d_has(options, "h") ? "h" : "eye", RE2D_REAL, c.at[2]);
    c.yaw_deg = re2d_get_float(options, "yaw", RE2D_REAL, 0);
    c.pitch_deg = re2d_get_float(options, "pitch", RE2D_REAL, c.pitch_deg);
    c.fov_deg = re2d_get_float(options, "fov", (re2d_limits){0, 179.9999, true}, c.fov_deg);
    c.near_plane = re2d_get_float(options, "near", RE2D_POSITIVE, c.near_plane);
    c.ortho_height = re2d_get_float(options, "orthoHeight", RE2D_NOT_NEGATIVE,
                                    orthographic ? c.ortho_height : 400);
    if (re2d_get_choice(options, "projection", RE2D_WORDS("perspective", "orthographic"),
                        orthographic ? 1 : 0) == 0)
        c.ortho_height = 0;
    return c;
}

static re2d_aim read_aim(re2d_object options)
{
    re2d_aim aim = {.inside = re2d_get_text(options, "in", NULL),
                    .is_aimed = re2d_has(options, "lookAt"),
                    .target = re2d_json_text(options.node, "lookAt")};
    if (aim.is_aimed && !aim.target)
        re2d_need_floats(options, "lookAt", 3, aim.point);
    if (aim.is_aimed && (re2d_has(options, "yaw") || re2d_has(options, "pitch"))) {
        re2d_report(options.diags, RE2D_D_FIELD, RE2D_AT(options.node, "lookAt"),
                    "\"lookAt\" sets both \"yaw\" and \"pitch\"");
        re2d_hint(options.diags, "give either it or them");
    }
    return aim;
}

static void add_camera(re2d_pool *pool, const char *name, re2d_object options,
                       re2d_scene_description *scene)
{
    if (!options.node)
        return;
    const re2d_named_camera camera = {name, read_camera(options, scene->runtime),
                                      RE2D_AT(options.node, NULL), read_aim(options)};
    if (scene->cameras.count == MAX_CAMERAS)
        re2d_report(options.diags, RE2D_D_LIMIT, camera.where, "a scene may have %d cameras",
                    MAX_CAMERAS);
    RE2D_PUSH(pool, scene->cameras, camera);
}

static void read_shot(re2d_pool *pool, const re2d_scene_parts *parts, re2d_scene_description *scene)
{
    add_camera(pool, NULL, re2d_get_object(holder_of(parts, "camera"), "camera"), scene);
    const re2d_object cameras = re2d_get_object(holder_of(parts, "cameras"), "cameras");
    RE2D_JSON_EACH (member, cameras.node)
        add_camera(pool, member->string, re2d_as_object(member, cameras.diags), scene);
    re2d_get_size(holder_of(parts, "size"), "size", RE2D_BETWEEN(1, RE2D_MAX_PICTURE_SIDE),
                  scene->size);
    scene->view = (re2d_view)re2d_get_choice(holder_of(parts, "view"), "view", re2d_view_names,
                                             RE2D_VIEW_FINAL);
    scene->storey =
        re2d_get_int(holder_of(parts, "storey"), "storey", RE2D_BETWEEN(0, RE2D_MAX_ITEMS), 0);
    scene->queries = re2d_get_array(holder_of(parts, "queries"), "queries", MAX_QUERIES);
}

re2d_scene_description re2d_read_scene(re2d_pool *pool, const re2d_scene_parts *parts,
                                       re2d_runtime runtime)
{
    re2d_scene_description scene = {.runtime = runtime};
    const re2d_object lighting = re2d_get_object(holder_of(parts, "lighting"), "lighting");
    scene.has_lighting = lighting.node != NULL;
    re2d_read_lighting(lighting, &scene.lighting);
    scene.time = re2d_get_float(holder_of(parts, "time"), "time", RE2D_NOT_NEGATIVE, 0);
    RE2D_EACH (part, *parts)
        read_spans(pool, *part, &scene);
    RE2D_EACH (part, *parts)
        read_portals(pool, *part, &scene);
    RE2D_EACH (part, *parts)
        re2d_read_materials(pool, *part, &scene);
    RE2D_EACH (part, *parts)
        re2d_read_surfaces(pool, *part, &scene);
    scene.sky = re2d_read_sky(last_with(parts, "sky"));
    RE2D_EACH (part, *parts) {
        re2d_read_decals(pool, *part, &scene);
        re2d_read_sprites(pool, *part, &scene);
        read_lamps(pool, *part, &scene);
    }
    scene.baked_light = re2d_read_baked_light(pool, holder_of(parts, "bakedLight"));
    read_shot(pool, parts, &scene);
    return scene;
}
