/* A second world that can be edited apart from the first. */
#ifndef RE2D_WORLD_COPY_H
#define RE2D_WORLD_COPY_H

#include "world/world.h"

/* The copy owns all that an edit can change, and is not indexed. It shares labels, cells and
   look-up tables with `world`, which must outlive it. */
void re2d_world_copy(re2d_world *copy, const re2d_world *world);
void re2d_set_surface_color(re2d_world *world, int32_t surface, uint32_t color);

#endif
