/* Measuring a heightmap, finding its sea, and filling or flooding its voids. */
#include "landscape/heightmap.h"

#include "base/sort.h"

#include <string.h>

enum {
    SMOOTHING_PASSES = 6
};

re2d_grid_stats re2d_measure_grid(const re2d_grid *grid)
{
    re2d_grid_stats stats = {INFINITY, -INFINITY, 0, 0};
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        const double value = grid->samples[i];
        stats.missing += isnan(value) != 0;
        stats.mean += isnan(value) ? 0 : value;
        stats.min = RE2D_MIN(value, stats.min);
        stats.max = RE2D_MAX(value, stats.max);
    }
    stats.mean /= (double)((int64_t)re2d_grid_count(grid) - stats.missing);
    return stats;
}

static bool is_on_edge(const re2d_grid *grid, int32_t x, int32_t y)
{
    return x == 0 || y == 0 || x == grid->width - 1 || y == grid->height - 1;
}

/* A flat sea is one low value that has much of the picture's edge, and far more of the picture
   than the level just above it, which a plain in an 8-bit file does not. */
double re2d_find_flat_sea(const re2d_grid *grid, const re2d_grid_stats *stats)
{
    re2d_pool pool = {0};
    re2d_floats edge = {0};
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width;
             x += is_on_edge(grid, x + 1, y) || x > 0 ? 1 : RE2D_MAX(grid->width - 1, 1))
            if (!isnan(re2d_grid_row(grid, y)[x]))
                RE2D_PUSH(&pool, edge, re2d_grid_row(grid, y)[x]);
    re2d_sort_floats(&edge);
    float commonest = NAN;
    for (int32_t i = 0, start = 0, longest = edge.count / 8; i < edge.count; i++) {
        start = edge.at[i] == edge.at[start] ? start : i;
        if (i - start > longest)
            commonest = edge.at[i];
        longest = RE2D_MAX(longest, i - start);
    }
    re2d_pool_free(&pool);
    int64_t equal = 0;
    int64_t above = 0;
    const double band = (stats->max - stats->min) / 100;
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        equal += grid->samples[i] == commonest;
        above += grid->samples[i] > commonest && grid->samples[i] <= commonest + band;
    }
    const bool is_sea = commonest <= (stats->min + stats->max) / 2 &&
                        equal * 40 > (int64_t)re2d_grid_count(grid) && equal > above;
    return is_sea ? commonest : NAN;
}

/* The up to four samples beside one. Returns how many. */
static int32_t beside(const re2d_grid *grid, int32_t at, int32_t around[4])
{
    const int32_t x = at % grid->width;
    int32_t count = 0;
    if (x > 0)
        around[count++] = at - 1;
    if (x < grid->width - 1)
        around[count++] = at + 1;
    if (at >= grid->width)
        around[count++] = at - grid->width;
    if ((size_t)at + (size_t)grid->width < re2d_grid_count(grid))
        around[count++] = at + grid->width;
    return count;
}

static float mean_around(const re2d_grid *grid, int32_t at, bool magnitude)
{
    int32_t around[4];
    float sum = 0;
    float known = 0;
    for (int32_t i = beside(grid, at, around) - 1; i >= 0; i--) {
        const float value = grid->samples[around[i]];
        if (isnan(value))
            continue;
        sum += magnitude ? fabsf(value) : value;
        known++;
    }
    return sum / known;
}

/* Marks, breadth first, the NaN samples that are joined to those in `queue`, and adds them. */
static void spread_over_voids(re2d_pool *pool, const re2d_grid *grid, bool *marked,
                              re2d_ints *queue)
{
    for (int32_t next = 0; next < queue->count; next++) {
        int32_t around[4];
        for (int32_t i = beside(grid, queue->at[next], around) - 1; i >= 0; i--) {
            if (marked[around[i]] || !isnan(grid->samples[around[i]]))
                continue;
            marked[around[i]] = true;
            RE2D_PUSH(pool, *queue, around[i]);
        }
    }
}

/* The unmarked voids, from those beside valid samples inward. */
static re2d_ints voids_from_the_outside(re2d_pool *pool, const re2d_grid *grid, bool *marked)
{
    re2d_ints order = {0};
    for (int32_t at = 0; (size_t)at < re2d_grid_count(grid); at++) {
        if (marked[at] || !isnan(grid->samples[at]) || isnan(mean_around(grid, at, false)))
            continue;
        marked[at] = true;
        RE2D_PUSH(pool, order, at);
    }
    spread_over_voids(pool, grid, marked, &order);
    return order;
}

void re2d_fill_inland_voids(const re2d_grid *grid)
{
    re2d_pool pool = {0};
    bool *marked = RE2D_NEW(&pool, bool, re2d_grid_count(grid));
    re2d_ints outer = {0};
    for (int32_t at = 0; (size_t)at < re2d_grid_count(grid); at++) {
        marked[at] =
            isnan(grid->samples[at]) && is_on_edge(grid, at % grid->width, at / grid->width);
        if (marked[at])
            RE2D_PUSH(&pool, outer, at);
    }
    spread_over_voids(&pool, grid, marked, &outer);
    const re2d_ints order = voids_from_the_outside(&pool, grid, marked);
    /* The first pass fills; the rest relax the streaks that it leaves. */
    for (int32_t pass = 0; pass < 32; pass++)
        RE2D_EACH (at, order)
            grid->samples[*at] = mean_around(grid, *at, false);
    re2d_pool_free(&pool);
}

/* Sea at exactly its level would make each coast a pixel's square outline, and every shelf alike.
 */
static void mirror_coast(const re2d_grid *grid)
{
    re2d_pool pool = {0};
    const re2d_ints order =
        voids_from_the_outside(&pool, grid, RE2D_NEW(&pool, bool, re2d_grid_count(grid)));
    RE2D_EACH (at, order)
        grid->samples[*at] = -mean_around(grid, *at, true);
    for (size_t i = 0; i < re2d_grid_count(grid); i++)
        grid->samples[i] = isnan(grid->samples[i]) ? 0 : grid->samples[i];
    re2d_pool_free(&pool);
}

static void smooth_terraces(re2d_pool *pool, const re2d_grid *grid)
{
    const size_t bytes = re2d_grid_count(grid) * sizeof(float);
    float *rounded = re2d_copy(pool, grid->samples, bytes);
    const re2d_grid before = {grid->width, grid->height, re2d_copy(pool, grid->samples, bytes)};
    for (int32_t pass = 0; pass < SMOOTHING_PASSES; pass++) {
#pragma omp parallel for
        for (int32_t at = 0; at < grid->width * grid->height; at++) {
            const float value = (before.samples[at] + mean_around(&before, at, false)) / 2;
            const float kept = RE2D_CLAMP(value, rounded[at] - 0.5F, rounded[at] + 0.5F);
            /* Land stays land, and sea stays sea. */
            grid->samples[at] =
                (kept > 0) == (rounded[at] > 0) && !isnan(value) ? kept : before.samples[at];
        }
        memcpy(before.samples, grid->samples, bytes);
    }
    re2d_release(pool, rounded);
    re2d_release(pool, before.samples);
}

re2d_grid re2d_heights_above(re2d_pool *pool, const re2d_grid *grid, double sea, bool smooth)
{
    const re2d_grid above = {grid->width, grid->height,
                             RE2D_NEW(pool, float, re2d_grid_count(grid))};
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        const double height = grid->samples[i] - (double)(float)sea;
        /* The clamp keeps later sums finite. */
        above.samples[i] =
            height == 0 || isnan(height) ? NAN : (float)RE2D_CLAMP(height, -1e30, 1e30);
    }
    mirror_coast(&above);
    if (smooth)
        smooth_terraces(pool, &above);
    return above;
}
