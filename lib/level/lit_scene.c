/* Runs the light baker and the level stage for a scene file. */
#include "lib/level/lit_scene.h"

#include "formats/level/lightmap_file.h"
#include "level/codes.h"
#include "level/views.h"
#include "scene/codes.h"

#include <assert.h>

/* Diagnostics of the stages point into the documents, and need their lines. */
static bool finish(const re2d_lit_scene *lit, bool ok)
{
    RE2D_EACH (part, lit->file->parts)
        re2d_json_locate(*part);
    re2d_json_locate(&lit->file->world.json);
    return ok;
}

static bool report_unknown_solo(const re2d_lit_scene *lit, const re2d_texts *ids)
{
    re2d_diags *diags = lit->file->diags;
    const char *solo = lit->options.solo;
    if (re2d_same(solo, "sun")) {
        re2d_report(diags, RE2D_D_UNKNOWN_ID, RE2D_NOWHERE, "the scene has no sun to show alone");
        return re2d_hint(diags, "add a \"sun\" to \"bakedLight\"");
    }
    re2d_report(diags, RE2D_D_UNKNOWN_ID, RE2D_NOWHERE, "there is no lamp \"%s\" to show alone",
                solo);
    re2d_hint(diags, "give a lamp's \"id\", or sun");
    return re2d_suggest(diags, solo, ids->at, ids->count);
}

/* A live lamp shows alone over a bake in which nothing shines. */
static bool keep_one_light(re2d_lit_scene *lit)
{
    re2d_light_settings *light = &lit->settings.light;
    re2d_scene *scene = &lit->file->scene;
    re2d_texts ids = {0};
    int32_t live = -1;
    for (int32_t slot = re2d_slot_count(scene->world) - 1; slot >= 0; slot--) {
        const re2d_lamp *lamp = re2d_lamp_in(scene->world, slot);
        if (!re2d_stays_live(&lit->settings, lamp, slot))
            continue;
        RE2D_PUSH(&lit->file->pool, ids, lamp->label.id);
        live = re2d_same(lamp->label.id, lit->options.solo) ? slot : live;
    }
    light->solo = RE2D_SOLO_OFF;
    for (int32_t i = light->lamps.count - 1; i >= 0; i--) {
        RE2D_PUSH(&lit->file->pool, ids, light->lamps.at[i].label.id);
        light->solo = re2d_same(light->lamps.at[i].label.id, lit->options.solo) ? i : light->solo;
    }
    if (light->sun.present && re2d_same(lit->options.solo, "sun"))
        light->solo = RE2D_SOLO_SUN;
    if (light->solo == RE2D_SOLO_OFF && live < 0)
        return report_unknown_solo(lit, &ids);
    if (light->solo == RE2D_SOLO_OFF) {
        light->sun.present = false;
        light->sky = light->ambient = 0;
        light->lamps.count = 0;
    }
    re2d_keep_one_lamp(scene, light->solo == RE2D_SOLO_OFF ? live : -1);
    return true;
}

static bool begin(re2d_lit_scene *lit)
{
    const re2d_scene_file *file = lit->file;
    if (file->parts.count)
        file->diags->file = file->parts.at[file->parts.count - 1]->path;
    lit->settings = file->baked_light;
    lit->settings.light.progress = lit->options.progress;
    lit->settings.light.portable = lit->options.portable;
    if (lit->options.draft)
        lit->settings.light.quality = RE2D_LIGHT_DRAFT;
    lit->settings.self_lit = lit->options.self_lit;
    return !lit->options.solo || keep_one_light(lit);
}

re2d_light_state re2d_read_stored_lightmap(const re2d_scene_file *file, re2d_files *files,
                                           re2d_lightmap *map)
{
    re2d_pool pool = {0};
    re2d_files disk = {0};
    re2d_bytes bytes = {0};
    re2d_light_state state = RE2D_LIGHT_ABSENT;
    if (file->world.baked && re2d_files_read_optional(files ? files : &disk, &pool,
                                                      re2d_light_path(&pool, file->world.json.path),
                                                      &bytes, file->diags) == RE2D_FILE_FOUND)
        state =
            re2d_decode_lightmap(bytes, file->world.checksum, file->scene.world->spans.count, map);
    re2d_files_free(&disk);
    re2d_pool_free(&pool);
    return state;
}

static bool read_lightmap(re2d_lit_scene *lit)
{
    re2d_diags *diags = lit->file->diags;
    const re2d_light_state state =
        re2d_read_stored_lightmap(lit->file, lit->options.files, &lit->map);
    if (state == RE2D_LIGHT_OK)
        return true;
    if (state == RE2D_LIGHT_ABSENT) {
        re2d_report(diags, RE2D_D_QUERY, RE2D_NOWHERE, "there is no baked light to ask");
        return re2d_hint(diags, "give a scene with \"bakedLight\", or the level baked from one");
    }
    return re2d_report(diags, RE2D_D_LEVEL_BROKEN, RE2D_NOWHERE, "the stored light is %s",
                       state == RE2D_LIGHT_CORRUPT ? "corrupt" : "that of another bake");
}

static bool bake(re2d_lit_scene *lit)
{
    const re2d_light_settings *settings = &lit->settings.light;
    return lit->options.bake
               ? lit->options.bake(lit->options.user, settings, &lit->map)
               : re2d_bake_light(&lit->file->scene, settings, &lit->map, lit->file->diags);
}

bool re2d_need_lightmap(re2d_lit_scene *lit)
{
    re2d_scene_file *file = lit->file;
    if (lit->has_map)
        return true;
    re2d_scene_settle(&file->scene);
    lit->has_map = file->has_baked_light ? begin(lit) && bake(lit) : read_lightmap(lit);
    return finish(lit, lit->has_map);
}

/* A level's pages are plain materials, from which light cannot be taken apart again. */
static bool refuse_views_of_level(const re2d_lit_scene *lit)
{
    re2d_lightmap stored = {0};
    const bool refused =
        (lit->options.white || lit->options.solo) && !lit->file->has_baked_light &&
        re2d_read_stored_lightmap(lit->file, lit->options.files, &stored) == RE2D_LIGHT_OK;
    re2d_lightmap_free(&stored);
    if (refused) {
        re2d_report(lit->file->diags, RE2D_D_QUERY, RE2D_NOWHERE,
                    "a level's light is painted into its textures, and cannot be shown apart");
        re2d_hint(lit->file->diags, "draw the scene that it was baked from");
    }
    return refused;
}

re2d_scene *re2d_shown_scene(re2d_lit_scene *lit)
{
    re2d_scene_file *file = lit->file;
    if (lit->shown)
        return lit->shown;
    if (refuse_views_of_level(lit) ||
        !(file->has_baked_light ? re2d_need_lightmap(lit) : begin(lit)))
        return NULL;
    /* Only now, so that light still bounces in the surfaces' own colours. */
    if (lit->options.white)
        re2d_whiten(&file->scene);
    if (!file->has_baked_light)
        return lit->shown = &file->scene;
    const int32_t first = file->diags->list.count;
    re2d_level_free(&lit->level);
    if (!finish(lit,
                re2d_make_level(&lit->level, &file->scene, &lit->map, &lit->settings, file->diags)))
        return NULL;
    /* What one light alone leaves dark is no fault of the scene. */
    if (lit->options.solo)
        re2d_diags_cut(file->diags, first);
    return lit->shown = &lit->level.scene;
}

void re2d_lit_scene_free(re2d_lit_scene *lit)
{
    re2d_level_free(&lit->level);
    re2d_lightmap_free(&lit->map);
    lit->has_map = false;
    lit->shown = NULL;
}

bool re2d_baked_light_at(re2d_lit_scene *lit, const float point[3], const float *normal,
                         float light[3])
{
    assert(lit->has_map);
    if (normal)
        return re2d_light_facing(&lit->map, re2d_vec_of(point), re2d_unit(re2d_vec_of(normal)),
                                 light);
    re2d_scene_settle(&lit->file->scene);
    return re2d_light_in_air(&lit->map, lit->file->scene.world, point, light);
}
