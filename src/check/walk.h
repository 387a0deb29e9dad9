/* Where a player gets to on a floor, by walking, stepping and dropping. */
#ifndef RE2D_CHECK_WALK_H
#define RE2D_CHECK_WALK_H

#include "check/floor.h"

typedef enum {
    RE2D_UNREACHED,
    RE2D_REACHED,
    RE2D_TRAPPED /* reached, with no way back to the start */
} re2d_reach;

/* From one piece to another of a different span. */
typedef struct {
    int32_t from;
    int32_t to;
    float at[3]; /* where the feet leave the first */
} re2d_move;

/* A stretch of a piece's edge with nothing to stand on past it. */
typedef struct {
    re2d_edge edge;
    int32_t piece;
} re2d_brink;

typedef struct {
    const re2d_floor *floor;
    RE2D_LIST(re2d_move) moves;
    RE2D_LIST(re2d_brink) brinks;
    /* By piece: */
    int32_t *patches;  /* the lowest of the pieces of its span that it is joined to */
    re2d_reach *reach; /* set by re2d_walk_from() */
    int32_t *areas;    /* likewise: the lowest of the pieces of like reach that moves join it to */
} re2d_walk;

re2d_walk re2d_find_moves(re2d_pool *pool, const re2d_floor *floor);
/* With a `start` of -1 nothing is reached. */
void re2d_walk_from(re2d_pool *pool, re2d_walk *walk, int32_t start);

#endif
