/* Making one lamp's shadow table. */
#ifndef RE2D_LIGHT_SHADOW_ROWS_H
#define RE2D_LIGHT_SHADOW_ROWS_H

#include "light/shadows.h"

/* The world must be indexed, and the lamp's reach up to date. The table's lists are in `pool`.
   With more than `any_doors_surfaces` in range, it is for the doors as they are. */
re2d_shadow_table re2d_make_shadow_table(re2d_pool *pool, const re2d_world *world,
                                         const re2d_lamp *lamp, int32_t any_doors_surfaces);

#endif
