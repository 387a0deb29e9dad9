/* The steps of re2d_lower(), each in a file of its own. */
#ifndef RE2D_COMPILE_LOWER_STEPS_H
#define RE2D_COMPILE_LOWER_STEPS_H

#include "compile/compile.h"

void re2d_cut_walls(re2d_world *world);
/* With `stepped`, a slope becomes steps too. */
void re2d_add_incline(re2d_world *world, const re2d_incline *incline, bool stepped);
void re2d_weld_edges(re2d_world *world);
void re2d_trim_openings(re2d_world *world);
/* Only the first `blockers` walls keep a portal from being made. */
void re2d_add_automatic_portals(re2d_world *world, int32_t blockers, re2d_rounding rounding);
/* The value after the engine's compiler has printed it with %g and read it back. */
float re2d_six_digits(float value);

#endif
