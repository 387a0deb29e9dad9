/* What maps and bakes alike carry for the game. The calls add to the map's markers. */
#ifndef RE2D_FORMATS_WORLD_METADATA_H
#define RE2D_FORMATS_WORLD_METADATA_H

#include "base/text.h"
#include "compile/map.h"
#include "formats/json/fields.h"

enum {
    RE2D_MAX_META_BYTES = 127,
    RE2D_MAX_SPAWNS = 1024
};

/* "meta" and "spawns", by the loader's rules. The root's spawns of a version 2 map may repeat, and
   are left to the next call. */
void re2d_read_metadata(re2d_object root, re2d_map *map);
/* `ids` has those of the spawns before it. */
void re2d_read_spawn(re2d_object spawn, re2d_table *ids, re2d_map *map);
/* "entities", which may name the map's brushes. */
void re2d_read_entities(re2d_object root, re2d_map *map);

#endif
