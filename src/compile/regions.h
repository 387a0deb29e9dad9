/* Streaming regions: the occupied squares of a grid over a map's written cells. */
#ifndef RE2D_COMPILE_REGIONS_H
#define RE2D_COMPILE_REGIONS_H

#include "world/world.h"

typedef struct {
    float size;
    int32_t columns;
    int32_t rows;
    re2d_ints cells;         /* how many each region has, row by row */
    int64_t connected_pairs; /* ordered pairs of regions that portals join, however indirectly */
    int32_t unreachable;     /* regions not joined to the first */
} re2d_regions;

bool re2d_find_regions(re2d_pool *pool, const re2d_world *draft, float size, re2d_where where,
                       re2d_regions *regions, re2d_diags *diags);

#endif
