/* A compiled world as a plain map of version 1. */
#ifndef RE2D_FORMATS_WORLD_MAP_WRITE_H
#define RE2D_FORMATS_WORLD_MAP_WRITE_H

#include "compile/compile.h"
#include "formats/json/writer.h"

/* Only cells, walls and portals, in the world's order, and what `map` hands on to the game. Notes
   what the engine's own compiler would get wrong of it. */
re2d_bytes re2d_encode_plain_map(re2d_pool *pool, const re2d_world *world, const re2d_map *map,
                                 re2d_target target, re2d_diags *diags);

/* Its "generator" ends in a checksum of the rest, since such a map invites edits. */
typedef enum {
    RE2D_NO_EXPORT,
    RE2D_EDITED_EXPORT,
    RE2D_UNTOUCHED_EXPORT /* but for its line ends, which Git may change */
} re2d_export_state;

re2d_export_state re2d_plain_map_state(const char *text);

#endif
