/* Grows a map of rooms from the first: each new one is joined to an earlier one by a door or by
   stairs, and gets its solids last. All sizes are in voxels until they are written. */
#include "formats/json/writer.h"
#include "tests/support/random_map.h"
#include "tests/support/support.h"
#include "tests/support/voxels.h"

enum {
    MOST_ROOMS = 12,
    TRIES = 60
};

typedef struct {
    int32_t low[3];
    int32_t high[3];
} block;

typedef struct {
    dice d;
    re2d_pool *pool;
    voxel_map *model;
    block rooms[MOST_ROOMS];
    int32_t room_count;
    int32_t stair_count;
    voxel_set keep_clear; /* beside doors, and where the player starts */
    re2d_texts room_texts, door_texts, solid_texts, stair_texts;
} builder;

#define EACH_VOXEL(v, b)                                                                           \
    for (int32_t v[3] = {(b).low[0]}; v[0] < (b).high[0]; v[0]++)                                  \
        for (v[1] = (b).low[1]; v[1] < (b).high[1]; v[1]++)                                        \
            for (v[2] = (b).low[2]; v[2] < (b).high[2]; v[2]++)

static int32_t between(builder *b, int32_t low, int32_t high)
{
    return (int32_t)floor(roll(&b->d, low, high + 1));
}

static bool is_all(const builder *b, block box, uint8_t room)
{
    if (box.low[0] < 0 || box.low[1] < 0 || box.low[2] < 0 || box.high[0] > VOXEL_COLUMNS ||
        box.high[1] > VOXEL_COLUMNS || box.high[2] > VOXEL_LAYERS)
        return false;
    EACH_VOXEL(v, box)
    if (b->model->at[v[0]][v[1]][v[2]].room != room || b->keep_clear[v[0]][v[1]][v[2]])
        return false;
    return true;
}

static void fill(builder *b, block box, uint8_t room)
{
    EACH_VOXEL(v, box)
    b->model->at[v[0]][v[1]][v[2]].room = room;
}

static void keep_clear(builder *b, block box)
{
    EACH_VOXEL(v, box)
    b->keep_clear[v[0]][v[1]][v[2]] = true;
}

static const char *rect_of(const builder *b, block box)
{
    return re2d_format(b->pool, "'rect': [%d, %d, %d, %d]", box.low[0] * VOXEL_SIDE,
                       box.low[1] * VOXEL_SIDE, (box.high[0] - box.low[0]) * VOXEL_SIDE,
                       (box.high[1] - box.low[1]) * VOXEL_SIDE);
}

static void add_block(builder *b, re2d_texts *list, const char *prefix, block box)
{
    const char *text =
        re2d_format(b->pool, "{'id': '%s%d', %s, 'bottom': %d, 'top': %d}", prefix, list->count,
                    rect_of(b, box), box.low[2] * VOXEL_HEIGHT, box.high[2] * VOXEL_HEIGHT);
    RE2D_PUSH(b->pool, *list, text);
}

static const char *add_room(builder *b, block box)
{
    b->rooms[b->room_count++] = box;
    fill(b, box, (uint8_t)b->room_count);
    add_block(b, &b->room_texts, "r", box);
    return re2d_format(b->pool, "r%d", b->room_count - 1);
}

/* Where two blocks face each other across `axis`: one voxel deep on each side. */
static block shared_face(block a, block c, int32_t axis)
{
    block shared;
    for (int32_t i = 0; i < 3; i++) {
        shared.low[i] = RE2D_MAX(a.low[i], c.low[i]) - (i == axis);
        shared.high[i] = RE2D_MIN(a.high[i], c.high[i]) + (i == axis);
    }
    return shared;
}

static bool can_hold_a_door(block shared, int32_t axis)
{
    return shared.high[axis] - shared.low[axis] == 2 &&
           shared.high[1 - axis] > shared.low[1 - axis] && shared.high[2] - shared.low[2] >= 6;
}

/* One that `may_vary` has a random size and sill; otherwise it takes all there is. */
static void add_door(builder *b, const char *from, const char *to, block shared, int32_t axis,
                     bool may_vary)
{
    const int32_t along = 1 - axis;
    block door = shared;
    const char *more = "";
    if (may_vary && between(b, 0, 3)) {
        door.low[along] = between(b, shared.low[along], shared.high[along] - 1);
        door.high[along] = between(b, door.low[along] + 1, shared.high[along]);
        const int32_t sill = between(b, 0, 3) ? 0 : between(b, 1, 4);
        const int32_t height = between(b, 6, 16);
        door.low[2] += sill;
        door.high[2] = RE2D_MIN(door.low[2] + height, shared.high[2]);
        more = re2d_format(b->pool, ", 'at': [%d, %d], 'width': %d, 'height': %d, 'sill': %d",
                           (door.low[0] + door.high[0]) * VOXEL_SIDE / 2,
                           (door.low[1] + door.high[1]) * VOXEL_SIDE / 2,
                           (door.high[along] - door.low[along]) * VOXEL_SIDE,
                           (door.high[2] - door.low[2]) * VOXEL_HEIGHT, sill * VOXEL_HEIGHT);
    }
    const char *text =
        re2d_format(b->pool, "{'id': 'd%d', 'between': ['%s', '%s']%s%s}", b->door_texts.count,
                    from, to, more, between(b, 0, 7) ? "" : ", 'closed': true");
    RE2D_PUSH(b->pool, b->door_texts, text);
    EACH_VOXEL(v, door)
    b->model->at[v[0]][v[1]][v[2]].door[axis] |= v[axis] == door.low[axis];
    door.low[2] = shared.low[2];
    keep_clear(b, door);
}

/* A block of this size that abuts `from`, somewhere along one of its sides. */
static block beside(builder *b, block from, int32_t axis, int32_t direction, const int32_t size[2])
{
    block box = from;
    box.low[axis] = direction > 0 ? from.high[axis] : from.low[axis] - size[0];
    box.high[axis] = box.low[axis] + size[0];
    box.low[1 - axis] = between(b, from.low[1 - axis] - size[1] + 1, from.high[1 - axis] - 1);
    box.high[1 - axis] = box.low[1 - axis] + size[1];
    return box;
}

static block room_beside(builder *b, block from, int32_t axis, int32_t direction, int32_t floor)
{
    int32_t size[2];
    size[0] = between(b, 2, 6);
    size[1] = between(b, 2, 6);
    block box = beside(b, from, axis, direction, size);
    box.low[2] = floor;
    box.high[2] = floor + (between(b, 0, 3) ? between(b, 8, 14) : between(b, 20, 30));
    return box;
}

static block tread_of(block stairs, int32_t axis, int32_t direction, int32_t rise, int32_t step)
{
    block tread = stairs;
    tread.low[axis] = direction > 0 ? stairs.low[axis] + step : stairs.high[axis] - 1 - step;
    tread.high[axis] = tread.low[axis] + 1;
    tread.low[2] += (step + 1) * rise;
    return tread;
}

static const char *add_stairs(builder *b, block box, int32_t axis, int32_t direction, int32_t rise,
                              uint8_t room)
{
    const int32_t steps = box.high[axis] - box.low[axis];
    const char *id = re2d_format(b->pool, "s%d", b->stair_texts.count);
    fill(b, box, 0);
    for (int32_t step = 0; step < steps; step++)
        fill(b, tread_of(box, axis, direction, rise, step), room);
    keep_clear(b, box);
    RE2D_PUSH(b->pool, b->stair_texts,
              re2d_format(b->pool,
                          "{'id': '%s', %s, 'axis': '%c', 'dir': %d, 'steps': %d, 'base': %d, "
                          "'rise': %d, 'top': %d}",
                          id, rect_of(b, box), "xy"[axis], direction, steps,
                          box.low[2] * VOXEL_HEIGHT, rise * VOXEL_HEIGHT,
                          box.high[2] * VOXEL_HEIGHT));
    return id;
}

static void try_room_up_stairs(builder *b, int32_t parent, int32_t axis, int32_t direction)
{
    int32_t size[2];
    size[0] = between(b, 3, 6);
    size[1] = between(b, 1, 2);
    const int32_t rise = between(b, 0, 7) ? between(b, 2, 3) : 4;
    block stairs = beside(b, b->rooms[parent], axis, direction, size);
    stairs.high[2] = stairs.low[2] + size[0] * rise + 10;
    const block first = tread_of(stairs, axis, direction, rise, 0);
    const block last = tread_of(stairs, axis, direction, rise, size[0] - 1);
    const block box = room_beside(b, last, axis, direction, last.low[2]);
    const block foot = shared_face(b->rooms[parent], first, axis);
    if (!is_all(b, stairs, 0) || !is_all(b, box, 0) || !can_hold_a_door(foot, axis))
        return;
    const char *id =
        add_stairs(b, stairs, axis, direction, rise, (uint8_t)(100 + b->stair_count++));
    add_door(b, re2d_format(b->pool, "r%d", parent), id, foot, axis, false);
    add_door(b, id, add_room(b, box), shared_face(last, box, axis), axis, false);
}

static void try_room(builder *b)
{
    const int32_t parent = between(b, 0, b->room_count - 1);
    const int32_t axis = between(b, 0, 1);
    const int32_t direction = between(b, 0, 1) ? 1 : -1;
    const block from = b->rooms[parent];
    const int32_t kind = between(b, 0, 5);
    if (kind < 2) {
        try_room_up_stairs(b, parent, axis, direction);
        return;
    }
    /* On the same floor, a few steps off it, or as a gallery. */
    const int32_t climbs[] = {0, 0, between(b, -5, 4), 14};
    const block box = room_beside(b, from, axis, direction, from.low[2] + climbs[kind - 2]);
    if (!is_all(b, box, 0) || !can_hold_a_door(shared_face(from, box, axis), axis))
        return;
    const char *id = add_room(b, box);
    for (int32_t other = 0; other < b->room_count - 1; other++) {
        for (int32_t across = 0; across < 2; across++) {
            const block shared = shared_face(b->rooms[other], box, across);
            if (can_hold_a_door(shared, across) && (other == parent || between(b, 0, 1)))
                add_door(b, re2d_format(b->pool, "r%d", other), id, shared, across, true);
        }
    }
}

/* A pillar, a crate, a bridge or stairs. Only a pillar reaches the ceiling, and it stands free. */
static void try_solid(builder *b, int32_t index, int32_t kind)
{
    const block room = b->rooms[index];
    const int32_t inset = kind == 0;
    block box = room;
    for (int32_t axis = 0; axis < 2; axis++) {
        box.low[axis] = between(b, room.low[axis] + inset, room.high[axis] - 1);
        const int32_t side = between(b, 1, kind == 0 ? 1 : 3);
        box.high[axis] = box.low[axis] + side;
        if (box.high[axis] > room.high[axis] - inset || side == room.high[axis] - room.low[axis])
            return;
    }
    if (!is_all(b, box, (uint8_t)(index + 1)))
        return;
    const int32_t height = room.high[2] - room.low[2];
    if (kind == 3) {
        const int32_t axis = between(b, 0, 1);
        add_stairs(b, box, axis, between(b, 0, 1) ? 1 : -1, 2, (uint8_t)(index + 1));
        return;
    }
    keep_clear(b, box);
    if (kind == 1)
        box.high[2] = box.low[2] + between(b, 1, 6);
    if (kind == 2) {
        box.low[2] += between(b, 6, RE2D_MAX(6, height - 6));
        box.high[2] = box.low[2] + 1;
    }
    fill(b, box, 0);
    add_block(b, &b->solid_texts, "b", box);
}

static const char *joined(const builder *b, const re2d_texts *texts)
{
    const char *all = "";
    RE2D_EACH (text, *texts)
        all = re2d_format(b->pool, "%s%s\n  %s", all, all[0] ? "," : "", *text);
    return all;
}

const char *random_rooms(re2d_pool *memory, uint32_t seed, bool with_spawn, voxel_map *model)
{
    builder *b = RE2D_NEW(memory, builder, 1);
    b->d = (dice){seed, 0};
    b->pool = memory;
    b->model = model;
    *model = (voxel_map){.start = {7, 7, 6}};
    add_room(b, (block){{6, 6, 6}, {10, 11, seed % 2 ? 18 : 34}});
    keep_clear(b, (block){{7, 7, 6}, {8, 8, 7}});
    for (int32_t i = 0; i < TRIES && b->room_count < MOST_ROOMS; i++)
        try_room(b);
    for (int32_t room = 0; room < b->room_count; room++)
        for (int32_t kind = 0; kind < 4; kind++)
            try_solid(b, room, kind);
    return quoted(re2d_format(
        memory,
        "{'version': 2,\n'rooms': [%s],\n'doors': [%s],\n'stairs': [%s],\n'solids': [%s],\n"
        "'lighting': {'shadows': true},\n'lights': [{'x': 240, 'y': 240, 'h': 120, 'radius': 400, "
        "'shadow': true}]%s}\n",
        joined(b, &b->room_texts), joined(b, &b->door_texts), joined(b, &b->stair_texts),
        joined(b, &b->solid_texts),
        with_spawn ? ",\n'spawns': [{'id': 'start', 'type': 'player', 'x': 240, 'y': 240, 'h': 48}]"
                   : ""));
}
