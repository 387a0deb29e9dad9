/* Reads and decodes a scene's images, and holds them to the engine's sizes. */
#include "lib/scene/images.h"

#include "formats/image/exr.h"
#include "formats/image/png.h"
#include "lib/path.h"

static re2d_image image_of_exr(re2d_pool *pool, const re2d_exr *exr, float stops)
{
    const re2d_image image = re2d_image_new(pool, exr->width, exr->height);
    const double gain = re2d_pow(2, stops);
#pragma omp parallel for
    for (int32_t i = 0; i < exr->width * exr->height; i++)
        image.pixels[i] = RE2D_RGB(re2d_srgb_byte(exr->planes[0][i] * gain),
                                   re2d_srgb_byte(exr->planes[1][i] * gain),
                                   re2d_srgb_byte(exr->planes[2][i] * gain));
    return image;
}

static re2d_image decode_sky(re2d_image_store *store, re2d_pool *scratch, re2d_bytes bytes,
                             float stops)
{
    re2d_exr exr;
    re2d_png png;
    if (re2d_is_exr(bytes))
        return re2d_exr_decode(scratch, bytes, 3, &exr, store->diags)
                   ? image_of_exr(store->pool, &exr, stops)
                   : (re2d_image){0};
    if (!re2d_png_decode(scratch, bytes, &png, store->diags))
        return (re2d_image){0};
    const re2d_image image = re2d_png_to_image(store->pool, &png);
    if (stops != 0)
        re2d_expose(&image, stops);
    return image;
}

/* Points all that was said of the image, from `first` on, at the place that names it. */
static void check_size(re2d_diags *diags, const re2d_image *image, int32_t widest, int32_t tallest,
                       re2d_file_name name, int32_t first)
{
    if (image->width > widest || image->height > tallest)
        re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "it is %d x %d; the engine takes at most %d x %d", image->width, image->height,
                    widest, tallest);
    re2d_blame(diags, first, name.where);
    diags->file = name.beside;
}

re2d_image re2d_load_texture(re2d_image_store *store, re2d_file_name name)
{
    re2d_image image = {0};
    if (!name.name)
        return image;
    const char *path = re2d_path_beside(store->pool, name.beside, name.name);
    const int32_t first = store->diags->list.count;
    const int32_t place = re2d_table_get_text(&store->places, path);
    if (place >= 0) {
        image = store->decoded.at[place];
        re2d_set_file(store->diags, path);
    } else if (re2d_files_image(store->files, store->pool, path, &image, store->diags)) {
        re2d_table_put_text(store->pool, &store->places, path, store->decoded.count);
        RE2D_PUSH(store->pool, store->decoded, image);
    } else if (name.name[0] == '#') {
        re2d_hint(store->diags, "this takes the path of a PNG, not a colour; one pixel will do");
    }
    check_size(store->diags, &image, store->texture_side, store->texture_side, name, first);
    return image;
}

re2d_image re2d_load_sky(re2d_image_store *store, re2d_file_name name, float stops)
{
    re2d_image image = {0};
    if (!name.name)
        return image;
    const int32_t first = store->diags->list.count;
    re2d_pool scratch = {0};
    re2d_bytes bytes = {0};
    if (re2d_files_read(store->files, &scratch,
                        re2d_path_beside(store->pool, name.beside, name.name), &bytes,
                        store->diags))
        image = decode_sky(store, &scratch, bytes, stops);
    re2d_pool_free(&scratch);
    check_size(store->diags, &image, RE2D_MAX_SKY_WIDTH, RE2D_MAX_TEXTURE, name, first);
    return image;
}
