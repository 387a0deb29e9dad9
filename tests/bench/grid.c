/* The generated maps and scenes, as compact JSON. */
#include "tests/bench/bench.h"

#include "base/noise.h"

enum {
    ROOM = 256,
    HEIGHT = 128,
    DOOR_FROM = 80,
    DOOR_TO = 176,
    DOOR_HEIGHT = 96,
    LAMPS_IN_VIEW = 8
};

typedef struct {
    room_grid g;
    re2d_buffer cells;
    re2d_buffer walls;
    re2d_buffer portals;
} builder;

static const char *comma(const re2d_buffer *list)
{
    return list->size ? "," : "";
}

/* A stretch of the line at `across` that runs along y, or with `turned` along x. */
static const char *ends(bool turned, int32_t across, int32_t from, int32_t to)
{
    return re2d_format(&pool, "\"from\":[%d,%d],\"to\":[%d,%d]", turned ? from : across,
                       turned ? across : from, turned ? to : across, turned ? across : to);
}

static void add_wall(builder *b, const char *place, int32_t bottom)
{
    re2d_put_format(&b->walls,
                    "%s{\"id\":\"w%zx\",%s,\"bottom\":%d,\"top\":%d,\"color\":\"#b0a090\"}",
                    comma(&b->walls), b->walls.size / 64, place, bottom, HEIGHT);
}

static void add_room_side(builder *b, bool turned, int32_t line, int32_t room)
{
    const int32_t start = room * ROOM;
    if (line == 0 || line == b->g.rooms) {
        add_wall(b, ends(turned, line * ROOM, start, start + ROOM), 0);
        return;
    }
    add_wall(b, ends(turned, line * ROOM, start, start + DOOR_FROM), 0);
    add_wall(b, ends(turned, line * ROOM, start + DOOR_FROM, start + DOOR_TO), DOOR_HEIGHT);
    add_wall(b, ends(turned, line * ROOM, start + DOOR_TO, start + ROOM), 0);
}

/* Between a cell and the one before it: wide open within a room, and the door's part between two.
 */
static void add_portal(builder *b, bool turned, int32_t x, int32_t y)
{
    const int32_t side = ROOM / b->g.cells;
    const int32_t across = (turned ? y : x) * side;
    const int32_t start = (turned ? x : y) * side;
    const bool door = across % ROOM == 0;
    const int32_t from = door ? RE2D_MAX(start, start / ROOM * ROOM + DOOR_FROM) : start;
    const int32_t to = door ? RE2D_MIN(start + side, start / ROOM * ROOM + DOOR_TO) : start + side;
    if (across > 0 && from < to)
        re2d_put_format(&b->portals,
                        "%s{\"id\":\"p%zx\",\"cellA\":\"c%d.%d\",\"cellB\":\"c%d.%d\",%s,"
                        "\"openings\":[{\"bottom\":0,\"top\":%d}]}",
                        comma(&b->portals), b->portals.size / 64, x - !turned, y - turned, x, y,
                        ends(turned, across, from, to), door ? DOOR_HEIGHT : HEIGHT);
}

static void add_cell(builder *b, int32_t x, int32_t y)
{
    const int32_t side = ROOM / b->g.cells;
    re2d_put_format(&b->cells,
                    "%s{\"id\":\"c%d.%d\",\"rect\":[%d,%d,%d,%d],\"spans\":[{\"bottom\":0,\"top\":%"
                    "d,\"floorColor\":\"#908878\",\"lighting\":{\"level\":0.3}}]}",
                    comma(&b->cells), x, y, x * side, y * side, side, side, HEIGHT);
    add_portal(b, false, x, y);
    add_portal(b, true, x, y);
}

static const char *lamps_of(room_grid g, int32_t corner)
{
    static const int32_t in_view[LAMPS_IN_VIEW][2] = {{70, 190},  {190, 60},  {330, 100},
                                                      {440, 200}, {100, 330}, {200, 440},
                                                      {320, 420}, {450, 310}};
    static const char *const colors[] = {"ffc080", "80b0ff", "ff8090", "a0ffb0"};
    re2d_buffer list = {.pool = &pool};
    for (int32_t i = 0; i < g.lamps; i++) {
        int32_t at[2];
        for (int32_t axis = 0; axis < 2; axis++)
            at[axis] = i < LAMPS_IN_VIEW
                           ? corner + in_view[i][axis]
                           : (int32_t)(re2d_hash(i, axis, 1) % (uint32_t)g.rooms) * ROOM + 110;
        re2d_put_format(
            &list, "%s{\"x\":%d,\"y\":%d,\"h\":%d,\"radius\":600,\"color\":\"#%s\",\"shadow\":%s}",
            comma(&list), at[0], at[1], 60 + i % 5 * 10, colors[i % 4],
            i < RE2D_CASTERS ? "true" : "false");
    }
    return re2d_buffer_text(&list);
}

void save_grid(const char *name, room_grid g)
{
    builder b = {g, {.pool = &pool}, {.pool = &pool}, {.pool = &pool}};
    const int32_t across = g.rooms * g.cells;
    const int32_t corner = g.rooms / 2 * ROOM;
    for (int32_t i = 0; i < across * across; i++)
        add_cell(&b, i % across, i / across);
    for (int32_t i = 0; i < 2 * (g.rooms + 1) * g.rooms; i++)
        add_room_side(&b, i % 2, i / 2 / g.rooms, i / 2 % g.rooms);
    save(re2d_format(&pool, "%s.re2dmap", name),
         re2d_format(&pool,
                     "{\"version\":1,\"cells\":[%s],\"walls\":[%s],\"portals\":[%s],\"lighting\":{"
                     "\"shadows\":true},\"lights\":[%s]}",
                     re2d_buffer_text(&b.cells), re2d_buffer_text(&b.walls),
                     re2d_buffer_text(&b.portals), lamps_of(g, corner)));
    save(re2d_format(&pool, "%s.json", name),
         re2d_format(&pool,
                     "{\"world\":\"%s.re2dmap\",\"size\":[1920,1080],\"camera\":{\"x\":%d,\"y\":%d,"
                     "\"h\":56,\"yaw\":33,\"pitch\":-4}}",
                     name, corner + 21, corner + 75));
}

void save_scenes(void)
{
    save_grid("grid", (room_grid){32, 1, LAMPS_IN_VIEW});
    /* Thirty-two rooms a side, cut so, would have more portals than the engine allows. */
    save_grid("cut", (room_grid){16, 8, LAMPS_IN_VIEW});
    re2d_buffer lamps = {.pool = &pool};
    for (int32_t i = 0; i < 4; i++)
        re2d_put_format(
            &lamps,
            "%s{\"x\":%d,\"y\":%d,\"h\":180,\"radius\":600,\"intensity\":1.5,\"shadow\":true}",
            comma(&lamps), i % 2 ? 2344 : 2160, i / 2 ? 1952 : 1744);
    save("club.json", re2d_format(&pool,
                                  "{\"world\":\"corpus/data/re2d/"
                                  "dust2.re2dmap\",\"size\":[1920,1080],\"lights\":[%s],\"camera\":"
                                  "{\"x\":2110,\"y\":1840,\"h\":48,\"fov\":75,\"near\":1}}",
                                  re2d_buffer_text(&lamps)));
}
