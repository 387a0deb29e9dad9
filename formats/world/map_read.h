/* Authored worlds, as map source (.re2dmap) or the engine's native JSON, into a typed map. */
#ifndef RE2D_FORMATS_WORLD_MAP_READ_H
#define RE2D_FORMATS_WORLD_MAP_READ_H

#include "compile/map.h"
#include "formats/json/fields.h"

/* Gives the document that `file` names as `name`, or reports why not. It is chained to the map's.
 */
typedef const re2d_json *re2d_includer(void *context, const char *file, const char *name);

typedef struct {
    bool stepped;       /* slopes will become steps, and so need "segments" */
    bool engine_source; /* version 2, and the keys that only re2dbake knows, are not read */
    re2d_includer *include;
    void *context;
} re2d_map_options;

/* Cells with an "x", or portals that name cells by number, mean native JSON. */
bool re2d_is_native(const re2d_json *json);
/* An element with an error is left out, so that the rest can still be checked. The map points into
   the document, which must outlive it. */
bool re2d_read_map(const re2d_json *json, const re2d_map_options *options, re2d_map *map);
/* Reports a wrong "target" or "regionSize", for which the map holds the default. They count only
   in a map that is otherwise sound, and the second only for the v6 target. */
void re2d_check_map_settings(const re2d_json *json, re2d_target chosen);

#endif
