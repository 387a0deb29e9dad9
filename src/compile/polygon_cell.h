/* Polygon cells as rectangles. */
#ifndef RE2D_COMPILE_POLYGON_CELL_H
#define RE2D_COMPILE_POLYGON_CELL_H

#include "compile/map.h"

/* Adds a cell, with copies of the polygon's spans, for each of its tiles. The outline's walls go to
   `outlines`, since they follow all written walls. */
void re2d_add_polygon_cell(const re2d_map *map, const re2d_map_cell *polygon, re2d_world *draft,
                           re2d_world *outlines, re2d_diags *diags);

#endif
