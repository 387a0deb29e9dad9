/* Hands a heightmap to its format's reader, and makes real heights of what that gives. */
#include "base/image.h"
#include "base/number.h"
#include "formats/heightmap/heightmap_kind.h"
#include "formats/heightmap/promises.h"
#include "formats/heightmap/reader.h"
#include "formats/image/exr.h"
#include "landscape/heightmap_codes.h"

#include <float.h>
#include <inttypes.h>

enum {
    MAX_SIDE = 1 << 20
};

/* Generators write floats from 0 to 1, or -1 to 1; a range wider than this is elevation. */
#define WIDEST_UNITLESS_RANGE 2.5

const char *const re2d_raw_type_names[] = {"u8", "u16", "i16", "f32", "f16", NULL};
const char *const re2d_byte_order_names[] = {"little", "big", NULL};
const char *const re2d_encoding_names[] = {"grey", "terrain-rgb", "terrarium", NULL};

re2d_heightmap_reader re2d_heightmap_start(re2d_pool *pool, const char *path,
                                           const re2d_heightmap_options *options,
                                           re2d_heightmap *map, re2d_diags *diags)
{
    *map = (re2d_heightmap){0};
    return (re2d_heightmap_reader){.pool = pool,
                                   .path = path,
                                   .options = options,
                                   .map = map,
                                   .diags = diags,
                                   .white = 1,
                                   .scale = 1};
}

bool re2d_heightmap_check_size(re2d_diags *diags, int64_t width, int64_t height, size_t most)
{
    const int32_t side = RE2D_MAX_PICTURE_SIDE + 1;
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE ||
        width * height > (int64_t)side * side)
        return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                           "it is %" PRId64 " x %" PRId64
                           "; a heightmap has from 1 to %d x %d samples",
                           width, height, side, side);
    return (size_t)(width * height) <= most ||
           re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                       "its header promises %" PRId64 " x %" PRId64
                       " samples, more than the file holds",
                       width, height);
}

bool re2d_heightmap_allocate(re2d_heightmap_reader *r, int64_t width, int64_t height, size_t most)
{
    if (!re2d_heightmap_check_size(r->diags, width, height, most))
        return false;
    r->map->grid =
        (re2d_grid){(int32_t)width, (int32_t)height, RE2D_NEW(r->pool, float, width *height)};
    return true;
}

size_t re2d_scan_number(const char *text, double *value)
{
    char *end = NULL;
    *value = re2d_read_number(text, &end);
    return (size_t)(end - text);
}

float re2d_small_float(uint32_t value, int32_t bits)
{
    const int32_t fraction_bits = bits == 16 ? 10 : 16;
    const uint32_t top_exponent = (1U << (bits - 1 - fraction_bits)) - 1;
    const uint32_t exponent = value >> fraction_bits & top_exponent;
    const uint32_t fraction = value & ((1U << fraction_bits) - 1);
    if (exponent == top_exponent)
        return NAN;
    const float size =
        ldexpf((float)(exponent ? fraction | 1U << fraction_bits : fraction),
               (int32_t)RE2D_MAX(exponent, 1) - (int32_t)(top_exponent / 2) - fraction_bits);
    return value >> (bits - 1) & 1 ? -size : size;
}

static bool read_png_heights(re2d_heightmap_reader *r)
{
    re2d_pool scratch = {0};
    re2d_png png;
    bool ok = re2d_png_decode(&scratch, r->bytes, &png, r->diags);
    if (ok) {
        *r->map = (re2d_heightmap){.format = "png",
                                   .sample_type = png.depth == 16 ? "u16" : "u8",
                                   .encoding = re2d_encoding_names[RE2D_ENCODING_GREY],
                                   .coarse = png.depth <= 8};
        r->white = (1 << png.depth) - 1;
        ok = re2d_read_raster(r, &(re2d_raster){.width = png.width,
                                                .height = png.height,
                                                .bands = png.channels >= 3 ? 3 : 1,
                                                .has_alpha = png.channels % 2 == 0,
                                                .is_colour = png.channels >= 3,
                                                .is_bytes = png.depth == 8,
                                                .png = &png});
    }
    re2d_pool_free(&scratch);
    return ok;
}

/* Stamps and brushes keep their heights in alpha as well, so alpha makes no voids here. */
static bool read_exr_heights(re2d_heightmap_reader *r)
{
    const bool colours = r->options->use == RE2D_AS_COLOURS;
    const int32_t channel = r->options->channel;
    re2d_exr exr;
    if (!re2d_exr_decode(r->pool, r->bytes, colours ? 3 : channel + 1, &exr, r->diags))
        return false;
    *r->map = (re2d_heightmap){{exr.width, exr.height, exr.planes[channel]},
                               "exr",
                               exr.half ? "f16" : "f32",
                               .byte_order = "little"};
    for (int32_t unused = 0; unused < channel; unused++)
        re2d_release(r->pool, exr.planes[unused]);
    return !colours || re2d_read_raster(r, &(re2d_raster){.width = exr.width,
                                                          .height = exr.height,
                                                          .bands = 3,
                                                          .planes = {exr.planes[0], exr.planes[1],
                                                                     exr.planes[2]}});
}

static bool read_any(re2d_heightmap_reader *r)
{
    if (r->bytes.size == 0)
        return re2d_report(r->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "the file is empty");
    const re2d_heightmap_kind kind = re2d_heightmap_kind_of(r->path, r->bytes, r->options->width);
    switch (kind.route) {
    case RE2D_READ_AS_RAW:
        return re2d_read_raw_heights(r);
    case RE2D_READ_AS_PNG:
        return read_png_heights(r);
    case RE2D_READ_AS_TIFF:
        return re2d_read_tiff_heights(r);
    case RE2D_READ_AS_EXR:
        return read_exr_heights(r);
    case RE2D_READ_AS_TEXT:
        return re2d_read_text_heights(r);
    default:
        re2d_report(r->diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                    "this is %s, which re2dbake does not read", kind.name);
        return kind.advice && re2d_hint(r->diags, "%s", kind.advice);
    }
}

static void mark_voids(const re2d_grid *grid, float declared, float given)
{
    for (float *sample = grid->samples; sample < grid->samples + re2d_grid_count(grid); sample++)
        if (*sample == declared || *sample == given || !isfinite(*sample))
            *sample = NAN;
}

static void make_real(const re2d_heightmap_reader *r)
{
    const re2d_grid *grid = &r->map->grid;
    for (float *sample = grid->samples; sample < grid->samples + re2d_grid_count(grid); sample++) {
        const double value =
            (r->white_is_low ? r->white - *sample : *sample) * r->scale + r->offset;
        *sample = fabs(value) <= FLT_MAX ? (float)value : NAN;
    }
}

/* One grey band stands for all three where colours are wanted. */
static void make_shares(const re2d_heightmap_reader *r, float white)
{
    const re2d_grid *grid = &r->map->grid;
    for (float *sample = grid->samples; sample < grid->samples + re2d_grid_count(grid); sample++) {
        *sample = isnan(*sample) ? 0 : *sample / white;
        if (r->options->use == RE2D_AS_COLOURS)
            *sample = (float)(re2d_byte(*sample * 255.0) * 0x010101);
    }
}

/* Programs disagree on whether that tag counts in these formats, and GIS tools pass it over. */
static void note_unused_orientation(const re2d_heightmap_reader *r)
{
    const int32_t orientation = re2d_exif_orientation(r->bytes);
    if (orientation == 1)
        return;
    re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                "its Exif orientation, %d, is not followed: the first row stored is north",
                orientation);
    re2d_hint(r->diags, "to turn it so, run \"magick FILE -auto-orient NEW.png\"");
}

void re2d_heightmap_finish(re2d_heightmap_reader *r)
{
    re2d_heightmap *map = r->map;
    const float given = (float)r->options->nodata;
    const bool scaled = r->scale != 1 || r->offset != 0;
    if (!r->holds_colours) {
        mark_voids(&map->grid,
                   map->has_nodata && !r->nodata_is_done
                       ? (float)RE2D_CLAMP(map->nodata, -FLT_MAX, FLT_MAX)
                       : NAN,
                   given);
        /* A user may name the void as it is stored, or as `info` shows it. */
        if (scaled || r->white_is_low) {
            make_real(r);
            mark_voids(&map->grid, NAN, r->white_is_low ? NAN : given);
        }
        if (r->options->use != RE2D_AS_HEIGHTS)
            make_shares(r, scaled ? 1 : (float)r->white);
    }
    if (!isnan(given)) {
        map->has_nodata = true;
        map->nodata = r->options->nodata;
    }
    if (map->sample_type[0] == 'f' || scaled) {
        const re2d_grid_stats stats = re2d_measure_grid(&map->grid);
        map->in_metres = stats.max - stats.min > WIDEST_UNITLESS_RANGE;
        map->coarse = false;
    }
    note_unused_orientation(r);
    re2d_follow_georeference(r);
    re2d_turn_grid(r->pool, &map->grid, map->turn);
}

bool re2d_heightmap_decode(re2d_pool *pool, const char *path, re2d_bytes bytes,
                           const re2d_sidecars *sidecars, const re2d_heightmap_options *options,
                           re2d_heightmap *map, re2d_diags *diags)
{
    re2d_heightmap_reader r = re2d_heightmap_start(pool, path, options, map, diags);
    r.bytes = bytes;
    if (!read_any(&r) || (sidecars && !re2d_read_sidecars(&r, sidecars)))
        return false;
    re2d_heightmap_finish(&r);
    return true;
}
