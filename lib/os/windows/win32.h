/* What the files for Windows share: names as the system takes them, and its errors as errno. */
#ifndef RE2D_LIB_OS_WINDOWS_WIN32_H
#define RE2D_LIB_OS_WINDOWS_WIN32_H

#include "lib/os/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Others may read, write, rename and remove what we have open, as on the other systems. */
#define RE2D_WIN_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
/* A folder cannot be locked, so this file in it stands in for as long as the lock lasts. */
#define RE2D_WIN_LOCK_NAME ".re2dlock"

wchar_t *re2d_win_wide(re2d_pool *pool, const char *text);
char *re2d_win_narrow(re2d_pool *pool, const wchar_t *text);
/* Absolute, and in the form that lifts the limit of 260 characters if it needs that. */
wchar_t *re2d_win_path(re2d_pool *pool, const char *path);
/* The other way: in UTF-8, with '/' and without that form's prefix. */
char *re2d_win_plain_path(re2d_pool *pool, const wchar_t *path);

/* Frees `pool`, if there is one. Unless `ok`, which it returns, sets errno to the last error. */
bool re2d_win_end(re2d_pool *pool, bool ok);
/* Virus scanners and indexers hold a new file for a moment, and a name stays taken until its
   removed file is closed. If the last error may be that, waits a little and asks for another try,
   for two seconds in all. `tries` starts at 0. */
bool re2d_win_try_again(int32_t *tries);

int64_t re2d_win_nanoseconds(int64_t file_time);

#endif
