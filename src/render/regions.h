/* The current runtime's regions, which hide cells before any portal is looked through. */
#ifndef RE2D_RENDER_REGIONS_H
#define RE2D_RENDER_REGIONS_H

#include "world/face.h"

/* By cell, whether an eye at that place in plan may see it. */
bool *re2d_find_allowed_cells(re2d_pool *pool, const re2d_world *world, const float eye[2]);

#endif
