/* lib/os/system.h for Linux and macOS. */
#include "lib/os/system.h"

#include "lib/os/cgroup.h"

#include <dlfcn.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

double re2d_os_now_ms(void)
{
    return (double)read_clock(CLOCK_MONOTONIC) / 1e6;
}

int64_t re2d_os_time_ns(void)
{
    return read_clock(CLOCK_REALTIME);
}

int64_t re2d_os_file_time_ns(void)
{
#ifdef CLOCK_REALTIME_COARSE
    return read_clock(CLOCK_REALTIME_COARSE);
#else
    /* HFS+ keeps whole seconds. */
    return re2d_os_time_ns() / 1000000000 * 1000000000;
#endif
}

void re2d_os_sleep_ms(int32_t ms)
{
    nanosleep(&(struct timespec){.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000L}, NULL);
}

int32_t re2d_os_cpu_count(void)
{
    int32_t count = (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
    const int32_t quota = re2d_cgroup_cpus("/proc/self/cgroup", "/sys/fs/cgroup");
    count = quota < count ? quota : count;
#endif
    return count > 1 ? count : 1;
}

void *re2d_os_load_library(const char *name)
{
#ifdef RE2D_STATIC_PROGRAM
    /* A library would bring a second C library, of any version, into the process. */
    (void)name;
    return NULL;
#else
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
#endif
}

re2d_os_function re2d_os_symbol(void *library, const char *name)
{
    return (re2d_os_function)dlsym(library, name);
}
