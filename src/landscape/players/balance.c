/* Seeded hill climbing: one spawn moves at a time, and the move stays if the whole is better. */
#include "base/noise.h"
#include "landscape/players/districts.h"

#include <string.h>

/* The weights of what is wrong with a placing. */
#define CROWDED 3.0
#define OFF_CENTRE 1.0
#define POOR_SITE 0.02

typedef struct {
    int32_t district;
    int32_t island;
    double correction;
    double land;
    int32_t to_rival; /* in districts */
    int32_t to_coast; /* likewise, within its own land */
} player;

typedef struct {
    re2d_pool pool;
    const re2d_land *land;
    const uint8_t *drawbacks;
    re2d_districts districts;
    player *players;
    int32_t count;
    double width; /* of a fair share, in steps */
    const re2d_effort *effort;
    uint8_t *owner;
    int32_t *steps;
    int32_t *queue;
} balancer;

/* Sets each player's land and way to a rival. Returns the sum of all vertices' steps from home. */
static double share_out(const balancer *b)
{
    const re2d_districts *d = &b->districts;
    int32_t end = 0;
    double walked = 0;
    memset(b->owner, 0, (size_t)d->count);
    for (int32_t i = 0; i < b->count; i++) {
        player *p = &b->players[i];
        p->land = p->correction;
        p->to_coast = INT16_MAX;
        p->to_rival = b->owner[p->district] ? 0 : INT16_MAX;
        if (b->owner[p->district])
            continue;
        b->owner[p->district] = (uint8_t)(i + 1);
        b->steps[p->district] = 0;
        b->queue[end++] = p->district;
    }
    for (int32_t next = 0; next < end; next++) {
        const int32_t from = b->queue[next];
        player *p = &b->players[b->owner[from] - 1];
        p->land += d->at[from].size;
        if (d->at[from].on_ocean)
            p->to_coast = RE2D_MIN(p->to_coast, b->steps[from]);
        walked += (double)d->at[from].size * b->steps[from];
        for (int32_t k = d->at[from].first_link; k < d->at[from + 1].first_link; k++) {
            const int32_t to = d->links.at[k];
            if (!b->owner[to]) {
                b->owner[to] = b->owner[from];
                b->steps[to] = b->steps[from] + 1;
                b->queue[end++] = to;
            } else if (b->owner[to] != b->owner[from]) {
                p->to_rival = RE2D_MIN(p->to_rival, b->steps[from] + 1 + b->steps[to]);
            }
        }
    }
    return walked * d->side;
}

static double badness(const balancer *b)
{
    const double total = (double)b->districts.land;
    const double walked = share_out(b);
    double squares = 0;
    double sites = 0;
    for (const player *p = b->players; p < b->players + b->count; p++) {
        const double off = p->land * b->count / total - 1;
        const double crowding = RE2D_MAX(1 - p->to_rival * b->districts.side / b->width, 0);
        squares += off * off;
        const double inland = RE2D_MIN(p->to_coast * b->districts.side / b->width, 1.5);
        sites += b->effort->coast * inland * inland + CROWDED * crowding * crowding +
                 POOR_SITE * b->drawbacks[b->districts.at[p->district].site];
    }
    return b->effort->equality * sqrt(squares / b->count) + sites / b->count +
           OFF_CENTRE * walked / total / b->width;
}

/* A district of the player's island, more often near than far; or -1. */
static int32_t propose(const balancer *b, const int32_t *islands, const player *p, int32_t attempt)
{
    const re2d_effort *effort = b->effort;
    const re2d_districts *d = &b->districts;
    const double chance = re2d_random(attempt, 1, effort->seed);
    const double range =
        1.5 * d->side + chance * chance * chance * b->width * (effort->roams ? 3 : 0.25);
    const double down = (2 * re2d_random(attempt, 2, effort->seed) - 1) * range;
    const double across = (2 * re2d_random(attempt, 3, effort->seed) - 1) * range + down / 2;
    const size_t from = (size_t)d->at[p->district].site;
    const size_t to = re2d_live_index(
        &b->land->lattice, re2d_floor_in(re2d_x_of(b->land, from) + across + 0.5, -1, INT16_MAX),
        re2d_floor_in(re2d_y_of(b->land, from) + down + 0.5, -1, INT16_MAX));
    const int32_t district = d->of_vertex[to] - 1;
    return district >= 0 && district != p->district && islands[district] == p->island ? district
                                                                                      : -1;
}

/* Numbers each district by the first player who can walk to it. */
static int32_t *find_islands(balancer *b)
{
    const re2d_districts *d = &b->districts;
    int32_t *islands = RE2D_NEW(&b->pool, int32_t, d->count);
    for (int32_t i = 0; i < b->count; i++) {
        const int32_t home = b->players[i].district;
        int32_t end = islands[home] == 0;
        b->queue[0] = home;
        islands[home] = b->players[i].island = end ? i + 1 : islands[home];
        for (int32_t next = 0; next < end; next++) {
            const re2d_district *from = &d->at[b->queue[next]];
            for (int32_t k = from->first_link; k < from[1].first_link; k++) {
                if (islands[d->links.at[k]])
                    continue;
                islands[d->links.at[k]] = i + 1;
                b->queue[end++] = d->links.at[k];
            }
        }
    }
    return islands;
}

static void climb(balancer *b, re2d_ints *spawns)
{
    const int32_t *islands = find_islands(b);
    double least = badness(b);
    for (int32_t attempt = 0; attempt < b->effort->tries; attempt++) {
        player *p = &b->players[attempt % b->count];
        const int32_t home = p->district;
        const int32_t proposed = propose(b, islands, p, attempt);
        if (proposed < 0)
            continue;
        p->district = proposed;
        const double found = badness(b);
        if (found < least)
            spawns->at[p - b->players] = b->districts.at[proposed].site;
        else
            p->district = home;
        least = RE2D_MIN(least, found);
    }
}

void re2d_balance_spawns(const re2d_land *land, const int32_t *measured, const re2d_effort *effort,
                         re2d_players *players)
{
    re2d_ints *spawns = &players->spawns;
    balancer b = {
        .land = land, .drawbacks = players->drawbacks, .count = spawns->count, .effort = effort};
    b.districts = re2d_divide_land(&b.pool, land, spawns, players, effort->districts);
    b.width = sqrt((double)b.districts.land / b.count);
    b.players = RE2D_NEW(&b.pool, player, b.count);
    b.owner = RE2D_NEW(&b.pool, uint8_t, b.districts.count);
    b.steps = RE2D_NEW(&b.pool, int32_t, b.districts.count);
    b.queue = RE2D_NEW(&b.pool, int32_t, b.districts.count);
    bool all_stand = true;
    for (int32_t i = 0; i < b.count; i++) {
        b.players[i].district = b.districts.of_vertex[spawns->at[i]] - 1;
        all_stand &= b.players[i].district >= 0;
    }
    if (all_stand) {
        share_out(&b);
        for (int32_t i = 0; measured && i < b.count; i++)
            b.players[i].correction = measured[i] - b.players[i].land;
        climb(&b, spawns);
    }
    re2d_pool_free(&b.pool);
}
