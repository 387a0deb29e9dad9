/* The warnings of the engine's compiler about a map as a whole, in its order. */
#include "compile/compat_warnings.h"

#include "base/sets.h"
#include "base/text.h"
#include "compile/compat_codes.h"

int32_t *re2d_portal_sets(re2d_pool *pool, const re2d_world *draft)
{
    int32_t *sets = re2d_sets_new(pool, draft->cells.count);
    RE2D_EACH (portal, draft->portals)
        re2d_sets_join(sets, portal->cell[0], portal->cell[1]);
    return sets;
}

static void warn_of_regions(const re2d_compat_input *c)
{
    const re2d_regions *regions = &c->report->regions;
    double area = 0;
    RE2D_EACH (cell, c->report->draft.cells)
        area += (double)cell->size[0] * cell->size[1];
    if (regions->cells.count == 1 && area > 4.0 * regions->size * regions->size)
        re2d_report(c->diags, RE2D_D_GIANT_REGION, RE2D_NOWHERE,
                    "the whole map, of area %g, is one region", area);
    if (regions->cells.count > 512)
        re2d_report(c->diags, RE2D_D_TOO_MANY_REGIONS, RE2D_NOWHERE,
                    "the map has %d regions, over 512", regions->cells.count);
    if (regions->unreachable)
        re2d_report(c->diags, RE2D_D_UNREACHABLE_REGION, RE2D_NOWHERE,
                    "%d regions are not joined to the first", regions->unreachable);
    if (re2d_count_tool(&c->map->brushwork, RE2D_TOOL_AREAPORTAL) &&
        !c->report->brushes.area_portals)
        re2d_report(c->diags, RE2D_D_BAD_AREAPORTAL, RE2D_NOWHERE,
                    "no areaportal brush marks a portal");
    if (re2d_count_tool(&c->map->brushwork, RE2D_TOOL_HINT) && !c->report->brushes.hint_barriers)
        re2d_report(c->diags, RE2D_D_USELESS_HINT, RE2D_NOWHERE, "no hint brush marks a portal");
}

static void warn_of_walls(re2d_pool *pool, const re2d_compat_input *c)
{
    const re2d_world *world = c->lowered;
    const int32_t count = c->stepped ? world->walls.count : world->authored_walls;
    const re2d_wall *giant = NULL;
    const re2d_wall *passable = NULL;
    const re2d_wall *repeated = NULL;
    re2d_table colors = {0};
    int32_t *uses = RE2D_NEW(pool, int32_t, count);
    for (int32_t i = 0; i < count; i++) {
        const re2d_wall *wall = &world->walls.at[i];
        const double area =
            re2d_length((re2d_vec){wall->to[0] - wall->from[0], wall->to[1] - wall->from[1], 0}) *
            (wall->top - wall->bottom) * re2d_wall_has(wall, RE2D_WALL_DRAWN);
        const int32_t color = re2d_table_put(pool, &colors, &wall->color, sizeof wall->color, i);
        if (!giant && area > 250000)
            giant = wall;
        if (!passable && area > 100000 && !re2d_wall_has(wall, RE2D_WALL_COLLIDES))
            passable = wall;
        if (++uses[color] > 16 && !repeated)
            repeated = wall;
    }
    if (giant)
        re2d_report(c->diags, RE2D_D_GIANT_SURFACE, RE2D_AT(giant->label.origin, NULL),
                    "a wall's area is over 250,000");
    if (passable)
        re2d_report(c->diags, RE2D_D_GIANT_TRANSPARENT, RE2D_AT(passable->label.origin, NULL),
                    "a drawn wall without collision has an area over 100,000");
    if (repeated)
        re2d_report(c->diags, RE2D_D_MATERIAL_REPETITION, RE2D_AT(repeated->label.origin, NULL),
                    "over 16 walls share this wall's colour");
}

void re2d_give_compat_warnings(const re2d_compat_input *c)
{
    re2d_pool pool = {0};
    const re2d_world *draft = &c->report->draft;
    RE2D_EACH (incline, c->map->inclines)
        if (c->stepped && incline->is_slope)
            re2d_report(c->diags, RE2D_D_SLOPE_STEPPED, RE2D_AT(incline->cell.label.origin, NULL),
                        "slope \"%s\" becomes %d steps", incline->cell.label.id, incline->steps);
    warn_of_regions(c);
    if (c->lowered->cells.count > 4096 || c->lowered->spans.count > 20000)
        re2d_report(c->diags, RE2D_D_TOO_MANY_SURFACES, RE2D_NOWHERE,
                    "the map has %d cells and %d spans", c->lowered->cells.count,
                    c->lowered->spans.count);
    if (re2d_lamp_count(draft) > 64)
        re2d_report(c->diags, RE2D_D_TOO_MANY_LIGHTS, RE2D_NOWHERE,
                    "the map has %d lights, over 64", re2d_lamp_count(draft));
    warn_of_walls(&pool, c);
    if (c->map->brushwork.brushes.count &&
        re2d_count_tool(&c->map->brushwork, RE2D_TOOL_SOLID) == c->map->brushwork.brushes.count)
        re2d_report(c->diags, RE2D_D_BRUSH_PLAIN, RE2D_NOWHERE, "no brush has a tool");
    int32_t *sets = re2d_portal_sets(&pool, draft);
    for (int32_t i = 0; draft->portals.count && i < draft->cells.count; i++) {
        if (re2d_set_of(sets, i) == 0)
            continue;
        re2d_report(
            c->diags, RE2D_D_UNREACHABLE_CELL, RE2D_AT(draft->cells.at[i].label.origin, NULL),
            "no written portal leads from the first cell to \"%s\"", draft->cells.at[i].label.id);
        break;
    }
    re2d_give_compat_edge_warnings(c);
    if (c->stepped && draft->portals.count)
        re2d_report(c->diags, RE2D_D_PORTALS_NOT_IN_RUNTIME, RE2D_NOWHERE,
                    "the map's portals are checked, but this output does not hold them");
    re2d_pool_free(&pool);
}
