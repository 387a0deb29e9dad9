/* The clock, the processors and shared libraries, on Linux, macOS and Windows. */
#ifndef RE2D_LIB_OS_SYSTEM_H
#define RE2D_LIB_OS_SYSTEM_H

#include "base/pool.h"

/* For durations: it never runs backwards. */
double re2d_os_now_ms(void);
/* On the scale of a file's times. */
int64_t re2d_os_time_ns(void);
/* No later than the time that a file changed from now on will be given. */
int64_t re2d_os_file_time_ns(void);
void re2d_os_sleep_ms(int32_t ms);

/* How many threads can run at once: the processors that this process may use, or its container's
   quota rounded up, whichever is less. */
int32_t re2d_os_cpu_count(void);

/* NULL if it cannot be loaded. It stays loaded: drivers leave threads and exit handlers behind. */
void *re2d_os_load_library(const char *name);
/* Cast the result to the function's own type. NULL if there is none. */
typedef void (*re2d_os_function)(void);
re2d_os_function re2d_os_symbol(void *library, const char *name);

#endif
