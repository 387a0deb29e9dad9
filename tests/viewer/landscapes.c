/* The viewer on landscapes, under Xvfb. */
#include "tests/viewer/support.h"

VIEWER_SUITE(viewing_landscapes);

#define START "start 240x160 islands/isle.json --size 240x160 --center 80,70 --zoom 0.25\n"

static double vertex(int32_t x, int32_t y, const char *key)
{
    OK("re2dbake query islands/isle.json vertex %d %d", x, y);
    return result(key);
}

Test(viewing_landscapes, panning_zooming_and_the_sun_give_what_render_draws)
{
    OK("sed -i 's/\"peak\"/\"horizon\": true, &/' islands/isle.json");
    DRIVE(START "xdotool mousemove 150 60 click 1; await ^vertex; echo $line >clicked\n"
                "xdotool mousedown 1 mousemove 114 60 mouseup 1; camera dragged\n"
                "xdotool mousemove 120 80 click 4; shoot near islands/isle.json; camera zoomed\n"
                "xdotool key l l k; shoot evening islands/isle.json\n"
                "xdotool key Home; camera home");
    OK("re2dbake query islands/isle.json pixel 150 60 --size 240x160 --center 80,70 --zoom 0.25");
    HAS(load_text("clicked"), re2d_format(&pool, "vertex %g, %g: height %g,", result("x"),
                                          result("y"), result("height")));
    /* 36 pixels are three steps east, give or take the hill that the centre lies on. */
    cr_assert_float_eq(copied("dragged", "center/0") - copied("dragged", "center/1") / 2,
                       80 - 35 + 3, 0.1);
    cr_assert_eq(copied("zoomed", "zoom"), 0.3125);
    cr_assert_str_eq(load_text("home"), quoted("{'center': [80, 70], 'zoom': 0.25}"));
    OK("cmp near.png near.render.png && cmp evening.png evening.render.png && ! cmp near.png "
       "evening.png");
}

Test(viewing_landscapes, with_no_horizon_table_a_moved_sun_is_given_for_the_recipe)
{
    DRIVE(START "xdotool key l l k; shoot moved islands/isle.json\n"
                "add_needs islands/isle.json peak; await ^showing; shoot kept islands/isle.json");
    HAS(load_text("log"), quoted("'sun': {'azimuth': 345, 'elevation': 30}"));
    OK("! cmp moved.png moved.render.png && cmp moved.png kept.render.png");
}

Test(viewing_landscapes, a_refused_stroke_is_told_on_red)
{
    OK("sed -i 's/\"peak\"/\"edits\": \"isle.edits\", &/' islands/isle.json");
    save("islands/isle.edits", "{\"edits\": []} // mine");
    DRIVE(START "xdotool mousemove 120 80 key 7 click 1; await 'error.STROKE'\n"
                "is_red() { cp Xvfb_screen0 screen; set -- $(tail -c $((240 * 160 * 4)) screen | "
                "od -An -tu1 -N3); [ $3 -gt $(($2 + 60)) ]; }\n"
                "eventually is_red");
    HAS(load_text("islands/isle.edits"), "[]} // mine");
}

Test(viewing_landscapes, strokes_go_to_their_own_file_survive_a_rebake_and_are_undone)
{
    OK("sed -i 's/\"peak\"/\"edits\": \"isle.edits\", &/' islands/isle.json && cp "
       "islands/isle.json recipe");
    save("islands/isle.edits", "{\"about\": \"mine\", \"edits\": []}");
    const double height = vertex(80, 70, "height");
    DRIVE(START
          "stroke() { xdotool \"$@\"; await '^painted\\|^undid'; await 'showing the latest'; }\n"
          "shoot bare islands/isle.json; xdotool mousemove 120 80\n"
          "stroke key 7 mousedown 1 mousemove 150 80 mousemove 180 80 mouseup 1 mousemove 120 80\n"
          "stroke key u click 1; stroke key 8 click 1; stroke key 5 click 1; stroke key ctrl+z\n"
          "stroke key ctrl+z; stroke key ctrl+y; shoot painted islands/isle.json");
    OK("cmp recipe islands/isle.json && cmp painted.png painted.render.png && ! cmp bare.png "
       "painted.png && grep mine islands/isle.edits");
    cr_assert_eq(cJSON_GetArraySize(at(parse(load_text("islands/isle.edits")), "edits")), 3);
    cr_assert_eq(vertex(80, 70, "height"), height + 1);
    cr_assert_eq(result("modifier"), 7);
    HAS(out, "\"type\":\"sand\"");
    cr_assert_eq(vertex(83, 70, "modifier"), 7);
    cr_assert_neq(vertex(80, 80, "modifier"), 7);
}

Test(viewing_landscapes, with_no_file_of_edits_it_says_how_to_paint_and_writes_nothing)
{
    DRIVE("cp -r islands kept; start 240x160 scenes/isle.json --size 240x160\n"
          "xdotool mousemove 120 80 key 3; await 'Strokes go to a file of their own'\n"
          "xdotool click 1; await ^vertex; shoot whole scenes/isle.json");
    OK("diff -r kept islands && cmp whole.png whole.render.png");
}
