/* Whole zlib streams, by libdeflate where the build has it and by zlib otherwise. The two give
   different streams of the same content. */
#ifndef RE2D_FORMATS_DEFLATE_H
#define RE2D_FORMATS_DEFLATE_H

#include "formats/bytes.h"

/* At the fastest level. */
re2d_bytes re2d_deflate(re2d_pool *pool, re2d_bytes bytes);
/* Whether `stream` holds exactly `expected`. */
bool re2d_inflates_to(re2d_bytes stream, re2d_bytes expected);
/* Continues a CRC-32, which starts as 0. */
uint32_t re2d_crc32(uint32_t crc, re2d_bytes bytes);

#endif
