/* include/iconv.h, by Windows' own converter. */
#include "lib/os/windows/include/iconv.h"

#include "lib/os/windows/win32.h"

#include <assert.h>
#include <string.h>

iconv_t iconv_open(const char *to, const char *from)
{
    assert(strcmp(to, "UTF-8") == 0 && strncmp(from, "UTF-16", 6) == 0);
    (void)to;
    return from;
}

static wchar_t unit_at(const char *bytes, bool big_endian)
{
    const uint8_t *at = (const uint8_t *)bytes;
    return (wchar_t)(big_endian ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

/* A character at a time, since Windows does not say where a text went wrong. */
size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left)
{
    const bool big_endian = strcmp(converter, "UTF-16BE") == 0;
    while (*in_left >= 2) {
        wchar_t units[2] = {unit_at(*in, big_endian)};
        const size_t count = IS_HIGH_SURROGATE(units[0]) && *in_left >= 4 ? 2 : 1;
        if (count == 2)
            units[1] = unit_at(*in + 2, big_endian);
        char bytes[4];
        const size_t size = (size_t)WideCharToMultiByte(
            CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)count, bytes, sizeof bytes, NULL, NULL);
        if (!size || size > *out_left)
            break;
        memcpy(*out, bytes, size);
        *out += size;
        *out_left -= size;
        *in += 2 * count;
        *in_left -= 2 * count;
    }
    return *in_left ? (size_t)-1 : 0;
}
