#include "formats/path.h"

#include "base/sort.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *re2d_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *re2d_path_folder(re2d_pool *pool, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : re2d_text_n(pool, path, (size_t)(slash - path));
}

const char *re2d_path_join(re2d_pool *pool, const char *folder, const char *path)
{
    if (path[0] == '/' || !folder[0] || strcmp(folder, ".") == 0)
        return re2d_text(pool, path);
    return re2d_format(pool, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", path);
}

const char *re2d_path_beside(re2d_pool *pool, const char *file, const char *path)
{
    char *portable = re2d_text(pool, path);
    for (char *at = strchr(portable, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return re2d_path_join(pool, re2d_path_folder(pool, file), portable);
}

const char *re2d_path_with_extension(re2d_pool *pool, const char *path, const char *extension)
{
    const char *name = re2d_path_name(path);
    const char *dot = strrchr(name, '.');
    const size_t length = dot && dot != name ? (size_t)(dot - path) : strlen(path);
    return re2d_format(pool, "%.*s%s", (int)length, path, extension);
}

const char *re2d_path_real(re2d_pool *pool, const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real))
        return re2d_text(pool, real);
    if (strcmp(path, ".") == 0 || strlen(path) >= PATH_MAX)
        return re2d_text(pool, path);
    const char *folder = re2d_path_real(pool, re2d_path_folder(pool, path));
    const char *name = re2d_path_name(path);
    if (!name[0] || strcmp(name, ".") == 0)
        return folder;
    return strcmp(name, "..") == 0 ? re2d_path_folder(pool, folder)
                                   : re2d_path_join(pool, folder, name);
}

bool re2d_path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool re2d_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool re2d_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

re2d_texts re2d_list_folder(re2d_pool *pool, const char *folder)
{
    re2d_texts names = {0};
    DIR *stream = opendir(folder);
    if (!stream)
        return names;
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            RE2D_PUSH(pool, names, re2d_text(pool, entry->d_name));
    closedir(stream);
    RE2D_SORT(names, compare_names);
    return names;
}

static void list_under(re2d_pool *pool, const char *root, const char *below, re2d_texts *files)
{
    const re2d_texts names = re2d_list_folder(pool, re2d_path_join(pool, root, below));
    RE2D_EACH (entry, names) {
        const char *name = re2d_path_join(pool, below, *entry);
        struct stat status;
        if (lstat(re2d_path_join(pool, root, name), &status) == 0 && S_ISDIR(status.st_mode))
            list_under(pool, root, name, files);
        else
            RE2D_PUSH(pool, *files, name);
    }
}

re2d_texts re2d_list_files(re2d_pool *pool, const char *folder)
{
    re2d_texts files = {0};
    list_under(pool, folder, ".", &files);
    return files;
}

bool re2d_make_folders(const char *folder)
{
    if (re2d_path_is_folder(folder))
        return true;
    if (mkdir(folder, 0777) == 0 || errno == EEXIST)
        return true;
    if (errno != ENOENT || strcmp(folder, ".") == 0)
        return false;
    re2d_pool pool = {0};
    const bool made = re2d_make_folders(re2d_path_folder(&pool, folder)) &&
                      (mkdir(folder, 0777) == 0 || errno == EEXIST);
    const int reason = errno;
    re2d_pool_free(&pool);
    errno = reason;
    return made;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    (void)remove(path);
    return 0;
}

void re2d_remove_tree(const char *path)
{
    (void)nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *re2d_path_from(re2d_pool *pool, const char *folder, const char *path)
{
    const char *from = re2d_path_join(pool, re2d_path_real(pool, folder), "");
    const char *to = re2d_path_join(pool, re2d_path_real(pool, re2d_path_folder(pool, path)),
                                    re2d_path_name(path));
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    const char *way = to + shared;
    for (const char *at = strchr(from + shared, '/'); at; at = strchr(at + 1, '/'))
        way = re2d_format(pool, "../%s", way);
    return way;
}

bool re2d_is_named_json(const char *path)
{
    return re2d_ends_with(path, ".json") || re2d_ends_with(path, ".re2dmap") ||
           re2d_ends_with(path, ".re2dworld");
}

bool re2d_is_file_manager_litter(const char *path)
{
    return re2d_same(re2d_path_name(path), ".DS_Store") ||
           re2d_same(re2d_path_name(path), "Thumbs.db");
}
