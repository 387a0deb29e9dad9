/* zlib streams, compressed by libdeflate at its fastest level. */
#ifndef RE2D_FORMATS_DEFLATE_H
#define RE2D_FORMATS_DEFLATE_H

#include "formats/bytes.h"

re2d_bytes re2d_deflate(re2d_pool *pool, re2d_bytes bytes);

/* A stream made a piece at a time, so that its content need not be in memory at once.
   A zeroed one is ready. */
typedef struct {
    bool begun;
    uint32_t adler;
} re2d_deflater;

/* Adds the next part of the stream to `out`. */
void re2d_deflate_piece(re2d_deflater *stream, re2d_bytes piece, bool is_last, re2d_buffer *out);

/* False unless `stream` holds exactly `size` bytes. */
bool re2d_inflate(re2d_bytes stream, uint8_t *content, size_t size);
/* The first byte in a stream's blocks, which follow its header and may be cut short; or -1. */
int32_t re2d_inflate_first_byte(re2d_bytes blocks);
/* Whether `stream` holds exactly `expected`. */
bool re2d_inflates_to(re2d_bytes stream, re2d_bytes expected);
/* Continues a CRC-32, which starts as 0. */
uint32_t re2d_crc32(uint32_t crc, re2d_bytes bytes);

#endif
