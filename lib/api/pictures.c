/* The names of views, lettering, and saving the caller's pixels. */
#include "lib/api/image.h"
#include "lib/output.h"
#include "re2d/editor.h"
#include "render/canvas.h"
#include "render/frame.h"
#include "render/land/view.h"

#include <string.h>

const char *re2db_world_view_name(int32_t index)
{
    return index >= 0 && index < RE2D_VIEW_PLAN ? re2d_view_names[index] : NULL;
}

const char *re2db_landscape_view_name(int32_t index)
{
    return index >= 0 && index < re2d_word_count(re2d_land_view_names) ? re2d_land_view_names[index]
                                                                       : NULL;
}

static size_t row_bytes(const re2db_image *image)
{
    return (size_t)image->width * sizeof(uint32_t);
}

static void copy_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const re2db_image *image = context;
    const size_t stride = image->stride ? image->stride : row_bytes(image);
    for (int32_t row = 0; row < rows; row++)
        memcpy(pixels + (size_t)row * (size_t)image->width,
               (const uint8_t *)image->pixels + (size_t)(top + row) * stride, row_bytes(image));
}

re2db_status re2db_save_png(re2db_context *context, const char *path, const re2db_image *image)
{
    re2db_image own = *image;
    const re2d_picture picture = {
        .width = own.width, .height = own.height, .draw = copy_rows, .context = &own};
    re2d_begin_job(context);
    if (re2d_check_image(context, image))
        re2d_save_picture(NULL, path, &picture, false, &context->diags);
    return re2d_end_call(context);
}

static bool check_packed(re2db_context *context, const re2db_image *image)
{
    return ((!image->stride || image->stride == row_bytes(image)) &&
            (uintptr_t)image->pixels % sizeof(uint32_t) == 0) ||
           re2d_refuse_argument(context, "text needs an image with packed rows and aligned pixels");
}

re2db_status re2db_draw_text(re2db_context *context, const re2db_image *image, const char *text,
                             int32_t x, int32_t y, int32_t scale, uint32_t color)
{
    const double most = RE2D_MAX_PICTURE_SIDE;
    re2d_begin_call(context);
    if (re2d_check_image(context, image) && check_packed(context, image) &&
        re2d_check_argument(context, "x", x, -most, most) &&
        re2d_check_argument(context, "y", y, -most, most) &&
        re2d_check_argument(context, "scale", scale, 1, 64) &&
        re2d_check_argument(context, "the text's length", (double)strlen(text), 0, 1e6))
        re2d_letter(
            &(re2d_canvas){
                .image = {.width = image->width, .height = image->height, .pixels = image->pixels}},
            text, x, y, scale, RE2D_HEX(color));
    return re2d_end_call(context);
}
