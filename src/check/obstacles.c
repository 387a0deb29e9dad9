/* Looks for obstacles in two ways: at the openings on the way to a span, and wherever the floor
   that was reached comes close to floor that was not. */
#include "check/obstacles.h"

#include "base/sort.h"
#include "base/text.h"
#include "world/face.h"

#include <assert.h>

#define SILL_SIZE 1e7
#define SOLID_SIZE 1e9

double re2d_obstacle_size(const re2d_obstacle *o)
{
    if (!o->found)
        return INFINITY;
    if (o->is_solid)
        return SOLID_SIZE;
    return (o->is_sill ? SILL_SIZE : 0) + o->too_high + o->too_low + o->too_narrow;
}

static void keep_smaller(re2d_obstacle *best, const re2d_obstacle *other)
{
    if (re2d_obstacle_size(other) < re2d_obstacle_size(best))
        *best = *other;
}

static re2d_vec nearest_on_wall(const re2d_wall *wall, re2d_vec point)
{
    return re2d_nearest_on_segment((re2d_vec){wall->from[0], wall->from[1], 0},
                                   (re2d_vec){wall->to[0], wall->to[1], 0}, point);
}

/* Closures are left out: an opening's own limits are measured apart, and its jambs are walls. */
static void find_walls_in_the_way(re2d_obstacles *o, re2d_vec at, re2d_range body, double reach)
{
    const re2d_world *world = &o->walk->floor->world;
    const re2d_box box = re2d_box_between((float)(at.x - reach), (float)(at.y - reach), body.low,
                                          (float)(at.x + reach), (float)(at.y + reach), body.high);
    re2d_box_tree_find(&world->surface_tree, box, o->pool, &o->walls);
    int32_t kept = 0;
    for (int32_t i = 0; i < o->walls.count && o->walls.at[i] < world->walls.count; i++) {
        const re2d_wall *wall = &world->walls.at[o->walls.at[i]];
        if (wall->opening < 0 && re2d_wall_has(wall, RE2D_WALL_COLLIDES) && body.low < wall->top &&
            body.high > wall->bottom && re2d_plan_distance(nearest_on_wall(wall, at), at) <= reach)
            o->walls.at[kept++] = o->walls.at[i];
    }
    o->walls.count = kept;
}

/* Of the walls found, the nearest that lies against `away` from the point; any side if it is zero.
 */
static int32_t nearest_wall(const re2d_obstacles *o, re2d_vec at, re2d_vec away)
{
    int32_t best = -1;
    double least = INFINITY;
    RE2D_EACH (index, o->walls) {
        const re2d_vec to =
            re2d_sub(nearest_on_wall(&o->walk->floor->world.walls.at[*index], at), at);
        if (re2d_length(to) < least && re2d_dot(re2d_unit(to), away) <= -0.5 * re2d_length(away)) {
            least = re2d_length(to);
            best = *index;
        }
    }
    return best;
}

static void measure_width(re2d_obstacles *o, re2d_range body, re2d_obstacle *found)
{
    const re2d_world *world = &o->walk->floor->world;
    const double width = 2.0 * o->walk->floor->player.radius;
    /* A little more, since the floor is carved with polygons. */
    const double wanted = width * 1.02 + 0.02;
    find_walls_in_the_way(o, found->at, body, wanted);
    const int32_t first = nearest_wall(o, found->at, (re2d_vec){0});
    if (first < 0)
        return;
    const re2d_vec side = nearest_on_wall(&world->walls.at[first], found->at);
    const double distance = re2d_plan_distance(side, found->at);
    const int32_t second =
        distance < RE2D_TOUCHING ? -1 : nearest_wall(o, found->at, re2d_sub(side, found->at));
    const double gap =
        second < 0 ? INFINITY
                   : re2d_plan_distance(side, nearest_on_wall(&world->walls.at[second], side));
    if (gap > wanted) {
        found->is_solid = distance < width / 2 * 0.99;
        found->walls[0] = found->is_solid ? first : found->walls[0];
        return;
    }
    found->is_narrow = true;
    found->too_narrow = RE2D_MAX(0, width - gap);
    found->walls[0] = first;
    found->walls[1] = second;
}

/* Narrows the free heights by the walls within the body's radius that leave some of them free. */
static void measure_heights(re2d_obstacles *o, re2d_range *free, float feet, re2d_obstacle *found)
{
    const re2d_player *player = &o->walk->floor->player;
    const float stand = RE2D_MAX(feet, free->low - player->step);
    const re2d_range body = {stand + player->step, stand + player->height};
    find_walls_in_the_way(o, found->at, body, player->radius * 0.99);
    const re2d_range was = *free;
    RE2D_EACH (index, o->walls) {
        const re2d_wall *wall = &o->walk->floor->world.walls.at[*index];
        const bool hangs = wall->bottom > body.low && wall->top >= body.high;
        const bool can_be_climbed = wall->top < RE2D_MIN(was.high, body.high) ||
                                    (!hangs && wall->top + player->height <= was.high);
        if (hangs && wall->bottom < free->high) {
            free->high = wall->bottom;
            /* What must be climbed is to blame, rather than the lintel over it. */
            found->walls[0] = free->low > was.low ? found->walls[0] : *index;
        } else if (can_be_climbed && wall->top > free->low) {
            free->low = wall->top;
            found->walls[0] = *index;
        }
    }
}

/* What stops a body whose feet come at the height of `at` into the heights `free`. */
static re2d_obstacle measure(re2d_obstacles *o, re2d_vec at, re2d_range free, float floor_beyond)
{
    const re2d_player *player = &o->walk->floor->player;
    re2d_obstacle found = {.at = at, .opening = -1, .walls = {-1, -1}, .beyond = -1};
    const float feet = (float)at.h;
    measure_heights(o, &free, feet, &found);
    float stand = RE2D_MAX(feet, floor_beyond);
    if (free.low > feet + player->step) {
        found.too_high = free.low - feet - player->step + RE2D_EPSILON;
        found.is_sill = free.low > stand + player->step;
        stand = free.low;
    }
    if (stand + player->height > free.high)
        found.too_low = stand + player->height - free.high + RE2D_EPSILON;
    const float top = RE2D_MIN(stand + player->height, free.high);
    const float bottom =
        stand + player->step < top ? stand + player->step : RE2D_MAX(stand, free.low);
    measure_width(o, (re2d_range){bottom, top}, &found);
    found.found = found.too_high > 0 || found.too_low > 0 || found.is_narrow || found.is_solid;
    return found;
}

static re2d_range heights_at(const re2d_world *world, int32_t index, re2d_vec point)
{
    const re2d_span *span = &world->spans.at[index];
    const float at[] = {(float)point.x, (float)point.y};
    return (re2d_range){re2d_plane_at(&span->floor, re2d_span_cell(world, index), at),
                        re2d_plane_at(&span->ceiling, re2d_span_cell(world, index), at)};
}

re2d_obstacle re2d_obstacle_at(re2d_obstacles *o, int32_t span, re2d_vec point)
{
    const re2d_range free = heights_at(&o->walk->floor->world, span, point);
    point.h = free.low;
    return measure(o, point, free, free.low);
}

/* A way is one direction through an opening: twice its index, and 1 more from its second span. */
static re2d_obstacle measure_way(re2d_obstacles *o, int32_t way)
{
    const re2d_world *world = &o->walk->floor->world;
    const re2d_opening *opening = &world->openings.at[way / 2];
    const re2d_portal *portal = &world->portals.at[opening->portal];
    re2d_vec at = {(portal->from[0] + portal->to[0]) / 2.0, (portal->from[1] + portal->to[1]) / 2.0,
                   0};
    at.h = heights_at(world, opening->span[way % 2], at).low;
    const re2d_range beyond = heights_at(world, opening->span[1 - way % 2], at);
    const re2d_range gap = re2d_has_gap(opening)
                               ? (re2d_range){opening->gap_bottom, opening->gap_top}
                               : (re2d_range){beyond.low, beyond.low};
    re2d_obstacle found = measure(o, at, gap, beyond.low);
    found.beyond = opening->span[1 - way % 2];
    /* Unless a wall inside it is at fault. */
    if (found.is_narrow || found.walls[0] < 0)
        found.opening = way / 2;
    return found;
}

/* A way from one span into another, which the player could take but for its obstacle. */
typedef struct {
    int32_t from;
    int32_t to;
    re2d_obstacle obstacle;
    int32_t next; /* the way out of the same span that was allowed before it, numbered from 1 */
} span_link;

typedef struct {
    RE2D_LIST(span_link) links;
    bool *entered;  /* by span */
    int32_t *first; /* by span: the latest allowed of the links out of it, numbered from 1 */
    re2d_ints queue;
} search;

static void link_openings(re2d_obstacles *o, search *s)
{
    const re2d_world *world = &o->walk->floor->world;
    for (int32_t way = 0; way < 2 * world->openings.count; way++) {
        const int32_t *spans = world->openings.at[way / 2].span;
        if (!s->entered[spans[1 - way % 2]])
            RE2D_PUSH(o->pool, s->links,
                      (span_link){spans[way % 2], spans[1 - way % 2], measure_way(o, way), 0});
    }
}

/* Of stairs or a slope, by their spans numbered from 1. */
typedef struct {
    int32_t top;
    int32_t last_stood_on; /* the highest that the body fits on */
} incline_ends;

static float highest_floor(const re2d_world *world, int32_t span)
{
    const re2d_box box = re2d_span_box(world, span);
    return RE2D_MAX(heights_at(world, span, (re2d_vec){box.low[0], box.low[1], 0}).low,
                    heights_at(world, span, (re2d_vec){box.high[0], box.high[1], 0}).low);
}

static void keep_higher(const re2d_world *world, int32_t *number, int32_t span)
{
    if (!*number || highest_floor(world, span) > highest_floor(world, *number - 1))
        *number = span + 1;
}

/* An incline that stops under a floor cuts no well through it, so no opening tells of it. One that
   climbs less than half the way there is taken to have another purpose. */
static void link_incline(re2d_obstacles *o, search *s, const re2d_place *incline, incline_ends ends,
                         re2d_ints *nearby)
{
    const re2d_floor *floor = o->walk->floor;
    re2d_box above = re2d_span_box(&floor->world, ends.top - 1);
    const re2d_vec end = {(above.low[0] + above.high[0]) / 2.0,
                          (above.low[1] + above.high[1]) / 2.0,
                          highest_floor(&floor->world, ends.top - 1)};
    above = re2d_box_grown(above, floor->player.radius + 1);
    above.low[2] = (float)end.h + floor->player.step;
    above.high[2] = 2 * (float)end.h - incline->box.low[2];
    re2d_box_tree_find(&floor->tree, above, o->pool, nearby);
    const int32_t from = ends.last_stood_on - 1;
    const float ceiling = heights_at(&floor->world, ends.top - 1, end).high;
    RE2D_EACH (other, *nearby) {
        const int32_t to = floor->pieces.at[*other].span;
        const float height = heights_at(&floor->world, to, end).low;
        if (s->entered[to] || floor->world.spans.at[to].label.part || height < ceiling ||
            height <= above.low[2])
            continue;
        const re2d_obstacle short_of = {.found = true,
                                        .at = end,
                                        .opening = -1,
                                        .walls = {-1, -1},
                                        .beyond = to,
                                        .short_incline = incline,
                                        .too_high = height - above.low[2]};
        RE2D_PUSH(o->pool, s->links, (span_link){from, to, short_of, 0});
    }
}

static void link_inclines(re2d_obstacles *o, search *s)
{
    const re2d_floor *floor = o->walk->floor;
    const re2d_world *world = &floor->world;
    re2d_table inclines = {0};
    incline_ends *ends = RE2D_NEW(o->pool, incline_ends, world->places.count);
    bool *has_piece = RE2D_NEW(o->pool, bool, world->spans.count);
    for (int32_t i = 0; i < world->places.count; i++)
        if (world->places.at[i].kind == RE2D_PLACE_INCLINE && world->places.at[i].label.id)
            re2d_table_put_text(o->pool, &inclines, world->places.at[i].label.id, i);
    RE2D_EACH (piece, floor->pieces)
        has_piece[piece->span] = true;
    for (int32_t span = 0; span < world->spans.count; span++) {
        const char *part = world->spans.at[span].label.part;
        const int32_t i = part ? re2d_table_get_text(&inclines, part) : -1;
        if (i >= 0)
            keep_higher(world, &ends[i].top, span);
        if (i >= 0 && has_piece[span])
            keep_higher(world, &ends[i].last_stood_on, span);
    }
    re2d_ints nearby = {0};
    for (int32_t i = 0; i < world->places.count; i++)
        if (ends[i].last_stood_on)
            link_incline(o, s, &world->places.at[i], ends[i], &nearby);
}

/* Lays all that a link opens up to its obstacle. */
static void allow_link(re2d_obstacles *o, search *s, int32_t index)
{
    assert(index >= 0 && index < s->links.count && s->links.at);
    span_link *allowed = &s->links.at[index];
    allowed->next = s->first[allowed->from];
    s->first[allowed->from] = index + 1;
    s->queue.count = 0;
    RE2D_PUSH(o->pool, s->queue, index);
    for (int32_t at = 0; at < s->queue.count; at++) {
        const span_link *l = &s->links.at[s->queue.at[at]];
        if (!s->entered[l->from] || s->entered[l->to])
            continue;
        s->entered[l->to] = true;
        o->by_span[l->to] = allowed->obstacle;
        for (int32_t number = s->first[l->to]; number; number = s->links.at[number - 1].next)
            RE2D_PUSH(o->pool, s->queue, number - 1);
    }
}

/* Allows the links in the order of their obstacles' sizes, so that each span is entered by the
   route whose worst obstacle is least, and keeps that obstacle. */
static void search_links(re2d_obstacles *o)
{
    const re2d_floor *floor = o->walk->floor;
    search s = {.entered = RE2D_NEW(o->pool, bool, floor->world.spans.count),
                .first = RE2D_NEW(o->pool, int32_t, floor->world.spans.count)};
    for (int32_t piece = 0; piece < floor->pieces.count; piece++)
        s.entered[floor->pieces.at[piece].span] |= o->walk->reach[piece] != RE2D_UNREACHED;
    link_openings(o, &s);
    link_inclines(o, &s);
    re2d_ranking order = {0};
    for (int32_t i = 0; i < s.links.count; i++) {
        const re2d_obstacle *obstacle = &s.links.at[i].obstacle;
        RE2D_PUSH(o->pool, order,
                  (re2d_ranked){obstacle->found ? re2d_obstacle_size(obstacle) : -1, i});
    }
    re2d_sort_ranking(&order);
    RE2D_EACH (ranked, order)
        allow_link(o, &s, ranked->index);
}

/* Halfway between the nearest points of two pieces, at the height of the first. Returns how far
   apart they are. */
static double find_between(const re2d_floor *floor, int32_t from, int32_t to, re2d_vec *middle)
{
    const re2d_polygon outlines[] = {re2d_piece_outline(floor, from),
                                     re2d_piece_outline(floor, to)};
    double least = INFINITY;
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t i = 0; i < outlines[side].count; i++) {
            const re2d_vec corner = {outlines[side].x[i], outlines[side].y[i], 0};
            const re2d_vec start = re2d_nearest_on_piece(floor, from, corner);
            const re2d_vec end = re2d_nearest_on_piece(floor, to, corner);
            if (re2d_plan_distance(start, end) >= least)
                continue;
            least = re2d_plan_distance(start, end);
            *middle = (re2d_vec){(start.x + end.x) / 2, (start.y + end.y) / 2, start.h};
        }
    }
    return least;
}

static void search_around_piece(re2d_obstacles *o, int32_t piece, re2d_ints *nearby,
                                re2d_obstacle *best)
{
    const re2d_floor *floor = o->walk->floor;
    /* Pieces on the two sides of a wall are a body's width apart. */
    const float reach = 2 * floor->player.radius + 1;
    re2d_box box = re2d_box_grown(re2d_piece_box(floor, piece), reach);
    box.low[2] += reach - 2 * floor->player.height;
    box.high[2] += floor->player.step - reach;
    re2d_box_tree_find(&floor->tree, box, o->pool, nearby);
    RE2D_EACH (other, *nearby) {
        re2d_vec middle = {0};
        if (o->walk->reach[*other] == RE2D_UNREACHED ||
            find_between(floor, *other, piece, &middle) > reach)
            continue;
        const re2d_range free = heights_at(&floor->world, floor->pieces.at[piece].span, middle);
        /* A floor above this one's ceiling, or under another's, is no neighbour. */
        if (heights_at(&floor->world, floor->pieces.at[*other].span, middle).high <= free.low)
            continue;
        re2d_obstacle found = measure(o, middle, free, free.low);
        found.beyond = floor->pieces.at[piece].span;
        /* Such a gap is a seam between walls, which nobody meant as a way through. */
        found.is_solid |= found.too_narrow > 1.75 * floor->player.radius;
        keep_smaller(best, &found);
    }
}

static const re2d_obstacle *search_around_area(re2d_obstacles *o, int32_t area)
{
    if (o->by_area[area])
        return o->by_area[area];
    o->by_area[area] = RE2D_NEW(o->pool, re2d_obstacle, 1);
    re2d_ints nearby = {0};
    int32_t piece = area;
    do {
        search_around_piece(o, piece, &nearby, o->by_area[area]);
        piece = o->next_in_area[piece];
    } while (piece);
    re2d_release(o->pool, nearby.at);
    return o->by_area[area];
}

re2d_obstacles re2d_find_obstacles(re2d_pool *pool, const re2d_walk *walk)
{
    const int32_t count = walk->floor->pieces.count;
    re2d_obstacles o = {walk,
                        pool,
                        RE2D_NEW(pool, re2d_obstacle, walk->floor->world.spans.count),
                        RE2D_NEW(pool, int32_t, count),
                        RE2D_NEW(pool, re2d_obstacle *, count),
                        {0}};
    for (int32_t piece = count - 1; piece >= 0; piece--) {
        const int32_t area = walk->areas[piece];
        if (piece == area)
            continue;
        o.next_in_area[piece] = o.next_in_area[area];
        o.next_in_area[area] = piece;
    }
    search_links(&o);
    return o;
}

re2d_obstacle re2d_obstacle_before(re2d_obstacles *o, int32_t span, int32_t piece, re2d_vec point)
{
    re2d_obstacle best = o->by_span[span];
    if (piece >= 0) {
        /* An opening has the better name, so it wins a tie. */
        const re2d_obstacle *around = search_around_area(o, o->walk->areas[piece]);
        if (re2d_obstacle_size(around) < re2d_obstacle_size(&best) - 0.1)
            best = *around;
    }
    return best.found || piece >= 0 ? best : re2d_obstacle_at(o, span, point);
}
