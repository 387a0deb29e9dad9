/* Names, errors and times, between Windows' forms and ours. */
#include "lib/os/windows/win32.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

enum {
    /* A folder's path must leave room for a short name within MAX_PATH. */
    LONGEST_PLAIN_PATH = MAX_PATH - 13,
    PAUSE_MS = 20,
    MOST_TRIES = 100
};

wchar_t *re2d_win_wide(re2d_pool *pool, const char *text)
{
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = RE2D_NEW(pool, wchar_t, count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *re2d_win_narrow(re2d_pool *pool, const wchar_t *text)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = RE2D_NEW(pool, char, size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

wchar_t *re2d_win_path(re2d_pool *pool, const char *path)
{
    wchar_t *given = re2d_win_wide(pool, path);
    const DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = RE2D_NEW(pool, wchar_t, count + 1);
    if (!count || !GetFullPathNameW(given, count, full, NULL))
        return given;
    if (count <= LONGEST_PLAIN_PATH || wcsncmp(full, L"\\\\?\\", 4) == 0)
        return full;
    const char *text = re2d_win_narrow(pool, full);
    return re2d_win_wide(pool, text[0] == '\\' ? re2d_format(pool, "\\\\?\\UNC%s", text + 1)
                                               : re2d_format(pool, "\\\\?\\%s", text));
}

char *re2d_win_plain_path(re2d_pool *pool, const wchar_t *path)
{
    char *text = re2d_win_narrow(pool, path);
    for (char *at = strchr(text, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    if (strncmp(text, "//?/UNC/", 8) == 0)
        return re2d_format(pool, "//%s", text + 8);
    return strncmp(text, "//?/", 4) == 0 ? text + 4 : text;
}

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EILSEQ;
    case ERROR_ACCESS_DENIED:
    case ERROR_DELETE_PENDING:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return ETXTBSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_NOT_SAME_DEVICE:
        return EXDEV;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_NOT_SUPPORTED:
    case ERROR_INVALID_FUNCTION:
        return ENOSYS;
    default:
        return EIO;
    }
}

bool re2d_win_end(re2d_pool *pool, bool ok)
{
    const int reason = ok ? errno : errno_of(GetLastError());
    if (pool)
        re2d_pool_free(pool);
    errno = reason;
    return ok;
}

bool re2d_win_try_again(int32_t *tries)
{
    const int reason = errno_of(GetLastError());
    if ((reason != EACCES && reason != ETXTBSY) || ++*tries > MOST_TRIES)
        return false;
    Sleep(PAUSE_MS);
    return true;
}

/* Windows counts tenths of a microsecond since 1601. */
int64_t re2d_win_nanoseconds(int64_t file_time)
{
    return (int64_t)(((uint64_t)file_time - UINT64_C(116444736000000000)) * 100U);
}

const char *re2d_os_reason(int reason)
{
    if (reason == EILSEQ)
        return "Windows allows none of < > : \" | ? * in a name";
    return reason == ETXTBSY ? "another program has it open" : strerror(reason);
}

bool re2d_os_is_separator(char c)
{
    return c == '/' || c == '\\';
}

size_t re2d_os_root_length(const char *path)
{
    const char letter = (char)(path[0] | 0x20);
    if (letter >= 'a' && letter <= 'z' && path[1] == ':')
        return re2d_os_is_separator(path[2]) ? 3 : 2;
    if (!re2d_os_is_separator(path[0]) || !re2d_os_is_separator(path[1]))
        return re2d_os_is_separator(path[0]);
    /* The server, and then the share. */
    size_t length = 2;
    for (int32_t part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != 0;
    }
    return length;
}
