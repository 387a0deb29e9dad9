/* Finds where each door goes: on the edges along which its two sides touch. */
#include "base/text.h"
#include "compile/rooms/layout.h"
#include "world/codes.h"

/* How far "at" may lie beside the edge. */
#define NEAR_EDGE 1

enum {
    /* A suggestion compares a name with every other, so only the first errors get one. */
    ERRORS_WITH_SUGGESTIONS = 20
};

/* Where two blocks touch, or a row of such places in one line. */
typedef struct {
    re2d_edge edge;
    int32_t low_side; /* which of the door's two lies on the edge's low side */
    const re2d_layer *layers[2];
} contact;

typedef RE2D_LIST(contact) contact_list;

typedef struct {
    re2d_layout *l;
    re2d_table ids;  /* of rooms, inclines and cells: the first thing with each */
    int32_t *next;   /* the next thing with the same id, or -1 */
    re2d_table lost; /* the ids of those left out for their errors */
    re2d_texts names;
    re2d_ints nearby;
    contact_list contacts;
    contact_list runs;
    int32_t index; /* of the door in hand */
    const re2d_door *door;
    const re2d_thing *sides[2];
} finder;

static re2d_box box_of_edge(re2d_edge edge)
{
    float from[2];
    float to[2];
    re2d_edge_ends(edge, from, to);
    return re2d_box_in_plan(from[0], from[1], to[0], to[1]);
}

static const char *edge_words(const finder *f, re2d_edge edge)
{
    const re2d_box box = box_of_edge(edge);
    return re2d_format(&f->l->pool, "from [%g, %g] to [%g, %g]", box.low[0], box.low[1],
                       box.high[0], box.high[1]);
}

/* From the higher floor to the lower ceiling, as written. `strict` takes each floor at its highest
   and each ceiling at its lowest, and otherwise the reverse. */
static re2d_range shared_heights(const finder *f, const contact *c, re2d_edge edge, bool strict)
{
    const re2d_box box = box_of_edge(edge);
    re2d_range shared = {-INFINITY, INFINITY};
    for (int32_t side = 0; side < 2; side++) {
        const re2d_layer *layer = c->layers[side];
        const re2d_range floor = re2d_layer_plane_range(f->l, layer, &layer->span.floor, &box);
        re2d_range ceiling = {layer->heights.high, layer->heights.high};
        if (re2d_is_sloped(&layer->span.ceiling))
            ceiling = re2d_layer_plane_range(f->l, layer, &layer->span.ceiling, &box);
        shared.low = RE2D_MAX(shared.low, strict ? floor.high : floor.low);
        shared.high = RE2D_MIN(shared.high, strict ? ceiling.low : ceiling.high);
    }
    return shared;
}

/* Returns whether they touch in plan. */
static bool add_contact(finder *f, const re2d_block_of_layer *own, const re2d_block_of_layer *other,
                        int32_t own_side)
{
    for (int32_t axis = 0; axis < 2; axis++) {
        const re2d_box *a = &own->box;
        const re2d_box *b = &other->box;
        const bool own_is_low = a->high[1 - axis] == b->low[1 - axis];
        if (!re2d_overlap_along(a, b, axis) ||
            (!own_is_low && a->low[1 - axis] != b->high[1 - axis]))
            continue;
        const contact c = {{axis, own_is_low ? a->high[1 - axis] : a->low[1 - axis],
                            RE2D_MAX(a->low[axis], b->low[axis]),
                            RE2D_MIN(a->high[axis], b->high[axis])},
                           own_is_low ? own_side : 1 - own_side,
                           {&f->l->layers.at[own->layer], &f->l->layers.at[other->layer]}};
        const re2d_range heights = shared_heights(f, &c, c.edge, false);
        if (heights.high > heights.low + RE2D_EPSILON)
            RE2D_PUSH(&f->l->pool, f->contacts, c);
        return true;
    }
    return false;
}

static int compare_contacts(const void *left, const void *right)
{
    const contact *a = left;
    const contact *b = right;
    if (a->edge.axis != b->edge.axis || a->low_side != b->low_side)
        return RE2D_ORDER(2 * a->edge.axis + a->low_side, 2 * b->edge.axis + b->low_side);
    if (a->edge.across != b->edge.across)
        return RE2D_ORDER(a->edge.across, b->edge.across);
    return a->edge.low != b->edge.low ? RE2D_ORDER(a->edge.low, b->edge.low)
                                      : RE2D_ORDER(a->edge.high, b->edge.high);
}

static bool in_one_line(const contact *a, const contact *b)
{
    return a->edge.axis == b->edge.axis && a->edge.across == b->edge.across &&
           a->low_side == b->low_side;
}

/* Searches from the smaller side, as the larger may hold any number of others. Returns whether the
   two touch in plan. */
static bool find_runs(finder *f)
{
    re2d_layout *l = f->l;
    const int32_t own = re2d_plan_area(&f->sides[1]->box) < re2d_plan_area(&f->sides[0]->box);
    bool touch = false;
    f->contacts.count = f->runs.count = 0;
    for (int32_t t = (int32_t)(f->sides[own] - l->things.at); t >= 0; t = f->next[t]) {
        const re2d_thing *thing = &l->things.at[t];
        for (int32_t i = thing->first_block; i < thing->first_block + thing->block_count; i++) {
            re2d_box_tree_find(&l->block_tree, l->blocks.at[i].box, &l->pool, &f->nearby);
            RE2D_EACH (k, f->nearby) {
                const re2d_thing *other = re2d_thing_of(l, l->blocks.at[*k].layer);
                if (other->kind != RE2D_THING_SOLID &&
                    re2d_same(other->label.id, f->door->between[1 - own]))
                    touch |= add_contact(f, &l->blocks.at[i], &l->blocks.at[*k], own);
            }
        }
    }
    RE2D_SORT(f->contacts, compare_contacts);
    RE2D_EACH (c, f->contacts) {
        contact *last = f->runs.count ? &f->runs.at[f->runs.count - 1] : NULL;
        if (last && in_one_line(last, c) && c->edge.low <= last->edge.high)
            last->edge.high = RE2D_MAX(last->edge.high, c->edge.high);
        else
            RE2D_PUSH(&l->pool, f->runs, *c);
    }
    return touch;
}

static void report_no_contact(const finder *f, bool touch_in_plan)
{
    re2d_layout *l = f->l;
    const re2d_box *a = &f->sides[0]->box;
    const re2d_box *b = &f->sides[1]->box;
    const re2d_where where = RE2D_AT(f->door->label.origin, "between");
    const char *both =
        re2d_format(&l->pool, "door \"%s\": %s and %s", f->door->label.id,
                    re2d_thing_words(l, f->sides[0]), re2d_thing_words(l, f->sides[1]));
    const float gaps[] = {RE2D_MAX(a->low[0] - b->high[0], b->low[0] - a->high[0]),
                          RE2D_MAX(a->low[1] - b->high[1], b->low[1] - a->high[1])};
    const int32_t axis = gaps[1] > gaps[0];
    if (gaps[axis] < 0 && re2d_overlap_along(a, b, 2) &&
        !f->sides[0]->incline != !f->sides[1]->incline && !touch_in_plan) {
        re2d_report(l->diags, RE2D_D_DOOR_NEEDLESS, where,
                    "%s are open to each other already, as one stands in the other", both);
    } else if (touch_in_plan) {
        re2d_report(l->diags, RE2D_D_DOOR, where, "%s share no height where they touch", both);
        re2d_hint(l->diags,
                  "one reaches from %g to %g and the other from %g to %g; raise the "
                  "lower one's \"top\"",
                  a->low[2], a->high[2], b->low[2], b->high[2]);
    } else if (gaps[axis] > 0) {
        re2d_report(l->diags, RE2D_D_DOOR, where, "%s are %g apart along %c", both, gaps[axis],
                    "xy"[axis]);
        re2d_hint(l->diags, "walls have no thickness: let them touch, or put a small room between");
    } else {
        re2d_report(l->diags, RE2D_D_DOOR, where, "%s share no edge", both);
        re2d_hint(l->diags, "a door stands in a wall between the two; join storeys with stairs");
    }
}

static float distance_to(re2d_edge edge, const float at[2])
{
    const float along = at[edge.axis];
    return fabsf(at[1 - edge.axis] - edge.across) +
           fabsf(along - RE2D_CLAMP(along, edge.low, edge.high));
}

/* The run under "at", or else the longest. */
static const contact *choose_run(const finder *f)
{
    const contact *best = f->runs.at;
    const re2d_door *door = f->door;
    RE2D_EACH (run, f->runs)
        if (door->has_at ? distance_to(run->edge, door->at) < distance_to(best->edge, door->at)
                         : run->edge.high - run->edge.low > best->edge.high - best->edge.low)
            best = run;
    if (!door->has_at || distance_to(best->edge, door->at) <= NEAR_EDGE)
        return best;
    re2d_report(f->l->diags, RE2D_D_DOOR, RE2D_AT(door->label.origin, "at"),
                "door \"%s\": [%g, %g] is not on an edge between \"%s\" and \"%s\"", door->label.id,
                door->at[0], door->at[1], door->between[0], door->between[1]);
    re2d_hint(f->l->diags, "the nearest runs %s", edge_words(f, best->edge));
    return NULL;
}

static bool narrow_to_width(const finder *f, re2d_edge *edge)
{
    const re2d_door *door = f->door;
    const re2d_edge whole = *edge;
    const re2d_welder *welder = &f->l->welders[edge->axis];
    const float middle = door->has_at ? door->at[edge->axis] : (edge->low + edge->high) / 2;
    edge->low = re2d_welded(welder, middle - door->width / 2);
    edge->high = re2d_welded(welder, middle + door->width / 2);
    if (edge->low >= whole.low && edge->high <= whole.high)
        return true;
    re2d_report(f->l->diags, RE2D_D_DOOR, RE2D_AT(door->label.origin, "width"),
                "door \"%s\" sticks out %g past the edge between \"%s\" and \"%s\"", door->label.id,
                RE2D_MAX(whole.low - edge->low, edge->high - whole.high), door->between[0],
                door->between[1]);
    return re2d_hint(f->l->diags, "that edge is %g long, %s", whole.high - whole.low,
                     edge_words(f, whole));
}

static bool find_heights(const finder *f, const contact *run, re2d_doorway *doorway)
{
    const re2d_door *door = f->door;
    re2d_range room = {-INFINITY, INFINITY};
    RE2D_EACH (c, f->contacts) {
        re2d_edge part = c->edge;
        part.low = RE2D_MAX(part.low, doorway->edge.low);
        part.high = RE2D_MIN(part.high, doorway->edge.high);
        if (!in_one_line(c, run) || part.high <= part.low)
            continue;
        const re2d_range here = shared_heights(f, c, part, true);
        room = (re2d_range){RE2D_MAX(room.low, here.low), RE2D_MIN(room.high, here.high)};
    }
    const float bottom = room.low + door->sill;
    const float top = re2d_welded(&f->l->welders[2], bottom + door->height);
    doorway->heights =
        (re2d_range){door->sill > 0 ? bottom : -INFINITY, door->height > 0 ? top : INFINITY};
    doorway->clear = (re2d_range){bottom, door->height > 0 ? top : room.high};
    if (door->height > 0 ? top <= room.high + RE2D_EPSILON : door->sill == 0 || bottom < room.high)
        return true;
    re2d_report(f->l->diags, RE2D_D_DOOR,
                RE2D_AT(door->label.origin, door->height > 0 ? "height" : "sill"),
                "door \"%s\" reaches up to %g, but the lower ceiling is at %g", door->label.id, top,
                room.high);
    return re2d_hint(f->l->diags, "the higher floor is at %g, which leaves %g for sill and height",
                     room.low, room.high - room.low);
}

static void add_doorway(const finder *f, const contact *run)
{
    const re2d_door *door = f->door;
    re2d_doorway doorway = {
        .door = f->index,
        .edge = run->edge,
        .ids = {door->between[run->low_side], door->between[1 - run->low_side]}};
    if ((door->width > 0 && !narrow_to_width(f, &doorway.edge)) || !find_heights(f, run, &doorway))
        return;
    /* A body cannot pass through two openings at once, so a gap in a low wall takes the sky too. */
    if (f->sides[0]->sky && f->sides[1]->sky && !door->closed &&
        doorway.heights.high >= RE2D_MAX(f->sides[0]->walls.top, f->sides[1]->walls.top))
        doorway.heights.high = INFINITY;
    RE2D_PUSH(&f->l->pool, f->l->doorways, doorway);
}

static const re2d_thing *find_side(const finder *f, const char *id)
{
    re2d_diags *diags = f->l->diags;
    const int32_t thing = re2d_table_get_text(&f->ids, id);
    if (thing >= 0)
        return &f->l->things.at[thing];
    if (re2d_table_get_text(&f->lost, id) >= 0)
        return NULL;
    re2d_report(diags, RE2D_D_DOOR, RE2D_AT(f->door->label.origin, "between"),
                "door \"%s\": there is no room \"%s\"", f->door->label.id, id);
    re2d_hint(diags, "name two from \"rooms\", \"stairs\" or \"slopes\"");
    if (diags->errors < ERRORS_WITH_SUGGESTIONS)
        re2d_suggest(diags, id, f->names.at, f->names.count);
    return NULL;
}

static void place_door(finder *f)
{
    const re2d_door *door = f->door;
    f->sides[0] = find_side(f, door->between[0]);
    f->sides[1] = find_side(f, door->between[1]);
    if (!f->sides[0] || !f->sides[1])
        return;
    if (f->sides[0]->kind == RE2D_THING_CELL && f->sides[1]->kind == RE2D_THING_CELL) {
        re2d_report(f->l->diags, RE2D_D_DOOR, RE2D_AT(door->label.origin, "between"),
                    "door \"%s\" is between two written cells", door->label.id);
        re2d_hint(f->l->diags, "write them as rooms, or join them with a portal");
        return;
    }
    const bool touch_in_plan = find_runs(f);
    if (f->runs.count == 0) {
        report_no_contact(f, touch_in_plan);
    } else if (door->has_at || door->width > 0) {
        const contact *run = choose_run(f);
        if (run)
            add_doorway(f, run);
    } else {
        RE2D_EACH (run, f->runs)
            add_doorway(f, run);
    }
}

static void index_ids(finder *f)
{
    re2d_layout *l = f->l;
    f->next = RE2D_NEW(&l->pool, int32_t, l->things.count);
    for (int32_t i = 0; i < l->things.count; i++) {
        const char *id = l->things.at[i].label.id;
        f->next[i] = -1;
        if (!id || l->things.at[i].kind == RE2D_THING_SOLID)
            continue;
        const int32_t first = re2d_table_put_text(&l->pool, &f->ids, id, i);
        if (first == i) {
            RE2D_PUSH(&l->pool, f->names, id);
        } else {
            f->next[i] = f->next[first];
            f->next[first] = i;
        }
    }
    RE2D_EACH (id, l->map->lost_ids)
        re2d_table_put_text(&l->pool, &f->lost, *id, 0);
}

void re2d_find_doorways(re2d_layout *l)
{
    finder f = {.l = l};
    l->doors = RE2D_NEW(&l->pool, re2d_door_result, l->map->doors.count);
    index_ids(&f);
    for (; f.index < l->map->doors.count && l->diags->errors < RE2D_ENOUGH_ERRORS; f.index++) {
        f.door = &l->map->doors.at[f.index];
        place_door(&f);
    }
}
