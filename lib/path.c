/* File names, and questions to the file system that read no content. */
#include "lib/path.h"

#include "base/sort.h"
#include "base/text.h"
#include "lib/os/file.h"

#include <errno.h>
#include <string.h>

enum {
    LONGEST_PATH = 4096
};

const char *re2d_path_name(const char *path)
{
    const char *name = path + re2d_os_root_length(path);
    for (const char *at = name; *at; at++)
        if (re2d_os_is_separator(*at))
            name = at + 1;
    return name;
}

const char *re2d_path_folder(re2d_pool *pool, const char *path)
{
    const size_t length = (size_t)(re2d_path_name(path) - path);
    if (length == 0)
        return ".";
    return re2d_text_n(pool, path, length == re2d_os_root_length(path) ? length : length - 1);
}

const char *re2d_path_join(re2d_pool *pool, const char *folder, const char *path)
{
    if (re2d_os_root_length(path) || !folder[0] || strcmp(folder, ".") == 0)
        return re2d_text(pool, path);
    const size_t length = strlen(folder);
    /* On Windows, "C:" is that drive's current folder, and "C:/" its top. */
    const bool is_drive = length == 2 && folder[1] == ':' && re2d_os_root_length(folder);
    return re2d_format(pool, "%s%s%s", folder,
                       is_drive || re2d_os_is_separator(folder[length - 1]) ? "" : "/", path);
}

const char *re2d_path_typed(re2d_pool *pool, const char *path)
{
    char *copy = re2d_text(pool, path);
    for (char *at = copy; *at; at++)
        if (re2d_os_is_separator(*at))
            *at = '/';
    return copy;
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
    const char *real = re2d_os_real_path(pool, path);
    if (real)
        return real;
    const char *above = re2d_path_folder(pool, path);
    if (strcmp(path, above) == 0 || strlen(path) >= LONGEST_PATH)
        return re2d_text(pool, path);
    const char *folder = re2d_path_real(pool, above);
    const char *name = re2d_path_name(path);
    if (!name[0] || strcmp(name, ".") == 0)
        return folder;
    return strcmp(name, "..") == 0 ? re2d_path_folder(pool, folder)
                                   : re2d_path_join(pool, folder, name);
}

bool re2d_path_is_within(const char *path, const char *folder)
{
    re2d_pool pool = {0};
    const char *start = re2d_path_join(&pool, re2d_path_real(&pool, folder), "");
    const char *whole = re2d_path_join(&pool, re2d_path_real(&pool, path), "");
    const bool is_within = strncmp(whole, start, strlen(start)) == 0;
    re2d_pool_free(&pool);
    return is_within;
}

bool re2d_path_exists(const char *path)
{
    return re2d_os_status_of(path).kind != RE2D_OS_ABSENT;
}

bool re2d_path_is_folder(const char *path)
{
    return re2d_os_status_of(path).kind == RE2D_OS_FOLDER;
}

bool re2d_path_is_file(const char *path)
{
    return re2d_os_status_of(path).kind == RE2D_OS_FILE;
}

bool re2d_same_file(const char *a, const char *b)
{
    return re2d_os_same(re2d_os_status_of(a), re2d_os_status_of(b));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

re2d_texts re2d_list_folder(re2d_pool *pool, const char *folder)
{
    re2d_texts names = {0};
    (void)re2d_os_list(pool, folder, &names);
    RE2D_SORT(names, compare_names);
    return names;
}

static void list_under(re2d_pool *pool, const char *root, const char *below, re2d_texts *files)
{
    const re2d_texts names = re2d_list_folder(pool, re2d_path_join(pool, root, below));
    RE2D_EACH (entry, names) {
        const char *name = re2d_path_join(pool, below, *entry);
        if (re2d_os_link_status(re2d_path_join(pool, root, name)).kind == RE2D_OS_FOLDER)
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
    if (re2d_os_make_folder(folder) || errno == EEXIST)
        return true;
    if (errno != ENOENT || strcmp(folder, ".") == 0 || !folder[re2d_os_root_length(folder)])
        return false;
    re2d_pool pool = {0};
    const bool made = re2d_make_folders(re2d_path_folder(&pool, folder)) &&
                      (re2d_os_make_folder(folder) || errno == EEXIST);
    const int reason = errno;
    re2d_pool_free(&pool);
    errno = reason;
    return made;
}

void re2d_remove_tree(const char *path)
{
    re2d_pool pool = {0};
    re2d_texts names = {0};
    if (re2d_os_link_status(path).kind == RE2D_OS_FOLDER)
        (void)re2d_os_list(&pool, path, &names);
    RE2D_EACH (name, names)
        re2d_remove_tree(re2d_path_join(&pool, path, *name));
    (void)re2d_os_remove(path);
    re2d_pool_free(&pool);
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
    /* No way leads from one of Windows' drives to another. */
    if (shared < re2d_os_root_length(to))
        return to;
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
