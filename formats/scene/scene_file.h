/* Scene files: a world, the calls that a game makes on it, and cameras. */
#ifndef RE2D_FORMATS_SCENE_SCENE_FILE_H
#define RE2D_FORMATS_SCENE_SCENE_FILE_H

#include "formats/json/fields.h"
#include "formats/world/world_file.h"
#include "render/frame.h"

typedef struct {
    const char *name;
    re2d_camera camera;
    re2d_where where;
} re2d_named_camera;

/* A material, sky or decal as it was written, for handing on to a game. */
typedef struct {
    const cJSON *node;
    const char *file;
    int32_t surface;
} re2d_scene_entry;

typedef RE2D_LIST(re2d_scene_entry) re2d_scene_entries;

/* Gives the file to load for a world that a scene names, such as its bake. */
typedef struct {
    const char *(*find)(const void *context, const char *path);
    const void *context;
} re2d_world_finder;

/* A zeroed one may be freed. It is large and points into itself: keep it in one place. */
typedef struct {
    re2d_pool pool;
    re2d_diags *diags;
    RE2D_LIST(re2d_json *) parts; /* its documents: includes before what includes them */
    re2d_world_file world;
    re2d_scene scene;
    re2d_material materials[RE2D_MAX_MATERIALS];
    re2d_scene_entries material_entries;
    re2d_scene_entries decal_entries;
    re2d_scene_entry sky_entry;
    RE2D_LIST(re2d_named_camera) cameras; /* "camera" is the one with no name, and comes first */
    int32_t size[2];                      /* 0 unless given */
    re2d_view view;
    int32_t storey;
    const cJSON *queries;
} re2d_scene_file;

/* Whether a document names a world or a landscape to draw, rather than being one. */
bool re2d_is_scene(const re2d_json *json);
/* Takes over `json`, which may also be a world by itself. The scene comes back prepared. */
bool re2d_scene_from_json(re2d_scene_file *file, re2d_json *json, const re2d_world_options *options,
                          const re2d_world_finder *finder);
void re2d_scene_file_free(re2d_scene_file *file);

/* The parts of re2d_scene_from_json(), each for one document. */
void re2d_read_materials(re2d_scene_file *file, const re2d_json *json);
void re2d_read_surfaces(re2d_scene_file *file, const re2d_json *json);
void re2d_read_sky(re2d_scene_file *file, const re2d_json *json);
void re2d_read_decals(re2d_scene_file *file, const re2d_json *json, float time);
void re2d_read_sprites(re2d_scene_file *file, const re2d_json *json);

/* The look by this bake's indices, with paths relative to `path`. */
void re2d_write_bindings(re2d_writer *w, const re2d_scene_file *file, const char *path);

#endif
