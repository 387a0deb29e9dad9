/* A level's .re2dworld and .re2dlight. */
#ifndef RE2D_LIB_LEVEL_WORLD_H
#define RE2D_LIB_LEVEL_WORLD_H

#include "lib/level/lit_scene.h"

typedef struct {
    re2d_bytes text;
    re2d_bytes tables;
    re2d_payload payload;
} re2d_level_world_files;

/* The world as it was before the scene's edits, which the game makes itself; with baked light, with
   the level's skins and span light. False, with an error, if the engine would not load it. */
bool re2d_encode_level_world(re2d_pool *pool, const re2d_lit_scene *lit,
                             re2d_level_world_files *files);

#endif
