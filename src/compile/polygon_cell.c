/* Cuts a polygon cell into the engine's rectangles, and walls its outline. */
#include "compile/polygon_cell.h"

#include "world/geometry.h"

/* Walls the sides of the draft's last cell that have no sibling tile. */
static void add_outline(re2d_world *draft, re2d_world *outlines, const re2d_label *label,
                        const bool siblings[4], int32_t tile)
{
    const re2d_cell *cell = &draft->cells.at[draft->cells.count - 1];
    re2d_wall wall = {
        .bottom = INFINITY, .top = -INFINITY, .color = RE2D_HEX(0x8F7A58), .label = *label};
    for (int32_t span = cell->first_span; span < draft->spans.count; span++) {
        const re2d_box box = re2d_span_box(draft, span);
        wall.bottom = RE2D_MIN(wall.bottom, box.low[2]);
        wall.top = RE2D_MAX(wall.top, box.high[2]);
    }
    for (int32_t side = 0; side < 4 && cell->span_count; side++) {
        if (siblings[side])
            continue;
        re2d_edge_ends(re2d_cell_side(cell, side), wall.from, wall.to);
        wall.label.id = re2d_format(&draft->pool, "%s#b%d_%d", label->id, tile, side);
        wall.label.name = wall.label.id;
        re2d_add_wall(outlines, wall);
    }
}

/* Slopes are written from the outline's low corner, but a cell's start at its own. */
static void add_tile_span(re2d_world *draft, const re2d_tiling *t, re2d_span span)
{
    const re2d_cell whole = {.at = {t->lines[0].at[0], t->lines[1].at[0]}};
    const float *corner = draft->cells.at[draft->cells.count - 1].at;
    span.floor.base = re2d_plane_at(&span.floor, &whole, corner);
    span.ceiling.base = re2d_plane_at(&span.ceiling, &whole, corner);
    re2d_add_span(draft, span);
}

void re2d_add_polygon_cell(const re2d_map *map, const re2d_map_cell *polygon, re2d_world *draft,
                           re2d_world *outlines, re2d_diags *diags)
{
    const re2d_label *label = &polygon->cell.label;
    re2d_pool pool = {0};
    re2d_tiling t;
    const bool ok =
        re2d_tile_outline(&pool, polygon->outline, RE2D_AT(label->origin, "polygon"), &t, diags);
    for (int32_t i = 0, tile = 0; ok && tile < t.tiles; i++) {
        const int32_t column = i / t.lines[1].count;
        const int32_t row = i % t.lines[1].count;
        if (!re2d_tile_is_inside(&t, column, row))
            continue;
        const float *x = &t.lines[0].at[column];
        const float *y = &t.lines[1].at[row];
        re2d_cell cell = {
            {x[0], y[0]}, {x[1] - x[0], y[1] - y[0]}, .kind = RE2D_CELL_TILE, .label = *label};
        if (t.tiles > 1)
            cell.label.id = re2d_format(&draft->pool, "%s#%d", label->id, tile);
        re2d_add_cell(draft, cell);
        for (int32_t span = 0; span < polygon->cell.span_count; span++)
            add_tile_span(draft, &t, map->spans.at[polygon->cell.first_span + span]);
        const bool siblings[] = {
            re2d_tile_is_inside(&t, column - 1, row), re2d_tile_is_inside(&t, column + 1, row),
            re2d_tile_is_inside(&t, column, row - 1), re2d_tile_is_inside(&t, column, row + 1)};
        add_outline(draft, outlines, label, siblings, tile++);
    }
    re2d_pool_free(&pool);
}
