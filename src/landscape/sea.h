/* Coasts that a heightmap does not show plainly. */
#ifndef RE2D_LANDSCAPE_SEA_H
#define RE2D_LANDSCAPE_SEA_H

#include "landscape/heightmap.h"

/* Where a `flat` low area is only a sea floor that was cut off, a guess at the real sea's level.
   Otherwise NaN. */
double re2d_find_hidden_coast(const re2d_grid *grid, const re2d_grid_stats *stats, double flat);
/* Where the data ends high above the sea, as a watershed's does, sinks the land toward that edge,
   if on average it is higher than `lowest_wall`. `above` holds heights above the sea, and `grid`
   has the voids. */
void re2d_fade_void_edges(const re2d_grid *grid, const re2d_grid *above, double lowest_wall,
                          uint32_t seed);

#endif
