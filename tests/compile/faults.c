/* Maps of version 1 that were once compiled wrongly, or wrongly in silence. */
#include "tests/support/support.h"

SCRATCH_SUITE(faults);

#define FAULTS "$SOURCE/fixtures/faults/"

static const char *fault(const char *name)
{
    OK("cp " FAULTS "%s.re2dmap m.re2dmap", name);
    return load_text("m.re2dmap");
}

static void expect_answer(const char *query, const char *answer)
{
    OK("re2dbake query m.re2dmap %s", query);
    cr_assert(strstr(out, answer), "%s gave %s", query, out);
}

Test(faults, doors_over_one_another_both_open)
{
    const char *map = fault("stacked-doors");
    expect_answer("blocked 200 96 8 1 56", "false");
    expect_answer("blocked 200 96 8 145 200", "false");
    expect_answer("blocked 200 96 8 100 120", "true");
    OK("re2dbake check m.re2dmap --strict");
    /* With no wall, the bands alone fill the plane around a wide door over a narrow one. */
    map = replaced(map, "\"id\":\"mid\",\"from\":[200,0],\"to\":[200,200]",
                   "\"id\":\"mid\",\"from\":[200,128],\"to\":[200,200]");
    save("m.re2dmap", replaced(map, "\"up\",\"cellA\":\"a\",\"cellB\":\"b\",\"from\":[200,64]",
                               "\"up\",\"cellA\":\"a\",\"cellB\":\"b\",\"from\":[200,0]"));
    expect_answer("blocked 200 96 8 1 56", "false");
    expect_answer("blocked 200 32 8 1 56", "true");
    expect_answer("blocked 200 32 8 145 200", "false");
    OK("re2dbake check m.re2dmap --strict");
}

Test(faults, the_sky_shows_over_a_door_in_a_low_wall)
{
    fault("door-under-sky");
    expect_answer("ray 300 200 300 450 200 300", "null");
    expect_answer("blocked 400 200 1 100 159", "true");
    OK("re2dbake check m.re2dmap --strict");
}

Test(faults, a_lintel_over_stairs_leaves_a_doorway)
{
    static const char *const names[] = {"stairs-lintel", "stairs-portal"};
    for (int32_t i = 0; i < RE2D_COUNT(names); i++) {
        fault(names[i]);
        OK("re2dbake check m.re2dmap --strict --player 16,56,24");
        HAS(out, "reaches 5 of 5");
        HAS(out, "portals 4/");
    }
    save("m.re2dmap", replaced(fault("stairs-portal"), "s#0", "s"));
    OK("re2dbake check m.re2dmap --strict");
    save("m.re2dmap", replaced(fault("stairs-portal"), "s#0", "s#4"));
    EXITS(1, "re2dbake check m.re2dmap");
    HAS(err, "PORTAL_CELL");
}

Test(faults, a_wall_that_is_cut_away_is_reported_and_can_be_kept)
{
    const char *map = fault("railing");
    OK("re2dbake check m.re2dmap --strict");
    HAS(err, "m.re2dmap:14:3: info[WALL_CUT_AWAY]");
    save("m.re2dmap", replaced(map, "\"flags\":3", "\"flags\":3,\"cut\":false"));
    expect_answer("blocked 200 96 8 1 56", "true");
    LACKS(err, "WALL_CUT_AWAY");
    save("m.re2dmap", replaced(map, "\"version\": 1", "\"version\": 2"));
    EXITS(1, "re2dbake bake m.re2dmap --strict");
    HAS(err, "[WALL_CUT_AWAY]");
}

Test(faults, a_brush_that_an_earlier_one_carves_away_is_reported)
{
    fault("brush-after-subtract");
    OK("re2dbake bake m.re2dmap");
    HAS(err, "[BRUSH_CARVED_AWAY]: brush \"col\"");
    LACKS(err, "brush \"rock\"");
}

Test(faults, walls_and_portals_need_no_ids)
{
    save("m.re2dmap", replaced(fault("walls-without-ids"), "\"id\":\"p\",", ""));
    OK("re2dbake bake m.re2dmap --strict && re2dbake render m.re2dmap --view plan -o plan.png");
    EXITS(1, "re2dbake world-compile m.re2dmap --renderer");
}

Test(faults, a_colour_that_nothing_takes_is_reported)
{
    save("m.re2dmap",
         replaced(fault("stacked-doors"), "\"id\":\"up\"", "\"id\":\"up\",\"color\":\"#f00\""));
    OK("re2dbake bake m.re2dmap --strict");
    HAS(err, "[KEY_IDLE]: \"color\"");
    save("m.re2dmap",
         quoted("{'version': 1, 'cells': [{'id': 'a', 'color': '#f00', 'polygon': [[0, "
                "0], [9, 0], [9, 9], [0, 9]], 'spans': [{'bottom': 0, 'top': 9}]}]}"));
    OK("re2dbake bake m.re2dmap --strict -o polygon.re2dworld");
    HAS(err, "[KEY_IDLE]: \"color\"");
}

Test(faults, the_engines_compiler_is_followed_in_all_of_them)
{
    fault("stacked-doors");
    OK("re2dbake world-compile m.re2dmap --renderer --output a.re2dworld");
    OK("re2dbake query a.re2dworld blocked 200 96 8 1 56");
    HAS(out, "true");
    fault("stairs-lintel");
    OK("re2dbake world-compile m.re2dmap --renderer --output b.re2dworld");
    OK("re2dbake check b.re2dworld");
    HAS(out, "portals 3/");
    fault("stairs-portal");
    EXITS(1, "re2dbake world-compile m.re2dmap --renderer");
    HAS(out, "SDK_WORLD_PORTAL_CELL");
    fault("railing");
    OK("re2dbake world-compile m.re2dmap --renderer");
    LACKS(out, "CUT_AWAY");
}

Test(faults, a_ramp_of_version_2_has_a_few_wide_portals)
{
    save("m.re2dmap", replaced(fault("ramp-side"), "\"version\": 1", "\"version\": 2"));
    OK("re2dbake check m.re2dmap --strict --player 16,56,24");
    HAS(out, "walls 12/");
    HAS(out, "portals 4/");
    LACKS(err, "NARROW");
}
