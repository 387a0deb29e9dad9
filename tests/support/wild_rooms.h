/* Seeded random maps of rooms that fit no grid of voxels. */
#ifndef RE2D_TESTS_SUPPORT_WILD_ROOMS_H
#define RE2D_TESTS_SUPPORT_WILD_ROOMS_H

#include "base/pool.h"

/* A valid version 2 map with fractional sizes, polygons, sloping ceilings, skies, rooms right on
   others, stairs and slopes through floors, and solids across walls. It need not be walkable. */
const char *wild_rooms(re2d_pool *memory, uint32_t seed);

#endif
