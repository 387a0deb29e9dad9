/* The first stage: a map's cells, polygons, walls, brushes and portals as the tables of a world. */
#ifndef RE2D_COMPILE_DRAFT_H
#define RE2D_COMPILE_DRAFT_H

#include "compile/map.h"

/* What has errors is reported and left out. Stairs and slopes are not in the draft. */
/* A portal's cell past the last of the draft is a step or a slope, in the order they will come. */
void re2d_make_draft(const re2d_map *map, bool engine_source, re2d_world *draft,
                     re2d_brush_yield *brushes, re2d_diags *diags);

#endif
