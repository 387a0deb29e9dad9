/* The walkable land in few enough pieces to share it out thousands of times. A district is what
   hangs together within one block of the lattice. */
#ifndef RE2D_LANDSCAPE_PLAYERS_DISTRICTS_H
#define RE2D_LANDSCAPE_PLAYERS_DISTRICTS_H

#include "landscape/players/players.h"
#include "landscape/walk.h"

typedef struct {
    int32_t size;
    int32_t site;       /* its best vertex for a spawn */
    bool on_ocean;      /* and not up a creek */
    int32_t first_link; /* its links end where the next district's start */
} re2d_district;

typedef struct {
    int32_t side; /* of a block */
    int32_t count;
    re2d_district *at; /* with one more after the last */
    re2d_ints links;
    int32_t *of_vertex; /* from 1; or 0 */
    int64_t land;
} re2d_districts;

/* Divides what can be walked to from `starts` into about `wanted` districts. */
re2d_districts re2d_divide_land(re2d_pool *pool, const re2d_land *land, const re2d_ints *starts,
                                const re2d_players *players, int32_t wanted);

/* How hard to look for better places. */
typedef struct {
    int32_t districts;
    int32_t tries;
    bool roams;      /* a spawn may move anywhere on its island, and not only nearby */
    double equality; /* its weight against standing apart and central, which have about 1 */
    double coast;    /* the weight of having one's own, and near */
    uint32_t seed;
} re2d_effort;

/* Moves spawns so that they stand far apart, on good sites, with equal shares. `measured`, unless
   NULL, is the land that each really has now, which corrects what the districts say. */
void re2d_balance_spawns(const re2d_land *land, const int32_t *measured, const re2d_effort *effort,
                         re2d_players *players);

#endif
