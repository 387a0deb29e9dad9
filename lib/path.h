/* File names, and questions to the file system that read no content. */
#ifndef RE2D_LIB_PATH_H
#define RE2D_LIB_PATH_H

#include "base/pool.h"

const char *re2d_path_name(const char *path);
/* "." if the path names no folder. */
const char *re2d_path_folder(re2d_pool *pool, const char *path);
/* `path` as seen from `folder`; an absolute one stays as it is. */
const char *re2d_path_join(re2d_pool *pool, const char *folder, const char *path);
/* A path written inside `file`, which is relative to it and may use Windows separators. */
const char *re2d_path_beside(re2d_pool *pool, const char *file, const char *path);
/* A path as the user typed it, with '/' for each separator of this system. */
const char *re2d_path_typed(re2d_pool *pool, const char *path);
/* Replaces the last extension, or adds one. */
const char *re2d_path_with_extension(re2d_pool *pool, const char *path, const char *extension);
/* Absolute, with links followed as far as the path exists. */
const char *re2d_path_real(re2d_pool *pool, const char *path);
bool re2d_path_exists(const char *path);
bool re2d_path_is_folder(const char *path);
/* A plain file: no folder, device or pipe. */
bool re2d_path_is_file(const char *path);
/* Whether `path` is `folder` or lies under it, once links are followed. Neither need exist. */
bool re2d_path_is_within(const char *path, const char *folder);
bool re2d_same_file(const char *a, const char *b);
/* The existing path that `path` differs from only in letter case or, which sets `other_form`, in
   how its accents are stored. NULL if there is none. */
const char *re2d_path_lookalike(re2d_pool *pool, const char *path, bool *other_form);
/* The sorted names in a folder. */
re2d_texts re2d_list_folder(re2d_pool *pool, const char *folder);
/* All that is not a folder under `folder`, as relative paths in a fixed order. Links are not
 * followed. */
re2d_texts re2d_list_files(re2d_pool *pool, const char *folder);
/* Makes the folder and those above it. On failure errno says why. */
bool re2d_make_folders(const char *folder);
/* Removes a file, or a folder with all in it. Links are not followed. */
void re2d_remove_tree(const char *path);

/* The way from `folder` to `path`, with no absolute part. */
const char *re2d_path_from(re2d_pool *pool, const char *folder, const char *path);

/* Whether its extension is one of those that JSON files have. */
bool re2d_is_named_json(const char *path);
/* Whether it is one of the files that file managers leave in any folder that is opened. */
bool re2d_is_file_manager_litter(const char *path);

#endif
