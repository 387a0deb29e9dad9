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
    bool doorways;
    re2d_box_tree portal_tree; /* of the written ones */
    re2d_ints portals;
    re2d_ranges covers;
    re2d_ranges gaps;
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

/* Whether the author has written a portal of their own here, to a step. */
static bool is_written(const joiner *j, const re2d_portal *made, re2d_edge stretch,
                       re2d_range opening)
{
    RE2D_EACH (index, j->portals) {
        const re2d_portal *portal = &j->world->portals.at[*index];
        re2d_range shared;
        if (j->world->cells.at[RE2D_MAX(portal->cell[0], portal->cell[1])].kind !=
                RE2D_CELL_INCLINE ||
            RE2D_MAX(portal->cell[0], portal->cell[1]) != made->cell[0] ||
            !re2d_runs_along(portal->from, portal->to, stretch, &shared) ||
            shared.high <= shared.low)
            continue;
        for (int32_t i = 0; i < portal->opening_count; i++) {
            const re2d_opening *own = &j->world->openings.at[portal->first_opening + i];
            if (own->top > opening.low && own->bottom < opening.high)
                return true;
        }
    }
    return false;
}

/* The lowest underside of the walls over a part of the edge; none unless they span all of it. */
static float lintel_over(joiner *j, re2d_edge part, re2d_range opening)
{
    re2d_ranges lintels = {0};
    re2d_ranges bare = {0};
    float lowest = INFINITY;
    RE2D_EACH (index, j->walls) {
        const re2d_wall *wall = &j->world->walls.at[*index];
        re2d_range shared;
        if (!re2d_runs_along(wall->from, wall->to, part, &shared) ||
            shared.high - shared.low <= RE2D_EPSILON || wall->top <= opening.low + RE2D_EPSILON ||
            wall->bottom >= opening.high - RE2D_EPSILON)
            continue;
        RE2D_PUSH(&j->pool, lintels, shared);
        lowest = RE2D_MIN(lowest, wall->bottom);
    }
    re2d_find_gaps((re2d_range){part.low, part.high}, &lintels, &j->pool, &bare);
    const bool is_spanned = lintels.count && bare.count == 0;
    re2d_release(&j->pool, lintels.at);
    re2d_release(&j->pool, bare.at);
    return is_spanned ? lowest : -INFINITY;
}

/* Opens each gap between the walls that stand on the floor, if a lintel spans it. */
static void add_doorways(joiner *j, re2d_portal portal, re2d_edge stretch, re2d_range opening)
{
    j->covers.count = 0;
    RE2D_EACH (index, j->walls) {
        const re2d_wall *wall = &j->world->walls.at[*index];
        re2d_range shared;
        if (re2d_runs_along(wall->from, wall->to, stretch, &shared) &&
            wall->bottom <= opening.low + RE2D_EPSILON && wall->top > opening.low + RE2D_EPSILON)
            RE2D_PUSH(&j->pool, j->covers, shared);
    }
    re2d_find_gaps((re2d_range){stretch.low, stretch.high}, &j->covers, &j->pool, &j->gaps);
    RE2D_EACH (gap, j->gaps) {
        const re2d_edge part = {stretch.axis, stretch.across, gap->low, gap->high};
        const float top = lintel_over(j, part, opening);
        if (top <= opening.low + RE2D_EPSILON)
            continue;
        re2d_edge_ends(part, portal.from, portal.to);
        re2d_add_portal(j->world, portal);
        re2d_add_opening(j->world, opening.low + 0.0F, top, portal.label.origin);
    }
}

static void join_stretch(joiner *j, re2d_portal portal, re2d_edge stretch)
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
    int32_t own = -1;
    for (int32_t i = a->first_span; i < a->first_span + a->span_count; i++) {
        for (int32_t k = b->first_span; k < b->first_span + b->span_count; k++) {
            const re2d_range here = re2d_span_clearance(world, i, from, to);
            const re2d_range there = re2d_span_clearance(world, k, from, to);
            const re2d_range opening = {RE2D_MAX(here.low, there.low),
                                        RE2D_MIN(here.high, there.high)};
            if (opening.high <= opening.low + RE2D_EPSILON ||
                is_written(j, &portal, stretch, opening))
                continue;
            if (is_walled(j, stretch, opening)) {
                if (j->doorways)
                    add_doorways(j, portal, stretch, opening);
                continue;
            }
            /* Openings go to the last portal, which may be a doorway's. */
            if (own < 0 || own != world->portals.count - 1) {
                re2d_add_portal(world, portal);
                own = world->portals.count - 1;
            }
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
    re2d_box_tree_find(&j->portal_tree, re2d_edge_box(edge), &j->pool, &j->portals);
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

void re2d_add_automatic_portals(re2d_world *world, int32_t blockers, re2d_rounding rounding,
                                bool doorways)
{
    int32_t first = 0;
    while (first < world->cells.count && !is_generated(&world->cells.at[first]))
        first++;
    if (first == world->cells.count)
        return;
    joiner j = {
        .world = world, .six_digits = rounding == RE2D_ENGINE_ROUNDING, .doorways = doorways};
    j.portal_tree = re2d_portal_tree(&j.pool, world);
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
