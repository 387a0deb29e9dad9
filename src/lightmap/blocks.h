/* Divides the lit sides of sheets into blocks of squares, and finds the faces and walls in each. */
#ifndef RE2D_LIGHTMAP_BLOCKS_H
#define RE2D_LIGHTMAP_BLOCKS_H

#include "lightmap/squares.h"

/* A face or a cut that reaches into a block. */
typedef struct {
    int32_t block[2];
    int32_t face; /* or -1 */
    int32_t cut;
} re2d_block_mention;

typedef struct {
    int32_t sheet;
    int32_t side;
    int32_t at[2];
    int32_t first_mention;
    int32_t mention_end;
} re2d_grid_block;

typedef struct {
    RE2D_LIST(re2d_grid_block) blocks; /* by sheet, side, row and column */
    RE2D_LIST(re2d_block_mention) mentions;
    re2d_grid_cuts cuts;
} re2d_grid_blocks;

re2d_grid_blocks re2d_find_blocks(re2d_pool *pool, const re2d_light_faces *faces);
/* The index of the block one step from `block` along an axis, or -1. */
int32_t re2d_block_beside(const re2d_grid_blocks *grid, int32_t block, int32_t axis, int32_t way);

#endif
