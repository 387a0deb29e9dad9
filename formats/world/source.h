/* Authored worlds: map source (.re2dmap) and the engine's native JSON. */
#ifndef RE2D_FORMATS_WORLD_SOURCE_H
#define RE2D_FORMATS_WORLD_SOURCE_H

#include "compile/brush.h"
#include "compile/map.h"
#include "formats/json/fields.h"

typedef struct {
    re2d_map map; /* for native JSON, the draft is the world */
    re2d_brushwork brushwork;
    bool native;
    bool stepped;         /* set by the caller: slopes will become steps, so they need "segments" */
    int32_t field_errors; /* those found before any geometry was looked at */
} re2d_source;

/* Cells with an "x", or portals that name cells by number, mean native JSON. */
bool re2d_is_native(const re2d_json *json);
/* An element with an error is left out, so that the rest can still be checked. The source points
   into the document, which must outlive it. */
bool re2d_read_source(re2d_source *source, const re2d_json *json);
/* "meta", "spawns" and "entities", by the loader's rules; adds the world's markers. */
void re2d_read_metadata(re2d_object root, re2d_world *world);
/* Reads into `work`; false if there are no brushes or they have errors. */
bool re2d_read_brushes(re2d_object root, re2d_pool *pool, re2d_brushwork *work);
void re2d_read_entities(re2d_object root, const re2d_brushwork *work, re2d_world *world);
/* Whether an entity is given by a brush, not a point. */
bool re2d_is_brush_entity(const cJSON *entity);

#endif
