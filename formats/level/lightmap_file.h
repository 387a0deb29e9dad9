/* A lightmap as two sections of a .re2dlight. docs/formats.md has the layout. */
#ifndef RE2D_FORMATS_LEVEL_LIGHTMAP_FILE_H
#define RE2D_FORMATS_LEVEL_LIGHTMAP_FILE_H

#include "formats/world/light_file.h"
#include "lightmap/lightmap.h"

/* A .re2dlight with those sections added. `file` is in `pool`, and is released. */
re2d_bytes re2d_add_lightmap(re2d_pool *pool, re2d_bytes file, const re2d_lightmap *map);
/* From a whole .re2dlight, for a world of that checksum and so many spans. RE2D_LIGHT_ABSENT if it
   has no baked light. Unless the result is OK, `map` is empty. */
re2d_light_state re2d_decode_lightmap(re2d_bytes file, uint64_t world_checksum, int32_t spans,
                                      re2d_lightmap *map);

#endif
