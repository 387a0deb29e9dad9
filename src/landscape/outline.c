/* Ground that an outline cuts off is eased down to it, over a width that follows its height. */
#include "landscape/outline.h"

#include "base/noise.h"
#include "base/sort.h"

#include <string.h>

enum {
    BLUR_PASSES = 4
};

/* The mean gradient of an eased coast: about 20 degrees. */
#define EASED_GRADIENT 0.36F
/* Ground higher than this beside a void, in ground units, is a wall and no beach. */
#define WALL_HEIGHT 40.0
/* In steps: dry, but at level 0. */
#define BARELY_DRY 0.01F

static re2dl_point ground_of_sample(const re2d_placement *place, int32_t x, int32_t y)
{
    return (re2dl_point){place->low.x + (x + 0.5) * place->scale_across,
                         place->low.y + (y + 0.5) * place->scale};
}

double re2d_sea_level_of_mask(const re2d_grid *heights, const re2d_mask *land_mask,
                              const re2d_placement *place)
{
    re2d_pool pool = {0};
    re2d_floats coast = {0};
    for (int32_t y = 0; y < heights->height; y++) {
        bool before = re2d_mask_holds(land_mask, place, ground_of_sample(place, 0, y));
        for (int32_t x = 1; x < heights->width; x++) {
            const bool is_land = re2d_mask_holds(land_mask, place, ground_of_sample(place, x, y));
            const float height = re2d_grid_row(heights, y)[is_land ? x - 1 : x];
            if (is_land != before && !isnan(height))
                RE2D_PUSH(&pool, coast, height);
            before = is_land;
        }
    }
    re2d_sort_floats(&coast);
    const double level = coast.count ? coast.at[coast.count / 4] : NAN;
    re2d_pool_free(&pool);
    return level;
}

/* Whole steps make hexagons, which a blur rounds. `steps` is 0 at sea and 255 elsewhere. */
static float *smooth_distance(re2d_pool *pool, const re2d_land *land, uint8_t *steps)
{
    const re2dl_lattice *lattice = &land->lattice;
    re2d_spread_distance(lattice, steps);
    float *distance = RE2D_NEW(pool, float, land->count);
    float *before = RE2D_NEW(pool, float, land->count);
    for (size_t at = 0; at < land->count; at++)
        distance[at] = steps[at];
    const size_t margin = (size_t)lattice->columns + 1;
    for (int32_t pass = 0; pass < BLUR_PASSES; pass++) {
        memcpy(before, distance, land->count * sizeof(float));
#pragma omp parallel for
        for (size_t at = margin; at < land->count - margin; at++) {
            float sum = before[at];
            for (int32_t i = 0; i < 6; i++)
                sum += before[re2d_neighbour(lattice, at, i)];
            distance[at] = sum / 7;
        }
    }
    re2d_release(pool, before);
    return distance;
}

/* The steps over which ground of that height comes down to the sea. */
static float easing_width(const re2d_land *land, float height)
{
    const float steps = height * (float)(land->settings.step_height / RE2DL_EDGE) / EASED_GRADIENT;
    return RE2D_MIN(steps + 2, 200);
}

static uint8_t *plane_of_255(re2d_pool *pool, const re2d_land *land)
{
    return memset(re2d_resize(pool, NULL, land->count, 1), 255, land->count);
}

void re2d_follow_land_mask(const re2d_land *land, const re2d_mask *land_mask,
                           const re2d_placement *place, float *field)
{
    const re2dl_lattice *lattice = &land->lattice;
    re2d_pool pool = {0};
    uint8_t *steps = plane_of_255(&pool, land);
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++) {
            const size_t at = re2dl_index(lattice, x, y);
            const bool is_land = re2d_mask_holds(land_mask, place, re2dl_to_ground(x, y));
            steps[at] = !is_land && field[at] > 0 ? 0 : 255;
            field[at] =
                is_land ? RE2D_MAX(field[at], BARELY_DRY) : RE2D_MIN(field[at], -BARELY_DRY);
        }
    }
    const float *distance = smooth_distance(&pool, land, steps);
#pragma omp parallel for
    for (size_t at = 0; at < land->count; at++) {
        if (field[at] <= 0)
            continue;
        const float kept = re2d_smoothstep(0, easing_width(land, field[at]), distance[at]);
        field[at] = RE2D_MAX(field[at] * kept, BARELY_DRY);
    }
    re2d_pool_free(&pool);
}

static bool is_void(const re2d_grid *heights, const re2d_placement *place, re2dl_point ground)
{
    const int32_t x =
        re2d_floor_in((ground.x - place->low.x) / place->scale_across, 0, heights->width - 1);
    const int32_t y =
        re2d_floor_in((ground.y - place->low.y) / place->scale, 0, heights->height - 1);
    return isnan(re2d_grid_row(heights, y)[x]);
}

/* The sea's reach wanders, so that the steps of the pixels' outline do not show. */
static void sink_toward_voids(const re2d_land *land, const re2d_placement *place, uint32_t seed,
                              const float *distance, float *field)
{
    const re2dl_lattice *lattice = &land->lattice;
    const float bite = 2 + 2 * (float)(place->scale / RE2DL_EDGE);
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++) {
            const size_t at = re2dl_index(lattice, x, y);
            const float width = easing_width(land, field[at]);
            if (field[at] <= 0 || distance[at] >= width + bite)
                continue;
            const float wander = re2d_fractal(((float)x - (float)y / 2) / (2 * bite),
                                              (float)y / (2 * bite), seed, 0, 3);
            const float inland = distance[at] - bite * wander;
            field[at] = inland > 0
                            ? RE2D_MAX(field[at] * re2d_smoothstep(0, width, inland), BARELY_DRY)
                            : inland;
        }
    }
}

int64_t re2d_fade_into_voids(const re2d_land *land, const re2d_grid *heights,
                             const re2d_placement *place, uint32_t seed, bool only_count,
                             float *field)
{
    const re2dl_lattice *lattice = &land->lattice;
    re2d_pool pool = {0};
    uint8_t *steps = plane_of_255(&pool, land);
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++)
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(lattice, y); x++)
            if (is_void(heights, place, re2dl_to_ground(x, y)))
                steps[re2dl_index(lattice, x, y)] = 0;
    const float *distance = smooth_distance(&pool, land, steps);
    int64_t walls = 0;
    for (size_t at = 0; at < land->count; at++)
        walls += steps[at] == 2 && field[at] * land->settings.step_height > WALL_HEIGHT;
    if (walls && !only_count)
        sink_toward_voids(land, place, seed, distance, field);
    re2d_pool_free(&pool);
    return walls;
}
