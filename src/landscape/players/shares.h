/* What each spawn gets: the land that it reaches first, and what lies there. */
#ifndef RE2D_LANDSCAPE_PLAYERS_SHARES_H
#define RE2D_LANDSCAPE_PLAYERS_SHARES_H

#include "landscape/land.h"

/* The most that shares may differ, most less least, as a part of their mean. */
#define RE2D_FAIR_SPREAD 0.15

typedef struct {
    int32_t object;
    int32_t land;
    int32_t to_rival; /* steps on foot to the nearest; -1 if none can be reached */
    int32_t to_port;
    int32_t *resources; /* a count for each of the shares' `resource_ids` */
} re2d_share;

typedef struct {
    RE2D_LIST(re2d_share) spawns;
    re2d_ints resource_ids; /* those in the catalogue or on the land */
} re2d_shares;

/* Also sets the land's territory, if it has a spawn. */
re2d_shares re2d_measure_shares(re2d_pool *pool, re2d_land *land);
double re2d_share_spread(const re2d_shares *shares);
/* Reports unequal shares, and land that is much of it under water. */
void re2d_judge_shares(const re2d_land *land, const re2d_shares *shares, re2d_where where,
                       re2d_diags *diags);

/* Notes the longest walk to a port, if it is far longer than the shortest. */
void re2d_judge_port_walks(const re2d_land *land, const re2d_shares *shares, re2d_where where,
                           re2d_diags *diags);

#endif
