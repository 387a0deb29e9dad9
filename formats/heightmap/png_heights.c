#include "formats/heightmap/heightmap_file.h"
#include "formats/image/png.h"
#include "landscape/heightmap_codes.h"

#include <stdlib.h>

typedef struct {
    int64_t coloured;
    int64_t red[256];
    int64_t red_changes; /* between neighbours */
    int64_t carries;     /* those at which green wraps around, as the next digit of a number does */
} census;

static void take_census(const re2d_png *png, census *c)
{
    for (size_t i = 0; i < (size_t)png->width * (size_t)png->height; i++) {
        const int32_t red = (int32_t)re2d_png_sample(png, i, 0);
        const int32_t green = (int32_t)re2d_png_sample(png, i, 1);
        c->coloured += red != green || red != (int32_t)re2d_png_sample(png, i, 2);
        c->red[red & 255]++;
        if (i % (size_t)png->width == 0)
            continue;
        const int32_t step = red - (int32_t)re2d_png_sample(png, i - 1, 0);
        c->red_changes += step != 0;
        c->carries +=
            abs(step) == 1 && (green - (int32_t)re2d_png_sample(png, i - 1, 1)) * step < -128;
    }
}

static int64_t reds_between(const census *c, int32_t low, int32_t high)
{
    int64_t count = 0;
    for (int32_t red = low; red <= high; red++)
        count += c->red[red];
    return count;
}

/* Heights on Earth leave each encoding a narrow range of red. Black is a void in both. */
static re2d_encoding recognise(re2d_heightmap_reader *r, const re2d_png *png)
{
    census c = {0};
    if (png->channels >= 3)
        take_census(png, &c);
    const int64_t all = reds_between(&c, 0, 255);
    if (c.coloured == 0 || r->options->channel)
        return RE2D_ENCODING_GREY;
    const bool counts_on = c.carries * 2 > c.red_changes;
    r->map->inferred = png->depth == 8;
    if (png->depth == 8 && reds_between(&c, 0, 2) == all && c.red[1] * 4 > all)
        return RE2D_ENCODING_TERRAIN_RGB;
    if (png->depth == 8 && c.red[0] * 2 < all && reds_between(&c, 85, 163) + c.red[0] == all &&
        (counts_on || reds_between(&c, 127, 128) + c.red[0] == all))
        return RE2D_ENCODING_TERRARIUM;
    r->map->inferred = false;
    re2d_report(r->diags, RE2D_D_HEIGHTMAP_COLOUR, RE2D_NOWHERE,
                "the picture is in colour, and only its red channel is read as height");
    return RE2D_ENCODING_GREY;
}

static float decode(const re2d_png *png, size_t pixel, re2d_encoding encoding, int32_t channel)
{
    if (encoding == RE2D_ENCODING_GREY)
        return (float)re2d_png_sample(png, pixel, channel);
    const double number = re2d_png_sample(png, pixel, 0) << 16 |
                          re2d_png_sample(png, pixel, 1) << 8 | re2d_png_sample(png, pixel, 2);
    return (float)(encoding == RE2D_ENCODING_TERRAIN_RGB ? (number - 100000) / 10
                                                         : number / 256 - 32768);
}

static bool convert(re2d_heightmap_reader *r, const re2d_png *png)
{
    const re2d_encoding encoding =
        r->options->encoding >= 0 ? (re2d_encoding)r->options->encoding : recognise(r, png);
    const bool grey = encoding == RE2D_ENCODING_GREY;
    const int32_t colors = png->channels >= 3 ? 3 : 1;
    const int32_t channel = r->options->channel == 3 ? colors : r->options->channel % colors;
    if (channel >= png->channels)
        return re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                           "the picture has no alpha channel");
    if (!grey && (colors != 3 || png->depth != 8)) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "%s needs an 8-bit colour picture",
                    re2d_encoding_names[encoding]);
        return re2d_hint(r->diags, "leave the encoding out");
    }
    if (!re2d_heightmap_allocate(r, png->width, png->height, SIZE_MAX))
        return false;
    re2d_heightmap *map = r->map;
    for (size_t i = 0; i < re2d_grid_count(&map->grid); i++)
        map->grid.samples[i] = decode(png, i, encoding, channel);
    map->format = "png";
    map->sample_type = png->depth == 16 ? "u16" : "u8";
    map->encoding = re2d_encoding_names[encoding];
    map->coarse = grey && png->depth <= 8;
    map->in_metres = !grey;
    r->full_scale = (1 << png->depth) - 1;
    return true;
}

bool re2d_read_png_heights(re2d_heightmap_reader *r)
{
    re2d_pool scratch = {0};
    re2d_png png;
    const bool ok = re2d_png_decode(&scratch, r->bytes, &png, r->diags) && convert(r, &png);
    re2d_pool_free(&scratch);
    return ok;
}
