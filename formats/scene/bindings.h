/* Bindings: a scene's materials, sky and decals for one bake. They have a scene's own keys with
   indices for selectors, so a game makes the engine's calls straight from them, and a scene can
   include them again. */
#ifndef RE2D_FORMATS_SCENE_BINDINGS_H
#define RE2D_FORMATS_SCENE_BINDINGS_H

#include "formats/json/writer.h"
#include "scene/scene.h"

/* A material, sky or decal as it was written, for handing on to a game. */
typedef struct {
    const cJSON *node;
    const char *file; /* the document, which its paths are relative to */
    int32_t surface;  /* a decal's */
} re2d_scene_entry;

typedef RE2D_LIST(re2d_scene_entry) re2d_scene_entries;

typedef struct {
    const re2d_scene *scene;
    uint64_t checksum;
    re2d_scene_entries materials;
    re2d_scene_entries decals;
    re2d_scene_entry sky;
    /* The path to write for one that `file` holds. */
    const char *(*relocate)(void *context, const char *file, const char *path);
    void *context;
} re2d_bindings;

void re2d_encode_bindings(re2d_writer *w, const re2d_bindings *bindings);

#endif
