/* libpng tries every filter on every row and compresses with zlib. Rendered frames do nearly as
   well with the Up filter alone, so the chunks are put together here around a faster compressor. */
#include "base/maths.h"
#include "formats/deflate.h"
#include "formats/file.h"
#include "formats/image/png.h"

#include <zlib.h>

enum {
    FILTER_UP = 2,
    TYPE_GREY = 0,
    TYPE_RGB = 2,
    TYPE_RGBA = 6,
    BAND_ROWS = 256,
    CHUNK_BYTES = 1 << 20
};

/* libdeflate cannot stream, so past this many pixels zlib takes over and memory stays flat. */
#define WHOLE_PIXELS (3840 * 2160)

typedef struct {
    const re2d_picture *picture;
    size_t channels;
    size_t stride;
    uint32_t *band; /* the row above, then the band's own */
} filterer;

static void put_big_endian(re2d_buffer *out, uint32_t value)
{
    re2d_put_u32(out, __builtin_bswap32(value));
}

static void put_chunk(re2d_buffer *out, const char *type, re2d_bytes data)
{
    put_big_endian(out, (uint32_t)data.size);
    re2d_put(out, type, 4);
    re2d_put(out, data.at, data.size);
    put_big_endian(out,
                   re2d_crc32(0, (re2d_bytes){out->at + out->size - data.size - 4, data.size + 4}));
}

static void put_header(re2d_buffer *out, int32_t width, int32_t height, int32_t depth, int32_t type)
{
    uint8_t header[13] = {[8] = (uint8_t)depth, [9] = (uint8_t)type};
    re2d_store_u32(header, __builtin_bswap32((uint32_t)width));
    re2d_store_u32(header + 4, __builtin_bswap32((uint32_t)height));
    re2d_put(out, "\x89PNG\r\n\x1A\n", 8);
    put_chunk(out, "IHDR", (re2d_bytes){header, sizeof header});
}

static void put_data_and_end(re2d_buffer *out, re2d_bytes filtered)
{
    put_chunk(out, "IDAT", re2d_deflate(out->pool, filtered));
    put_chunk(out, "IEND", (re2d_bytes){0});
}

/* Four byte-wise differences in one word. */
static inline uint32_t minus(uint32_t pixel, uint32_t above)
{
    return ((pixel | 0x80808080U) - (above & 0x7F7F7F7FU)) ^ ((pixel ^ ~above) & 0x80808080U);
}

static void filter_row(const uint32_t *above, size_t width, size_t channels, uint8_t *out)
{
    const uint32_t *row = above + width;
    *out++ = FILTER_UP;
    /* Whole words are stored and the spare byte overwritten, but not past the row's end. */
    for (size_t x = 0; x + 1 < width; x++)
        re2d_store_u32(out + x * channels, minus(row[x], above[x]));
    uint8_t last[4];
    re2d_store_u32(last, minus(row[width - 1], above[width - 1]));
    memcpy(out + (width - 1) * channels, last, channels);
}

/* Draws and filters the band that starts at `top`. Returns its rows. */
static int32_t filter_band(const filterer *f, int32_t top, uint8_t *out)
{
    const size_t width = (size_t)f->picture->width;
    const int32_t rows = RE2D_MIN(BAND_ROWS, f->picture->height - top);
    f->picture->draw(f->picture->context, top, rows, f->band + width);
#pragma omp parallel for if (width * (size_t)rows > 65536)
    for (int32_t y = 0; y < rows; y++)
        filter_row(f->band + (size_t)y * width, width, f->channels, out + (size_t)y * f->stride);
    memcpy(f->band, f->band + (size_t)rows * width, width * sizeof *f->band);
    return rows;
}

static filterer begin_picture(re2d_buffer *out, const re2d_picture *picture, bool alpha)
{
    const size_t channels = alpha ? 4 : 3;
    put_header(out, picture->width, picture->height, 8, alpha ? TYPE_RGBA : TYPE_RGB);
    return (filterer){picture, channels, 1 + channels * (size_t)picture->width,
                      re2d_image_new(out->pool, picture->width, BAND_ROWS + 1).pixels};
}

static void put_whole(re2d_buffer *out, const filterer *f)
{
    uint8_t *filtered = re2d_resize(out->pool, NULL, (size_t)f->picture->height, f->stride);
    for (int32_t top = 0; top < f->picture->height;)
        top += filter_band(f, top, filtered + (size_t)top * f->stride);
    put_data_and_end(out, (re2d_bytes){filtered, (size_t)f->picture->height * f->stride});
}

static void put_in_bands(re2d_buffer *out, const filterer *f, re2d_output *output)
{
    uint8_t *filtered = re2d_alloc(out->pool, BAND_ROWS, f->stride);
    uint8_t *chunk = re2d_alloc(out->pool, CHUNK_BYTES, 1);
    z_stream stream = {0};
    if (deflateInit(&stream, Z_BEST_SPEED) != Z_OK)
        re2d_out_of_memory();
    for (int32_t top = 0; top < f->picture->height && !output->failed;) {
        const int32_t rows = filter_band(f, top, filtered);
        top += rows;
        stream.next_in = filtered;
        stream.avail_in = (uInt)((size_t)rows * f->stride);
        do {
            stream.next_out = chunk;
            stream.avail_out = CHUNK_BYTES;
            deflate(&stream, top == f->picture->height ? Z_FINISH : Z_NO_FLUSH);
            if (stream.avail_out < CHUNK_BYTES)
                put_chunk(out, "IDAT", (re2d_bytes){chunk, CHUNK_BYTES - stream.avail_out});
        } while (stream.avail_out == 0);
        re2d_output_write(output, out->at, out->size);
        out->size = 0;
    }
    deflateEnd(&stream);
    put_chunk(out, "IEND", (re2d_bytes){0});
}

bool re2d_png_save(const char *path, const re2d_picture *picture, bool alpha, re2d_diags *diags)
{
    re2d_output output;
    if (!re2d_output_open(&output, path, diags))
        return re2d_output_close(&output, false);
    re2d_buffer out = {.pool = &output.pool};
    const int32_t errors = diags->errors;
    const filterer f = begin_picture(&out, picture, alpha);
    if ((int64_t)picture->width * picture->height <= (int64_t)WHOLE_PIXELS)
        put_whole(&out, &f);
    else
        put_in_bands(&out, &f, &output);
    /* A picture that fails while it is drawn must not replace a good one. */
    return re2d_output_close(&output, diags->errors == errors &&
                                          re2d_output_write(&output, out.at, out.size));
}

bool re2d_png_save_image(const char *path, const re2d_image *image, re2d_diags *diags)
{
    re2d_pool pool = {0};
    const re2d_picture picture = re2d_picture_of(&pool, image);
    const bool ok = re2d_png_save(path, &picture, false, diags);
    re2d_pool_free(&pool);
    return ok;
}

static re2d_bytes encode(re2d_pool *pool, const re2d_image *image, bool alpha)
{
    re2d_buffer out = {.pool = pool};
    const re2d_picture picture = re2d_picture_of(pool, image);
    const filterer f = begin_picture(&out, &picture, alpha);
    put_whole(&out, &f);
    return re2d_buffer_bytes(&out);
}

re2d_bytes re2d_png_encode(re2d_pool *pool, const re2d_image *image)
{
    return encode(pool, image, false);
}

re2d_bytes re2d_png_encode_texture(re2d_pool *pool, const re2d_image *image)
{
    uint32_t common = RE2D_BLACK;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        common &= image->pixels[i];
    return encode(pool, image, common != RE2D_BLACK);
}

re2d_bytes re2d_png_encode_grey(re2d_pool *pool, const uint16_t *samples, int32_t width,
                                int32_t height, int32_t depth)
{
    re2d_buffer filtered = {.pool = pool};
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        const uint16_t above = i >= (size_t)width ? samples[i - (size_t)width] : 0;
        if (i % (size_t)width == 0)
            *re2d_put_room(&filtered, 1) = FILTER_UP;
        for (int32_t shift = depth - 8; shift >= 0; shift -= 8)
            *re2d_put_room(&filtered, 1) = (uint8_t)((samples[i] >> shift) - (above >> shift));
    }
    re2d_buffer out = {.pool = pool};
    put_header(&out, width, height, depth, TYPE_GREY);
    put_data_and_end(&out, re2d_buffer_bytes(&filtered));
    return re2d_buffer_bytes(&out);
}

bool re2d_png_save_grey(const char *path, const uint16_t *samples, int32_t width, int32_t height,
                        int32_t depth, re2d_diags *diags)
{
    re2d_pool pool = {0};
    const bool ok =
        re2d_file_write(path, re2d_png_encode_grey(&pool, samples, width, height, depth), diags);
    re2d_pool_free(&pool);
    return ok;
}
