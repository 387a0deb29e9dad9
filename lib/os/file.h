/* The file system, as one set of calls on Linux, macOS and Windows. Paths are UTF-8. A call that
   fails says why in errno. lib/path.h and lib/output.h are built on these, and suit most needs. */
#ifndef RE2D_LIB_OS_FILE_H
#define RE2D_LIB_OS_FILE_H

#include "base/pool.h"

typedef intptr_t re2d_os_handle;
#define RE2D_OS_NONE ((re2d_os_handle)(-1))

typedef enum {
    RE2D_OS_ABSENT, /* or out of reach */
    RE2D_OS_FILE,
    RE2D_OS_FOLDER,
    RE2D_OS_LINK,
    RE2D_OS_DEVICE /* or a pipe */
} re2d_os_kind;

typedef struct {
    re2d_os_kind kind;
    int64_t size;
    int64_t links;   /* how many names it has */
    uint64_t volume; /* with `number`, the file's identity under any name */
    uint64_t number;
    int64_t modified_ns; /* since 1970 */
    int64_t changed_ns;  /* unlike that, no program can set it back */
} re2d_os_status;

re2d_os_status re2d_os_status_of(const char *path);
/* Does not follow a link at the end of the path. */
re2d_os_status re2d_os_link_status(const char *path);
re2d_os_status re2d_os_open_status(re2d_os_handle file);

static inline bool re2d_os_same(re2d_os_status a, re2d_os_status b)
{
    return a.kind != RE2D_OS_ABSENT && a.kind == b.kind && a.volume == b.volume &&
           a.number == b.number;
}

/* None of these empties the file. */
typedef enum {
    RE2D_OS_READ,
    RE2D_OS_WRITE,
    RE2D_OS_CREATE /* for writing, made if absent, and never through a link */
} re2d_os_access;

re2d_os_handle re2d_os_open(const char *path, re2d_os_access access);
/* These move some of the bytes and say how many, or -1. Reading gives 0 at the end. */
int64_t re2d_os_read(re2d_os_handle file, void *bytes, size_t size);
int64_t re2d_os_write(re2d_os_handle file, const void *bytes, size_t size);
bool re2d_os_empty(re2d_os_handle file);
/* Where the next read or write starts. */
bool re2d_os_seek(re2d_os_handle file, int64_t offset);
/* Drops all after the first `size` bytes. Seek before writing again. */
bool re2d_os_cut(re2d_os_handle file, int64_t size);
/* Wait until a file's bytes, or the names in a folder, are on the disk. */
bool re2d_os_flush(re2d_os_handle file);
void re2d_os_flush_folder(const char *path);
/* Leaves errno alone. RE2D_OS_NONE is harmless. */
void re2d_os_close(re2d_os_handle file);

/* Locks are exclusive, are waited for, bind only those who ask, and end with the process.
   A file's lock lasts until it is closed. */
bool re2d_os_lock(re2d_os_handle file);
/* The lock is that of the folder which is at `path` when the wait is over; ENOENT if none is. */
re2d_os_handle re2d_os_lock_folder(const char *path);
void re2d_os_unlock_folder(re2d_os_handle lock);
/* Gives the lock back and removes the folder, if it is empty, but never from under the next owner.
 */
void re2d_os_remove_locked_folder(re2d_os_handle lock, const char *path);

/* Replaces a file at `to` in one step. EBUSY or EXDEV: one of the two cannot be moved. */
bool re2d_os_rename(const char *from, const char *to);
/* Swaps two folders in one step. ENOSYS: this system or file system cannot. */
bool re2d_os_exchange(const char *a, const char *b);
bool re2d_os_make_folder(const char *path);
/* A file, a link or an empty folder. */
bool re2d_os_remove(const char *path);
/* Adds the names in a folder, in any order and without "." and "..". */
bool re2d_os_list(re2d_pool *pool, const char *folder, re2d_texts *names);
/* Absolute, with '/' and with links followed; NULL unless it exists. */
const char *re2d_os_real_path(re2d_pool *pool, const char *path);
/* Whether a file or folder is mounted here, as far as the system will say. */
bool re2d_os_is_mount(const char *path);

/* Give `path` what `model` has, as far as this user may. The owner comes with the group. */
bool re2d_os_copy_owner(const char *model, const char *path);
/* With `writable`, the owner may write in any case. */
bool re2d_os_copy_permissions(const char *model, const char *path, bool writable);
/* Sets when a file or folder was last modified, in seconds since 1970. */
bool re2d_os_set_modified(const char *path, int64_t seconds);

/* An errno in words. */
const char *re2d_os_reason(int reason);

/* '/' everywhere, and on Windows '\\' too. */
bool re2d_os_is_separator(char c);
/* The length of the "/", "C:/" or "//server/share/" that a path starts with; 0 if it is relative.
 */
size_t re2d_os_root_length(const char *path);

#endif
