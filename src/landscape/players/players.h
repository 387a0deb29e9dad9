/* "players": finding places for spawns, and making their pads and ports. */
#ifndef RE2D_LANDSCAPE_PLAYERS_PLAYERS_H
#define RE2D_LANDSCAPE_PLAYERS_PLAYERS_H

#include "landscape/players/shares.h"
#include "landscape/shaping/shaping.h"

typedef struct {
    uint8_t *drawbacks;   /* how poor a site for a spawn each vertex is */
    uint8_t *to_the_deep; /* steps to the open ocean */
    uint8_t *ocean;
    double pad_radius;
    re2d_ints spawns; /* vertices */
    re2d_ints ports;
} re2d_players;

/* How much further from the open ocean a vertex is than a shore that faces it. */
static inline int32_t re2d_steps_up_a_creek(const re2d_land *land, const re2d_players *players,
                                            size_t at)
{
    return RE2D_MAX(players->to_the_deep[at] - land->settings.shelf - 2, 0);
}

/* Finds first places on dressed land. False, with the reason, if the players do not fit. */
bool re2d_plan_players(re2d_pool *pool, const re2d_site *site, re2d_players *players);
/* Moves the spawns a little to even out the shares that were measured with them. */
void re2d_adjust_players(const re2d_site *site, const re2d_shares *shares, int32_t round,
                         re2d_players *players);
/* Levels the pads, finds the ports, and adds both to the land's objects. */
void re2d_found_players(re2d_site *site, re2d_players *players);
/* Clears and surfaces the pads, and opens a way to any port that obstacles shut off. */
void re2d_dress_players(re2d_site *site, const re2d_players *players);
/* Notes each port that lies in a rival's share, once those are measured. */
void re2d_judge_coasts(const re2d_site *site, const re2d_players *players);

#endif
