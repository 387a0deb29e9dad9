/* lib/os/file.h for Windows: making, moving, listing and removing names, and who may use them. */
#include "lib/os/windows/win32.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

/* FILE_RENAME_INFO as of Windows 10, which older headers do not have. */
typedef struct {
    DWORD flags;
    HANDLE root;
    DWORD name_size;
    wchar_t name[];
} rename_request;

enum {
    RENAME_WITH_FLAGS = 22,
    REPLACE_IF_THERE = 1,
    EVEN_IF_OPEN = 2
};

static bool is_folder(const wchar_t *name)
{
    const DWORD attributes = GetFileAttributesW(name);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* Only NTFS can replace a file that somebody is reading. */
static bool replace_open_file(re2d_pool *pool, const wchar_t *from, const wchar_t *to)
{
    HANDLE file = CreateFileW(from, DELETE, RE2D_WIN_SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const size_t name_size = wcslen(to) * sizeof *to;
    const size_t size = sizeof(rename_request) + name_size + sizeof *to;
    rename_request *request = re2d_alloc(pool, size, 1);
    request->flags = REPLACE_IF_THERE | EVEN_IF_OPEN;
    request->name_size = (DWORD)name_size;
    memcpy(request->name, to, name_size);
    const bool ok = SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS,
                                               request, (DWORD)size);
    CloseHandle(file);
    return ok;
}

bool re2d_os_rename(const char *from, const char *to)
{
    re2d_pool pool = {0};
    const wchar_t *source = re2d_win_path(&pool, from);
    const wchar_t *target = re2d_win_path(&pool, to);
    const bool moves_folder = is_folder(source);
    const DWORD attributes = GetFileAttributesW(target);
    const bool replaces = !moves_folder && attributes != INVALID_FILE_ATTRIBUTES;
    bool ok = false;
    int32_t tries = 0;
    do
        ok = (replaces && replace_open_file(&pool, source, target)) ||
             MoveFileExW(source, target, moves_folder ? 0 : MOVEFILE_REPLACE_EXISTING);
    while (!ok && re2d_win_try_again(&tries));
    if (re2d_win_end(&pool, ok))
        return true;
    /* Windows says that access is denied when the target, or a file in the folder, is open. */
    if (moves_folder && (errno == EACCES || errno == ETXTBSY))
        errno = EBUSY;
    else if (replaces && errno == EACCES && !(attributes & FILE_ATTRIBUTE_READONLY))
        errno = ETXTBSY;
    return false;
}

bool re2d_os_exchange(const char *a, const char *b)
{
    (void)a;
    (void)b;
    errno = ENOSYS;
    return false;
}

bool re2d_os_make_folder(const char *path)
{
    re2d_pool pool = {0};
    const wchar_t *name = re2d_win_path(&pool, path);
    bool ok = false;
    int32_t tries = 0;
    do
        ok = CreateDirectoryW(name, NULL);
    while (!ok && re2d_win_try_again(&tries));
    return re2d_win_end(&pool, ok);
}

bool re2d_os_remove(const char *path)
{
    re2d_pool pool = {0};
    const wchar_t *name = re2d_win_path(&pool, path);
    /* A copy from a disc, or from version control, is often marked read-only. */
    const DWORD attributes = GetFileAttributesW(name);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY))
        (void)SetFileAttributesW(name, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    bool ok = false;
    int32_t tries = 0;
    do
        ok = is_folder(name) ? RemoveDirectoryW(name) : DeleteFileW(name);
    while (!ok && re2d_win_try_again(&tries));
    return re2d_win_end(&pool, ok);
}

bool re2d_os_list(re2d_pool *pool, const char *folder, re2d_texts *names)
{
    re2d_pool scratch = {0};
    WIN32_FIND_DATAW entry;
    HANDLE search =
        FindFirstFileW(re2d_win_path(&scratch, re2d_format(&scratch, "%s/*", folder)), &entry);
    if (!re2d_win_end(&scratch, search != INVALID_HANDLE_VALUE))
        return false;
    do {
        const char *name = re2d_win_narrow(pool, entry.cFileName);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            strcmp(name, RE2D_WIN_LOCK_NAME) != 0)
            RE2D_PUSH(pool, *names, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

const char *re2d_os_real_path(re2d_pool *pool, const char *path)
{
    re2d_pool scratch = {0};
    const wchar_t *name = re2d_win_path(&scratch, path);
    HANDLE file = CreateFileW(name, FILE_READ_ATTRIBUTES, RE2D_WIN_SHARE_ALL, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const char *real = NULL;
    if (file != INVALID_HANDLE_VALUE) {
        const DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, VOLUME_NAME_DOS) + 1;
        wchar_t *final = RE2D_NEW(&scratch, wchar_t, room);
        /* A RAM disk or a device has no final name. */
        const bool named =
            GetFinalPathNameByHandleW(file, final, room, VOLUME_NAME_DOS) && final[0];
        real = re2d_win_plain_path(pool, named ? final : name);
        CloseHandle(file);
    }
    re2d_win_end(&scratch, real != NULL);
    return real;
}

bool re2d_os_is_mount(const char *path)
{
    (void)path;
    return false;
}

/* NULL on a file system that has no such thing. */
static PSECURITY_DESCRIPTOR security_of(re2d_pool *pool, const char *path,
                                        SECURITY_INFORMATION part)
{
    const wchar_t *name = re2d_win_path(pool, path);
    DWORD size = 0;
    (void)GetFileSecurityW(name, part, NULL, 0, &size);
    void *descriptor = re2d_alloc(pool, size + 1, 1);
    return size && GetFileSecurityW(name, part, descriptor, size, &size) ? descriptor : NULL;
}

static PSID owner_in(PSECURITY_DESCRIPTOR descriptor)
{
    PSID owner = NULL;
    BOOL by_default = FALSE;
    return descriptor && GetSecurityDescriptorOwner(descriptor, &owner, &by_default) ? owner : NULL;
}

bool re2d_os_copy_owner(const char *model, const char *path)
{
    re2d_pool pool = {0};
    const PSECURITY_DESCRIPTOR wanted = security_of(&pool, model, OWNER_SECURITY_INFORMATION);
    const PSID now = owner_in(security_of(&pool, path, OWNER_SECURITY_INFORMATION));
    return re2d_win_end(&pool, !owner_in(wanted) || !now || EqualSid(owner_in(wanted), now) ||
                                   SetFileSecurityW(re2d_win_path(&pool, path),
                                                    OWNER_SECURITY_INFORMATION, wanted));
}

/* A list that denies writing would also keep us from renaming the file, and so it is not made
   `writable`: such a target is not replaced. */
bool re2d_os_copy_permissions(const char *model, const char *path, bool writable)
{
    (void)writable;
    re2d_pool pool = {0};
    const PSECURITY_DESCRIPTOR wanted = security_of(&pool, model, DACL_SECURITY_INFORMATION);
    return re2d_win_end(&pool, wanted && SetFileSecurityW(re2d_win_path(&pool, path),
                                                          DACL_SECURITY_INFORMATION, wanted));
}

bool re2d_os_set_modified(const char *path, int64_t seconds)
{
    /* Windows counts tenths of a microsecond from 1601. */
    const uint64_t ticks = (uint64_t)(seconds + INT64_C(11644473600)) * 10000000;
    const FILETIME time = {(DWORD)ticks, (DWORD)(ticks >> 32)};
    re2d_pool pool = {0};
    HANDLE file = CreateFileW(re2d_win_path(&pool, path), FILE_WRITE_ATTRIBUTES, RE2D_WIN_SHARE_ALL,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const bool ok =
        re2d_win_end(&pool, file != INVALID_HANDLE_VALUE && SetFileTime(file, NULL, NULL, &time));
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return ok;
}
