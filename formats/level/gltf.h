/* A scene as binary glTF 2.0: right-handed, Y up, and 32 units to the metre. */
#ifndef RE2D_FORMATS_LEVEL_GLTF_H
#define RE2D_FORMATS_LEVEL_GLTF_H

#include "formats/scene/description.h"
#include "level/level.h"

typedef struct {
    const re2d_scene *scene;
    const re2d_level *level; /* with self-lit pages, if the scene is one's; else NULL */
    re2d_named_cameras cameras;
    float aspect; /* width over height */
} re2d_gltf_source;

typedef struct {
    re2d_bytes bytes; /* none if they would be past the format's 4 GiB */
    int32_t faces;
    int32_t materials;
    int32_t images;
} re2d_gltf;

re2d_gltf re2d_encode_gltf(re2d_pool *pool, const re2d_gltf_source *source);

#endif
