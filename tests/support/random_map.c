#include "tests/support/random_map.h"

#include "base/noise.h"
#include "formats/json/writer.h"

enum {
    SIDE = 4,
    ROOMS = SIDE * SIDE
};

typedef enum {
    PLAIN,
    STOREYS,
    STAIRS,
    SLOPE
} room_kind;

typedef struct {
    dice d;
    double lines[2][SIDE + 1];
    room_kind kinds[ROOMS];
    re2d_writer w;
} layout;

double roll(dice *d, double low, double high)
{
    return low + (high - low) * re2d_random(d->draws++, 0, d->seed);
}

static int32_t pick(dice *d, int32_t count)
{
    return (int32_t)roll(d, 0, count);
}

#define ADD(l, ...) re2d_write_raw(&(l)->w, NULL, re2d_format((l)->w.out.pool, __VA_ARGS__))

/* One draw a statement: C leaves the order of a call's arguments open. */
static void roll_all(dice *d, double *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        values[i] = roll(d, 0, 1);
}

static layout lay_out(re2d_pool *pool, uint32_t seed)
{
    layout l = {.d = {seed, 0}, .w.out.pool = pool};
    for (int32_t axis = 0; axis < 2; axis++) {
        l.lines[axis][0] = pick(&l.d, 4000) / 10.0 - 300;
        for (int32_t i = 1; i <= SIDE; i++)
            l.lines[axis][i] = l.lines[axis][i - 1] + 40 + pick(&l.d, 9000) / 100.0;
    }
    for (int32_t i = 0; i < ROOMS; i++)
        l.kinds[i] = i == 5 || pick(&l.d, 2) ? PLAIN : (room_kind)pick(&l.d, 4);
    return l;
}

static const char *rect_of(const layout *l, int32_t room)
{
    const double *x = &l->lines[0][room % SIDE];
    const double *y = &l->lines[1][room / SIDE];
    return re2d_format(l->w.out.pool, "\"id\":\"r%d\",\"rect\":[%.2f,%.2f,%.2f,%.2f]", room, x[0],
                       y[0], x[1] - x[0], y[1] - y[0]);
}

static void add_rooms(layout *l, const char *key, room_kind first, room_kind last)
{
    re2d_begin_array(&l->w, key);
    for (int32_t i = 0; i < ROOMS; i++) {
        double v[4];
        roll_all(&l->d, v, 4);
        if (l->kinds[i] < first || l->kinds[i] > last)
            continue;
        const char *style =
            re2d_format(l->w.out.pool,
                        "\"floorColor\":\"#%06x\",\"lighting\":{\"level\":%.3f,\"fog\":{"
                        "\"density\":%.4f,\"color\":\"#406080\"}}",
                        (uint32_t)(v[0] * 0xFFFFFF), 0.2 + 0.6 * v[1], i % 3 ? 0 : v[2] / 200);
        const char *incline =
            re2d_format(l->w.out.pool, "\"axis\":\"%c\",\"dir\":%d,\"top\":200,%s",
                        v[2] < 0.5 ? 'x' : 'y', v[3] < 0.5 ? 1 : -1, style);
        if (l->kinds[i] == PLAIN)
            ADD(l, "{%s,\"spans\":[{\"bottom\":0,\"top\":200,%s}]}", rect_of(l, i), style);
        if (l->kinds[i] == STOREYS)
            ADD(l, "{%s,\"spans\":[{\"bottom\":110,\"top\":200,%s},{\"bottom\":0,\"top\":%d}]}",
                rect_of(l, i), style, i % 2 ? 110 : 90);
        if (l->kinds[i] == STAIRS)
            ADD(l, "{%s,\"steps\":%d,\"base\":0.3,\"rise\":%.2f,%s}", rect_of(l, i),
                3 + (int32_t)(v[0] * 5), 2 + 6 * v[1], incline);
        if (l->kinds[i] == SLOPE)
            ADD(l, "{%s,\"from\":0.1,\"to\":%.2f,%s}", rect_of(l, i), 10 + 50 * v[1], incline);
    }
    re2d_end_array(&l->w);
}

static void add_walls(layout *l)
{
    const double *x = l->lines[0];
    const double *y = l->lines[1];
    re2d_begin_array(&l->w, "walls");
    for (int32_t i = 0; i < 4; i++)
        ADD(l,
            "{\"id\":\"outer%d\",\"from\":[%.2f,%.2f],\"to\":[%.2f,%.2f],\"bottom\":-5,\"top\":%d,"
            "\"color\":\"#c0a080\"}",
            i, x[i == 1 ? SIDE : 0], y[i == 3 ? SIDE : 0], x[i == 0 ? 0 : SIDE],
            y[i == 2 ? 0 : SIDE], 170 + 15 * i);
    for (int32_t i = 0; i < 9; i++) {
        double v[6];
        roll_all(&l->d, v, 6);
        const double from[] = {x[0] + v[0] * (x[SIDE] - x[0]), y[0] + v[1] * (y[SIDE] - y[0])};
        ADD(l,
            "{\"id\":\"w%d\",\"from\":[%.2f,%.2f],\"to\":[%.2f,%.2f],\"bottom\":%.1f,\"top\":%.1f,"
            "\"color\":\"#80c0f0\"}",
            i, from[0], from[1], from[0] + 5 + 90 * v[2], from[1] + (i % 3 ? 160 * v[3] - 80 : 0),
            i % 2 * 50 * v[4], 60 + 120 * v[5]);
    }
    re2d_end_array(&l->w);
}

static void add_portals(layout *l)
{
    re2d_begin_array(&l->w, "portals");
    for (int32_t i = 0; i < 2 * ROOMS; i++) {
        const int32_t a = i / 2;
        const bool south = i % 2;
        const int32_t b = a + (south ? SIDE : 1);
        if ((south ? a / SIDE : a % SIDE) == SIDE - 1 || l->kinds[a] > STOREYS ||
            l->kinds[b] > STOREYS)
            continue;
        const double *x = &l->lines[0][a % SIDE];
        const double *y = &l->lines[1][a / SIDE];
        const double inset = pick(&l->d, 2) * 11.1;
        ADD(l,
            "{\"id\":\"p%d\",\"cellA\":\"r%d\",\"cellB\":\"r%d\",\"from\":[%.2f,%.2f],\"to\":[%.2f,"
            "%.2f],\"openings\":[{\"bottom\":0,\"top\":90},{\"bottom\":110,\"top\":200}],"
            "\"closed\":%s}",
            i, a, b, south ? x[0] + inset : x[1], south ? y[1] : y[0] + inset, x[1], y[1],
            pick(&l->d, 6) ? "false" : "true");
    }
    re2d_end_array(&l->w);
}

static void add_lamps(layout *l, int32_t count)
{
    re2d_begin_array(&l->w, "lights");
    for (int32_t i = 0; i < count; i++) {
        double v[5];
        roll_all(&l->d, v, 5);
        ADD(l,
            "{\"x\":%.2f,\"y\":%.2f,\"h\":%.2f,\"radius\":%.0f,\"color\":\"#%06x\",\"shadow\":%s}",
            l->lines[0][0] + v[0] * (l->lines[0][SIDE] - l->lines[0][0]),
            l->lines[1][0] + v[1] * (l->lines[1][SIDE] - l->lines[1][0]), 20 + 170 * v[2],
            80 + 400 * v[3], (uint32_t)(v[4] * 0xFFFFFF), i % 4 == 3 ? "false" : "true");
    }
    re2d_end_array(&l->w);
}

const char *random_map(re2d_pool *pool, uint32_t seed)
{
    layout l = lay_out(pool, seed);
    re2d_write_raw(&l.w, NULL, "{\"version\":1,\"lighting\":{\"shadows\":true}");
    add_rooms(&l, "cells", PLAIN, STOREYS);
    add_rooms(&l, "stairs", STAIRS, STAIRS);
    add_rooms(&l, "slopes", SLOPE, SLOPE);
    add_walls(&l);
    add_portals(&l);
    add_lamps(&l, seed % 8 ? 4 : 24);
    re2d_end_object(&l.w);
    return re2d_buffer_text(&l.w.out);
}

const char *random_scene(re2d_pool *pool, uint32_t seed, const char *textures)
{
    layout l = lay_out(pool, seed);
    double v[6];
    l.d.seed = ~seed;
    roll_all(&l.d, v, 6);
    ADD(&l,
        "{\"world\":\"map.re2dmap\",\"size\":[%d,%d],\"camera\":{\"x\":%.3f,\"y\":%.3f,\"h\":%.3f,"
        "\"yaw\":%.2f,\"pitch\":%.2f,\"fov\":%.1f,\"projection\":\"%s\"}",
        110 + (int32_t)(seed % 23), 70 + (int32_t)(seed % 7),
        l.lines[0][0] + v[0] * (l.lines[0][SIDE] - l.lines[0][0]),
        l.lines[1][0] + v[1] * (l.lines[1][SIDE] - l.lines[1][0]), 30 + 180 * v[2], 360 * v[3],
        70 * v[4] - 45, 50 + 60 * v[5], seed % 7 == 3 ? "orthographic" : "perspective");
    if (seed % 3 == 0)
        ADD(&l, "\"spans\":[{\"cell\":\"r5\",\"heights\":[%.1f,%.1f]}]", 40 * v[0],
            130 + 90 * v[1]);
    if (seed % 2) {
        ADD(&l,
            "\"materials\":{\"stone\":{\"albedo\":\"%s/bricks.png\",\"normal\":\"%s/"
            "bricks_normal.png\",\"filter\":\"linear\",\"uScale\":0.002,\"vScale\":0.003,"
            "\"mapping\":\"%s\"},\"bars\":{\"albedo\":\"%s/"
            "railing.png\"},\"glass\":{\"albedo\":\"%s/glass.png\",\"emissive\":\"%s/"
            "glass.png\",\"opacity\":0.8,\"blend\":\"%s\"}}",
            textures, textures, seed % 4 == 1 ? "world" : "local", textures, textures, textures,
            seed % 3 ? "translucent" : "additive");
        ADD(&l,
            "\"surfaces\":[{\"kind\":[\"wall\",\"floor\",\"ceiling\"],\"material\":\"stone\"},{"
            "\"id\":\"w[012]\",\"material\":\"bars\"},{\"id\":\"w[345]\",\"material\":\"glass\"},{"
            "\"cell\":\"r[0-4]\",\"sky\":true}],\"sky\":{\"texture\":\"%s/dusk.png\",\"yaw\":40}",
            textures);
        ADD(&l,
            "\"decals\":[{\"surface\":\"outer*\",\"material\":\"%s\",\"u\":40,\"v\":30,\"width\":"
            "150,\"height\":90}]",
            seed % 4 == 1 ? "bars" : "glass");
    }
    add_lamps(&l, 2);
    re2d_end_object(&l.w);
    return re2d_buffer_text(&l.w.out);
}
