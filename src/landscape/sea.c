#include "landscape/sea.h"

#include "base/noise.h"

enum {
    BINS = 256
};

/* The fade's width, as a share of the furthest that any sample is from a void. */
#define FADE_SHARE 0.55F

static double share_of_rim_above(const re2d_grid *grid, double level)
{
    int64_t above = 0;
    for (int32_t x = 0; x < grid->width; x++)
        above += (re2d_grid_row(grid, 0)[x] > level) +
                 (re2d_grid_row(grid, grid->height - 1)[x] > level);
    for (int32_t y = 0; y < grid->height; y++)
        above +=
            (re2d_grid_row(grid, y)[0] > level) + (re2d_grid_row(grid, y)[grid->width - 1] > level);
    return (double)above / (2.0 * (grid->width + grid->height));
}

/* On Earth the commonest heights are those of the continental shelf, and they thin out quickly at
   the coast. So the sign is a hump of heights well above the floor, whose end frees the rim. */
double re2d_find_hidden_coast(const re2d_grid *grid, const re2d_grid_stats *stats, double flat)
{
    if (flat != stats->min || share_of_rim_above(grid, flat) < 0.4)
        return NAN;
    const double width = (stats->max - stats->min) / (BINS - 1);
    int64_t counts[BINS] = {0};
    for (size_t i = 0; i < re2d_grid_count(grid); i++)
        if (grid->samples[i] > flat)
            counts[re2d_floor_in((grid->samples[i] - flat) / width + 0.5, 0, BINS - 1)]++;
    int32_t commonest = 0;
    int32_t end = 0;
    for (int32_t bin = 0; bin < BINS; bin++) {
        commonest = counts[bin] > counts[commonest] ? bin : commonest;
        end = 2 * counts[bin] > counts[commonest] ? bin : end;
    }
    int64_t slope = 0;
    int64_t shelf = 0;
    for (int32_t bin = 0; bin <= end; bin++)
        *(2 * bin <= end ? &slope : &shelf) += counts[bin];
    const double coast = flat + end * width;
    const bool is_shelf = end >= BINS / 16 && end < BINS / 2 && shelf > 2 * slope;
    return is_shelf && share_of_rim_above(grid, coast) < 0.35 ? coast : NAN;
}

/* Takes in the three samples before this one in the row above, and the one beside it. */
static void sweep(const re2d_grid *distance, int32_t step)
{
    const int32_t width = distance->width;
    for (int32_t i = 0; i < distance->height; i++) {
        float *row = re2d_grid_row(distance, step > 0 ? i : distance->height - 1 - i);
        const float *before = i ? row - (ptrdiff_t)step * width : row;
        for (int32_t k = 0; k < width; k++) {
            const int32_t x = step > 0 ? k : width - 1 - k;
            const float straight = RE2D_MIN(before[x], row[k ? x - step : x]) + 1;
            const float slanted =
                RE2D_MIN(before[RE2D_MAX(x - 1, 0)], before[RE2D_MIN(x + 1, width - 1)]) + 1.4F;
            row[x] = RE2D_MIN(row[x], RE2D_MIN(straight, slanted));
        }
    }
}

void re2d_fade_void_edges(const re2d_grid *grid, const re2d_grid *above, double lowest_wall,
                          uint32_t seed)
{
    re2d_pool pool = {0};
    const size_t count = re2d_grid_count(grid);
    const re2d_grid distance = {grid->width, grid->height, RE2D_NEW(&pool, float, count)};
    for (size_t i = 0; i < count; i++)
        distance.samples[i] = isnan(grid->samples[i]) ? 0 : INFINITY;
    sweep(&distance, 1);
    sweep(&distance, -1);
    double wall = 0;
    double length = 0;
    float furthest = 0;
    for (size_t i = 0; i < count; i++) {
        wall += distance.samples[i] == 1 ? RE2D_MAX(above->samples[i], 0) : 0;
        length += distance.samples[i] == 1;
        furthest = RE2D_MAX(furthest, distance.samples[i]);
    }
    const float width =
        FADE_SHARE * RE2D_MIN(furthest, (float)RE2D_MIN(grid->width, grid->height) / 3);
    for (size_t i = 0; length > 0 && wall > lowest_wall * length && i < count; i++) {
        if (distance.samples[i] >= 2 * width)
            continue;
        const float depth = (float)(wall / length / 5);
        const size_t row = i / (size_t)grid->width;
        const float coves =
            re2d_fractal((float)(i % (size_t)grid->width) / width, (float)row / width, seed, 0, 4);
        const float kept =
            re2d_smoothstep(0, 1.2F, distance.samples[i] / width - 0.7F * coves + 0.2F);
        const float own = distance.samples[i] > 0 ? above->samples[i] : -depth;
        above->samples[i] = RE2D_MIN(own, re2d_mix(-depth, own, kept));
    }
    re2d_pool_free(&pool);
}
