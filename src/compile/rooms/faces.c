/* Decides what stands at each height of a stretch. Wherever free space can be seen on either side
   there is an opening or a wall, but for the sky: this is what seals the world. */
#include "base/text.h"
#include "compile/rooms/layout.h"
#include "world/codes.h"

#include <string.h>

/* One side of the stretch, at the height in hand. */
typedef struct {
    const re2d_column *column;
    float ends[2][2]; /* of the level part that the stretch lies in */
    int32_t next;     /* the first slice that is not below the height */
    re2d_slice slice;
    int32_t home;     /* the room, or else the stairs, that it lies in; -1 for none */
    bool is_seen;     /* there is free space, if only over part of a slope */
    bool is_open;     /* there is free space all along */
    bool under_floor; /* or partly so */
} side;

typedef struct {
    re2d_layout *l;
    const re2d_stretch *stretch;
    re2d_line_pieces *pieces;
    side sides[2];
    re2d_range heights;
    int32_t last_wall[2]; /* added for this stretch, or -1: a wall, and a skin */
    int32_t last_opening;
    int32_t under_slab; /* the room's wall over which there has been nothing so far, or -1 */
} facer;

static side start_side(const re2d_layout *l, const re2d_column *column, re2d_edge edge)
{
    side s = {.column = column};
    if (!column)
        return s;
    const int32_t parts = re2d_side_parts(l, column, edge.axis);
    int32_t part = 0;
    while (re2d_side_part_start(l, column, edge.axis, part + 1, parts) < edge.high)
        part++;
    edge.low = re2d_side_part_start(l, column, edge.axis, part, parts);
    edge.high = re2d_side_part_start(l, column, edge.axis, part + 1, parts);
    re2d_edge_ends(edge, s.ends[0], s.ends[1]);
    return s;
}

static re2d_range plane_range(const re2d_world *world, const side *s, int32_t span, bool floor)
{
    const re2d_span *own = &world->spans.at[span];
    return re2d_plane_range(floor ? &own->floor : &own->ceiling, re2d_span_cell(world, span),
                            s->ends[0], s->ends[1]);
}

static void add_range(re2d_layout *l, re2d_range range)
{
    if (isfinite(range.low))
        RE2D_PUSH(&l->pool, l->heights, range.low);
    if (isfinite(range.high) && range.high != range.low)
        RE2D_PUSH(&l->pool, l->heights, range.high);
}

static void add_side_heights(re2d_layout *l, const side *s)
{
    RE2D_EACH (index, s->column->layers) {
        const re2d_thing *thing = re2d_thing_of(l, *index);
        add_range(l, l->layers.at[*index].heights);
        if (thing->sky)
            RE2D_PUSH(&l->pool, l->heights, thing->walls.top);
    }
    const re2d_cell *cell = s->column->cell >= 0 ? &l->world->cells.at[s->column->cell] : NULL;
    for (int32_t i = 0; cell && i < 2 * cell->span_count; i++)
        add_range(l, plane_range(l->world, s, cell->first_span + i / 2, i % 2));
}

/* All at which anything changes. */
static void list_heights(const facer *f)
{
    re2d_layout *l = f->l;
    l->heights.count = 0;
    for (int32_t i = 0; i < 2; i++)
        if (f->sides[i].column)
            add_side_heights(l, &f->sides[i]);
    RE2D_EACH (index, f->stretch->doorways)
        add_range(l, l->doorways.at[*index].heights);
    RE2D_EACH (index, f->stretch->walls)
        add_range(l,
                  (re2d_range){l->world->walls.at[*index].bottom, l->world->walls.at[*index].top});
    re2d_sort_distinct(&l->heights, 0);
}

static bool holds(re2d_range outer, re2d_range inner)
{
    return outer.low <= inner.low && inner.high <= outer.high;
}

static void climb(const re2d_layout *l, side *s, re2d_range heights)
{
    const int32_t count = s->column ? s->column->slices.count : 0;
    while (s->next < count && s->column->slices.at[s->next].heights.high <= heights.low)
        s->next++;
    s->slice = (re2d_slice){heights, -1, -1, -1, -1};
    if (s->next < count && holds(s->column->slices.at[s->next].heights, heights))
        s->slice = s->column->slices.at[s->next];
    const int32_t layer = s->slice.room >= 0 ? s->slice.room : s->slice.shaft;
    s->home = layer >= 0 ? l->layers.at[layer].thing : -1;
    s->is_seen = s->is_open = false;
    s->under_floor = true;
    if (s->slice.span < 0)
        return;
    const re2d_range floor = plane_range(l->world, s, s->slice.span, true);
    const re2d_range ceiling = plane_range(l->world, s, s->slice.span, false);
    s->is_seen = holds((re2d_range){floor.low, ceiling.high}, heights);
    s->is_open = holds((re2d_range){floor.high, ceiling.low}, heights);
    s->under_floor = heights.low < floor.high;
}

static int32_t shaft_of(const re2d_layout *l, const side *s)
{
    return s->slice.shaft >= 0 ? l->layers.at[s->slice.shaft].thing : -1;
}

static bool lies_in(const re2d_layout *l, const side *s, const char *id)
{
    const int32_t shaft = shaft_of(l, s);
    return (s->home >= 0 && re2d_same(l->things.at[s->home].label.id, id)) ||
           (shaft >= 0 && re2d_same(l->things.at[shaft].label.id, id));
}

static void report_doors_overlap(const re2d_layout *l, int32_t earlier, int32_t later)
{
    if (l->doors[later].is_blamed)
        return;
    l->doors[later].is_blamed = true;
    const re2d_label *label = &l->map->doors.at[later].label;
    re2d_report(l->diags, RE2D_D_DOOR, RE2D_AT(label->origin, NULL),
                "door \"%s\" overlaps door \"%s\"", label->id, l->map->doors.at[earlier].label.id);
    re2d_hint(l->diags, "move one with \"at\" or \"sill\"");
}

static int32_t find_door(const facer *f)
{
    int32_t found = -1;
    RE2D_EACH (index, f->stretch->doorways) {
        const re2d_doorway *doorway = &f->l->doorways.at[*index];
        if (!holds(doorway->heights, f->heights) || !lies_in(f->l, &f->sides[0], doorway->ids[0]) ||
            !lies_in(f->l, &f->sides[1], doorway->ids[1]))
            continue;
        if (found >= 0 && f->stretch->edge.high - f->stretch->edge.low > RE2D_EPSILON)
            report_doors_overlap(f->l, RE2D_MIN(found, doorway->door),
                                 RE2D_MAX(found, doorway->door));
        found = doorway->door;
    }
    return found;
}

static bool has_written_wall(const facer *f)
{
    RE2D_EACH (index, f->stretch->walls) {
        const re2d_wall *wall = &f->l->world->walls.at[*index];
        if (holds((re2d_range){wall->bottom, wall->top}, f->heights))
            return true;
    }
    return false;
}

static bool is_over_the_walls(const facer *f, const re2d_thing *thing)
{
    return thing->sky && f->heights.low >= thing->walls.top;
}

/* Whether no wall belongs between the two sides, even with no door. */
static bool are_one_space(const facer *f)
{
    const side *a = &f->sides[0];
    const side *b = &f->sides[1];
    if (a->home < 0 || b->home < 0)
        return false;
    if (a->home == b->home || (a->slice.shaft >= 0 && shaft_of(f->l, a) == shaft_of(f->l, b)))
        return true;
    const re2d_thing *first = &f->l->things.at[a->home];
    const re2d_thing *second = &f->l->things.at[b->home];
    /* As in version 1, stairs are open to a written cell wherever no wall stands. */
    if ((first->kind == RE2D_THING_CELL && second->incline) ||
        (second->kind == RE2D_THING_CELL && first->incline))
        return !has_written_wall(f);
    return is_over_the_walls(f, first) && is_over_the_walls(f, second);
}

static bool continues(re2d_range lower, re2d_range upper)
{
    return upper.low - lower.high <= 2 * RE2D_EPSILON;
}

static void add_opening(facer *f, int32_t door)
{
    const re2d_edge edge = f->stretch->edge;
    const re2d_open_piece piece = {
        {f->sides[0].slice.span, f->sides[1].slice.span}, door, {edge.low, edge.high}, f->heights};
    re2d_open_piece *last = f->last_opening >= 0 ? &f->pieces->openings.at[f->last_opening] : NULL;
    if (last && last->span[0] == piece.span[0] && last->span[1] == piece.span[1] &&
        last->door == door && continues(last->heights, f->heights)) {
        last->heights.high = f->heights.high;
        return;
    }
    f->last_opening = f->pieces->openings.count;
    RE2D_PUSH(&f->l->pool, f->pieces->openings, piece);
}

static void add_wall(facer *f, re2d_wall_role role, bool is_seen, bool is_seen_behind)
{
    const re2d_edge edge = f->stretch->edge;
    int32_t *index = &f->last_wall[role.is_skin];
    re2d_wall_piece *last = *index >= 0 ? &f->pieces->walls.at[*index] : NULL;
    if (last && memcmp(&last->role, &role, sizeof role) == 0 &&
        continues(last->heights, f->heights)) {
        last->heights.high = f->heights.high;
        last->is_seen |= is_seen;
        last->is_seen_behind |= is_seen_behind;
        return;
    }
    *index = f->pieces->walls.count;
    RE2D_PUSH(&f->l->pool, f->pieces->walls,
              (re2d_wall_piece){
                  role, {edge.low, edge.high}, f->heights, is_seen, is_seen_behind, -INFINITY});
}

static bool is_riser(const facer *f, const re2d_incline *incline, int32_t toward)
{
    const bool climbs = incline->is_slope ? incline->end > incline->start : incline->rise > 0;
    const int32_t downhill = climbs == (incline->direction < 0);
    return incline->axis != f->stretch->edge.axis && toward == downhill;
}

/* Both sides are the same slope, which an opening cannot follow. */
static void note_seam(const facer *f, re2d_thing *thing)
{
    if (thing->is_blamed)
        return;
    thing->is_blamed = true;
    const re2d_edge edge = f->stretch->edge;
    re2d_report(f->l->diags, RE2D_D_SLOPE_SEAM, RE2D_AT(thing->label.origin, NULL),
                "the edge of a storey or a solid runs down %s at %c = %g, where a low rib seals it",
                re2d_thing_words(f->l, thing), "yx"[edge.axis], edge.across);
}

/* Within one space, something on one side is in the way: a solid, a step, or a slope. */
static void add_inner_wall(facer *f)
{
    const re2d_layout *l = f->l;
    const int32_t toward = !f->sides[0].is_seen || (f->sides[1].is_seen && !f->sides[0].is_open);
    const side *front = &f->sides[toward];
    const side *back = &f->sides[1 - toward];
    re2d_wall_role role = {front->home, front->home, -1, toward, false, false};
    if (back->slice.solid >= 0) {
        role.owner = l->layers.at[back->slice.solid].thing;
    } else if (back->slice.shaft >= 0 && back->under_floor) {
        role.owner = shaft_of(l, back);
        role.is_riser = is_riser(f, l->things.at[role.owner].incline, toward);
    }
    const bool same_plane = front->under_floor && front->slice.shaft >= 0
                                ? front->slice.shaft == back->slice.shaft
                                : front->home == back->home && role.owner == front->home;
    if (back->is_seen && !front->is_open && same_plane)
        note_seam(f, &l->things.at[role.owner]);
    add_wall(f, role, true, back->is_seen);
}

static bool makes_walls(const re2d_layout *l, const side *s)
{
    return s->home >= 0 && l->things.at[s->home].kind != RE2D_THING_CELL;
}

static bool look_alike(const re2d_walling *a, const re2d_walling *b)
{
    return a->color == b->color && (a->tag == b->tag || re2d_same(a->tag, b->tag));
}

/* The larger room has the wall, which is likelier to go on past the other. */
static void add_party_wall(facer *f)
{
    const re2d_thing *low = &f->l->things.at[f->sides[0].home];
    const re2d_thing *high = &f->l->things.at[f->sides[1].home];
    const int32_t toward = re2d_plan_area(&high->box) > re2d_plan_area(&low->box);
    const side *front = &f->sides[toward];
    const side *back = &f->sides[1 - toward];
    if (look_alike(&low->walls, &high->walls)) {
        add_wall(f, (re2d_wall_role){front->home, front->home, back->home, toward, false, false},
                 front->is_seen, back->is_seen);
        return;
    }
    add_wall(f, (re2d_wall_role){front->home, front->home, -1, toward, false, false},
             front->is_seen || back->is_seen, false);
    add_wall(f, (re2d_wall_role){back->home, back->home, -1, 1 - toward, false, true},
             back->is_seen, false);
}

/* Hidden parts are added too, so that a wall stays in one piece behind stairs and solids. */
static void add_outer_wall(facer *f)
{
    const re2d_layout *l = f->l;
    const bool made[] = {makes_walls(l, &f->sides[0]), makes_walls(l, &f->sides[1])};
    if (made[0] && made[1]) {
        add_party_wall(f);
        return;
    }
    const side *front = &f->sides[made[1]];
    const side *back = &f->sides[!made[1]];
    const bool nothing_behind = !back->column || f->heights.low >= back->column->skyline;
    if ((!made[0] && !made[1]) ||
        (nothing_behind && is_over_the_walls(f, &l->things.at[front->home])))
        return;
    add_wall(f, (re2d_wall_role){front->home, front->home, -1, made[1], false, false},
             front->is_seen, back->is_seen);
}

/* Tells a room's wall how far above it the next storey starts. */
static void measure_slab(facer *f, bool is_opening)
{
    re2d_wall_piece *walls = f->pieces->walls.at;
    const int32_t last = f->last_wall[0];
    if (f->sides[0].home >= 0 || f->sides[1].home >= 0 || has_written_wall(f)) {
        /* Under an opening, its top edge would show in the floor. */
        if (f->under_slab >= 0 && !is_opening)
            walls[f->under_slab].next_storey = f->heights.low;
        f->under_slab = -1;
    } else if (last >= 0 && walls[last].role.owner == walls[last].role.viewer &&
               continues(walls[last].heights, f->heights)) {
        f->under_slab = last;
    }
}

static void add_face(facer *f)
{
    const side *a = &f->sides[0];
    const side *b = &f->sides[1];
    const int32_t door = find_door(f);
    const bool is_joined = door >= 0 || are_one_space(f);
    const bool is_opening = is_joined && a->is_open && b->is_open;
    measure_slab(f, is_opening);
    if (is_opening)
        add_opening(f, door);
    else if (has_written_wall(f))
        return;
    else if (!is_joined)
        add_outer_wall(f);
    else if (a->is_seen || b->is_seen)
        add_inner_wall(f);
}

void re2d_add_faces(re2d_layout *l, const re2d_stretch *stretch, re2d_line_pieces *pieces)
{
    facer f = {l, stretch, pieces, .last_wall = {-1, -1}, .last_opening = -1, .under_slab = -1};
    for (int32_t i = 0; i < 2; i++)
        f.sides[i] = start_side(l, stretch->columns[i], stretch->edge);
    list_heights(&f);
    for (int32_t i = 0; i + 1 < l->heights.count; i++) {
        f.heights = (re2d_range){l->heights.at[i], l->heights.at[i + 1]};
        if (f.heights.high - f.heights.low <= RE2D_EPSILON)
            continue;
        climb(l, &f.sides[0], f.heights);
        climb(l, &f.sides[1], f.heights);
        add_face(&f);
    }
}
