/* Cuts the world along every brush's edges, and finds what is solid in each tile. */
#include "compile/brush_grid.h"

#include "world/codes.h"

enum {
    MAX_TILES = 16384,
    MAX_LAYERS = 16
};

/* How far the point is to one side of an edge. */
static double beside_edge(const re2d_brush *brush, int32_t edge, double x, double y)
{
    const float *a = brush->points[edge];
    const float *b = brush->points[(edge + 1) % brush->point_count];
    const double dx = (double)b[0] - a[0];
    const double dy = (double)b[1] - a[1];
    const double length = sqrt(dx * dx + dy * dy);
    return length > 0 ? (dx * (y - a[1]) - dy * (x - a[0])) / length : 0;
}

bool re2d_brush_holds(const re2d_brush *brush, double x, double y)
{
    bool left = false;
    bool right = false;
    for (int32_t edge = 0; edge < brush->point_count; edge++) {
        const double side = beside_edge(brush, edge, x, y);
        left |= side > RE2D_BRUSH_TOLERANCE;
        right |= side < -RE2D_BRUSH_TOLERANCE;
    }
    return left != right;
}

static const char *outline_fault(const re2d_brush *brush)
{
    for (int32_t i = 0; i < brush->point_count; i++) {
        const float *next = brush->points[(i + 1) % brush->point_count];
        if (next[0] == brush->points[i][0] && next[1] == brush->points[i][1])
            return "its outline repeats a point";
        if (!re2d_brush_holds(brush, next[0], next[1]))
            return "its outline is concave or has no area";
    }
    if (brush->hole_count && (!brush->solid || brush->subtract))
        return "only a solid brush that does not subtract can have holes";
    for (int32_t i = 0; i < brush->hole_count; i++) {
        const re2d_box *hole = &brush->holes[i];
        const re2d_box inside = re2d_box_grown(*hole, -RE2D_BRUSH_TOLERANCE);
        for (int32_t corner = 0; corner < 4; corner++)
            if (!re2d_brush_holds(brush, corner & 1 ? hole->high[0] : hole->low[0],
                                  corner & 2 ? hole->high[1] : hole->low[1]))
                return "a hole leaves its outline";
        for (int32_t k = 0; k < i; k++)
            if (re2d_boxes_touch(&inside, &brush->holes[k]))
                return "two of its holes overlap";
    }
    return NULL;
}

static void add_box_lines(re2d_brush_grid *grid, const re2d_box *box)
{
    for (int32_t axis = 0; axis < 2; axis++) {
        RE2D_PUSH(&grid->pool, grid->lines[axis], box->low[axis]);
        RE2D_PUSH(&grid->pool, grid->lines[axis], box->high[axis]);
    }
}

/* Where a slanted edge crosses one of the `known` lines, the other coordinate becomes a line. */
static void add_crossings(re2d_brush_grid *grid, const float a[2], const float b[2],
                          const int32_t known[2])
{
    if (fabsf(a[0] - b[0]) <= RE2D_BRUSH_TOLERANCE || fabsf(a[1] - b[1]) <= RE2D_BRUSH_TOLERANCE)
        return;
    for (int32_t axis = 0; axis < 2; axis++) {
        const int32_t other = 1 - axis;
        for (int32_t i = 0; i < known[axis] && grid->lines[other].count < MAX_TILES * 64; i++) {
            const float share = (grid->lines[axis].at[i] - a[axis]) / (b[axis] - a[axis]);
            if (share > 0 && share < 1)
                RE2D_PUSH(&grid->pool, grid->lines[other],
                          a[other] + (b[other] - a[other]) * share);
        }
    }
}

static bool settle_lines(re2d_brush_grid *grid)
{
    re2d_sort_distinct(&grid->lines[0], RE2D_BRUSH_TOLERANCE);
    re2d_sort_distinct(&grid->lines[1], RE2D_BRUSH_TOLERANCE);
    grid->columns = grid->lines[0].count - 1;
    grid->rows = grid->lines[1].count - 1;
    return (int64_t)grid->columns * grid->rows <= MAX_TILES;
}

static bool draw_lines(re2d_brush_grid *grid, const re2d_brushwork *work)
{
    add_box_lines(grid, &work->bounds.box);
    RE2D_EACH (brush, work->brushes) {
        for (int32_t i = 0; i < 2 * brush->point_count; i++)
            RE2D_PUSH(&grid->pool, grid->lines[i % 2], brush->points[i / 2][i % 2]);
        for (int32_t i = 0; i < brush->hole_count; i++)
            add_box_lines(grid, &brush->holes[i]);
    }
    for (int32_t pass = 0; pass < 2 && settle_lines(grid); pass++) {
        const int32_t known[] = {grid->lines[0].count, grid->lines[1].count};
        RE2D_EACH (brush, work->brushes)
            for (int32_t i = 0; i < brush->point_count; i++)
                add_crossings(grid, brush->points[i], brush->points[(i + 1) % brush->point_count],
                              known);
    }
    return settle_lines(grid);
}

static bool covers(const re2d_brush *brush, double x, double y)
{
    for (int32_t i = 0; i < brush->hole_count; i++) {
        const re2d_box *hole = &brush->holes[i];
        if (x > hole->low[0] && x < hole->high[0] && y > hole->low[1] && y < hole->high[1])
            return false;
    }
    return re2d_brush_holds(brush, x, y);
}

static bool stamp(re2d_brush_grid *grid, const re2d_brush *brush, const re2d_box *bounds)
{
    const re2d_layer layer = {RE2D_MAX(brush->box.low[2], bounds->low[2]),
                              RE2D_MIN(brush->box.high[2], bounds->high[2]), brush, NULL};
    if (!brush->solid || layer.top - layer.bottom <= RE2D_BRUSH_TOLERANCE)
        return true;
    const float *xs = grid->lines[0].at;
    const float *ys = grid->lines[1].at;
    const re2d_box box = re2d_box_grown(brush->box, RE2D_BRUSH_TOLERANCE);
    for (int32_t row = re2d_count_below(&grid->lines[1], box.low[1]);
         row < grid->rows && ys[row] < box.high[1]; row++) {
        for (int32_t column = re2d_count_below(&grid->lines[0], box.low[0]);
             column < grid->columns && xs[column] < box.high[0]; column++) {
            if (!covers(brush, ((double)xs[column] + xs[column + 1]) / 2,
                        ((double)ys[row] + ys[row + 1]) / 2))
                continue;
            re2d_brush_tile *tile = &grid->tiles[row * grid->columns + column];
            re2d_layers *layers = brush->subtract ? &tile->cuts : &tile->solids;
            RE2D_PUSH(&grid->pool, *layers, layer);
            if (layers->count > MAX_LAYERS)
                return false;
        }
    }
    return true;
}

static int compare_layers(const void *left, const void *right)
{
    const re2d_layer *a = left;
    const re2d_layer *b = right;
    if (a->bottom != b->bottom)
        return RE2D_ORDER(a->bottom, b->bottom);
    return a->top != b->top ? RE2D_ORDER(a->top, b->top) : RE2D_ORDER(a->owner, b->owner);
}

/* Of solids that touch, the last owns the union. */
static void unite(re2d_layers *solids)
{
    RE2D_SORT(*solids, compare_layers);
    int32_t kept = 0;
    RE2D_EACH (solid, *solids) {
        re2d_layer *last = kept ? &solids->at[kept - 1] : NULL;
        if (last && solid->bottom <= last->top + RE2D_BRUSH_TOLERANCE)
            *last = (re2d_layer){last->bottom, RE2D_MAX(last->top, solid->top), solid->owner, NULL};
        else
            solids->at[kept++] = *solid;
    }
    solids->count = kept;
}

static void keep_if_tall(re2d_pool *pool, re2d_layers *layers, re2d_layer layer)
{
    if (layer.top - layer.bottom > RE2D_BRUSH_TOLERANCE)
        RE2D_PUSH(pool, *layers, layer);
}

static void finish_tile(re2d_pool *pool, re2d_brush_tile *tile, const re2d_brush *bounds)
{
    unite(&tile->solids);
    RE2D_EACH (cut, tile->cuts) {
        re2d_layers left = {0};
        RE2D_EACH (solid, tile->solids) {
            keep_if_tall(
                pool, &left,
                (re2d_layer){solid->bottom, RE2D_MIN(solid->top, cut->bottom), solid->owner, NULL});
            keep_if_tall(
                pool, &left,
                (re2d_layer){RE2D_MAX(solid->bottom, cut->top), solid->top, solid->owner, NULL});
        }
        tile->solids = left;
    }
    re2d_layer below = {.top = bounds->box.low[2], .owner = bounds};
    RE2D_EACH (solid, tile->solids) {
        keep_if_tall(pool, &tile->spans,
                     (re2d_layer){below.top, solid->bottom, below.owner, solid->owner});
        below = *solid;
    }
    keep_if_tall(pool, &tile->spans,
                 (re2d_layer){below.top, bounds->box.high[2], below.owner, bounds});
    tile->columns = tile->spans.count > 0;
    tile->rows = 1;
}

bool re2d_brush_grid_build(re2d_brush_grid *grid, const re2d_brushwork *work, re2d_diags *diags)
{
    const int32_t errors = diags->errors;
    RE2D_EACH (brush, work->brushes) {
        const char *fault = outline_fault(brush);
        if (fault)
            re2d_report(diags, RE2D_D_BRUSH_COMPILE, RE2D_AT(brush->label.origin, NULL),
                        "brush \"%s\": %s", brush->label.id, fault);
    }
    if (diags->errors > errors)
        return false;
    if (!draw_lines(grid, work)) {
        re2d_report(diags, RE2D_D_BRUSH_COMPILE, RE2D_AT(work->bounds.label.origin, NULL),
                    "the brushes cut the world into over %d tiles", MAX_TILES);
        return re2d_hint(diags, "line brushes up with each other, and use fewer slanted edges");
    }
    grid->tiles = RE2D_NEW(&grid->pool, re2d_brush_tile, grid->columns * grid->rows);
    RE2D_EACH (brush, work->brushes) {
        if (stamp(grid, brush, &work->bounds.box))
            continue;
        re2d_report(diags, RE2D_D_BRUSH_COMPILE, RE2D_AT(brush->label.origin, NULL),
                    "brush \"%s\" is one of over %d in one place", brush->label.id, MAX_LAYERS);
        return re2d_hint(diags, "join or remove some of the brushes above each other");
    }
    for (int32_t i = 0; i < grid->columns * grid->rows; i++)
        finish_tile(&grid->pool, &grid->tiles[i], &work->bounds);
    return true;
}

static bool carves(const re2d_brush *cut, const re2d_brush *solid)
{
    double middle[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        const float low = RE2D_MAX(cut->box.low[axis], solid->box.low[axis]);
        const float high = RE2D_MIN(cut->box.high[axis], solid->box.high[axis]);
        if (high - low <= RE2D_EPSILON)
            return false;
        middle[axis] = ((double)low + high) / 2;
    }
    return cut->subtract && re2d_brush_holds(cut, middle[0], middle[1]) &&
           re2d_brush_holds(solid, middle[0], middle[1]);
}

void re2d_note_carved_brushes(const re2d_brushwork *work, re2d_diags *diags)
{
    re2d_pool pool = {0};
    re2d_ints cuts = {0};
    RE2D_LIST(re2d_box) boxes = {0};
    for (int32_t i = 0; i < work->brushes.count; i++) {
        if (!work->brushes.at[i].subtract)
            continue;
        RE2D_PUSH(&pool, cuts, i);
        RE2D_PUSH(&pool, boxes, work->brushes.at[i].box);
    }
    const re2d_box_tree tree = re2d_box_tree_build(&pool, boxes.at, boxes.count);
    re2d_ints nearby = {0};
    for (int32_t i = 0; i < work->brushes.count && cuts.count; i++) {
        const re2d_brush *solid = &work->brushes.at[i];
        if (!solid->solid || solid->subtract)
            continue;
        re2d_box_tree_find(&tree, solid->box, &pool, &nearby);
        for (int32_t k = 0; k < nearby.count && cuts.at[nearby.at[k]] < i; k++) {
            const re2d_brush *cut = &work->brushes.at[cuts.at[nearby.at[k]]];
            if (!carves(cut, solid))
                continue;
            re2d_report(diags, RE2D_D_BRUSH_CARVED_AWAY, RE2D_AT(solid->label.origin, NULL),
                        "brush \"%s\" vanishes where it lies in \"%s\", which subtracts from "
                        "later brushes too",
                        solid->label.id, cut->label.id);
            break;
        }
    }
    re2d_pool_free(&pool);
}
