/* Walks along every line of the plan on which a column ends, stretch by stretch. */
#include "compile/rooms/layout.h"

/* Beside a slope, walls and openings follow it in level parts. They rise by half a usual step. */
#define RISE_OF_PART 12

enum {
    MOST_PARTS = 16
};

typedef enum {
    COLUMN_ON_LOW_SIDE,
    COLUMN_ON_HIGH_SIDE,
    DOORWAY,
    WRITTEN_WALL
} mark_kind;

/* Something that lies along a line. */
typedef struct {
    re2d_edge edge;
    mark_kind kind;
    int32_t index;
} mark;

typedef RE2D_LIST(mark) mark_list;

typedef struct {
    re2d_layout *l;
    re2d_floats stops;
    mark_list active;
    re2d_stretch stretch;
    re2d_line_pieces pieces;
} walker;

int32_t re2d_side_parts(const re2d_layout *l, const re2d_column *column, int32_t axis)
{
    float steepest = 0;
    RE2D_EACH (index, column->layers) {
        const re2d_span *span = &l->layers.at[*index].span;
        steepest = RE2D_MAX(steepest, fabsf(span->floor.slope[axis]));
        steepest = RE2D_MAX(steepest, fabsf(span->ceiling.slope[axis]));
    }
    if (steepest == 0)
        return 1;
    const float length = column->box.high[axis] - column->box.low[axis];
    return re2d_ceil_in(steepest * length / RISE_OF_PART - RE2D_EPSILON, 1,
                        re2d_floor_in(length / l->body_width, 1, MOST_PARTS));
}

float re2d_side_part_start(const re2d_layout *l, const re2d_column *column, int32_t axis,
                           int32_t part, int32_t parts)
{
    const float low = column->box.low[axis];
    const float high = column->box.high[axis];
    if (part == 0 || part == parts)
        return part ? high : low;
    return re2d_welded(&l->welders[axis], low + (high - low) * (float)part / (float)parts);
}

static int compare_marks(const void *left, const void *right)
{
    const mark *a = left;
    const mark *b = right;
    if (a->edge.axis != b->edge.axis)
        return RE2D_ORDER(a->edge.axis, b->edge.axis);
    if (a->edge.across != b->edge.across)
        return RE2D_ORDER(a->edge.across, b->edge.across);
    if (a->edge.low != b->edge.low)
        return RE2D_ORDER(a->edge.low, b->edge.low);
    return a->kind != b->kind ? RE2D_ORDER(a->kind, b->kind) : RE2D_ORDER(a->index, b->index);
}

static void mark_written_wall(re2d_layout *l, mark_list *marks, int32_t index)
{
    const re2d_wall *wall = &l->world->walls.at[index];
    re2d_edge edge = re2d_edge_between(wall->from, wall->to);
    if (fabsf(wall->to[1 - edge.axis] - edge.across) > RE2D_EPSILON ||
        !re2d_wall_has(wall, RE2D_WALL_DRAWN) || !re2d_wall_has(wall, RE2D_WALL_COLLIDES))
        return;
    edge.across = re2d_welded(&l->welders[1 - edge.axis], edge.across);
    edge.low = re2d_welded(&l->welders[edge.axis], edge.low);
    edge.high = re2d_welded(&l->welders[edge.axis], edge.high);
    RE2D_PUSH(&l->pool, *marks, (mark){edge, WRITTEN_WALL, index});
}

static mark_list list_marks(re2d_layout *l)
{
    mark_list marks = {0};
    for (int32_t i = 0; i < l->columns.count; i++) {
        const re2d_box *box = &l->columns.at[i].box;
        for (int32_t axis = 0; axis < 2; axis++) {
            re2d_edge edge = {axis, box->low[1 - axis], box->low[axis], box->high[axis]};
            RE2D_PUSH(&l->pool, marks, (mark){edge, COLUMN_ON_HIGH_SIDE, i});
            edge.across = box->high[1 - axis];
            RE2D_PUSH(&l->pool, marks, (mark){edge, COLUMN_ON_LOW_SIDE, i});
        }
    }
    for (int32_t i = 0; i < l->doorways.count; i++)
        RE2D_PUSH(&l->pool, marks, (mark){l->doorways.at[i].edge, DOORWAY, i});
    for (int32_t i = 0; i < l->world->walls.count; i++)
        mark_written_wall(l, &marks, i);
    RE2D_SORT(marks, compare_marks);
    return marks;
}

static void find_stops(walker *w, const mark *first, const mark *end)
{
    re2d_layout *l = w->l;
    w->stops.count = 0;
    for (const mark *m = first; m < end; m++) {
        RE2D_PUSH(&l->pool, w->stops, m->edge.low);
        RE2D_PUSH(&l->pool, w->stops, m->edge.high);
        if (m->kind > COLUMN_ON_HIGH_SIDE)
            continue;
        const re2d_column *column = &l->columns.at[m->index];
        const int32_t parts = re2d_side_parts(l, column, m->edge.axis);
        for (int32_t part = 1; part < parts; part++)
            RE2D_PUSH(&l->pool, w->stops,
                      re2d_side_part_start(l, column, m->edge.axis, part, parts));
    }
    re2d_sort_distinct(&w->stops, 0);
}

/* Drops the marks that have ended, and describes the stretch by the rest. */
static void fill_stretch(walker *w)
{
    re2d_stretch *stretch = &w->stretch;
    stretch->columns[0] = stretch->columns[1] = NULL;
    stretch->doorways.count = stretch->walls.count = 0;
    int32_t kept = 0;
    RE2D_EACH (m, w->active) {
        if (m->edge.high <= stretch->edge.low)
            continue;
        if (m->kind == DOORWAY)
            RE2D_PUSH(&w->l->pool, stretch->doorways, m->index);
        else if (m->kind == WRITTEN_WALL)
            RE2D_PUSH(&w->l->pool, stretch->walls, m->index);
        else
            stretch->columns[m->kind == COLUMN_ON_HIGH_SIDE] = &w->l->columns.at[m->index];
        w->active.at[kept++] = *m;
    }
    w->active.count = kept;
}

static bool is_made(const re2d_column *column)
{
    return column && !column->is_written;
}

static void walk_line(walker *w, const mark *first, const mark *end)
{
    find_stops(w, first, end);
    w->stretch.edge = first->edge;
    w->active.count = w->pieces.walls.count = w->pieces.openings.count = 0;
    for (int32_t i = 0; i + 1 < w->stops.count; i++) {
        w->stretch.edge.low = w->stops.at[i];
        w->stretch.edge.high = w->stops.at[i + 1];
        for (; first < end && first->edge.low <= w->stops.at[i]; first++)
            RE2D_PUSH(&w->l->pool, w->active, *first);
        fill_stretch(w);
        if (is_made(w->stretch.columns[0]) || is_made(w->stretch.columns[1]))
            re2d_add_faces(w->l, &w->stretch, &w->pieces);
    }
    re2d_join_pieces(w->l, w->stretch.edge, &w->pieces);
}

void re2d_walk_lines(re2d_layout *l)
{
    walker w = {.l = l};
    const mark_list marks = list_marks(l);
    for (int32_t first = 0, end = 0; first < marks.count; first = end) {
        const re2d_edge line = marks.at[first].edge;
        while (end < marks.count && marks.at[end].edge.axis == line.axis &&
               marks.at[end].edge.across == line.across)
            end++;
        walk_line(&w, &marks.at[first], &marks.at[end]);
        if (l->world->walls.count + l->world->openings.count <= RE2D_MAX_ITEMS)
            continue;
        re2d_report(l->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                    "the rooms make over %d walls and openings, the engine's limit",
                    RE2D_MAX_ITEMS);
        re2d_hint(l->diags, "split the map, or line up the edges of its storeys");
        return;
    }
}
