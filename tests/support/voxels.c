/* The voxel model's rules, and a world held against them. The body is narrower than a voxel, so it
   walks from centre to centre through one face at a time. */
#include "tests/support/voxels.h"

#include "check/walk.h"
#include "formats/json/writer.h"
#include "tests/support/support.h"
#include "world/query.h"

/* In voxels. */
enum {
    BODY = 7,
    STEP = 3
};

typedef struct {
    int32_t x, y, h;
} spot;

static const spot sides[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};

static voxel voxel_at(const voxel_map *m, spot s)
{
    const bool inside = s.x >= 0 && s.y >= 0 && s.h >= 0 && s.x < VOXEL_COLUMNS &&
                        s.y < VOXEL_COLUMNS && s.h < VOXEL_LAYERS;
    return inside ? m->at[s.x][s.y][s.h] : (voxel){0};
}

static spot moved(spot s, int32_t side, int32_t up)
{
    return side < 0 ? (spot){s.x, s.y, s.h + up}
                    : (spot){s.x + sides[side].x, s.y + sides[side].y, s.h + up};
}

static spot spot_number(int32_t i)
{
    return (spot){i / VOXEL_LAYERS / VOXEL_COLUMNS, i / VOXEL_LAYERS % VOXEL_COLUMNS,
                  i % VOXEL_LAYERS};
}

#define EACH_SPOT(i) for (int32_t i = 0; i < VOXEL_COLUMNS * VOXEL_COLUMNS * VOXEL_LAYERS; i++)

typedef enum {
    IN_THE_ROCK,
    WALL,
    OPEN
} face;

static face face_of(const voxel_map *m, spot s, int32_t side)
{
    const voxel here = voxel_at(m, s);
    const voxel there = voxel_at(m, moved(s, side, 0));
    if (!here.room || !there.room)
        return here.room || there.room ? WALL : IN_THE_ROCK;
    return here.room == there.room || (side < 2 ? here : there).door[side % 2] ? OPEN : WALL;
}

static bool is_floor(const voxel_map *m, spot s)
{
    return voxel_at(m, s).room && voxel_at(m, s).room != voxel_at(m, moved(s, -1, -1)).room;
}

static int32_t headroom(const voxel_map *m, spot s)
{
    int32_t room = 1;
    while (voxel_at(m, moved(s, -1, room)).room == voxel_at(m, s).room)
        room++;
    return room;
}

static bool is_clear(const voxel_map *m, spot feet, int32_t side)
{
    for (int32_t up = STEP; up < BODY; up++)
        if (face_of(m, moved(feet, -1, up), side) != OPEN)
            return false;
    return true;
}

static void walk(const voxel_map *m, spot feet, voxel_set reached)
{
    if (reached[feet.x][feet.y][feet.h])
        return;
    reached[feet.x][feet.y][feet.h] = true;
    for (int32_t side = 0; side < 4; side++) {
        if (!is_clear(m, feet, side))
            continue;
        spot landing = moved(feet, side, STEP);
        while (!is_floor(m, landing))
            landing.h--;
        if (headroom(m, landing) >= BODY &&
            (landing.h <= feet.h || is_clear(m, (spot){feet.x, feet.y, landing.h}, side)))
            walk(m, landing, reached);
    }
}

/* How many faces from this one up are like it, and between the same two spans. */
static int32_t run_of_faces(const voxel_map *m, spot s, int32_t side)
{
    int32_t count = 1;
    while (s.h + count < VOXEL_LAYERS &&
           face_of(m, moved(s, -1, count), side) == face_of(m, s, side) &&
           !is_floor(m, moved(s, -1, count)) && !is_floor(m, moved(s, side, count)))
        count++;
    return count;
}

static void write_faces(re2d_writer *w, const voxel_map *m, face wanted)
{
    /* From one column before the first, whose east and south faces are the outer walls. */
    for (int32_t i = 0; i < 2 * (VOXEL_COLUMNS + 1) * (VOXEL_COLUMNS + 1); i++) {
        const int32_t side = i % 2;
        spot s = {i / 2 / (VOXEL_COLUMNS + 1) - 1, i / 2 % (VOXEL_COLUMNS + 1) - 1, 0};
        const spot next = moved(s, side, 0);
        const char *ends =
            re2d_format(w->out.pool, "'from': [%d, %d], 'to': [%d, %d]", next.x * VOXEL_SIDE,
                        next.y * VOXEL_SIDE, (s.x + 1) * VOXEL_SIDE, (s.y + 1) * VOXEL_SIDE);
        for (; s.h < VOXEL_LAYERS; s.h += run_of_faces(m, s, side)) {
            if (face_of(m, s, side) != wanted)
                continue;
            const char *heights =
                re2d_format(w->out.pool, "'bottom': %d, 'top': %d", s.h * VOXEL_HEIGHT,
                            (s.h + run_of_faces(m, s, side)) * VOXEL_HEIGHT);
            re2d_write_raw(
                w, NULL,
                wanted == WALL
                    ? re2d_format(w->out.pool, "{'id': 'w%d.%d', %s, %s}", i, s.h, ends, heights)
                    : re2d_format(w->out.pool,
                                  "{'id': 'p%d.%d', 'cellA': 'c%d.%d', 'cellB': 'c%d.%d', %s, "
                                  "'openings': [{%s}]}",
                                  i, s.h, s.x, s.y, next.x, next.y, ends, heights));
        }
    }
}

const char *voxels_as_cells(re2d_pool *memory, const voxel_map *m)
{
    re2d_writer w = {.out.pool = memory};
    re2d_write_raw(&w, NULL, "{'version': 1, 'target': 'v2'");
    re2d_begin_array(&w, "cells");
    for (int32_t i = 0; i < VOXEL_COLUMNS * VOXEL_COLUMNS; i++) {
        const char *spans = "";
        spot s = {i / VOXEL_COLUMNS, i % VOXEL_COLUMNS, 0};
        for (; s.h < VOXEL_LAYERS; s.h++)
            if (is_floor(m, s))
                spans = re2d_format(memory, "%s%s{'bottom': %d, 'top': %d}", spans,
                                    spans[0] ? ", " : "", s.h * VOXEL_HEIGHT,
                                    (s.h + headroom(m, s)) * VOXEL_HEIGHT);
        if (spans[0])
            re2d_write_raw(&w, NULL,
                           re2d_format(memory,
                                       "{'id': 'c%d.%d', 'rect': [%d, %d, %d, %d], 'spans': [%s]}",
                                       s.x, s.y, s.x * VOXEL_SIDE, s.y * VOXEL_SIDE, VOXEL_SIDE,
                                       VOXEL_SIDE, spans));
    }
    re2d_end_array(&w);
    re2d_begin_array(&w, "walls");
    write_faces(&w, m, WALL);
    re2d_end_array(&w);
    re2d_begin_array(&w, "portals");
    write_faces(&w, m, OPEN);
    re2d_end_array(&w);
    re2d_end_object(&w);
    return quoted(re2d_buffer_text(&w.out));
}

static void find_centre(spot s, float centre[3])
{
    centre[0] = ((float)s.x + 0.5F) * VOXEL_SIDE;
    centre[1] = ((float)s.y + 0.5F) * VOXEL_SIDE;
    centre[2] = ((float)s.h + 0.5F) * VOXEL_HEIGHT;
}

/* Criterion sends a message for each assertion that passes, so these are made only to fail. */
static void expect_like_voxel(const re2d_world *world, const voxel_map *m, spot s, uint32_t seed)
{
    float at[3];
    find_centre(s, at);
    const bool is_free = voxel_at(m, s).room != 0;
    if ((re2d_span_at(world, at) >= 0) != is_free)
        cr_assert_fail("seed %u: (%g, %g, %g) should be %s", seed, at[0], at[1], at[2],
                       is_free ? "free" : "solid");
    for (int32_t side = 0; is_free && side < 4; side++) {
        const float on_face[] = {at[0] + (float)sides[side].x * VOXEL_SIDE / 2,
                                 at[1] + (float)sides[side].y * VOXEL_SIDE / 2};
        const bool is_wall = face_of(m, s, side) == WALL;
        if (re2d_blocked(world, on_face, 1, at[2] - 1, at[2] + 1) != is_wall)
            cr_assert_fail("seed %u: (%g, %g, %g) should be %s", seed, on_face[0], on_face[1],
                           at[2], is_wall ? "a wall" : "open");
    }
}

static int32_t piece_under(const re2d_floor *floor, spot s)
{
    float at[3];
    find_centre(s, at);
    return re2d_piece_at(floor, re2d_span_at(&floor->world, at), at);
}

int32_t expect_like_voxels(const re2d_world *world, const voxel_map *m, uint32_t seed)
{
    re2d_pool memory = {0};
    const re2d_floor *floor = re2d_find_floor(
        &memory, world, (re2d_player){12, BODY * VOXEL_HEIGHT, STEP * VOXEL_HEIGHT, NULL});
    EACH_SPOT(i)
    expect_like_voxel(&floor->world, m, spot_number(i), seed);
    const spot start = {m->start[0], m->start[1], m->start[2]};
    voxel_set *reached = RE2D_NEW(&memory, voxel_set, 1);
    walk(m, start, *reached);
    re2d_walk found = re2d_find_moves(&memory, floor);
    re2d_walk_from(&memory, &found, piece_under(floor, start));
    cr_assert_eq(found.brinks.count, 0, "seed %u: the player falls out", seed);
    int32_t missed = 0;
    EACH_SPOT(i)
    {
        const spot s = spot_number(i);
        if (!is_floor(m, s))
            continue;
        const int32_t piece = piece_under(floor, s);
        const bool expected = (*reached)[s.x][s.y][s.h];
        missed += !expected;
        if ((piece >= 0 && found.reach[piece] != RE2D_UNREACHED) != expected)
            cr_assert_fail("seed %u: the floor at (%d, %d, %d) should %sbe reached", seed,
                           s.x * VOXEL_SIDE, s.y * VOXEL_SIDE, s.h * VOXEL_HEIGHT,
                           expected ? "" : "not ");
    }
    re2d_pool_free(&memory);
    return missed;
}
