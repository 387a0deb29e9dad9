/* Adds closures and bands, and makes the look-up tables. */
#include "world/derive.h"

#include "world/geometry.h"

void re2d_update_gap(re2d_world *world, int32_t opening)
{
    re2d_opening *o = &world->openings.at[opening];
    const re2d_portal *portal = &world->portals.at[o->portal];
    o->gap_bottom = o->bottom;
    o->gap_top = o->top;
    for (int32_t i = 0; i < 4; i++) {
        const re2d_span *span = &world->spans.at[o->span[i / 2]];
        const float *end = i % 2 ? portal->to : portal->from;
        const float floor = re2d_plane_at(&span->floor, &world->cells.at[span->cell], end);
        const float ceiling = re2d_plane_at(&span->ceiling, &world->cells.at[span->cell], end);
        o->gap_bottom = RE2D_MAX(o->gap_bottom, floor);
        o->gap_top = RE2D_MIN(o->gap_top, ceiling);
    }
    if (portal->closed || !re2d_has_gap(o)) {
        o->gap_bottom = o->top;
        o->gap_top = o->top;
    }
}

re2d_wall re2d_portal_wall(const re2d_portal *portal, float bottom, float top)
{
    return (re2d_wall){{portal->from[0], portal->from[1]},
                       {portal->to[0], portal->to[1]},
                       bottom,
                       top,
                       .color = RE2D_HEX(0x405060),
                       .label = {.id = portal->label.id, .origin = portal->label.origin}};
}

static void add_closures(re2d_world *world)
{
    for (int32_t i = 0; i < world->openings.count; i++) {
        const re2d_opening *opening = &world->openings.at[i];
        re2d_add_wall(world, re2d_portal_wall(&world->portals.at[opening->portal], opening->bottom,
                                              opening->top));
        world->walls.at[world->walls.count - 1].opening = i;
        re2d_update_gap(world, i);
    }
}

bool re2d_list_span_walls(re2d_world *world)
{
    re2d_pool pool = {0};
    const re2d_box_tree tree = re2d_wall_tree(&pool, world, world->walls.count);
    re2d_rows *rows = &world->span_walls;
    re2d_ints nearby = {0};
    RE2D_PUSH(&world->pool, rows->starts, 0);
    for (int32_t span = 0; span < world->spans.count && rows->entries.count <= RE2D_MAX_SPAN_WALLS;
         span++) {
        const re2d_cell *cell = re2d_span_cell(world, span);
        if (span == cell->first_span)
            re2d_box_tree_find(&tree, re2d_cell_box(cell), &pool, &nearby);
        RE2D_EACH (wall, nearby)
            RE2D_PUSH(&world->pool, rows->entries, *wall);
        RE2D_PUSH(&world->pool, rows->starts, rows->entries.count);
    }
    re2d_pool_free(&pool);
    return rows->entries.count <= RE2D_MAX_SPAN_WALLS;
}

static void list_cell_portals(re2d_world *world)
{
    re2d_rows *rows = &world->cell_portals;
    RE2D_FILL(&world->pool, rows->starts, world->cells.count + 1);
    RE2D_FILL(&world->pool, rows->entries, 2 * world->portals.count);
    int32_t *starts = rows->starts.at;
    for (int32_t i = 0; i < 2 * world->portals.count; i++)
        starts[world->portals.at[i / 2].cell[i % 2]]++;
    for (int32_t cell = 0; cell < world->cells.count; cell++)
        starts[cell + 1] += starts[cell];
    /* Filling from the back turns each row's end into its start. */
    for (int32_t i = 2 * world->portals.count - 1; i >= 0; i--)
        rows->entries.at[--starts[world->portals.at[i / 2].cell[i % 2]]] = i / 2;
}

bool re2d_derive(re2d_world *world, re2d_bands bands, re2d_diags *diags)
{
    world->authored_walls = world->walls.count;
    add_closures(world);
    if (bands != RE2D_NO_BANDS)
        re2d_add_bands(world, bands);
    if (world->walls.count > RE2D_MAX_ITEMS)
        return re2d_report(
            diags, RE2D_D_LIMIT, RE2D_NOWHERE,
            "with the walls around portal openings the world has %d; the engine's limit is %d",
            world->walls.count, RE2D_MAX_ITEMS);
    if (!re2d_list_span_walls(world)) {
        re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "spans touch walls over %d times, the engine's limit", RE2D_MAX_SPAN_WALLS);
        return re2d_hint(
            diags,
            "split long diagonal walls: one counts for every cell that its bounding box touches");
    }
    list_cell_portals(world);
    re2d_build_cell_bsp(world);
    return true;
}
