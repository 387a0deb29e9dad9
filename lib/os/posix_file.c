/* lib/os/file.h for Linux and macOS. */
#include "lib/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* macOS refuses to move more than INT_MAX bytes in a call. */
enum {
    MOST_AT_ONCE = 1 << 30
};

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static re2d_os_kind kind_of(mode_t mode)
{
    if (S_ISREG(mode))
        return RE2D_OS_FILE;
    if (S_ISDIR(mode))
        return RE2D_OS_FOLDER;
    return S_ISLNK(mode) ? RE2D_OS_LINK : RE2D_OS_DEVICE;
}

static re2d_os_status status_from(const struct stat *s)
{
    return (re2d_os_status){.kind = kind_of(s->st_mode),
                            .size = s->st_size,
                            .links = (int64_t)s->st_nlink,
                            .volume = (uint64_t)s->st_dev,
                            .number = s->st_ino,
                            .modified_ns = nanoseconds(s->st_mtim),
                            .changed_ns = nanoseconds(s->st_ctim)};
}

re2d_os_status re2d_os_status_of(const char *path)
{
    struct stat s;
    return stat(path, &s) == 0 ? status_from(&s) : (re2d_os_status){0};
}

re2d_os_status re2d_os_link_status(const char *path)
{
    struct stat s;
    return lstat(path, &s) == 0 ? status_from(&s) : (re2d_os_status){0};
}

re2d_os_status re2d_os_open_status(re2d_os_handle file)
{
    struct stat s;
    return fstat((int)file, &s) == 0 ? status_from(&s) : (re2d_os_status){0};
}

re2d_os_handle re2d_os_open(const char *path, re2d_os_access access)
{
    static const int flags[] = {[RE2D_OS_READ] = O_RDONLY,
                                [RE2D_OS_WRITE] = O_WRONLY,
                                [RE2D_OS_CREATE] = O_WRONLY | O_CREAT | O_NOFOLLOW};
    return open(path, flags[access] | O_CLOEXEC, 0666);
}

int64_t re2d_os_read(re2d_os_handle file, void *bytes, size_t size)
{
    ssize_t got = 0;
    do
        got = read((int)file, bytes, size < MOST_AT_ONCE ? size : MOST_AT_ONCE);
    while (got < 0 && errno == EINTR);
    return got;
}

int64_t re2d_os_write(re2d_os_handle file, const void *bytes, size_t size)
{
    ssize_t written = 0;
    do
        written = write((int)file, bytes, size < MOST_AT_ONCE ? size : MOST_AT_ONCE);
    while (written < 0 && errno == EINTR);
    return written;
}

bool re2d_os_empty(re2d_os_handle file)
{
    return ftruncate((int)file, 0) == 0;
}

bool re2d_os_seek(re2d_os_handle file, int64_t offset)
{
    return lseek((int)file, offset, SEEK_SET) == offset;
}

bool re2d_os_cut(re2d_os_handle file, int64_t size)
{
    return ftruncate((int)file, size) == 0;
}

bool re2d_os_flush(re2d_os_handle file)
{
    return fsync((int)file) == 0 || errno == EINVAL;
}

void re2d_os_flush_folder(const char *path)
{
    const re2d_os_handle folder = re2d_os_open(path, RE2D_OS_READ);
    if (folder != RE2D_OS_NONE)
        (void)re2d_os_flush(folder);
    re2d_os_close(folder);
}

void re2d_os_close(re2d_os_handle file)
{
    const int reason = errno;
    if (file != RE2D_OS_NONE)
        close((int)file);
    errno = reason;
}

bool re2d_os_lock(re2d_os_handle file)
{
    while (flock((int)file, LOCK_EX) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

re2d_os_handle re2d_os_lock_folder(const char *path)
{
    for (;;) {
        const re2d_os_handle folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        const bool locked = folder != RE2D_OS_NONE && re2d_os_lock(folder);
        if (locked && re2d_os_same(re2d_os_open_status(folder), re2d_os_status_of(path)))
            return folder;
        re2d_os_close(folder);
        if (!locked)
            return RE2D_OS_NONE;
    }
}

void re2d_os_unlock_folder(re2d_os_handle lock)
{
    re2d_os_close(lock);
}

void re2d_os_remove_locked_folder(re2d_os_handle lock, const char *path)
{
    (void)re2d_os_remove(path);
    re2d_os_close(lock);
}

bool re2d_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool re2d_os_exchange(const char *a, const char *b)
{
#if defined(RENAME_EXCHANGE)
    if (renameat2(AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0)
        return true;
#elif defined(RENAME_SWAP)
    if (renamex_np(a, b, RENAME_SWAP) == 0)
        return true;
#else
    (void)a;
    (void)b;
    errno = ENOSYS;
#endif
    if (errno == EINVAL || errno == ENOTSUP)
        errno = ENOSYS;
    return false;
}

bool re2d_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool re2d_os_remove(const char *path)
{
    return remove(path) == 0;
}

bool re2d_os_list(re2d_pool *pool, const char *folder, re2d_texts *names)
{
    DIR *stream = opendir(folder);
    if (!stream)
        return false;
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            RE2D_PUSH(pool, *names, re2d_text(pool, entry->d_name));
    closedir(stream);
    return true;
}

const char *re2d_os_real_path(re2d_pool *pool, const char *path)
{
    char real[PATH_MAX];
    return re2d_text(pool, realpath(path, real));
}

bool re2d_os_is_mount(const char *path)
{
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx s;
    return statx(AT_FDCWD, path, 0, 0, &s) == 0 && (s.stx_attributes & STATX_ATTR_MOUNT_ROOT);
#else
    (void)path;
    return false;
#endif
}

/* Root may be working in another user's folder, where a name could become a link at any time. */
static re2d_os_handle open_itself(const char *path, struct stat *status)
{
    const re2d_os_handle file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file == RE2D_OS_NONE || fstat((int)file, status) == 0)
        return file;
    re2d_os_close(file);
    return RE2D_OS_NONE;
}

bool re2d_os_copy_owner(const char *model, const char *path)
{
    struct stat wanted;
    struct stat now;
    const re2d_os_handle file = stat(model, &wanted) == 0 ? open_itself(path, &now) : RE2D_OS_NONE;
    if (file == RE2D_OS_NONE)
        return false;
    const bool ok = (now.st_uid == wanted.st_uid && now.st_gid == wanted.st_gid) ||
                    fchown((int)file, wanted.st_uid, wanted.st_gid) == 0;
    /* Only root may give a file away, but a member of its group may keep that. */
    if (!ok)
        (void)!fchown((int)file, (uid_t)-1, wanted.st_gid);
    re2d_os_close(file);
    return ok;
}

bool re2d_os_copy_permissions(const char *model, const char *path, bool writable)
{
    struct stat wanted;
    struct stat now;
    const re2d_os_handle file = stat(model, &wanted) == 0 ? open_itself(path, &now) : RE2D_OS_NONE;
    if (file == RE2D_OS_NONE)
        return false;
    /* New content never inherits the right to run as its owner. */
    const mode_t bits = S_ISDIR(wanted.st_mode) ? 03777 : 0777;
    const mode_t mode = (wanted.st_mode & bits) | (writable ? S_IRUSR | S_IWUSR : 0);
    const bool ok = (now.st_mode & 07777) == mode || fchmod((int)file, mode) == 0;
    re2d_os_close(file);
    return ok;
}

bool re2d_os_set_modified(const char *path, int64_t seconds)
{
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = (time_t)seconds}};
    return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0;
}

const char *re2d_os_reason(int reason)
{
    return strerror(reason);
}

bool re2d_os_is_separator(char c)
{
    return c == '/';
}

size_t re2d_os_root_length(const char *path)
{
    return path[0] == '/';
}
