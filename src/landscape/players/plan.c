/* Which islands the players get, and where on them they start. */
#include "base/noise.h"
#include "base/sort.h"
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/players/districts.h"
#include "landscape/players/players.h"

#include <stdlib.h>

enum {
    SMALLEST_SHARE = 200, /* vertices: a pad, a port and a little room */
    SHORE_ROOM = 8,       /* steps from the water within which a pad would not be level */
    ROUGH_RADIUS = 3,
    COARSE_DISTRICTS = 2500,
    FINE_DISTRICTS = 20000,
    COARSE_TRIES = 120, /* for each player, as is the next */
    FINE_TRIES = 50,
    ROUNDS_A_LAYOUT = 4 /* after which the spawns are laid out afresh */
};

/* Islands are used together only if their players' shares come out this close. */
#define ISLAND_SPREAD 0.08
#define EQUALITY 5.0

static uint8_t drawback_of(const re2d_land *land, const uint8_t *to_water, int32_t x, int32_t y)
{
    const size_t at = re2dl_index(&land->lattice, x, y);
    int32_t rough = 0;
    for (int32_t i = 0; i < 6; i++) {
        const size_t beside = re2d_live_index(&land->lattice, x + ROUGH_RADIUS * re2dl_step_x(i),
                                              y + ROUGH_RADIUS * re2dl_step_y(i));
        rough += abs(land->level[beside] - land->level[at]);
    }
    const int32_t wet = RE2D_MAX(SHORE_ROOM - to_water[at], 0);
    return (uint8_t)RE2D_MIN(rough / 2 + 3 * wet * wet + land->level[at] / 16, UINT8_MAX);
}

static void survey(re2d_pool *pool, const re2d_site *site, re2d_players *players)
{
    const re2d_land *land = site->land;
    players->drawbacks = RE2D_NEW(pool, uint8_t, land->count);
#pragma omp parallel for
    for (int32_t y = 0; y < land->lattice.rows; y++)
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(&land->lattice, y); x++)
            players->drawbacks[re2dl_index(&land->lattice, x, y)] =
                drawback_of(land, site->to_water, x, y);
    players->ocean = RE2D_NEW(pool, uint8_t, land->count);
    players->to_the_deep = RE2D_NEW(pool, uint8_t, land->count);
    re2d_find_ocean(land, players->ocean);
    for (size_t at = 0; at < land->count; at++)
        players->to_the_deep[at] = players->ocean[at] && land->level[at] == 0 ? 0 : UINT8_MAX;
    re2d_spread_distance(&land->lattice, players->to_the_deep);
}

/* The regions on the ocean, largest first; the key is the size, negated. */
static re2d_ranking rank_islands(re2d_pool *pool, const re2d_land *land, const uint8_t *ocean,
                                 const re2d_walkable *regions)
{
    re2d_ranking islands = {0};
    bool *listed = RE2D_NEW(pool, bool, regions->sizes.count);
    for (size_t at = 0; at < land->count; at++) {
        const int32_t region = regions->region[at];
        if (!region || listed[region] || !re2d_touches_ocean(land, ocean, at))
            continue;
        listed[region] = true;
        RE2D_PUSH(pool, islands, (re2d_ranked){-regions->sizes.at[region], region});
    }
    re2d_sort_ranking(&islands);
    return islands;
}

/* Gives each player in turn to that of the first `used` islands which then has most for each.
   Returns the least share, or 0 if the shares are too unequal. */
static double apportion(const re2d_ranking *islands, int32_t used, int32_t players,
                        int32_t quotas[RE2D_MAX_PLAYERS])
{
    for (int32_t i = 0; i < RE2D_MAX_PLAYERS; i++)
        quotas[i] = i < used;
    for (int32_t given = used; given < players; given++) {
        int32_t best = 0;
        for (int32_t i = 1; i < used; i++)
            if (islands->at[i].key / (quotas[i] + 1) < islands->at[best].key / (quotas[best] + 1))
                best = i;
        quotas[best]++;
    }
    double least = INFINITY;
    double most = 0;
    for (int32_t i = 0; i < used; i++) {
        least = RE2D_MIN(least, -islands->at[i].key / quotas[i]);
        most = RE2D_MAX(most, -islands->at[i].key / quotas[i]);
    }
    return most - least <= ISLAND_SPREAD * least ? least : 0;
}

/* Spreads spawns evenly through an island's vertices, for the balancing to start from. */
static void seed_island(re2d_pool *pool, const re2d_land *land, const re2d_walkable *regions,
                        int32_t region, int32_t quota, re2d_ints *spawns)
{
    const int64_t size = regions->sizes.at[region];
    int64_t seen = 0;
    int64_t placed = 0;
    for (size_t at = 0; at < land->count && placed < quota; at++) {
        if (regions->region[at] != region || 2 * quota * ++seen < (2 * placed + 1) * size)
            continue;
        RE2D_PUSH(pool, *spawns, (int32_t)at);
        placed++;
    }
}

/* Equal land matters more than a coast for each, so later layouts ask less for that. */
static double coast_weight(int32_t round)
{
    static const double weights[] = {0.6, 0.6, 0.2, 0};
    return weights[RE2D_MIN(round / ROUNDS_A_LAYOUT, RE2D_COUNT(weights) - 1)];
}

/* Compact shares come first, and equal ones by degrees: asked for at once, equality settles for
   slivers, which any felled tree tips. */
static void lay_out(const re2d_site *site, re2d_players *players, double coast, uint32_t seed)
{
    static const double equalities[] = {0.2, 1, 2.5, EQUALITY};
    for (int32_t i = 0; i < RE2D_COUNT(equalities); i++) {
        const re2d_effort effort = {
            COARSE_DISTRICTS,     COARSE_TRIES * players->spawns.count, true, equalities[i], coast,
            re2d_hash(i, 0, seed)};
        re2d_balance_spawns(site->land, NULL, &effort, players);
    }
    /* They are numbered from north to south. */
    re2d_sort_ints(players->spawns.at, players->spawns.count);
}

static bool refuse(const re2d_site *site, const re2d_ranking *islands)
{
    const int32_t players = site->recipe->players;
    re2d_report(site->diags, RE2D_D_NO_ROOM_FOR_PLAYERS, RE2D_AT(site->recipe->origin, "players"),
                "room for %d takes %d walkable vertices, in one piece on the ocean or in equal "
                "islands, and the largest piece has %.0f",
                players, players * SMALLEST_SHARE, islands->count ? -islands->at[0].key : 0);
    return false;
}

bool re2d_plan_players(re2d_pool *pool, const re2d_site *site, re2d_players *players)
{
    const re2d_land *land = site->land;
    const int32_t count = site->recipe->players;
    survey(pool, site, players);
    re2d_pool scratch = {0};
    const re2d_land_walker walker = re2d_walker_on(land);
    const re2d_walkable regions = re2d_find_walkable(&scratch, &walker);
    const re2d_ranking islands = rank_islands(&scratch, land, players->ocean, &regions);
    int32_t quotas[RE2D_MAX_PLAYERS];
    int32_t used = 0;
    double share = 0;
    for (int32_t tried = 1; tried <= RE2D_MIN(islands.count, count); tried++) {
        const double least = apportion(&islands, tried, count, quotas);
        used = least > share ? tried : used;
        share = RE2D_MAX(share, least);
    }
    const bool fits = share >= SMALLEST_SHARE || refuse(site, &islands);
    if (fits) {
        apportion(&islands, used, count, quotas);
        for (int32_t i = 0; i < used; i++)
            seed_island(pool, land, &regions, islands.at[i].index, quotas[i], &players->spawns);
        players->pad_radius = RE2D_CLAMP(sqrt(share) / 16, 2.1, 5.1);
        lay_out(site, players, coast_weight(0), site->recipe->seed);
    }
    re2d_pool_free(&scratch);
    return fits;
}

void re2d_adjust_players(const re2d_site *site, const re2d_shares *shares, int32_t round,
                         re2d_players *players)
{
    const int32_t count = players->spawns.count;
    const int32_t stage = round % ROUNDS_A_LAYOUT;
    const uint32_t seed = re2d_hash(round, 1, site->recipe->seed);
    if (stage == ROUNDS_A_LAYOUT - 1) {
        lay_out(site, players, coast_weight(round + 1), seed);
        return;
    }
    int32_t measured[RE2D_MAX_PLAYERS];
    for (int32_t i = 0; i < count; i++)
        measured[i] = shares->spawns.at[i].land;
    const re2d_effort effort = {FINE_DISTRICTS << stage,
                                FINE_TRIES * count,
                                re2d_share_spread(shares) > 2 * RE2D_FAIR_SPREAD,
                                EQUALITY,
                                coast_weight(round),
                                seed};
    re2d_balance_spawns(site->land, measured, &effort, players);
}
