/* The engine's rules for an authored world, with each failure at its place in the source. */
#ifndef RE2D_COMPILE_VALIDATE_H
#define RE2D_COMPILE_VALIDATE_H

#include "world/world.h"

/* Also finds the spans that hold each opening. `stepped` is for the 2D API, which allows cells
   over each other and does not load portals. The facts of a SPAN_OVERLAP are a re2d_texts: the
   ids of the later and the earlier cell. */
bool re2d_validate(re2d_world *world, bool stepped, re2d_diags *diags);

#endif
