/* The JSON files of a level folder. */
#ifndef RE2D_FORMATS_LEVEL_DOCUMENTS_H
#define RE2D_FORMATS_LEVEL_DOCUMENTS_H

#include "formats/scene/bindings.h"
#include "formats/scene/description.h"
#include "level/level.h"

#define RE2D_LEVEL_WORLD "level.re2dworld"
#define RE2D_LEVEL_TABLES "level.re2dlight"
#define RE2D_LEVEL_SCENE "scene.json"
#define RE2D_LEVEL_BINDINGS "bindings.json"
#define RE2D_LEVEL_PROBES "probes.json"
#define RE2D_LEVEL_LOADER "re2d-level.js"

/* An image, and its path within the folder. */
typedef struct {
    re2d_image image;
    const char *path;
} re2d_level_image;

typedef RE2D_LIST(re2d_level_image) re2d_level_images;

typedef struct {
    re2d_bindings bindings;  /* its materials and sky are taken from the scene */
    const re2d_level *level; /* NULL without baked light */
    bool has_sky;
    re2d_level_images images; /* all that the scene shows */
    re2d_named_cameras cameras;
    int32_t size[2];
    float time;
} re2d_level_contents;

void re2d_encode_level_bindings(re2d_writer *w, const re2d_level_contents *contents);
/* With no key that the first release lacks, but for "runtime" under the current one. */
void re2d_encode_level_scene(re2d_writer *w, const re2d_level_contents *contents);
/* As text, since that is all that a game's scripts can read. */
void re2d_encode_probes(re2d_writer *w, const re2d_level_contents *contents,
                        const re2d_lightmap *map, float exposure);

#endif
