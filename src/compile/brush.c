/* The second half of compiling brushes: tiles to cells, walls and portals. */
#include "compile/brush_grid.h"
#include "world/derive.h"
#include "world/geometry.h"

const char *const re2d_tool_names[] = {"solid",      "nodraw",    "sky",      "clip",
                                       "playerclip", "enemyclip", "occluder", "hint",
                                       "areaportal", "trigger",   "skip",     NULL};

typedef struct {
    re2d_edge edge;
    re2d_wall wall;
    int32_t order;
} face;

typedef struct {
    const re2d_brushwork *work;
    re2d_brush_yield *yield;
    re2d_world *draft;
    re2d_brush_grid grid;
    RE2D_LIST(const re2d_brush *) barriers; /* hints and area portals */
    RE2D_LIST(face) faces;
} compiler;

uint32_t re2d_tool_flags(re2d_tool tool)
{
    switch (tool) {
    case RE2D_TOOL_NODRAW:
        return RE2D_WALL_PLAIN & ~RE2D_WALL_DRAWN;
    case RE2D_TOOL_SKY:
        return RE2D_WALL_SKY | RE2D_WALL_STOPS_RAYS | RE2D_WALL_COLLIDES;
    case RE2D_TOOL_CLIP:
    case RE2D_TOOL_PLAYERCLIP:
    case RE2D_TOOL_ENEMYCLIP:
        return RE2D_WALL_COLLIDES;
    case RE2D_TOOL_OCCLUDER:
        return RE2D_WALL_OCCLUDER | RE2D_WALL_STOPS_RAYS;
    default:
        return 0;
    }
}

int32_t re2d_count_tool(const re2d_brushwork *work, re2d_tool tool)
{
    int32_t count = 0;
    RE2D_EACH (brush, work->brushes)
        count += brush->tool == tool;
    return count;
}

static re2d_cell cell_of(const re2d_brush_grid *grid, int32_t tile, int32_t columns, int32_t rows)
{
    const float *x = &grid->lines[0].at[tile % grid->columns];
    const float *y = &grid->lines[1].at[tile / grid->columns];
    return (re2d_cell){{x[0], y[0]}, {x[columns] - x[0], y[rows] - y[0]}, .kind = RE2D_CELL_BRUSH};
}

static bool same_spans(const re2d_layers *a, const re2d_layers *b)
{
    bool same = a->count == b->count;
    for (int32_t i = 0; same && i < a->count; i++)
        same = fabsf(a->at[i].bottom - b->at[i].bottom) <= RE2D_BRUSH_TOLERANCE &&
               fabsf(a->at[i].top - b->at[i].top) <= RE2D_BRUSH_TOLERANCE &&
               a->at[i].owner == b->at[i].owner && a->at[i].above == b->at[i].above;
    return same;
}

static bool meets_barrier(const compiler *c, const re2d_cell *cell)
{
    const re2d_box inside = re2d_box_grown(re2d_cell_box(cell), -2 * RE2D_BRUSH_TOLERANCE);
    RE2D_EACH (barrier, c->barriers) {
        const re2d_box *box = &(*barrier)->box;
        if (inside.low[0] < box->high[0] && box->low[0] < inside.high[0] &&
            inside.low[1] < box->high[1] && box->low[1] < inside.high[1])
            return true;
    }
    return false;
}

static bool absorb_next(compiler *c, int32_t index, bool south)
{
    const re2d_brush_grid *grid = &c->grid;
    re2d_brush_tile *tile = &grid->tiles[index];
    if (!tile->columns || (south ? index / grid->columns + tile->rows == grid->rows
                                 : index % grid->columns + tile->columns == grid->columns))
        return false;
    re2d_brush_tile *next = tile + (south ? tile->rows * grid->columns : tile->columns);
    const re2d_cell united = cell_of(grid, index, tile->columns + !south, tile->rows + south);
    if (next->columns != (south ? tile->columns : 1) || !same_spans(&tile->spans, &next->spans) ||
        meets_barrier(c, &united))
        return false;
    tile->columns += !south;
    tile->rows += south;
    next->columns = 0;
    return true;
}

static void add_cell(compiler *c, int32_t index, int32_t number)
{
    const re2d_brush_tile *tile = &c->grid.tiles[index];
    re2d_cell cell = cell_of(&c->grid, index, tile->columns, tile->rows);
    cell.label.id = re2d_format(&c->draft->pool, "brush.cell%d", number);
    cell.label.origin = tile->spans.at[0].owner->label.origin;
    re2d_add_cell(c->draft, cell);
    RE2D_EACH (layer, tile->spans) {
        re2d_span span = re2d_span_default();
        span.floor = layer->owner->floor;
        span.floor.base = layer->bottom;
        span.ceiling = layer->above->ceiling;
        span.ceiling.base = layer->top;
        span.label = (re2d_label){.tag = cell.label.id, .origin = layer->owner->label.origin};
        re2d_add_span(c->draft, span);
    }
}

static void add_cells(compiler *c)
{
    const int32_t count = c->grid.columns * c->grid.rows;
    for (int32_t sweep = 0; sweep < 2; sweep++)
        for (int32_t i = 0; i < count; i++)
            while (absorb_next(c, i, sweep == 1))
                c->yield->merged_cells++;
    for (int32_t i = 0, number = 0; i < count; i++) {
        if (c->grid.tiles[i].columns)
            add_cell(c, i, number);
        number += c->grid.tiles[i].spans.count > 0;
    }
}

static re2d_wall brush_wall(const re2d_brush *brush, const char *name, uint32_t flags)
{
    return (re2d_wall){.bottom = brush->box.low[2],
                       .top = brush->box.high[2],
                       .color = brush->side_color,
                       .flags = flags,
                       .label = {name, name, brush->label.id, .origin = brush->label.origin}};
}

static bool is_hidden(const re2d_layer *solid, const re2d_brush_tile *neighbour)
{
    RE2D_EACH (other, neighbour->solids)
        if (other->bottom <= solid->bottom + RE2D_BRUSH_TOLERANCE &&
            other->top >= solid->top - RE2D_BRUSH_TOLERANCE)
            return true;
    return false;
}

static void find_faces(compiler *c, int32_t index, int32_t side)
{
    re2d_brush_grid *grid = &c->grid;
    const int32_t place[] = {index % grid->columns, index / grid->columns};
    const int32_t normal = side / 2;
    const int32_t beyond = place[normal] + (side % 2 ? 1 : -1);
    if (beyond < 0 || beyond >= grid->lines[normal].count - 1)
        return;
    const re2d_brush_tile *neighbour =
        &grid->tiles[index + (beyond - place[normal]) * (normal ? grid->columns : 1)];
    const float *along = &grid->lines[1 - normal].at[place[1 - normal]];
    for (int32_t i = 0; i < grid->tiles[index].solids.count; i++) {
        const re2d_layer *solid = &grid->tiles[index].solids.at[i];
        if (is_hidden(solid, neighbour))
            continue;
        face f = {
            {1 - normal, grid->lines[normal].at[place[normal] + side % 2], along[0], along[1]},
            .order = c->faces.count};
        f.wall = brush_wall(solid->owner,
                            re2d_format(&c->draft->pool, "brush.face%d_%d_%d", index, side, i),
                            solid->owner->flags);
        f.wall.bottom = solid->bottom;
        f.wall.top = solid->top;
        RE2D_PUSH(&grid->pool, c->faces, f);
    }
}

/* Zero for faces that could be one wall. */
static int compare_lines(const face *a, const face *b)
{
    const double left[] = {a->edge.axis, a->edge.across, a->wall.bottom,
                           a->wall.top,  a->wall.color,  a->wall.flags};
    const double right[] = {b->edge.axis, b->edge.across, b->wall.bottom,
                            b->wall.top,  b->wall.color,  b->wall.flags};
    for (int32_t i = 0; i < RE2D_COUNT(left); i++)
        if (left[i] != right[i])
            return RE2D_ORDER(left[i], right[i]);
    return 0;
}

/* The order of the engine's compiler comes from its C library; this one is the same everywhere. */
static int compare_faces(const void *left, const void *right)
{
    const face *a = left;
    const face *b = right;
    const int line = compare_lines(a, b);
    return line ? line : RE2D_ORDER(a->order, b->order);
}

static void add_walls(compiler *c)
{
    const re2d_brush *bounds = &c->work->bounds;
    const re2d_box *box = &bounds->box;
    for (int32_t side = 0; side < 4; side++) {
        const int32_t axis = 1 - side / 2;
        re2d_wall wall = brush_wall(bounds, re2d_format(&c->draft->pool, "brush.boundary%d", side),
                                    bounds->flags ? bounds->flags : RE2D_WALL_PLAIN);
        re2d_edge_ends((re2d_edge){axis, side % 2 ? box->high[1 - axis] : box->low[1 - axis],
                                   box->low[axis], box->high[axis]},
                       wall.from, wall.to);
        re2d_add_wall(c->draft, wall);
    }
    for (int32_t tile = 0; tile < c->grid.columns * c->grid.rows; tile++)
        for (int32_t side = 0; side < 4; side++)
            find_faces(c, tile, side);
    RE2D_SORT(c->faces, compare_faces);
    for (int32_t i = 0; i < c->faces.count;) {
        face run = c->faces.at[i++];
        while (i < c->faces.count && compare_lines(&run, &c->faces.at[i]) == 0 &&
               c->faces.at[i].edge.low == run.edge.high)
            run.edge.high = c->faces.at[i++].edge.high;
        re2d_edge_ends(run.edge, run.wall.from, run.wall.to);
        re2d_add_wall(c->draft, run.wall);
    }
}

static const re2d_brush *barrier_at(const compiler *c, const re2d_portal *portal, re2d_tool tool)
{
    RE2D_EACH (barrier, c->barriers)
        if ((*barrier)->tool == tool &&
            re2d_brush_holds(*barrier, ((double)portal->from[0] + portal->to[0]) / 2,
                             ((double)portal->from[1] + portal->to[1]) / 2))
            return *barrier;
    return NULL;
}

static void mark_portal(compiler *c, re2d_portal *portal, int32_t first_cell)
{
    if (barrier_at(c, portal, RE2D_TOOL_AREAPORTAL)) {
        portal->flags = RE2D_PORTAL_AREA;
        c->yield->area_portals++;
    }
    const re2d_brush *hint = barrier_at(c, portal, RE2D_TOOL_HINT);
    if (!hint)
        return;
    const re2d_opening *openings = &c->draft->openings.at[portal->first_opening];
    re2d_wall wall =
        re2d_portal_wall(portal, openings[0].bottom, openings[portal->opening_count - 1].top);
    const char *name = re2d_format(&c->draft->pool, "brush.hint%d_%d", portal->cell[0] - first_cell,
                                   portal->cell[1] - first_cell);
    wall.label = brush_wall(hint, name, 0).label;
    wall.color = c->work->bounds.side_color;
    wall.flags = RE2D_WALL_HINT;
    re2d_add_wall(c->draft, wall);
    c->yield->hint_barriers++;
}

static void join_cells(compiler *c, int32_t a, int32_t b, int32_t first_cell)
{
    re2d_world *draft = c->draft;
    const re2d_cell *cells[] = {&draft->cells.at[a], &draft->cells.at[b]};
    re2d_edge edge;
    if (!re2d_shared_edge(cells[0], cells[1], RE2D_EPSILON, &edge))
        return;
    const char *name =
        re2d_format(&draft->pool, "brush.portal%d_%d", a - first_cell, b - first_cell);
    re2d_portal portal = {.cell = {a, b}, .label = {name, name, .origin = cells[0]->label.origin}};
    re2d_edge_ends(edge, portal.from, portal.to);
    re2d_add_portal(draft, portal);
    for (int32_t i = 0; i < cells[0]->span_count; i++) {
        for (int32_t k = 0; k < cells[1]->span_count; k++) {
            const re2d_span *here = &draft->spans.at[cells[0]->first_span + i];
            const re2d_span *there = &draft->spans.at[cells[1]->first_span + k];
            const float bottom = RE2D_MAX(here->floor.base, there->floor.base);
            const float top = RE2D_MIN(here->ceiling.base, there->ceiling.base);
            if (top - bottom > RE2D_BRUSH_TOLERANCE)
                re2d_add_opening(draft, bottom, top, portal.label.origin);
        }
    }
    re2d_portal *added = &draft->portals.at[draft->portals.count - 1];
    if (added->opening_count)
        mark_portal(c, added, first_cell);
    else
        draft->portals.count--;
}

static void add_portals(compiler *c, int32_t first_cell)
{
    const re2d_box_tree tree = re2d_cell_tree(&c->grid.pool, c->draft);
    re2d_ints nearby = {0};
    for (int32_t a = first_cell; a < c->draft->cells.count; a++) {
        re2d_box_tree_find(&tree,
                           re2d_box_grown(re2d_cell_box(&c->draft->cells.at[a]), RE2D_EPSILON),
                           &c->grid.pool, &nearby);
        RE2D_EACH (b, nearby)
            if (*b > a)
                join_cells(c, a, *b, first_cell);
    }
}

static void add_occluders(const compiler *c)
{
    for (int32_t i = 0; i < c->work->brushes.count; i++) {
        const re2d_brush *brush = &c->work->brushes.at[i];
        for (int32_t edge = 0; brush->tool == RE2D_TOOL_OCCLUDER && edge < brush->point_count;
             edge++) {
            re2d_wall wall =
                brush_wall(brush, re2d_format(&c->draft->pool, "brush.occluder%d_e%d", i, edge),
                           RE2D_WALL_OCCLUDER);
            for (int32_t axis = 0; axis < 2; axis++) {
                wall.from[axis] = brush->points[edge][axis];
                wall.to[axis] = brush->points[(edge + 1) % brush->point_count][axis];
            }
            re2d_add_wall(c->draft, wall);
        }
    }
}

bool re2d_compile_brushes(const re2d_brushwork *work, re2d_world *draft, re2d_brush_yield *yield,
                          re2d_diags *diags)
{
    compiler c = {.work = work, .yield = yield, .draft = draft};
    const re2d_brush_yield before = {.cells = draft->cells.count,
                                     .spans = draft->spans.count,
                                     .walls = draft->walls.count,
                                     .portals = draft->portals.count};
    const bool ok = re2d_brush_grid_build(&c.grid, work, diags);
    if (ok) {
        RE2D_EACH (brush, work->brushes)
            if (brush->tool == RE2D_TOOL_HINT || brush->tool == RE2D_TOOL_AREAPORTAL)
                RE2D_PUSH(&c.grid.pool, c.barriers, brush);
        add_cells(&c);
        add_walls(&c);
        add_portals(&c, before.cells);
        add_occluders(&c);
    }
    yield->cells = draft->cells.count - before.cells;
    yield->spans = draft->spans.count - before.spans;
    yield->walls = draft->walls.count - before.walls;
    yield->portals = draft->portals.count - before.portals;
    re2d_pool_free(&c.grid.pool);
    return ok;
}
