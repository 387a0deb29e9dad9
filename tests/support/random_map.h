/* Seeded random maps and scenes: fractional sizes, storeys, stairs, slopes, doors and lamps. */
#ifndef RE2D_TESTS_SUPPORT_RANDOM_MAP_H
#define RE2D_TESTS_SUPPORT_RANDOM_MAP_H

#include "base/pool.h"

typedef struct {
    uint32_t seed;
    int32_t draws;
} dice;

double roll(dice *d, double low, double high);
const char *random_map(re2d_pool *pool, uint32_t seed);
/* For the map "map.re2dmap" of that seed, with the textures of a folder. */
const char *random_scene(re2d_pool *pool, uint32_t seed, const char *textures);

#endif
