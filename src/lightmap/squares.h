/* Divides one square of a sheet's grid into texels, along the walls that cross it. */
#ifndef RE2D_LIGHTMAP_SQUARES_H
#define RE2D_LIGHTMAP_SQUARES_H

#include "lightmap/layout.h"

/* Until its neighbours exist, a texel's `next` says where along that edge of its square it is open,
   in parts of this many. */
#define RE2D_EDGE_PARTS 65536

/* A stretch of a line on a grid: where a face stands on a sheet, or the edge of one that lies in
 * it. */
typedef struct {
    re2d_linear line; /* with a unit gradient (a, b) */
    double from;      /* its ends, as values of a * v - b * u */
    double to;
    bool wall;
} re2d_grid_cut;

typedef RE2D_LIST(re2d_grid_cut) re2d_grid_cuts;

typedef struct {
    re2d_polygon polygon;
    const re2d_light_face *face;
    double area;
    double middle[2];
    int32_t set; /* pieces of a set make one texel */
    int32_t texel;
} re2d_square_piece;

typedef struct {
    re2d_pool *pool; /* the layout's */
    re2d_layout *layout;
    const re2d_light_faces *faces;
    const re2d_samples *samples;
    int32_t corner[2];         /* of the block, on the sheet's grid */
    re2d_ints block_faces;     /* ascending */
    re2d_grid_cuts block_cuts; /* on the sheet's grid */
    /* Room to work in, for the square in hand and from its corner. */
    int32_t square[2];
    re2d_ints covers;
    re2d_grid_cuts cuts;
    int32_t walls; /* the first cuts */
    bool parted;   /* by a wall */
    RE2D_LIST(re2d_square_piece) pieces;
    re2d_ints sets;
} re2d_square_cutter;

/* Adds the texels of square (x, y) of the block, and returns what the square holds. */
int32_t re2d_cut_square(re2d_square_cutter *cutter, int32_t x, int32_t y);

#endif
