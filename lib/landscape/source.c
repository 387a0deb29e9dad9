/* Loading a recipe and its heightmap, and baking them. */
#include "lib/landscape/source.h"

#include "formats/file.h"
#include "lib/path.h"

bool re2d_load_recipe(re2d_recipe_file *file, re2d_files *files, re2d_object root, const char *path)
{
    re2d_diags *diags = root.diags;
    const int32_t errors = diags->errors;
    file->heightmap_name = NULL;
    re2d_read_recipe(file, root);
    if (file->heightmap_name)
        file->heightmap_path = re2d_path_beside(&file->pool, path, file->heightmap_name);
    re2d_load_masks(file, files, path, diags);
    if (!file->textures_name)
        return diags->errors == errors;
    file->textures = re2d_path_beside(&file->pool, path, file->textures_name);
    if (re2d_files_on_disk(files) && !re2d_path_is_folder(file->textures))
        re2d_report(diags, RE2D_D_FILE_NOT_FOUND, RE2D_AT(root.node, "textures"),
                    "there is no folder %s", file->textures);
    return diags->errors == errors;
}

bool re2d_load_heightmap(re2d_recipe_file *file, re2d_files *files, re2d_heightmap *heightmap,
                         re2d_diags *diags)
{
    const char *before = diags->file;
    const int32_t first = diags->list.count;
    re2d_pool scratch = {0};
    re2d_bytes bytes;
    const bool ok = re2d_files_read(files, &scratch, file->heightmap_path, &bytes, diags) &&
                    re2d_heightmap_decode(&file->pool, file->heightmap_path, bytes,
                                          &file->heightmap, heightmap, NULL, diags);
    re2d_pool_free(&scratch);
    re2d_blame(diags, first, file->heightmap_place);
    diags->file = before;
    return ok;
}

static bool open_recipe(re2d_land_source *source, re2d_files *files, const char *path,
                        re2d_diags *diags)
{
    if (!re2d_files_json(files, path, &source->json, diags))
        return false;
    const re2d_object root = {source->json.root, diags};
    source->file.recipe.origin = root.node;
    if (!re2d_require(root, "heightmap") || !re2d_load_recipe(&source->file, files, root, path))
        return false;
    if (!source->file.heightmap_path)
        re2d_require(re2d_get_object(root, "heightmap"), "file");
    return source->file.heightmap_path != NULL;
}

bool re2d_land_source_bake(re2d_land_source *source, re2d_files *files, const char *path,
                           re2d_diags *diags)
{
    *source = (re2d_land_source){.file = re2d_recipe_file_default()};
    bool ok = true;
    if (re2d_is_named_json(path))
        ok = open_recipe(source, files, path, diags);
    else
        source->file.heightmap_path = re2d_text(&source->file.pool, path);
    re2d_set_file(diags, path);
    ok = ok && re2d_load_heightmap(&source->file, files, &source->heightmap, diags) &&
         re2d_bake_land(&source->file.recipe, &source->heightmap, &source->land, &source->report,
                        diags);
    re2d_json_locate(&source->json);
    return ok;
}

re2d_land_origin re2d_land_source_origin(const re2d_land_source *source)
{
    return (re2d_land_origin){&source->file.recipe, &source->report, source->file.textures};
}

void re2d_land_source_free(re2d_land_source *source)
{
    re2d_json_free(&source->json);
    re2d_land_free(&source->land);
    re2d_pool_free(&source->file.pool);
}
