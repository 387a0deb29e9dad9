/* How the current runtime chooses among more lamps than it has room for. */
#ifndef RE2D_LIGHT_RANKING_H
#define RE2D_LIGHT_RANKING_H

#include "world/world.h"

/* The shadow lamps with the greatest intensity times radius squared. */
re2d_lamp_ranking re2d_rank_casters(const re2d_world *world);
/* The lamps that are brightest at the middle of a span. Its own ranking must be absent. */
re2d_lamp_ranking re2d_rank_span(const re2d_world *world, int32_t span);
/* From now on, each span that the lamp reaches goes by rank. */
void re2d_turn_to_ranks(re2d_world *world, int32_t slot);
/* Ranks the casters, and the lamps of each span that goes by rank. Reach must be up to date. */
void re2d_rank_lamps(re2d_world *world);

#endif
