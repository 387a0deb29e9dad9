/* What keeps a player from the places that a walk did not reach, and by how much. */
#ifndef RE2D_CHECK_OBSTACLES_H
#define RE2D_CHECK_OBSTACLES_H

#include "check/walk.h"

/* A zeroed obstacle is none. Each shortfall is 0 unless it is at fault. */
typedef struct {
    bool found;
    re2d_vec at;
    int32_t opening;  /* or -1 */
    int32_t walls[2]; /* the wall at fault and, of a narrow gap, the one facing it; or -1 */
    int32_t beyond;   /* the span that it keeps the player out of, or -1 */
    const re2d_place *short_incline; /* stairs or a slope that end below that span; or NULL */
    double too_high;
    double too_low;
    double too_narrow;
    bool is_narrow; /* even if by nothing: a body as wide as the gap does not pass */
    bool is_sill;   /* the step is onto no floor, but a window's sill or a railing */
    bool is_solid;  /* a wall with no way over, under or around it here */
} re2d_obstacle;

typedef struct {
    const re2d_walk *walk;
    re2d_pool *pool;
    re2d_obstacle *by_span;  /* the worst on the best way there through openings */
    int32_t *next_in_area;   /* by piece; 0 ends the chain */
    re2d_obstacle **by_area; /* around it; made when first asked for */
    re2d_ints walls;
} re2d_obstacles;

re2d_obstacles re2d_find_obstacles(re2d_pool *pool, const re2d_walk *walk);
/* The obstacle that is easiest to mend on the way to a point of a span, which is on `piece` or,
   with -1, where the body does not fit. */
re2d_obstacle re2d_obstacle_before(re2d_obstacles *obstacles, int32_t span, int32_t piece,
                                   re2d_vec point);
/* What keeps the body from standing at a point of a span. */
re2d_obstacle re2d_obstacle_at(re2d_obstacles *obstacles, int32_t span, re2d_vec point);
/* How unlikely it is to be the fault: the sum of its shortfalls, but more for a sill, most for a
   solid, and infinite if there is none. */
double re2d_obstacle_size(const re2d_obstacle *obstacle);

#endif
