/* Which span of each cell a plan shows. A storey is the nth span from the ground, and a room that a
   solid fills still counts, so that the floor over a pillar stays with the floor around it. */
#ifndef RE2D_RENDER_STOREYS_H
#define RE2D_RENDER_STOREYS_H

#include "world/world.h"

/* The most spans that any cell has. */
int32_t re2d_storey_count(const re2d_world *world);
/* By cell: its span on that storey, or -1. */
int32_t *re2d_storey_spans(re2d_pool *pool, const re2d_world *world, int32_t storey);

#endif
