/* lib/os/system.h for Windows. */
#include "lib/os/system.h"

#include "lib/os/windows/win32.h"

#include <string.h>

double re2d_os_now_ms(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart * 1e3 / (double)per_second.QuadPart;
}

int64_t re2d_os_time_ns(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return re2d_win_nanoseconds((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

/* FAT and exFAT keep even seconds. */
int64_t re2d_os_file_time_ns(void)
{
    const int64_t step = 2000000000;
    return re2d_os_time_ns() / step * step;
}

void re2d_os_sleep_ms(int32_t ms)
{
    Sleep((DWORD)ms);
}

int32_t re2d_os_cpu_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    const bool known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
    return known ? __builtin_popcountll(allowed) : (int32_t)GetActiveProcessorCount(0);
}

void *re2d_os_load_library(const char *name)
{
    re2d_pool pool = {0};
    /* One that is named by its path finds what it needs beside itself. */
    void *library = strpbrk(name, "/\\") ? LoadLibraryExW(re2d_win_path(&pool, name), NULL,
                                                          LOAD_WITH_ALTERED_SEARCH_PATH)
                                         : LoadLibraryW(re2d_win_wide(&pool, name));
    re2d_win_end(&pool, library != NULL);
    return library;
}

re2d_os_function re2d_os_symbol(void *library, const char *name)
{
    return (re2d_os_function)GetProcAddress(library, name);
}
