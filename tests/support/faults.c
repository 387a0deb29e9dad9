/* Linked into re2dbake-faulty, in which the linker sends the program's calls here. FAULT says what
 * happens, and FAULT_AT at which step of writing, or for "memory" at which allocation.
 * - fail: that step fails.
 * - full: that write is cut short, and it and all later ones find the disk full.
 * - kill, int: SIGKILL or SIGINT comes before that step. */
#include "tests/support/wrap.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool strikes(bool allocation);

static bool is_fault(const char *kind)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, kind) == 0;
}

static atomic_bool disk_is_full;

WRAP(ssize_t, write, (int file, const void *bytes, size_t size))
{
    if (file <= STDERR_FILENO)
        return real_write(file, bytes, size);
    const bool struck = strikes(false);
    if (struck && is_fault("full") && size > 1)
        return real_write(file, bytes, size / 2);
    errno = disk_is_full ? ENOSPC : EIO;
    return struck || disk_is_full ? -1 : real_write(file, bytes, size);
}

static bool strikes(bool allocation)
{
    static atomic_long steps;
    const char *at = getenv("FAULT_AT");
    if (!at || allocation != is_fault("memory") || ++steps != strtol(at, NULL, 10))
        return false;
    real_write(STDERR_FILENO, "struck\n", 7);
    if (is_fault("kill") || is_fault("int")) {
        /* A test runner may have told its children to ignore SIGINT. */
        (void)signal(SIGINT, SIG_DFL);
        (void)raise(is_fault("kill") ? SIGKILL : SIGINT);
    }
    disk_is_full = is_fault("full");
    errno = disk_is_full ? ENOSPC : EIO;
    return true;
}

WRAP(int, open64, (const char *path, int flags, ...))
{
    return (flags & O_CREAT) && strikes(false) ? -1 : real_open64(path, flags, 0666);
}

WRAP(int, fsync, (int file))
{
    return strikes(false) ? -1 : real_fsync(file);
}

WRAP(int, rename, (const char *from, const char *to))
{
    return strikes(false) ? -1 : real_rename(from, to);
}

/* With NO_EXCHANGE, as on a file system that cannot swap two folders. */
WRAP(int, renameat2, (int here, const char *from, int there, const char *to, unsigned flags))
{
    errno = EINVAL;
    return getenv("NO_EXCHANGE") || strikes(false) ? -1
                                                   : real_renameat2(here, from, there, to, flags);
}

/* With NO_LOCKS, as on a share whose lock service is down. */
WRAP(int, flock, (int file, int operation))
{
    errno = ENOLCK;
    return getenv("NO_LOCKS") ? -1 : real_flock(file, operation);
}

WRAP(int, mkdir, (const char *path, mode_t mode))
{
    return strikes(false) ? -1 : real_mkdir(path, mode);
}

WRAP(int, remove, (const char *path))
{
    return strikes(false) ? -1 : real_remove(path);
}

WRAP(void *, malloc, (size_t size))
{
    return strikes(true) ? NULL : real_malloc(size);
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return strikes(true) ? NULL : real_calloc(count, size);
}

WRAP(void *, realloc, (void *memory, size_t size))
{
    return strikes(true) ? NULL : real_realloc(memory, size);
}
