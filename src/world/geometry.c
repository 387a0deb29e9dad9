#include "world/geometry.h"

#include "base/sort.h"

re2d_edge re2d_cell_side(const re2d_cell *cell, int32_t side)
{
    const int32_t normal = side / 2;
    const int32_t axis = 1 - normal;
    return (re2d_edge){axis, side % 2 ? re2d_cell_end(cell, normal) : cell->at[normal],
                       cell->at[axis], re2d_cell_end(cell, axis)};
}

const char *re2d_side_name(int32_t side)
{
    static const char *const names[] = {"west", "east", "north", "south"};
    return names[side];
}

void re2d_edge_ends(re2d_edge edge, float from[2], float to[2])
{
    from[0] = edge.axis ? edge.across : edge.low;
    from[1] = edge.axis ? edge.low : edge.across;
    to[0] = edge.axis ? edge.across : edge.high;
    to[1] = edge.axis ? edge.high : edge.across;
}

re2d_edge re2d_edge_between(const float from[2], const float to[2])
{
    const int32_t axis = fabsf(to[1] - from[1]) > fabsf(to[0] - from[0]);
    return (re2d_edge){axis, from[1 - axis], RE2D_MIN(from[axis], to[axis]),
                       RE2D_MAX(from[axis], to[axis])};
}

bool re2d_shared_edge(const re2d_cell *a, const re2d_cell *b, float tolerance, re2d_edge *edge)
{
    for (int32_t normal = 0; normal < 2; normal++) {
        const int32_t axis = 1 - normal;
        const bool a_first = fabsf(re2d_cell_end(a, normal) - b->at[normal]) <= tolerance;
        const bool b_first = fabsf(re2d_cell_end(b, normal) - a->at[normal]) <= tolerance;
        *edge = (re2d_edge){axis, a_first ? b->at[normal] : a->at[normal],
                            RE2D_MAX(a->at[axis], b->at[axis]),
                            RE2D_MIN(re2d_cell_end(a, axis), re2d_cell_end(b, axis))};
        if ((a_first || b_first) && edge->high - edge->low > tolerance)
            return true;
    }
    return false;
}

bool re2d_runs_along(const float from[2], const float to[2], re2d_edge edge, re2d_range *shared)
{
    const int32_t axis = edge.axis;
    const float low = RE2D_MIN(from[axis], to[axis]);
    const float high = RE2D_MAX(from[axis], to[axis]);
    *shared = (re2d_range){RE2D_MAX(low, edge.low), RE2D_MIN(high, edge.high)};
    return fabsf(from[1 - axis] - edge.across) <= RE2D_EPSILON &&
           fabsf(to[1 - axis] - edge.across) <= RE2D_EPSILON;
}

static int compare_ranges(const void *left, const void *right)
{
    const re2d_range *a = left;
    const re2d_range *b = right;
    return a->low != b->low ? RE2D_ORDER(a->low, b->low) : RE2D_ORDER(a->high, b->high);
}

void re2d_find_gaps(re2d_range whole, re2d_ranges *covers, re2d_pool *pool, re2d_ranges *gaps)
{
    RE2D_SORT(*covers, compare_ranges);
    gaps->count = 0;
    RE2D_EACH (cover, *covers) {
        if (cover->high <= whole.low || cover->low >= whole.high || cover->high <= cover->low)
            continue;
        if (cover->low - whole.low > RE2D_EPSILON)
            RE2D_PUSH(pool, *gaps, (re2d_range){whole.low, cover->low});
        whole.low = cover->high;
    }
    if (whole.high - whole.low > RE2D_EPSILON)
        RE2D_PUSH(pool, *gaps, whole);
}

static float fused_plane_at(const re2d_plane *plane, const re2d_cell *cell, const float point[2])
{
    return fmaf(plane->slope[1], point[1] - cell->at[1],
                fmaf(plane->slope[0], point[0] - cell->at[0], plane->base));
}

re2d_range re2d_fused_range(const re2d_plane *plane, const re2d_cell *cell, const float from[2],
                            const float to[2])
{
    const float first = fused_plane_at(plane, cell, from);
    const float second = fused_plane_at(plane, cell, to);
    return (re2d_range){RE2D_MIN(first, second), RE2D_MAX(first, second)};
}

re2d_range re2d_plane_range(const re2d_plane *plane, const re2d_cell *cell, const float from[2],
                            const float to[2])
{
    if (!re2d_is_sloped(plane))
        return (re2d_range){plane->base, plane->base};
    re2d_range range = re2d_fused_range(plane, cell, from, to);
    for (int32_t end = 0; end < 2; end++) {
        const float height = re2d_plane_at(plane, cell, end ? to : from);
        range = (re2d_range){RE2D_MIN(range.low, height), RE2D_MAX(range.high, height)};
    }
    return range;
}

re2d_range re2d_span_clearance(const re2d_world *world, int32_t span, const float from[2],
                               const float to[2])
{
    const re2d_span *s = &world->spans.at[span];
    const re2d_cell *cell = re2d_span_cell(world, span);
    return (re2d_range){re2d_plane_range(&s->floor, cell, from, to).high,
                        re2d_plane_range(&s->ceiling, cell, from, to).low};
}

void re2d_cell_corner(const re2d_cell *cell, int32_t corner, float point[2])
{
    point[0] = corner & 1 ? re2d_cell_end(cell, 0) : cell->at[0];
    point[1] = corner & 2 ? re2d_cell_end(cell, 1) : cell->at[1];
}

float re2d_least_headroom(const re2d_plane *lower, const re2d_plane *upper, const re2d_cell *cell)
{
    if (!re2d_is_sloped(lower) && !re2d_is_sloped(upper))
        return upper->base - lower->base;
    float least = INFINITY;
    for (int32_t corner = 0; corner < 4; corner++) {
        float point[2];
        re2d_cell_corner(cell, corner, point);
        const float plain = re2d_plane_at(upper, cell, point) - re2d_plane_at(lower, cell, point);
        const float fused = fused_plane_at(upper, cell, point) - fused_plane_at(lower, cell, point);
        least = RE2D_MIN(least, RE2D_MIN(plain, fused));
    }
    return least;
}

bool re2d_spans_are_apart(const re2d_span *a, const re2d_span *b, const re2d_cell *cell)
{
    return re2d_least_headroom(&a->ceiling, &b->floor, cell) >= 0 ||
           re2d_least_headroom(&b->ceiling, &a->floor, cell) >= 0;
}

re2d_box re2d_cell_box(const re2d_cell *cell)
{
    return re2d_box_in_plan(cell->at[0], cell->at[1], re2d_cell_end(cell, 0),
                            re2d_cell_end(cell, 1));
}

re2d_box re2d_edge_box(re2d_edge edge)
{
    float from[2];
    float to[2];
    re2d_edge_ends(edge, from, to);
    return re2d_box_grown(re2d_box_in_plan(from[0], from[1], to[0], to[1]), 2 * RE2D_EPSILON);
}

re2d_box re2d_wall_box(const re2d_wall *wall)
{
    return re2d_box_between(wall->from[0], wall->from[1], wall->bottom, wall->to[0], wall->to[1],
                            wall->top);
}

static re2d_box plane_box(const re2d_plane *plane, const re2d_cell *cell)
{
    re2d_box box = re2d_cell_box(cell);
    box.low[2] = plane->base;
    box.high[2] = plane->base;
    for (int32_t corner = 1; corner < 4 && re2d_is_sloped(plane); corner++) {
        float point[2];
        re2d_cell_corner(cell, corner, point);
        const float height = re2d_plane_at(plane, cell, point);
        box.low[2] = RE2D_MIN(box.low[2], height);
        box.high[2] = RE2D_MAX(box.high[2], height);
    }
    return box;
}

re2d_box re2d_span_box(const re2d_world *world, int32_t span)
{
    re2d_box box = plane_box(&world->spans.at[span].floor, re2d_span_cell(world, span));
    box.high[2] = plane_box(&world->spans.at[span].ceiling, re2d_span_cell(world, span)).high[2];
    return box;
}

re2d_box re2d_surface_box(const re2d_world *world, int32_t surface)
{
    const int32_t span = re2d_surface_span(world, surface);
    return span < 0 ? re2d_wall_box(&world->walls.at[surface])
                    : plane_box(re2d_surface_plane(world, surface), re2d_span_cell(world, span));
}

re2d_box re2d_world_box(const re2d_world *world)
{
    re2d_box all = re2d_surface_count(world) ? re2d_box_empty() : (re2d_box){{0, 0, 0}, {1, 1, 1}};
    for (int32_t i = 0; i < re2d_surface_count(world); i++) {
        const re2d_box box = re2d_surface_box(world, i);
        re2d_box_join(&all, &box);
    }
    return all;
}

static re2d_box_tree tree_of(re2d_pool *pool, re2d_box *boxes, int32_t count)
{
    const re2d_box_tree tree = re2d_box_tree_build(pool, boxes, count);
    re2d_release(pool, boxes);
    return tree;
}

re2d_box_tree re2d_cell_tree(re2d_pool *pool, const re2d_world *world)
{
    re2d_box *boxes = RE2D_NEW(pool, re2d_box, world->cells.count);
    for (int32_t i = 0; i < world->cells.count; i++)
        boxes[i] = re2d_cell_box(&world->cells.at[i]);
    return tree_of(pool, boxes, world->cells.count);
}

re2d_box_tree re2d_wall_tree(re2d_pool *pool, const re2d_world *world, int32_t count)
{
    re2d_box *boxes = RE2D_NEW(pool, re2d_box, count);
    for (int32_t i = 0; i < count; i++)
        boxes[i] = re2d_wall_box(&world->walls.at[i]);
    return tree_of(pool, boxes, count);
}

re2d_box_tree re2d_portal_tree(re2d_pool *pool, const re2d_world *world)
{
    re2d_box *boxes = RE2D_NEW(pool, re2d_box, world->portals.count);
    for (int32_t i = 0; i < world->portals.count; i++)
        boxes[i] =
            re2d_edge_box(re2d_edge_between(world->portals.at[i].from, world->portals.at[i].to));
    return tree_of(pool, boxes, world->portals.count);
}
