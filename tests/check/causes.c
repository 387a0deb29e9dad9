/* One fault in a map of rooms gives one finding, at the line that is at fault. */
#include "tests/support/support.h"

TestSuite(causes, .init = enter_scratch, .fini = leave_scratch);

static const char *const house =
    "{'version': 2, 'player': {'radius': 16, 'height': 56, 'step': 24}, 'rooms': [\n"
    "{'id': 'hall', 'rect': [0, 0, 640, 240], 'bottom': 0, 'top': 128},\n"
    "{'id': 'loft', 'rect': [0, 0, 640, 240], 'bottom': 144, 'top': 288},\n"
    "{'id': 'court', 'rect': [0, 240, 640, 240], 'bottom': 0, 'top': 400},\n"
    "{'id': 'attic', 'rect': [640, 0, 100, 240], 'bottom': 144, 'top': 288}], 'doors': [\n"
    /* Line 6 */
    "{'id': 'porch', 'between': ['hall', 'court'], 'at': [540, 240], 'width': 64, 'height': 96},\n"
    "{'id': 'low', 'between': ['hall', 'court'], 'at': [60, 240], 'width': 48, 'height': 48, "
    "'sill': 40},\n"
    "{'id': 'high', 'between': ['loft', 'court'], 'at': [540, 240], 'width': 64, 'height': 56, "
    "'sill': 40},\n"
    "{'id': 'hatch', 'between': ['loft', 'attic'], 'width': 48},\n"
    "{'id': 'd1', 'between': ['court', 'a.cell'], 'width': 48, 'height': 80},\n"
    "{'id': 'd2', 'between': ['court', 'b.cell'], 'width': 50, 'height': 82}], 'stairs': [\n"
    /* Line 12 */
    "{'id': 'up', 'rect': [120, 160, 288, 80], 'axis': 'x', 'steps': 9, 'base': 0, 'rise': 16}],\n"
    "'solids': [{'id': 'well', 'rect': [290, 330, 60, 60], 'bottom': 0, 'top': 32}], 'groups': [\n"
    "{'id': 'a', 'include': 'cell.re2dmap', 'offset': [100, 480, 0]},\n"
    "{'id': 'b', 'include': 'cell.re2dmap', 'offset': [220, 480, 0]}],\n"
    "'spawns': [{'id': 'start', 'type': 'player', 'x': 60, 'y': 60}]}";

/* Returns the status of `check --strict` on the house with one change. */
static int32_t check_changed(const char *old, const char *new)
{
    save("cell.re2dmap",
         quoted("{'version': 2, 'rooms': [{'id': 'cell', 'rect': [0, 0, 120, 140], 'bottom': 0, "
                "'top': 96}], 'spawns': [{'id': 'monk', 'type': 'enemy', 'x': 80, 'y': 80}]}"));
    save("m.re2dmap", quoted(replaced(house, old, new)));
    return sh("re2dbake check m.re2dmap --strict");
}

Test(causes, all_that_lies_behind_an_obstacle_is_one_finding_at_the_obstacle)
{
    const struct {
        const char *old;
        const char *new;
        int32_t line;
        const char *says;
    } cases[] = {
        {"'width': 50, 'height': 82", "'width': 50, 'height': 50", 11,
         "room 'b.cell' and spawn 'b.monk' cannot be walked to: the opening of 'd2', at [280, "
         "480], is 6 too low"},
        {"'width': 50", "'width': 30", 11, "'d2', at [280, 480], is 2 too narrow"},
        {"'height': 96", "'height': 96, 'sill': 30", 6, "is a step 6 too high"},
        /* Neither the windows nor the well, though each is nearer to passable. */
        {"'at': [540, 240], 'width': 64, 'height': 96",
         "'at': [300, 240], 'width': 64, 'height': 96", 6,
         "room 'court', room 'a.cell', room 'b.cell', spawn 'a.monk' and 1 more cannot be "
         "walked to: the opening of 'porch'"},
        {"[290, 330, 60, 60], 'bottom': 0, 'top': 32", "[500, 240, 80, 30], 'bottom': 0, 'top': 70",
         6, "is 30 too low and a step 46 too high, onto 'well'"},
        {"[290, 330, 60, 60], 'bottom': 0, 'top': 32", "[500, 250, 80, 30], 'bottom': 0, 'top': 70",
         13, "'well'"},
        {"'steps': 9, 'base': 0, 'rise': 16", "'steps': 4, 'base': 0, 'rise': 36", 12,
         "the way onto 'up', at"},
        {"'steps': 9, 'base': 0, 'rise': 16", "'steps': 4, 'base': 0, 'rise': 36", 12,
         "is a step 12 too high"},
        {"'steps': 9", "'steps': 7", 12,
         "room 'loft' and room 'attic' cannot be walked to: 'up' ends at a height of 112, 32 below "
         "the floor of room 'loft'"},
        /* These lead nowhere near, so it is the loft that lacks a way. */
        {"'steps': 9", "'steps': 2", 3, "room 'loft' and room 'attic' cannot be walked to"}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        cr_expect_eq(check_changed(cases[i].old, cases[i].new), 1, "case %d", i);
        const char *first = strstr(err, "NOT_WALKABLE");
        const char *place = re2d_format(&pool, "m.re2dmap:%d:%d: warning[NOT_WALKABLE]",
                                        cases[i].line, cases[i].line == 13 ? 12 : 1);
        cr_expect(first && !strstr(first + 1, "NOT_WALKABLE") && strstr(err, place) &&
                      strstr(first, quoted(cases[i].says)),
                  "case %d: %s", i, err);
    }
}

Test(causes, a_place_or_its_obstacle_can_be_silenced)
{
    cr_assert_eq(check_changed("'attic'], 'width': 48", "'attic'], 'width': 33"), 0, "%s", err);
    cr_assert_str_empty(err);
    cr_assert_eq(check_changed("'attic'], 'width': 48", "'attic'], 'width': 20"), 1);
    save("m.re2dmap", replaced(load_text("m.re2dmap"), quoted("'id': 'attic',"),
                               quoted("'id': 'attic', 'ignore': ['NOT_WALKABLE'],")));
    OK("re2dbake check m.re2dmap --strict");
    cr_assert_eq(
        check_changed("'attic'], 'width': 48", "'attic'], 'width': 20, 'ignore': ['NOT_WALKABLE']"),
        0, "%s", err);
}

Test(causes, a_window_is_blocked_when_less_than_half_of_it_is_left)
{
    cr_assert_eq(check_changed("'at': [60, 240]", "'at': [300, 240]"), 1);
    HAS(err, quoted("m.re2dmap:7:1: warning[DOOR_BLOCKED]: 98% of door 'low' is blocked by stairs "
                    "'up'"));
    const char *const well = "[290, 330, 60, 60], 'bottom': 0, 'top': 32";
    cr_assert_eq(check_changed(well, "[30, 240, 60, 20], 'bottom': 0, 'top': 65"), 1);
    HAS(err, quoted("52% of door 'low' is blocked by solid 'well'"));
    cr_assert_eq(check_changed(well, "[30, 240, 60, 20], 'bottom': 0, 'top': 63"), 0, "%s", err);
}

Test(causes, a_group_that_overlaps_its_twin_is_blamed_at_its_offset)
{
    cr_assert_eq(check_changed("[220, 480, 0]", "[200, 480, 0]"), 1);
    HAS(err, "m.re2dmap:15:50: error[ROOM_OVERLAP]");
    HAS(err, "the \"offset\" of group \"b\"");
}

static int32_t times_said(const char *words)
{
    int32_t count = 0;
    for (const char *at = strstr(err, words); at; at = strstr(at + 1, words))
        count++;
    return count;
}

/* Three copies of a file, of which `cell` is the rooms and all after them. */
static int32_t check_copies(const char *cell)
{
    save("cell.re2dmap", quoted(re2d_format(&pool, "{'version': 2, 'rooms': %s}", cell)));
    save("m.re2dmap", quoted("{'version': 2, 'groups': [{'id': 'a', 'include': 'cell.re2dmap'}, "
                             "{'id': 'b', 'include': 'cell.re2dmap', 'offset': [500, 0]}, "
                             "{'id': 'c', 'include': 'cell.re2dmap', 'offset': [-500.5, 0]}]}"));
    return sh("re2dbake check m.re2dmap --strict");
}

#define ROOM "{'id': 'r', 'rect': [0, 0, 99, 99], 'bottom': 0, 'top': 99"

Test(causes, a_fault_in_a_file_that_is_included_thrice_is_told_once)
{
    const char *const cases[][2] = {
        {"[{'id': 'r', 'rect': [0, 0, 99, 99], 'bottom': 0, 'top': -9}]", "[SPAN_HEIGHT]"},
        {"[" ROOM ", 'wallTga': 'x'}]", "[KEY_MISSPELT]"},
        {"[" ROOM "}], 'doors': [{'id': 'd', 'between': ['r', 'q']}]", "[DOOR]"},
        {"[" ROOM "}, {'id': 'q', 'rect': [50, 0, 99, 99], 'bottom': 0, 'top': 99}]",
         "[ROOM_OVERLAP]"},
        {"[" ROOM "}], 'solids': [{'id': 's', 'rect': [200, 0, 9, 9], 'bottom': 0, 'top': 9}]",
         "[SOLID_OUTSIDE]"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        cr_expect_eq(check_copies(cases[i][0]), 1, "case %d", i);
        cr_expect_eq(times_said(cases[i][1]), 1, "case %d: %s", i, err);
    }
    cr_assert_eq(check_copies("[" ROOM "}], 'doors': [{'id': 'd', 'between': ['p', 'q']}, "
                              "{'id': 'e', 'between': ['r', 'q']}]"),
                 1);
    HAS(err, "\"a.p\"");
    HAS(err, "\"a.e\"");
}

Test(causes, a_tag_or_colour_that_nothing_takes_is_reported)
{
    const char *const cases[][2] = {{"'id': 'hall',", "floorTag"}, {"'id': 'hall',", "tag"},
                                    {"'id': 'hall',", "texture"},  {"'id': 'up',", "floorTag"},
                                    {"'id': 'well',", "sideTag"},  {"'id': 'porch',", "wallTag"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        const char *with = re2d_format(&pool, "%s '%s': 'x',", cases[i][0], cases[i][1]);
        cr_expect_eq(check_changed(cases[i][0], with), 1, "case %d", i);
        cr_expect_eq(times_said("warning[KEY_"), 1, "case %d: %s", i, err);
    }
    cr_assert_eq(check_changed("'id': 'hall',", "'id': 'hall', 'questTag': 'x',"), 0, "%s", err);
}

Test(causes, all_that_v2_cannot_carry_is_refused_at_once)
{
    check_changed("'id': 'hall',", "'id': 'hall', 'tags': ['tile'], 'ceilingTags': ['beam'],");
    save("m.re2dmap", replaced(load_text("m.re2dmap"), quoted("'id': 'low',"),
                               quoted("'id': 'low', 'areaPortal': true,")));
    EXITS(1, "re2dbake bake m.re2dmap --target v2");
    cr_assert_eq(times_said("cannot carry spawns"), 1, "%s", err);
    cr_assert_eq(times_said("cannot carry span tags"), 2, "%s", err);
    cr_assert_eq(times_said("cannot carry portal flags"), 1, "%s", err);
}

Test(causes, a_room_with_no_way_in_lacks_a_door)
{
    cr_assert_eq(check_changed("{'id': 'hatch', 'between': ['loft', 'attic'], 'width': 48},", ""),
                 1);
    HAS(err, "no door leads from a player's spawn to room \"attic\"");
    LACKS(err, "portal");
}
