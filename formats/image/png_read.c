/* Reads PNG through libpng, and names the formats that are often given in its place. */
#include "formats/image/png.h"

#include <png.h>
#include <stdio.h>

/* Deflate cannot shrink anything by more than this, so a header that needs more is lying. */
enum {
    BEST_RATIO = 1032
};

typedef struct {
    re2d_cursor in;
    re2d_pool *pool;
    re2d_png *result;
    char problem[160];
} reader;

bool re2d_is_png(re2d_bytes bytes)
{
    return re2d_starts_with(bytes, "\x89PNG", 4);
}

static void on_error(png_structp png, png_const_charp message)
{
    reader *r = png_get_error_ptr(png);
    (void)snprintf(r->problem, sizeof r->problem, "%s", message);
    png_longjmp(png, 1);
}

/* libpng warns of colour profiles and the like, none of which are used. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep data, size_t size)
{
    reader *r = png_get_io_ptr(png);
    const re2d_bytes bytes = re2d_take(&r->in, size);
    if (r->in.overrun)
        png_error(png, "the file is cut short");
    memcpy(data, bytes.at, size);
}

static void read_header(png_structp png, png_infop info, re2d_png *result)
{
    png_color_16p key = NULL;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        png_set_expand(png);
        result->depth = 8;
    } else {
        png_set_packing(png);
        result->depth = png_get_bit_depth(png, info);
        result->has_key = png_get_tRNS(png, info, NULL, NULL, &key) != 0;
    }
    if (key) {
        result->key[0] = png_get_channels(png, info) == 1 ? key->gray : key->red;
        result->key[1] = key->green;
        result->key[2] = key->blue;
    }
    result->width = (int32_t)png_get_image_width(png, info);
    result->height = (int32_t)png_get_image_height(png, info);
}

static bool is_too_large(const re2d_png *png)
{
    return (int64_t)png->width * png->height >
           (int64_t)(RE2D_MAX_PICTURE_SIDE + 1) * (RE2D_MAX_PICTURE_SIDE + 1);
}

static void read_image(png_structp png, png_infop info, reader *r)
{
    png_set_read_fn(png, r, on_read);
    png_read_info(png, info);
    re2d_png *result = r->result;
    read_header(png, info, result);
    if (is_too_large(result))
        png_error(png, "it is too large");
    if (png_get_rowbytes(png, info) * (size_t)result->height / BEST_RATIO > r->in.rest.size)
        png_error(png, "its header promises more pixels than the file can hold");
    const int32_t passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    result->channels = png_get_channels(png, info);
    const size_t stride = png_get_rowbytes(png, info);
    result->bytes = re2d_alloc(r->pool, (size_t)result->height, stride);
    for (int32_t pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < result->height; y++)
            png_read_row(png, result->bytes + (size_t)y * stride, NULL);
    png_read_end(png, NULL);
}

static bool read_guarded(png_structp png, png_infop info, reader *r)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_image(png, info, r);
    return true;
}

/* TGA has no signature at its start, but few values in its header are legal. */
static bool is_tga(re2d_bytes bytes)
{
    enum {
        HAS_PALETTE = 1,
        TYPE = 2,
        DEPTH = 16,
        HEADER = 18,
        RUN_LENGTH = 8
    };

    if (bytes.size < HEADER)
        return false;
    const int32_t type = bytes.at[TYPE] & ~RUN_LENGTH;
    const int32_t depth = bytes.at[DEPTH];
    return bytes.at[HAS_PALETTE] <= 1 && type >= 1 && type <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

const char *re2d_other_picture_format(re2d_bytes bytes)
{
    static const struct {
        const char *name;
        const char *signature;
    } formats[] = {{"JPEG", "\xFF\xD8\xFF"}, {"BMP", "BM"},        {"GIF", "GIF8"},
                   {"Photoshop", "8BPS"},    {"WebP", "RIFF"},     {"DDS", "DDS "},
                   {"TIFF", "II*"},          {"OpenEXR", "v/1\1"}, {"KTX", "\xABKTX"}};

    for (int32_t i = 0; i < RE2D_COUNT(formats); i++)
        if (re2d_starts_with(bytes, formats[i].signature, strlen(formats[i].signature)))
            return formats[i].name;
    if (re2d_starts_with(bytes, "MM\0*", 4))
        return "TIFF";
    return is_tga(bytes) ? "TGA" : NULL;
}

bool re2d_png_decode(re2d_pool *pool, re2d_bytes bytes, re2d_png *png, re2d_diags *diags)
{
    *png = (re2d_png){0};
    if (!re2d_refuse_lfs_pointer(bytes, RE2D_D_IMAGE_CORRUPT, diags))
        return false;
    if (re2d_other_picture_format(bytes)) {
        re2d_report(diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
                    "this picture's format is %s, where PNG is needed",
                    re2d_other_picture_format(bytes));
        return re2d_hint(diags, "save it as PNG, or run \"magick FILE NEW.png\"; a new extension "
                                "alone changes nothing");
    }
    reader r = {.in.rest = bytes, .pool = pool, .result = png};
    png_structp state = png_create_read_struct(PNG_LIBPNG_VER_STRING, &r, on_error, on_warning);
    png_infop info = png_create_info_struct(state);
    if (!info)
        re2d_out_of_memory();
    const bool ok = read_guarded(state, info, &r);
    png_destroy_read_struct(&state, &info, NULL);
    if (is_too_large(png))
        return re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                           "it is %d x %d; a PNG may have as many pixels as 16385 x 16385",
                           png->width, png->height);
    return ok ||
           re2d_report(diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE, "not a valid PNG: %s", r.problem);
}

static uint32_t to_color(const re2d_png *png, size_t pixel)
{
    const int32_t colors = png->channels >= 3 ? 3 : 1;
    /* Sixteen bits keep their high byte, as game engines' loaders do. */
    const uint32_t times = png->depth == 16 ? 1 : 255 / ((1U << png->depth) - 1);
    const int32_t shift = png->depth == 16 ? 8 : 0;
    uint32_t color = 0;
    bool is_key = png->has_key;
    for (int32_t c = 0; c < 3; c++) {
        const uint32_t sample = re2d_png_sample(png, pixel, c % colors);
        is_key &= sample == png->key[c % colors];
        color |= (sample >> shift) * times << (8 * c);
    }
    const uint32_t alpha =
        png->channels > colors ? re2d_png_sample(png, pixel, colors) >> shift : 255;
    return color | (is_key ? 0 : alpha << 24);
}

re2d_image re2d_png_to_image(re2d_pool *pool, const re2d_png *png)
{
    const re2d_image image = re2d_image_new(pool, png->width, png->height);
    const bool plain = png->depth == 8 && png->channels == 3 && !png->has_key;
    for (size_t i = 0; i < (size_t)png->width * (size_t)png->height; i++)
        image.pixels[i] =
            plain ? RE2D_RGB(png->bytes[3 * i], png->bytes[3 * i + 1], png->bytes[3 * i + 2])
                  : to_color(png, i);
    return image;
}
