#include "world/loader_rules.h"

#include "base/text.h"
#include "world/geometry.h"

#include <string.h>

enum {
    MAX_GENERATION = 16777215
};

typedef struct {
    const re2d_world *world;
    re2d_pool pool;
    re2d_verdict verdict;
    bool fails[2]; /* unfused, fused */
} judge;

static bool holds(judge *j, bool condition, const char *rule, const char *problem, int32_t index)
{
    if (!condition && !j->verdict.rule)
        j->verdict = (re2d_verdict){rule, problem, index, false};
    return condition;
}

static bool is_index(int32_t index, int32_t count)
{
    return index >= 0 && index < count;
}

static bool is_run(int32_t first, int32_t length, int32_t count)
{
    return first >= 0 && length >= 0 && length <= count && first <= count - length;
}

static re2d_range heights_at(const re2d_world *world, int32_t index, const float point[2],
                             bool fused)
{
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = re2d_span_cell(world, index);
    if (fused && (re2d_is_sloped(&span->floor) || re2d_is_sloped(&span->ceiling)))
        return (re2d_range){re2d_fused_range(&span->floor, cell, point, point).low,
                            re2d_fused_range(&span->ceiling, cell, point, point).low};
    return (re2d_range){re2d_plane_at(&span->floor, cell, point),
                        re2d_plane_at(&span->ceiling, cell, point)};
}

/* A rule on heights breaks the file only once both kinds of processor have failed one. */
static bool holds_somewhere(judge *j, bool condition, bool fused, const char *rule,
                            const char *problem, int32_t index)
{
    j->fails[fused] |= !condition;
    return holds(j, !j->fails[0] || !j->fails[1], rule, problem, index);
}

static bool check_span(judge *j, int32_t span, int32_t cell)
{
    if (!holds(j, j->world->spans.at[span].cell == cell, "T2", "a span names the wrong cell", span))
        return false;
    for (int32_t i = 0; i < 8; i++) {
        float corner[2];
        re2d_cell_corner(&j->world->cells.at[cell], i / 2, corner);
        const re2d_range heights = heights_at(j->world, span, corner, i % 2);
        if (!holds_somewhere(j, heights.low < heights.high, i % 2, "T2",
                             "a span has no headroom at a corner", span))
            return false;
    }
    return true;
}

static bool check_cells(judge *j)
{
    int32_t next = 0;
    for (int32_t i = 0; i < j->world->cells.count; i++) {
        const re2d_cell *cell = &j->world->cells.at[i];
        if (!holds(j, cell->size[0] > 0 && cell->size[1] > 0, "T1", "a cell has no area", i) ||
            !holds(j,
                   cell->first_span == next && cell->span_count > 0 &&
                       is_run(next, cell->span_count, j->world->spans.count),
                   "T1", "a cell does not own the next run of spans", i))
            return false;
        for (; next < cell->first_span + cell->span_count; next++)
            if (!check_span(j, next, i))
                return false;
    }
    return holds(j, next == j->world->spans.count, "T1", "a span belongs to no cell", next);
}

static bool check_opening(judge *j, int32_t portal_index, int32_t index)
{
    const re2d_world *world = j->world;
    const re2d_portal *portal = &world->portals.at[portal_index];
    const re2d_opening *opening = &world->openings.at[index];
    if (!holds(j, opening->top > opening->bottom, "T4", "an opening has no height", index))
        return false;
    for (int32_t i = 0; i < 8; i++) {
        const int32_t span = opening->span[i / 4];
        if (!holds(j,
                   is_index(span, world->spans.count) &&
                       world->spans.at[span].cell == portal->cell[i / 4],
                   "T4", "an opening names a span of another cell", index))
            return false;
        const re2d_range room = heights_at(world, span, i & 2 ? portal->to : portal->from, i % 2);
        if (!holds_somewhere(j, room.low <= opening->bottom && opening->top <= room.high, i % 2,
                             "T4", "an opening does not fit its span", index))
            return false;
    }
    return true;
}

static bool check_portals(judge *j)
{
    const re2d_world *world = j->world;
    for (int32_t i = 0; i < world->portals.count; i++) {
        const re2d_portal *p = &world->portals.at[i];
        const bool joins = is_index(p->cell[0], world->cells.count) &&
                           is_index(p->cell[1], world->cells.count) && p->cell[0] != p->cell[1];
        if (!holds(j, joins && p->flags <= 7, "T3", "a portal has bad cells or flags", i))
            return false;
        for (int32_t k = 0; k < p->opening_count; k++)
            if (!check_opening(j, i, p->first_opening + k))
                return false;
    }
    return true;
}

static bool check_walls(judge *j)
{
    for (int32_t i = 0; i < j->world->walls.count; i++) {
        const re2d_wall *wall = &j->world->walls.at[i];
        const bool has_length = wall->from[0] != wall->to[0] || wall->from[1] != wall->to[1];
        if (!holds(j, has_length && wall->top > wall->bottom && wall->flags <= UINT16_MAX, "T5",
                   "a wall has no length, no height or bad flags", i))
            return false;
        if (wall->opening < 0)
            continue;
        const re2d_opening *opening = &j->world->openings.at[wall->opening];
        const re2d_portal *p = &j->world->portals.at[opening->portal];
        const bool same_ends = wall->from[0] == p->from[0] && wall->from[1] == p->from[1] &&
                               wall->to[0] == p->to[0] && wall->to[1] == p->to[1];
        if (!holds(j, same_ends && wall->bottom == opening->bottom && wall->top == opening->top,
                   "T6", "a closure is not where its opening is", i))
            return false;
    }
    return true;
}

static bool check_rows(judge *j, const re2d_rows *rows, int32_t limit, const char *rule)
{
    const int32_t *starts = rows->starts.at;
    bool rising = starts[0] == 0 && starts[rows->starts.count - 1] == rows->entries.count;
    for (int32_t i = 1; i < rows->starts.count; i++)
        rising &= starts[i] >= starts[i - 1];
    for (int32_t i = 0; i < rows->entries.count; i++)
        if (!holds(j, is_index(rows->entries.at[i], limit), rule,
                   "a look-up table names something that does not exist", i))
            return false;
    return holds(j, rising, rule, "a look-up table's row starts do not rise to its length", 0);
}

static bool check_lookups(judge *j)
{
    const re2d_world *world = j->world;
    const re2d_rows *rows = &world->cell_portals;
    if (!check_rows(j, &world->span_walls, world->walls.count, "T8") ||
        !check_rows(j, rows, world->portals.count, "T9"))
        return false;
    for (int32_t cell = 0; cell < world->cells.count; cell++) {
        for (int32_t i = rows->starts.at[cell]; i < rows->starts.at[cell + 1]; i++) {
            const re2d_portal *portal = &world->portals.at[rows->entries.at[i]];
            if (!holds(j, portal->cell[0] == cell || portal->cell[1] == cell, "T9",
                       "a cell lists a portal that is not its own", cell))
                return false;
        }
    }
    return true;
}

/* `met` has the nodes, then the cells. */
static bool check_node(judge *j, int32_t index, int32_t depth, re2d_box bounds, bool *met)
{
    const re2d_world *world = j->world;
    if (index == -1)
        return true;
    if (!holds(j,
               is_index(index, world->nodes.count) && !met[index] && depth <= RE2D_MAX_TREE_DEPTH,
               "T10", "a tree node is unknown, met twice or too deep", index))
        return false;
    met[index] = true;
    const re2d_node *node = &world->nodes.at[index];
    if (!holds(j, is_index(node->axis, 2) && is_run(node->first, node->count, world->cells.count),
               "T10", "a tree node has a bad axis or run", index))
        return false;
    for (int32_t i = node->first; i < node->first + node->count; i++) {
        const int32_t cell = world->node_cells.at[i];
        if (!holds(j, is_index(cell, world->cells.count) && !met[world->nodes.count + cell], "T10",
                   "a cell in the tree is unknown or met twice", cell))
            return false;
        met[world->nodes.count + cell] = true;
        const re2d_box box = re2d_cell_box(&world->cells.at[cell]);
        if (!holds(j,
                   box.low[0] >= bounds.low[0] && box.low[1] >= bounds.low[1] &&
                       box.high[0] <= bounds.high[0] && box.high[1] <= bounds.high[1],
                   "T10", "a cell crosses a split above it", cell))
            return false;
    }
    re2d_box high = bounds;
    high.low[node->axis] = RE2D_MAX(bounds.low[node->axis], node->split);
    bounds.high[node->axis] = RE2D_MIN(bounds.high[node->axis], node->split);
    return check_node(j, node->high, depth + 1, high, met) &&
           check_node(j, node->low, depth + 1, bounds, met);
}

static bool check_tree(judge *j)
{
    const int32_t count = j->world->nodes.count + j->world->cells.count;
    bool *met = RE2D_NEW(&j->pool, bool, count);
    return check_node(j, j->world->root, 0,
                      re2d_box_in_plan(-INFINITY, -INFINITY, INFINITY, INFINITY), met) &&
           holds(j, !memchr(met, false, (size_t)count), "T10",
                 "the tree leaves out a node or a cell", 0);
}

static bool within(float value, float high)
{
    return value >= 0 && value <= high;
}

static bool is_color(const float color[3])
{
    return within(color[0], 1) && within(color[1], 1) && within(color[2], 1);
}

static bool is_valid_lamp(const re2d_lamp *lamp)
{
    const bool slot = lamp->state <= 3 && lamp->generation <= MAX_GENERATION && lamp->life >= 0 &&
                      lamp->age >= 0 && within(lamp->flicker_min, lamp->flicker_max) &&
                      lamp->flicker_max <= 100 && within(lamp->flicker_rate, 1000);
    return slot &&
           (!re2d_lamp_is_on(lamp) || (lamp->generation > 0 && lamp->radius > 0 &&
                                       within(lamp->intensity, 100) && is_color(lamp->color)));
}

/* Takes each listed span's bit out of a copy of the masks, which must leave none. */
static bool check_lamps(judge *j)
{
    const re2d_world *world = j->world;
    uint32_t(*masks)[RE2D_LAMP_SLOTS / 32] =
        re2d_alloc(&j->pool, (size_t)world->spans.count, sizeof *masks);
    for (int32_t i = 0; i < world->spans.count; i++)
        memcpy(masks[i], world->spans.at[i].lamps, sizeof *masks);
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++) {
        const re2d_lamp *lamp = &world->lamps[slot];
        if (!holds(j, is_valid_lamp(lamp), "L2", "a lamp has a value out of range", slot) ||
            !holds(j, re2d_lamp_is_on(lamp) || !lamp->spans.count, "L4",
                   "an idle lamp lights a span", slot))
            return false;
        RE2D_EACH (span, lamp->spans) {
            const uint32_t bit = 1U << (slot % 32);
            if (!holds(j, is_index(*span, world->spans.count) && (masks[*span][slot / 32] & bit),
                       "L5", "a lamp's spans differ from the masks", slot))
                return false;
            masks[*span][slot / 32] &= ~bit;
        }
    }
    for (int32_t i = 0; i < world->spans.count; i++) {
        const re2d_ambient *a = &world->spans.at[i].ambient;
        if (!holds(j,
                   within(a->level, 1) && is_color(a->color) && is_color(a->fog_color) &&
                       a->fog_density >= 0 && a->fog_start >= 0,
                   "L3", "a span's light or fog is out of range", i) ||
            !holds(j, !(masks[i][0] | masks[i][1] | masks[i][2] | masks[i][3]), "L5",
                   "a span names a lamp that does not list it", i))
            return false;
    }
    return holds(
        j, world->lighting.distance_scale >= 0 && within(world->lighting.orientation_strength, 1),
        "L1", "a lighting setting is out of range", 0);
}

re2d_verdict re2d_apply_loader_rules(const re2d_world *world)
{
    judge j = {.world = world};
    if (check_cells(&j) && check_portals(&j) && check_walls(&j) && check_lookups(&j) &&
        check_tree(&j) && check_lamps(&j))
        j.verdict.one_processor_only = j.fails[0] || j.fails[1];
    re2d_pool_free(&j.pool);
    return j.verdict;
}
