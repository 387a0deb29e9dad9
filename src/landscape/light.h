/* Light on a landscape, from its stored heights alone, so that a server's state can be relit. */
#ifndef RE2D_LANDSCAPE_LIGHT_H
#define RE2D_LANDSCAPE_LIGHT_H

#include "landscape/land.h"

enum {
    RE2D_DIRECTIONS = 12
};

/* Heights above the sea in steps, with water at 0, smoothed within their rounding. One step
   between neighbours is a slope of nearly 10 degrees, which would stripe every gentle hill. */
float *re2d_find_relief(re2d_pool *pool, const re2d_land *land);

/* The rise for each ground unit east and south, at a vertex that has all its neighbours. */
static inline re2dl_point re2d_gradient(const re2dl_lattice *lattice, const float *field, size_t at)
{
    const size_t row = (size_t)lattice->columns;
    const float east = field[at + 1] - field[at - 1];
    const float south_east = field[at + row + 1] - field[at - row - 1];
    const float south_west = field[at + row] - field[at - row];
    return (re2dl_point){(2 * east + south_east - south_west) * (1 / (6 * RE2DL_EDGE)),
                         (south_east + south_west) * (1 / (4 * RE2DL_ROW))};
}

/* Makes the land's light, and its horizon table if its settings ask for one. */
void re2d_light_land(re2d_land *land, const float *relief);
/* The parts of that: the sun's visibility; the sky's visibility and the horizon table. */
void re2d_cast_sun_shadows(re2d_land *land, const float *relief);
void re2d_sweep_horizons(re2d_land *land);

/* The table's directions are 30 degrees apart, so a moving sun's edge is at least this soft. */
#define RE2D_LEAST_SOFTNESS 3.0

/* Replaces the sun's part of the light with that of the settings' sun, as a game with a moving sun
   finds it: from the stored heights and the horizon table. shaders/land_vertex.glsl is its twin. */
void re2d_relight_from_horizon(re2d_land *land);

/* Toward the sun, as east, south and up. */
re2d_vec re2d_sun_direction(const re2d_sun *sun);

#endif
