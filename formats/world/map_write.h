/* A compiled world as a plain map of version 1. */
#ifndef RE2D_FORMATS_WORLD_MAP_WRITE_H
#define RE2D_FORMATS_WORLD_MAP_WRITE_H

#include "compile/compile.h"
#include "formats/json/writer.h"

/* Only cells, walls and portals, in the world's order, and what `map` hands on to the game. Notes
   what the engine's own compiler would get wrong of it. */
void re2d_write_plain_map(re2d_writer *w, const re2d_world *world, const re2d_map *map,
                          re2d_target target, re2d_diags *diags);

#endif
