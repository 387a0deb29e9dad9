/* Adds the bands of the v6 target, which derive.h describes. */
#include "world/derive.h"
#include "world/geometry.h"

typedef struct {
    re2d_world *world;
    re2d_bands bands;
    re2d_pool pool;
    re2d_ints nearby;
    re2d_ranges covers;
    re2d_ranges gaps;
    re2d_ranges parts;
} bander;

/* From the lowest floor to the highest ceiling of both cells at the portal's ends. */
static re2d_range portal_height(const re2d_world *world, const re2d_portal *portal)
{
    re2d_range height = {INFINITY, -INFINITY};
    for (int32_t side = 0; side < 2; side++) {
        const re2d_cell *cell = &world->cells.at[portal->cell[side]];
        for (int32_t i = 0; i < cell->span_count; i++) {
            const re2d_span *span = &world->spans.at[cell->first_span + i];
            const float low = re2d_fused_range(&span->floor, cell, portal->from, portal->to).low;
            const float high =
                re2d_fused_range(&span->ceiling, cell, portal->from, portal->to).high;
            height = (re2d_range){RE2D_MIN(height.low, low), RE2D_MAX(height.high, high)};
        }
    }
    return height;
}

static bool covers_portal(const bander *b, const re2d_wall *wall, re2d_edge edge)
{
    re2d_range shared;
    if (!re2d_runs_along(wall->from, wall->to, edge, &shared) ||
        shared.low > edge.low + RE2D_EPSILON || shared.high < edge.high - RE2D_EPSILON)
        return false;
    const re2d_edge own = re2d_edge_between(wall->from, wall->to);
    const bool same_ends =
        own.low >= edge.low - RE2D_EPSILON && own.high <= edge.high + RE2D_EPSILON;
    return same_ends || (b->bands == RE2D_BANDS && re2d_wall_has(wall, RE2D_WALL_DRAWN));
}

static void add_band(re2d_world *world, const re2d_portal *portal, float bottom, float top)
{
    if (top - bottom <= RE2D_EPSILON)
        return;
    re2d_wall band = re2d_portal_wall(portal, bottom, top);
    band.label.id =
        portal->label.id ? re2d_format(&world->pool, "%s#band", portal->label.id) : NULL;
    re2d_add_wall(world, band);
}

static void fill_gap(bander *b, const re2d_portal *portal, re2d_range gap)
{
    if (b->bands == RE2D_BANDS) {
        re2d_find_gaps(gap, &b->covers, &b->pool, &b->parts);
        RE2D_EACH (part, b->parts)
            add_band(b->world, portal, part->low, part->high);
        return;
    }
    RE2D_EACH (cover, b->covers) {
        if (cover->high <= gap.low || cover->low >= gap.high)
            continue;
        add_band(b->world, portal, gap.low, cover->low);
        gap.low = cover->high;
    }
    add_band(b->world, portal, gap.low, gap.high);
}

void re2d_add_bands(re2d_world *world, re2d_bands bands)
{
    bander b = {.world = world, .bands = bands};
    const re2d_box_tree tree = re2d_wall_tree(&b.pool, world, world->authored_walls);
    RE2D_EACH (portal, world->portals) {
        /* Rooms make all the walls that they need. */
        if (world->cells.at[portal->cell[0]].kind == RE2D_CELL_ROOM ||
            world->cells.at[portal->cell[1]].kind == RE2D_CELL_ROOM)
            continue;
        b.covers.count = 0;
        for (int32_t i = portal->first_opening; i < portal->first_opening + portal->opening_count;
             i++)
            RE2D_PUSH(&b.pool, b.covers,
                      (re2d_range){world->openings.at[i].bottom, world->openings.at[i].top});
        re2d_find_gaps(portal_height(world, portal), &b.covers, &b.pool, &b.gaps);
        const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
        re2d_box_tree_find(&tree, re2d_edge_box(edge), &b.pool, &b.nearby);
        b.covers.count = 0;
        RE2D_EACH (index, b.nearby) {
            const re2d_wall *wall = &world->walls.at[*index];
            if (covers_portal(&b, wall, edge))
                RE2D_PUSH(&b.pool, b.covers, (re2d_range){wall->bottom, wall->top});
        }
        RE2D_EACH (gap, b.gaps)
            fill_gap(&b, portal, *gap);
    }
    re2d_pool_free(&b.pool);
}
