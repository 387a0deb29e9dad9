/* Growth rows for jobs of awkward shapes. Each is one call of report_awkward(). */
#include "lib/output.h"
#include "tests/bench/bench.h"
#include "tests/scene/awkward_maps.h"

#include <unistd.h>

static void save_open_grid(int32_t count)
{
    save("m.re2dmap", grid_map(&pool, count, true, RE2D_CASTERS));
}

static void save_islets(int32_t count)
{
    save("m.re2dmap", grid_map(&pool, count, false, RE2D_CASTERS));
}

static void save_comb(int32_t count)
{
    save("m.re2dmap", comb_map(&pool, count, RE2D_CASTERS));
}

/* Two storeys in rows of ten, the upper one shifted by half a room each way. Every room has doors
   to the one before it in its row and in its column, and every lower one a crate. */
static void save_storeys(int32_t count)
{
    re2d_buffer rooms = {.pool = &pool};
    re2d_buffer doors = {.pool = &pool};
    for (int32_t i = 0; i < count; i++) {
        const int32_t upper = i >= count / 2;
        const int32_t place = i % (count / 2);
        re2d_put_format(&rooms,
                        "%s{\"id\":\"r%d\",\"rect\":[%d,%d,256,256],\"bottom\":%d,\"top\":%d,"
                        "\"wallTag\":\"t%d\"}",
                        i ? "," : "", i, place % 10 * 256 + upper * 128,
                        place / 10 * 256 + upper * 128, upper * 144, upper * 144 + 128, i % 3);
        for (int32_t back = 1; back <= 10; back += 9)
            if (back == 1 ? place % 10 > 0 : place >= 10)
                re2d_put_format(&doors,
                                "%s{\"id\":\"d%d.%d\",\"between\":[\"r%d\",\"r%d\"],\"width\":96,"
                                "\"height\":96}",
                                doors.size ? "," : "", i, back, i - back, i);
    }
    save("m.re2dmap",
         re2d_format(
             &pool,
             "{\"version\":2,\"rooms\":[%s],\"doors\":[%s],\"solids\":[{\"id\":\"crate\","
             "\"rect\":[32,32,32,32],\"bottom\":0,\"top\":32,\"repeat\":{\"count\":[10,%d],"
             "\"step\":[256,256]}}],\"lights\":[{\"x\":128,\"y\":128,\"h\":99,\"radius\":400,"
             "\"shadow\":true,\"repeat\":{\"count\":[8],\"step\":[256]}}]}",
             re2d_buffer_text(&rooms), re2d_buffer_text(&doors), count / 20));
}

static void save_typos(int32_t count)
{
    save("m.re2dmap", hall_map(&pool, count, "colour"));
}

/* `format` takes the element's number, times `stride`. */
static const char *repeated(const char *format, int32_t count, int32_t stride)
{
    re2d_buffer list = {.pool = &pool};
    for (int32_t i = 0; i < count; i++) {
        re2d_put_text(&list, i ? "," : "");
        re2d_put_format(&list, format, i * stride);
    }
    return re2d_buffer_text(&list);
}

static void save_scene_of(const char *map, const char *key, const char *elements)
{
    save("m.re2dmap", map);
    save("s.json", re2d_format(&pool, "{\"world\":\"m.re2dmap\",\"%s\":[%s]}", key, elements));
}

static void save_selectors(int32_t count)
{
    save_scene_of(hall_map(&pool, 50 * count, "color"), "surfaces",
                  repeated("{\"id\":\"w%d\",\"material\":null}", count, 40));
}

static void save_stale_selectors(int32_t count)
{
    save_scene_of(hall_map(&pool, 10 * count, "color"), "surfaces",
                  repeated("{\"id\":\"gone%d\",\"material\":null}", count, 1));
}

static void save_sprites(int32_t count)
{
    const re2d_image image = re2d_image_new(&pool, 1024, 1024);
    for (int32_t i = 0; i < image.width * image.height; i++)
        image.pixels[i] = RE2D_RGB(i & 255, i >> 12, 90);
    insist(re2d_save_image(NULL, "big.png", &image, &diags), "cannot write big.png");
    save_scene_of(grid_map(&pool, 256, true, 0), "sprites",
                  repeated("{\"texture\":\"big.png\",\"x\":%d,\"y\":500,\"width\":9,\"height\":9}",
                           count, 1));
}

static void save_edits_that_warn(int32_t count)
{
    save("r.json",
         re2d_format(&pool, "{\"heightmap\":\"../fixtures/pinned/isle.png\",\"edits\":[%s]}",
                     repeated("{\"point\":[%d,-500],\"raise\":1}", count, 0)));
}

static void save_splat_rules(int32_t count)
{
    const re2d_image image = re2d_image_new(&pool, 4096, 4096);
    for (int32_t i = 0; i < image.width * image.height; i++)
        image.pixels[i] = RE2D_RGB(i >> 4 & 255, i >> 16, 90);
    insist(re2d_save_image(NULL, "splat.png", &image, &diags), "cannot write splat.png");
    re2d_release(&pool, image.pixels);
    save("r.json",
         re2d_format(
             &pool, "{\"heightmap\":\"../fixtures/pinned/isle.png\",\"ground\":[%s]}",
             repeated("{\"type\":\"sand\",\"mask\":\"splat.png\",\"channel\":\"r\"}", count, 0)));
}

static void save_equal_walls(int32_t count)
{
    save("m.re2dmap", re2d_format(&pool,
                                  "{\"version\":1,\"cells\":[{\"id\":\"a\",\"rect\":[0,0,99,99],"
                                  "\"spans\":[{\"bottom\":0,\"top\":99}]}],\"walls\":[%s]}",
                                  repeated("{\"id\":\"w%d\",\"from\":[9,9],\"to\":[9,90],"
                                           "\"bottom\":0,\"top\":99,\"color\":\"#808080\"}",
                                           count, 1)));
}

static void save_orphan_goldens(int32_t count)
{
    const re2d_image image = re2d_image_new(&pool, 8, 8);
    save("m.re2dmap", hall_map(&pool, 1, "color"));
    save("re2dbake.json",
         "{\"version\":1,\"goldens\":[{\"source\":\"m.re2dmap\",\"size\":[8,8]}]}");
    once(command("mkdir goldens"));
    insist(re2d_save_image(NULL, "one.png", &image, &diags), "cannot write one.png");
    for (int32_t i = 0; i < count; i++)
        insist(link("one.png", re2d_format(&pool, "goldens/gone%d.png", i)) == 0, "cannot link");
}

void bench_awkward(void)
{
    static const awkward_job jobs[] = {
        {"`bake`, an open grid of 10,000 cells", save_open_grid, "bake m.re2dmap", 10000, 0, 150},
        {"`bake`, 20,000 cells with no portals", save_islets, "bake m.re2dmap", 20000, 0, 150},
        {"`bake`, a corridor of 10,000 rooms", save_comb, "bake m.re2dmap", 10000, 0, 200},
        {"`bake`, 2,000 rooms on two storeys", save_storeys, "bake m.re2dmap", 2000, 0, 150},
        {"`query cellAt`, that grid", save_open_grid, "query m.re2dmap cellAt 9 9", 10000, 0, 150},
        {"`--view plan`, that grid", save_open_grid, "render m.re2dmap --view plan -o a.png", 10000,
         0, 150},
        {"`--view depth`, that grid", save_open_grid, "render m.re2dmap --view depth -o a.png",
         10000, 0, 150},
        {"`check`, 20,000 misspelt keys", save_typos, "check m.re2dmap", 20000, 0, 150},
        {"`check`, 40,000 recipe edits that warn", save_edits_that_warn, "check r.json", 40000, 0,
         200},
        {"1,000 sprites of one 1024² image", save_sprites, "render s.json -o a.png", 1000, 0, 40},
        {"64 rules on one 4096² splat map", save_splat_rules, "check r.json", 64, 0, 250},
        {"`check`, 50,000 equal walls", save_equal_walls, "check m.re2dmap", 50000, 0, 250},
        {"`test --update`, 10,000 orphan goldens", save_orphan_goldens, "test --update", 10000, 0,
         100},
        {"1,000 id selectors on 50,000 walls", save_selectors, "info s.json", 1000, 0, 200},
        {"5,000 stale selectors on 50,000 walls", save_stale_selectors, "info s.json", 5000, 1,
         200},
    };
    for (int32_t i = 0; i < RE2D_COUNT(jobs); i++)
        report_awkward(&jobs[i]);
}
