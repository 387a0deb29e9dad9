/* The viewer on worlds, under Xvfb. */
#include "tests/viewer/support.h"

VIEWER_SUITE(viewing_worlds);

/* A wall at x = 200 with the door "door" between y = 64 and 128; the second room is 16 higher. */
static void save_rooms(void)
{
    save("rooms.re2dmap",
         quoted("{'version': 1, 'cutWalls': true, 'cells': [\n"
                "{'id': 'a', 'rect': [0, 0, 200, 200], 'spans': [{'bottom': 0, 'top': 128}]},\n"
                "{'id': 'b', 'rect': [200, 0, 200, 200], 'spans': [{'bottom': 16, 'top': 128}]}], "
                "'walls': [\n"
                "{'id': 'middle', 'from': [200, 0], 'to': [200, 200], 'bottom': 0, 'top': 128, "
                "'color': '#c08040'},\n"
                "{'id': 'end', 'from': [400, 0], 'to': [400, 200], 'bottom': 0, 'top': 128, "
                "'color': '#4080c0'}],\n"
                "'portals': [{'id': 'door', 'cellA': 'a', 'cellB': 'b', 'from': [200, 64], 'to': "
                "[200, 128],\n"
                "'openings': [{'bottom': 16, 'top': 96}]}]}"));
}

Test(viewing_worlds, the_window_and_its_screenshot_are_what_render_draws_there)
{
    DRIVE("start 320x180 scenes/hall.json --size 320x180 --camera 64,64,48,30,0\n"
          "camera first; hold w 0.1; camera ahead; hold e 0.05; hold Right 0.1; camera turned\n"
          "xdotool mousemove 160 90 mousedown 3 sleep 0.3 mousemove_relative -- -50 25 sleep 0.1 "
          "mouseup 3\n"
          "shoot moved scenes/hall.json; camera last; grab screen\n"
          "xdotool key v; shoot ids scenes/hall.json\n"
          "xdotool key h; sleep 0.3; cp Xvfb_screen0 keys");
    cr_assert_str_eq(load_text("first"),
                     quoted("{'x': 64, 'y': 64, 'h': 48, 'yaw': 30, 'pitch': 0, 'fov': 70}"));
    cr_assert_gt(copied("ahead", "x"), 64);
    cr_assert_float_eq((copied("ahead", "y") - 64) / (copied("ahead", "x") - 64), 0.577, 0.05);
    cr_assert(copied("turned", "h") > 48 && copied("turned", "yaw") > 30);
    cr_assert_float_eq(copied("last", "yaw"), copied("turned", "yaw") - 10, 0.02);
    cr_assert_float_eq(copied("last", "pitch"), -5, 0.02);
    OK("cmp moved.png moved.render.png && cmp ids.png ids.render.png && grep -e '--view cell-id' "
       "log");
    OK("sed \"s/\\\"size\\\".*/\\\"size\\\": [320, 180], \\\"camera\\\": $(cat last),/\" "
       "scenes/hall.json >scenes/pasted.json && "
       "re2dbake render scenes/pasted.json -o pasted.png && cmp pasted.png moved.png");
    const re2d_image drawn = load_png("moved.png");
    const re2d_image screen = load_screen("screen");
    cr_assert_eq(rows_off(&screen, &drawn, 40, 150), 0, "between the panels");
}

Test(viewing_worlds, a_walker_is_stopped_by_a_shut_door_and_steps_up_through_an_open_one)
{
    save_rooms();
    DRIVE("start 160x90 rooms.re2dmap --size 160x90 --camera 150,96,100,0,-20\n"
          "beyond() { hold w 0.3; camera $1; [ $(grep -o '[0-9]*' $1 | head -1) -ge $2 ]; }\n"
          "xdotool key space; await 'shut \"door\"'\n"
          "xdotool key f; eventually beyond stopped 180; hold w 0.5; camera stopped\n"
          "echo >>rooms.re2dmap; await ^showing; hold w 0.2; camera reloaded\n"
          "xdotool key space; await 'opened \"door\"'; eventually beyond through 380\n"
          "xdotool key f; eventually beyond flown 410");
    cr_assert_leq(copied("stopped", "x"), 184, "the player's radius is 16");
    cr_assert_eq(copied("stopped", "h"), 48);
    cr_assert_leq(copied("reloaded", "x"), 184);
    cr_assert_leq(copied("through", "x"), 384);
    cr_assert_eq(copied("through", "h"), 64);
}

Test(viewing_worlds, a_screenshot_says_all_that_render_needs)
{
    save_rooms();
    save("s.json", quoted("{'world': 'rooms.re2dmap', 'cameras': {'a': {'x': 99, 'y': 96, 'h': "
                          "48}, 'b': {'x': 9, 'y': 9, 'h': 48, 'near': 30}}}"));
    DRIVE("start 160x90 s.json --size 160x90 --runtime current\n"
          "xdotool key space; await ^shut; shoot open s.json; add_needs s.json cameras\n"
          "await ^showing; shoot shut s.json; xdotool key n p; await 'needs this lens'");
    OK("! cmp open.png open.render.png && cmp open.png shut.render.png");
    HAS(load_text("log"), " --runtime current\n");
}

Test(viewing_worlds, a_doors_id_stays_text_in_the_json_for_render)
{
    save_rooms();
    save("rooms.re2dmap", replaced(load_text("rooms.re2dmap"), "\"door\"", "\"a \\\"b\\\\\""));
    DRIVE("start 160x90 rooms.re2dmap --size 160x90 --camera 99,96,48,0,0\n"
          "xdotool key space; await ^shut; xdotool key p; await 'render also needs'");
    HAS(load_text("log"), "[{\"id\": \"a \\\"b\\\\\", \"closed\": true}]");
}

Test(viewing_worlds, n_leads_back_from_outside_and_a_walker_walks_on)
{
    save_rooms();
    save("s.json", quoted("{'world': 'rooms.re2dmap', 'camera': {'x': 99, 'y': 96, 'h': 100}}"));
    DRIVE("start 160x90 s.json --size 160x90\n"
          "left() { hold e 0.2; grep -q 'left the world; N goes back' log; }\n"
          "stands() { camera at; grep -q '\"h\": 48,' at; }\n"
          "eventually left; xdotool key n; camera back\n"
          "xdotool key f; eventually stands; xdotool key n; eventually stands");
    cr_assert_eq(copied("back", "h"), 100);
}

Test(viewing_worlds, a_portal_that_is_too_near_is_named_once)
{
    save_rooms();
    DRIVE("start 160x90 rooms.re2dmap --size 160x90 --camera 198,96,48,0,0\n"
          "await '^a portal nearer than'; camera first; xdotool key n; camera second");
    OK("[ $(grep -c '^a portal nearer' log) = 1 ]");
}

Test(viewing_worlds, l_on_a_level_is_refused_and_esc_clears_that)
{
    save_rooms();
    save("s.json", quoted("{'world': 'rooms.re2dmap', 'bakedLight': {'quality': 'draft'}}"));
    DRIVE("re2dbake bake s.json -o hall.level; start 320x180 hall.level --size 320x180\n"
          "xdotool key l; await 'cannot be shown apart'; xdotool key Escape\n"
          "shoot level hall.level; grab screen; xdotool key l; await 'cannot be shown apart'");
    LACKS(load_text("log"), "last good save");
    const re2d_image drawn = load_png("level.png");
    const re2d_image screen = load_screen("screen");
    cr_assert_eq(rows_off(&screen, &drawn, 40, 150), 0);
}

Test(viewing_worlds, a_note_goes_when_the_picture_changes)
{
    DRIVE("start 320x180 scenes/hall.json --size 320x180; shoot first scenes/hall.json\n"
          "echo >>maps/hall.re2dmap; await ^showing; cp Xvfb_screen0 screen");
    const re2d_image drawn = load_png("first.png");
    const re2d_image screen = load_screen("screen");
    cr_assert_eq(rows_off(&screen, &drawn, 0, 150), 0);
}

Test(viewing_worlds, a_click_names_the_surface_its_line_and_its_light)
{
    save_rooms();
    save("s.json",
         quoted(
             "{'world': 'rooms.re2dmap', 'lighting': {'enabled': true, 'dynamic': true}, 'lights': "
             "[{'id': 'torch', 'x': 150, 'y': 30, 'h': 60, 'radius': 200}],"
             "'cameras': {'door': {'x': 100, 'y': 96, 'h': 48}, 'wall': {'x': 100, "
             "'y': 30, 'h': 48}}}"));
    DRIVE("start 320x180 s.json --size 160x90 --scale 2\n"
          "xdotool mousemove 160 90 click 1; await 'wall \"end\"'; await 'written at "
          "rooms.re2dmap:5$'\n"
          "xdotool key n click 1; await 'wall \"middle\"'; await rooms.re2dmap:4; await 'lamp "
          "\"torch\" adds 0[.]'\n"
          "camera second; shoot small s.json");
    cr_assert_eq(copied("second", "y"), 30);
    cr_assert_eq(load_png("small.png").width, 160);
    OK("cmp small.png small.render.png");
}

Test(viewing_worlds, a_save_reloads_and_a_broken_one_shows_its_errors_over_the_last_picture)
{
    DRIVE(
        "start 320x240 scenes/hall.json --size 320x240\n"
        "hold Left 0.1; camera before; shoot first scenes/hall.json; cp maps/hall.re2dmap good\n"
        "echo '{' >t; mv t maps/hall.re2dmap; await 'hall.re2dmap:2:1: error.JSON_PARSE'; grab "
        "broken\n"
        "sed s/0.45/0.9/ good >t; mv t maps/hall.re2dmap; await 'showing the latest'; grab mended\n"
        "shoot brighter scenes/hall.json\n"
        "cp $DEMO/textures/planks.png t; mv t textures/bricks.png; await 'showing the latest'\n"
        "shoot planks scenes/hall.json; camera after");
    OK("cmp before after && cmp brighter.png brighter.render.png && cmp planks.png "
       "planks.render.png && "
       "! cmp first.png brighter.png && ! cmp brighter.png planks.png");
    const re2d_image first = load_png("first.png");
    const re2d_image broken = load_screen("broken");
    const re2d_image mended = load_screen("mended");
    const uint32_t corner = *re2d_pixel(&broken, 0, 0);
    const uint32_t mended_corner = *re2d_pixel(&mended, 0, 0);
    cr_assert_gt(corner & 255, (corner >> 8 & 255) + 60, "the errors are on red");
    cr_assert_lt(mended_corner & 255, (mended_corner >> 8 & 255) + 40);
    cr_assert_eq(rows_off(&broken, &first, 110, 210), 0);
}

Test(viewing_worlds, baked_light_comes_as_a_draft_and_then_as_render_draws_it)
{
    save_rooms();
    save("s.json",
         quoted("{'world': 'rooms.re2dmap', 'camera': {'x': 60, 'y': 96, 'h': 48}, 'bakedLight': "
                "{'pageTexel': 2, "
                "'lamps': [{'id': 'sconce', 'x': 150, 'y': 30, 'h': 60, 'radius': 300}]}}"));
    DRIVE("start 160x90 s.json --size 160x90; await 'showing final'; shoot first s.json\n"
          "sed s/300/200/ s.json >t; mv t s.json; await 'showing draft'; await 'showing final'; "
          "shoot second s.json\n"
          "xdotool key l; await 'showing final'; shoot white s.json\n"
          "xdotool mousemove 40 45 click 1; await rooms.re2dmap:4; await '^baked light'; await "
          "'lamp \"sconce\" adds'");
    OK("grep -e '--view lighting' log && cmp white.png white.render.png && ! cmp white.png "
       "second.png");
    HAS(load_text("log"), "showing draft light\nshowing final light\n");
    OK("cmp first.png first.render.png && cmp second.png second.render.png && ! cmp first.png "
       "second.png");
}

Test(viewing_worlds, a_level_opens_and_wrong_input_ends_it_with_the_commands_codes)
{
    DRIVE("re2dbake bake scenes/hall.json -o hall.level; start 160x90 hall.level --size 160x90; "
          "shoot level hall.level\n"
          "fails() { local code=0; re2dbake view \"${@:2}\" || code=$?; [ $code = $1 ]; }\n"
          "echo '{' >bad.re2dmap; fails 1 bad.re2dmap; fails 3 absent.json\n"
          "fails 2 scenes/hall.json --camera nowhere; fails 2 scenes/hall.json --view height\n"
          "fails 2 scenes/hall.json --zoom 2; fails 2 scenes/hall.json --size 0x0");
    HAS(err, "bad.re2dmap:2:1: error[JSON_PARSE]");
    HAS(err, "--camera \"nowhere\" is neither");
    OK("cmp level.png level.render.png");
}

Test(viewing_worlds, with_no_display_or_no_viewer_it_says_so_and_exits_3)
{
    EXITS(3, "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR timeout 60 "
             "re2dbake view scenes/hall.json");
    HAS(err, "error[NO_DISPLAY]: there is no display");
    LACKS(err, "XDG_RUNTIME_DIR");
    EXITS(3, "cp $BUILD/re2dbake alone && ./alone view scenes/hall.json");
    HAS(err, "error[NO_VIEWER]");
    OK("ldd alone");
    LACKS(out, "SDL");
}
