/* Joins steps, slopes and polygon tiles to the cells beside them. */
#include "compile/lower_steps.h"
#include "world/geometry.h"

enum {
    MAX_STRETCHES = 256
};

typedef struct {
    re2d_world *world;
    bool six_digits;
    re2d_pool pool;
    re2d_box_tree wall_tree;
    re2d_ints walls; /* near the edge in hand */
} joiner;

static bool is_generated(const re2d_cell *cell)
{
    return cell->kind == RE2D_CELL_TILE || cell->kind == RE2D_CELL_INCLINE;
}

static bool slopes_along(const re2d_world *world, const re2d_cell *cell, int32_t axis)
{
    for (int32_t i = 0; i < cell->span_count; i++)
        if (world->spans.at[cell->first_span + i].floor.slope[axis] != 0)
            return true;
    return false;
}

static bool is_walled(const joiner *j, re2d_edge stretch, re2d_range opening)
{
    RE2D_EACH (index, j->walls) {
        const re2d_wall *wall = &j->world->walls.at[*index];
        re2d_range shared;
        if (re2d_runs_along(wall->from, wall->to, stretch, &shared) && shared.high > shared.low &&
            wall->top > opening.low + RE2D_EPSILON && wall->bottom < opening.high - RE2D_EPSILON)
            return true;
    }
    return false;
}

static void join_stretch(const joiner *j, re2d_portal portal, re2d_edge stretch)
{
    re2d_world *world = j->world;
    const re2d_cell *a = &world->cells.at[portal.cell[0]];
    const re2d_cell *b = &world->cells.at[portal.cell[1]];
    float from[2];
    float to[2];
    re2d_edge_ends(stretch, from, to);
    for (int32_t axis = 0; axis < 2; axis++) {
        portal.from[axis] = j->six_digits ? re2d_six_digits(from[axis]) : from[axis];
        portal.to[axis] = j->six_digits ? re2d_six_digits(to[axis]) : to[axis];
    }
    bool added = false;
    for (int32_t i = a->first_span; i < a->first_span + a->span_count; i++) {
        for (int32_t k = b->first_span; k < b->first_span + b->span_count; k++) {
            const re2d_range here = re2d_span_clearance(world, i, from, to);
            const re2d_range there = re2d_span_clearance(world, k, from, to);
            const re2d_range opening = {RE2D_MAX(here.low, there.low),
                                        RE2D_MIN(here.high, there.high)};
            if (opening.high <= opening.low + RE2D_EPSILON || is_walled(j, stretch, opening))
                continue;
            if (!added)
                re2d_add_portal(world, portal);
            added = true;
            re2d_add_opening(world, opening.low + 0.0F, opening.high, portal.label.origin);
        }
    }
}

static void join_cells(joiner *j, int32_t later, int32_t earlier)
{
    const re2d_cell *a = &j->world->cells.at[later];
    const re2d_cell *b = &j->world->cells.at[earlier];
    re2d_edge edge;
    if (!(is_generated(a) || is_generated(b)) || a->kind == RE2D_CELL_BRUSH ||
        b->kind == RE2D_CELL_BRUSH || !re2d_shared_edge(a, b, RE2D_EPSILON, &edge))
        return;
    re2d_box_tree_find(&j->wall_tree, re2d_edge_box(edge), &j->pool, &j->walls);
    /* An opening's bottom is level, so beside a slope it follows the floor in short stretches. */
    const float length = edge.high - edge.low;
    const bool sloped =
        slopes_along(j->world, a, edge.axis) || slopes_along(j->world, b, edge.axis);
    const int32_t stretches = sloped ? re2d_ceil_in(length, 1, MAX_STRETCHES) : 1;
    const re2d_portal portal = {.cell = {later, earlier},
                                .automatic = true,
                                .label.origin = (is_generated(a) ? a : b)->label.origin};
    for (int32_t i = 0; i < stretches; i++) {
        re2d_edge stretch = edge;
        stretch.low = edge.low + length * (float)i / (float)stretches;
        if (j->six_digits || i + 1 < stretches)
            stretch.high = edge.low + length * (float)(i + 1) / (float)stretches;
        if (stretch.high > stretch.low)
            join_stretch(j, portal, stretch);
    }
}

void re2d_add_automatic_portals(re2d_world *world, int32_t blockers, re2d_rounding rounding)
{
    int32_t first = 0;
    while (first < world->cells.count && !is_generated(&world->cells.at[first]))
        first++;
    if (first == world->cells.count)
        return;
    joiner j = {.world = world, .six_digits = rounding == RE2D_ENGINE_ROUNDING};
    j.wall_tree = re2d_wall_tree(&j.pool, world, blockers);
    const re2d_box_tree cell_tree = re2d_cell_tree(&j.pool, world);
    re2d_ints nearby = {0};
    for (int32_t cell = first; cell < world->cells.count && world->openings.count <= RE2D_MAX_ITEMS;
         cell++) {
        re2d_box_tree_find(&cell_tree,
                           re2d_box_grown(re2d_cell_box(&world->cells.at[cell]), 2 * RE2D_EPSILON),
                           &j.pool, &nearby);
        for (int32_t i = 0; i < nearby.count && nearby.at[i] < cell; i++)
            join_cells(&j, cell, nearby.at[i]);
    }
    re2d_pool_free(&j.pool);
}
