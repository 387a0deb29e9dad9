/* The second stage: from the draft to a valid world that lacks only its derived tables. */
#ifndef RE2D_COMPILE_LOWER_H
#define RE2D_COMPILE_LOWER_H

#include "compile/compile.h"

/* Merges cells of one rectangle, cuts walls, adds stairs, slopes and their portals, and validates.
   `world` refers to the draft's strings. */
bool re2d_lower(const re2d_map *map, const re2d_world *draft, const re2d_compat_options *compat,
                re2d_world *world, re2d_diags *diags);
/* For a native map, whose draft becomes the world and is left empty. */
bool re2d_lower_native(const re2d_map *map, re2d_world *draft, const re2d_compat_options *compat,
                       re2d_world *world, re2d_diags *diags);

#endif
