/* Spawns and lamps inside a solid. A solid of a map of rooms or brushes is a place with no span.
   One made by hand is a closed ring of walls that stands in a span, like a pillar. */
#include "check/checker.h"
#include "world/query.h"

/* Rays that hit two walls this close together have found their corner. */
#define CORNER 0.05
/* A ring that reaches no further than this from a point is a pillar or a crate wherever it is. */
#define SMALL_RING 64
/* Above railings and crates. */
#define CHEST_HEIGHT 40

enum {
    RAYS = 16,
    MOST_HALVINGS = 24
};

typedef struct {
    double angle_deg;
    int32_t wall; /* -1 if it hit anything else, or nothing */
    double distance;
    re2d_vec end;
} sighting;

static sighting sight(const re2d_checker *c, const float from[3], double angle_deg)
{
    /* Long enough for a float to hold its direction well. */
    const double length = 1024;
    const re2d_vec way = {re2d_cos_deg(angle_deg), re2d_sin_deg(angle_deg), 0};
    const re2d_ray ray = {
        {from[0], from[1], from[2]},
        {(float)(from[0] + length * way.x), (float)(from[1] + length * way.y), from[2]},
        0,
        (float)(RE2D_MAX_REAL / length),
        RE2D_WALL_DRAWN};
    const re2d_hit hit = re2d_trace(c->world, &ray);
    if (hit.surface < 0)
        return (sighting){.angle_deg = angle_deg, .wall = -1};
    const double distance = hit.fraction * length;
    return (sighting){angle_deg, re2d_is_plain_wall(c, hit.surface) ? hit.surface : -1, distance,
                      re2d_along((re2d_vec){from[0], from[1], from[2]}, way, distance)};
}

/* The square of the distance that can be seen, summed all round: a measure of the area in view. */
static double look_around(const re2d_checker *c, const float from[3], sighting around[RAYS])
{
    double area = 0;
    for (int32_t i = 0; i < RAYS; i++) {
        /* Turned a little, so that no ray runs along a wall or into a square's corner. */
        around[i] = sight(c, from, 7 + 360.0 * i / RAYS);
        area += around[i].distance * around[i].distance;
    }
    return area;
}

static bool is_closed_between(const re2d_checker *c, const float from[3], sighting a, sighting b,
                              int32_t halvings)
{
    if (a.wall < 0 || b.wall < 0 || halvings > MOST_HALVINGS)
        return false;
    if (a.wall == b.wall || re2d_length(re2d_sub(a.end, b.end)) < CORNER)
        return true;
    const sighting middle = sight(c, from, (a.angle_deg + b.angle_deg) / 2);
    return is_closed_between(c, from, a, middle, halvings + 1) &&
           is_closed_between(c, from, middle, b, halvings + 1);
}

static bool is_closed(const re2d_checker *c, const float from[3], const sighting around[RAYS])
{
    for (int32_t i = 0; i < RAYS; i++) {
        sighting next = around[(i + 1) % RAYS];
        next.angle_deg = around[i].angle_deg + 360.0 / RAYS;
        if (!is_closed_between(c, from, around[i], next, 0))
            return false;
    }
    return true;
}

/* Whether the wall stands in the middle of a span. If so `behind` is a point just past it. */
static bool stands_in_a_span(const re2d_world *world, const sighting *s, float behind[3])
{
    const double x = re2d_cos_deg(s->angle_deg) / 2;
    const double y = re2d_sin_deg(s->angle_deg) / 2;
    behind[0] = (float)(s->end.x + x);
    behind[1] = (float)(s->end.y + y);
    behind[2] = (float)s->end.h;
    const int32_t span = re2d_span_at(world, behind);
    return s->wall >= 0 && span >= 0 &&
           span == re2d_span_at(world, (const float[]){(float)(s->end.x - x), (float)(s->end.y - y),
                                                       behind[2]});
}

typedef struct {
    int32_t wall; /* one of it, or -1 if there is no ring */
    bool is_small;
} ring;

/* A large ring is a solid only if there is more room outside it than inside. Otherwise it is a
   room's own walls, set in from its cell's edges. */
static ring ring_around(const re2d_checker *c, const float at[3])
{
    sighting around[RAYS];
    const double area = look_around(c, at, around);
    ring found = {-1, true};
    for (int32_t i = 0; i < RAYS; i++) {
        if (around[i].wall < 0)
            return found;
        found.is_small &= around[i].distance <= SMALL_RING;
    }
    for (int32_t i = 0; i < RAYS && found.wall < 0; i++) {
        float behind[3];
        sighting outside[RAYS];
        if (stands_in_a_span(c->world, &around[i], behind) &&
            look_around(c, behind, outside) > area)
            found.wall = around[i].wall;
    }
    if (found.wall >= 0 && !is_closed(c, at, around))
        found.wall = -1;
    return found;
}

/* The ring must go down to the floor, or it is a lampshade, or a hut above its door. */
static int32_t enclosing_wall(const re2d_checker *c, int32_t span, const float at[3], bool is_spawn)
{
    const float floor =
        re2d_plane_at(&c->world->spans.at[span].floor, re2d_span_cell(c->world, span), at);
    const ring at_foot = ring_around(c, (const float[]){at[0], at[1], floor + 1});
    /* Inside a fence there is room to stand. */
    const float h = is_spawn && !at_foot.is_small ? RE2D_MAX(at[2], floor + CHEST_HEIGHT) : at[2];
    if (at_foot.wall < 0 || h <= floor + 1)
        return at_foot.wall;
    return ring_around(c, (const float[]){at[0], at[1], h}).wall;
}

static void report_buried(re2d_checker *c, const char *name, const re2d_label *label,
                          const float at[3], const char *solid)
{
    re2d_report(c->diags, RE2D_D_BURIED, RE2D_AT(label->origin, NULL),
                "%s at (%g, %g, %g) is inside %s", name, at[0], at[1], at[2], solid);
    re2d_mark_point(c, at[0], at[1], "buried");
}

static void check_for_ring(re2d_checker *c, const char *name, const re2d_label *label, int32_t span,
                           const float at[3], bool is_spawn)
{
    const int32_t wall = enclosing_wall(c, span, at, is_spawn);
    if (wall >= 0)
        report_buried(c, name, label, at,
                      re2d_format(&c->pool, "a solid, one of whose sides is %s",
                                  re2d_surface_words(c, wall)));
}

/* The solid of a map of rooms around a point that is in no span, or NULL. */
static const char *solid_around(re2d_checker *c, const re2d_box_tree *places, const float at[3])
{
    re2d_ints found = {0};
    re2d_box_tree_find(places, re2d_box_between(at[0], at[1], at[2], at[0], at[1], at[2]), &c->pool,
                       &found);
    RE2D_EACH (index, found) {
        const re2d_place *place = &c->world->places.at[*index];
        if (place->kind == RE2D_PLACE_SOLID || place->kind == RE2D_PLACE_INCLINE)
            return re2d_format(&c->pool, "\"%s\"", place->label.id ? place->label.id : "");
    }
    return NULL;
}

static void check_spawn(re2d_checker *c, const re2d_box_tree *places, const re2d_marker *marker)
{
    const re2d_world *world = c->world;
    const char *name = re2d_describe_marker(c, marker);
    const int32_t span = re2d_find_support(world, marker->at, RE2D_EPSILON, 1).span;
    const int32_t first = re2d_marker_span(world, marker);
    const char *solid = span < 0 ? solid_around(c, places, marker->at) : NULL;
    /* A height of 0 is one that was left out, unless a brush stands there. */
    const bool has_height = marker->at[2] != 0 ||
                            (first >= 0 && re2d_span_cell(world, first)->kind == RE2D_CELL_BRUSH &&
                             world->surface_tree.nodes.at[0].box.low[2] <= 0);
    if (!solid && span < 0 && first >= 0 && has_height)
        solid = re2d_format(&c->pool, "the solid under or over %s", re2d_span_words(c, first));
    if (solid)
        report_buried(c, name, &marker->label, marker->at, solid);
    else if (first >= 0)
        check_for_ring(c, name, &marker->label, first, marker->at, true);
}

void re2d_check_buried(re2d_checker *c)
{
    const re2d_world *world = c->world;
    re2d_box *boxes = RE2D_NEW(&c->pool, re2d_box, world->places.count);
    for (int32_t i = 0; i < world->places.count; i++)
        boxes[i] = world->places.at[i].box;
    const re2d_box_tree places = re2d_box_tree_build(&c->pool, boxes, world->places.count);
    RE2D_EACH (marker, world->markers)
        if (marker->kind != RE2D_MARKER_CAMERA)
            check_spawn(c, &places, marker);
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, slot);
        if (!re2d_lamp_is_on(lamp))
            continue;
        const char *name = re2d_describe(&c->pool, "lamp", &lamp->label, slot);
        const int32_t span = re2d_span_at(world, lamp->at);
        const char *solid = span < 0 ? solid_around(c, &places, lamp->at) : NULL;
        if (solid)
            report_buried(c, name, &lamp->label, lamp->at, solid);
        else if (span >= 0)
            check_for_ring(c, name, &lamp->label, span, lamp->at, false);
    }
}
