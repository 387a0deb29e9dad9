/* Numbers in text have a decimal point, whatever locale the host has set. re2d_format() and all
   that is built on it go through these too. */
#ifndef RE2D_BASE_NUMBER_H
#define RE2D_BASE_NUMBER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* As strtod(), snprintf() and vsnprintf() in the C locale. */
double re2d_read_number(const char *text, char **end);
int32_t re2d_print(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int32_t re2d_vprint(char *text, size_t size, const char *format, va_list args)
    __attribute__((format(printf, 3, 0)));

#endif
