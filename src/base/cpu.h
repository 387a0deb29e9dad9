/* Which kernels this processor can run. */
#ifndef RE2D_BASE_CPU_H
#define RE2D_BASE_CPU_H

#include <stdbool.h>

/* `portable` asks for the baseline kernels, whatever it can. */
static inline bool re2d_uses_avx2(bool portable)
{
#if defined(__x86_64__)
    return !portable && __builtin_cpu_supports("avx2");
#else
    (void)portable;
    return false;
#endif
}

#endif
