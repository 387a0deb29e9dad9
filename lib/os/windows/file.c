/* lib/os/file.h for Windows: open files, what is known of them, and locks. */
#include "base/text.h"
#include "lib/os/windows/win32.h"

#include <errno.h>

enum {
    /* Shares refuse much larger reads and writes. */
    MOST_AT_ONCE = 1 << 24,
    LOCK_PAUSE_MS = 10
};

static HANDLE native(re2d_os_handle file)
{
    return (HANDLE)file; /* NOLINT(performance-no-int-to-ptr): it is a number, and points nowhere */
}

/* OneDrive's files are reparse points too, but stand for no other name. */
static bool is_link(HANDLE file)
{
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

/* Some cloud and network drives give every file the number 0. */
static uint64_t number_from_name(HANDLE file)
{
    wchar_t name[2048] = {0};
    GetFinalPathNameByHandleW(file, name, RE2D_COUNT(name), VOLUME_NAME_NT);
    return re2d_checksum(name, sizeof name);
}

re2d_os_status re2d_os_open_status(re2d_os_handle file)
{
    HANDLE handle = native(file);
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return (re2d_os_status){.kind = RE2D_OS_DEVICE};
    BY_HANDLE_FILE_INFORMATION info = {0};
    FILE_BASIC_INFO times = {0};
    if (!re2d_win_end(
            NULL, GetFileInformationByHandle(handle, &info) &&
                      GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)))
        return (re2d_os_status){0};
    const uint64_t number = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow;
    const int64_t modified = times.LastWriteTime.QuadPart;
    return (re2d_os_status){
        .kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? RE2D_OS_FOLDER : RE2D_OS_FILE,
        .size = (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
        .volume = info.dwVolumeSerialNumber,
        .number = number ? number : number_from_name(handle),
        .links = info.nNumberOfLinks,
        .modified_ns = re2d_win_nanoseconds(modified),
        /* FAT keeps no such time. */
        .changed_ns =
            re2d_win_nanoseconds(times.ChangeTime.QuadPart ? times.ChangeTime.QuadPart : modified)};
}

static re2d_os_status status_at(const char *path, bool follow)
{
    re2d_pool pool = {0};
    HANDLE file = CreateFileW(
        re2d_win_path(&pool, path), FILE_READ_ATTRIBUTES, RE2D_WIN_SHARE_ALL, NULL, OPEN_EXISTING,
        FILE_FLAG_BACKUP_SEMANTICS | (follow ? 0 : FILE_FLAG_OPEN_REPARSE_POINT), NULL);
    if (!re2d_win_end(&pool, file != INVALID_HANDLE_VALUE))
        return (re2d_os_status){0};
    re2d_os_status status = re2d_os_open_status((re2d_os_handle)file);
    if (!follow && is_link(file))
        status.kind = RE2D_OS_LINK;
    CloseHandle(file);
    return status;
}

re2d_os_status re2d_os_status_of(const char *path)
{
    return status_at(path, true);
}

re2d_os_status re2d_os_link_status(const char *path)
{
    return status_at(path, false);
}

re2d_os_handle re2d_os_open(const char *path, re2d_os_access access)
{
    const bool create = access == RE2D_OS_CREATE;
    if (create && re2d_os_link_status(path).kind == RE2D_OS_LINK) {
        errno = EEXIST;
        return RE2D_OS_NONE;
    }
    re2d_pool pool = {0};
    const wchar_t *name = re2d_win_path(&pool, path);
    const DWORD rights =
        access == RE2D_OS_READ ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    HANDLE file = INVALID_HANDLE_VALUE;
    int32_t tries = 0;
    do
        file = CreateFileW(name, rights, RE2D_WIN_SHARE_ALL, NULL,
                           create ? OPEN_ALWAYS : OPEN_EXISTING,
                           access == RE2D_OS_READ ? FILE_FLAG_BACKUP_SEMANTICS : 0, NULL);
    while (file == INVALID_HANDLE_VALUE && re2d_win_try_again(&tries));
    /* What no file can be called is as absent as on the other systems. */
    if (!re2d_win_end(&pool, file != INVALID_HANDLE_VALUE) && errno == EILSEQ && !create)
        errno = ENOENT;
    return (re2d_os_handle)file;
}

static DWORD at_once(size_t size)
{
    return size < MOST_AT_ONCE ? (DWORD)size : MOST_AT_ONCE;
}

int64_t re2d_os_read(re2d_os_handle file, void *bytes, size_t size)
{
    DWORD got = 0;
    if (re2d_win_end(NULL, ReadFile(native(file), bytes, at_once(size), &got, NULL)))
        return got;
    /* That is how a pipe ends. */
    if (errno == EPIPE)
        return 0;
    if (re2d_os_open_status(file).kind == RE2D_OS_FOLDER)
        errno = EISDIR;
    return -1;
}

int64_t re2d_os_write(re2d_os_handle file, const void *bytes, size_t size)
{
    DWORD written = 0;
    const bool ok = WriteFile(native(file), bytes, at_once(size), &written, NULL);
    return re2d_win_end(NULL, ok) ? (int64_t)written : -1;
}

bool re2d_os_seek(re2d_os_handle file, int64_t offset)
{
    return re2d_win_end(NULL, SetFilePointerEx(native(file), (LARGE_INTEGER){.QuadPart = offset},
                                               NULL, FILE_BEGIN));
}

bool re2d_os_cut(re2d_os_handle file, int64_t size)
{
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = size};
    return re2d_win_end(
        NULL, SetFileInformationByHandle(native(file), FileEndOfFileInfo, &end, sizeof end));
}

bool re2d_os_empty(re2d_os_handle file)
{
    return re2d_os_cut(file, 0);
}

bool re2d_os_flush(re2d_os_handle file)
{
    return re2d_win_end(NULL, FlushFileBuffers(native(file))) || errno == ENOSYS;
}

void re2d_os_flush_folder(const char *path)
{
    re2d_pool pool = {0};
    HANDLE folder = CreateFileW(re2d_win_path(&pool, path), GENERIC_WRITE, RE2D_WIN_SHARE_ALL, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (re2d_win_end(&pool, folder != INVALID_HANDLE_VALUE))
        (void)FlushFileBuffers(folder);
    re2d_os_close((re2d_os_handle)folder);
}

void re2d_os_close(re2d_os_handle file)
{
    if (file != RE2D_OS_NONE)
        CloseHandle(native(file));
}

/* Windows' locks bind every reader, so this one is on a byte that no file reaches. */
bool re2d_os_lock(re2d_os_handle file)
{
    OVERLAPPED beyond = {.OffsetHigh = INT32_MAX};
    return re2d_win_end(NULL, LockFileEx(native(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &beyond));
}

/* The lock is a file that only one can have open, and that the system removes when it is closed or
   its process ends. Unlike a mutex, it also binds other users and other machines on a share. */
re2d_os_handle re2d_os_lock_folder(const char *path)
{
    re2d_pool pool = {0};
    const wchar_t *name = re2d_win_path(&pool, re2d_format(&pool, "%s/" RE2D_WIN_LOCK_NAME, path));
    for (int32_t tries = 0;;) {
        HANDLE lock = CreateFileW(name, GENERIC_WRITE | DELETE, 0, NULL, OPEN_ALWAYS,
                                  FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (lock == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION) {
            tries = 0;
            Sleep(LOCK_PAUSE_MS);
        } else if (lock != INVALID_HANDLE_VALUE || !re2d_win_try_again(&tries)) {
            re2d_win_end(&pool, lock != INVALID_HANDLE_VALUE);
            return (re2d_os_handle)lock;
        }
    }
}

void re2d_os_unlock_folder(re2d_os_handle lock)
{
    re2d_os_close(lock);
}

/* The lock's file must go first. If the next writer's is there by then, the folder stays for it. */
void re2d_os_remove_locked_folder(re2d_os_handle lock, const char *path)
{
    re2d_os_close(lock);
    (void)re2d_os_remove(path);
}
