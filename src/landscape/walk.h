/* Where walkers can go on a landscape, and how far it is. */
#ifndef RE2D_LANDSCAPE_WALK_H
#define RE2D_LANDSCAPE_WALK_H

#include "landscape/land.h"

/* Who is walking. Dry land never reaches the plane's edge, so every step stays in it. */
typedef struct {
    const re2d_land *land;
    int32_t max_climb; /* 0 for any */
    bool clears_a_way; /* obstacles do not stop it */
} re2d_land_walker;

static inline re2d_land_walker re2d_walker_on(const re2d_land *land)
{
    return (re2d_land_walker){land, land->settings.max_climb, false};
}

static inline bool re2d_can_stand(const re2d_land_walker *w, size_t at)
{
    return w->clears_a_way ? w->land->level[at] >= RE2D_SEA_LEVEL : re2d_is_passable(w->land, at);
}

/* re2dl_can_step(), from a vertex on which the walker stands. */
static inline bool re2d_can_step(const re2d_land_walker *w, size_t from, size_t to)
{
    const int32_t rise = w->land->level[to] - w->land->level[from];
    return re2d_can_stand(w, to) &&
           (!w->max_climb || (rise <= w->max_climb && -rise <= w->max_climb));
}

static inline size_t re2d_object_vertex(const re2d_land *land, const re2d_land_object *object)
{
    return re2d_live_index(&land->lattice, object->x, object->y);
}

/* A walk from several starts at once. A vertex that two reach together is the earlier one's. */
typedef struct {
    int32_t *owner;  /* for each vertex, the start that reaches it first, from 1; or 0 */
    int32_t *steps;  /* from that start */
    re2d_ints order; /* the vertices reached, nearest first */
} re2d_land_reach;

/* A start on which the walker cannot stand reaches nothing. */
re2d_land_reach re2d_walk_land(re2d_pool *pool, const re2d_land_walker *walker,
                               const re2d_ints *starts, int32_t most_steps);
/* The neighbour of any vertex that was reached soonest, or 0 if none was. */
size_t re2d_nearest_reached(const re2d_land *land, const re2d_land_reach *reach, size_t at);

/* The parts of the land within which a walker can get anywhere. */
typedef struct {
    int32_t *region; /* for each vertex, from 1; or 0 */
    re2d_ints sizes; /* by region; that of 0 is 0 */
} re2d_walkable;

re2d_walkable re2d_find_walkable(re2d_pool *pool, const re2d_land_walker *walker);
/* Whether a dry vertex has a neighbour in `ocean`. */
bool re2d_touches_ocean(const re2d_land *land, const uint8_t *ocean, size_t at);
/* Reports spawns that cannot reach one another, and ports that are of no use. `in_play` is for a
   server's state, which is mended by patches. */
void re2d_check_ways(const re2d_land *land, bool in_play, re2d_diags *diags);

#endif
