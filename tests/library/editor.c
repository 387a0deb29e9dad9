/* The calls of re2d/editor.h. */
#include "re2d/editor.h"
#include "tests/library/support.h"

LIBRARY_SUITE(editor);

Test(editor, a_watch_sees_other_bytes_and_new_files_but_not_a_touch)
{
    re2db_world *world = NULL;
    re2db_watch *watch = re2db_watch_new();
    save("m.re2dmap", sound_map());
    save("s.json", quoted("{'world': 'm.re2dmap', 'include': 'absent.json'}"));
    GIVES(RE2DB_SYSTEM, re2db_world_open(context, re2db_file("s.json"), NULL, &world));
    re2db_watch_add(watch, context);
    OK("touch m.re2dmap s.json");
    cr_assert_not(re2db_watch_changed(watch));
    save("absent.json", "{}");
    cr_assert(re2db_watch_changed(watch));
    OK("rm absent.json");
    cr_assert_not(re2db_watch_changed(watch));
    OK("echo >>m.re2dmap");
    cr_assert(re2db_watch_changed(watch));
    re2db_watch_free(watch);
}

Test(editor, every_view_that_is_named_draws)
{
    bool is_landscape = true;
    WORKS(re2db_is_landscape(context, re2db_file(PINNED "/hall.json"), &is_landscape));
    cr_assert_not(is_landscape);
    WORKS(re2db_is_landscape(context, re2db_file(PINNED "/island-shore.json"), &is_landscape));
    cr_assert(is_landscape);
    re2db_world *world = open_world(PINNED "/hall.json");
    const re2db_camera camera = re2db_world_camera(world, 0);
    const re2db_image pixel = {&(uint32_t){0}, .width = 1, .height = 1};
    int32_t count = 0;
    for (; re2db_world_view_name(count); count++)
        WORKS(re2db_world_draw(world, &camera, re2db_world_view_name(count), &pixel));
    cr_assert_geq(count, 13);
    cr_assert_str_eq(re2db_landscape_view_name(1), "height");
    cr_assert(!re2db_landscape_view_name(-1) && !re2db_landscape_view_name(99));
    re2db_world_free(world);
}

Test(editor, text_stays_in_its_cells_and_a_png_holds_the_pixels)
{
    const re2d_image image = re2d_image_new(&pool, 40, 30);
    const re2db_image whole = image_of(&image);
    for (int32_t i = 0; i < 40 * 30; i++)
        image.pixels[i] = RE2D_RGB(0, 0, 0);
    WORKS(re2db_draw_text(context, &whole, "HH", 4, 4, 2, 0xFF0000));
    int32_t red = 0;
    for (int32_t i = 0; i < 40 * 30; i++) {
        const bool is_inside = i % 40 >= 4 && i % 40 < 4 + 4 * RE2DB_LETTER_WIDTH && i / 40 >= 4 &&
                               i / 40 < 4 + 2 * RE2DB_LETTER_HEIGHT;
        cr_assert(is_inside || image.pixels[i] == RE2D_RGB(0, 0, 0));
        red += (image.pixels[i] & 0xFFFFFF) > 128 && (image.pixels[i] & 0xFFFFFF) <= 255;
    }
    cr_assert_gt(red, 20);
    GIVES(RE2DB_BAD_ARGUMENT,
          re2db_draw_text(context, &(re2db_image){image.pixels, 20, 30, 160}, "H", 0, 0, 1, 0));
    WORKS(re2db_save_png(context, "text.png", &whole));
    expect_png(&image, "text.png");
}

Test(editor, a_pixel_is_explained_as_the_query_explains_it)
{
    re2db_world *world = open_world(PINNED "/hall.json");
    const re2db_camera camera = re2db_world_camera(world, 0);
    re2db_explanation explanation;
    WORKS(re2db_explain_pixel(world, &camera, (re2db_pixel){10, 45, 160, 90}, &explanation));
    OK("re2dbake query " PINNED "/hall.json pixel 10 45 --size 160x90");
    cr_assert_eq(explanation.surface, result("surface/index"));
    cr_assert_eq(explanation.line, result("surface/line"));
    cr_assert_str_eq(explanation.file, PINNED "/hall.re2dmap");
    cr_assert_eq(explanation.point.x, (float)result("point/0"));
    HAS(explanation.text, at(parse(out), "surface/name")->valuestring);
    GIVES(RE2DB_BAD_ARGUMENT,
          re2db_explain_pixel(world, &camera, (re2db_pixel){160, 0, 160, 90}, &explanation));
    re2db_world_free(world);
}

static int32_t door_from(re2db_world *world, float x, float y, float yaw_deg)
{
    re2db_camera camera = re2db_camera_default();
    int32_t portal = 0;
    camera.at = (re2db_point){x, y, 48};
    camera.yaw_deg = yaw_deg;
    WORKS(re2db_door_ahead(world, &camera, &portal));
    return portal;
}

Test(editor, the_door_ahead_is_found_open_or_shut_and_not_through_a_wall)
{
    re2db_world *world = open_world(SOURCE_ROOT "/fixtures/pinned-target/m.re2dmap");
    cr_assert_eq(door_from(world, 100, 200, 0), 0);
    cr_assert_eq(door_from(world, 500, 200, 180), 0);
    cr_assert_eq(door_from(world, 100, 200, 180), -1);
    cr_assert_eq(door_from(world, 100, 100, 0), -1);
    cr_assert_eq(door_from(world, -50, 200, 0), -1);
    WORKS(re2db_portal_set_closed(world, 0, true));
    cr_assert_eq(door_from(world, 100, 200, 0), 0);
    cr_assert_eq(re2db_world_player(world).height, 56);
    re2db_world_free(world);
}

Test(editor, a_scene_gives_its_shot_and_a_moved_sun_is_that_of_a_bake)
{
    re2db_landscape *land = NULL;
    re2db_landscape_shot shot;
    re2db_ground ground;
    OK("cp " PINNED "/isle.png .");
    save("r.json", quoted("{'version': 1, 'heightmap': 'isle.png', 'size': [64, 64]}"));
    save("s.json",
         quoted("{'landscape': 'r.json', 'center': [40, 30], 'zoom': 0.1, 'view': 'light'}"));
    WORKS(re2db_landscape_open(context, re2db_file("s.json"), &land));
    WORKS(re2db_landscape_first_shot(land, 120, 80, &shot));
    cr_assert(shot.center.x == 40 && shot.zoom == 0.1 && re2d_same(shot.view, "light"));
    WORKS(re2db_landscape_pick(land, &shot, (re2db_pixel){90, 20, 120, 80}, &ground));
    OK("re2dbake query s.json pixel 90 20 --size 120x80");
    cr_assert(ground.x == result("x") && ground.y == result("y"));
    WORKS(re2db_landscape_set_sun(land, (re2db_sun){90, 10}));
    cr_assert_eq(re2db_landscape_sun(land).elevation_deg, 10);
    const re2d_image image = re2d_image_new(&pool, 120, 80);
    const re2db_image whole = image_of(&image);
    WORKS(re2db_landscape_draw(land, &shot, &whole));
    OK("re2dbake bake r.json --sun-azimuth 90 --sun-elevation 10 -o east && re2dbake render east "
       "-o east.png "
       "--size 120x80 --center 40,30 --zoom 0.1 --view light");
    expect_png(&image, "east.png");
    GIVES(RE2DB_BAD_ARGUMENT, re2db_landscape_save(land, "out"));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_landscape_set_sun(land, (re2db_sun){0, 91}));
    cr_assert_null(re2db_landscape_edits_file(land));
    re2db_landscape_free(land);
}

Test(editor, a_stroke_is_added_and_taken_out_and_harms_no_other_file)
{
    const re2dl_point points[] = {{1, 2}, {3.5, 4}};
    const re2db_stroke snow = {RE2DB_BRUSH_MODIFIER, 5, 2, points, 2};
    const re2db_stroke pit = {RE2DB_BRUSH_RAISE, -3, 0.5, points, 1};
    WORKS(re2db_stroke_add(context, "e", &snow));
    WORKS(re2db_stroke_add(context, "e", &pit));
    cr_assert_str_eq(
        load_text("e"),
        quoted("{'edits': [\n{'grass':0,'snow':2,'burned':0,'path':[[1,2],[3.5,4]],'width':4},\n"
               "{'lower':3,'circle':[1,2,0.5]}\n]}\n"));
    GIVES(RE2DB_BAD_INPUT, re2db_stroke_remove(context, "e", &snow));
    WORKS(re2db_stroke_remove(context, "e", &pit));
    WORKS(re2db_stroke_remove(context, "e", &snow));
    GIVES(RE2DB_BAD_INPUT, re2db_stroke_remove(context, "e", &snow));
    GIVES(RE2DB_BAD_ARGUMENT,
          re2db_stroke_add(context, "e", &(re2db_stroke){RE2DB_BRUSH_TYPE, 7, 1, points, 1}));
    static const char *const others[] = {
        "{'edits': [] // mine\n}", "{'heightmap': 'a.png', 'edits': []}",
        "{'space': 'heightmap', 'edits': []}", "{'cells': []}", "{'edits': ["};
    for (int32_t i = 0; i < RE2D_COUNT(others); i++) {
        save("other", quoted(others[i]));
        GIVES(RE2DB_BAD_INPUT, re2db_stroke_add(context, "other", &pit));
        cr_assert_str_eq(load_text("other"), quoted(others[i]));
    }
}
