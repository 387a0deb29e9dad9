/* Windows has no iconv. This is the part of it that we use: UTF-16LE or UTF-16BE to UTF-8, as far
   as the text is sound and the output has room. */
#ifndef RE2D_LIB_OS_WINDOWS_ICONV_H
#define RE2D_LIB_OS_WINDOWS_ICONV_H

#include <stddef.h>

#define iconv_open re2d_win_iconv_open
#define iconv re2d_win_iconv
#define iconv_close(converter) (void)(converter)

typedef const char *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left);

#endif
