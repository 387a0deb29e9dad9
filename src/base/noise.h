/* Seeded hashes and noise: randomness that depends on position and seed alone. */
#ifndef RE2D_BASE_NOISE_H
#define RE2D_BASE_NOISE_H

#include "base/maths.h"

/* For single numbers and for vectors of them. */
#define RE2D_HASH_INTO(z, x, y, seed)                                                              \
    ((z) = (x)*0x9E3779B1U + (y)*0x85EBCA77U + (seed)*0xC2B2AE3DU,                                 \
     (z) = ((z) ^ (z) >> 15) * 0x2C1B3C6DU, (z) = ((z) ^ (z) >> 12) * 0x297A2D39U,                 \
     (z) ^= (z) >> 15)

static inline uint32_t re2d_hash(int32_t x, int32_t y, uint32_t seed)
{
    uint32_t z = 0;
    RE2D_HASH_INTO(z, (uint32_t)x, (uint32_t)y, seed);
    return z;
}

/* In 0..1, never 1. */
static inline float re2d_random(int32_t x, int32_t y, uint32_t seed)
{
    return (float)(re2d_hash(x, y, seed) >> 8) * (1.0F / 16777216);
}

/* Smooth noise in 0..1 with features one unit wide. `period` is a power of two after which it
   repeats, or 0 for none. */
float re2d_noise(float x, float y, uint32_t seed, int32_t period);
/* Octaves of the same, each half as wide and half as strong. */
float re2d_fractal(float x, float y, uint32_t seed, int32_t period, int32_t octaves);

enum {
    RE2D_RUN = 32,
    RE2D_RUN_CELLS = 1024
};

/* The very values of re2d_fractal() with no period, for a run of points on one row. Neighbours
 * mostly share their hashes, which makes this many times faster. The xs must rise, and in the last
 * octave span at most RE2D_RUN_CELLS. */
void re2d_fractal_run(const float xs[RE2D_RUN], float y, uint32_t seed, int32_t octaves,
                      float values[RE2D_RUN]);

#endif
