/* Loading a recipe and its heightmap, and baking them. */
#include "lib/landscape/source.h"

#include "lib/landscape/picture_file.h"
#include "lib/path.h"

static void place_masks_beside(const re2d_recipe_file *file, int32_t first, const char *path)
{
    for (int32_t i = first; i < file->masks.count; i++)
        file->masks.at[i].beside = path;
}

/* Puts each file's edits where its name stood among the recipe's own. */
static void load_edit_files(re2d_recipe_file *file, re2d_files *files, const char *path,
                            re2d_diags *diags)
{
    const re2d_edits own = file->recipe.edits;
    re2d_edits all = {0};
    int32_t taken = 0;
    RE2D_EACH (named, file->edit_files) {
        for (; taken < named->before; taken++)
            RE2D_PUSH(&file->pool, all, own.at[taken]);
        const int32_t first = diags->list.count;
        const int32_t masks = file->masks.count;
        named->path = re2d_path_beside(&file->pool, path, named->name);
        if (re2d_files_json(files, named->path, &named->json, diags))
            re2d_read_edit_file(file, (re2d_object){named->json.root, diags}, &all);
        else if (!named->json.text)
            re2d_blame(diags, first, named->place);
        place_masks_beside(file, masks, named->path);
    }
    for (; taken < own.count; taken++)
        RE2D_PUSH(&file->pool, all, own.at[taken]);
    file->recipe.edits = all;
    re2d_set_file(diags, path);
}

static void locate_in_edit_files(const re2d_recipe_file *file)
{
    RE2D_EACH (named, file->edit_files)
        re2d_json_locate(&named->json);
}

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
    place_masks_beside(file, 0, path);
    load_edit_files(file, files, path, diags);
    locate_in_edit_files(file);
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
    locate_in_edit_files(file);
    diags->file = before;
    return diags->errors == errors;
}

/* What it finds is told at the recipe's "heightmap", where "ignore" can reach it. */
static bool mend(re2d_land_source *source, re2d_diags *diags)
{
    const char *before = diags->file;
    const int32_t first = diags->list.count;
    re2d_set_file(diags, source->file.heightmap_path);
    const bool ok =
        re2d_mend_heightmap(&source->heightmap, source->file.heightmap.keep_spikes, diags);
    re2d_blame(diags, first, source->file.heightmap_place);
    diags->file = before;
    return ok;
}

bool re2d_land_source_finish(re2d_land_source *source, const re2d_progress *progress,
                             re2d_diags *diags)
{
    const bool ok =
        mend(source, diags) && re2d_bake_land(&source->file.recipe, &source->heightmap, progress,
                                              &source->land, &source->report, diags);
    locate_in_edit_files(&source->file);
    return ok;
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
    RE2D_EACH (named, source->file.edit_files)
        re2d_json_free(&named->json);
    re2d_land_free(&source->land);
    re2d_pool_free(&source->file.pool);
}
