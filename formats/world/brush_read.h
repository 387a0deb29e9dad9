/* A map's "brushes", and the "world" box that they are carved from. */
#ifndef RE2D_FORMATS_WORLD_BRUSH_READ_H
#define RE2D_FORMATS_WORLD_BRUSH_READ_H

#include "compile/brush.h"
#include "formats/json/fields.h"

void re2d_read_brushes(re2d_object root, re2d_pool *pool, re2d_brushwork *work);

#endif
