/* Loading the pictures that a recipe's rules name. Rules that ask for the same share one grid. */
#include "lib/landscape/source.h"
#include "lib/path.h"

typedef struct {
    re2d_recipe_file *file;
    re2d_files *files;
    re2d_diags *diags;
} loader;

static re2d_grid load_channel(const loader *l, const char *path, int32_t channel)
{
    re2d_heightmap_options options = RE2D_HEIGHTMAP_AUTO;
    options.encoding = RE2D_ENCODING_GREY;
    options.channel = channel;
    options.flip_y = l->file->heightmap.flip_y;
    re2d_pool scratch = {0};
    re2d_heightmap map;
    re2d_bytes bytes;
    double full = 1;
    const bool ok =
        re2d_files_read(l->files, &scratch, path, &bytes, l->diags) &&
        re2d_heightmap_decode(&l->file->pool, path, bytes, &options, &map, &full, l->diags);
    re2d_pool_free(&scratch);
    if (!ok)
        return (re2d_grid){0};
    for (size_t i = 0; i < re2d_grid_count(&map.grid); i++)
        map.grid.samples[i] = isnan(map.grid.samples[i]) ? 0 : map.grid.samples[i] / (float)full;
    return map.grid;
}

static re2d_grid load_biome(const loader *l, const char *path, const re2d_mask_request *request)
{
    re2d_pool *pool = &l->file->pool;
    re2d_image image = {0};
    if (!re2d_files_image(l->files, pool, path, &image, l->diags))
        return (re2d_grid){0};
    const size_t count = (size_t)image.width * (size_t)image.height;
    const re2d_grid grid = {image.width, image.height, RE2D_NEW(pool, float, count)};
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        grid.samples[i] = (image.pixels[i] | RE2D_BLACK) == request->color;
        found |= grid.samples[i] > 0;
    }
    re2d_release(pool, image.pixels);
    if (l->file->heightmap.flip_y)
        re2d_flip_grid(&grid);
    if (!found) {
        re2d_report(l->diags, RE2D_D_FIELD, request->color_place, "no pixel of %s has this colour",
                    request->name);
        re2d_hint(l->diags, "pick the exact colour from the biome map");
    }
    return grid;
}

static re2d_grid *grid_for(const re2d_mask_request *request)
{
    return &request->rules->list.at[request->rule].masks[request->is_biome ? 1 : 0].grid;
}

void re2d_load_masks(re2d_recipe_file *file, re2d_files *files, const char *path, re2d_diags *diags)
{
    const loader l = {file, files, diags};
    const char *before = diags->file;
    re2d_pool scratch = {0};
    re2d_table loaded = {0};
    for (int32_t i = 0; i < file->masks.count; i++) {
        const re2d_mask_request *request = &file->masks.at[i];
        const char *picture = re2d_path_beside(&file->pool, path, request->name);
        const char *key = re2d_format(&scratch, "%d %d %x %s", request->is_biome, request->channel,
                                      request->color, picture);
        const int32_t earlier = re2d_table_get_text(&loaded, key);
        if (earlier >= 0) {
            *grid_for(request) = *grid_for(&file->masks.at[earlier]);
            continue;
        }
        const int32_t first = diags->list.count;
        *grid_for(request) = request->is_biome ? load_biome(&l, picture, request)
                                               : load_channel(&l, picture, request->channel);
        re2d_blame(diags, first, request->place);
        /* A picture with a fault is loaded again, so that each place that names it is told. */
        if (diags->list.count == first)
            re2d_table_put_text(&scratch, &loaded, key, i);
    }
    file->masks.count = 0;
    diags->file = before;
    re2d_pool_free(&scratch);
}
