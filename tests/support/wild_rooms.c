/* Lays rooms beside and over one another, and then throws inclines and solids in among them. Sizes
   are whole numbers of an awkward unit, so that edges meet only to within rounding. */
#include "tests/support/wild_rooms.h"

#include "tests/support/random_map.h"
#include "tests/support/support.h"

enum {
    MOST_BOXES = 64,
    WALL_TOP = 20 /* over a floor, which no step or solid near a wall reaches */
};

typedef struct {
    int32_t low[3];
    int32_t high[3];
    bool sky;
    bool is_plain; /* its whole box is free, so a door fits anywhere */
} box;

typedef struct {
    dice d;
    re2d_pool *pool;
    double unit;
    box rooms[MOST_BOXES];
    int32_t room_count;
    box taken[2 * MOST_BOXES]; /* by inclines and doors */
    int32_t taken_count;
    const char *room_text, *door_text, *stairs_text, *slope_text, *solid_text;
} builder;

static int32_t between(builder *b, int32_t low, int32_t high)
{
    return (int32_t)floor(roll(&b->d, low, high + 1));
}

static bool overlap_along(box a, box c, int32_t axis)
{
    return a.low[axis] < c.high[axis] && c.low[axis] < a.high[axis];
}

static bool overlaps_any(box a, const box *others, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (overlap_along(a, others[i], 0) && overlap_along(a, others[i], 1) &&
            overlap_along(a, others[i], 2))
            return true;
    return false;
}

static void append(builder *b, const char **list, const char *members)
{
    *list = re2d_format(b->pool, "%s%s\n {'id': 'n%d', %s}", *list, **list ? "," : "", b->d.draws,
                        members);
}

static const char *rect_of(const builder *b, box x)
{
    return re2d_format(b->pool, "'rect': [%.9g, %.9g, %.9g, %.9g]", x.low[0] * b->unit,
                       x.low[1] * b->unit, (x.high[0] - x.low[0]) * b->unit,
                       (x.high[1] - x.low[1]) * b->unit);
}

/* The box less one unit of its south-east corner. */
static const char *polygon_of(const builder *b, box x)
{
    const double west = x.low[0] * b->unit;
    const double east = x.high[0] * b->unit;
    const double north = x.low[1] * b->unit;
    const double south = x.high[1] * b->unit;
    return re2d_format(b->pool,
                       "'polygon': [[%.9g, %.9g], [%.9g, %.9g], [%.9g, %.9g], [%.9g, %.9g], [%.9g, "
                       "%.9g], [%.9g, %.9g]]",
                       west, north, east, north, east, south - b->unit, east - b->unit,
                       south - b->unit, east - b->unit, south, west, south);
}

static void add_room(builder *b, box x)
{
    const int32_t kind = between(b, 0, 7);
    const char *more = "";
    double top = x.high[2] * b->unit;
    x.sky = kind < 2 && x.high[2] - x.low[2] > WALL_TOP;
    x.is_plain = kind != 2;
    if (x.sky)
        more =
            re2d_format(b->pool, ", 'sky': true, 'wallTop': %.9g", (x.low[2] + WALL_TOP) * b->unit);
    if (kind == 2) {
        top -= b->unit;
        more = re2d_format(b->pool, ", 'ceilingSlope': {'a': %.9g, 'b': 0}",
                           0.9 / (x.high[0] - x.low[0]));
    }
    b->room_text = re2d_format(
        b->pool, "%s%s\n {'id': 'r%d', %s, 'bottom': %.9g, 'top': %.9g, 'wallTag': 't%d'%s}",
        b->room_text, b->room_count ? "," : "", b->room_count,
        kind == 3 ? polygon_of(b, x) : rect_of(b, x), x.low[2] * b->unit, top, between(b, 0, 1),
        more);
    b->rooms[b->room_count++] = x;
}

static void try_room(builder *b)
{
    const box from = b->rooms[between(b, 0, b->room_count - 1)];
    const int32_t axis = between(b, 0, 2);
    box x = {0};
    for (int32_t i = 0; i < 3; i++) {
        const int32_t size = between(b, 10, 30);
        x.low[i] = from.low[i] + (i < 2 ? between(b, -8, 8) : between(b, -1, 1) * between(b, 0, 5));
        if (i == axis)
            x.low[i] =
                between(b, 0, 1) ? from.high[i] + (i == 2) * between(b, 0, 1) : from.low[i] - size;
        x.high[i] = x.low[i] + size;
    }
    if (!overlaps_any(x, b->rooms, b->room_count))
        add_room(b, x);
}

static void try_door(builder *b, int32_t first, int32_t second, int32_t axis)
{
    const box a = b->rooms[first];
    const box c = b->rooms[second];
    box shared = {0};
    for (int32_t i = 0; i < 3; i++) {
        shared.low[i] = RE2D_MAX(a.low[i], c.low[i]) - (i == axis);
        shared.high[i] = RE2D_MIN(a.high[i], c.high[i]) + (i == axis);
    }
    if (a.high[axis] != c.low[axis] || shared.high[1 - axis] - shared.low[1 - axis] < 6 ||
        shared.high[2] - shared.low[2] < 8 || b->taken_count == MOST_BOXES)
        return;
    const char *size = between(b, 0, 2)
                           ? re2d_format(b->pool, ", 'width': %.9g, 'height': %.9g, 'sill': %.9g",
                                         4 * b->unit, 5 * b->unit, between(b, 0, 1) * b->unit)
                           : "";
    append(b, &b->door_text,
           re2d_format(b->pool, "'between': ['r%d', 'r%d']%s%s", first, second, size,
                       between(b, 0, 5) ? "" : ", 'closed': true"));
    /* Its middle stays clear, so that it opens something. */
    shared.low[1 - axis] = (shared.low[1 - axis] + shared.high[1 - axis] + 1000) / 2 - 501;
    shared.high[1 - axis] = shared.low[1 - axis] + 2;
    b->taken[b->taken_count++] = shared;
}

/* It starts in a room, and may reach through that room's walls, floor and ceiling. */
static box box_in_a_room(builder *b, int32_t most)
{
    const box room = b->rooms[between(b, 0, b->room_count - 1)];
    box x = room;
    for (int32_t axis = 0; axis < 2; axis++) {
        x.low[axis] = between(b, room.low[axis], room.high[axis] - 3);
        x.high[axis] = x.low[axis] + between(b, 2, most);
    }
    return x;
}

/* A sloping ceiling must not cross a solid or a step, and under a sky nothing may lead over a wall.
 */
static bool suits_its_rooms(const builder *b, box x, bool is_incline)
{
    for (int32_t i = 0; i < b->room_count; i++) {
        const box room = b->rooms[i];
        const bool is_near_top = x.high[2] >= room.high[2] - 1 && x.low[2] < room.high[2];
        if (overlap_along(x, room, 0) && overlap_along(x, room, 1) &&
            ((!room.is_plain && is_near_top) ||
             (room.sky && x.high[2] > room.low[2] + WALL_TOP - (is_incline ? 0 : 4))))
            return false;
    }
    return true;
}

static void try_incline(builder *b)
{
    box x = box_in_a_room(b, 16);
    const int32_t start = x.low[2];
    const int32_t climb = between(b, 1, 20) * (between(b, 0, 3) ? 1 : -1);
    const int32_t steps = between(b, 1, 7);
    x.low[2] = RE2D_MIN(start, start + climb);
    x.high[2] = RE2D_MAX(start, start + climb) + 8;
    box with_base = x;
    with_base.low[2] -= 30;
    if (overlaps_any(with_base, b->taken, b->taken_count) || !suits_its_rooms(b, x, true))
        return;
    b->taken[b->taken_count++] = with_base;
    const char *common =
        re2d_format(b->pool, "%s, 'axis': '%c', 'dir': %d, 'top': %.9g", rect_of(b, x),
                    "xy"[between(b, 0, 1)], b -> d.seed % 3 ? 1 : -1, x.high[2] * b->unit);
    if (between(b, 0, 1))
        append(b, &b->stairs_text,
               re2d_format(b->pool, "%s, 'steps': %d, 'base': %.9g, 'rise': %.9g", common, steps,
                           start * b->unit, climb * b->unit / steps));
    else
        append(b, &b->slope_text,
               re2d_format(b->pool, "%s, 'from': %.9g, 'to': %.9g", common, start * b->unit,
                           (start + climb) * b->unit));
}

static void try_solid(builder *b)
{
    box x = box_in_a_room(b, 9);
    x.low[2] += between(b, -1, 1) * between(b, 0, 6);
    x.high[2] = x.low[2] + between(b, 7, 30);
    if (!overlaps_any(x, b->taken, b->taken_count) && suits_its_rooms(b, x, false))
        append(b, &b->solid_text,
               re2d_format(b->pool, "%s, 'bottom': %.9g, 'top': %.9g",
                           between(b, 0, 3) ? rect_of(b, x) : polygon_of(b, x), x.low[2] * b->unit,
                           x.high[2] * b->unit));
}

const char *wild_rooms(re2d_pool *memory, uint32_t seed)
{
    static const double units[] = {8, 10.1, 100.0 / 7, 33.3333};
    builder b = {.d = {seed, 0}, .pool = memory, .unit = units[seed / 2 % 4]};
    b.room_text = b.door_text = b.stairs_text = b.slope_text = b.solid_text = "";
    add_room(&b, (box){.low = {-9, -9, 0}, .high = {12, 15, 24}});
    for (int32_t i = 0; i < 30; i++)
        try_room(&b);
    for (int32_t i = 0; i < 2 * b.room_count * b.room_count; i++)
        try_door(&b, i / 2 / b.room_count, i / 2 % b.room_count, i % 2);
    for (int32_t i = 0; i < 16; i++)
        try_incline(&b);
    for (int32_t i = 0; i < 24; i++)
        try_solid(&b);
    return quoted(re2d_format(memory,
                              "{'version': 2, 'target': 'v%d',\n'rooms': [%s],\n'doors': [%s],\n"
                              "'stairs': [%s],\n'slopes': [%s],\n'solids': [%s]}\n",
                              seed % 2 ? 2 : 6, b.room_text, b.door_text, b.stairs_text,
                              b.slope_text, b.solid_text));
}
