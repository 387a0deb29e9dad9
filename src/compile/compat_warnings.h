/* The rules of thumb of the engine's compiler, for the build scripts that read them. Most work in
   plan and on written cells alone; check/check.h has the exact ones. */
#ifndef RE2D_COMPILE_COMPAT_WARNINGS_H
#define RE2D_COMPILE_COMPAT_WARNINGS_H

#include "compile/compile.h"
#include "world/geometry.h"

typedef struct {
    const re2d_map *map;
    const re2d_compile_report *report;
    const re2d_world *lowered;
    bool stepped;
    re2d_diags *diags;
} re2d_compat_input;

/* The facts of an OPEN_EDGE. Those of a SKY_LEAK are a re2d_texts: the ids of its first cells. */
typedef struct {
    int32_t side;
    int32_t span; /* among those of its cell */
    re2d_edge first_gap;
    float length; /* of all gaps */
} re2d_open_edge;

/* For a map that compiled with no errors. */
void re2d_give_compat_warnings(const re2d_compat_input *c);
/* SKY_LEAK, OPEN_EDGE and CELL_ISOLATED, which come last. */
void re2d_give_compat_edge_warnings(const re2d_compat_input *c);
/* The written cells, joined by written portals, as sets. */
int32_t *re2d_portal_sets(re2d_pool *pool, const re2d_world *draft);

#endif
