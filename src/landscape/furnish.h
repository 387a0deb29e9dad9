/* All that a bake does between the coast and the light. */
#ifndef RE2D_LANDSCAPE_FURNISH_H
#define RE2D_LANDSCAPE_FURNISH_H

#include "landscape/shaping/shaping.h"

/* Places objects and players, builds roads, dresses the land and checks it. `wanted` holds the
   levels that the edits left before the coast's rules, or is NULL. Returns the relief, in `pool`;
   or NULL if the players do not fit or `progress` cancels. */
const float *re2d_furnish(re2d_pool *pool, re2d_site *site, const uint8_t *wanted,
                          const re2d_progress *progress, re2d_land_report *report);

#endif
