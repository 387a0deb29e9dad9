/* The steps of re2d_lower(), each in a file of its own. */
#ifndef RE2D_COMPILE_LOWER_STEPS_H
#define RE2D_COMPILE_LOWER_STEPS_H

#include "compile/compile.h"

/* With `diags`, reports the walls of which nothing is left. */
void re2d_cut_walls(re2d_world *world, re2d_diags *diags);
/* With `stepped`, a slope becomes steps too. */
void re2d_add_incline(re2d_world *world, const re2d_incline *incline, bool stepped);
/* Step -1 is the ground that the incline starts from. */
float re2d_step_height(const re2d_incline *incline, int32_t step);
/* `place` counts steps from the low end of the axis. */
float re2d_step_start(const re2d_incline *incline, int32_t place);
/* `finish` with the height and gradient of a slope. */
re2d_plane re2d_slope_plane(const re2d_incline *incline, re2d_plane finish);
/* Adds the cells, walls and portals of a version 2 map's rooms, doors, solids and inclines. */
bool re2d_add_rooms(const re2d_map *map, re2d_world *world, re2d_diags *diags);
/* What waits for the target and the closures: skins' flags, and the looks of doors. */
void re2d_finish_rooms(const re2d_map *map, re2d_target target, re2d_world *world);
void re2d_weld_edges(re2d_world *world);
void re2d_trim_openings(re2d_world *world);
/* Only the first `blockers` walls keep a portal from being made. With `doorways`, the part of an
   edge under a lintel gets one all the same. */
void re2d_add_automatic_portals(re2d_world *world, int32_t blockers, re2d_rounding rounding,
                                bool doorways);
/* The value after the engine's compiler has printed it with %g and read it back. */
float re2d_six_digits(float value);

#endif
