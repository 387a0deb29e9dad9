#include "base/noise.h"

#include "base/pool.h"
#include "base/simd.h"

/* These keep the octaves' grids from lining up. */
#define SHIFT_X 0.37F
#define SHIFT_Y 0.61F
#define OCTAVE_SEED 101U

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
        sum += weight * re2d_noise(x, y, seed + (uint32_t)i * OCTAVE_SEED, period << i);
        total += weight;
        weight *= 0.5F;
        x = x * 2 + SHIFT_X;
        y = y * 2 + SHIFT_Y;
    }
    return sum / total;
}

static vfloat random_at(vint x, vint y, uint32_t seed)
{
    vuint z;
    RE2D_HASH_INTO(z, (vuint)x, (vuint)y, seed);
    return v_from_int((vint)(z >> 8)) * (1.0F / 16777216);
}

/* For each lane, the values at its cell's corners: top left, bottom left, top right, bottom right.
   `columns` holds them in that order, so a lane needs one load. */
static inline void find_corners(const float *columns, vint cells, vfloat corners[4])
{
    vfloat lanes[4];
#pragma GCC unroll 4
    for (int32_t k = 0; k < 4; k++)
        memcpy(&lanes[k], columns + 2 * (ptrdiff_t)cells[k], sizeof lanes[k]);
    const vfloat lefts[] = {__builtin_shufflevector(lanes[0], lanes[1], 0, 4, 1, 5),
                            __builtin_shufflevector(lanes[2], lanes[3], 0, 4, 1, 5)};
    const vfloat rights[] = {__builtin_shufflevector(lanes[0], lanes[1], 2, 6, 3, 7),
                             __builtin_shufflevector(lanes[2], lanes[3], 2, 6, 3, 7)};
    corners[0] = __builtin_shufflevector(lefts[0], lefts[1], 0, 1, 4, 5);
    corners[1] = __builtin_shufflevector(lefts[0], lefts[1], 2, 3, 6, 7);
    corners[2] = __builtin_shufflevector(rights[0], rights[1], 0, 1, 4, 5);
    corners[3] = __builtin_shufflevector(rights[0], rights[1], 2, 3, 6, 7);
}

static inline vfloat between(const vfloat corners[4], vfloat t, float down)
{
    const vfloat across = t * t * (3 - 2 * t);
    const vfloat upper = corners[0] + (corners[2] - corners[0]) * across;
    const vfloat lower = corners[1] + (corners[3] - corners[1]) * across;
    return upper + (lower - upper) * down;
}

static void add_octave(const vfloat *xs, float y, uint32_t seed, float weight, vfloat *sums)
{
    const int32_t top = re2d_floor_in(y, -(1 << 30), 1 << 30);
    const float down = re2d_smoothstep(0, 1, y - (float)top);
    const int32_t first = re2d_floor_in(xs[0][0], -(1 << 30), 1 << 30);
    const int32_t last =
        re2d_floor_in(xs[RE2D_RUN / RE2D_LANES - 1][RE2D_LANES - 1], -(1 << 30), 1 << 30);
    /* The two rows of values that the run lies between, column by column. */
    float columns[2 * (RE2D_RUN_CELLS + 2 * RE2D_LANES)];
    int32_t x = first;
    do {
        const vfloat values = random_at((vint){0, 0, 1, 1} + x, (vint){0, 1, 0, 1} + top, seed);
        memcpy(&columns[2 * (ptrdiff_t)(x - first)], &values, sizeof values);
        x += 2;
    } while (x <= last + 1);
    /* The coarse octaves mostly lie in one cell. */
    if (first == last) {
        const vfloat corners[] = {v_splat(columns[0]), v_splat(columns[1]), v_splat(columns[2]),
                                  v_splat(columns[3])};
        for (int32_t i = 0; i < RE2D_RUN / RE2D_LANES; i++)
            sums[i] += weight * between(corners, xs[i] - (float)first, down);
        return;
    }
    for (int32_t i = 0; i < RE2D_RUN / RE2D_LANES; i++) {
        const vint whole = v_to_int(xs[i]);
        const vint left = whole + (v_from_int(whole) > xs[i]);
        vfloat corners[4];
        find_corners(columns, left - first, corners);
        sums[i] += weight * between(corners, xs[i] - v_from_int(left), down);
    }
}

void re2d_fractal_run(const float xs[RE2D_RUN], float y, uint32_t seed, int32_t octaves,
                      float values[RE2D_RUN])
{
    vfloat x[RE2D_RUN / RE2D_LANES];
    vfloat sums[RE2D_RUN / RE2D_LANES] = {{0}};
    float total = 0;
    float weight = 1;
    memcpy(x, xs, sizeof x);
    for (int32_t i = 0; i < octaves; i++) {
        add_octave(x, y, seed + (uint32_t)i * OCTAVE_SEED, weight, sums);
        total += weight;
        weight *= 0.5F;
        for (int32_t k = 0; k < RE2D_COUNT(x); k++)
            x[k] = x[k] * 2 + SHIFT_X;
        y = y * 2 + SHIFT_Y;
    }
    for (int32_t k = 0; k < RE2D_COUNT(x); k++)
        sums[k] /= total;
    memcpy(values, sums, sizeof sums);
}
