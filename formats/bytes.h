/* Bytes in memory: a growing buffer, and a cursor that never reads past its end.
   Numbers are little-endian, whatever the machine. */
#ifndef RE2D_FORMATS_BYTES_H
#define RE2D_FORMATS_BYTES_H

#include "base/diag.h"

#include <string.h>

/* A bake at the engine's limits is under 200 MB. */
enum {
    RE2D_MAX_JSON_MIB = 256
};

typedef struct {
    const uint8_t *at;
    size_t size;
} re2d_bytes;

/* Takes the next part of a file, and returns false to stop the writing. */
typedef bool re2d_sink(void *user, re2d_bytes part);

/* Starts as `{.pool = pool}`. */
typedef struct {
    re2d_pool *pool;
    uint8_t *at;
    size_t size;
    size_t room;
} re2d_buffer;

/* After a read past the end, `overrun` is set and all reads give zero. */
typedef struct {
    re2d_bytes rest;
    bool overrun;
} re2d_cursor;

void re2d_buffer_grow(re2d_buffer *buffer, size_t more);

/* Adds `size` bytes for the caller to fill. */
static inline uint8_t *re2d_put_room(re2d_buffer *buffer, size_t size)
{
    if (size >= buffer->room - buffer->size)
        re2d_buffer_grow(buffer, size);
    buffer->size += size;
    return buffer->at + buffer->size - size;
}

static inline void re2d_put(re2d_buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(re2d_put_room(buffer, size), bytes, size);
}

static inline void re2d_put_text(re2d_buffer *buffer, const char *text)
{
    re2d_put(buffer, text, strlen(text));
}

static inline void re2d_store_u32(uint8_t *at, uint32_t value)
{
    for (int32_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (8 * i));
}

static inline uint32_t re2d_load_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline void re2d_put_u32(re2d_buffer *buffer, uint32_t value)
{
    re2d_store_u32(re2d_put_room(buffer, 4), value);
}

static inline void re2d_put_i32(re2d_buffer *buffer, int32_t value)
{
    re2d_put_u32(buffer, (uint32_t)value);
}

static inline void re2d_put_f32(re2d_buffer *buffer, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    re2d_put_u32(buffer, bits);
}

static inline re2d_bytes re2d_buffer_bytes(const re2d_buffer *buffer)
{
    return (re2d_bytes){buffer->at, buffer->size};
}

static inline bool re2d_starts_with(re2d_bytes bytes, const char *magic, size_t size)
{
    return bytes.size >= size && memcmp(bytes.at, magic, size) == 0;
}

void re2d_put_u64(re2d_buffer *buffer, uint64_t value);
/* A 32-bit length and the bytes. NULL is written as empty. */
void re2d_put_string(re2d_buffer *buffer, const char *text);
void re2d_put_format(re2d_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* The content as a string, valid until more is added. */
const char *re2d_buffer_text(re2d_buffer *buffer);

/* Empty if there is not that much left. */
re2d_bytes re2d_take(re2d_cursor *cursor, size_t size);
uint32_t re2d_take_u32(re2d_cursor *cursor);
int32_t re2d_take_i32(re2d_cursor *cursor);
uint64_t re2d_take_u64(re2d_cursor *cursor);
float re2d_take_f32(re2d_cursor *cursor);
re2d_bytes re2d_take_string(re2d_cursor *cursor);

/* Whether this is the few lines that Git LFS keeps in place of a file that was not fetched. */
bool re2d_is_lfs_pointer(re2d_bytes bytes);
/* Reports one under `code` and returns false; true for anything else. */
bool re2d_refuse_lfs_pointer(re2d_bytes bytes, re2d_code code, re2d_diags *diags);

/* Text as UTF-8 with a NUL after it: a byte order mark is dropped, and UTF-16 that has one is
   converted. Broken UTF-16 ends in a byte that is not UTF-8, for the reader to find and locate.
   `converted`, if given, is set to the name of the form found, or NULL for plain UTF-8. */
char *re2d_decode_text(re2d_pool *pool, re2d_bytes bytes, size_t *size, const char **converted);

#endif
