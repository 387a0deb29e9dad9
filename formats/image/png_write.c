/* Writes PNG. Rendered frames pack nearly as well with the Up filter alone as with the best for
   each row, and the chunks are put together here so that libdeflate can stand in for zlib. */
#include "base/maths.h"
#include "formats/deflate.h"
#include "formats/image/png.h"

enum {
    FILTER_UP = 2,
    TYPE_GREY = 0,
    TYPE_RGB = 2,
    TYPE_RGBA = 6,
    BAND_ROWS = 256,
    /* A picture up to 4K is compressed whole. A larger one goes in pieces, so that memory stays
       flat, at the cost of joining them. */
    WHOLE_PIXELS = 3840 * 2160,
    PIECE_PIXELS = 1 << 21
};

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

/* Returns the chunk's place, for end_chunk(). */
static size_t begin_chunk(re2d_buffer *out, const char *type)
{
    put_big_endian(out, 0);
    re2d_put(out, type, 4);
    return out->size;
}

static void end_chunk(re2d_buffer *out, size_t data)
{
    const size_t size = out->size - data;
    re2d_store_u32(out->at + data - 8, __builtin_bswap32((uint32_t)size));
    put_big_endian(out, re2d_crc32(0, (re2d_bytes){out->at + data - 4, size + 4}));
}

static void put_header(re2d_buffer *out, int32_t width, int32_t height, int32_t depth, int32_t type)
{
    uint8_t header[13] = {[8] = (uint8_t)depth, [9] = (uint8_t)type};
    re2d_store_u32(header, __builtin_bswap32((uint32_t)width));
    re2d_store_u32(header + 4, __builtin_bswap32((uint32_t)height));
    re2d_put(out, "\x89PNG\r\n\x1A\n", 8);
    const size_t chunk = begin_chunk(out, "IHDR");
    re2d_put(out, header, sizeof header);
    end_chunk(out, chunk);
}

static void put_rows(re2d_buffer *out, re2d_deflater *stream, re2d_bytes filtered, bool are_last)
{
    const size_t chunk = begin_chunk(out, "IDAT");
    re2d_deflate_piece(stream, filtered, are_last, out);
    end_chunk(out, chunk);
    if (are_last)
        end_chunk(out, begin_chunk(out, "IEND"));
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

/* In whole bands. */
static int32_t rows_in_a_piece(const re2d_picture *picture)
{
    if ((int64_t)picture->width * picture->height <= WHOLE_PIXELS)
        return picture->height;
    return RE2D_MAX(PIECE_PIXELS / picture->width / BAND_ROWS, 1) * BAND_ROWS;
}

bool re2d_png_write(const re2d_picture *picture, bool alpha, re2d_sink *sink, void *user)
{
    re2d_pool pool = {0};
    re2d_buffer out = {.pool = &pool};
    const size_t channels = alpha ? 4 : 3;
    const filterer f = {picture, channels, 1 + channels * (size_t)picture->width,
                        re2d_image_new(&pool, picture->width, BAND_ROWS + 1).pixels};
    const int32_t most_rows = rows_in_a_piece(picture);
    uint8_t *filtered = re2d_resize(&pool, NULL, (size_t)most_rows, f.stride);
    re2d_deflater stream = {0};
    put_header(&out, picture->width, picture->height, 8, alpha ? TYPE_RGBA : TYPE_RGB);
    bool ok = true;
    for (int32_t top = 0; ok && top < picture->height; top += most_rows) {
        int32_t rows = 0;
        while (rows < most_rows && top + rows < picture->height)
            rows += filter_band(&f, top + rows, filtered + (size_t)rows * f.stride);
        put_rows(&out, &stream, (re2d_bytes){filtered, (size_t)rows * f.stride},
                 top + rows == picture->height);
        ok = sink(user, re2d_buffer_bytes(&out));
        out.size = 0;
    }
    re2d_pool_free(&pool);
    return ok;
}

/* Other encoders add chunks, or leave the first row unfiltered, since nothing lies above it. */
bool re2d_png_is_our_picture(re2d_bytes head)
{
    enum {
        DEPTH = 24,
        SECOND_CHUNK = 33,
        STREAM = 41,
        ZLIB_HEADER = 2,
        BETWEEN_CHUNKS = 12
    };

    static const uint8_t plain_rgb[] = {8, TYPE_RGB, 0, 0, 0};
    if (!re2d_is_png(head) || head.size < STREAM + ZLIB_HEADER + BETWEEN_CHUNKS ||
        memcmp(head.at + DEPTH, plain_rgb, sizeof plain_rgb) != 0 ||
        memcmp(head.at + SECOND_CHUNK + 4, "IDAT", 4) != 0)
        return false;
    /* 0.1.0 could give a large picture's zlib header a chunk of its own. */
    const bool header_alone =
        __builtin_bswap32(re2d_load_u32(head.at + SECOND_CHUNK)) == ZLIB_HEADER;
    const size_t blocks = STREAM + ZLIB_HEADER + (header_alone ? BETWEEN_CHUNKS : 0);
    return re2d_inflate_first_byte((re2d_bytes){head.at + blocks, head.size - blocks}) == FILTER_UP;
}

static bool put_in_buffer(void *buffer, re2d_bytes part)
{
    re2d_put(buffer, part.at, part.size);
    return true;
}

static re2d_bytes encode(re2d_pool *pool, const re2d_image *image, bool alpha)
{
    re2d_buffer out = {.pool = pool};
    const re2d_picture picture = re2d_picture_of(pool, image);
    re2d_png_write(&picture, alpha, put_in_buffer, &out);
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
    put_rows(&out, &(re2d_deflater){0}, re2d_buffer_bytes(&filtered), true);
    return re2d_buffer_bytes(&out);
}
