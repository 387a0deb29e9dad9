/* Buffers, cursors, and bytes as text. */
#include "formats/bytes.h"

#include <iconv.h>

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

bool re2d_is_lfs_pointer(re2d_bytes bytes)
{
    static const char opening[] = "version https://git-lfs";
    return re2d_starts_with(bytes, opening, sizeof opening - 1);
}

bool re2d_refuse_lfs_pointer(re2d_bytes bytes, re2d_code code, re2d_diags *diags)
{
    if (!re2d_is_lfs_pointer(bytes))
        return true;
    re2d_report(diags, code, RE2D_NOWHERE, "this is a Git LFS pointer, not the file itself");
    return re2d_hint(diags, "run \"git lfs pull\"; in CI, check out with LFS turned on");
}

/* Two bytes of UTF-16 never make more than three of UTF-8. */
static void put_utf16(re2d_buffer *text, re2d_bytes bytes, const char *encoding)
{
    char *in = (char *)bytes.at;
    size_t room = bytes.size / 2 * 3;
    char *out = (char *)re2d_put_room(text, room);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &in, &bytes.size, &out, &room);
        iconv_close(converter);
    }
    text->size -= room;
    if (bytes.size)
        *re2d_put_room(text, 1) = 0xFF;
}

char *re2d_decode_text(re2d_pool *pool, re2d_bytes bytes, size_t *size, const char **converted)
{
    re2d_buffer text = {.pool = pool};
    const char *form = NULL;
    const bool little = re2d_starts_with(bytes, "\xFF\xFE", 2);
    if (little || re2d_starts_with(bytes, "\xFE\xFF", 2)) {
        form = "UTF-16";
        put_utf16(&text, (re2d_bytes){bytes.at + 2, bytes.size - 2},
                  little ? "UTF-16LE" : "UTF-16BE");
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
