/* Switches the calling thread alone to the C locale for the length of one conversion. */
#include "base/number.h"

#include "base/pool.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#ifdef LC_ALL_MASK
static locale_t enter_c_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        re2d_out_of_memory();
    return uselocale(plain);
}

static void leave_c_locale(locale_t before)
{
    freelocale(uselocale(before));
}
#else
/* MinGW's C library has no locale for one thread. The program never leaves the C locale. */
typedef int32_t locale_t;
#define enter_c_locale() 0
#define leave_c_locale(before) (void)(before)
#endif

double re2d_read_number(const char *text, char **end)
{
    const locale_t before = enter_c_locale();
    const double value = strtod(text, end);
    leave_c_locale(before);
    return value;
}

int32_t re2d_vprint(char *text, size_t size, const char *format, va_list args)
{
    const locale_t before = enter_c_locale();
    const int32_t length = vsnprintf(text, size, format, args);
    leave_c_locale(before);
    return length;
}

int32_t re2d_print(char *text, size_t size, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const int32_t length = re2d_vprint(text, size, format, args);
    va_end(args);
    return length;
}
