/* Heightmaps, recipes and a server's state, as artists and operators use them. */
#include "base/noise.h"
#include "formats/image/png.h"
#include "lib/output.h"
#include "tests/support/support.h"

#include <re2d_landscape.h>
#include <sys/resource.h>

static void set_up(void)
{
    enter_scratch();
    OK("cp $SOURCE/fixtures/starter/islands/isle.png .");
}

TestSuite(islands, .init = set_up, .fini = leave_scratch);

static void save_recipe(const char *members)
{
    save("r.json", re2d_format(&pool,
                               "{\"heightmap\": \"isle.png\", \"size\": [128, 128], \"seaLevel\": "
                               "\"20%%\", \"peak\": 30,\n%s}",
                               members));
}

static void start_state(void)
{
    save_recipe("\"horizon\": true");
    OK("re2dbake bake r.json -o bake && re2dbake landscape init bake state");
}

static int32_t patch(const char *edits)
{
    save("p.json", re2d_format(&pool, "{\"edits\": [%s]}", edits));
    return sh("re2dbake landscape edit state p.json");
}

static void save_raw(const char *path, int32_t width, int32_t height, const char *type,
                     bool big_endian)
{
    re2d_buffer bytes = {.pool = &pool};
    const size_t size = type[0] == 'f' ? 4 : strlen(type) - 1;
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t y = i / width;
        const float value = re2d_fractal((float)(i % width) / 40, (float)y / 40, 3, 0, 3);
        uint32_t bits = type[0] == 'i' ? (uint32_t)(int32_t)(4000 * value - 1500)
                                       : (uint32_t)(value * (size == 1 ? 255 : 65535));
        if (size == 4)
            memcpy(&bits, &value, sizeof bits);
        for (size_t k = 0; k < size; k++)
            *re2d_put_room(&bytes, 1) = (uint8_t)(bits >> (8 * (big_endian ? size - 1 - k : k)));
    }
    save_bytes(path, bytes.at, bytes.size);
}

Test(islands, raw_layouts_are_inferred_or_the_error_says_what_to_pass)
{
    static const char *const types[] = {"u8", "u16", "i16", "f32"};
    static const int32_t sizes[][2] = {{128, 128}, {129, 129}, {200, 120}};
    for (int32_t i = 0; i < 24; i++) {
        const int32_t *size = sizes[i / 8];
        save_raw("h.raw", size[0], size[1], types[i / 2 % 4], i % 2);
        OK("re2dbake info h.raw --json # %d", i);
        HAS(out,
            re2d_format(&pool, "\"width\":%d,\"height\":%d,\"sampleType\":\"%s\",\"byteOrder\":%s",
                        size[0], size[1], types[i / 2 % 4],
                        i / 2 % 4 ? (const char *[]){"\"little\"", "\"big\""}[i % 2] : "null"));
    }
    EXITS(1, "head -c 32768 /dev/zero >h.raw && re2dbake bake h.raw");
    HAS(err, "--raw-size");
    OK("re2dbake bake h.raw --raw-size 128x128 --raw-type u16");
    HAS(err, "NO_LAND");
}

Test(islands, text_heightmaps_are_read_as_people_save_them)
{
    save("a.asc", "\xEF\xBB\xBFNCOLS 3\r\nnrows\t2\r\ncellsize 0,5\r\nNODATA_value -9\r\n1,5 2 "
                  "-9\r\n4 5e0 6.25\r\n");
    OK("re2dbake info a.asc --json --probe 0,0 --probe 2,0 --probe 2,1");
    HAS(out, "\"nodataCount\":1,\"probes\":[1.5,null,6.25]");
    save_bytes("b.pgm", "P5 # x\n2 1 65535\n\x01\x02\x03\x04", 21);
    OK("re2dbake info b.pgm --json");
    HAS(out, "\"min\":258,\"max\":772");
    save("a.asc", "ncols 2\nnrows 2\n1 2\n3 x\n");
    EXITS(1, "re2dbake bake a.asc");
    HAS(err, "a.asc:4:3: error[HEIGHTMAP]");
    save("b.pgm", "P5 16000 16000 255 x");
    EXITS(1, "re2dbake bake b.pgm");
    HAS(err, "more than the file holds");
}

Test(islands, voids_are_filled_inland_and_the_lowest_land_stays_land)
{
    re2d_buffer text = {.pool = &pool};
    re2d_put_text(&text, "ncols 96 nrows 96\n");
    for (int32_t i = 0; i < 96 * 96; i++) {
        const int32_t away = RE2D_MAX(abs(i % 96 - 48), abs(i / 96 - 48));
        re2d_put_format(&text, "%s ",
                        away < 6 || away > 28 ? "-32768"
                                              : (const char *[]){"900", "0.01"}[away > 12]);
    }
    save("a.asc", re2d_buffer_text(&text));
    OK("re2dbake bake a.asc --size 128x128 --sea-level 0 --peak 20 -o l");
    HAS(err, "HEIGHTMAP_VOIDS");
    OK("re2dbake query l vertex 88 64");
    cr_assert_eq(result("height"), 20);
    OK("re2dbake query l vertex 112 64");
    cr_assert_eq(result("height"), 0);
    OK("re2dbake query l vertex 135 64");
    cr_assert_eq(result("height"), -8);
}

Test(islands, rules_masks_edits_and_objects_steer_the_bake)
{
    re2d_diags diags = {0};
    uint32_t pixels[] = {RE2D_HEX(0x00FF00), RE2D_HEX(0x0000FF)};
    cr_assert(re2d_save_image(NULL, "split.png", &(re2d_image){2, 1, pixels}, &diags));
    save_recipe(
        "\"ground\": [{\"type\": \"dirt\", \"mask\": {\"file\": \"split.png\", \"channel\": "
        "\"g\"}}, {\"type\": \"stone\"}], \"modifiers\": [{\"snow\": 2, \"biome\": {\"file\": "
        "\"split.png\", \"color\": \"#0000ff\"}}], \"decorators\": [{\"id\": 96, \"name\": "
        "\"pine\", \"looks\": 4, \"density\": 1, \"ground\": [\"stone\"]}],"
        "\"edits\": [{\"circle\": [100, 64, 2], \"flatten\": 10, \"type\": \"dry\", \"decorator\": "
        "0}, {\"point\": [10, 2], \"raise\": 20}], \"objects\": [{\"name\": \"spawn-1\", \"at\": "
        "[100, 64], \"team\": 2}, {\"name\": \"spawn-2\", \"at\": [78, 64]}]");
    OK("re2dbake bake r.json -o l && re2dbake check l");
    HAS(err, "warning[EDIT_OVERRIDDEN]");
    HAS(err, "nobody can walk from \"spawn-1\" to \"spawn-2\"");
    HAS(load_text("l/server/landscape.objects.json"), "\"team\": 2");
    static const char *const places[][2] = {
        {"78 64", "\"type\":\"dirt\",\"texture\":\"dirt.default."},
        {"104 64", "\"decorator\":96,\"type\":\"stone\",\"texture\":\"decor.snow."},
        {"102 66", "\"height\":10,"},
        {"102 66", "\"decorator\":0,\"type\":\"dry\""},
        {"150 2", "dead"}};
    for (int32_t i = 0; i < RE2D_COUNT(places); i++) {
        OK("re2dbake query l vertex %s", places[i][0]);
        HAS(out, places[i][1]);
    }
    save_recipe("\"objects\": [{\"name\": \"port\", \"at\": [12, 9]}]");
    EXITS(1, "re2dbake bake r.json -o l");
    HAS(err, "r.json:2:36: error[OBJECT_PLACE]");
}

Test(islands, flags_and_recipe_values_are_honoured_or_refused)
{
    OK("re2dbake bake isle.png --land-target 3000 --json");
    cr_assert_float_eq(result("land"), 3000, 60);
    OK("re2dbake bake isle.png --land-target 90000 --units-per-step 10");
    HAS(err, "LAND_TARGET");
    HAS(err, "HEIGHTS_CLIPPED");
    EXITS(1, "re2dbake bake isle.png --size 100x100");
    HAS(err, "try 96x96");
    EXITS(1, "re2dbake bake isle.png --size 4096x64");
    EXITS(1, "re2dbake bake isle.png --size 32x32 --border 12");
    EXITS(1, "re2dbake bake isle.png --sea-level -9 --edge error");
    EXITS(2, "re2dbake bake isle.png --border 1");
}

Test(islands, only_an_earlier_bake_is_replaced)
{
    start_state();
    OK("cp -r state kept && re2dbake bake r.json -o bake && echo mine >bake/notes.txt");
    EXITS(1, "re2dbake bake r.json -o bake");
    EXITS(1, "re2dbake bake r.json -o state");
    EXITS(1, "re2dbake landscape init bake state");
    EXITS(1, "re2dbake landscape init bake bake/state");
    EXITS(1, "re2dbake landscape publish state -o state");
    EXITS(1, "rm bake/notes.txt && re2dbake landscape publish state -o bake");
    OK("diff -r state kept && re2dbake check bake");
}

Test(islands, check_names_the_vertex_at_which_files_disagree)
{
    start_state();
    const re2dl_lattice lattice = re2dl_lattice_of(128, 128, 16);
    const size_t vertex = re2dl_index(&lattice, 88, 64);
    EXITS(1,
          "cp -r bake b && printf '\\x55' | dd of=b/client/client.state.landscape.binary bs=1 "
          "seek=%zu conv=notrunc && re2dbake check b",
          8 + 2 * vertex);
    HAS(err, "vertex (88, 64) disagrees with the server's record");
    HAS(err, "CRC-32");
    EXITS(1,
          "printf '\\x02' | dd of=state/server.state.landscape.binary bs=1 seek=%zu conv=notrunc "
          "&& re2dbake check state",
          9 + 6 * vertex);
    HAS(err, "vertex (87, 63) is above the sea, but next to water");
    EXITS(1,
          "truncate -s 99 bake/client/client.const.light.binary && re2dbake render bake -o x.png");
}

Test(islands, play_is_applied_whole_or_not_at_all_and_published)
{
    start_state();
    OK("re2dbake landscape publish state -o fresh && diff -r fresh/client bake/client && cp -r "
       "state kept");
    cr_assert_eq(patch("{\"point\": [88, 64], \"burned\": 2}, {\"point\": [88, 65], \"raise\": 8}"),
                 1);
    HAS(err, "vertex (88, 65) would need a height change of 8");
    cr_assert_eq(patch("{\"point\": [9, 3], \"grass\": 1}"), 1);
    HAS(err, "enters the border at vertex (9, 3)");
    OK("diff -r state kept");
    cr_assert_eq(patch("{\"point\": [88, 64], \"raise\": 1, \"burned\": 2, \"decorator\": 70}"), 0,
                 "%s", err);
    OK("for i in 1 2 3 4 5 6; do re2dbake landscape edit state p.json & done; wait");
    OK("re2dbake landscape publish state -o live && re2dbake check live && re2dbake check state && "
       "cmp {live,bake}/client/client.const.landscape.binary && ! cmp "
       "{live,bake}/client/client.const.light.binary");
    OK("re2dbake query live vertex 88 64");
    cr_assert(result("change") == 7 && result("modifier") == 7 && result("decorator") == 70);
}

Test(islands, play_migrates_to_a_new_bake_and_losses_are_told)
{
    start_state();
    cr_assert_eq(patch("{\"point\": [88, 64], \"lower\": 2, \"decorator\": 70}, {\"point\": [80, "
                       "60], \"decorator\": 71}"),
                 0);
    save_recipe("\"edits\": [{\"point\": [80, 60], \"flatten\": -2}]");
    OK("re2dbake bake r.json -o new && re2dbake landscape migrate state bake new -o state2 --json");
    HAS(out, "\"carried\":{\"heights\":1,\"decorators\":1,\"modifiers\":0},\"lost\":{\"heights\":0,"
             "\"decorators\":1");
    HAS(out, "the first at vertex (80, 60)");
    OK("re2dbake check state2 --quiet && re2dbake query state2 vertex 88 64");
    cr_assert(result("change") == -2 && result("decorator") == 70);
    EXITS(1, "re2dbake landscape migrate state new bake -o state3");
    EXITS(1, "re2dbake landscape migrate state bake new -o state2");
}

Test(islands, an_export_bakes_back_to_the_same_island)
{
    start_state();
    OK("re2dbake landscape export state -o ex && re2dbake bake ex/recipe.json -o again");
    const re2d_bytes files[] = {load("bake/client/client.const.landscape.binary"),
                                load("again/client/client.const.landscape.binary")};
    int32_t land = 0;
    int32_t off = 0;
    for (size_t i = 9; i < files[0].size; i += 2) {
        land += files[0].at[i] > 8;
        off += files[0].at[i] > 8 && abs(files[0].at[i] - files[1].at[i]) > 1;
    }
    cr_assert(land > 2000 && off * 100 < land, "%d of %d", off, land);
}

Test(islands, hills_hide_what_is_behind_and_the_artists_textures_are_drawn)
{
    save_recipe("\"decorators\": [], \"modifiers\": [], \"ground\": [{\"type\": \"dry\"}], "
                "\"textures\": \"art\", \"edits\": [{\"rect\": [70, 50, 24, 26], \"flatten\": 10}, "
                "{\"circle\": [88, 66, 2], \"flatten\": 60}]");
    re2d_diags diags = {0};
    uint32_t red = RE2D_HEX(0xFF0000);
    cr_assert(re2d_save_image(NULL, "art/dry.default.0.png", &(re2d_image){1, 1, &red}, &diags));
    OK("cp art/dry.default.{0,1}.png && re2dbake bake r.json -o l && re2dbake query l pixel 50 50 "
       "--size 101x101 --zoom 1 --center 78,60");
    HAS(out, "\"x\":78,\"y\":60");
    OK("re2dbake query l pixel 50 50 --size 101x101 --zoom 1 --center 85,60");
    cr_assert_gt(result("y"), 64);
    OK("re2dbake render l --size 9x9 --zoom 1 --center 78,60 -o a.png");
    HAS(err, "bottom.default.0.png: warning[TEXTURE_MISSING]");
    const uint32_t pixel = load_png("a.png").pixels[40];
    cr_assert(re2d_channel(pixel, 0) > 80 && (pixel & 0xFFFF00) == 0);
}

Test(islands, the_example_reads_a_bake_with_the_header_alone)
{
    start_state();
    OK("cc -std=c99 -Wall -Wextra -Wpedantic -Werror -I$SOURCE/include "
       "$SOURCE/docs/examples/read_vertex.c -o example && ./example bake 128 128 16 88 64");
    const char *line = out;
    OK("re2dbake query bake vertex 88 64");
    HAS(line, re2d_format(&pool, "height %g, texture %s, ", result("height"),
                          at(parse(out), "texture")->valuestring));
}
#ifndef __SANITIZE_ADDRESS__
Test(islands, the_largest_world_bakes_in_under_300_mb)
{
    OK("re2dbake bake isle.png --size 2048x2048 --sea-level 1%% --horizon -o l");
    struct rusage usage;
    cr_assert_eq(getrusage(RUSAGE_CHILDREN, &usage), 0);
    cr_assert(usage.ru_maxrss > 50000 && usage.ru_maxrss * 1024 < 300000000, "%ld KiB",
              usage.ru_maxrss);
}
#endif
