/* The rows of live play, on a 2048 by 2048 world. */
#include "tests/bench/bench.h"

#include "landscape/coast.h"
#include "lib/landscape/state/state.h"
#include "re2d/re2d.h"

#include <stdlib.h>

enum {
    PATCHES = 1000,
    DIG_RADIUS = 3,
    DIG_DEPTH = 3
};

typedef struct {
    re2db_state *state;
    int32_t x; /* a place well above the sea */
    int32_t y;
} world;

/* The first vertex from `start` on, in steps that visit the whole world, that is high enough and
 * has at least that decorator. */
static void find_place(world *w, int32_t start, int32_t decorator)
{
    const re2dl_lattice lattice = re2db_state_lattice(w->state);
    for (int32_t i = start; i < start + 100000; i++) {
        re2dl_vertex vertex;
        w->y = (int32_t)((lattice.height / 2 + (int64_t)i * 331) % lattice.height);
        w->x = (int32_t)((lattice.width / 2 + (int64_t)i * 797) % lattice.width) + w->y / 2;
        if (re2db_state_vertex(w->state, w->x, w->y, &vertex) && re2dl_height(&vertex) > 15 &&
            vertex.decorator >= decorator)
            return;
    }
    insist(false, "the island has no such place");
}

static world open_world(re2db_context *context, int32_t side)
{
    world w = {0};
    const char *name = re2d_format(&pool, "state-%d", side);
    once(command("re2dbake bake " PANDA " --size %dx%d -o played", side, side));
    once(command("re2dbake landscape init played %s", name));
    insist(re2db_state_open(context, name, NULL, &w.state) == RE2DB_OK, "cannot open %s", name);
    find_place(&w, 0, 0);
    return w;
}

static void edit(const world *w, double radius, int32_t raise, int32_t decorator)
{
    re2db_land_edit e = re2db_land_edit_default();
    re2db_changes changes;
    e.shape = RE2DB_CIRCLE;
    e.x = w->x;
    e.y = w->y;
    e.radius = radius;
    e.raise = raise;
    e.decorator = decorator;
    insist(re2db_state_edit(w->state, &e, 1, &changes) == RE2DB_OK && changes.count > 0,
           "a patch at (%d, %d) did nothing", w->x, w->y);
}

static double dig_and_fill(const void *context)
{
    const double start = now_ms();
    for (int32_t i = 0; i < PATCHES; i++)
        edit(context, DIG_RADIUS, i % 2 ? DIG_DEPTH : -DIG_DEPTH, -1);
    return now_ms() - start;
}

/* The steps that an edit takes with no journal and no local rules, less its patch. */
static double edit_whole(const void *context)
{
    const double start = now_ms();
    re2d_land_folder folder;
    re2d_land *land = &folder.land;
    insist(re2d_land_folder_open(&folder, NULL, context, &diags) && re2d_land_folder_load(&folder),
           "cannot load the state");
    re2d_settle_coast(land, false);
    re2d_find_transit(land, land->transit);
    re2d_clear_water(land);
    insist(re2d_save(NULL, "whole.binary",
                     re2d_encode_land_file(&land->pool, land, RE2D_FILE_SERVER), &diags),
           "cannot write the records");
    re2d_land_folder_close(&folder);
    return now_ms() - start;
}

static double edit_files(const void *context)
{
    static int32_t turn;
    const world *w = context;
    save("dig.json", re2d_format(&pool, "{\"edits\": [{\"circle\": [%d, %d, %d], \"raise\": %d}]}",
                                 w->x, w->y, DIG_RADIUS, turn++ % 2 ? DIG_DEPTH : -DIG_DEPTH));
    const runner edit = command("re2dbake landscape edit state-2048 dig.json");
    return edit.run(edit.context);
}

/* What the edit hands to the system to write, as Linux counts it for the shell that waits. */
static double kilobytes_written(void)
{
    save("count.sh",
         "re2dbake landscape edit state-2048 dig.json --quiet && grep wchar /proc/$$/io");
    return strtod(strchr(once(command("sh count.sh")), ':') + 1, NULL) / 1e3;
}

static double delta_bytes(const world *w)
{
    re2db_bytes delta;
    insist(re2db_state_delta(w->state, re2db_state_revision(w->state) - 1, &delta) == RE2DB_OK,
           "no delta");
    return (double)delta.size;
}

static void report_deltas(world *w)
{
    find_place(w, 0, 96);
    edit(w, 0, 0, 0);
    report_at_most("delta of a felled tree", "the budget", (medians){delta_bytes(w), 200}, "B", 1);
    double most = 0;
    for (int32_t i = 1; i <= 8; i++) {
        find_place(w, 1000 * i, 0);
        edit(w, DIG_RADIUS, -DIG_DEPTH, -1);
        most = fmax(most, delta_bytes(w));
    }
    report_at_most("largest delta of eight digs, with light", "the budget",
                   (medians){most / 1e3, 20}, "kB", 1);
}

void bench_play(void)
{
    re2db_context *context = re2db_context_new(NULL);
    const world small = open_world(context, 256);
    world large = open_world(context, 2048);
    const runner patches = {dig_and_fill, &large};
    report_faster("1,000 digs through the library", "one `publish`",
                  race(patches, command("re2dbake landscape publish state-2048 -o public"), 3), 1);
    report_at_most("the same", "on a 256×256 world",
                   race(patches, (runner){dig_and_fill, &small}, 21), "ms", 3);
    report_faster("`landscape edit` of a dig", "the whole state read, ruled and written",
                  race((runner){edit_files, &large}, (runner){edit_whole, "state-2048"}, 7), 10);
    const double records = (double)load("state-2048/" RE2D_STATE_RECORDS).size / 1e3;
    report_at_most("what it writes", "1% of the records",
                   (medians){kilobytes_written(), records / 100}, "kB", 1);
    report_deltas(&large);
    re2db_state_free(small.state);
    re2db_state_free(large.state);
    re2db_context_free(context);
}
