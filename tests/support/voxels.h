/* A plain model of a map of rooms, as a block of voxels, and seeded random maps that fit it. It
   shares no code with the compiler or the checks. */
#ifndef RE2D_TESTS_SUPPORT_VOXELS_H
#define RE2D_TESTS_SUPPORT_VOXELS_H

#include "world/world.h"

enum {
    VOXEL_SIDE = 32,
    VOXEL_HEIGHT = 8,
    VOXEL_COLUMNS = 16, /* each way */
    VOXEL_LAYERS = 48
};

typedef struct {
    uint8_t room; /* from 1; 0 is solid */
    bool door[2]; /* in its east and its south face */
} voxel;

typedef struct {
    voxel at[VOXEL_COLUMNS][VOXEL_COLUMNS][VOXEL_LAYERS];
    int32_t start[3]; /* the voxel of the player's feet */
} voxel_map;

typedef bool voxel_set[VOXEL_COLUMNS][VOXEL_COLUMNS][VOXEL_LAYERS];

/* A version 2 map of overlapping storeys, doors, stairs and solids, all joined by openings. It has
   a lamp, no `player`, and a spawn if it is for the later target. Fills in its model. */
const char *random_rooms(re2d_pool *memory, uint32_t seed, bool with_spawn, voxel_map *model);
/* The model as a version 1 map, with a cell for each column. */
const char *voxels_as_cells(re2d_pool *memory, const voxel_map *m);
/* Fails the test unless the indexed world has the model's free space and walls, and a walk through
   it gets to the same places. Returns how many floors of the model the walk does not get to. */
int32_t expect_like_voxels(const re2d_world *world, const voxel_map *model, uint32_t seed);

#endif
