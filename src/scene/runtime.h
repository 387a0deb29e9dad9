/* What sets the engine's current release apart from its contract, where a scene has a say. */
#ifndef RE2D_SCENE_RUNTIME_H
#define RE2D_SCENE_RUNTIME_H

#include "scene/scene.h"

#define RE2D_RUNTIME_REGION_SIZE 512.0F

typedef struct {
    int32_t lamps;
    int32_t materials;
    int32_t decals; /* that may be added: the current runtime drops one to make room */
    int32_t texture_side;
} re2d_runtime_limits;

re2d_runtime_limits re2d_limits_of(re2d_runtime runtime);

/* What the game would find in the world's file. */
typedef struct {
    bool native;       /* no bake, so it has no lists of lamps, and they are ranked at once */
    float region_size; /* out of range for the runtime's own */
} re2d_world_as_loaded;

/* For a scene that has not been edited yet. */
void re2d_scene_use_current_runtime(re2d_scene *scene, re2d_world_as_loaded loaded);

#endif
