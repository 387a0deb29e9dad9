#include "landscape/light.h"

static float height_at(const re2d_land *land, int32_t x, int32_t y)
{
    const int32_t level = land->level[re2d_live_index(&land->lattice, x, y)];
    return (float)RE2D_MAX(level - RE2D_SEA_LEVEL, 0);
}

/* A plane fitted to three rings of six vertices, which evens out the whole steps. */
static re2d_vec normal_at(const re2d_land *land, int32_t x, int32_t y)
{
    re2dl_point rise = {0, 0};
    for (int32_t i = 0; i < 18; i++) {
        const int32_t dx = re2dl_step_x(i % 6) * (1 + i / 6);
        const int32_t dy = re2dl_step_y(i % 6) * (1 + i / 6);
        const re2dl_point offset = re2dl_to_ground(re2dl_step_x(i % 6), re2dl_step_y(i % 6));
        const float height = height_at(land, x + dx, y + dy);
        rise = (re2dl_point){rise.x + height * offset.x, rise.y + height * offset.y};
    }
    const double scale = land->settings.step_height / (18 * RE2DL_EDGE * RE2DL_EDGE);
    return re2d_unit((re2d_vec){-rise.x * scale, -rise.y * scale, 1});
}

void re2d_relight_from_horizon(re2d_land *land)
{
    const re2d_sun *sun = &land->settings.sun;
    const re2d_vec toward = re2d_sun_direction(sun);
    const double place = fmod(sun->azimuth_deg + 720, 360) / 30;
    const int32_t first = re2d_floor_in(place, 0, RE2D_DIRECTIONS - 1);
    const double softness = RE2D_MAX(sun->size_deg, RE2D_LEAST_SOFTNESS);
#pragma omp parallel for
    for (int32_t y = 0; y < land->lattice.rows; y++) {
        for (int32_t x = re2d_live_start(y); x < re2d_live_end(&land->lattice, y); x++) {
            const size_t at = re2dl_index(&land->lattice, x, y);
            const double horizon =
                re2d_mix(land->horizon[at][first], land->horizon[at][(first + 1) % RE2D_DIRECTIONS],
                         (float)(place - first)) *
                90.0 / 255;
            land->light[at][0] = re2d_byte(255 * (land->level[at] < RE2D_SEA_LEVEL
                                                      ? toward.h
                                                      : re2d_dot(normal_at(land, x, y), toward)));
            land->light[at][1] = re2d_byte(255 * ((sun->elevation_deg - horizon) / softness + 0.5));
        }
    }
}
