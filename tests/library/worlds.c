/* The library gives the command's bakes, answers and pictures, and edits equal a fresh load. */
#include "tests/library/support.h"

#include <inttypes.h>

#include <math.h>

LIBRARY_SUITE(library_worlds);

#define ROOMS PINNED "/two-rooms.re2dmap"

Test(library_worlds, a_compiled_map_is_the_commands_bake)
{
    static const char *const names[] = {"auto", "v2", "v6"};
    for (re2db_target target = RE2DB_TARGET_AUTO; target <= RE2DB_TARGET_V6; target++) {
        OK("re2dbake bake " PINNED "/courtyard.re2dmap -o a.re2dworld --target %s", names[target]);
        re2db_bake bake;
        WORKS(re2db_compile(context, re2db_file(PINNED "/courtyard.re2dmap"),
                            &(re2db_world_options){.target = target}, &bake));
        expect_file(bake.world, "a.re2dworld");
        expect_file(bake.tables, "a.re2dlight");
        HAS(load_text("a.re2dworld"), re2d_format(&pool, "%016" PRIx64, bake.checksum));
        re2db_bake_free(&bake);
    }
}

Test(library_worlds, a_bake_loads_from_memory_alone)
{
    const re2d_bytes map = load(ROOMS);
    re2db_bake bake;
    re2db_world *world = NULL;
    WORKS(re2db_compile(context, re2db_memory("none.re2dmap", map.at, map.size), NULL, &bake));
    WORKS(re2db_world_load(context, &bake, &world));
    cr_assert_eq(re2db_world_find(world, RE2DB_CELLS, "east"), 1);
    cr_assert_str_eq(re2db_world_id(world, RE2DB_LAMPS, 0), "lamp");
    cr_assert_null(re2db_world_id(world, RE2DB_CELLS, 2));
    re2db_world_free(world);

    save("bake.re2dlight", "not these");
    WORKS(re2db_world_load(context, &(re2db_bake){.world = bake.world}, &world));
    cr_assert_eq(re2db_world_count(world, RE2DB_PORTALS), 1);
    re2db_world_free(world);

    bake.world.size /= 2;
    GIVES(RE2DB_BAD_INPUT, re2db_world_load(context, &bake, &world));
    cr_assert_null(world);
    re2db_bake_free(&bake);
}

Test(library_worlds, a_fault_is_located_and_makes_nothing)
{
    const char *map =
        replaced(load_text(ROOMS), "\"top\": 100, \"lighting\"", "\"top\": -5, \"l\"");
    re2db_bake bake;
    GIVES(RE2DB_BAD_INPUT,
          re2db_compile(context, re2db_memory("a.re2dmap", map, strlen(map)), NULL, &bake));
    cr_assert_null(bake.world.data);
    cr_assert_str_eq(said().code, "SPAN_HEIGHT");
    cr_assert_str_eq(said().file, "a.re2dmap");
    cr_assert_eq(said().line, 5);
    HAS(said().pointer, "/cells/1/spans/0");
    GIVES(RE2DB_SYSTEM, re2db_compile(context, re2db_file("a.re2dmap"), NULL, &bake));
    cr_assert_str_eq(re2db_input_at(context, 0), "a.re2dmap");
    GIVES(RE2DB_BAD_INPUT, re2db_compile(context, re2db_memory("a.re2dmap", NULL, 0), NULL, &bake));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_compile(context, re2db_file(NULL), NULL, &bake));
}

Test(library_worlds, queries_give_the_engines_answers)
{
    re2db_world *world = open_world(ROOMS);
    int32_t index = 0;
    WORKS(re2db_cell_at(world, 100, 50, &index));
    cr_assert_eq(index, 1);
    WORKS(re2db_span_at(world, (re2db_point){50, 50, 100}, &index));
    cr_assert_eq(index, -1);
    re2db_support support;
    WORKS(re2db_support_at(world, (re2db_point){150, 50, 10}, 56, 24, &support));
    cr_assert(support.span == 1 && support.height == 0 && support.ceiling == 100);
    bool yes = false;
    WORKS(re2db_blocked(world, 100, 50, 8, 1, 56, &yes));
    cr_assert_not(yes);
    WORKS(re2db_blocked(world, 100, 50, 8, 1, 90, &yes));
    cr_assert(yes);
    re2db_hit hit;
    WORKS(re2db_ray(world, (re2db_point){50, 10, 50}, (re2db_point){250, 10, 50}, &hit));
    cr_assert_str_eq(re2db_world_id(world, RE2DB_SURFACES, hit.surface), "jamb.a");
    cr_assert_float_eq(hit.fraction, 0.25, 1e-6);
    float light[3];
    WORKS(re2db_light_at(world, (re2db_point){150, 80, 60}, light, &yes));
    OK("re2dbake query " ROOMS " lightAt 150 80 60");
    cr_assert(yes && light[1] == (float)result("g"), "%g against %s", light[1], out);
    GIVES(RE2DB_BAD_ARGUMENT, re2db_cell_at(world, NAN, 0, &index));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_blocked(world, 0, 0, -1, 0, 1, &yes));
    re2db_world_free(world);
}

Test(library_worlds, a_picture_is_the_commands_at_any_stride)
{
    enum {
        WIDTH = 101,
        HEIGHT = 300,
        STRIDE = WIDTH * 4 + 3
    };

    OK("re2dbake render " PINNED "/courtyard.json --camera gallery --size 101x300 -o a.png");
    re2db_world *world = open_world(PINNED "/courtyard.json");
    const re2db_camera camera =
        re2db_world_camera(world, re2db_world_find(world, RE2DB_CAMERAS, "gallery"));
    uint8_t *rows = re2d_alloc(&pool, HEIGHT, STRIDE);
    WORKS(re2db_world_draw(world, &camera, "final", &(re2db_image){rows, WIDTH, HEIGHT, STRIDE}));
    const re2d_image image = re2d_image_new(&pool, WIDTH, HEIGHT);
    for (int32_t y = 0; y < HEIGHT; y++) {
        memcpy(re2d_pixel(&image, 0, y), rows + y * STRIDE, STRIDE - 3);
        cr_assert_eq(rows[y * STRIDE + STRIDE - 1], 0);
    }
    expect_png(&image, "a.png");
    GIVES(RE2DB_BAD_ARGUMENT,
          re2db_world_draw(world, &camera, NULL, &(re2db_image){rows, WIDTH, HEIGHT, WIDTH}));
    GIVES(RE2DB_BAD_ARGUMENT,
          re2db_world_draw(world, &camera, "dept", &(re2db_image){rows, 1, 1, 0}));
    HAS(said().hint, "depth");
    re2db_world_free(world);
}

Test(library_worlds, edits_draw_as_a_map_written_that_way)
{
    re2db_world *world = open_world(ROOMS);
    const re2db_camera camera = {{20, 40, 48}, 10, 0, 70, 1, 0};
    const re2d_image image = re2d_image_new(&pool, 160, 90);
    const re2db_image target = image_of(&image);
    const char *render = "re2dbake render a.re2dmap --camera 20,40,48,10,0 --fov 70 --size 160x90";
    WORKS(re2db_world_draw(world, &camera, NULL, &target));

    re2db_lamp lamp;
    WORKS(re2db_lamp_get(world, 0, &lamp));
    lamp.at.y = 20;
    WORKS(re2db_lamp_set(world, 0, &lamp));
    WORKS(re2db_world_draw(world, &camera, NULL, &target));
    save("a.re2dmap", replaced(load_text(ROOMS), "\"y\": 50", "\"y\": 20"));
    OK("%s -o moved.png", render);
    expect_png(&image, "moved.png");

    WORKS(re2db_portal_set_closed(world, 0, true));
    cr_assert(re2db_portal_is_closed(world, 0));
    WORKS(re2db_world_draw(world, &camera, NULL, &target));
    save("a.re2dmap", replaced(load_text("a.re2dmap"), "\"cellA\"", "\"closed\": true, \"cellA\""));
    OK("%s -o shut.png", render);
    expect_png(&image, "shut.png");
    EXITS(1, "re2dbake compare moved.png shut.png");
    re2db_world_free(world);
}

Test(library_worlds, a_refused_edit_changes_nothing)
{
    re2db_world *world = open_world(ROOMS);
    const re2d_image before = draw_world(world, 64, 36);
    re2db_lamp lamp = re2db_lamp_default();
    lamp.radius = 0;
    GIVES(RE2DB_BAD_ARGUMENT, re2db_lamp_set(world, 0, &lamp));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_lamp_remove(world, 1));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_portal_set_closed(world, 1, true));
    GIVES(RE2DB_BAD_INPUT, re2db_span_set_heights(world, 0, 50, 40));
    lamp.radius = 10;
    int32_t slot = 0;
    for (int32_t i = 1; i < re2db_world_count(world, RE2DB_LAMPS); i++)
        WORKS(re2db_lamp_add(world, &lamp, &slot));
    GIVES(RE2DB_BAD_INPUT, re2db_lamp_add(world, &lamp, &slot));
    for (int32_t i = 1; i < re2db_world_count(world, RE2DB_LAMPS); i++)
        WORKS(re2db_lamp_remove(world, i));
    const re2d_image after = draw_world(world, 64, 36);
    cr_assert_eq(pixels_off(&before, &after, 0), 0);

    re2db_support support;
    WORKS(re2db_span_set_heights(world, 0, 16, 100));
    WORKS(re2db_support_at(world, (re2db_point){50, 50, 0}, 56, 24, &support));
    cr_assert_eq(support.height, 16);
    re2db_world_free(world);
}
