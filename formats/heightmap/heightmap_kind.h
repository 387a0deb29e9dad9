/* Which format a heightmap is in, and so who reads it. */
#ifndef RE2D_FORMATS_HEIGHTMAP_HEIGHTMAP_KIND_H
#define RE2D_FORMATS_HEIGHTMAP_HEIGHTMAP_KIND_H

#include "formats/bytes.h"

typedef enum {
    RE2D_READ_AS_RAW,
    RE2D_READ_AS_PNG,
    RE2D_READ_AS_TIFF,
    RE2D_READ_AS_EXR,
    RE2D_READ_AS_TEXT,
    RE2D_READ_BY_GDAL,
    RE2D_READ_BY_NOBODY
} re2d_heightmap_route;

typedef struct {
    re2d_heightmap_route route;
    const char *name;   /* for messages */
    const char *advice; /* for a file that nobody reads */
} re2d_heightmap_kind;

/* By magic, then by extension. Raw is what nothing names; with `size_given`, it is all that our own
   readers do not recognise. */
re2d_heightmap_kind re2d_heightmap_kind_of(const char *path, re2d_bytes bytes, bool size_given);
/* Whether the extension is that of some heightmap format. */
bool re2d_is_named_heightmap(const char *path);

#endif
