/* A patch: its heights, the rules around them, its dressing, and what it did beside its aim. */
#include "base/sort.h"
#include "landscape/codes.h"
#include "landscape/play/board.h"
#include "landscape/play/codes.h"

typedef struct {
    re2d_move move;
    re2d_land *land;
    const re2d_edits *edits;
    re2d_diags *diags;
    re2d_ints vertices; /* of the edit in hand */
} patcher;

/* How many vertices have some fault, and the first. */
typedef struct {
    int32_t count;
    size_t first;
} sighting;

static void sight(sighting *s, size_t at)
{
    if (s->count++ == 0)
        s->first = at;
}

/* Lists an edit's vertices outside the border, and returns those within it. */
static sighting cover(patcher *p, const re2d_edit *edit)
{
    sighting border = {0};
    int32_t kept = 0;
    re2d_shape_vertices(&p->move.scratch, &p->land->lattice, &edit->shape, NULL, &p->vertices);
    RE2D_EACH (index, p->vertices) {
        const size_t at = (size_t)*index;
        if (re2d_is_border_vertex(p->land, at)) {
            sight(&border, at);
            continue;
        }
        /* The shore is judged at its neighbours, by theirs. */
        re2d_need_rows(&p->move, re2d_y_of(p->land, at), 2);
        p->vertices.at[kept++] = *index;
    }
    p->vertices.count = kept;
    return border;
}

static bool edit_heights(patcher *p, const re2d_edit *edit)
{
    re2d_land *land = p->land;
    const re2d_where where = RE2D_AT(edit->origin, NULL);
    const sighting border = cover(p, edit);
    if (border.count && (re2d_edits_height(edit) || p->vertices.count == 0))
        return re2d_report(p->diags, RE2D_D_PATCH_REFUSED, where,
                           "this edit enters the border at vertex (%d, %d)",
                           re2d_x_of(land, border.first), re2d_y_of(land, border.first));
    if (p->vertices.count == 0)
        return re2d_report(p->diags, RE2D_D_PATCH_REFUSED, where,
                           "this edit is outside the world, or between its vertices");
    if (!re2d_edits_height(edit))
        return true;
    RE2D_EACH (index, p->vertices) {
        const size_t at = (size_t)*index;
        const int32_t level =
            (edit->flattens ? edit->flatten + RE2D_SEA_LEVEL : land->level[at]) + edit->raise;
        if (level > 255)
            return re2d_report(p->diags, RE2D_D_PATCH_REFUSED, where,
                               "vertex (%d, %d) would pass the highest step, %d",
                               re2d_x_of(land, at), re2d_y_of(land, at), RE2DL_HIGHEST);
        re2d_touch(&p->move, at, RE2D_MARK_SHAPED);
        land->level[at] = (uint8_t)RE2D_MAX(level, 0);
    }
    return true;
}

static bool is_beside_water(const re2d_land *land, size_t at)
{
    for (int32_t i = 0; i < 6; i++)
        if (land->level[re2d_neighbour(&land->lattice, at, i)] < RE2D_SEA_LEVEL)
            return true;
    return false;
}

/* Lowering to 0 makes no new water, so the order does not matter. */
static void level_shore(re2d_move *move)
{
    re2d_land *land = move->land;
    for (int32_t i = 0, shaped = move->changes.count; i < shaped; i++) {
        for (int32_t k = 0; k <= 6; k++) {
            const size_t own = move->changes.at[i].at;
            const size_t at = k < 6 ? re2d_neighbour(&land->lattice, own, k) : own;
            if (land->level[at] <= RE2D_SEA_LEVEL || !is_beside_water(land, at))
                continue;
            re2d_touch(move, at, RE2D_MARK_MENDED);
            land->level[at] = RE2D_SEA_LEVEL;
        }
    }
}

/* To its place, or to the nearest of its points. */
static int32_t steps_to_shape(const re2d_shape *shape, int32_t x, int32_t y)
{
    int32_t vertex[2];
    re2d_shape_vertex(shape, NULL, vertex);
    int32_t least = shape->points.count ? INT32_MAX : re2dl_distance(vertex[0] - x, vertex[1] - y);
    RE2D_EACH (point, shape->points)
        least = RE2D_MIN(least, re2dl_distance((int32_t)point->x - x, (int32_t)point->y - y));
    return least;
}

/* The last edit whose place is nearest to a vertex, to point a message at. */
static re2d_where nearest_edit(const patcher *p, size_t at, bool of_heights)
{
    const void *origin = NULL;
    int32_t least = INT32_MAX;
    RE2D_EACH (edit, *p->edits) {
        const int32_t distance =
            steps_to_shape(&edit->shape, re2d_x_of(p->land, at), re2d_y_of(p->land, at));
        if ((of_heights && !re2d_edits_height(edit)) || distance > least)
            continue;
        least = distance;
        origin = edit->origin;
    }
    return RE2D_AT(origin, NULL);
}

static int compare_changes(const void *a, const void *b)
{
    return RE2D_ORDER(((const re2d_vertex_change *)a)->at, ((const re2d_vertex_change *)b)->at);
}

/* Stores each new level as a change of the baked one, and clears what is now water. */
static bool adopt_levels(patcher *p)
{
    re2d_land *land = p->land;
    RE2D_SORT(p->move.changes, compare_changes);
    RE2D_EACH (c, p->move.changes) {
        const int32_t change = land->level[c->at] - c->before[1];
        if (!re2d_change_fits(change))
            return re2d_report(
                p->diags, RE2D_D_PATCH_REFUSED, nearest_edit(p, c->at, true),
                "vertex (%d, %d) would need a height change of %d%s; play allows %d to %d",
                re2d_x_of(land, c->at), re2d_y_of(land, c->at), change,
                p->move.marks[c->at] & RE2D_MARK_MENDED ? " to mend the coast" : "",
                RE2DL_LEAST_CHANGE, RE2DL_MOST_CHANGE);
        land->change[c->at] = (int8_t)change;
        if (land->level[c->at] < RE2D_SEA_LEVEL)
            land->decorator[c->at] = 0;
        if (land->level[c->at] == 0)
            land->modifiers[c->at] = 0;
    }
    return true;
}

static uint8_t acted_by(const re2d_dressing *does)
{
    return (uint8_t)((does->decorator >= 0) * RE2D_ACTED_DECORATOR |
                     (does->grass >= 0) * RE2D_ACTED_GRASS | (does->snow >= 0) * RE2D_ACTED_SNOW |
                     (does->burned >= 0) * RE2D_ACTED_BURNED);
}

/* Returns whether the rules let the edit have its way here. A fire just ends at the open sea. */
static bool dress(re2d_move *move, const re2d_edit *edit, size_t at)
{
    const uint8_t level = move->land->level[at];
    re2d_dressing does = level == 0 ? RE2D_UNCHANGED : edit->does;
    if (level < RE2D_SEA_LEVEL)
        does.decorator = -1;
    if (acted_by(&does)) {
        re2d_touch(move, at, acted_by(&does));
        re2d_apply_dressing(move->land, at, &does);
    }
    return !(level < RE2D_SEA_LEVEL && edit->does.decorator > 0) &&
           !(re2d_edits_height(edit) && (move->marks[at] & RE2D_MARK_MENDED));
}

static void finish_edit(patcher *p, const re2d_edit *edit)
{
    const re2d_dressing *does = &edit->does;
    const bool covers = does->grass > 0 || does->snow > 0 || does->burned > 0;
    sighting overridden = {0};
    sighting open_sea = {0};
    cover(p, edit);
    RE2D_EACH (index, p->vertices) {
        if (!dress(&p->move, edit, (size_t)*index))
            sight(&overridden, (size_t)*index);
        if (p->land->level[*index] == 0)
            sight(&open_sea, (size_t)*index);
    }
    if (!acted_by(does) && !re2d_edits_height(edit))
        re2d_report(p->diags, RE2D_D_PATCH_EMPTY, RE2D_AT(edit->origin, NULL),
                    "this edit has a place, and nothing to do there");
    if (covers && open_sea.count == p->vertices.count)
        overridden = open_sea;
    if (overridden.count)
        re2d_report(p->diags, RE2D_D_EDIT_OVERRIDDEN, RE2D_AT(edit->origin, NULL),
                    "the rules for border, shore and water override this edit at %d of its %d "
                    "vertices, the first at (%d, %d)",
                    overridden.count, p->vertices.count, re2d_x_of(p->land, overridden.first),
                    re2d_y_of(p->land, overridden.first));
    if (does->decorator > 0 && !p->land->settings.catalogue[does->decorator].name)
        re2d_report(p->diags, RE2D_D_DECORATOR_UNKNOWN, RE2D_AT(edit->origin, "decorator"),
                    "decorator %d is not in this landscape's catalogue, so clients have no sprite "
                    "for it%s",
                    does->decorator,
                    does->decorator >= RE2DL_FIRST_OBSTACLE ? ", though it blocks the way" : "");
}

/* A shore that is one step lower than it was goes with any digging at the coast. */
enum {
    NOTABLE_CUT = 2
};

static void warn_of_cut_banks(const patcher *p)
{
    sighting cut = {0};
    int32_t deepest = 0;
    RE2D_EACH (c, p->move.changes) {
        const int32_t drop = re2d_record_level(c->before) - RE2D_SEA_LEVEL;
        if ((p->move.marks[c->at] & (RE2D_MARK_SHAPED | RE2D_MARK_MENDED)) != RE2D_MARK_MENDED ||
            drop < NOTABLE_CUT)
            continue;
        sight(&cut, c->at);
        deepest = RE2D_MAX(deepest, drop);
    }
    if (cut.count)
        re2d_report(
            p->diags, RE2D_D_SHORE_CUT, nearest_edit(p, cut.first, true),
            "the new water makes a shore of %d vertices beside this edit, the first at "
            "(%d, %d), and lowers them by up to %d steps; filling it in will not raise them",
            cut.count, re2d_x_of(p->land, cut.first), re2d_y_of(p->land, cut.first), deepest);
}

/* Water that is filled in to above the sea stands in a ditch, which was its shore. */
static void warn_of_ditches(const patcher *p)
{
    const re2d_land *land = p->land;
    RE2D_EACH (c, p->move.changes) {
        if (re2d_record_level(c->before) >= RE2D_SEA_LEVEL || land->level[c->at] <= RE2D_SEA_LEVEL)
            continue;
        for (int32_t i = 0; i < 6; i++) {
            const size_t at = re2d_neighbour(&land->lattice, c->at, i);
            if (land->level[at] != RE2D_SEA_LEVEL || land->change[at] > -NOTABLE_CUT ||
                (p->move.marks[at] & RE2D_MARK_SHAPED))
                continue;
            re2d_report(p->diags, RE2D_D_SHORE_CUT, nearest_edit(p, c->at, true),
                        "this edit fills in water, but what was its shore stays at 0: vertex (%d, "
                        "%d) is %d steps below its baked height",
                        re2d_x_of(land, at), re2d_y_of(land, at), -land->change[at]);
            re2d_hint(p->diags, "raise the shore around it too");
            return;
        }
    }
}

void re2d_warn_object_lost(const re2d_land *land, const re2d_land_object *object, re2d_where where,
                           re2d_diags *diags)
{
    const size_t at = re2d_live_index(&land->lattice, object->x, object->y);
    re2d_report(diags, RE2D_D_OBJECT_LOST, where,
                "object \"%s\" at vertex (%d, %d) is now under %s", object->name, object->x,
                object->y, land->level[at] < RE2D_SEA_LEVEL ? "water" : "an impassable decorator");
}

static bool shuts_vertex(const re2d_land *land, const re2d_vertex_change *change)
{
    const re2dl_vertex before = re2dl_read_record(change->before);
    return re2dl_is_passable(&before) && !re2d_is_passable(land, change->at);
}

static void warn_of_objects(const patcher *p)
{
    bool any = false;
    RE2D_EACH (change, p->move.changes)
        any |= shuts_vertex(p->land, change);
    if (!any)
        return;
    RE2D_EACH (object, p->land->objects) {
        const size_t at = re2d_live_index(&p->land->lattice, object->x, object->y);
        const re2d_vertex_change *change = re2d_find_change(&p->move.changes, at);
        if (change && shuts_vertex(p->land, change))
            re2d_warn_object_lost(p->land, object, nearest_edit(p, at, false), p->diags);
    }
}

static void warn_if_cut_off(patcher *p, const re2d_land_object *object)
{
    const size_t at = re2d_live_index(&p->land->lattice, object->x, object->y);
    re2d_need_rows(&p->move, re2d_y_of(p->land, at), 0);
    if (!re2d_is_passable(p->land, at))
        return;
    const bool is_landlocked = object->is_port && re2d_landlocks(&p->move, object);
    if (!is_landlocked && !re2d_shuts_in(&p->move, object))
        return;
    re2d_report(p->diags, RE2D_D_OBJECT_CUT_OFF, nearest_edit(p, at, is_landlocked),
                "%s \"%s\" at vertex (%d, %d) %s", object->is_port ? "port" : "spawn", object->name,
                object->x, object->y,
                is_landlocked ? "no longer touches the ocean" : "is now shut in");
    if (p->move.board->heeds_advice)
        re2d_set_severity(p->diags, re2d_latest(p->diags), RE2D_WARNING);
}

static void warn_of_ways(patcher *p)
{
    int32_t low[] = {INT32_MAX, INT32_MAX};
    int32_t high[] = {INT32_MIN, INT32_MIN};
    RE2D_EACH (c, p->move.changes) {
        if (!shuts_vertex(p->land, c) && re2d_record_level(c->before) == p->land->level[c->at])
            continue;
        const int32_t vertex[] = {re2d_x_of(p->land, c->at), re2d_y_of(p->land, c->at)};
        for (int32_t i = 0; i < 2; i++) {
            low[i] = RE2D_MIN(low[i], vertex[i] - RE2D_WAY_REACH - 1);
            high[i] = RE2D_MAX(high[i], vertex[i] + RE2D_WAY_REACH + 1);
        }
    }
    if (low[0] > high[0])
        return;
    RE2D_EACH (object, p->land->objects)
        if ((object->is_spawn || object->is_port) && object->x >= low[0] && object->x <= high[0] &&
            object->y >= low[1] && object->y <= high[1])
            warn_if_cut_off(p, object);
}

static bool patch(patcher *p)
{
    if (!p->edits->count)
        re2d_report(p->diags, RE2D_D_PATCH_EMPTY, RE2D_NOWHERE, "this patch has no edits");
    RE2D_EACH (edit, *p->edits)
        if (!edit_heights(p, edit))
            return false;
    level_shore(&p->move);
    re2d_mend_sea(&p->move);
    if (!adopt_levels(p))
        return false;
    RE2D_EACH (edit, *p->edits)
        finish_edit(p, edit);
    RE2D_SORT(p->move.changes, compare_changes);
    warn_of_cut_banks(p);
    warn_of_ditches(p);
    warn_of_objects(p);
    warn_of_ways(p);
    return true;
}

/* Completes the changes, drops those that came to nothing, and wipes the marks. */
static void end_move(re2d_move *move)
{
    int32_t kept = 0;
    RE2D_EACH (change, move->changes) {
        re2d_get_record(move->land, change->at, change->after);
        change->acted = move->marks[change->at] & RE2D_ACTED_ANY;
        move->marks[change->at] = 0;
        if (change->acted || re2d_record_differs(change))
            move->changes.at[kept++] = *change;
    }
    move->changes.count = kept;
    re2d_pool_free(&move->scratch);
}

bool re2d_patch_land(re2d_pool *pool, re2d_board *board, const re2d_edits *edits,
                     re2d_vertex_changes *changes, re2d_diags *diags)
{
    re2d_land *land = board->land;
    if (!board->marks)
        board->marks = RE2D_NEW(&land->pool, uint8_t, land->count);
    patcher p = {.move = {.board = board, .land = land, .marks = board->marks, .pool = pool},
                 .land = land,
                 .edits = edits,
                 .diags = diags};
    const bool ok = patch(&p);
    if (!ok)
        re2d_undo_changes(land, &p.move.changes);
    end_move(&p.move);
    *changes = ok ? p.move.changes : (re2d_vertex_changes){0};
    return ok;
}
