#include "formats/bytes.h"

#include <stdio.h>

void re2d_buffer_grow(re2d_buffer *buffer, size_t more)
{
    buffer->room = buffer->size * 2 + more + 256;
    buffer->at = re2d_resize(buffer->pool, buffer->at, buffer->room, 1);
}

void re2d_put_u64(re2d_buffer *buffer, uint64_t value)
{
    re2d_put_u32(buffer, (uint32_t)value);
    re2d_put_u32(buffer, (uint32_t)(value >> 32));
}

void re2d_put_string(re2d_buffer *buffer, const char *text)
{
    const size_t length = text ? strlen(text) : 0;
    re2d_put_u32(buffer, (uint32_t)length);
    re2d_put(buffer, text, length);
}

void re2d_put_format(re2d_buffer *buffer, const char *format, ...)
{
    re2d_pool scratch = {0};
    va_list args;
    va_start(args, format);
    re2d_put_text(buffer, re2d_vformat(&scratch, format, args));
    va_end(args);
    re2d_pool_free(&scratch);
}

const char *re2d_buffer_text(re2d_buffer *buffer)
{
    *re2d_put_room(buffer, 1) = 0;
    buffer->size--;
    return (const char *)buffer->at;
}

re2d_bytes re2d_take(re2d_cursor *cursor, size_t size)
{
    cursor->overrun |= size > cursor->rest.size;
    if (cursor->overrun)
        return (re2d_bytes){cursor->rest.at, 0};
    cursor->rest.at += size;
    cursor->rest.size -= size;
    return (re2d_bytes){cursor->rest.at - size, size};
}

uint32_t re2d_take_u32(re2d_cursor *cursor)
{
    const re2d_bytes word = re2d_take(cursor, 4);
    return word.size ? re2d_load_u32(word.at) : 0;
}

int32_t re2d_take_i32(re2d_cursor *cursor)
{
    return (int32_t)re2d_take_u32(cursor);
}

uint64_t re2d_take_u64(re2d_cursor *cursor)
{
    const uint64_t low = re2d_take_u32(cursor);
    return low | (uint64_t)re2d_take_u32(cursor) << 32;
}

float re2d_take_f32(re2d_cursor *cursor)
{
    const uint32_t bits = re2d_take_u32(cursor);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

re2d_bytes re2d_take_string(re2d_cursor *cursor)
{
    return re2d_take(cursor, re2d_take_u32(cursor));
}

static void put_utf8(re2d_buffer *text, uint32_t point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int32_t more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    uint8_t *at = re2d_put_room(text, (size_t)more + 1);
    at[0] = (uint8_t)(leads[more] | point >> (6 * more));
    for (int32_t i = 1; i <= more; i++)
        at[i] = (uint8_t)(0x80 | (point >> (6 * (more - i)) & 0x3F));
}

static void put_utf16(re2d_buffer *text, re2d_bytes bytes, bool big_endian)
{
    uint32_t pending = 0;
    for (size_t i = 0; i + 1 < bytes.size; i += 2) {
        const uint32_t unit = bytes.at[i + big_endian] | (uint32_t)bytes.at[i + !big_endian] << 8;
        const bool first_half = (unit & 0xFC00) == 0xD800;
        const bool second_half = (unit & 0xFC00) == 0xDC00;
        if ((pending != 0) != second_half)
            put_utf8(text, 0xFFFD);
        if (pending && second_half)
            put_utf8(text, 0x10000 + ((pending & 0x3FF) << 10) + (unit & 0x3FF));
        else if (!first_half && !second_half && (i > 0 || unit != 0xFEFF))
            put_utf8(text, unit);
        pending = first_half ? unit : 0;
    }
}

char *re2d_decode_text(re2d_pool *pool, re2d_bytes bytes, size_t *size, const char **converted)
{
    re2d_buffer text = {.pool = pool};
    const char *form = NULL;
    /* Without a mark, UTF-16 shows in the zero half of its first two characters. */
    const bool long_enough = bytes.size >= 4;
    const bool little = re2d_starts_with(bytes, "\xFF\xFE", 2) ||
                        (long_enough && bytes.at[0] && !bytes.at[1] && bytes.at[2] && !bytes.at[3]);
    const bool big = re2d_starts_with(bytes, "\xFE\xFF", 2) ||
                     (long_enough && !bytes.at[0] && bytes.at[1] && !bytes.at[2] && bytes.at[3]);
    if (little || big) {
        form = "UTF-16";
        put_utf16(&text, bytes, big);
    } else if (re2d_starts_with(bytes, "\xEF\xBB\xBF", 3)) {
        form = "a byte order mark";
        re2d_put(&text, bytes.at + 3, bytes.size - 3);
    } else {
        re2d_put(&text, bytes.at, bytes.size);
    }
    if (converted)
        *converted = form;
    *size = text.size;
    re2d_buffer_text(&text);
    return (char *)text.at;
}
