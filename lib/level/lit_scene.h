/* A loaded scene with its baked light, made only as far as it is needed. */
#ifndef RE2D_LIB_LEVEL_LIT_SCENE_H
#define RE2D_LIB_LEVEL_LIT_SCENE_H

#include "lib/scene/scene_file.h"

/* Zeroed options give the scene as the game shows it. */
typedef struct {
    re2d_files *files; /* for a lightmap that is stored beside the world; NULL for the disk */
    const re2d_progress *progress;
    bool portable;
    bool draft;       /* whatever quality the scene asks for */
    bool self_lit;    /* see re2d_level_settings */
    bool white;       /* show light on white. This changes the file's scene, as does `solo` */
    const char *solo; /* the id of the only lamp that shines, or "sun" */
    /* If set, it stands in for re2d_bake_light(), as for one who keeps lightmaps. */
    bool (*bake)(void *user, const re2d_light_settings *settings, re2d_lightmap *map);
    void *user;
} re2d_light_options;

/* Starts as `{.file = file, .options = options}`; a zeroed one may be freed. The file outlives it.
   It is large and points into itself: keep it in one place. */
typedef struct {
    re2d_scene_file *file;
    re2d_light_options options;
    re2d_level_settings settings;
    re2d_lightmap map;
    re2d_level level;
    bool has_map;
    re2d_scene *shown;
} re2d_lit_scene;

/* Each does its work once. They fail with an error, or with none if cancelled. */

/* Bakes the scene's light, or else reads what a level has stored. Having neither is an error. */
bool re2d_need_lightmap(re2d_lit_scene *lit);
/* The scene to draw: the level if the file asks for baked light, else its own. NULL on failure. */
re2d_scene *re2d_shown_scene(re2d_lit_scene *lit);
void re2d_lit_scene_free(re2d_lit_scene *lit);

/* The lightmap beside the file's world, if that is a bake. Only an unreadable file is reported. */
re2d_light_state re2d_read_stored_lightmap(const re2d_scene_file *file, re2d_files *files,
                                           re2d_lightmap *map);
/* Linear light before exposure: with a `normal`, on the face through the point that looks that
   way; with NULL, in the air. False where there is none. Needs the lightmap. */
bool re2d_baked_light_at(re2d_lit_scene *lit, const float point[3], const float *normal,
                         float light[3]);

#endif
