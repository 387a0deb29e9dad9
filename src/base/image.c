#include "base/image.h"

#include "base/maths.h"

#include <string.h>

/* How many rows of the result a scaled picture makes from one request to its source. */
enum {
    SCALED_BAND = 32,
    /* A landscape looks some way below each band for ground that rises into it. */
    REDUCED_SOURCE_ROWS = 512
};

typedef struct {
    re2d_picture source;
    int32_t factor;
    uint32_t *band;
} scaler;

re2d_area re2d_area_around(re2d_area a, re2d_area b)
{
    return (re2d_area){RE2D_MIN(a.x0, b.x0), RE2D_MIN(a.y0, b.y0), RE2D_MAX(a.x1, b.x1),
                       RE2D_MAX(a.y1, b.y1)};
}

void re2d_area_add(re2d_area *area, int32_t x, int32_t y)
{
    if (re2d_area_is_empty(*area))
        *area = (re2d_area){x, y, x, y};
    *area = re2d_area_around(*area, (re2d_area){x, y, x + 1, y + 1});
}

re2d_image re2d_image_new(re2d_pool *pool, int32_t width, int32_t height)
{
    return (re2d_image){width, height, RE2D_NEW(pool, uint32_t, (size_t)width * (size_t)height)};
}

uint32_t re2d_color_mix(uint32_t under, uint32_t over, float share)
{
    uint32_t mixed = RE2D_BLACK;
    for (int32_t c = 0; c < 3; c++)
        mixed |= (uint32_t)re2d_byte(re2d_mix(re2d_channel(under, c), re2d_channel(over, c), share))
                 << (8 * c);
    return mixed;
}

re2d_image re2d_picture_draw(re2d_pool *pool, const re2d_picture *picture)
{
    const re2d_image image = re2d_image_new(pool, picture->width, picture->height);
    picture->draw(picture->context, 0, picture->height, image.pixels);
    return image;
}

static void copy_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const re2d_image *image = context;
    memcpy(pixels, re2d_pixel(image, 0, top), (size_t)rows * (size_t)image->width * sizeof *pixels);
}

re2d_picture re2d_picture_of(re2d_pool *pool, const re2d_image *image)
{
    return (re2d_picture){image->width, image->height, copy_rows,
                          re2d_copy(pool, image, sizeof *image)};
}

static void enlarge_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const scaler *s = context;
    const re2d_image band = {s->source.width, SCALED_BAND, s->band};
    int32_t first = -SCALED_BAND;
    for (int32_t y = top; y < top + rows; y++) {
        const int32_t row = y / s->factor;
        if (row >= first + SCALED_BAND) {
            first = row - row % SCALED_BAND;
            s->source.draw(s->source.context, first,
                           RE2D_MIN(SCALED_BAND, s->source.height - first), s->band);
        }
        for (int32_t x = 0; x < band.width * s->factor; x++)
            *pixels++ = *re2d_pixel(&band, x / s->factor, row - first);
    }
}

static uint32_t mean_color(const re2d_image *band, int32_t left, int32_t top, int32_t side)
{
    const uint32_t count = (uint32_t)(side * side);
    uint32_t sum[3] = {count / 2, count / 2, count / 2};
    for (int32_t y = top; y < top + side; y++)
        for (int32_t x = left; x < left + side; x++)
            for (int32_t c = 0; c < 3; c++)
                sum[c] += re2d_channel(*re2d_pixel(band, x, y), c);
    return RE2D_RGB(sum[0] / count, sum[1] / count, sum[2] / count);
}

static int32_t reduced_band(int32_t factor)
{
    return RE2D_MAX(REDUCED_SOURCE_ROWS / factor, 1);
}

static void reduce_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const scaler *s = context;
    const int32_t most = reduced_band(s->factor);
    const re2d_image band = {s->source.width, most * s->factor, s->band};
    const re2d_image result = {band.width / s->factor, rows, pixels};
    for (int32_t first = 0; first < rows; first += most) {
        const int32_t count = RE2D_MIN(most, rows - first);
        s->source.draw(s->source.context, (top + first) * s->factor, count * s->factor, s->band);
#pragma omp parallel for
        for (int32_t y = 0; y < count; y++)
            for (int32_t x = 0; x < result.width; x++)
                *re2d_pixel(&result, x, first + y) =
                    mean_color(&band, x * s->factor, y * s->factor, s->factor);
    }
}

static scaler *new_scaler(re2d_pool *pool, const re2d_picture *source, int32_t factor,
                          int32_t band_rows)
{
    const scaler s = {*source, factor, re2d_image_new(pool, source->width, band_rows).pixels};
    return re2d_copy(pool, &s, sizeof s);
}

re2d_picture re2d_picture_enlarged(re2d_pool *pool, const re2d_picture *picture, int32_t factor)
{
    if (factor == 1)
        return *picture;
    return (re2d_picture){picture->width * factor, picture->height * factor, enlarge_rows,
                          new_scaler(pool, picture, factor, SCALED_BAND)};
}

re2d_picture re2d_picture_reduced(re2d_pool *pool, const re2d_picture *picture, int32_t factor)
{
    if (factor == 1)
        return *picture;
    return (re2d_picture){picture->width / factor, picture->height / factor, reduce_rows,
                          new_scaler(pool, picture, factor, reduced_band(factor) * factor)};
}
