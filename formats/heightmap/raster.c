/* One grid from a picture of several bands: by a channel, by a palette, or by one of the encodings
   that web maps use for heights. */
#include "formats/heightmap/reader.h"
#include "landscape/heightmap_codes.h"

#include <stdlib.h>

/* Heights on Earth, from -11,000 to 9,000 m, leave each encoding a narrow range of red. A step of
   red is 6,553.6 m up from -10,000 in Terrain-RGB, and 256 m up from -32,768 in Terrarium. */
enum {
    TERRAIN_RGB_SEA_RED = 1,
    TERRAIN_RGB_HIGHEST_RED = 2,
    TERRARIUM_LOWEST_RED = 85,
    TERRARIUM_SEA_RED = 128,
    TERRARIUM_HIGHEST_RED = 163,
    ALPHA_CHANNEL = 3
};

typedef struct {
    int64_t coloured;
    int64_t red[256];
    int64_t red_changes; /* between neighbours */
    int64_t carries;     /* those at which green wraps around, as the next digit of a number does */
} census;

static inline float sample_of(const re2d_raster *raster, size_t pixel, int32_t band)
{
    return raster->png ? (float)re2d_png_sample(raster->png, pixel, band)
                       : raster->planes[band][pixel];
}

static inline int32_t byte_of(const re2d_raster *raster, size_t pixel, int32_t band)
{
    return re2d_byte(sample_of(raster, pixel, band));
}

static size_t count_of(const re2d_raster *raster)
{
    return (size_t)raster->width * (size_t)raster->height;
}

static bool is_transparent(const re2d_raster *raster, size_t pixel)
{
    if (raster->has_alpha)
        return sample_of(raster, pixel, raster->bands) == 0;
    if (!raster->png || !raster->png->has_key)
        return false;
    for (int32_t band = 0; band < raster->bands; band++)
        if (re2d_png_sample(raster->png, pixel, band) != raster->png->key[band])
            return false;
    return true;
}

/* Some programs leave alpha at 0 throughout, and mean nothing by it. */
static bool alpha_marks_voids(const re2d_raster *raster)
{
    if (!raster->has_alpha && !(raster->png && raster->png->has_key))
        return false;
    for (size_t i = 0; i < count_of(raster); i++)
        if (!is_transparent(raster, i))
            return true;
    return false;
}

static void take_census(const re2d_raster *raster, bool skip_transparent, census *c)
{
    for (size_t i = 0; i < count_of(raster); i++) {
        const float exact_red = sample_of(raster, i, 0);
        if (isnan(exact_red) || (skip_transparent && is_transparent(raster, i)))
            continue;
        c->coloured += exact_red != sample_of(raster, i, 1) || exact_red != sample_of(raster, i, 2);
        const int32_t red = re2d_byte(exact_red);
        c->red[red]++;
        if (i % (size_t)raster->width == 0)
            continue;
        const int32_t step = red - byte_of(raster, i - 1, 0);
        c->red_changes += step != 0;
        c->carries +=
            abs(step) == 1 && (byte_of(raster, i, 1) - byte_of(raster, i - 1, 1)) * step < -128;
    }
}

static int64_t reds_between(const census *c, int32_t low, int32_t high)
{
    int64_t count = 0;
    for (int32_t red = low; red <= high; red++)
        count += c->red[red];
    return count;
}

static bool is_terrain_rgb(const census *c)
{
    const int64_t all = reds_between(c, 0, 255);
    return reds_between(c, 0, TERRAIN_RGB_HIGHEST_RED) == all &&
           c->red[TERRAIN_RGB_SEA_RED] * 4 > all;
}

/* Black is a void. A photograph may keep to the same reds, but its green does not carry. */
static bool is_terrarium(const census *c)
{
    const int64_t valid = reds_between(c, 1, 255);
    return c->red[0] < valid &&
           reds_between(c, TERRARIUM_LOWEST_RED, TERRARIUM_HIGHEST_RED) == valid &&
           (c->carries * 2 > c->red_changes ||
            reds_between(c, TERRARIUM_SEA_RED - 1, TERRARIUM_SEA_RED) == valid);
}

static re2d_encoding recognise(re2d_heightmap_reader *r, const re2d_raster *raster, bool has_voids)
{
    census c = {0};
    if (raster->is_colour)
        take_census(raster, has_voids, &c);
    else if (raster->bands > 1)
        re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                    "it has several bands, and the first is read as height");
    if (c.coloured == 0)
        return RE2D_ENCODING_GREY;
    r->map->inferred = raster->is_bytes && (is_terrain_rgb(&c) || is_terrarium(&c));
    if (r->map->inferred)
        return is_terrain_rgb(&c) ? RE2D_ENCODING_TERRAIN_RGB : RE2D_ENCODING_TERRARIUM;
    re2d_report(r->diags, RE2D_D_HEIGHTMAP_COLOUR, RE2D_NOWHERE,
                "the picture is in colour, and only its red channel is read as height");
    return RE2D_ENCODING_GREY;
}

/* The first plane becomes the grid, so that one band needs no second copy. */
static bool start_grid(re2d_heightmap_reader *r, const re2d_raster *raster)
{
    if (raster->png)
        return re2d_heightmap_allocate(r, raster->width, raster->height, SIZE_MAX);
    r->map->grid = (re2d_grid){raster->width, raster->height, raster->planes[0]};
    return true;
}

static float decode(const re2d_heightmap *map, const re2d_raster *raster, size_t pixel,
                    re2d_encoding encoding)
{
    const int32_t number = byte_of(raster, pixel, 0) << 16 | byte_of(raster, pixel, 1) << 8 |
                           byte_of(raster, pixel, 2);
    if (isnan(sample_of(raster, pixel, 0)) || (map->has_nodata && number == map->nodata * 0x010101))
        return NAN;
    return (float)(encoding == RE2D_ENCODING_TERRAIN_RGB ? (number - 100000) / 10.0
                                                         : number / 256.0 - 32768);
}

static bool read_heights(re2d_heightmap_reader *r, const re2d_raster *raster)
{
    re2d_heightmap *map = r->map;
    const bool has_voids = alpha_marks_voids(raster);
    const re2d_encoding encoding = r->options->encoding >= 0 ? (re2d_encoding)r->options->encoding
                                                             : recognise(r, raster, has_voids);
    const bool grey = encoding == RE2D_ENCODING_GREY;
    if (!grey && (raster->bands < 3 || !raster->is_bytes)) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "%s needs an 8-bit colour picture",
                    re2d_encoding_names[encoding]);
        return re2d_hint(r->diags, "leave the encoding out");
    }
    if (!start_grid(r, raster))
        return false;
    float *samples = map->grid.samples;
    for (size_t i = 0, count = count_of(raster); i < count; i++) {
        const float height = grey ? sample_of(raster, i, 0) : decode(map, raster, i, encoding);
        samples[i] = has_voids && is_transparent(raster, i) ? NAN : height;
    }
    if (!grey) {
        map->encoding = re2d_encoding_names[encoding];
        map->coarse = false;
        map->in_metres = true;
        r->nodata_is_done = true;
    }
    return true;
}

static bool read_weights(re2d_heightmap_reader *r, const re2d_raster *raster)
{
    int32_t band = r->options->channel < raster->bands ? r->options->channel : 0;
    if (r->options->channel == ALPHA_CHANNEL && raster->bands <= ALPHA_CHANNEL) {
        if (!raster->has_alpha)
            return re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                               "the picture has no alpha channel");
        band = raster->bands;
    }
    if (!start_grid(r, raster))
        return false;
    for (size_t i = 0, count = count_of(raster); i < count; i++)
        r->map->grid.samples[i] = sample_of(raster, i, band);
    return true;
}

static bool read_colours(re2d_heightmap_reader *r, const re2d_raster *raster)
{
    if (!start_grid(r, raster))
        return false;
    /* Sixteen bits keep their high byte, as in a texture. */
    const bool wide = r->white == UINT16_MAX;
    for (size_t i = 0, count = count_of(raster); i < count; i++) {
        uint32_t colour = 0;
        for (int32_t c = 0; c < 3; c++) {
            const double stored = sample_of(raster, i, c < raster->bands ? c : 0);
            const double value = r->white_is_low ? r->white - stored : stored;
            colour |= (uint32_t)re2d_byte(wide ? floor(value / 256) : value * 255 / r->white)
                      << (8 * c);
        }
        r->map->grid.samples[i] = (float)colour;
    }
    r->holds_colours = true;
    return true;
}

bool re2d_read_raster(re2d_heightmap_reader *r, const re2d_raster *raster)
{
    bool ok = false;
    if (r->options->use == RE2D_AS_HEIGHTS)
        ok = read_heights(r, raster);
    else
        ok = r->options->use == RE2D_AS_WEIGHTS ? read_weights(r, raster) : read_colours(r, raster);
    for (int32_t band = 1; band <= RE2D_MAX_BANDS; band++)
        re2d_release(r->pool, raster->planes[band]);
    return ok;
}

void re2d_expand_palette(re2d_heightmap_reader *r, re2d_raster *raster, const float (*colours)[3],
                         size_t count)
{
    float *alpha = raster->has_alpha ? raster->planes[raster->bands] : NULL;
    float *indices = raster->planes[0];
    float *green = RE2D_NEW(r->pool, float, count_of(raster));
    float *blue = RE2D_NEW(r->pool, float, count_of(raster));
    for (size_t i = 0; i < count_of(raster); i++) {
        const bool valid = indices[i] >= 0 && indices[i] < (float)count &&
                           !(r->map->has_nodata && indices[i] == r->map->nodata);
        const float *colour = valid ? colours[(size_t)indices[i]] : (const float[]){NAN, NAN, NAN};
        indices[i] = colour[0];
        green[i] = colour[1];
        blue[i] = colour[2];
    }
    *raster = (re2d_raster){.width = raster->width,
                            .height = raster->height,
                            .bands = 3,
                            .has_alpha = raster->has_alpha,
                            .is_colour = true,
                            .is_bytes = r->white == UINT8_MAX,
                            .planes = {indices, green, blue, alpha}};
    r->nodata_is_done = true;
    r->map->coarse = raster->is_bytes;
}
