/* Finds the samples of a heightmap that cannot be ground: voids that no header declares, and
   spikes. One of either would set the height scale, and flatten all the rest. */
#include "landscape/heightmap.h"
#include "landscape/heightmap_codes.h"

#include <inttypes.h>

enum {
    MOST_SPIKES = 64,
    SAMPLES_FOR_EACH_SPIKE = 2000, /* more than one in so many is a feature */
    SPIKE_RANGES = 3               /* how far a spike stands off, in ranges of the rest */
};

static bool is_void_marker(double value)
{
    static const double markers[] = {-32768, -32767,  -32766, -10000, -9999, -9998, -999,
                                     -99999, -999999, 9999,   32767,  65535, 99999};
    for (int32_t i = 0; i < RE2D_COUNT(markers); i++)
        if (value == markers[i])
            return true;
    return fabs(value) > 1e15;
}

static int64_t drop_if_apart(const re2d_grid *grid, double marker)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        const double value = grid->samples[i];
        low = value != marker && value < low ? value : low;
        high = value != marker && value > high ? value : high;
    }
    /* 65535 is also plain white, so a high marker must stand much further off than a low one. */
    const double gap = marker < low ? low - marker : marker - high;
    const double range = high - low;
    if (low > high || gap < 500 || gap < (marker < low ? RE2D_MIN(range / 4, 2000) : range * 4) ||
        (marker > high && range == 0 && marker < 1e15))
        return 0;
    int64_t dropped = 0;
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        dropped += grid->samples[i] == marker;
        grid->samples[i] = grid->samples[i] == marker ? NAN : grid->samples[i];
    }
    return dropped;
}

/* Makes NaN of a value such as -32768 that is far from all others. Returns how many had it. */
static int64_t drop_undeclared_voids(const re2d_grid *grid, re2d_grid_stats stats, double *value)
{
    for (int32_t end = 0; end < 2 && stats.min < stats.max; end++) {
        *value = end ? stats.max : stats.min;
        const int64_t dropped = is_void_marker(*value) ? drop_if_apart(grid, *value) : 0;
        if (dropped)
            return dropped;
    }
    return 0;
}

/* Keeps the `count` highest of the values offered, highest first. */
static inline void offer(float *highest, int32_t count, float value)
{
    if (!(value > highest[count - 1]))
        return;
    int32_t i = count - 1;
    for (; i > 0 && highest[i - 1] < value; i--)
        highest[i] = highest[i - 1];
    highest[i] = value;
}

/* The range of the samples without as many at each end as could be spikes. */
static re2d_grid_stats range_of_the_rest(const re2d_grid *grid, int64_t valid)
{
    const int32_t count = (int32_t)RE2D_MIN(valid / SAMPLES_FOR_EACH_SPIKE, MOST_SPIKES) + 1;
    float highest[MOST_SPIKES + 1];
    float lowest_negated[MOST_SPIKES + 1];
    for (int32_t i = 0; i < count; i++)
        highest[i] = lowest_negated[i] = -INFINITY;
    for (size_t i = 0; i < re2d_grid_count(grid); i++) {
        offer(highest, count, grid->samples[i]);
        offer(lowest_negated, count, -grid->samples[i]);
    }
    return (re2d_grid_stats){.min = -lowest_negated[count - 1], .max = highest[count - 1]};
}

/* A spike rises from ordinary ground in one step, as no summit does. */
static bool has_ordinary_neighbour(const re2d_grid *grid, size_t at, const re2d_grid_stats *rest)
{
    const int32_t x = (int32_t)(at % (size_t)grid->width);
    const int32_t y = (int32_t)(at / (size_t)grid->width);
    for (int32_t row = RE2D_MAX(y - 1, 0); row <= RE2D_MIN(y + 1, grid->height - 1); row++)
        for (int32_t column = RE2D_MAX(x - 1, 0); column <= RE2D_MIN(x + 1, grid->width - 1);
             column++)
            if (re2d_grid_row(grid, row)[column] >= rest->min &&
                re2d_grid_row(grid, row)[column] <= rest->max)
                return true;
    return false;
}

static bool drop_spikes(const re2d_heightmap *map, re2d_diags *diags)
{
    const re2d_grid *grid = &map->grid;
    const re2d_grid_stats rest =
        range_of_the_rest(grid, (int64_t)re2d_grid_count(grid) - map->stats.missing);
    const double reach = SPIKE_RANGES * (rest.max - rest.min);
    if (!(reach > 0) || (map->stats.max <= rest.max + reach && map->stats.min >= rest.min - reach))
        return false;
    size_t spikes[2 * MOST_SPIKES];
    int32_t count = 0;
    bool abrupt = false;
    for (size_t at = 0; at < re2d_grid_count(grid); at++) {
        if (grid->samples[at] > rest.max + reach || grid->samples[at] < rest.min - reach) {
            abrupt |= has_ordinary_neighbour(grid, at, &rest);
            spikes[count++] = at;
        }
    }
    if (!abrupt)
        return false;
    const int32_t row = (int32_t)(spikes[0] / (size_t)grid->width);
    re2d_report(diags, RE2D_D_HEIGHTMAP_SPIKE, RE2D_NOWHERE,
                "the sample of %g at (%d, %d) is far from the rest, which run from %g to %g, and "
                "is taken as a void (%d such in all)",
                grid->samples[spikes[0]],
                map->cropped.left + (int32_t)(spikes[0] % (size_t)grid->width),
                map->cropped.top + (map->flipped ? grid->height - 1 - row : row), rest.min,
                rest.max, count);
    for (int32_t i = 0; i < count; i++)
        grid->samples[spikes[i]] = NAN;
    return true;
}

bool re2d_mend_heightmap(re2d_heightmap *map, bool keep_spikes, re2d_diags *diags)
{
    const re2d_grid *grid = &map->grid;
    double marker = 0;
    map->stats = re2d_measure_grid(grid);
    for (int64_t dropped = 0; (dropped = drop_undeclared_voids(grid, map->stats, &marker)) > 0;) {
        re2d_report(diags, RE2D_D_HEIGHTMAP_VOIDS, RE2D_NOWHERE,
                    "%" PRId64 " samples of %g are far from all others, and are taken as voids",
                    dropped, marker);
        map->stats = re2d_measure_grid(grid);
    }
    if (map->stats.min > map->stats.max)
        return re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                           "the heightmap has no valid sample");
    if (!keep_spikes && drop_spikes(map, diags))
        map->stats = re2d_measure_grid(grid);
    if (map->stats.missing)
        re2d_fill_inland_voids(grid);
    return true;
}
