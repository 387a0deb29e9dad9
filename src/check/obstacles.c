/* Looks for obstacles in two ways: at the openings on the way to a span, and wherever the floor
   that was reached comes close to floor that was not. */
#include "check/obstacles.h"

#include "base/sort.h"
#include "world/face.h"

#define SOLID_SIZE 1e9

double re2d_obstacle_size(const re2d_obstacle *o)
{
    if (!o->found)
        return INFINITY;
    return o->is_solid ? SOLID_SIZE : o->too_high + o->too_low + o->too_narrow;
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
            found->walls[0] = *index;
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
    re2d_obstacle found = {.at = at, .opening = -1, .walls = {-1, -1}};
    const float feet = (float)at.h;
    measure_heights(o, &free, feet, &found);
    float stand = RE2D_MAX(feet, floor_beyond);
    if (free.low > feet + player->step) {
        found.too_high = free.low - feet - player->step + RE2D_EPSILON;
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
    /* Unless a wall inside it is at fault. */
    if (found.is_narrow || found.walls[0] < 0)
        found.opening = way / 2;
    return found;
}

typedef struct {
    re2d_obstacle *ways;
    bool *entered;  /* by span */
    int32_t *first; /* by span: the ways out of it that are allowed so far, numbered from 1 */
    int32_t *next;
    re2d_ints queue;
} search;

static void follow_way(re2d_obstacles *o, search *s, int32_t first_way)
{
    const re2d_world *world = &o->walk->floor->world;
    s->queue.count = 0;
    RE2D_PUSH(o->pool, s->queue, first_way);
    for (int32_t at = 0; at < s->queue.count; at++) {
        const int32_t way = s->queue.at[at];
        const int32_t from = world->openings.at[way / 2].span[way % 2];
        const int32_t to = world->openings.at[way / 2].span[1 - way % 2];
        if (!s->entered[from] || s->entered[to])
            continue;
        s->entered[to] = true;
        o->by_span[to] = s->ways[way].found ? s->ways[way] : o->by_span[from];
        for (int32_t number = s->first[to]; number; number = s->next[number - 1])
            RE2D_PUSH(o->pool, s->queue, number - 1);
    }
}

/* Allows the ways in the order of their obstacles' sizes, so that each span is entered by the route
   whose worst obstacle is least, and keeps the last obstacle on that route. */
static void search_openings(re2d_obstacles *o)
{
    const re2d_floor *floor = o->walk->floor;
    const re2d_world *world = &floor->world;
    const int32_t count = 2 * world->openings.count;
    search s = {RE2D_NEW(o->pool, re2d_obstacle, count),
                RE2D_NEW(o->pool, bool, world->spans.count),
                RE2D_NEW(o->pool, int32_t, world->spans.count),
                RE2D_NEW(o->pool, int32_t, count),
                {0}};
    for (int32_t piece = 0; piece < floor->pieces.count; piece++)
        s.entered[floor->pieces.at[piece].span] |= o->walk->reach[piece] != RE2D_UNREACHED;
    re2d_ranking order = {0};
    for (int32_t way = 0; way < count; way++) {
        if (s.entered[world->openings.at[way / 2].span[1 - way % 2]])
            continue;
        s.ways[way] = measure_way(o, way);
        RE2D_PUSH(o->pool, order,
                  (re2d_ranked){s.ways[way].found ? re2d_obstacle_size(&s.ways[way]) : -1, way});
    }
    re2d_sort_ranking(&order);
    RE2D_EACH (ranked, order) {
        const int32_t from = world->openings.at[ranked->index / 2].span[ranked->index % 2];
        s.next[ranked->index] = s.first[from];
        s.first[from] = ranked->index + 1;
        follow_way(o, &s, ranked->index);
    }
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
    search_openings(&o);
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
