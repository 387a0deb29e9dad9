/* The warnings of the engine's compiler about the sides of cells. */
#include "base/sets.h"
#include "compile/compat_codes.h"
#include "compile/compat_warnings.h"
#include "world/geometry.h"

enum {
    CELLS_NAMED = 12
};

typedef struct {
    const re2d_compat_input *c;
    const re2d_world *draft;
    re2d_pool pool;
    re2d_box_tree walls;
    re2d_box_tree written_cells;
    re2d_box_tree lowered_cells;
    re2d_box_tree portals;
    re2d_ints nearby;
    re2d_ints neighbours;
    re2d_ranges covers;
    re2d_ranges gaps;
} surveyor;

static void cover(surveyor *s, const float from[2], const float to[2], re2d_edge edge)
{
    re2d_range shared;
    if (re2d_runs_along(from, to, edge, &shared))
        RE2D_PUSH(&s->pool, s->covers, shared);
}

/* Starts the covers with the walls that reach from `heights.low` to `heights.high`. */
static void cover_with_walls(surveyor *s, re2d_edge edge, re2d_range heights)
{
    s->covers.count = 0;
    re2d_box_tree_find(&s->walls, re2d_edge_box(edge), &s->pool, &s->nearby);
    RE2D_EACH (index, s->nearby) {
        const re2d_wall *wall = &s->c->lowered->walls.at[*index];
        if (wall->bottom <= heights.low + RE2D_EPSILON && wall->top >= heights.high - RE2D_EPSILON)
            cover(s, wall->from, wall->to, edge);
    }
}

static bool has_gaps(surveyor *s, re2d_edge edge)
{
    re2d_find_gaps((re2d_range){edge.low, edge.high}, &s->covers, &s->pool, &s->gaps);
    return s->gaps.count > 0;
}

static bool is_open_in_plan(surveyor *s, re2d_edge edge)
{
    cover_with_walls(s, edge, (re2d_range){INFINITY, -INFINITY});
    return has_gaps(s, edge);
}

/* The part of `edge`, a cell's `side`, that another cell's opposite side lies along. */
static bool abuts(const re2d_cell *other, re2d_edge edge, int32_t side, re2d_edge *shared)
{
    const re2d_edge its = re2d_cell_side(other, side ^ 1);
    *shared = (re2d_edge){edge.axis, edge.across, RE2D_MAX(edge.low, its.low),
                          RE2D_MIN(edge.high, its.high)};
    return fabsf(its.across - edge.across) <= RE2D_EPSILON &&
           shared->high - shared->low > RE2D_EPSILON;
}

static bool side_leaks(surveyor *s, int32_t cell, int32_t side, int32_t *links)
{
    const re2d_edge edge = re2d_cell_side(&s->draft->cells.at[cell], side);
    bool linked = false;
    re2d_box_tree_find(&s->written_cells, re2d_edge_box(edge), &s->pool, &s->neighbours);
    RE2D_EACH (other, s->neighbours) {
        re2d_edge shared;
        if (!abuts(&s->draft->cells.at[*other], edge, side, &shared) || !is_open_in_plan(s, shared))
            continue;
        re2d_sets_join(links, cell, *other);
        linked = true;
    }
    return !linked && is_open_in_plan(s, edge);
}

static void warn_of_sky_leak(surveyor *s)
{
    const int32_t count = s->draft->cells.count;
    int32_t *links = re2d_sets_new(&s->pool, count);
    bool *leaks = RE2D_NEW(&s->pool, bool, count);
    for (int32_t cell = 0; cell < count; cell++)
        for (int32_t side = 0; side < 4; side++)
            leaks[cell] |= side_leaks(s, cell, side, links);
    for (int32_t i = 0; i < count; i++)
        leaks[re2d_set_of(links, i)] |= leaks[i];
    re2d_pool *pool = &s->c->diags->pool;
    re2d_texts *ids = RE2D_NEW(pool, re2d_texts, 1);
    int32_t leaking = 0;
    for (int32_t i = 0; i < count; i++)
        if (leaks[re2d_set_of(links, i)] && leaking++ < CELLS_NAMED)
            RE2D_PUSH(pool, *ids, re2d_text(pool, s->draft->cells.at[i].label.id));
    if (!leaking)
        return;
    re2d_report(s->c->diags, RE2D_D_SKY_LEAK, RE2D_NOWHERE,
                "in plan, %d cells are open to the outside", leaking);
    re2d_latest(s->c->diags)->facts = ids;
}

static bool overlaps(re2d_range heights, float bottom, float top)
{
    return bottom < heights.high && top > heights.low;
}

/* Returns whether any cell abuts the side. */
static bool cover_with_neighbours(surveyor *s, re2d_edge edge, int32_t side, re2d_range heights)
{
    const re2d_world *world = s->c->lowered;
    bool any = false;
    re2d_box_tree_find(&s->lowered_cells, re2d_edge_box(edge), &s->pool, &s->nearby);
    RE2D_EACH (index, s->nearby) {
        const re2d_cell *other = &world->cells.at[*index];
        re2d_edge shared;
        if (!abuts(other, edge, side, &shared))
            continue;
        any = true;
        for (const re2d_span *span = &world->spans.at[other->first_span];
             span < &world->spans.at[other->first_span] + other->span_count; span++)
            if (overlaps(heights, span->floor.base, span->ceiling.base))
                RE2D_PUSH(&s->pool, s->covers, (re2d_range){shared.low, shared.high});
    }
    return any;
}

static void cover_with_portals(surveyor *s, int32_t cell, re2d_edge edge, re2d_range heights)
{
    re2d_box_tree_find(&s->portals, re2d_edge_box(edge), &s->pool, &s->nearby);
    RE2D_EACH (index, s->nearby) {
        const re2d_portal *p = &s->draft->portals.at[*index];
        for (int32_t i = p->first_opening;
             (p->cell[0] == cell || p->cell[1] == cell) && i < p->first_opening + p->opening_count;
             i++)
            if (overlaps(heights, s->draft->openings.at[i].bottom, s->draft->openings.at[i].top))
                cover(s, p->from, p->to, edge);
    }
}

/* Returns whether any cell abuts the side. */
static bool check_open_edge(surveyor *s, int32_t index, int32_t place, int32_t side)
{
    const re2d_cell *cell = &s->draft->cells.at[index];
    const re2d_span *span = &s->draft->spans.at[cell->first_span + place];
    const re2d_range heights = {span->floor.base, span->ceiling.base};
    const re2d_edge edge = re2d_cell_side(cell, side);
    cover_with_walls(s, edge, heights);
    cover_with_portals(s, index, edge, heights);
    const bool has_neighbour = cover_with_neighbours(s, edge, side, heights);
    if (!has_gaps(s, edge))
        return has_neighbour;
    float length = 0;
    RE2D_EACH (gap, s->gaps)
        length += gap->high - gap->low;
    re2d_diags *diags = s->c->diags;
    re2d_report(diags, RE2D_D_OPEN_EDGE, RE2D_AT(span->label.origin, NULL),
                "the %s side of span %d of cell \"%s\" is open for %g", re2d_side_name(side), place,
                cell->label.id, length);
    const re2d_open_edge facts = {
        side, place, {edge.axis, edge.across, s->gaps.at[0].low, s->gaps.at[0].high}, length};
    re2d_latest(diags)->facts = re2d_copy(&diags->pool, &facts, sizeof facts);
    return has_neighbour;
}

void re2d_give_compat_edge_warnings(const re2d_compat_input *c)
{
    surveyor s = {.c = c, .draft = &c->report->draft};
    s.walls = re2d_wall_tree(&s.pool, c->lowered,
                             c->stepped ? c->lowered->walls.count : c->lowered->authored_walls);
    s.written_cells = re2d_cell_tree(&s.pool, s.draft);
    s.lowered_cells = re2d_cell_tree(&s.pool, c->lowered);
    s.portals = re2d_portal_tree(&s.pool, s.draft);
    warn_of_sky_leak(&s);
    bool *joined = RE2D_NEW(&s.pool, bool, s.draft->cells.count);
    RE2D_EACH (portal, s.draft->portals) {
        joined[portal->cell[0]] = true;
        joined[portal->cell[1]] = true;
    }
    for (int32_t cell = 0; cell < s.draft->cells.count; cell++)
        for (int32_t place = 0; place < s.draft->cells.at[cell].span_count; place++)
            for (int32_t side = 0; side < 4; side++)
                joined[cell] |= check_open_edge(&s, cell, place, side);
    for (int32_t cell = 0; cell < s.draft->cells.count && s.draft->cells.count > 1; cell++)
        if (!joined[cell])
            re2d_report(
                c->diags, RE2D_D_CELL_ISOLATED, RE2D_AT(s.draft->cells.at[cell].label.origin, NULL),
                "cell \"%s\" has no portal and touches no other", s.draft->cells.at[cell].label.id);
    re2d_pool_free(&s.pool);
}
