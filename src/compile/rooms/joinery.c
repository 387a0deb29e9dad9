/* Joins the pieces along a line into as few walls and portals as will do, and names them. */
#include "compile/rooms/layout.h"
#include "world/skin.h"

#include <string.h>

static int compare_ranges(re2d_range a, re2d_range b)
{
    return a.low != b.low ? RE2D_ORDER(a.low, b.low) : RE2D_ORDER(a.high, b.high);
}

static int compare_roles(const re2d_wall_role *a, const re2d_wall_role *b)
{
    const int32_t first[] = {a->owner, a->viewer, a->back, a->toward, a->is_riser, a->is_skin};
    const int32_t second[] = {b->owner, b->viewer, b->back, b->toward, b->is_riser, b->is_skin};
    for (int32_t i = 0; i < RE2D_COUNT(first); i++)
        if (first[i] != second[i])
            return RE2D_ORDER(first[i], second[i]);
    return 0;
}

static int compare_rows(const re2d_wall_piece *a, const re2d_wall_piece *b)
{
    const int order = compare_roles(&a->role, &b->role);
    return order ? order : compare_ranges(a->heights, b->heights);
}

static int compare_walls(const void *left, const void *right)
{
    const re2d_wall_piece *a = left;
    const re2d_wall_piece *b = right;
    const int order = compare_rows(a, b);
    return order ? order : compare_ranges(a->along, b->along);
}

/* A room's walls are named for where they stand in it, and a solid's for where they look. */
static const char *wall_id(const re2d_layout *l, const re2d_thing *owner, int32_t axis,
                           int32_t toward, bool is_inside)
{
    const int32_t side = 2 * (1 - axis) + (is_inside ? 1 - toward : toward);
    return re2d_format(&l->world->pool, "%s.%s", owner->label.id, re2d_side_name(side));
}

static const char *room_id(const re2d_layout *l, int32_t index)
{
    const re2d_thing *thing = &l->things.at[index];
    if (thing->kind == RE2D_THING_ROOM)
        return thing->label.id;
    return thing->host >= 0 ? l->things.at[thing->host].label.id : NULL;
}

static void add_wall(const re2d_layout *l, re2d_edge line, const re2d_wall_piece *piece)
{
    const re2d_wall_role *role = &piece->role;
    const re2d_thing *owner = &l->things.at[role->owner];
    re2d_wall wall = {.bottom = piece->heights.low,
                      .top = piece->heights.high,
                      .color = role->is_riser ? owner->incline->riser_color : owner->walls.color,
                      .one_sided = !piece->is_seen_behind && role->back < 0,
                      .is_skin = role->is_skin,
                      .label = {.tag = owner->walls.tag,
                                .origin = owner->label.origin,
                                .room = room_id(l, role->viewer),
                                .part = owner->kind == RE2D_THING_ROOM ? NULL : owner->label.id}};
    wall.label.id = wall.label.name =
        role->is_riser ? re2d_format(&l->world->pool, "%s.riser", owner->label.id)
                       : wall_id(l, owner, line.axis, role->toward, role->owner == role->viewer);
    if (role->back >= 0) {
        wall.back_id = wall_id(l, &l->things.at[role->back], line.axis, 1 - role->toward, true);
        wall.back_room = room_id(l, role->back);
    }
    /* Its normal is (-dy, dx), and a texture then reads from left to right. */
    const bool is_forward = role->toward != line.axis;
    line.low = piece->along.low;
    line.high = piece->along.high;
    re2d_edge_ends(line, is_forward ? wall.from : wall.to, is_forward ? wall.to : wall.from);
    if (role->is_skin) {
        wall = re2d_skin_of(&wall, false, false);
        wall.label.name = wall.label.id;
    }
    re2d_add_wall(l->world, wall);
}

/* The engine draws all of a wall that touches a room's cell, if only with one end. */
static bool is_slab_seen(re2d_layout *l, re2d_edge line, const re2d_wall_piece *piece)
{
    re2d_ints nearby = {0};
    bool seen = false;
    line.low = piece->along.low;
    line.high = piece->along.high;
    re2d_box_tree_find(&l->block_tree, re2d_edge_box(line), &l->pool, &nearby);
    RE2D_EACH (index, nearby) {
        const re2d_thing *thing = re2d_thing_of(l, l->blocks.at[*index].layer);
        seen |= thing->sky && thing->box.low[2] < piece->next_storey;
    }
    re2d_release(&l->pool, nearby.at);
    return seen;
}

static void join_walls(re2d_layout *l, re2d_edge line, re2d_line_pieces *pieces)
{
    RE2D_SORT(pieces->walls, compare_walls);
    for (int32_t i = 0; i < pieces->walls.count;) {
        re2d_wall_piece whole = pieces->walls.at[i++];
        for (; i < pieces->walls.count && compare_rows(&whole, &pieces->walls.at[i]) == 0 &&
               pieces->walls.at[i].along.low == whole.along.high;
             i++) {
            whole.along.high = pieces->walls.at[i].along.high;
            whole.is_seen |= pieces->walls.at[i].is_seen;
            whole.is_seen_behind |= pieces->walls.at[i].is_seen_behind;
            whole.next_storey = RE2D_MIN(whole.next_storey, pieces->walls.at[i].next_storey);
        }
        /* Or the sky would show between the storeys. */
        if (whole.next_storey > whole.heights.high && is_slab_seen(l, line, &whole))
            whole.heights.high = whole.next_storey;
        if (whole.is_seen || whole.is_seen_behind)
            add_wall(l, line, &whole);
    }
}

static int compare_passages(const re2d_open_piece *a, const re2d_open_piece *b)
{
    if (a->door != b->door)
        return RE2D_ORDER(a->door, b->door);
    if (a->span[0] != b->span[0])
        return RE2D_ORDER(a->span[0], b->span[0]);
    return a->span[1] != b->span[1] ? RE2D_ORDER(a->span[1], b->span[1])
                                    : compare_ranges(a->heights, b->heights);
}

static int compare_by_passage(const void *left, const void *right)
{
    const re2d_open_piece *a = left;
    const re2d_open_piece *b = right;
    const int order = compare_passages(a, b);
    return order ? order : compare_ranges(a->along, b->along);
}

static int compare_portals(const re2d_open_piece *a, const re2d_open_piece *b)
{
    const int order = compare_ranges(a->along, b->along);
    return order ? order : RE2D_ORDER(a->door, b->door);
}

static int compare_by_portal(const void *left, const void *right)
{
    const re2d_open_piece *a = left;
    const re2d_open_piece *b = right;
    const int order = compare_portals(a, b);
    return order ? order : compare_ranges(a->heights, b->heights);
}

/* The first portal of a door has its id on the wire, and any others ID#1, ID#2 and so on. */
static void hang_door(const re2d_layout *l, re2d_portal *portal, const re2d_open_piece *piece)
{
    const re2d_door *door = &l->map->doors.at[piece->door];
    re2d_door_result *result = &l->doors[piece->door];
    portal->closed = door->closed;
    portal->flags = door->flags;
    portal->automatic = false;
    portal->label = (re2d_label){door->label.id, door->label.id, .origin = door->label.origin,
                                 .part = door->label.id};
    if (result->portals)
        portal->label.name = re2d_format(&l->world->pool, "%s#%d", door->label.id, result->portals);
    const re2d_box box = re2d_box_between(portal->from[0], portal->from[1], piece->heights.low,
                                          portal->to[0], portal->to[1], piece->heights.high);
    if (result->portals++ == 0)
        result->box = box;
    re2d_box_join(&result->box, &box);
    result->widest = RE2D_MAX(result->widest, piece->along.high - piece->along.low);
}

static void add_portal(const re2d_layout *l, re2d_edge line, const re2d_open_piece *piece)
{
    const re2d_span *spans = l->world->spans.at;
    re2d_portal portal = {.cell = {spans[piece->span[0]].cell, spans[piece->span[1]].cell},
                          .automatic = true,
                          .label.origin = spans[piece->span[0]].label.origin};
    line.low = piece->along.low;
    line.high = piece->along.high;
    re2d_edge_ends(line, portal.from, portal.to);
    if (piece->door >= 0)
        hang_door(l, &portal, piece);
    re2d_add_portal(l->world, portal);
}

/* Openings over one another share a portal, but each door has its own, to open and shut. */
static void join_openings(const re2d_layout *l, re2d_edge line, re2d_line_pieces *pieces)
{
    re2d_open_piece *all = pieces->openings.at;
    int32_t kept = 0;
    RE2D_SORT(pieces->openings, compare_by_passage);
    RE2D_EACH (piece, pieces->openings) {
        if (kept && compare_passages(&all[kept - 1], piece) == 0 &&
            all[kept - 1].along.high == piece->along.low)
            all[kept - 1].along.high = piece->along.high;
        else
            all[kept++] = *piece;
    }
    pieces->openings.count = kept;
    RE2D_SORT(pieces->openings, compare_by_portal);
    re2d_world *world = l->world;
    for (int32_t i = 0; i < kept; i++) {
        if (all[i].along.high - all[i].along.low <= RE2D_EPSILON)
            continue;
        if (i == 0 || compare_portals(&all[i - 1], &all[i]) != 0)
            add_portal(l, line, &all[i]);
        re2d_add_opening(world, all[i].heights.low, all[i].heights.high,
                         world->portals.at[world->portals.count - 1].label.origin);
    }
}

void re2d_join_pieces(re2d_layout *l, re2d_edge line, re2d_line_pieces *pieces)
{
    join_walls(l, line, pieces);
    join_openings(l, line, pieces);
}
