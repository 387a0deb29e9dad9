/* Makes exact what the author meant to be: the engine compares edges and heights with no
   tolerance, and sums such as 0.1 + 0.2 or 100 / 3 * 3 miss by a rounding step. */
#include "compile/weld.h"

#include "compile/lower_steps.h"
#include "world/geometry.h"

#include <float.h>

float re2d_welded(const re2d_welder *w, float value)
{
    const int32_t at = re2d_count_below(&w->lines, value - w->tolerance);
    if (at == w->lines.count || w->lines.at[at] > value + w->tolerance)
        return value;
    return w->grid > 0 ? floorf(w->lines.at[at] / w->grid + 0.5F) * w->grid : w->lines.at[at];
}

static bool sizes_are_exact(const re2d_world *world, const re2d_welder *w, int32_t axis)
{
    RE2D_EACH (cell, world->cells) {
        const float start = re2d_welded(w, cell->at[axis]);
        const float end = re2d_welded(w, re2d_cell_end(cell, axis));
        if (start + (end - start) != end)
            return false;
    }
    return true;
}

re2d_welder re2d_make_welder(re2d_floats lines)
{
    float reach = 0;
    RE2D_EACH (line, lines)
        reach = RE2D_MAX(reach, fabsf(*line));
    const float tolerance = RE2D_MAX(RE2D_EPSILON, 2 * FLT_EPSILON * reach);
    re2d_sort_distinct(&lines, tolerance);
    /* Twice the coarsest rounding step. */
    int exponent = 0;
    (void)frexpf(reach, &exponent);
    return (re2d_welder){lines, tolerance, ldexpf(1, exponent + 1 - FLT_MANT_DIG)};
}

static re2d_welder find_lines(re2d_pool *pool, const re2d_world *world, int32_t axis)
{
    re2d_floats lines = {0};
    RE2D_EACH (cell, world->cells) {
        RE2D_PUSH(pool, lines, cell->at[axis]);
        RE2D_PUSH(pool, lines, re2d_cell_end(cell, axis));
    }
    const re2d_welder on_grid = re2d_make_welder(lines);
    const re2d_welder in_place = {on_grid.lines, on_grid.tolerance, 0};
    /* A cell is a start and a size, and not every end can be had from those. */
    return sizes_are_exact(world, &in_place, axis) ? in_place : on_grid;
}

static void weld_segment(const re2d_welder *w, float *from, float *to)
{
    *from = re2d_welded(w, *from);
    *to = re2d_welded(w, *to);
}

void re2d_weld_edges(re2d_world *world)
{
    re2d_pool pool = {0};
    for (int32_t axis = 0; axis < 2; axis++) {
        const re2d_welder w = find_lines(&pool, world, axis);
        RE2D_EACH (cell, world->cells) {
            const float end = re2d_welded(&w, re2d_cell_end(cell, axis));
            cell->at[axis] = re2d_welded(&w, cell->at[axis]);
            cell->size[axis] = end - cell->at[axis];
        }
        /* Walls follow, because one that no longer touches its cell is not drawn. */
        RE2D_EACH (wall, world->walls)
            weld_segment(&w, &wall->from[axis], &wall->to[axis]);
        RE2D_EACH (portal, world->portals)
            weld_segment(&w, &portal->from[axis], &portal->to[axis]);
    }
    re2d_pool_free(&pool);
}

static void trim_to_cell(const re2d_world *world, const re2d_portal *portal, const re2d_cell *cell,
                         re2d_opening *opening)
{
    for (int32_t span = cell->first_span; span < cell->first_span + cell->span_count; span++) {
        const re2d_range room = re2d_span_clearance(world, span, portal->from, portal->to);
        const float slack = RE2D_EPSILON + 4 * FLT_EPSILON * (fabsf(room.low) + fabsf(room.high));
        if (opening->bottom < room.low - slack || opening->top > room.high + slack)
            continue;
        opening->bottom = RE2D_MAX(opening->bottom, room.low);
        opening->top = RE2D_MIN(opening->top, room.high);
    }
}

void re2d_trim_openings(re2d_world *world)
{
    RE2D_EACH (opening, world->openings) {
        const re2d_portal *portal = &world->portals.at[opening->portal];
        for (int32_t side = 0; side < 2; side++)
            trim_to_cell(world, portal, &world->cells.at[portal->cell[side]], opening);
    }
}
