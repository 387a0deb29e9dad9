/* Checks that the files of a level folder are all there, and of one bake. */
#include "level/codes.h"
#include "lib/level/folder.h"
#include "lib/path.h"

#include <inttypes.h>

static bool holds(const char *folder, const char *name)
{
    re2d_pool pool = {0};
    const bool found = re2d_path_exists(re2d_path_join(&pool, folder, name));
    re2d_pool_free(&pool);
    return found;
}

/* A damaged level is still one, but a folder in which level.re2dmap was baked is not. */
bool re2d_is_level_folder(const char *path)
{
    if (!holds(path, RE2D_LEVEL_BINDINGS) && !holds(path, RE2D_LEVEL_SCENE))
        return false;
    return holds(path, RE2D_LEVEL_LOADER) ||
           (holds(path, RE2D_LEVEL_WORLD) && holds(path, RE2D_LEVEL_BINDINGS) &&
            holds(path, RE2D_LEVEL_SCENE));
}

static void check_checksum(re2d_pool *pool, const re2d_scene_file *file, const re2d_json *json)
{
    const char *checksum = re2d_format(pool, "%016" PRIx64, file->world.checksum);
    if (!re2d_same(re2d_json_text(json->root, "checksum"), checksum))
        re2d_report(file->diags, RE2D_D_LEVEL_BROKEN, RE2D_AT(json->root, "checksum"),
                    "this is for another bake than %s, whose checksum is %s", RE2D_LEVEL_WORLD,
                    checksum);
}

/* The scene has been loaded, images and all, so bindings that say the same are sound too. */
static void check_bindings(re2d_pool *pool, const re2d_scene_file *file, const re2d_json *bindings)
{
    const cJSON *scene = file->parts.at[file->parts.count - 1]->root;
    const char *const *keys = RE2D_WORDS("materials", "surfaces", "sky", "decals", "lighting",
                                         "spans", "portalClosed", "lights");
    check_checksum(pool, file, bindings);
    for (; *keys; keys++) {
        const cJSON *given = re2d_json_get(bindings->root, *keys);
        const cJSON *shown = re2d_json_get(scene, *keys);
        if ((given || shown) && !cJSON_Compare(given, shown, true))
            re2d_report(
                file->diags, RE2D_D_LEVEL_BROKEN, RE2D_AT(bindings->root, *keys),
                "\"%s\" differs from that of %s, so the game will not look like the preview", *keys,
                RE2D_LEVEL_SCENE);
    }
}

static void check_present(re2d_files *files, const char *path, re2d_diags *diags)
{
    re2d_set_file(diags, path);
    if (!re2d_files_note(files, path))
        re2d_report(diags, RE2D_D_LEVEL_BROKEN, RE2D_NOWHERE, "this file of the level is missing");
}

static void check_light(re2d_pool *pool, const re2d_scene_file *file, re2d_files *files,
                        const char *path, re2d_lightmap *map)
{
    re2d_json probes;
    if (re2d_read_stored_lightmap(file, files, map) != RE2D_LIGHT_OK) {
        re2d_set_file(file->diags, re2d_path_join(pool, path, RE2D_LEVEL_TABLES));
        re2d_report(file->diags, RE2D_D_LEVEL_BROKEN, RE2D_NOWHERE,
                    "the level's baked light is missing or corrupt, or is that of another bake");
    }
    if (re2d_files_json(files, re2d_path_join(pool, path, RE2D_LEVEL_PROBES), &probes, file->diags))
        check_checksum(pool, file, &probes);
    re2d_json_free(&probes);
}

bool re2d_check_level(const re2d_scene_file *file, re2d_files *files, const char *path,
                      re2d_lightmap *map)
{
    re2d_pool pool = {0};
    re2d_diags *diags = file->diags;
    const int32_t errors = diags->errors;
    re2d_json *scene = file->parts.at[file->parts.count - 1];
    re2d_json bindings;
    bool lit = false;
    check_checksum(&pool, file, scene);
    re2d_json_locate(scene);
    if (re2d_files_json(files, re2d_path_join(&pool, path, RE2D_LEVEL_BINDINGS), &bindings,
                        diags)) {
        check_bindings(&pool, file, &bindings);
        lit = cJSON_IsTrue(re2d_json_get(re2d_json_get(bindings.root, "ids"), "probes"));
    }
    re2d_json_free(&bindings);
    check_present(files, re2d_path_join(&pool, path, RE2D_LEVEL_LOADER), diags);
    if (lit)
        check_light(&pool, file, files, path, map);
    else
        check_present(files, re2d_path_join(&pool, path, RE2D_LEVEL_TABLES), diags);
    re2d_set_file(diags, scene->path);
    re2d_pool_free(&pool);
    return diags->errors == errors;
}
