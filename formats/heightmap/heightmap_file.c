#include "formats/heightmap/heightmap_file.h"

#include "base/image.h"
#include "formats/image/exr.h"
#include "formats/image/png.h"
#include "landscape/heightmap_codes.h"

#include <inttypes.h>

enum {
    MAX_SIDE = 1 << 20
};

const char *const re2d_raw_type_names[] = {"u8", "u16", "i16", "f32", NULL};
const char *const re2d_byte_order_names[] = {"little", "big", NULL};
const char *const re2d_encoding_names[] = {"grey", "terrain-rgb", "terrarium", NULL};

bool re2d_heightmap_allocate(re2d_heightmap_reader *r, int64_t width, int64_t height, size_t most)
{
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE ||
        width * height > (int64_t)(RE2D_MAX_PICTURE_SIDE + 1) * (RE2D_MAX_PICTURE_SIDE + 1))
        return re2d_report(r->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                           "it is %" PRId64 " x %" PRId64
                           "; a heightmap has from 1 to 16385 x 16385 samples",
                           width, height);
    if ((size_t)(width * height) > most)
        return re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                           "its header promises %" PRId64 " x %" PRId64
                           " samples, more than the file holds",
                           width, height);
    r->map->grid =
        (re2d_grid){(int32_t)width, (int32_t)height, RE2D_NEW(r->pool, float, width *height)};
    return true;
}

static bool read_exr_heights(re2d_heightmap_reader *r)
{
    re2d_exr exr;
    const int32_t channel = RE2D_MIN(r->options->channel, 2);
    if (!re2d_exr_decode(r->pool, r->bytes, channel + 1, &exr, r->diags))
        return false;
    *r->map = (re2d_heightmap){{exr.width, exr.height, exr.planes[channel]},
                               "exr",
                               exr.half ? "f16" : "f32",
                               .byte_order = "little"};
    return true;
}

static const char *other_picture_format(re2d_bytes bytes)
{
    if (re2d_starts_with(bytes, "\xFF\xD8\xFF", 3))
        return "JPEG";
    if (re2d_starts_with(bytes, "GIF8", 4))
        return "GIF";
    if (re2d_starts_with(bytes, "8BPS", 4))
        return "Photoshop";
    if (re2d_starts_with(bytes, "RIFF", 4))
        return "WebP";
    if (re2d_starts_with(bytes, "TERRAGEN", 8))
        return "Terragen";
    if (re2d_starts_with(bytes, "PK\3\4", 4))
        return "ZIP";
    if (re2d_starts_with(bytes, "version https://git-lfs", 23))
        return "Git LFS pointer";
    return re2d_starts_with(bytes, "BM", 2) && bytes.size > 6 &&
                   re2d_load_u32(bytes.at + 2) == bytes.size
               ? "BMP"
               : NULL;
}

static bool read_any(re2d_heightmap_reader *r)
{
    const re2d_bytes bytes = r->bytes;
    if (bytes.size == 0)
        return re2d_report(r->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "the file is empty");
    if (re2d_is_png(bytes))
        return re2d_read_png_heights(r);
    if (re2d_is_exr(bytes))
        return read_exr_heights(r);
    if (re2d_starts_with(bytes, "II*\0", 4) || re2d_starts_with(bytes, "MM\0*", 4) ||
        re2d_starts_with(bytes, "II+\0", 4) || re2d_starts_with(bytes, "MM\0+", 4))
        return re2d_read_tiff_heights(r);
    if (re2d_is_text_heightmap(bytes))
        return re2d_read_text_heights(r);
    if (!other_picture_format(bytes) || r->options->width)
        return re2d_read_raw_heights(r);
    re2d_report(r->diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                "this is a %s file, which re2dbake does not read", other_picture_format(bytes));
    return re2d_hint(r->diags,
                     "give it a heightmap as 16-bit PNG, TIFF, EXR, PGM, .asc, .hgt or raw");
}

bool re2d_heightmap_decode(re2d_pool *pool, const char *path, re2d_bytes bytes,
                           const re2d_heightmap_options *options, re2d_heightmap *map,
                           double *full_scale, re2d_diags *diags)
{
    *map = (re2d_heightmap){0};
    re2d_heightmap_reader r = {pool, path, bytes, options, map, 1, diags};
    if (!read_any(&r))
        return false;
    const float declared = map->has_nodata ? (float)RE2D_CLAMP(map->nodata, -3.4028234663852886e38,
                                                               3.4028234663852886e38)
                                           : NAN;
    const float given = (float)options->nodata;
    for (size_t i = 0; i < re2d_grid_count(&map->grid); i++) {
        float *sample = &map->grid.samples[i];
        if (*sample == declared || *sample == given || !isfinite(*sample))
            *sample = NAN;
    }
    if (!isnan(given)) {
        map->has_nodata = true;
        map->nodata = options->nodata;
    }
    /* Generators write floats from 0 to 1; anything much wider is elevation. */
    const re2d_grid_stats stats = re2d_measure_grid(&map->grid);
    if (map->sample_type[0] == 'f')
        map->in_metres = stats.max - stats.min > 2.5;
    if (options->flip_y)
        re2d_flip_grid(&map->grid);
    if (full_scale)
        *full_scale = r.full_scale;
    return true;
}
