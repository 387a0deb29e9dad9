/* A scene from its files: the documents, the world that they name, and their calls made on it. */
#ifndef RE2D_LIB_SCENE_SCENE_FILE_H
#define RE2D_LIB_SCENE_SCENE_FILE_H

#include "formats/scene/bindings.h"
#include "formats/scene/description.h"
#include "lib/world/world_file.h"

/* Gives the file to load for a world that a scene names, such as its bake. */
typedef struct {
    const char *(*find)(const void *context, const char *path);
    const void *context;
} re2d_world_finder;

/* A zeroed one may be freed. It is large and points into itself: keep it in one place. */
typedef struct {
    re2d_pool pool;
    re2d_diags *diags;
    re2d_scene_parts parts; /* none for a world by itself */
    re2d_world_file world;
    re2d_scene scene;
    re2d_scene_entries material_entries; /* in the order of the scene's materials */
    re2d_scene_entries decal_entries;    /* one a surface, those that have expired too */
    re2d_scene_entry sky_entry;
    re2d_scene_edits edits;
    bool has_baked_light; /* then `scene` is still unlit: see lib/level/lit_scene.h */
    re2d_level_settings baked_light;
    float time;
    re2d_named_cameras cameras; /* "camera" is the one with no name, and comes first */
    int32_t size[2];            /* 0 unless given */
    re2d_view view;
    int32_t storey;
    const cJSON *queries;
} re2d_scene_file;

/* Each takes a scene, or a world by itself, and reads through `options->files`. `finder` may be
   NULL. The scene comes back settled; prepare it to draw it. Free `file` whatever the result. */
bool re2d_scene_load(re2d_scene_file *file, const char *path, const re2d_world_options *options,
                     const re2d_world_finder *finder, re2d_diags *diags);
/* Takes over `json`. */
bool re2d_scene_from_json(re2d_scene_file *file, re2d_json *json, const re2d_world_options *options,
                          const re2d_world_finder *finder);
void re2d_scene_file_free(re2d_scene_file *file);

/* Its bindings, for a file at `path`. */
void re2d_write_bindings(re2d_writer *w, const re2d_scene_file *file, const char *path);

#endif
