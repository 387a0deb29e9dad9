/* Compresses with libdeflate. zlib, which libpng needs anyway, only ever unpacks. */
#include "formats/deflate.h"

#include <assert.h>
#include <libdeflate.h>
#include <zlib.h>

/* What inflate() tells in `data_type`. */
enum {
    UNUSED_BITS = 7,
    IN_LAST_BLOCK = 64,
    AT_BLOCK_END = 128
};

/* In bits from the start of the data. */
typedef struct {
    size_t start;
    size_t end;
} block_place;

static block_place find_last_block(re2d_bytes data)
{
    uint8_t discarded[1 << 15];
    z_stream stream = {.next_in = (Bytef *)data.at, .avail_in = (uInt)data.size};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        re2d_out_of_memory();
    block_place block = {0};
    while (!(stream.data_type & AT_BLOCK_END) || !(stream.data_type & IN_LAST_BLOCK)) {
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        const int status = inflate(&stream, Z_BLOCK);
        if (status == Z_MEM_ERROR)
            re2d_out_of_memory();
        assert(status == Z_OK);
        if (stream.data_type & AT_BLOCK_END)
            block = (block_place){block.end, (size_t)stream.total_in * 8 -
                                                 (size_t)(stream.data_type & UNUSED_BITS)};
    }
    inflateEnd(&stream);
    return block;
}

/* libdeflate makes only finished streams. For another to follow the one at `first`, its last block
   loses the bit that says so, and an empty stored block brings it to a byte's end. That block's
   header is three zero bits, which may fit in the padding. */
static void reopen(re2d_buffer *out, size_t first)
{
    uint8_t *data = out->at + first;
    const block_place last = find_last_block((re2d_bytes){data, out->size - first});
    data[last.start / 8] &= (uint8_t) ~(1U << last.start % 8);
    if ((out->size - first) * 8 - last.end < 3)
        *re2d_put_room(out, 1) = 0;
    re2d_put(out, "\0\0\xFF\xFF", 4);
}

void re2d_deflate_piece(re2d_deflater *stream, re2d_bytes piece, bool is_last, re2d_buffer *out)
{
    if (!stream->begun) {
        re2d_put(out, "\x78\x01", 2);
        *stream = (re2d_deflater){.begun = true, .adler = 1};
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        re2d_out_of_memory();
    const size_t first = out->size;
    const size_t room = libdeflate_deflate_compress_bound(compressor, piece.size);
    uint8_t *data = re2d_put_room(out, room);
    out->size = first + libdeflate_deflate_compress(compressor, piece.at, piece.size, data, room);
    libdeflate_free_compressor(compressor);
    if (piece.size)
        stream->adler = libdeflate_adler32(stream->adler, piece.at, piece.size);
    if (is_last)
        re2d_put_u32(out, __builtin_bswap32(stream->adler));
    else
        reopen(out, first);
}

re2d_bytes re2d_deflate(re2d_pool *pool, re2d_bytes bytes)
{
    re2d_buffer out = {.pool = pool};
    re2d_deflate_piece(&(re2d_deflater){0}, bytes, true, &out);
    return re2d_buffer_bytes(&out);
}

bool re2d_inflate(re2d_bytes stream, uint8_t *content, size_t size)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        re2d_out_of_memory();
    size_t used = 0;
    const enum libdeflate_result result = libdeflate_zlib_decompress_ex(
        decompressor, stream.at, stream.size, content, size, &used, NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS && used == stream.size;
}

int32_t re2d_inflate_first_byte(re2d_bytes blocks)
{
    uint8_t first = 0;
    z_stream z = {.next_in = (Bytef *)blocks.at,
                  .avail_in = (uInt)blocks.size,
                  .next_out = &first,
                  .avail_out = 1};
    if (inflateInit2(&z, -MAX_WBITS) != Z_OK || inflate(&z, Z_SYNC_FLUSH) == Z_MEM_ERROR)
        re2d_out_of_memory();
    inflateEnd(&z);
    return z.avail_out ? -1 : first;
}

bool re2d_inflates_to(re2d_bytes stream, re2d_bytes expected)
{
    re2d_pool pool = {0};
    uint8_t *content = re2d_resize(&pool, NULL, expected.size, 1);
    const bool same = re2d_inflate(stream, content, expected.size) &&
                      memcmp(content, expected.at, expected.size) == 0;
    re2d_pool_free(&pool);
    return same;
}

uint32_t re2d_crc32(uint32_t crc, re2d_bytes bytes)
{
    return bytes.size ? libdeflate_crc32(crc, bytes.at, bytes.size) : crc;
}
