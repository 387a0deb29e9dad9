#include "landscape/light.h"

static inline float surface_of(uint8_t level)
{
    return (float)(RE2D_MAX(level, RE2D_SEA_LEVEL) - RE2D_SEA_LEVEL);
}

/* Land keeps two steps from the plane's edge, so only strides up to that are safe on every row. */
static void smooth_row(const re2d_land *land, int32_t y, int32_t stride, const float *restrict from,
                       float *restrict to)
{
    const re2dl_lattice *lattice = &land->lattice;
    const size_t across = (size_t)(y > stride && y < lattice->height - stride ? stride : 1);
    const size_t down = across * (size_t)lattice->columns;
    const size_t end = re2dl_index(lattice, re2d_live_end(lattice, y) - 1, y);
    const uint8_t *restrict level = land->level;

    for (size_t at = re2dl_index(lattice, re2d_live_start(y) + 1, y); at < end; at++) {
        const float mean = (2 * from[at] + from[at - across] + from[at + across] + from[at - down] +
                            from[at + down] + from[at - down - across] + from[at + down + across]) *
                           0.125F;
        const float own = surface_of(level[at]);
        const float room = level[at] < RE2D_SEA_LEVEL ? 0 : 0.75F;
        const float raised = RE2D_MAX(mean, own - room);
        to[at] = RE2D_MIN(raised, own + room);
    }
}

float *re2d_find_relief(re2d_pool *pool, const re2d_land *land)
{
    static const int32_t strides[] = {3, 2, 1, 1};
    float *relief = RE2D_NEW(pool, float, land->count);
    float *spare = RE2D_NEW(pool, float, land->count);
#pragma omp parallel for
    for (size_t at = 0; at < land->count; at++)
        if (land->level[at] > RE2D_SEA_LEVEL)
            relief[at] = surface_of(land->level[at]);
    for (int32_t pass = 0; pass < RE2D_COUNT(strides); pass++) {
#pragma omp parallel for
        for (int32_t y = 1; y < land->lattice.height; y++)
            smooth_row(land, y, strides[pass], pass % 2 ? spare : relief,
                       pass % 2 ? relief : spare);
    }
    re2d_release(pool, spare);
    return relief;
}

static void face_the_sun(re2d_land *land, const float *relief)
{
    const re2d_vec toward = re2d_sun_direction(&land->settings.sun);
    const re2dl_lattice *lattice = &land->lattice;
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = re2dl_row_start(lattice, y); x < re2dl_row_end(lattice, y); x++) {
            const size_t at = re2dl_index(lattice, x, y);
            const re2dl_point rise = land->level[at] < RE2D_SEA_LEVEL
                                         ? (re2dl_point){0}
                                         : re2d_gradient(lattice, relief, at);
            const re2d_vec normal = {-rise.x * land->settings.step_height,
                                     -rise.y * land->settings.step_height, 1};
            land->light[at][0] = re2d_byte(255 * re2d_dot(normal, toward) / re2d_length(normal));
        }
    }
}

static void darken_dead(const re2d_land *land)
{
    const re2dl_lattice *lattice = &land->lattice;
#pragma omp parallel for
    for (int32_t y = 0; y < lattice->rows; y++) {
        for (int32_t x = 0; x < lattice->columns; x++) {
            if (x == re2dl_row_start(lattice, y))
                x = re2dl_row_end(lattice, y);
            if (x < lattice->columns)
                land->light[re2dl_index(lattice, x, y)][1] = 0;
        }
    }
}

void re2d_light_land(re2d_land *land, const float *relief)
{
    land->light = re2d_alloc(&land->pool, land->count, sizeof *land->light);
    land->horizon =
        land->settings.horizon ? re2d_alloc(&land->pool, land->count, sizeof *land->horizon) : NULL;
    face_the_sun(land, relief);
    re2d_cast_sun_shadows(land, relief);
    darken_dead(land);
    re2d_sweep_horizons(land);
}

re2d_vec re2d_sun_direction(const re2d_sun *sun)
{
    const double level = re2d_cos_deg(sun->elevation_deg);
    return (re2d_vec){level * re2d_sin_deg(sun->azimuth_deg),
                      -level * re2d_cos_deg(sun->azimuth_deg), re2d_sin_deg(sun->elevation_deg)};
}
