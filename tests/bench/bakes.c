/* Rows about baking and building worlds, threads, and growth. */
#include "tests/bench/bench.h"
#include "tests/scene/awkward_maps.h"

#include <sys/wait.h>
#include <unistd.h>

/* With 64,328 of the 65,536 walls that the engine allows, 18,496 cells and all 128 lamps. */
static const room_grid largest = {68, 2, RE2D_LAMP_SLOTS};

/* In a process of its own, so that it takes fresh memory as a bake does. Nothing is freed. */
static double parse(const void *context)
{
    const re2d_bytes *text = context;
    int ends[2];
    double ms = NAN;
    insist(pipe(ends) == 0, "cannot make a pipe");
    if (fork() == 0) {
        cJSON_InitHooks(NULL);
        const double start = now_ms();
        const cJSON *root = cJSON_ParseWithLength((const char *)text->at, text->size);
        ms = now_ms() - start;
        const int32_t side = largest.rooms * largest.cells;
        _exit(cJSON_GetArraySize(re2d_json_get(root, "cells")) != side * side ||
              write(ends[1], &ms, sizeof ms) < 0);
    }
    close(ends[1]);
    insist(read(ends[0], &ms, sizeof ms) == sizeof ms, "cJSON does not find the map's cells");
    close(ends[0]);
    wait(NULL);
    return ms;
}

void bench_bake(void)
{
    save_grid("largest", largest);
    const re2d_bytes text = load("largest.re2dmap");
    const runner peer = {parse, &text};
    report_at_most("`bake --no-tables`, largest map", "cJSON parsing it",
                   race(command("re2dbake bake largest.re2dmap --no-tables"), peer, 9), "ms", 4);
    report_at_most("`bake`, largest map", "cJSON parsing it",
                   race(command("re2dbake bake largest.re2dmap"), peer, 9), "ms", 10);
}

void bench_build(void)
{
    re2d_buffer rules = {.pool = &pool};
    re2d_put_text(&rules, "rule bake\n  command = re2dbake bake $in -o $out --depfile $out.d\n  "
                          "depfile = $out.d\n  deps = gcc\n");
    const char *map = load_text("fixtures/two-rooms.re2dmap");
    for (int32_t i = 0; i < 100; i++) {
        save(re2d_format(&pool, "maps/%d.re2dmap", i), map);
        re2d_put_format(&rules, "build out/%d.re2dworld | out/%d.re2dlight: bake maps/%d.re2dmap\n",
                        i, i, i);
    }
    save("build.ninja", re2d_buffer_text(&rules));
    save("re2dbake.json", "{\"worlds\": [\"maps/*.re2dmap\"]}");
    const runner ours = command("re2dbake build");
    const runner peer = command("ninja");
    once(ours);
    once(peer);
    once(command("diff -r out build/maps"));
    insist(strstr(once(ours), "0 built, 100 unchanged") && strstr(once(peer), "no work to do"),
           "a second build has work to do");
    report_at_most("`build`, 100 items unchanged", "Ninja", race(ours, peer, 51), "ms", 5);
}

/* A span takes 16 lamps at most, so a frame of 120 would not be ten times the job of 12. */
static void grow_lamps(void)
{
    /* Each lamp reaches all of this map, so that their work outweighs reading it. */
    save("small.re2dmap", comb_map(&pool, 5000, 1));
    save("large.re2dmap", comb_map(&pool, 5000, 10));
    report_growth("bake, 10 shadow lamps over 5,000 rooms", command("re2dbake bake small.re2dmap"),
                  command("re2dbake bake large.re2dmap"), 10);
    save_grid("small", (room_grid){4, 1, 1});
    save_grid("large", (room_grid){4, 1, 10});
    const runner large = frame_command("re2dbake render large.json -o cpu.png --repeat 5");
    const char *counters = once(large);
    insist(cJSON_GetNumberValue(re2d_json_get(cJSON_Parse(counters), "shadowedLights")) == 10,
           "the frame does not have 10 shadow lamps");
    report_growth("frame, 10 shadow lamps",
                  frame_command("re2dbake render small.json -o cpu.png --repeat 5"), large, 10);
}

void bench_growth(void)
{
    save_grid("small", (room_grid){22, 2, 8});
    save_grid("large", (room_grid){68, 2, 8});
    report_growth("bake, 18,496 cells", command("re2dbake bake small.re2dmap"),
                  command("re2dbake bake large.re2dmap"), 10);
    grow_lamps();
    report_growth("render, 20.7 million pixels", command("re2dbake render club.json -o cpu.png"),
                  command("re2dbake render club.json -o cpu.png --size 6072x3415"), 10);
    report_growth("bake, 2048×2048", command("re2dbake bake " PANDA " --size 656x640 -o panda"),
                  command("re2dbake bake " PANDA " --size 2048x2048 -o panda"), 10);
}
