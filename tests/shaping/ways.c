/* Roads, rivers, and who can get where. */
#include "tests/shaping/island.h"

ISLAND_SUITE(ways);

#define TOWER                                                                                      \
    BARE_CONE ", 'edits': [{'circle': [88, 64, 8], 'flatten': 200}], 'objects': [{'name': "        \
              "'spawn-1', 'at': [88, 64]}, {'name': 'spawn-2', 'at': [60, 64]}]"
#define POND BARE_CONE ", 'edits': [{'circle': [88, 64, 2], 'flatten': -1}], 'objects': "
#define STRAIT                                                                                     \
    BARE_CONE ", 'ignore': ['UNFAIR', 'EDIT_OVERRIDDEN'], 'edits': [{'path': [[56, 0], [120, "     \
              "128]], 'width': 5, 'flatten': -2}"

static uint8_t mask_at(int32_t x, int32_t y)
{
    const re2dl_lattice lattice = re2dl_lattice_of(128, 128, 16);
    return load("l/landscape.mask.binary").at[RE2DL_ARRAY_HEADER + re2dl_index(&lattice, x, y)];
}

Test(ways, a_road_can_be_walked_through_woods_and_over_cliffs)
{
    for (int32_t climb = 1; climb <= 4; climb++) {
        const re2d_land *land = bake_recipe(re2d_format(
            &pool,
            CONE
            ", 'maxClimb': %d, 'seed': %d, 'ground': [], 'decorators': [{'id': 96, 'density': 1}], "
            "'objects': [{'name': 'mill', 'at': [58, 60]}, {'name': 'mine', 'at': [100, 70]}], "
            "'edits': [{'circle': [100, 70, 12], 'raise': 12}, {'road': {'from': 'mill', 'to': "
            "'mine'}, 'type': 'dirt'}]",
            climb, climb));
        const int32_t steps = walk_from(land, object_named(land, "mill"),
                                        RE2DL_DIRT)[re2dl_index(&land->lattice, 100, 70)];
        cr_expect(steps >= 42 && steps < 130, "%d steps with a climb of %d", steps, climb);
    }
}

Test(ways, a_road_that_cannot_be_made_says_why)
{
    expect_code(STRAIT
                ", {'road': {'from': 'a', 'to': 'b'}}], 'objects': [{'name': 'a', 'at': [70, "
                "64]}, {'name': 'b', 'at': [105, 64]}]",
                1, "warning", "ROAD_BLOCKED");
    expect_code(BARE_CONE
                ", 'maxClimb': 1, 'edits': [{'circle': [88, 64, 3], 'flatten': 240}, {'road': "
                "{'from': 'a', 'to': 'b'}}], 'objects': [{'name': 'a', 'at': [80, 64]}, "
                "{'name': 'b', 'at': [88, 64]}]",
                1, "warning", "ROAD_BLOCKED");
    expect_code(BARE_CONE
                ", 'edits': [{'road': {'from': 'well', 'to': 'wel'}}], 'objects': [{'name': "
                "'well', 'at': [80, 64]}]",
                1, "error", "NO_SUCH_OBJECT");
    HAS(out, "did you mean");
}

Test(ways, a_river_joins_the_ocean_between_banks_that_can_be_walked)
{
    for (const char *const *river =
             RE2D_WORDS("'from': [80, 60]", "'path': [[80, 60], [85, 90], [70, 120]]");
         *river; river++) {
        const re2d_land *land = bake_recipe(
            re2d_format(&pool, BARE_CONE ", 'maxClimb': 4, 'edits': [{'river': {%s}}]", *river));
        OK("re2dbake bake r.json -o l");
        cr_assert(mask_at(80, 60) & RE2DL_MASK_OCEAN, "%s", *river);
        int32_t steepest = 0;
        for (size_t at = 0; at < land->count; at++)
            for (int32_t i = 0; i < 6 && land->level[at] > RE2D_SEA_LEVEL; i++)
                steepest = RE2D_MAX(
                    steepest, land->level[at] - land->level[re2d_neighbour(&land->lattice, at, i)]);
        cr_expect_leq(steepest, 5, "%s: %d", *river, steepest);
    }
    cr_assert(mask_at(85, 90) & RE2DL_MASK_OCEAN);
    expect_code(BARE_CONE ", 'edits': [{'river': {'from': [5, 2]}}]", 1, "warning", "RIVER_DRY");
    expect_code(BARE_CONE ", 'edits': [{'river': {'path': [[5, 2], [-900, 2]]}}]", 1, "warning",
                "RIVER_DRY");
}

Test(ways, the_ocean_is_marked_only_for_a_recipe_that_knows_of_it)
{
    save_recipe(POND "[]");
    OK("re2dbake bake r.json -o l");
    cr_assert_not(mask_at(5, 2) & RE2DL_MASK_OCEAN);
    save_recipe(POND "[{'name': 'home', 'kind': 'spawn', 'at': [60, 64]}]");
    OK("re2dbake bake r.json -o l && re2dbake check l");
    cr_assert(mask_at(5, 2) & mask_at(0, 0) & RE2DL_MASK_OCEAN);
    cr_assert_eq(mask_at(88, 64) & (RE2DL_MASK_OCEAN | RE2DL_MASK_WATER), RE2DL_MASK_WATER);
    OK("re2dbake landscape init l s && re2dbake landscape publish s -o p && cmp "
       "{l,p}/landscape.mask.binary");
}

Test(ways, a_spawn_on_a_tower_is_found)
{
    expect_code(TOWER ", 'maxClimb': 6", 1, "warning", "SPAWNS_APART");
    expect_code(TOWER, 0, "info", "SPAWNS_APART");
    expect_code(
        STRAIT
        "], 'objects': [{'name': 'player1', 'at': [70, 64]}, {'name': 'player2', 'at': [105, 64]}]",
        0, "info", "SPAWNS_APART");
}

Test(ways, a_port_needs_the_ocean_and_a_spawn)
{
    expect_code(POND "[{'name': 'quay', 'kind': 'port', 'at': [91, 64]}]", 1, "warning",
                "PORT_LANDLOCKED");
    expect_code(POND "[{'name': 'port-1', 'at': [91, 64]}]", 0, "info", "PORT_LANDLOCKED");
    expect_code(STRAIT "], 'objects': [{'name': 'a', 'kind': 'port', 'at': [83, 64]}]", 1,
                "warning", "PORT_LANDLOCKED");
    HAS(out, "[85, 64]");
    const char *west = STRAIT "], 'objects': [{'name': 'spawn-1', 'at': [70, 64]}, {'name': 'b', "
                              "'kind': 'port', 'at': [91, 64]}";
    expect_code(re2d_format(&pool, "%s]", west), 1, "warning", "PORT_LANDLOCKED");
    const char *both = re2d_format(&pool, "%s, {'name': 'spawn-2', 'at': [105, 64]}", west);
    expect_code(re2d_format(&pool, "%s]", both), 1, "warning", "SPAWNS_APART");
    bake_recipe(re2d_format(&pool, "%s, {'name': 'a', 'kind': 'port', 'at': [85, 64]}]", both));
}
