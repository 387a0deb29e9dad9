/* Bindings: the calls of a scene for one bake. They have a scene's own keys with
   indices for selectors, so a game makes the engine's calls straight from them, and a scene can
   include them again. */
#ifndef RE2D_FORMATS_SCENE_BINDINGS_H
#define RE2D_FORMATS_SCENE_BINDINGS_H

#include "formats/json/writer.h"
#include "scene/scene.h"

/* An entry of a scene as it was written, for handing on to a game. */
typedef struct {
    const cJSON *node;
    const char *file; /* the document, which its paths are relative to */
    int32_t index;    /* of the surface, span or portal that it was applied to */
    bool moved;       /* a decal on a piece of a wall has `at` in place of its own "u" and "v" */
    float at[2];
} re2d_scene_entry;

typedef RE2D_LIST(re2d_scene_entry) re2d_scene_entries;

/* What a scene changes of its world, in the order of the calls. */
typedef struct {
    bool lighting;
    re2d_scene_entries spans;
    re2d_scene_entries portals;
    re2d_scene_entries lamps;
    bool heights_only; /* the spans' light and fog are in the world already */
} re2d_scene_edits;

typedef struct {
    const re2d_scene *scene;
    uint64_t checksum;
    re2d_scene_entries materials;
    re2d_scene_entries decals;
    re2d_scene_entry sky;
    re2d_scene_edits edits;
    /* The path to write for one that `file` holds. */
    const char *(*relocate)(void *context, const char *file, const char *path);
    void *context;
} re2d_bindings;

void re2d_encode_bindings(re2d_writer *w, const re2d_bindings *bindings);
/* Its parts, as members of the object being written: "surfaces"; "decals" and the edits that there
   are; and the members of "ids". */
void re2d_write_bound_surfaces(re2d_writer *w, const re2d_scene *scene);
void re2d_write_bound_edits(re2d_writer *w, const re2d_bindings *bindings);
void re2d_write_bound_ids(re2d_writer *w, const re2d_world *world);

#endif
