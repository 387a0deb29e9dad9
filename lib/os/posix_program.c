/* lib/os/program.h for Linux and macOS. */
#include "lib/os/program.h"

#include "lib/os/file.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* Left to itself, an OpenMP thread with no work spins for milliseconds, and on a busy machine takes
   that time from the very thread it waits for. libgomp reads this setting as it is loaded, so the
   program links it statically, and the priority puts this first. */
__attribute__((constructor(101))) static void let_idle_threads_sleep(void)
{
    (void)setenv("OMP_WAIT_POLICY", "passive", 0);
}

/* A bake's stages each take and drop planes of some megabytes. Handed back to the system, those
   pages would have to be faulted in and cleared again by the next stage. */
static void keep_freed_memory(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces the arguments.
void re2d_os_start_program(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    keep_freed_memory();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

bool re2d_os_is_terminal(re2d_os_stream stream)
{
    return isatty((int)stream);
}

void re2d_os_exit_now(re2d_os_stream stream, const char *text, int32_t code)
{
    (void)!write((int)stream, text, strlen(text));
    _exit(code);
}

static const char *own_path(re2d_pool *pool)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? re2d_os_real_path(pool, path) : NULL;
#else
    return re2d_os_real_path(pool, "/proc/self/exe");
#endif
}

int32_t re2d_os_hand_over(const char *name, const char *const *words)
{
    re2d_pool pool = {0};
    const char *own = own_path(&pool);
    if (own) {
        const char *path = re2d_format(&pool, "%.*s/%s", (int)(strrchr(own, '/') - own), own, name);
        re2d_texts all = {0};
        RE2D_PUSH(&pool, all, path);
        do
            RE2D_PUSH(&pool, all, *words);
        while (*words++);
        execv(path, (char *const *)all.at);
    }
    const int reason = errno;
    re2d_pool_free(&pool);
    errno = reason;
    return -1;
}
