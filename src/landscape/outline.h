/* Coasts that an outline gives, and not the heights: a land mask's, or the edge of the data. A
   `field` holds heights in steps. */
#ifndef RE2D_LANDSCAPE_OUTLINE_H
#define RE2D_LANDSCAPE_OUTLINE_H

#include "landscape/mask.h"

/* A sea level that suits the mask: most of its coast stands a little above it. NaN if it has no
   coast. */
double re2d_sea_level_of_mask(const re2d_grid *heights, const re2d_mask *land_mask,
                              const re2d_placement *place);
/* Makes land exactly where the mask holds, and brings high ground down to its coast. */
void re2d_follow_land_mask(const re2d_land *land, const re2d_mask *land_mask,
                           const re2d_placement *place, float *field);
/* Brings down ground that would end in a wall where the voids of `heights` begin. Returns how many
   vertices of such a wall there are; with `only_count`, nothing is changed. */
int64_t re2d_fade_into_voids(const re2d_land *land, const re2d_grid *heights,
                             const re2d_placement *place, uint32_t seed, bool only_count,
                             float *field);

#endif
