/* A landscape back as pictures of the ground from above, two pixels to an edge. */
#include "formats/image/png.h"
#include "lib/landscape/folder.h"

/* A step is this many of the heightmap's units, and the sample is the middle of its step. */
enum {
    UNITS_A_STEP = 256
};

/* After the masks of the ground types. */
enum {
    LAYER_WATER = RE2DL_TYPES,
    LAYER_PASSABLE,
    LAYER_TRANSIT,
    LAYER_HEIGHT,
    LAYERS
};

static uint16_t layer_at(const re2d_land *land, int32_t layer, const re2d_triangle *t)
{
    float level = 0.5F;
    for (int32_t i = 0; i < 3 && layer == LAYER_HEIGHT; i++)
        level +=
            t->share[i] * (float)land->level[re2d_live_index(&land->lattice, t->x[i], t->y[i])];
    if (layer == LAYER_HEIGHT)
        return (uint16_t)re2d_floor_in(level * UNITS_A_STEP + 0.5, 0, UINT16_MAX);
    const int32_t corner = re2d_nearest_corner(t);
    const re2dl_vertex v =
        re2d_vertex_at(land, re2d_live_index(&land->lattice, t->x[corner], t->y[corner]));
    const bool flags[] = {re2dl_height(&v) < 0, re2dl_is_passable(&v), v.transit};
    return (layer < RE2DL_TYPES ? re2dl_type(&v) == layer : flags[layer - RE2DL_TYPES]) ? 255 : 0;
}

/* So that the exported recipe, which is "exact", bakes the very heights back. */
static void pin_vertices(const re2d_land *land, const re2d_placement *place, int32_t width,
                         int32_t height, uint16_t *samples)
{
    for (int32_t y = 0; y < land->lattice.rows; y++)
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(&land->lattice, y); x++)
            samples[re2d_sample_under(place, width, height, x, y)] =
                (uint16_t)(land->level[re2dl_index(&land->lattice, x, y)] * UNITS_A_STEP +
                           UNITS_A_STEP / 2);
}

static bool export_layer(re2d_output *output, const re2d_land *land, int32_t layer,
                         const char *name)
{
    const int32_t width = 2 * (land->lattice.width - land->lattice.chunk);
    const int32_t height =
        re2d_floor_in(RE2DL_ROW * land->lattice.height / (RE2DL_EDGE / 2), 1, INT32_MAX);
    const re2d_placement place = re2d_place_picture(&land->lattice, width, height);
    re2d_pool pool = {0};
    uint16_t *samples = RE2D_NEW(&pool, uint16_t, (size_t)width * (size_t)height);
#pragma omp parallel for
    for (int32_t row = 0; row < height; row++) {
        const double y = (place.low.y + (row + 0.5) * place.scale) / RE2DL_ROW;
        for (int32_t column = 0; column < width; column++) {
            const re2d_triangle t = re2d_triangle_at(
                (place.low.x + (column + 0.5) * place.scale) / RE2DL_EDGE + y / 2, y);
            samples[(size_t)row * (size_t)width + (size_t)column] = layer_at(land, layer, &t);
        }
    }
    if (layer == LAYER_HEIGHT)
        pin_vertices(land, &place, width, height, samples);
    const re2d_bytes png =
        re2d_png_encode_grey(&pool, samples, width, height, layer == LAYER_HEIGHT ? 16 : 8);
    const bool ok = re2d_folder_put(output, name, png, output->diags);
    re2d_pool_free(&pool);
    return ok;
}

static bool export_recipe(re2d_output *output, const re2d_land *land)
{
    const re2d_named_int values[] = {{"version", 1},
                                     {"chunk", land->lattice.chunk},
                                     {"maxSize", RE2D_MAX_LAND_SIZE},
                                     {"seaLevel", (int64_t)RE2D_SEA_LEVEL * UNITS_A_STEP},
                                     {"unitsPerStep", UNITS_A_STEP},
                                     {"border", land->settings.border},
                                     {"shelf", land->settings.shelf},
                                     {"clearance", land->settings.clearance}};
    re2d_writer w = {.out.pool = &output->pool};
    re2d_begin_object(&w, NULL);
    re2d_write_text(&w, "heightmap", "height.png");
    re2d_write_ints(&w, "size", (const int32_t[]){land->lattice.width, land->lattice.height}, 2);
    re2d_write_named_ints(&w, values, RE2D_COUNT(values));
    re2d_write_double(&w, "stepHeight", land->settings.step_height);
    re2d_write_bool(&w, "exact", true);
    re2d_write_text(&w, "edge", "fade");
    re2d_write_double(&w, "dressPeak",
                      RE2D_MIN(re2d_natural_dress_peak(land), RE2D_MAX_DRESS_PEAK));
    re2d_begin_array(&w, "ground");
    for (int32_t type = 1; type < RE2DL_TYPES; type++)
        re2d_write_raw(&w, NULL,
                       re2d_format(&output->pool, "{\"type\":\"%s\",\"mask\":\"%s.png\"}",
                                   re2d_ground_names[type], re2d_ground_names[type]));
    re2d_end_array(&w);
    re2d_end_object(&w);
    return re2d_folder_put(output, "recipe.json", re2d_writer_pretty(&w), output->diags);
}

bool re2d_land_export(const char *path, const re2d_land *land, re2d_texts *written,
                      re2d_diags *diags)
{
    static const char *const others[] = {"water", "passable", "transit", "height"};
    re2d_output output;
    bool ok = re2d_new_folder_open(&output, path, diags) && export_recipe(&output, land);
    RE2D_PUSH(&diags->pool, *written, "recipe.json");
    for (int32_t layer = LAYERS - 1; ok && layer >= 0; layer--) {
        const char *name = re2d_format(&diags->pool, "%s.png",
                                       layer < RE2DL_TYPES ? re2d_ground_names[layer]
                                                           : others[layer - RE2DL_TYPES]);
        RE2D_PUSH(&diags->pool, *written, name);
        ok = export_layer(&output, land, layer, name);
    }
    return re2d_folder_close(&output, ok);
}
