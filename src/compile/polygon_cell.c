#include "base/sort.h"
#include "compile/map.h"
#include "world/codes.h"
#include "world/geometry.h"

enum {
    MAX_TILES = 4096
};

typedef struct {
    re2d_pool pool;
    re2d_floats lines[2];
    bool *inside;
    int32_t tiles;
} tiling;

bool re2d_outline_holds(const float (*points)[2], int32_t count, double x, double y)
{
    bool inside = false;
    for (int32_t i = 0, before = count - 1; i < count; before = i++) {
        const float *a = points[before];
        const float *b = points[i];
        if ((a[1] > y) != (b[1] > y) &&
            x < a[0] + (y - a[1]) / ((double)b[1] - a[1]) * ((double)b[0] - a[0]))
            inside = !inside;
    }
    return inside;
}

static re2d_box edge_box(const float (*points)[2], int32_t count, int32_t edge)
{
    const float *to = points[(edge + 1) % count];
    return re2d_box_grown(re2d_box_in_plan(points[edge][0], points[edge][1], to[0], to[1]),
                          RE2D_EPSILON / 2);
}

static bool check_outline(const float (*points)[2], int32_t count, re2d_where where,
                          re2d_diags *diags)
{
    for (int32_t i = 0; i < count; i++) {
        const float *to = points[(i + 1) % count];
        const bool moves_x = fabsf(to[0] - points[i][0]) > RE2D_EPSILON;
        const bool moves_y = fabsf(to[1] - points[i][1]) > RE2D_EPSILON;
        if (moves_x == moves_y)
            return re2d_report(diags, RE2D_D_POLYGON, where,
                               "the edge from point %d (%g, %g) to (%g, %g) %s", i, points[i][0],
                               points[i][1], to[0], to[1],
                               moves_x ? "is slanted" : "repeats a point");
    }
    for (int32_t i = 0; i < count; i++) {
        const re2d_box first = edge_box(points, count, i);
        for (int32_t j = i + 2; j < count - (i == 0); j++) {
            const re2d_box second = edge_box(points, count, j);
            if (re2d_boxes_touch(&first, &second))
                return re2d_report(diags, RE2D_D_POLYGON, where,
                                   "the outline touches itself: edges %d and %d", i, j);
        }
    }
    return true;
}

static bool is_inside(const tiling *t, int32_t column, int32_t row)
{
    const bool on_grid =
        column >= 0 && row >= 0 && column < t->lines[0].count && row < t->lines[1].count;
    return on_grid && t->inside[column * t->lines[1].count + row];
}

static void cut_into_tiles(tiling *t, const float (*points)[2], int32_t count)
{
    for (int32_t axis = 0; axis < 2; axis++) {
        for (int32_t i = 0; i < count; i++)
            RE2D_PUSH(&t->pool, t->lines[axis], points[i][axis]);
        re2d_sort_distinct(&t->lines[axis], RE2D_EPSILON);
    }
    const float *xs = t->lines[0].at;
    const float *ys = t->lines[1].at;
    t->inside = RE2D_NEW(&t->pool, bool, t->lines[0].count * t->lines[1].count);
    for (int32_t column = 0; column + 1 < t->lines[0].count && t->tiles <= MAX_TILES; column++) {
        for (int32_t row = 0; row + 1 < t->lines[1].count; row++) {
            const bool inside =
                re2d_outline_holds(points, count, ((double)xs[column] + xs[column + 1]) / 2,
                                   ((double)ys[row] + ys[row + 1]) / 2);
            t->inside[column * t->lines[1].count + row] = inside;
            t->tiles += inside;
        }
    }
}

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
static void add_tile_span(re2d_world *draft, const tiling *t, re2d_span span)
{
    const re2d_cell whole = {.at = {t->lines[0].at[0], t->lines[1].at[0]}};
    const float *corner = draft->cells.at[draft->cells.count - 1].at;
    span.floor.base = re2d_plane_at(&span.floor, &whole, corner);
    span.ceiling.base = re2d_plane_at(&span.ceiling, &whole, corner);
    re2d_add_span(draft, span);
}

bool re2d_add_polygon_cell(re2d_world *draft, re2d_world *outlines, const re2d_label *label,
                           const float (*points)[2], int32_t point_count, const re2d_span *spans,
                           int32_t span_count, re2d_diags *diags)
{
    const re2d_where where = RE2D_AT(label->origin, "polygon");
    if (!check_outline(points, point_count, where, diags))
        return false;
    tiling t = {0};
    cut_into_tiles(&t, points, point_count);
    const bool ok =
        (t.tiles > 0 && t.tiles <= MAX_TILES) ||
        re2d_report(diags, RE2D_D_POLYGON, where,
                    t.tiles ? "the outline needs over 4096 rectangles" : "the outline has no area");
    for (int32_t i = 0, tile = 0; ok && tile < t.tiles; i++) {
        const int32_t column = i / t.lines[1].count;
        const int32_t row = i % t.lines[1].count;
        if (!t.inside[i])
            continue;
        const float *x = &t.lines[0].at[column];
        const float *y = &t.lines[1].at[row];
        re2d_cell cell = {
            {x[0], y[0]}, {x[1] - x[0], y[1] - y[0]}, .kind = RE2D_CELL_TILE, .label = *label};
        if (t.tiles > 1)
            cell.label.id = re2d_format(&draft->pool, "%s#%d", label->id, tile);
        re2d_add_cell(draft, cell);
        for (int32_t span = 0; span < span_count; span++)
            add_tile_span(draft, &t, spans[span]);
        const bool siblings[] = {is_inside(&t, column - 1, row), is_inside(&t, column + 1, row),
                                 is_inside(&t, column, row - 1), is_inside(&t, column, row + 1)};
        add_outline(draft, outlines, label, siblings, tile++);
    }
    re2d_pool_free(&t.pool);
    return ok;
}
