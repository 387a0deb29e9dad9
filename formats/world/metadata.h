/* What maps and bakes alike carry for the game. Both calls add to the map's markers. */
#ifndef RE2D_FORMATS_WORLD_METADATA_H
#define RE2D_FORMATS_WORLD_METADATA_H

#include "compile/map.h"
#include "formats/json/fields.h"

/* "meta" and "spawns", by the loader's rules. */
void re2d_read_metadata(re2d_object root, re2d_map *map);
/* "entities", which may name the map's brushes. */
void re2d_read_entities(re2d_object root, re2d_map *map);

#endif
