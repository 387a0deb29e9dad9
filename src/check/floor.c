/* Carves the walls out of the floors. A wall keeps the body's centre out of a capsule, for which a
   polygon of 16 sides stands in: exact along and across the wall, and 2% too wide at worst. */
#include "check/floor.h"

#include "world/query.h"

#include <assert.h>

/* Thinner parts are dropped. */
#define SLIVER 0.002
/* Added to the radius, so that the pieces on either side of a gap of just the body's width, which
   the engine counts as blocked, do not touch. */
#define CLEARANCE 0.01

enum {
    CAPSULE_SIDES = 16,
    /* On a slope, a wall is in the way only between two heights of the floor. */
    MOST_SIDES = CAPSULE_SIDES + 2,
    FEW_OBSTACLES = 4,
    /* With fewer, a piece can take a few more cuts within RE2D_POLYGON_CORNERS. */
    MANY_CORNERS = 10
};

typedef struct {
    re2d_linear sides[MOST_SIDES];
    int32_t count;
} obstacle;

/* A part of the floor, with the stretch of `lists` that names the obstacles still to be cut out. */
typedef struct {
    re2d_polygon outline;
    int32_t first;
    int32_t count;
} part;

typedef struct {
    re2d_floor *floor;
    re2d_pool *pool;
    re2d_pool scratch;
    re2d_floor_corner directions[CAPSULE_SIDES]; /* along and across a wall */
    re2d_ints walls;
    RE2D_LIST(obstacle) obstacles;
    RE2D_LIST(part) parts;
    re2d_ints lists;
} carver;

static re2d_linear plane_height(const re2d_plane *plane, const re2d_cell *cell)
{
    const double a = plane->slope[0];
    const double b = plane->slope[1];
    return (re2d_linear){a, b, plane->base - a * cell->at[0] - b * cell->at[1]};
}

/* Where `sign * (height - level)` is not negative, with a gradient of unit length. */
static re2d_linear beyond_level(re2d_linear height, double level, double sign)
{
    const double scale = sign / sqrt(height.a * height.a + height.b * height.b);
    return (re2d_linear){height.a * scale, height.b * scale, (height.c - level) * scale};
}

/* The wall is in the way of feet that are between `low` and `high`. */
static void add_obstacle(carver *c, int32_t span, const re2d_wall *wall, double low, double high)
{
    const re2d_world *world = &c->floor->world;
    const re2d_box floor = re2d_surface_box(world, re2d_floor_surface(world, span));
    if (high <= low || high <= floor.low[2] || low >= floor.high[2])
        return;
    const re2d_vec from = {wall->from[0], wall->from[1], 0};
    const re2d_vec to = {wall->to[0], wall->to[1], 0};
    const re2d_vec along = re2d_unit(re2d_sub(to, from));
    obstacle o = {.count = 0};
    for (int32_t i = 0; i < CAPSULE_SIDES; i++) {
        const re2d_floor_corner d = c->directions[i];
        const re2d_vec out = {along.x * d.x - along.y * d.y, along.y * d.x + along.x * d.y, 0};
        const double end = RE2D_MAX(re2d_dot(out, from), re2d_dot(out, to));
        o.sides[o.count++] =
            (re2d_linear){-out.x, -out.y, end + c->floor->player.radius + CLEARANCE};
    }
    const re2d_linear height =
        plane_height(&world->spans.at[span].floor, re2d_span_cell(world, span));
    if (low >= floor.low[2])
        o.sides[o.count++] = beyond_level(height, low, 1);
    if (high <= floor.high[2])
        o.sides[o.count++] = beyond_level(height, high, -1);
    RE2D_PUSH(&c->scratch, c->obstacles, o);
}

/* The engine's `blocked`, of the body above its step, solved for the height of the feet. */
static void find_obstacles(carver *c, int32_t span)
{
    const re2d_world *world = &c->floor->world;
    const re2d_player *player = &c->floor->player;
    re2d_box reach = re2d_surface_box(world, re2d_floor_surface(world, span));
    const re2d_range body = {reach.low[2] + player->step, reach.high[2] + player->height};
    reach = re2d_box_grown(reach, player->radius + 1);
    reach.low[2] = body.low;
    reach.high[2] = body.high;
    re2d_box_tree_find(&world->surface_tree, reach, &c->scratch, &c->walls);
    c->obstacles.count = 0;
    for (int32_t i = 0; i < c->walls.count && c->walls.at[i] < world->walls.count; i++) {
        const re2d_wall *wall = &world->walls.at[c->walls.at[i]];
        if (!re2d_wall_has(wall, RE2D_WALL_COLLIDES))
            continue;
        const double lowest = (double)wall->bottom - player->height;
        const double highest = (double)wall->top - player->step;
        const re2d_opening *opening = wall->opening < 0 ? NULL : &world->openings.at[wall->opening];
        if (opening && opening->gap_top - opening->gap_bottom >= player->height - player->step) {
            add_obstacle(c, span, wall, lowest, (double)opening->gap_bottom - player->step);
            add_obstacle(c, span, wall, (double)opening->gap_top - player->height, highest);
        } else {
            add_obstacle(c, span, wall, lowest, highest);
        }
    }
}

static bool may_overlap(const obstacle *o, const re2d_polygon *outline)
{
    for (int32_t i = 0; i < o->count; i++) {
        double low = 0;
        double high = 0;
        re2d_polygon_range(outline, o->sides[i], &low, &high);
        if (high <= SLIVER)
            return false;
    }
    return true;
}

/* The outline, with those of the obstacles of `whole` that come into it. */
static part part_of(carver *c, const part *whole, const re2d_polygon *outline)
{
    part p = {*outline, c->lists.count, 0};
    for (int32_t i = whole->first; i < whole->first + whole->count; i++) {
        const int32_t index = c->lists.at[i];
        if (may_overlap(&c->obstacles.at[index], outline))
            RE2D_PUSH(&c->scratch, c->lists, index);
    }
    p.count = c->lists.count - p.first;
    return p;
}

/* Halving first keeps one wall's cuts from running across the whole floor. It is given up where
   most obstacles would be in both halves. */
static bool try_halving(carver *c, const part *whole)
{
    double low[2];
    double high[2];
    re2d_polygon_range(&whole->outline, (re2d_linear){1, 0, 0}, &low[0], &high[0]);
    re2d_polygon_range(&whole->outline, (re2d_linear){0, 1, 0}, &low[1], &high[1]);
    const int32_t axis = high[1] - low[1] > high[0] - low[0] ? 1 : 0;
    const double middle = (low[axis] + high[axis]) / 2;
    if (high[axis] - low[axis] < 1)
        return false;
    part halves[2];
    for (int32_t i = 0; i < 2; i++) {
        const double sign = i ? 1 : -1;
        re2d_polygon outline = whole->outline;
        re2d_polygon_cut(&outline, (re2d_linear){axis ? 0 : sign, axis ? sign : 0, -sign * middle});
        halves[i] = part_of(c, whole, &outline);
    }
    if (whole->outline.count < MANY_CORNERS &&
        halves[0].count + halves[1].count > whole->count * 3 / 2) {
        c->lists.count = halves[0].first;
        return false;
    }
    RE2D_PUSH(&c->scratch, c->parts, halves[0]);
    RE2D_PUSH(&c->scratch, c->parts, halves[1]);
    return true;
}

/* The middle one, so that a row of walls is divided evenly. */
static void cut_out_an_obstacle(carver *c, part whole)
{
    int32_t *middle = &c->lists.at[whole.first + whole.count / 2];
    const obstacle *o = &c->obstacles.at[*middle];
    *middle = c->lists.at[whole.first + --whole.count];
    re2d_polygon outside[MOST_SIDES];
    const int32_t count =
        re2d_polygon_subtract(&whole.outline, o->sides, o->count, SLIVER, outside);
    if (count < 0)
        RE2D_PUSH(&c->scratch, c->parts, whole);
    for (int32_t i = 0; i < count; i++) {
        const part rest = part_of(c, &whole, &outside[i]);
        RE2D_PUSH(&c->scratch, c->parts, rest);
    }
}

static void keep_piece(carver *c, int32_t span, const re2d_polygon *outline)
{
    re2d_floor *floor = c->floor;
    RE2D_PUSH(c->pool, floor->pieces,
              (re2d_floor_piece){span, floor->corners.count, outline->count});
    for (int32_t i = 0; i < outline->count; i++)
        RE2D_PUSH(c->pool, floor->corners, (re2d_floor_corner){outline->x[i], outline->y[i]});
}

static void carve_span(carver *c, int32_t index)
{
    const re2d_span *span = &c->floor->world.spans.at[index];
    const re2d_cell *cell = &c->floor->world.cells.at[span->cell];
    const re2d_linear floor = plane_height(&span->floor, cell);
    const re2d_linear ceiling = plane_height(&span->ceiling, cell);
    re2d_polygon outline =
        re2d_polygon_rect(cell->at[0], cell->at[1], re2d_cell_end(cell, 0), re2d_cell_end(cell, 1));
    const re2d_linear spare_headroom = {ceiling.a - floor.a, ceiling.b - floor.b,
                                        ceiling.c - floor.c - c->floor->player.height};
    if (!re2d_polygon_cut(&outline, spare_headroom) || outline.count < 3)
        return;
    find_obstacles(c, index);
    c->lists.count = 0;
    for (int32_t i = 0; i < c->obstacles.count; i++)
        RE2D_PUSH(&c->scratch, c->lists, i);
    const part all = part_of(c, &(part){.count = c->obstacles.count}, &outline);
    RE2D_PUSH(&c->scratch, c->parts, all);
    while (c->parts.count) {
        const part p = c->parts.at[--c->parts.count];
        c->lists.count = p.first + p.count;
        const bool crowded = p.count > FEW_OBSTACLES || p.outline.count >= MANY_CORNERS;
        if (p.count == 0)
            keep_piece(c, index, &p.outline);
        else if (!crowded || !try_halving(c, &p))
            cut_out_an_obstacle(c, p);
    }
}

static re2d_world with_doors_open(re2d_pool *pool, const re2d_world *world)
{
    re2d_world open = *world;
    open.pool = (re2d_pool){0};
    open.portals.at =
        re2d_copy(pool, world->portals.at, sizeof(re2d_portal) * (size_t)world->portals.count);
    open.openings.at =
        re2d_copy(pool, world->openings.at, sizeof(re2d_opening) * (size_t)world->openings.count);
    for (int32_t i = 0; i < open.portals.count; i++)
        re2d_set_portal_closed(&open, i, false);
    return open;
}

re2d_floor *re2d_find_floor(re2d_pool *pool, const re2d_world *world, re2d_player player)
{
    /* The wall's faces come first and its ends next, which leaves the fewest pieces. */
    static const int32_t sixteenths[] = {4, 12, 0, 8, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    assert(player.radius > 0 && player.step < player.height);
    re2d_floor *floor = RE2D_NEW(pool, re2d_floor, 1);
    floor->world = with_doors_open(pool, world);
    /* A step or lintel that fits exactly must not fail by rounding. */
    player.step += RE2D_EPSILON;
    player.height -= RE2D_EPSILON;
    floor->player = player;
    carver c = {.floor = floor, .pool = pool};
    for (int32_t i = 0; i < CAPSULE_SIDES; i++)
        c.directions[i] = (re2d_floor_corner){re2d_cos_deg(22.5 * sixteenths[i]),
                                              re2d_sin_deg(22.5 * sixteenths[i])};
    for (int32_t span = 0; span < world->spans.count; span++)
        carve_span(&c, span);
    re2d_box *boxes = RE2D_NEW(&c.scratch, re2d_box, floor->pieces.count);
    for (int32_t i = 0; i < floor->pieces.count; i++)
        boxes[i] = re2d_piece_box(floor, i);
    floor->tree = re2d_box_tree_build(pool, boxes, floor->pieces.count);
    re2d_pool_free(&c.scratch);
    return floor;
}
