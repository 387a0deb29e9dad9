/* Outlines whose edges run along x or y, as polygon cells and rooms have them. */
#ifndef RE2D_COMPILE_OUTLINE_H
#define RE2D_COMPILE_OUTLINE_H

#include "base/boxes.h"
#include "base/diag.h"
#include "base/sort.h"

typedef struct {
    float (*points)[2];
    int32_t count;
} re2d_plan_outline;

/* An outline cut along every x and y that it has. */
typedef struct {
    re2d_floats lines[2];
    bool *inside;
    int32_t tiles; /* how many are inside */
} re2d_tiling;

/* Reports an outline that is slanted, touches itself, has no area or needs too many tiles. */
bool re2d_tile_outline(re2d_pool *pool, re2d_plan_outline outline, re2d_where where,
                       re2d_tiling *tiling, re2d_diags *diags);
/* The same verdict, without the tiles. */
bool re2d_check_outline(re2d_plan_outline outline, re2d_where where, re2d_diags *diags);
/* Around its points, at every height. */
re2d_box re2d_outline_box(re2d_plan_outline outline);
/* For the tile that starts at those lines; false off the grid. */
bool re2d_tile_is_inside(const re2d_tiling *tiling, int32_t column, int32_t row);

#endif
