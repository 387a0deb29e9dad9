/* A recipe's shapes and blends, and edits in a file of their own. */
#include "tests/shaping/island.h"

ISLAND_SUITE(shaping);

#define SOFT_CONE BARE_CONE ", 'ground': []"

static int32_t count_type(const re2d_land *land, int32_t type)
{
    int32_t count = 0;
    for (size_t i = 0; i < land->count; i++)
        count += re2d_vertex_at(land, i).type == type;
    return count;
}

static int32_t steepest_near(const re2d_land *land, int32_t x, int32_t y, int32_t radius)
{
    int32_t steepest = 0;
    for (int32_t v = y - radius; v <= y + radius; v++)
        for (int32_t u = x - radius; u <= x + radius; u++)
            for (int32_t i = 0; i < 6; i++)
                steepest =
                    RE2D_MAX(steepest, height_at(land, u, v) - height_at(land, u + re2dl_step_x(i),
                                                                         v + re2dl_step_y(i)));
    return steepest;
}

Test(shaping, a_path_is_as_wide_as_it_says_and_has_no_gaps)
{
    const re2d_land *land = bake_recipe(
        SOFT_CONE
        ", 'edits': [{'path': [[70, 64], [80, 64], [100, 64]], 'type': 'sand', 'raise': 2}]");
    cr_assert_eq(count_type(land, RE2DL_SAND), 31);
    cr_assert_eq(height_at(land, 80, 64), height_at(bake_recipe(SOFT_CONE), 80, 64) + 2);
    land = bake_recipe(SOFT_CONE
                       ", 'edits': [{'path': [[70, 64], [100, 64]], 'width': 2, 'type': 'sand'}]");
    cr_assert_eq(count_type(land, RE2DL_SAND), 33 + 2 * 32);
    land = bake_recipe(SOFT_CONE
                       ", 'objects': [{'name': 'a', 'at': [71, 50]}], 'edits': [{'path': [[71, "
                       "50], [84, 81], [103, 59]], 'width': 0.1, 'type': 'sand'}]");
    cr_assert_gt(
        walk_from(land, object_named(land, "a"), RE2DL_SAND)[re2dl_index(&land->lattice, 103, 59)],
        0);
}

Test(shaping, a_polygon_and_a_mask_cover_what_lies_in_them)
{
    const re2d_land *land =
        bake_recipe(SOFT_CONE ", 'edits': [{'polygon': [[70, 50], [90, 50], [90, 60], [80, 60], "
                              "[80, 70], [70, 70]], 'type': 'sand'}]");
    cr_assert_eq(count_type(land, RE2DL_SAND), 300);
    cr_assert_neq(vertex_at(land, 85, 65).type, RE2DL_SAND);
    save("m.pgm", "P2 4 4 255 0 0 0 0 0 255 0 0 0 0 0 0 0 0 0 0");
    land = bake_recipe(SOFT_CONE ", 'edits': [{'mask': 'm.pgm', 'flatten': 50}]");
    cr_assert_eq(height_at(land, 66, 48), 50);
    cr_assert_lt(height_at(land, 94, 48), 40);
    cr_assert_lt(height_at(land, 82, 80), 40);
}

Test(shaping, a_feathered_mean_is_level_and_no_pit)
{
    const re2d_land *before = bake_recipe(BARE_CONE);
    const re2d_land *land = bake_recipe(
        BARE_CONE ", 'edits': [{'circle': [70, 64, 4], 'flatten': 'mean', 'feather': 8}]");
    for (int32_t x = 66; x <= 74; x++)
        cr_assert_eq(height_at(land, x, 64), height_at(land, 70, 64));
    cr_assert_leq(abs(height_at(land, 70, 64) - height_at(before, 70, 64)), 1);
    cr_assert_leq(steepest_near(land, 70, 64, 14), 3);
    cr_assert_eq(height_at(land, 83, 64), height_at(before, 83, 64));
    land =
        bake_recipe(BARE_CONE ", 'edits': [{'circle': [70, 64, 2], 'raise': 24, 'feather': 11}]");
    cr_assert_eq(height_at(land, 70, 64), height_at(before, 70, 64) + 24);
    cr_assert_eq(height_at(land, 78, 64), height_at(before, 78, 64) + 12);
}

Test(shaping, smoothing_takes_the_edge_off_a_tower)
{
    const re2d_land *land = bake_recipe(
        BARE_CONE
        ", 'edits': [{'circle': [75, 64, 3], 'raise': 30}, {'circle': [75, 64, 12], 'smooth': 4}]");
    cr_assert_leq(steepest_near(land, 75, 64, 12), 6);
    cr_assert_gt(height_at(land, 75, 64), height_at(bake_recipe(BARE_CONE), 75, 64) + 8);
}

Test(shaping, a_flattened_lake_has_the_depth_that_was_asked_for)
{
    const re2d_land *land =
        bake_recipe(BARE_CONE ", 'edits': [{'circle': [88, 64, 5], 'flatten': -3}]");
    for (int32_t x = 83; x <= 93; x++)
        cr_assert_eq(height_at(land, x, 64), -3);
}

Test(shaping, a_file_of_edits_acts_where_it_is_named)
{
    OK("mkdir more && cp cone.png more/m.png");
    save("more/e.json",
         quoted("{'edits': [{'mask': 'm.png', 'grass': 1}, {'point': [80, 64], 'flatten': 20}]}"));
    const re2d_land *land =
        bake_recipe(BARE_CONE ", 'edits': [{'point': [80, 64], 'raise': 7}, 'more/e.json', "
                              "{'point': [80, 64], 'raise': 1}]");
    cr_assert_eq(height_at(land, 80, 64), 21);
    save_recipe(BARE_CONE ", 'edits': 'more/e.json'");
    OK("re2dbake bake r.json -o l --depfile l.d -q && re2dbake query l vertex 80 64");
    cr_assert_eq(result("height"), 20);
    HAS(load_text("l.d"), "more/e.json");
    save("more/e.json", quoted("{'edits': [\n{'point': [1, 1], 'raise': 20}]}"));
    EXITS(1, "re2dbake check r.json --strict");
    HAS(err, "more/e.json:2:1: warning[EDIT_OVERRIDDEN]");
    save("more/e.json", quoted("{'edits': ['e.json']}"));
    EXITS(1, "re2dbake check r.json");
    HAS(err, "more/e.json:1:12: error[FIELD]");
    EXITS(3, "rm more/e.json && re2dbake check r.json");
    HAS(err, "r.json:1:");
}

Test(shaping, what_makes_no_sense_is_refused)
{
    static const char *const cases[] = {
        "'edits': [{'path': [[1, 2]]}]",
        "'edits': [{'polygon': [[1, 2], [3, 4], [5]]}]",
        "'edits': [{'circle': [80, 64, 3], 'width': 2}]",
        "'edits': [{'circle': [80, 64, 3], 'flatten': 'median'}]",
        "'edits': [{'river': {}}]",
        "'edits': [{'river': {'from': [80, 64]}, 'raise': 1}]",
        "'edits': [{'road': {'from': 'a'}}]",
        "'decorators': [{'id': 129, 'within': [1, 2]}]",
        "'decorators': ['builtin']",
        "'landPerPlayer': 500",
        "'players': 2, 'landPerPlayer': 500, 'landTarget': 900",
        "'players': 2, 'objects': [{'name': 'spawn-9', 'at': [80, 64]}]"};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++)
        expect_code(re2d_format(&pool, CONE ", %s", cases[i]), 1, "error", "FIELD");
}

Test(shaping, hints_say_what_would_work)
{
    expect_code(CONE ", 'edits': [{'river': {'from': [80, 64], 'width': 3}}]", 1, "warning",
                "KEY_UNKNOWN");
    HAS(out, "goes beside");
    save_recipe(BARE_CONE);
    save("p.json", quoted("{'edits': [{'circle': [80, 64, 3], 'flatten': 'mean'}]}"));
    EXITS(1, "re2dbake bake r.json -o l && re2dbake landscape init l s && re2dbake landscape edit "
             "s p.json");
    HAS(err, "flatten to the mean");
    save("p.json", quoted("{'edits': [{'path': [[80, 60], [90, 70]], 'flatten': -2}]}"));
    EXITS(1, "re2dbake landscape edit s p.json");
    HAS(err, "less height or depth");
}

Test(shaping, an_edit_with_no_action_is_noted)
{
    expect_code(BARE_CONE ", 'edits': [{'circle': [80, 64, 3]}]", 0, "info", "EDIT_IDLE");
}

Test(shaping, a_decorator_needs_no_name)
{
    const re2d_land *land = bake_recipe(
        CONE ", 'decorators': [{'id': 96, 'density': 1}, {'id': 97}, {'id': 97, 'name': "
             "'ash'}], 'objects': [{'name': 'spawn-1', 'at': [70, 64]}]");
    cr_assert_str_eq(land->settings.catalogue[96].name, "decorator-96");
    cr_assert_str_eq(land->settings.catalogue[97].name, "ash");
    cr_assert(vertex_at(land, 70, 64).decorator == 0 && vertex_at(land, 72, 64).decorator == 96);
}
