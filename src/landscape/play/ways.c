/* What a patch cuts off. The search stays near the object, so that a patch's cost does not follow
   the world's size; a larger enclosure is left to the check of the whole. */
#include "landscape/play/board.h"

typedef struct {
    re2d_move *move;
    const re2d_land_object *object;
    bool by_water;
    bool before; /* the land as it was before the patch */
    re2d_ints seen;
    re2d_ints stack;
} search;

static re2dl_vertex vertex_in(const search *s, size_t at)
{
    const re2d_move *move = s->move;
    return s->before && (move->marks[at] & RE2D_MARK_TOUCHED)
               ? re2dl_read_record(re2d_find_change(&move->changes, at)->before)
               : re2d_vertex_at(move->land, at);
}

static void enter(search *s, size_t at)
{
    s->move->marks[at] |= RE2D_MARK_SEEN;
    RE2D_PUSH(&s->move->scratch, s->seen, (int32_t)at);
    RE2D_PUSH(&s->move->scratch, s->stack, (int32_t)at);
}

/* Returns true at the transit zone, or where the search ends. Depth first, it gets there soon. */
static bool leads_out(search *s, size_t at)
{
    const re2d_land *land = s->move->land;
    const int32_t y = re2d_y_of(land, at);
    const re2dl_vertex from = vertex_in(s, at);
    if (from.transit || re2d_is_border_vertex(land, at) ||
        re2dl_distance(re2d_x_of(land, at) - s->object->x, y - s->object->y) > RE2D_WAY_REACH)
        return true;
    re2d_need_rows(s->move, y, 1);
    for (int32_t i = 0; i < 6; i++) {
        const size_t next = re2d_neighbour(&land->lattice, at, i);
        const re2dl_vertex to = vertex_in(s, next);
        if (!(s->move->marks[next] & RE2D_MARK_SEEN) &&
            (s->by_water ? re2dl_height(&to) < 0
                         : re2dl_can_step(&from, &to, land->settings.max_climb)))
            enter(s, next);
    }
    return false;
}

/* A spawn needs a port or another spawn, and a port needs a spawn. */
static bool found_company(const search *s)
{
    const re2d_land *land = s->move->land;
    RE2D_EACH (other, land->objects)
        if (other != s->object && (other->is_spawn || (other->is_port && s->object->is_spawn)) &&
            (s->move->marks[re2d_live_index(&land->lattice, other->x, other->y)] & RE2D_MARK_SEEN))
            return true;
    return false;
}

static bool has_way_out(re2d_move *move, const re2d_land_object *object, bool by_water, bool before)
{
    search s = {.move = move, .object = object, .by_water = by_water, .before = before};
    bool found = false;
    enter(&s, re2d_live_index(&move->land->lattice, object->x, object->y));
    while (!found && s.stack.count)
        found = leads_out(&s, (size_t)s.stack.at[--s.stack.count]);
    found = found || (!by_water && found_company(&s));
    RE2D_EACH (index, s.seen)
        move->marks[*index] &= (uint8_t)~RE2D_MARK_SEEN;
    re2d_release(&move->scratch, s.seen.at);
    re2d_release(&move->scratch, s.stack.at);
    return found;
}

bool re2d_shuts_in(re2d_move *move, const re2d_land_object *object)
{
    return !has_way_out(move, object, false, false) && has_way_out(move, object, false, true);
}

bool re2d_landlocks(re2d_move *move, const re2d_land_object *port)
{
    return !has_way_out(move, port, true, false) && has_way_out(move, port, true, true);
}
