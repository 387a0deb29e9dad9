/* The old compiler's rules of thumb, kept for the build scripts that read them. Most work in plan
   and on written cells alone; world/check.h has the exact ones. */
#ifndef RE2D_COMPILE_OLD_WARNINGS_H
#define RE2D_COMPILE_OLD_WARNINGS_H

#include "compile/brush.h"
#include "compile/map.h"
#include "compile/regions.h"

typedef struct {
    const re2d_map *map;
    const re2d_brushwork *brushes;
    const re2d_world *lowered;
    const re2d_regions *regions;
    bool stepped;
    re2d_diags *diags;
} re2d_old_compile;

/* For a map with no errors. */
void re2d_give_old_warnings(const re2d_old_compile *c);
/* SKY_LEAK, OPEN_EDGE and CELL_ISOLATED, which come last. */
void re2d_give_old_edge_warnings(const re2d_old_compile *c);
/* The written cells, joined by written portals, as sets. */
int32_t *re2d_portal_sets(re2d_pool *pool, const re2d_world *draft);

#endif
