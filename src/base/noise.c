#include "base/noise.h"

float re2d_noise(float x, float y, uint32_t seed, int32_t period)
{
    const int32_t wrap = period - 1;
    const int32_t left = re2d_floor_in(x, -(1 << 30), 1 << 30);
    const int32_t top = re2d_floor_in(y, -(1 << 30), 1 << 30);
    const float across = re2d_smoothstep(0, 1, x - (float)left);
    const float down = re2d_smoothstep(0, 1, y - (float)top);
    const int32_t x0 = left & wrap;
    const int32_t x1 = (left + 1) & wrap;
    const int32_t y0 = top & wrap;
    const int32_t y1 = (top + 1) & wrap;
    const float upper = re2d_mix(re2d_random(x0, y0, seed), re2d_random(x1, y0, seed), across);
    const float lower = re2d_mix(re2d_random(x0, y1, seed), re2d_random(x1, y1, seed), across);
    return re2d_mix(upper, lower, down);
}

float re2d_fractal(float x, float y, uint32_t seed, int32_t period, int32_t octaves)
{
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int32_t i = 0; i < octaves; i++) {
        sum += weight * re2d_noise(x, y, seed + (uint32_t)i * 101U, period << i);
        total += weight;
        weight *= 0.5F;
        /* The shifts keep the octaves' grids from lining up. */
        x = x * 2 + 0.37F;
        y = y * 2 + 0.61F;
    }
    return sum / total;
}
