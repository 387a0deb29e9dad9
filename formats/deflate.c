#include "formats/deflate.h"

#include <zlib.h>
#ifdef RE2D_HAVE_LIBDEFLATE
#include <libdeflate.h>
#endif

re2d_bytes re2d_deflate(re2d_pool *pool, re2d_bytes bytes)
{
    uLongf size = compressBound(bytes.size) + bytes.size / 100 + 64;
    uint8_t *stream = re2d_resize(pool, NULL, size, 1);
#ifdef RE2D_HAVE_LIBDEFLATE
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size =
        compressor ? libdeflate_zlib_compress(compressor, bytes.at, bytes.size, stream, size) : 0;
    libdeflate_free_compressor(compressor);
#else
    if (compress2(stream, &size, bytes.at, bytes.size, Z_BEST_SPEED) != Z_OK)
        size = 0;
#endif
    if (size == 0)
        re2d_out_of_memory();
    return (re2d_bytes){stream, size};
}

bool re2d_inflates_to(re2d_bytes stream, re2d_bytes expected)
{
    re2d_pool pool = {0};
    uLongf size = expected.size;
    uLong used = stream.size;
    uint8_t *content = re2d_resize(&pool, NULL, size, 1);
    const int status = uncompress2(content, &size, stream.at, &used);
    if (status == Z_MEM_ERROR)
        re2d_out_of_memory();
    const bool same = status == Z_OK && used == stream.size && size == expected.size &&
                      memcmp(content, expected.at, size) == 0;
    re2d_pool_free(&pool);
    return same;
}

uint32_t re2d_crc32(uint32_t crc, re2d_bytes bytes)
{
    if (bytes.size == 0)
        return crc;
#ifdef RE2D_HAVE_LIBDEFLATE
    return libdeflate_crc32(crc, bytes.at, bytes.size);
#else
    return (uint32_t)crc32_z(crc, bytes.at, bytes.size);
#endif
}
