/* Loading a recipe and its heightmap, and baking them. */
#include "lib/landscape/source.h"

#include "formats/file.h"
#include "lib/landscape/picture_file.h"
#include "lib/path.h"

bool re2d_land_source_start(re2d_land_source *source, re2d_files *files, const char *path,
                            const cJSON *recipe, re2d_diags *diags)
{
    re2d_recipe_file *file = &source->file;
    *file = re2d_recipe_file_default();
    re2d_set_file(diags, path);
    if (!recipe) {
        file->heightmap_path = re2d_text(&file->pool, path);
        file->is_tiled = re2d_is_tile_pattern(path) && !re2d_files_note(files, path);
        return true;
    }
    const int32_t errors = diags->errors;
    const re2d_object root = {recipe, diags};
    re2d_read_recipe(file, root);
    RE2D_EACH (request, file->masks)
        request->beside = path;
    if (file->heightmap_name)
        file->heightmap_path = re2d_path_beside(&file->pool, path, file->heightmap_name);
    if (file->textures_name)
        file->textures = re2d_path_beside(&file->pool, path, file->textures_name);
    if (file->textures && re2d_files_on_disk(files) && !re2d_path_is_folder(file->textures))
        re2d_report(diags, RE2D_D_FILE_NOT_FOUND, RE2D_AT(root.node, "textures"),
                    "there is no folder %s", file->textures);
    return diags->errors == errors;
}

bool re2d_land_source_load(re2d_land_source *source, re2d_files *files, const re2d_bytes *bytes,
                           re2d_diags *diags)
{
    re2d_recipe_file *file = &source->file;
    re2d_heightmap *map = &source->heightmap;
    const char *before = diags->file;
    const int32_t errors = diags->errors;
    re2d_load_masks(file, files, diags);
    const int32_t first = diags->list.count;
    const char *path = file->heightmap_path;
    if (file->is_tiled
            ? re2d_load_tiles(&file->pool, files, path, &file->heightmap, map, diags)
            : re2d_load_picture(&file->pool, files, path, bytes, &file->heightmap, map, diags))
        re2d_frame_heightmap(&file->pool, map, &file->heightmap.framing, diags);
    re2d_blame(diags, first, file->heightmap_place);
    diags->file = before;
    return diags->errors == errors;
}

bool re2d_land_source_finish(re2d_land_source *source, const re2d_progress *progress,
                             re2d_diags *diags)
{
    return re2d_mend_heightmap(&source->heightmap, diags) &&
           re2d_bake_land(&source->file.recipe, &source->heightmap, progress, &source->land,
                          &source->report, diags);
}

bool re2d_land_source_bake(re2d_land_source *source, re2d_files *files, const char *path,
                           const re2d_progress *progress, re2d_diags *diags)
{
    *source = (re2d_land_source){0};
    const bool ok =
        (!re2d_is_named_json(path) || re2d_files_json(files, path, &source->json, diags)) &&
        re2d_land_source_start(source, files, path, source->json.root, diags) &&
        re2d_land_source_load(source, files, NULL, diags) &&
        re2d_land_source_finish(source, progress, diags);
    re2d_json_locate(&source->json);
    return ok;
}

re2d_land_origin re2d_land_source_origin(const re2d_land_source *source)
{
    return (re2d_land_origin){.recipe = &source->file.recipe,
                              .report = &source->report,
                              .textures = source->file.textures};
}

void re2d_land_source_free(re2d_land_source *source)
{
    re2d_json_free(&source->json);
    re2d_land_free(&source->land);
    re2d_pool_free(&source->file.pool);
}
