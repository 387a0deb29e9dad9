/* Writes a level folder, and replaces nothing but an earlier one. */
#include "embedded.h"
#include "level/codes.h"
#include "lib/level/folder.h"
#include "lib/level/textures.h"
#include "lib/level/world.h"
#include "lib/path.h"

#include <assert.h>

static bool refuse(re2d_diags *diags, const char *path, const char *reason, const char *name)
{
    re2d_set_file(diags, path);
    return re2d_report(diags, RE2D_D_OVERWRITE, RE2D_NOWHERE, "%s%s; it is left as it is", reason,
                       name);
}

static bool is_part_of_level(const char *name)
{
    return re2d_word_index(name, RE2D_WORDS(RE2D_LEVEL_WORLD, RE2D_LEVEL_TABLES, RE2D_LEVEL_SCENE,
                                            RE2D_LEVEL_BINDINGS, RE2D_LEVEL_PROBES,
                                            RE2D_LEVEL_LOADER)) >= 0 ||
           re2d_is_level_image_path(name);
}

/* Somebody's own scene may well be called scene.json, and their map's bake level.re2dworld. */
static bool has_our_scene(re2d_pool *pool, const char *path)
{
    re2d_files disk = {0};
    re2d_diags ignored = {0};
    re2d_json json;
    const bool ours =
        re2d_files_json(&disk, re2d_path_join(pool, path, RE2D_LEVEL_SCENE), &json, &ignored) &&
        re2d_json_text(json.root, "checksum") &&
        re2d_same(re2d_json_text(json.root, "world"), RE2D_LEVEL_WORLD);
    re2d_json_free(&json);
    re2d_diags_free(&ignored);
    re2d_files_free(&disk);
    return ours;
}

/* Either file marks the folder as ours, so that a damaged level can be baked again. */
static bool is_level(re2d_pool *pool, const char *path)
{
    return re2d_path_exists(re2d_path_join(pool, path, RE2D_LEVEL_LOADER)) ||
           has_our_scene(pool, path);
}

static bool may_replace(re2d_pool *pool, const re2d_files *files, const char *path,
                        re2d_diags *diags)
{
    if (re2d_path_exists(path) && !re2d_path_is_folder(path))
        return refuse(diags, path, "this is a file, where a folder is to be written", "");
    const re2d_texts names = re2d_list_files(pool, path);
    bool empty = true;
    RE2D_EACH (name, names) {
        if (re2d_is_file_manager_litter(*name))
            continue;
        empty = false;
        if (!is_part_of_level(*name))
            return refuse(diags, path, "this folder holds a file that is no part of a level, ",
                          *name) ||
                   re2d_hint_at_stray_file(diags, *name, is_level(pool, path));
        if (re2d_files_holds(files, re2d_path_join(pool, path, *name)))
            return refuse(diags, path, "this folder holds one of the inputs, ", *name);
    }
    return empty || is_level(pool, path) ||
           refuse(diags, path, "this folder is not a level that re2dbake wrote", "");
}

bool re2d_may_replace_level(const re2d_files *files, const char *path, re2d_diags *diags)
{
    re2d_pool pool = {0};
    const bool ok = may_replace(&pool, files, path, diags);
    re2d_pool_free(&pool);
    return ok;
}

void re2d_check_for_game(const re2d_scene_file *file)
{
    const re2d_scene_parts *parts = &file->parts;
    for (int32_t i = parts->count - 1; i >= 0 && file->scene.sprites.count; i--) {
        if (!re2d_json_get(parts->at[i]->root, "sprites"))
            continue;
        re2d_report(file->diags, RE2D_D_NOT_IN_GAME, RE2D_AT(parts->at[i]->root, "sprites"),
                    "previews show %d sprites, but the engine has no call that takes a PNG as one",
                    file->scene.sprites.count);
        break;
    }
    RE2D_EACH (part, *parts)
        re2d_json_locate(*part);
}

/* The scene's lamps are in their slots in the order of their entries, even those that went out. */
static void bind_live_lamps(re2d_pool *pool, const re2d_lit_scene *lit, re2d_scene_entries *live)
{
    const re2d_world *world = lit->file->scene.world;
    int32_t slot = 0;
    RE2D_EACH (entry, lit->file->edits.lamps) {
        while (slot < re2d_slot_count(world) &&
               re2d_lamp_in(world, slot)->label.origin != entry->node)
            slot++;
        assert(slot < re2d_slot_count(world));
        if (!lit->settings.baked[slot])
            RE2D_PUSH(pool, *live, *entry);
    }
}

/* The scene's calls as they are left once light, fog and lamps have gone into the level. */
static void bind_to_level(re2d_pool *pool, const re2d_lit_scene *lit, re2d_bindings *bindings)
{
    const re2d_scene_file *file = lit->file;
    bindings->decals = (re2d_scene_entries){0};
    bindings->edits = (re2d_scene_edits){.portals = file->edits.portals, .heights_only = true};
    RE2D_EACH (decal, file->decal_entries) {
        const int32_t surfaces[] = {re2d_level_surface(&lit->level, decal->index),
                                    re2d_level_skin(&lit->level, decal->index)};
        for (int32_t i = 0; i < 2 && surfaces[i] >= 0; i++) {
            RE2D_PUSH(pool, bindings->decals, *decal);
            bindings->decals.at[bindings->decals.count - 1].index = surfaces[i];
        }
    }
    RE2D_EACH (span, file->edits.spans)
        if (re2d_json_get(span->node, "heights"))
            RE2D_PUSH(pool, bindings->edits.spans, *span);
    bind_live_lamps(pool, lit, &bindings->edits.lamps);
}

/* Skins could lead the search for a view elsewhere, so the one that previews show is written. */
static re2d_named_cameras cameras_of(re2d_pool *pool, const re2d_scene_file *file)
{
    if (file->cameras.count || !file->has_baked_light)
        return file->cameras;
    const char *reason = NULL;
    re2d_named_cameras chosen = {0};
    RE2D_PUSH(pool, chosen,
              (re2d_named_camera){.camera = re2d_choose_camera(file->scene.world, &reason)});
    return chosen;
}

static re2d_level_contents gather(re2d_pool *pool, const re2d_lit_scene *lit, uint64_t checksum)
{
    const re2d_scene_file *file = lit->file;
    re2d_level_contents contents = {.bindings = {.scene = lit->shown,
                                                 .checksum = checksum,
                                                 .decals = file->decal_entries,
                                                 .edits = file->edits},
                                    .level = file->has_baked_light ? &lit->level : NULL,
                                    .has_sky = file->sky_entry.node != NULL,
                                    .images = re2d_name_level_images(pool, lit->shown),
                                    .cameras = cameras_of(pool, file),
                                    .size = {file->size[0], file->size[1]},
                                    .time = file->time};
    if (contents.level)
        bind_to_level(pool, lit, &contents.bindings);
    return contents;
}

static bool put_documents(re2d_output *folder, const re2d_lit_scene *lit,
                          const re2d_level_contents *contents)
{
    re2d_diags *diags = lit->file->diags;
    re2d_writer bindings = {.out.pool = &folder->pool};
    re2d_writer scene = {.out.pool = &folder->pool};
    re2d_writer probes = {.out.pool = &folder->pool};
    const char *loader = re2d_embedded_text("formats/level/" RE2D_LEVEL_LOADER);
    re2d_encode_level_bindings(&bindings, contents);
    re2d_encode_level_scene(&scene, contents);
    if (contents->level)
        re2d_encode_probes(&probes, contents, &lit->map, lit->settings.exposure);
    return re2d_folder_put(folder, RE2D_LEVEL_BINDINGS, re2d_writer_pretty(&bindings), diags) &&
           re2d_folder_put(folder, RE2D_LEVEL_SCENE, re2d_writer_pretty(&scene), diags) &&
           re2d_folder_put(folder, RE2D_LEVEL_LOADER,
                           (re2d_bytes){(const uint8_t *)loader, strlen(loader)}, diags) &&
           (!contents->level ||
            re2d_folder_put(folder, RE2D_LEVEL_PROBES, re2d_buffer_bytes(&probes.out), diags));
}

static bool fill(re2d_output *folder, const re2d_lit_scene *lit, re2d_level_summary *summary)
{
    re2d_diags *diags = lit->file->diags;
    re2d_level_world_files world;
    if (!re2d_encode_level_world(&folder->pool, lit, &world))
        return false;
    const re2d_level_contents contents = gather(&folder->pool, lit, world.payload.checksum);
    *summary = (re2d_level_summary){world.payload.checksum, world.payload.version,
                                    contents.images.count, 0};
    RE2D_EACH (item, contents.images)
        summary->texture_bytes += (int64_t)4 * item->image.width * item->image.height;
    return re2d_folder_put(folder, RE2D_LEVEL_WORLD, world.text, diags) &&
           re2d_folder_put(folder, RE2D_LEVEL_TABLES, world.tables, diags) &&
           put_documents(folder, lit, &contents) &&
           re2d_put_level_images(folder, &contents.images, lit->options.progress, diags);
}

bool re2d_level_save(const re2d_lit_scene *lit, const re2d_files *files, const char *path,
                     re2d_level_summary *summary)
{
    re2d_diags *diags = lit->file->diags;
    re2d_output folder;
    const bool ok = re2d_folder_begin(&folder, files, path, diags) &&
                    may_replace(&folder.pool, files, path, diags) && fill(&folder, lit, summary);
    return re2d_folder_close(&folder, ok);
}
