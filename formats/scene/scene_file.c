/* Applies a scene's keys in the engine's order; within a key, included looks come first. */
#include "formats/scene/scene_file.h"

#include "formats/path.h"
#include "formats/scene/selector.h"
#include "formats/world/elements.h"
#include "light/lamps.h"
#include "scene/codes.h"
#include "world/query.h"

enum {
    MAX_PARTS = 64,
    MAX_CAMERAS = 256,
    MAX_QUERIES = 1 << 22
};

bool re2d_is_scene(const re2d_json *json)
{
    return re2d_json_text(json->root, "world") || re2d_json_text(json->root, "landscape");
}

static re2d_object root_of(const re2d_scene_file *file, const re2d_json *json)
{
    return (re2d_object){json->root, file->diags};
}

/* `chain` is the documents that led here, so that a loop is found. */
static void add_part(re2d_scene_file *file, re2d_json *json, re2d_texts *chain)
{
    const re2d_object root = root_of(file, json);
    re2d_check_version(root, false);
    re2d_check_keys(root, RE2D_WORDS("version", "world", "include", "lighting", "spans",
                                     "portalClosed", "materials", "surfaces", "sky", "decals",
                                     "sprites", "lights", "time", "camera", "cameras", "size",
                                     "view", "storey", "queries", "checksum", "ids"));
    RE2D_PUSH(&file->pool, *chain, json->path);
    const re2d_texts includes = re2d_get_texts(&file->pool, root, "include");
    RE2D_EACH (name, includes) {
        const char *path = re2d_path_beside(&file->pool, json->path, *name);
        const int32_t first = file->diags->list.count;
        bool loops = chain->count + file->parts.count >= MAX_PARTS;
        RE2D_EACH (earlier, *chain)
            loops |= re2d_same_file(*earlier, path);
        re2d_json *part = RE2D_NEW(&file->pool, re2d_json, 1);
        if (loops) {
            re2d_report(file->diags, RE2D_D_LIMIT, RE2D_AT(root.node, "include"),
                        "\"%s\" includes itself, or the scene has over %d files", *name, MAX_PARTS);
        } else if (re2d_json_load(part, path, file->diags)) {
            add_part(file, part, chain);
        } else {
            re2d_json_free(part);
            re2d_blame(file->diags, first, RE2D_AT(root.node, "include"));
        }
    }
    chain->count--;
    RE2D_PUSH(&file->pool, file->parts, json);
}

/* The last document that has the key, since later ones override; else the scene's own. */
static const re2d_json *last_with(const re2d_scene_file *file, const char *key)
{
    for (int32_t i = file->parts.count - 1; i >= 0; i--)
        if (re2d_json_get(file->parts.at[i]->root, key))
            return file->parts.at[i];
    return file->parts.at[file->parts.count - 1];
}

static re2d_object holder_of(const re2d_scene_file *file, const char *key)
{
    return root_of(file, last_with(file, key));
}

static bool load_world(re2d_scene_file *file, const re2d_world_options *options,
                       const re2d_world_finder *finder)
{
    const re2d_json *json = last_with(file, "world");
    const char *name = re2d_require(root_of(file, json), "world")
                           ? re2d_get_text(root_of(file, json), "world", NULL)
                           : NULL;
    if (!name)
        return false;
    const char *path = re2d_path_beside(&file->pool, json->path, name);
    const int32_t first = file->diags->list.count;
    const bool ok = re2d_world_load(
        &file->world, finder && finder->find ? finder->find(finder->context, path) : path, options,
        file->diags);
    if (!ok)
        re2d_blame(file->diags, first, RE2D_AT(json->root, "world"));
    return ok;
}

static void edit_span(re2d_scene_file *file, re2d_object entry, int32_t span)
{
    re2d_world *world = file->scene.world;
    double heights[2];
    re2d_read_light(re2d_get_object(entry, "lighting"), &world->spans.at[span].ambient);
    re2d_read_fog(re2d_get_object(entry, "fog"), &world->spans.at[span].ambient);
    if (!re2d_get_numbers(entry, "heights", 2, heights))
        return;
    const char *refusal = re2d_set_heights(world, span, (float)heights[0], (float)heights[1]);
    if (refusal)
        re2d_report(file->diags, RE2D_D_EDIT_REFUSED, RE2D_AT(entry.node, "heights"),
                    "%s cannot have these heights: %s",
                    re2d_describe_span(&file->pool, world, span), refusal);
    /* A floor that has moved voids every table that was made with it. */
    re2d_shadows_free(file->scene.shadows);
    file->scene.backlog.index = true;
}

static void edit_portal(re2d_scene_file *file, re2d_object entry, int32_t portal)
{
    re2d_set_portal_closed(file->scene.world, portal, re2d_get_bool(entry, "closed", true));
}

/* Returns whether there were any. */
static bool read_edits(re2d_scene_file *file, const re2d_json *json, re2d_selectable what)
{
    const bool spans = what == RE2D_SELECT_SPANS;
    const cJSON *entries =
        re2d_get_array(root_of(file, json), spans ? "spans" : "portalClosed", RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, entries) {
        const re2d_object entry = re2d_as_object(item, file->diags);
        re2d_check_keys(entry, spans ? RE2D_WORDS(RE2D_SELECTOR_KEYS, "heights", "lighting", "fog")
                                     : RE2D_WORDS(RE2D_SELECTOR_KEYS, "closed"));
        const re2d_ints chosen = re2d_select(&file->pool, file->scene.world, what, entry);
        const int32_t reported = file->diags->list.count;
        /* What is wrong with the entry is said once, not for each thing it selects. */
        for (int32_t i = 0; i < chosen.count; i++) {
            const int32_t before = file->diags->list.count;
            (spans ? edit_span : edit_portal)(file, entry, chosen.at[i]);
            if (before > reported && file->diags->errors)
                re2d_diags_cut(file->diags, before);
        }
    }
    return entries && entries->child;
}

static void add_lamps(re2d_scene_file *file, const re2d_json *json)
{
    const cJSON *entries = re2d_get_array(root_of(file, json), "lights", RE2D_LAMP_SLOTS);
    RE2D_JSON_EACH (item, entries)
        if (re2d_add_lamp(file->scene.world,
                          re2d_read_lamp(re2d_as_object(item, file->diags), true)) < 0)
            re2d_report(file->diags, RE2D_D_LIMIT, RE2D_AT(item, NULL),
                        "all of the engine's %d lamp slots are taken", RE2D_LAMP_SLOTS);
}

static void add_camera(re2d_scene_file *file, const char *name, re2d_object options)
{
    if (!options.node)
        return;
    re2d_check_keys(options, RE2D_WORDS("x", "y", "h", "eye", "yaw", "pitch", "fov", "near",
                                        "projection", "orthoHeight"));
    re2d_camera c = re2d_camera_default();
    c.at[0] = re2d_get_float(options, "x", RE2D_REAL, 0);
    c.at[1] = re2d_get_float(options, "y", RE2D_REAL, 0);
    c.at[2] = re2d_get_float(options, re2d_has(options, "h") ? "h" : "eye", RE2D_REAL, c.at[2]);
    c.yaw_deg = re2d_get_float(options, "yaw", RE2D_REAL, 0);
    c.pitch_deg = re2d_get_float(options, "pitch", RE2D_REAL, 0);
    c.fov_deg = re2d_get_float(options, "fov", (re2d_limits){0, 179.9999, true}, c.fov_deg);
    c.near_plane = re2d_get_float(options, "near", RE2D_POSITIVE, c.near_plane);
    c.ortho_height = re2d_get_float(options, "orthoHeight", RE2D_NOT_NEGATIVE, 400);
    if (re2d_get_choice(options, "projection", RE2D_WORDS("perspective", "orthographic"), 0) == 0)
        c.ortho_height = 0;
    if (file->cameras.count == MAX_CAMERAS)
        re2d_report(file->diags, RE2D_D_LIMIT, RE2D_AT(options.node, NULL),
                    "a scene may have %d cameras", MAX_CAMERAS);
    RE2D_PUSH(&file->pool, file->cameras,
              (re2d_named_camera){name, c, RE2D_AT(options.node, NULL)});
}

static void read_shot(re2d_scene_file *file)
{
    add_camera(file, NULL, re2d_get_object(holder_of(file, "camera"), "camera"));
    const re2d_object cameras = re2d_get_object(holder_of(file, "cameras"), "cameras");
    RE2D_JSON_EACH (member, cameras.node)
        add_camera(file, member->string, re2d_as_object(member, file->diags));
    re2d_get_size(holder_of(file, "size"), "size", RE2D_BETWEEN(1, RE2D_MAX_PICTURE_SIDE),
                  file->size);
    file->view = (re2d_view)re2d_get_choice(holder_of(file, "view"), "view", re2d_view_names,
                                            RE2D_VIEW_FINAL);
    file->storey =
        re2d_get_int(holder_of(file, "storey"), "storey", RE2D_BETWEEN(0, RE2D_MAX_ITEMS), 0);
    file->queries = re2d_get_array(holder_of(file, "queries"), "queries", MAX_QUERIES);
}

static void apply_parts(re2d_scene_file *file)
{
    re2d_world *world = file->scene.world;
    const re2d_object lighting = re2d_get_object(holder_of(file, "lighting"), "lighting");
    if (lighting.node) {
        world->lighting = (re2d_lighting){.authored = world->lighting.authored};
        re2d_read_lighting(lighting, &world->lighting);
    }
    const float time = re2d_get_float(holder_of(file, "time"), "time", RE2D_NOT_NEGATIVE, 0);
    bool edited = false;
    RE2D_EACH (part, file->parts)
        edited |= read_edits(file, *part, RE2D_SELECT_SPANS);
    RE2D_EACH (part, file->parts)
        edited |= read_edits(file, *part, RE2D_SELECT_PORTALS);
    if (edited)
        re2d_update_lamps(world);
    RE2D_EACH (part, file->parts)
        re2d_read_materials(file, *part);
    RE2D_EACH (part, file->parts)
        re2d_read_surfaces(file, *part);
    re2d_read_sky(file, last_with(file, "sky"));
    RE2D_EACH (part, file->parts) {
        re2d_read_decals(file, *part, time);
        re2d_read_sprites(file, *part);
        add_lamps(file, *part);
    }
    re2d_age_lamps(world, time);
    read_shot(file);
}

bool re2d_scene_from_json(re2d_scene_file *file, re2d_json *json, const re2d_world_options *options,
                          const re2d_world_finder *finder)
{
    re2d_diags *diags = json->diags;
    const int32_t errors = diags->errors;
    memset(file, 0, sizeof *file);
    file->diags = diags;
    const bool bare = !re2d_is_scene(json) && !re2d_json_get(json->root, "include");
    if (!bare) {
        add_part(file, re2d_copy(&file->pool, json, sizeof *json), &(re2d_texts){0});
        *json = (re2d_json){0};
    }
    if (!(bare ? re2d_world_from_json(&file->world, json, options)
               : load_world(file, options, finder)))
        return false;
    file->scene = re2d_scene_of(&file->pool, &file->world.world, &file->world.shadows);
    if (!bare) {
        apply_parts(file);
        diags->file = file->parts.at[file->parts.count - 1]->path;
    }
    RE2D_EACH (part, file->parts)
        re2d_json_locate(*part);
    if (diags->errors > errors)
        return false;
    re2d_scene_prepare(&file->scene);
    return true;
}

void re2d_scene_file_free(re2d_scene_file *file)
{
    RE2D_EACH (part, file->parts)
        re2d_json_free(*part);
    re2d_world_file_free(&file->world);
    re2d_pool_free(&file->pool);
    memset(file, 0, sizeof *file);
}
