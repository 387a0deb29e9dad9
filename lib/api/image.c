/* Pictures reach the caller's memory a band at a time, which is when the host may cancel. */
#include "lib/api/image.h"

#include "base/maths.h"

#include <assert.h>
#include <string.h>

enum {
    PIXEL_BYTES = 4,
    /* A whole number of the renderer's tiles, and enough of them to keep every thread busy. */
    BAND_ROWS = 256
};

bool re2d_check_size(re2db_context *context, int32_t width, int32_t height)
{
    return re2d_check_argument(context, "width", width, 1, RE2D_MAX_PICTURE_SIDE) &&
           re2d_check_argument(context, "height", height, 1, RE2D_MAX_PICTURE_SIDE);
}

bool re2d_check_image(re2db_context *context, const re2db_image *image)
{
    if (!image->pixels)
        return re2d_refuse_argument(context, "the image has no pixels");
    if (!re2d_check_size(context, image->width, image->height))
        return false;
    return !image->stride || image->stride >= (size_t)image->width * PIXEL_BYTES ||
           re2d_refuse_argument(context, "the stride is in bytes, and a row has %d",
                                image->width * PIXEL_BYTES);
}

int32_t re2d_find_view(re2db_context *context, const char *name, const char *const *views)
{
    const int32_t view = name ? re2d_word_index(name, views) : 0;
    if (view < 0) {
        re2d_refuse_argument(context, "there is no view \"%s\"", name);
        re2d_suggest(&context->diags, name, views, re2d_word_count(views));
    }
    return view;
}

void re2d_fill_image(re2db_context *context, const re2d_picture *picture, const re2db_image *image)
{
    assert(picture->width == image->width && picture->height == image->height);
    const size_t row_bytes = (size_t)image->width * PIXEL_BYTES;
    const size_t stride = image->stride ? image->stride : row_bytes;
    re2d_pool pool = {0};
    uint8_t *band = re2d_resize(&pool, NULL, RE2D_MIN(BAND_ROWS, image->height), row_bytes);
    for (int32_t top = 0; top < image->height; top += BAND_ROWS) {
        if (!re2d_reach_stage(context, "drawing", (float)top / (float)image->height))
            break;
        const int32_t rows = RE2D_MIN(BAND_ROWS, image->height - top);
        picture->draw(picture->context, top, rows, (uint32_t *)band);
        for (int32_t row = 0; row < rows; row++)
            memcpy((uint8_t *)image->pixels + (size_t)(top + row) * stride,
                   band + (size_t)row * row_bytes, row_bytes);
    }
    re2d_pool_free(&pool);
}
