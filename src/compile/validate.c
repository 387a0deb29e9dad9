/* Applies the engine's rules to cells, spans, walls and portals. */
#include "compile/validate.h"

#include "base/sort.h"
#include "world/codes.h"
#include "world/geometry.h"

typedef struct {
    re2d_world *world;
    re2d_diags *diags;
    bool stepped;
    re2d_pool pool;
    re2d_ranking order;
} validator;

static bool has_had_enough(const validator *v)
{
    return v->diags->errors >= RE2D_ENOUGH_ERRORS;
}

static const char *span_text(validator *v, int32_t span)
{
    return re2d_describe_span(&v->pool, v->world, span);
}

static const char *cell_text(validator *v, int32_t cell)
{
    return re2d_describe_cell(&v->pool, v->world, cell);
}

static bool check_count(const validator *v, const char *what, int32_t count)
{
    if (count <= RE2D_MAX_ITEMS)
        return true;
    re2d_report(v->diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                "the world has over %d %s, the engine's limit", RE2D_MAX_ITEMS, what);
    return re2d_hint(v->diags,
                     "split the map; a slope's open side makes up to 256 portals, so wall it");
}

static bool is_real(float value)
{
    return fabsf(value) <= RE2D_MAX_REAL;
}

static void check_span(validator *v, int32_t index)
{
    const re2d_span *span = &v->world->spans.at[index];
    const re2d_box box = re2d_span_box(v->world, index);
    const void *origin = span->label.origin;
    if (!is_real(box.high[0]) || !is_real(box.high[1]) || !is_real(span->floor.base) ||
        !is_real(span->ceiling.base) || !is_real(span->floor.slope[0]) ||
        !is_real(span->floor.slope[1]))
        re2d_report(v->diags, RE2D_D_RANGE, RE2D_AT(origin, NULL), "%s reaches beyond 1,000,000",
                    span_text(v, index));
    else if (span->ceiling.base <= span->floor.base)
        re2d_report(v->diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(origin, "top"),
                    "%s: top %g is not above bottom %g", span_text(v, index), span->ceiling.base,
                    span->floor.base);
    else if (re2d_least_headroom(&span->floor, &span->ceiling, re2d_span_cell(v->world, index)) <=
             0)
        re2d_report(v->diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(origin, "top"),
                    "%s: the sloped floor and ceiling meet", span_text(v, index));
}

static const char *owner_id(const validator *v, int32_t span)
{
    const char *id = v->world->spans.at[span].label.tag;
    return id ? id : "";
}

static void report_overlap(validator *v, int32_t a, int32_t b)
{
    const int32_t later = RE2D_MAX(a, b);
    const int32_t earlier = RE2D_MIN(a, b);
    re2d_report(v->diags, RE2D_D_SPAN_OVERLAP,
                RE2D_AT(v->world->spans.at[later].label.origin, NULL), "%s overlaps %s",
                span_text(v, later), span_text(v, earlier));
    re2d_pool *pool = &v->diags->pool;
    re2d_texts *cells = RE2D_NEW(pool, re2d_texts, 1);
    RE2D_PUSH(pool, *cells, re2d_text(pool, owner_id(v, later)));
    RE2D_PUSH(pool, *cells, re2d_text(pool, owner_id(v, earlier)));
    re2d_latest(v->diags)->facts = cells;
}

static void check_cell(validator *v, int32_t index)
{
    const re2d_cell *cell = &v->world->cells.at[index];
    const re2d_span *spans = v->world->spans.at;
    if (re2d_cell_end(cell, 0) <= cell->at[0] || re2d_cell_end(cell, 1) <= cell->at[1])
        re2d_report(v->diags, RE2D_D_CELL_SIZE, RE2D_AT(cell->label.origin, "rect"),
                    "%s is too thin to have an inside", cell_text(v, index));
    if (cell->span_count == 0) {
        re2d_report(v->diags, RE2D_D_CELL_NO_SPANS, RE2D_AT(cell->label.origin, "spans"),
                    "%s has no spans", cell_text(v, index));
        if (v->stepped)
            re2d_set_severity(v->diags, re2d_latest(v->diags), RE2D_WARNING);
    }
    v->order.count = 0;
    for (int32_t span = cell->first_span; span < cell->first_span + cell->span_count; span++) {
        check_span(v, span);
        RE2D_PUSH(&v->pool, v->order, (re2d_ranked){spans[span].floor.base, span});
    }
    re2d_sort_ranking(&v->order);
    for (int32_t i = 1; i < v->order.count && !has_had_enough(v); i++) {
        const int32_t lower = v->order.at[i - 1].index;
        const int32_t upper = v->order.at[i].index;
        if (!re2d_spans_are_apart(&spans[lower], &spans[upper], cell))
            report_overlap(v, lower, upper);
    }
}

/* Returns whether it reported something. */
static bool check_cell_pair(validator *v, int32_t later, int32_t earlier)
{
    const re2d_cell *a = &v->world->cells.at[later];
    const re2d_cell *b = &v->world->cells.at[earlier];
    for (int32_t axis = 0; axis < 2; axis++)
        if (a->at[axis] >= re2d_cell_end(b, axis) || b->at[axis] >= re2d_cell_end(a, axis))
            return false;
    const re2d_span *spans = v->world->spans.at;
    for (int32_t i = a->first_span; i < a->first_span + a->span_count; i++) {
        for (int32_t k = b->first_span; k < b->first_span + b->span_count; k++) {
            if (spans[i].floor.base >= spans[k].ceiling.base ||
                spans[k].floor.base >= spans[i].ceiling.base)
                continue;
            report_overlap(v, i, k);
            return true;
        }
    }
    if (!v->stepped)
        re2d_report(v->diags, RE2D_D_RENDERER_XY_OVERLAP, RE2D_AT(a->label.origin, "rect"),
                    "%s and %s overlap in plan", cell_text(v, later), cell_text(v, earlier));
    return !v->stepped;
}

static void check_cells(validator *v)
{
    const re2d_box_tree tree = re2d_cell_tree(&v->pool, v->world);
    re2d_ints nearby = {0};
    for (int32_t cell = 0; cell < v->world->cells.count && !has_had_enough(v); cell++) {
        check_cell(v, cell);
        re2d_box_tree_find(&tree, re2d_cell_box(&v->world->cells.at[cell]), &v->pool, &nearby);
        for (int32_t i = 0; i < nearby.count && nearby.at[i] < cell; i++)
            if (check_cell_pair(v, cell, nearby.at[i]))
                break;
    }
}

static const char *portal_text(validator *v, const re2d_portal *portal)
{
    if (portal->automatic)
        return re2d_format(&v->pool, "the portal between %s and %s", cell_text(v, portal->cell[0]),
                           cell_text(v, portal->cell[1]));
    return re2d_describe(&v->pool, "portal", &portal->label,
                         (int32_t)(portal - v->world->portals.at));
}

static bool check_portal_edge(validator *v, const re2d_portal *portal)
{
    const re2d_where where = RE2D_AT(portal->label.origin, "from");
    re2d_edge edge;
    if (!re2d_shared_edge(&v->world->cells.at[portal->cell[0]],
                          &v->world->cells.at[portal->cell[1]], 0, &edge))
        return re2d_report(v->diags, RE2D_D_PORTAL_EDGE, where, "%s: %s and %s share no edge",
                           portal_text(v, portal), cell_text(v, portal->cell[0]),
                           cell_text(v, portal->cell[1]));
    const re2d_edge own = re2d_edge_between(portal->from, portal->to);
    if (own.axis == edge.axis && own.across == edge.across &&
        portal->to[1 - own.axis] == edge.across && own.low >= edge.low && own.high <= edge.high &&
        own.low < own.high)
        return true;
    float from[2];
    float to[2];
    re2d_edge_ends(edge, from, to);
    re2d_report(v->diags, RE2D_D_PORTAL_EDGE, where,
                "%s is not a stretch of the edge between its cells", portal_text(v, portal));
    return re2d_hint(v->diags, "that edge runs from [%.9g, %.9g] to [%.9g, %.9g]", from[0], from[1],
                     to[0], to[1]);
}

/* The last span that the opening fits holds it. */
static void hold_opening(validator *v, const re2d_portal *portal, re2d_opening *opening,
                         int32_t side)
{
    const re2d_cell *cell = &v->world->cells.at[portal->cell[side]];
    re2d_range nearest = {0, 0};
    float most = -INFINITY;
    opening->span[side] = -1;
    for (int32_t span = cell->first_span; span < cell->first_span + cell->span_count; span++) {
        const re2d_range room = re2d_span_clearance(v->world, span, portal->from, portal->to);
        const float shared =
            RE2D_MIN(room.high, opening->top) - RE2D_MAX(room.low, opening->bottom);
        if (room.low <= opening->bottom && opening->top <= room.high)
            opening->span[side] = span;
        if (shared > most)
            nearest = room;
        most = RE2D_MAX(most, shared);
    }
    if (opening->span[side] >= 0 || cell->span_count == 0)
        return;
    re2d_report(v->diags, RE2D_D_PORTAL_OPENING, RE2D_AT(opening->origin, NULL),
                "%s: the opening from %g to %g fits no span of %s", portal_text(v, portal),
                opening->bottom, opening->top, cell_text(v, portal->cell[side]));
    re2d_hint(v->diags, "the nearest span there has room from %g to %g", nearest.low, nearest.high);
    if (v->stepped)
        re2d_set_severity(v->diags, re2d_latest(v->diags), RE2D_WARNING);
}

static void check_openings(validator *v, const re2d_portal *portal)
{
    re2d_opening *openings = v->world->openings.at;
    v->order.count = 0;
    for (int32_t i = portal->first_opening; i < portal->first_opening + portal->opening_count;
         i++) {
        if (openings[i].top <= openings[i].bottom) {
            re2d_report(v->diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(openings[i].origin, "top"),
                        "%s: an opening's top %g is not above its bottom %g",
                        portal_text(v, portal), openings[i].top, openings[i].bottom);
            continue;
        }
        hold_opening(v, portal, &openings[i], 0);
        if (openings[i].span[0] >= 0)
            hold_opening(v, portal, &openings[i], 1);
        RE2D_PUSH(&v->pool, v->order, (re2d_ranked){openings[i].bottom, i});
    }
    re2d_sort_ranking(&v->order);
    for (int32_t i = 1; i < v->order.count && !v->stepped; i++) {
        const re2d_opening *upper = &openings[v->order.at[i].index];
        if (upper->bottom >= openings[v->order.at[i - 1].index].top)
            continue;
        re2d_report(v->diags, RE2D_D_PORTAL_OPENING, RE2D_AT(upper->origin, "bottom"),
                    "%s: two openings overlap in height", portal_text(v, portal));
        re2d_hint(v->diags, "start this one at or above the other's top");
    }
}

static void check_portal(validator *v, const re2d_portal *portal)
{
    if (portal->cell[0] == portal->cell[1])
        re2d_report(v->diags, RE2D_D_PORTAL_SELF, RE2D_AT(portal->label.origin, "cellB"),
                    "%s joins %s to itself", portal_text(v, portal), cell_text(v, portal->cell[0]));
    else if (portal->opening_count == 0)
        re2d_report(v->diags, RE2D_D_PORTAL_NO_OPENING, RE2D_AT(portal->label.origin, "openings"),
                    "%s has no openings", portal_text(v, portal));
    else if (check_portal_edge(v, portal))
        check_openings(v, portal);
}

static void check_wall(validator *v, int32_t index)
{
    const re2d_wall *wall = &v->world->walls.at[index];
    if (wall->from[0] == wall->to[0] && wall->from[1] == wall->to[1])
        re2d_report(v->diags, RE2D_D_WALL_DEGENERATE, RE2D_AT(wall->label.origin, "to"),
                    "%s ends where it starts", re2d_describe_surface(&v->pool, v->world, index));
    if (wall->top <= wall->bottom)
        re2d_report(v->diags, RE2D_D_WALL_HEIGHT, RE2D_AT(wall->label.origin, "top"),
                    "%s: top %g is not above bottom %g",
                    re2d_describe_surface(&v->pool, v->world, index), wall->top, wall->bottom);
}

bool re2d_validate(re2d_world *world, bool stepped, re2d_diags *diags)
{
    const int32_t errors = diags->errors;
    validator v = {.world = world, .diags = diags, .stepped = stepped};
    if (!check_count(&v, "cells", world->cells.count) ||
        !check_count(&v, "spans", world->spans.count) ||
        !check_count(&v, "portals", world->portals.count) ||
        !check_count(&v, "walls, counting one for each portal opening",
                     world->walls.count + (stepped ? 0 : world->openings.count)))
        return false;
    check_cells(&v);
    for (int32_t i = 0; i < world->walls.count && !has_had_enough(&v); i++)
        check_wall(&v, i);
    for (int32_t i = 0; i < world->portals.count && !has_had_enough(&v); i++)
        check_portal(&v, &world->portals.at[i]);
    re2d_pool_free(&v.pool);
    return diags->errors == errors && !has_had_enough(&v);
}
