/* What `check` finds in a valid map: each finding where it must be, and near misses where it must
 * not. */
#include "tests/support/support.h"

static void set_up(void)
{
    enter_scratch();
    OK("cp $SOURCE/fixtures/faults/* .");
}

TestSuite(findings, .init = set_up, .fini = leave_scratch);

/* The diagnostics of `check`, a line each, as `severity CODE: message; hint`. */
static const char *check(const char *arguments)
{
    OK("re2dbake check %s --json", arguments);
    const char *lines = "";
    const cJSON *diagnostics = at(parse(out), "diagnostics");
    RE2D_JSON_EACH (d, diagnostics)
        lines = re2d_format(&pool, "%s%s %s: %s; %s\n", lines, re2d_json_text(d, "severity"),
                            re2d_json_text(d, "code"), re2d_json_text(d, "message"),
                            re2d_json_text(d, "hint"));
    return lines;
}

static int32_t count_of(const char *text, const char *part)
{
    int32_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

static const char *changed(const char *map, const char *old, const char *new)
{
    return replaced(map, quoted(old), quoted(new));
}

static const char *wall(int32_t x0, int32_t y0, int32_t x1, int32_t y1, int32_t bottom, int32_t top)
{
    static int32_t count;
    return re2d_format(&pool,
                       "{'id': 'w%d', 'from': [%d, %d], 'to': [%d, %d], 'bottom': %d, 'top': %d},",
                       count++, x0, y0, x1, y1, bottom, top);
}

static const char *ring(int32_t x0, int32_t y0, int32_t x1, int32_t y1, int32_t bottom, int32_t top)
{
    const char *north = wall(x0, y0, x1, y0, bottom, top);
    const char *east = wall(x1, y0, x1, y1, bottom, top);
    const char *south = wall(x1, y1, x0, y1, bottom, top);
    return re2d_format(&pool, "%s%s%s%s", north, east, south, wall(x0, y1, x0, y0, bottom, top));
}

static const char *both(const char *a, const char *b)
{
    return re2d_format(&pool, "%s%s", a, b);
}

/* A hall of 800 by 400, 200 high, with more walls and keys. */
static const char *check_hall(const char *walls, const char *keys, const char *flags)
{
    save("m.re2dmap",
         quoted(re2d_format(&pool,
                            "{'version': 1, 'cells': [{'id': 'hall', 'rect': [0, 0, 800, 400], "
                            "'spans': [{'bottom': 0, 'top': 200}]}], 'walls': [%s%s], %s}",
                            ring(0, 0, 800, 400, 0, 200), walls, keys)));
    return check(both("m.re2dmap ", flags));
}

Test(findings, a_hole_at_walking_height_comes_first_and_sky_is_one_summary)
{
    const char *found = check("missing-wall.re2dmap");
    cr_assert_eq(count_of(found, "\n"), 2, "%s", found);
    cr_assert_eq(strstr(found, "warning LEAK: the background shows through the east side"), found);
    HAS(found, "warning LEAK: the background shows over the walls of 3 sides");
}

Test(findings, no_sky_hides_a_hole_at_walking_height)
{
    const char *found = check("missing-wall.json --strict");
    cr_assert_eq(count_of(found, "\n"), 1, "%s", found);
    HAS(found, "info WALL_MISSING: the east side of span 0 of cell \"yard\" is open at walking "
               "height, from [400, 0] to [400, 400]");
    const char *map = load_text("missing-wall.re2dmap");
    save("m.re2dmap", changed(map, "'version': 1,", "'version': 1, 'ignore': ['LEAK'],"));
    cr_assert_str_eq(check("m.re2dmap --strict"), found);
    save("missing-wall.re2dmap",
         changed(map, "'walls': [", both("'walls': [", wall(400, 0, 400, 400, 0, 56))));
    cr_assert_str_empty(check("missing-wall.json"));
}

Test(findings, the_sky_summary_leaves_out_only_what_is_silenced)
{
    const char *map = changed(changed(sound_map(), "'top': 100, 'floorColor'",
                                      "'top': 300, 'ignore': ['LEAK'], 'floorColor'"),
                              "'top': 100, 'lighting'", "'top': 150, 'lighting'");
    save("m.re2dmap", changed(map, "'bottom': 80, 'top': 100", "'bottom': 80, 'top': 150"));
    HAS(check("m.re2dmap"),
        "over the walls of 3 sides; the lowest is the east side of span 0 of cell \"east\"");
}

Test(findings, a_spawn_and_a_lamp_in_a_pillar_are_buried)
{
    const char *found = check("buried.re2dmap --strict");
    HAS(found, "info BURIED: spawn \"p\" at (216, 100, 0) is inside a solid, one of whose sides is "
               "wall \"p1\"");
    HAS(found, "info BURIED: lamp \"buried\" at (216, 100, 50) is inside");
    const char *things = "'spawns': [{'id': 's', 'type': 'item', 'x': 110, 'y': 110}], 'lights': "
                         "[{'x': 110, 'y': 110, 'h': 110, 'radius': 9}]";

    const struct {
        const char *walls;
        int32_t buried;
    } cases[] = {
        {ring(100, 100, 130, 130, 0, 200), 2},
        {ring(20, 20, 250, 250, 0, 200), 2},
        /* Against the hall's wall, and with slanted sides. */
        {both(wall(90, 0, 110, 150, 0, 200), wall(110, 150, 150, 0, 0, 200)), 2},
        /* A crate, with the lamp above it. */
        {ring(100, 100, 130, 130, 0, 30), 1},
        /* A lampshade; a pen; a hut with a door; an alcove; and the hall's own inner walls. */
        {ring(100, 100, 130, 130, 100, 120), 0},
        {ring(20, 20, 250, 250, 0, 30), 0},
        {both(both(wall(0, 250, 250, 250, 0, 200), wall(250, 250, 250, 60, 0, 200)),
              both(wall(250, 60, 250, 55, 96, 200), wall(250, 55, 250, 0, 0, 200))),
         0},
        {both(wall(100, 100, 100, 130, 0, 200), wall(100, 100, 130, 100, 0, 200)), 0},
        {ring(30, 30, 770, 370, 0, 200), 0}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        found = check_hall(cases[i].walls, things, "");
        cr_expect_eq(count_of(found, "BURIED"), cases[i].buried, "case %d: %s", i, found);
    }
}

Test(findings, a_spawn_in_a_brush_is_buried_and_one_on_top_is_not)
{
    const char *map =
        quoted("{'version': 1, 'world': {'rect': [0, 0, 200, 200], 'bottom': 0, 'top': 100}, "
               "'brushes': [{'id': 'b', 'rect': [20, 20, 60, 60], 'bottom': 0, 'top': 40}], "
               "'spawns': [{'id': 's', 'type': 'item', 'x': 50, 'y': 50, 'h': 0}]}");
    save("m.re2dmap", map);
    HAS(check("m.re2dmap"), "BURIED: spawn \"s\"");
    save("m.re2dmap", changed(map, "'h': 0", "'h': 40"));
    cr_assert_str_empty(check("m.re2dmap"));
}

Test(findings, light_through_a_wall_names_it_and_a_radius_that_is_safe)
{
    const char *map = load_text("bleed.re2dmap");
    const char *found = check("bleed.re2dmap --strict");
    HAS(found, "info LIGHT_BLEED: lamp \"torch\" shines through wall \"between\" into span 0 of "
               "cell \"cell\"");
    /* The wall is 20 away, but the lamp gets into the cell only by the door. */
    HAS(found, "a radius of 280 is safe; or turn \"shadow\" on\n");
    const char *const mended[][2] = {{"'radius': 500", "'radius': 280"},
                                     {"'radius': 500", "'radius': 500, 'shadow': true"},
                                     {"'radius': 500", "'radius': 500, 'intensity': 0.04"},
                                     {"'id': 'door',", "'id': 'door', 'closed': true,"},
                                     {"'shadows': true", "'dynamic': false"}};
    for (int32_t i = 0; i < RE2D_COUNT(mended); i++) {
        save("m.re2dmap", changed(map, mended[i][0], mended[i][1]));
        cr_expect_str_empty(check("m.re2dmap"), "%s", mended[i][1]);
    }
    save("m.re2dmap", changed(map, "'radius': 500", "'radius': 282"));
    HAS(check("m.re2dmap"), "LIGHT_BLEED");
    OK("re2dbake query m.re2dmap lightAt 220 40 60");
    cr_assert_gt(result("level"), 1.5);
    save("m.re2dmap", changed(changed(map, "'radius': 500", "'radius': 500, 'shadow': true"),
                              "'shadows': true", ""));
    HAS(check("m.re2dmap"), "or turn \"shadows\" on in \"lighting\"");
}

Test(findings, pillars_crates_and_glass_do_not_bleed)
{
    const char *lamp = "'lights': [{'x': 100, 'y': 200, 'h': 80, 'radius': 600}]";
    cr_assert_str_empty(check_hall(
        both(ring(150, 170, 210, 230, 0, 200), ring(50, 20, 300, 120, 0, 36)), lamp, ""));
    HAS(check_hall(wall(200, 0, 200, 380, 0, 200), lamp, ""), "LIGHT_BLEED");
    save("s.json",
         quoted("{'world': 'bleed.re2dmap', 'materials': {'glass': {'albedo': 'glass.png', "
                "'blend': 'translucent'}}, 'surfaces': [{'id': 'between', 'material': 'glass'}]}"));
    OK("cp $DEMO/textures/glass.png .");
    cr_assert_str_empty(check("s.json"));
}

#define PLAYER "--player 16,56,24"
#define START_AND_KEY                                                                              \
    "'spawns': [{'id': 'p', 'type': 'player', 'x': 50, 'y': 200}, {'id': 'key', 'type': 'item', "  \
    "'x': 700, 'y': 50}]"

Test(findings, the_key_behind_the_slit_cannot_be_reached)
{
    cr_assert_str_empty(check("slit.re2dmap"));
    HAS(check("slit.re2dmap " PLAYER),
        "warning NOT_WALKABLE: span 0 of cell \"ledge\" and spawn \"key\" cannot be walked to: "
        "portal \"slit\", at [200, 101], "
        "is 30 too narrow and 54 too low and a step 226 too high;");
    cr_assert_eq(cJSON_GetArraySize(at(parse(out), "player/reachedSpans")), 1);
}

Test(findings, an_obstacle_inside_a_room_is_measured)
{
    const struct {
        const char *walls;
        const char *says; /* NULL if the key is reached */
    } cases[] = {{both(wall(400, 0, 400, 300, 0, 200), wall(400, 320, 400, 400, 0, 200)),
                  "is 12 too narrow;"},
                 {both(wall(400, 0, 400, 300, 0, 200), wall(400, 332, 400, 400, 0, 200)),
                  "is just too narrow;"},
                 {both(wall(400, 0, 400, 300, 0, 200), wall(400, 333, 400, 400, 0, 200)), NULL},
                 {both(wall(300, 0, 400, 300, 0, 200), wall(415, 320, 500, 400, 0, 200)),
                  "is 7 too narrow;"},
                 {both(wall(300, 0, 400, 300, 0, 200), wall(421, 328, 500, 400, 0, 200)), NULL},
                 {wall(400, 0, 400, 400, 0, 30), "is a step 6 too high;"},
                 {wall(400, 0, 400, 400, 0, 24), NULL},
                 {wall(400, 0, 400, 400, 46, 200), "is 10 too low;"},
                 {wall(400, 0, 400, 400, 56, 200), NULL},
                 {wall(400, 0, 400, 400, 0, 200), "is in the way at [400,"},
                 /* An item in a corner is within arm's length; one behind a wall is not. */
                 {both(wall(699, 49, 699, 90, 0, 200), wall(699, 49, 740, 49, 0, 200)), NULL},
                 {ring(695, 45, 705, 55, 0, 200), "cannot be walked to"}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        const char *found = check_hall(cases[i].walls, START_AND_KEY, PLAYER);
        cr_expect(cases[i].says ? strstr(found, cases[i].says) != NULL : !found[0], "case %d: %s",
                  i, found);
    }
}

Test(findings, a_room_is_reached_through_a_shut_door_but_not_a_small_one)
{
    save("m.re2dmap", changed(sound_map(), "'id': 'door',", "'id': 'door', 'closed': true,"));
    const char *found = check("m.re2dmap --strict " PLAYER);
    cr_assert_eq(count_of(found, "\n"), 1);
    HAS(found, "info NO_PLAYER_SPAWN");
    HAS(check("m.re2dmap --player 22,56,24"), "span 0 of cell \"east\" cannot be walked to: portal "
                                              "\"door\", at [100, 50], is 4 too narrow;");
    HAS(check("m.re2dmap --player 16,90,24"), "portal \"door\", at [100, 50], is 10 too low;");
    HAS(check("m.re2dmap --player 16,101,24"), "the player fits nowhere");
    EXITS(2, "re2dbake check m.re2dmap --player 16,24,24");
    EXITS(2, "re2dbake check m.re2dmap --player 0,56,24");
    EXITS(2, "re2dbake check m.re2dmap --player 16,56");
}

Test(findings, a_player_must_fit_at_a_spawn)
{
    HAS(check_hall("", "'spawns': [{'id': 'p', 'type': 'player', 'x': 10, 'y': 200}]", PLAYER),
        "the player does not fit at spawn \"p\"");
    cr_assert_str_empty(
        check_hall("", "'spawns': [{'id': 'p', 'type': 'player', 'x': 17, 'y': 200}]", PLAYER));
}

Test(findings, stairs_and_slopes_are_climbed_unless_too_steep)
{
    const char *found = check("$SOURCE/fixtures/pinned/courtyard.json " PLAYER);
    cr_assert_eq(count_of(found, "warning"), 1, "%s", found);
    HAS(found, "\"chapel\" cannot be walked to: wall \"window\" is in the way");
    cr_assert_eq(cJSON_GetArraySize(at(parse(out), "player/reachedSpans")), result("spans") - 1);
    HAS(check("$SOURCE/fixtures/pinned/courtyard.json --player 12,56,6"), "is a step 2 too high");
}

Test(findings, a_pit_is_a_trap_unless_it_can_be_stepped_out_of)
{
    const char *map = load_text("pit.re2dmap");
    const char *found = check("pit.re2dmap --picture plan.png " PLAYER);
    cr_assert_eq(count_of(found, "\n"), 1, "%s", found);
    HAS(found, "warning NO_WAY_BACK: a player who drops 40 from span 0 of cell \"ledge\" into span "
               "0 of cell \"pit\"");
    const re2d_image plan = load_png("plan.png");
    const uint32_t *row = plan.pixels + plan.width * (plan.height / 2 + 100);
    cr_assert(row[plan.width / 4] == RE2D_HEX(0x2F6F6A) &&
              row[plan.width * 3 / 4] == RE2D_HEX(0x8A5A1E));
    cr_assert_neq(row[60], row[plan.width / 4], "the strip along the wall is not walkable");
    cr_assert_str_empty(check("pit.re2dmap --player 16,56,40"));
    /* Behind a railing it is no trap, but out of reach. */
    save("m.re2dmap", changed(map, "'bottom': -40, 'top': 0", "'bottom': -40, 'top': 30"));
    found = check("m.re2dmap " PLAYER);
    LACKS(found, "NO_WAY_BACK");
    HAS(found, "is a step 6 too high");
}

Test(findings, a_player_falls_out_where_the_body_passes)
{
    HAS(check("missing-wall.json " PLAYER),
        "warning FALLS_OUT: the player can walk off the world from span 0 of cell \"yard\", "
        "between [400, 16] and [400, 384]");
    const char *map = load_text("missing-wall.re2dmap");

    const struct {
        const char *wall;
        bool falls;
    } cases[] = {{wall(400, 0, 400, 400, 0, 24), true},
                 {wall(400, 0, 400, 400, 0, 25), false},
                 {wall(400, 0, 400, 367, 0, 160), true},
                 {wall(400, 0, 400, 368, 0, 160), false},
                 {wall(410, 0, 410, 400, 0, 160), false}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save("m.re2dmap", changed(map, "'walls': [", both("'walls': [", cases[i].wall)));
        cr_expect_eq(count_of(check("m.re2dmap " PLAYER), "FALLS_OUT"), cases[i].falls, "case %d",
                     i);
    }
}

Test(findings, a_slopes_side_is_too_narrow_for_path_finding)
{
    const char *found = check("ramp-side.re2dmap --strict");
    cr_assert_eq(count_of(found, "\n"), 1, "%s", found);
    HAS(found, "info NARROW_PORTALS");
    HAS(found, "through 256 portals at most 1 wide");
    save("m.re2dmap", changed(load_text("ramp-side.re2dmap"), "'axis':'x'", "'axis':'y'"));
    LACKS(check("m.re2dmap"), "NARROW_PORTALS");
}

Test(findings, each_of_a_heap_of_walls_flickers_with_the_first_that_differs)
{
    const char *equal = both(wall(100, 100, 200, 100, 0, 50), wall(100, 100, 200, 100, 0, 50));
    const char *odd = wall(150, 100, 250, 100, 0, 50);
    const char *found =
        check_hall(both(both(equal, odd), wall(100, 100, 200, 100, 0, 50)), "'name': ''", "");
    cr_assert_eq(count_of(found, "COPLANAR_OVERLAP"), 2, "%s", found);
    HAS(found, "wall \"w3\" overlaps wall \"w2\"");
}

Test(findings, dust2_raises_no_false_alarm)
{
    const char *found = check(both(corpus("data/re2d/dust2.re2dmap"), " " PLAYER));
    HAS(found, "the background shows over the walls of 89 sides");
    for (const char *const *code =
             RE2D_WORDS("BURIED", "LIGHT_BLEED", "FALLS_OUT", "NOT_WALKABLE", "NO_WAY_BACK");
         *code; code++)
        LACKS(found, *code);
}
