/* Legal maps of shapes that once grew badly, as compact JSON. All but the last are walled in, with
   `lamps` shadow lamps that each reach the whole map. */
#ifndef RE2D_TESTS_SCENE_AWKWARD_MAPS_H
#define RE2D_TESTS_SCENE_AWKWARD_MAPS_H

#include "base/pool.h"

/* Open ground cut into about `count` cells; unless `joined`, with no portals between them. */
const char *grid_map(re2d_pool *pool, int32_t count, bool joined, int32_t lamps);
/* One corridor with `count` rooms along it. */
const char *comb_map(re2d_pool *pool, int32_t count, int32_t lamps);
/* A hall of about `count` walls, "w0" and on, each with the key `color_key`. */
const char *hall_map(re2d_pool *pool, int32_t count, const char *color_key);

#endif
