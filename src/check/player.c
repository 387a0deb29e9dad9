/* What a player would find: edges to fall off, places that cannot be reached, and traps. */
#include "base/sort.h"
#include "base/text.h"
#include "check/unreached.h"
#include "world/face.h"
#include "world/query.h"

/* In radii of the body: how far from its centre a player can touch a thing, */
#define ARMS_LENGTH 2
/* and the side of the largest square that is the top of some furniture, not a room. */
#define FURNITURE 8

typedef struct {
    re2d_checker *c;
    const re2d_floor *floor;
    re2d_walk walk;
    re2d_obstacles obstacles;
    const re2d_marker *start; /* or NULL */
    bool *span_is_reached;
    re2d_unreached_list unreached;
    int32_t *room_of_span; /* its place in that list, from 1; or 0 */
    re2d_ints nearby;
} walker;

static double piece_area(const re2d_floor *floor, int32_t piece)
{
    const re2d_polygon outline = re2d_piece_outline(floor, piece);
    return re2d_polygon_area(&outline);
}

static re2d_vec piece_middle(const re2d_floor *floor, int32_t piece)
{
    const re2d_polygon outline = re2d_piece_outline(floor, piece);
    re2d_vec middle = {0};
    re2d_polygon_middle(&outline, &middle.x, &middle.y);
    return middle;
}

/* On the floor under it, since spawns are often placed in the air or with no height. */
static re2d_vec foot_of(const re2d_world *world, const re2d_marker *marker, int32_t span)
{
    return (re2d_vec){marker->at[0], marker->at[1],
                      re2d_floor_height(world, span, marker->at[0], marker->at[1])};
}

/* The nearest piece from which a player can touch a point on a floor, or -1. */
static int32_t piece_in_touch(walker *w, re2d_vec point, bool must_be_reached)
{
    const re2d_player *player = &w->floor->player;
    const float arm = ARMS_LENGTH * player->radius;
    const re2d_box box = re2d_box_between((float)point.x - arm, (float)point.y - arm,
                                          (float)point.h - player->height, (float)point.x + arm,
                                          (float)point.y + arm, (float)point.h + player->step);
    re2d_box_tree_find(&w->floor->tree, box, &w->c->pool, &w->nearby);
    int32_t best = -1;
    double least = arm;
    RE2D_EACH (piece, w->nearby) {
        const re2d_vec feet = re2d_nearest_on_piece(w->floor, *piece, point);
        const double distance = re2d_length(re2d_sub(feet, point));
        const re2d_ray reach = {{(float)feet.x, (float)feet.y, (float)feet.h + player->height},
                                {(float)point.x, (float)point.y, (float)point.h + player->step},
                                0,
                                0.99F,
                                RE2D_WALL_COLLIDES};
        if ((must_be_reached && w->walk.reach[*piece] == RE2D_UNREACHED) ||
            re2d_plan_distance(feet, point) > arm || (best >= 0 && distance >= least) ||
            re2d_trace(&w->floor->world, &reach).surface >= 0)
            continue;
        best = *piece;
        least = distance;
    }
    return best;
}

/* The largest piece of the first span that has any. */
static int32_t first_roomy_piece(const re2d_floor *floor)
{
    int32_t best = floor->pieces.count ? 0 : -1;
    for (int32_t i = 1;
         i < floor->pieces.count && floor->pieces.at[i].span == floor->pieces.at[0].span; i++)
        if (piece_area(floor, i) > piece_area(floor, best))
            best = i;
    return best;
}

/* The piece that the walk starts from, or -1. */
static int32_t find_start(walker *w)
{
    re2d_checker *c = w->c;
    RE2D_EACH (marker, c->world->markers)
        if (!w->start && marker->kind == RE2D_MARKER_PLAYER)
            w->start = marker;
    if (w->start) {
        const int32_t span = re2d_marker_span(c->world, w->start);
        return span < 0 ? -1 : piece_in_touch(w, foot_of(c->world, w->start, span), false);
    }
    const int32_t piece = first_roomy_piece(w->floor);
    if (piece >= 0)
        re2d_report(c->diags, RE2D_D_NO_PLAYER_SPAWN, RE2D_AT(c->findings.player.origin, NULL),
                    "there is no player's spawn, so the walk starts in %s",
                    re2d_span_words(c, w->floor->pieces.at[piece].span));
    return piece;
}

/* A player is put exactly on a spawn, so unlike an item it must have room for the whole body. */
static bool check_fit(walker *w, const re2d_marker *marker, int32_t span)
{
    re2d_checker *c = w->c;
    if (re2d_piece_at(w->floor, span, marker->at) >= 0)
        return true;
    const re2d_player *player = &w->floor->player;
    const re2d_vec foot = foot_of(c->world, marker, span);
    const re2d_obstacle o = re2d_obstacle_at(&w->obstacles, span, foot);
    const bool blocked = re2d_blocked(&w->floor->world, marker->at, player->radius,
                                      (float)foot.h + player->step, (float)foot.h + player->height);
    if (!blocked && o.too_low == 0)
        return true;
    re2d_report(c->diags, RE2D_D_NOT_WALKABLE, RE2D_AT(marker->label.origin, NULL),
                "the player does not fit at %s: %s", re2d_describe_marker(c, marker),
                o.found ? re2d_describe_obstacle(c, &o) : "a wall is too close");
    re2d_hint(c->diags, "move it more than %g from every wall, under a ceiling at least %g high",
              c->findings.player.radius, c->findings.player.height);
    re2d_mark_point(c, foot.x, foot.y, "no room");
    return false;
}

static void check_spawn(walker *w, const re2d_marker *marker)
{
    const int32_t span = re2d_marker_span(w->c->world, marker);
    if (span < 0 || (marker->kind == RE2D_MARKER_PLAYER && !check_fit(w, marker, span)))
        return;
    const re2d_vec foot = foot_of(w->c->world, marker, span);
    const int32_t under = re2d_piece_at(w->floor, span, marker->at);
    const bool must_stand = marker->kind == RE2D_MARKER_PLAYER && under >= 0;
    if (must_stand ? w->walk.reach[under] != RE2D_UNREACHED : piece_in_touch(w, foot, true) >= 0)
        return;
    const int32_t piece = under >= 0 ? under : piece_in_touch(w, foot, false);
    re2d_unreached spawn = {.area = piece >= 0 ? w->walk.areas[piece] : -1};
    if (w->room_of_span[span])
        spawn = w->unreached.at[w->room_of_span[span] - 1];
    else
        spawn.obstacle = re2d_obstacle_before(&w->obstacles, span, piece, foot);
    spawn.name = re2d_describe_marker(w->c, marker);
    spawn.origin = marker->label.origin;
    RE2D_PUSH(&w->c->pool, w->unreached, spawn);
}

/* A room as its author wrote it, or in a map of cells, an area of floor. */
typedef struct {
    int32_t span; /* the first of it */
    bool is_reached;
    double area;
    int32_t piece; /* one of it, if it has an area */
    re2d_obstacle obstacle;
    int32_t number; /* among the unreached, from 1 */
} room;

static void add_unreached(walker *w, room *r, const char *name, const void *origin)
{
    RE2D_PUSH(
        &w->c->pool, w->unreached,
        (re2d_unreached){name, origin, r->obstacle, r->area > 0 ? w->walk.areas[r->piece] : -1});
    r->number = w->unreached.count;
}

static void consider_obstacle(walker *w, room *r, int32_t span, int32_t piece)
{
    const re2d_box box = re2d_span_box(w->c->world, span);
    const re2d_vec middle = piece >= 0 ? piece_middle(w->floor, piece)
                                       : (re2d_vec){(box.low[0] + box.high[0]) / 2.0,
                                                    (box.low[1] + box.high[1]) / 2.0, 0};
    const re2d_obstacle o = re2d_obstacle_before(&w->obstacles, span, piece, middle);
    if (re2d_obstacle_size(&o) < re2d_obstacle_size(&r->obstacle))
        r->obstacle = o;
    r->piece = piece;
}

static void check_written_rooms(walker *w)
{
    re2d_checker *c = w->c;
    const re2d_world *world = c->world;
    re2d_table numbers = {0};
    room *rooms = RE2D_NEW(&c->pool, room, world->places.count);
    room **by_span = RE2D_NEW(&c->pool, room *, world->spans.count);
    for (int32_t i = 0; i < world->places.count; i++)
        if (world->places.at[i].kind == RE2D_PLACE_ROOM && world->places.at[i].label.id)
            re2d_table_put_text(&c->pool, &numbers, world->places.at[i].label.id, i);
    for (int32_t span = 0; span < world->spans.count; span++) {
        const char *id = world->spans.at[span].label.room;
        const int32_t number = id ? re2d_table_get_text(&numbers, id) : -1;
        by_span[span] = number >= 0 ? &rooms[number] : NULL;
        if (number >= 0)
            rooms[number].is_reached |= w->span_is_reached[span];
    }
    for (int32_t piece = 0; piece < w->floor->pieces.count; piece++) {
        const int32_t span = w->floor->pieces.at[piece].span;
        if (by_span[span] && !by_span[span]->is_reached) {
            by_span[span]->area += piece_area(w->floor, piece);
            consider_obstacle(w, by_span[span], span, piece);
        }
    }
    /* A room in which the body fits nowhere has no pieces. */
    for (int32_t span = 0; span < world->spans.count; span++)
        if (by_span[span] && !by_span[span]->is_reached && by_span[span]->area == 0)
            consider_obstacle(w, by_span[span], span, -1);
    for (int32_t i = 0; i < world->places.count; i++) {
        const re2d_place *place = &world->places.at[i];
        if (place->kind == RE2D_PLACE_ROOM && !rooms[i].is_reached)
            add_unreached(w, &rooms[i], re2d_describe(&c->pool, "room", &place->label, i),
                          place->label.origin);
    }
    for (int32_t span = 0; span < world->spans.count; span++)
        w->room_of_span[span] = by_span[span] ? by_span[span]->number : 0;
}

/* Cells do not say which are rooms. One is any area of spans in which the body fits and never gets,
   but for the top of a crate or the like. */
static void check_rooms_of_cells(walker *w)
{
    re2d_checker *c = w->c;
    const re2d_floor *floor = w->floor;
    room **by_area = RE2D_NEW(&c->pool, room *, floor->pieces.count);
    for (int32_t piece = 0; piece < floor->pieces.count; piece++) {
        const int32_t span = floor->pieces.at[piece].span;
        if (w->span_is_reached[span] || c->world->spans.at[span].label.room ||
            re2d_span_cell(c->world, span)->kind == RE2D_CELL_INCLINE)
            continue;
        room **r = &by_area[w->walk.areas[piece]];
        if (!*r) {
            *r = RE2D_NEW(&c->pool, room, 1);
            (*r)->span = span;
        }
        (*r)->area += piece_area(floor, piece);
        consider_obstacle(w, *r, span, piece);
    }
    const double side = FURNITURE * floor->player.radius;
    int32_t reported = -1;
    for (int32_t area = 0; area < floor->pieces.count; area++) {
        room *r = by_area[area];
        if (!r || r->span == reported || (r->obstacle.too_high > 0 && r->area <= side * side))
            continue;
        reported = r->span;
        add_unreached(w, r, re2d_span_words(c, r->span), c->world->spans.at[r->span].label.origin);
    }
}

static void check_traps(walker *w)
{
    re2d_checker *c = w->c;
    bool *reported = RE2D_NEW(&c->pool, bool, w->floor->pieces.count);
    RE2D_EACH (move, w->walk.moves) {
        const int32_t area = w->walk.areas[move->to];
        if (w->walk.reach[move->from] != RE2D_REACHED || w->walk.reach[move->to] != RE2D_TRAPPED ||
            reported[area])
            continue;
        reported[area] = true;
        const int32_t span = w->floor->pieces.at[move->to].span;
        const re2d_vec landing = re2d_nearest_on_piece(w->floor, move->to, re2d_vec_of(move->at));
        re2d_report(c->diags, RE2D_D_NO_WAY_BACK,
                    RE2D_AT(c->world->spans.at[span].label.origin, NULL),
                    "a player who drops %g from %s into %s, at [%.0f, %.0f], cannot get back",
                    floor((move->at[2] - landing.h) * 100 + 0.5) / 100,
                    re2d_span_words(c, w->floor->pieces.at[move->from].span),
                    re2d_span_words(c, span), move->at[0], move->at[1]);
        re2d_mark_point(c, move->at[0], move->at[1], "no way back");
    }
}

static int compare_brinks(const void *left, const void *right)
{
    const re2d_brink *a = left;
    const re2d_brink *b = right;
    if (a->edge.axis != b->edge.axis)
        return RE2D_ORDER(a->edge.axis, b->edge.axis);
    if (a->edge.across != b->edge.across)
        return RE2D_ORDER(a->edge.across, b->edge.across);
    return a->edge.low != b->edge.low ? RE2D_ORDER(a->edge.low, b->edge.low)
                                      : RE2D_ORDER(a->piece, b->piece);
}

/* Brinks that follow on from each other are one finding. */
static void check_brinks(walker *w)
{
    re2d_checker *c = w->c;
    RE2D_LIST(re2d_brink) brinks = {0};
    RE2D_EACH (brink, w->walk.brinks)
        if (w->walk.reach[brink->piece] != RE2D_UNREACHED)
            RE2D_PUSH(&c->pool, brinks, *brink);
    RE2D_SORT(brinks, compare_brinks);
    for (int32_t first = 0, next = 0; first < brinks.count; first = next) {
        re2d_edge edge = brinks.at[first].edge;
        for (next = first; next < brinks.count && brinks.at[next].edge.axis == edge.axis &&
                           brinks.at[next].edge.across == edge.across &&
                           brinks.at[next].edge.low <= edge.high + 0.1F;
             next++)
            edge.high = RE2D_MAX(edge.high, brinks.at[next].edge.high);
        const int32_t span = w->floor->pieces.at[brinks.at[first].piece].span;
        float from[2];
        float to[2];
        re2d_edge_ends(edge, from, to);
        re2d_report(
            c->diags, RE2D_D_FALLS_OUT, RE2D_AT(c->world->spans.at[span].label.origin, NULL),
            "the player can walk off the world from %s, between [%.0f, %.0f] and [%.0f, %.0f]",
            re2d_span_words(c, span), from[0], from[1], to[0], to[1]);
        re2d_mark_edge(c, edge, "falls out");
    }
}

static void report_no_start(walker *w)
{
    re2d_checker *c = w->c;
    const int32_t span = w->start ? re2d_marker_span(c->world, w->start) : -1;
    if (span >= 0 && !check_fit(w, w->start, span))
        return;
    re2d_report(c->diags, RE2D_D_NOT_WALKABLE,
                RE2D_AT(w->start ? w->start->label.origin : c->findings.player.origin, NULL),
                "nothing can be walked to: %s",
                w->start ? "the first player's spawn has no floor to stand on"
                         : "the player fits nowhere");
    re2d_hint(c->diags, "put a player's spawn where a body %g wide and %g high fits",
              2 * c->findings.player.radius, c->findings.player.height);
}

void re2d_check_walk(re2d_checker *c)
{
    walker w = {.c = c, .floor = re2d_find_floor(&c->pool, c->world, c->findings.player)};
    w.walk = re2d_find_moves(&c->pool, w.floor);
    const int32_t start = find_start(&w);
    re2d_walk_from(&c->pool, &w.walk, start);
    w.obstacles = re2d_find_obstacles(&c->pool, &w.walk);
    if (start < 0) {
        report_no_start(&w);
        return;
    }
    w.span_is_reached = RE2D_NEW(&c->pool, bool, c->world->spans.count);
    for (int32_t piece = 0; piece < w.floor->pieces.count; piece++) {
        const int32_t span = w.floor->pieces.at[piece].span;
        if (w.walk.reach[piece] == RE2D_UNREACHED)
            continue;
        w.span_is_reached[span] = true;
        RE2D_PUSH(c->results, c->findings.walkable,
                  (re2d_walkable){re2d_piece_outline(w.floor, piece), span,
                                  w.walk.reach[piece] == RE2D_TRAPPED});
    }
    check_brinks(&w);
    w.room_of_span = RE2D_NEW(&c->pool, int32_t, c->world->spans.count);
    check_written_rooms(&w);
    check_rooms_of_cells(&w);
    RE2D_EACH (marker, c->world->markers)
        if (marker->kind != RE2D_MARKER_CAMERA)
            check_spawn(&w, marker);
    re2d_report_unreached(c, &w.unreached);
    check_traps(&w);
}
