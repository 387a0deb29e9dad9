/* Loading the pictures that a recipe lays over its heightmap. A file is decoded once for each
   channel that is used, and once for all the colours of a biome map. */
#include "landscape/heightmap_codes.h"
#include "lib/landscape/picture_file.h"
#include "lib/landscape/source.h"
#include "lib/path.h"

enum {
    COLOURS = 1 << 24
};

typedef struct {
    re2d_grid grid;   /* without samples if it could not be loaded */
    uint8_t *colours; /* of a biome map: a bit for each that it has */
} picture;

typedef struct {
    re2d_recipe_file *file;
    re2d_files *files;
    re2d_diags *diags;
    re2d_pool scratch;
    re2d_table index;
    RE2D_LIST(picture) pictures;
} loader;

static picture load_picture(loader *l, const char *path, const re2d_mask_request *request,
                            re2d_diags *diags)
{
    re2d_heightmap_options options = RE2D_HEIGHTMAP_AUTO;
    options.encoding = RE2D_ENCODING_GREY;
    options.use = request->use;
    options.channel = request->channel;
    re2d_heightmap map;
    if (!re2d_load_picture(&l->file->pool, l->files, path, NULL, &options, &map, diags))
        return (picture){0};
    if (l->file->heightmap.framing.flip_y)
        re2d_flip_grid(&map.grid);
    picture loaded = {.grid = map.grid};
    if (request->use != RE2D_AS_COLOURS)
        return loaded;
    loaded.colours = RE2D_NEW(&l->scratch, uint8_t, COLOURS / 8);
    for (size_t i = 0; i < re2d_grid_count(&map.grid); i++) {
        const int32_t colour = re2d_floor_in(map.grid.samples[i], 0, COLOURS - 1);
        loaded.colours[colour / 8] |= (uint8_t)(1 << colour % 8);
    }
    return loaded;
}

static const picture *find_picture(loader *l, const char *path, const re2d_mask_request *request)
{
    const char *key = re2d_format(&l->scratch, "%d %d %d %s", (int32_t)request->use,
                                  request->channel, request->may_lack, path);
    const int32_t number = re2d_table_put_text(&l->scratch, &l->index, key, l->pictures.count);
    if (number == l->pictures.count) {
        re2d_diags unheard = {0};
        const picture loaded =
            load_picture(l, path, request, request->may_lack ? &unheard : l->diags);
        RE2D_PUSH(&l->scratch, l->pictures, loaded);
        re2d_diags_free(&unheard);
    }
    return &l->pictures.at[number];
}

/* Land is the upper half of whatever range the picture has: GIS tools write 0 and 1 in a byte. */
static void fit_land_mask(const loader *l, re2d_mask *mask)
{
    const re2d_grid_stats stats = re2d_measure_grid(&mask->grid);
    if (!(stats.max > 0)) {
        re2d_report(l->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "the land mask has no land");
        re2d_hint(l->diags, "paint land white, and sea black or transparent");
        return;
    }
    for (size_t i = 0; i < re2d_grid_count(&mask->grid); i++)
        mask->grid.samples[i] = isnan(mask->grid.samples[i]) ? 0 : mask->grid.samples[i];
    mask->range = (re2d_interval){(float)stats.max / 2, INFINITY};
}

static void load_mask(loader *l, const char *path, const re2d_mask_request *request)
{
    const picture *found = find_picture(l, path, request);
    re2d_mask *mask = request->mask;
    mask->grid = found->grid;
    if (!mask->grid.samples)
        return;
    if (request->use == RE2D_AS_HEIGHTS)
        fit_land_mask(l, mask);
    /* The alpha of a picture that is opaque throughout is no weight. */
    if (request->may_lack && re2d_measure_grid(&mask->grid).min >= 1)
        mask->grid = (re2d_grid){0};
    const int32_t colour = (int32_t)mask->colour;
    if (!found->colours || found->colours[colour / 8] >> colour % 8 & 1)
        return;
    re2d_report(l->diags, RE2D_D_FIELD, request->color_place, "no pixel of %s has this colour",
                request->name);
    re2d_hint(l->diags, "pick the exact colour from the biome map");
}

void re2d_load_masks(re2d_recipe_file *file, re2d_files *files, re2d_diags *diags)
{
    loader l = {.file = file, .files = files, .diags = diags};
    const char *before = diags->file;
    RE2D_EACH (request, file->masks) {
        const int32_t first = diags->list.count;
        load_mask(&l, re2d_path_beside(&file->pool, request->beside, request->name), request);
        re2d_blame(diags, first, request->place);
    }
    file->masks.count = 0;
    diags->file = before;
    re2d_pool_free(&l.scratch);
}
