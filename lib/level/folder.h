/* The level folder: all that a game needs of one scene. */
#ifndef RE2D_LIB_LEVEL_FOLDER_H
#define RE2D_LIB_LEVEL_FOLDER_H

#include "formats/level/documents.h"
#include "lib/level/lit_scene.h"

typedef struct {
    uint64_t checksum;
    int32_t wire_version;
    int32_t textures;
    int64_t texture_bytes; /* decoded */
} re2d_level_summary;

/* Refuses, with an error, a path that holds anything but an earlier level. Saving asks again. */
bool re2d_may_replace_level(const re2d_files *files, const char *path, re2d_diags *diags);
/* Reports what a preview shows but a game cannot be given. */
void re2d_check_for_game(const re2d_scene_file *file);
/* `lit` has its shown scene, made with default options. The folder is swapped in whole. */
bool re2d_level_save(const re2d_lit_scene *lit, const re2d_files *files, const char *path,
                     re2d_level_summary *summary);

bool re2d_is_level_folder(const char *path);
/* Whether the folder's files belong together. `file` is its scene.json. Fills `map` if it has
   baked light. */
bool re2d_check_level(const re2d_scene_file *file, re2d_files *files, const char *path,
                      re2d_lightmap *map);

#endif
