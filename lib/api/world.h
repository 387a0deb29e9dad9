/* What stands behind a public world. */
#ifndef RE2D_LIB_API_WORLD_H
#define RE2D_LIB_API_WORLD_H

#include "lib/api/context.h"
#include "lib/level/lit_scene.h"

struct re2db_world {
    re2d_pool pool; /* holds this struct too */
    re2db_context *context;
    re2d_scene_file file;
    re2d_lit_scene lit; /* its shown scene is the one that calls ask, edit and draw */
};

/* False, with the reason reported, if `options` are wrong. They may be NULL. */
bool re2d_take_world_options(re2db_context *context, const re2db_world_options *options,
                             re2d_world_options *taken);
/* Likewise for a camera. */
bool re2d_take_camera(re2db_context *context, const re2db_camera *camera, re2d_camera *taken);

#endif
