/* Shares of land and resources, against a plain restatement of them. */
#include "tests/shaping/island.h"

ISLAND_SUITE(players);

#define WORKS                                                                                      \
    "'maxClimb': 4, 'space': 'heightmap', 'decorators': [{'id': 130, 'name': 'ore', 'near': "      \
    "'spawn-*', 'within': [6, 16], 'count': 5, 'spacing': 3}, 'built-in'], 'edits': [{'road': "    \
    "{'from': 'spawn-*', 'to': 'port-*'}}, {'road': {'from': 'spawn-*', 'to': 'spawn-*'}}"
#define ISLE "'heightmap': 'isle.png', 'size': [192, 192], 'seaLevel': '20%', 'shelf': 4"

static const re2d_land_object *numbered(const re2d_land *land, const char *kind, int32_t player)
{
    return object_named(land, re2d_format(&pool, "%s-%d", kind, player + 1));
}

static int32_t steps_to(const re2d_land *land, const int32_t *steps, const re2d_land_object *object)
{
    return steps[re2dl_index(&land->lattice, object->x, object->y)];
}

static void expect_level(const re2d_land *land, const re2d_land_object *object)
{
    for (int32_t i = 0; i < 6; i++) {
        const int32_t beside =
            height_at(land, object->x + re2dl_step_x(i), object->y + re2dl_step_y(i));
        cr_expect(beside < 0 || beside == height_at(land, object->x, object->y), "%s",
                  object->name);
    }
}

/* Checks the report of r.json, which `land` was baked from. */
static void expect_fair(const re2d_land *land, int32_t players, int32_t ore)
{
    OK("re2dbake check r.json --strict --json");
    const int32_t *steps[RE2D_MAX_PLAYERS];
    int32_t shares[RE2D_MAX_PLAYERS] = {0};
    for (int32_t p = 0; p < players; p++)
        steps[p] = walk_from(land, numbered(land, "spawn", p), -1);
    int32_t total = 0;
    for (size_t i = 0; i < land->count; i++) {
        int32_t first = -1;
        for (int32_t p = 0; p < players; p++)
            first = steps[p][i] >= 0 && (first < 0 || steps[p][i] < steps[first][i]) ? p : first;
        shares[RE2D_MAX(first, 0)] += first >= 0;
        total += first >= 0;
    }
    const cJSON *report = parse(out);
    for (int32_t p = 0; p < players; p++) {
        const cJSON *spawn = at(report, re2d_format(&pool, "spawns/%d", p));
        int32_t rival = INT32_MAX;
        for (int32_t other = 0; other < players; other++) {
            const int32_t apart = steps_to(land, steps[p], numbered(land, "spawn", other));
            rival = apart > 0 ? RE2D_MIN(rival, apart) : rival;
            cr_assert_leq(shares[p] - shares[other], 0.15 * total / players);
        }
        cr_assert_eq(number(spawn, "land"), shares[p]);
        cr_assert_eq(number(spawn, "resources/ore"), ore);
        cr_assert(rival == INT32_MAX ? cJSON_IsNull(at(spawn, "toRival"))
                                     : number(spawn, "toRival") == rival);
        cr_assert_gt(rival, sqrt(shares[p]) / 2);
        const int32_t to_port = steps_to(land, steps[p], numbered(land, "port", p));
        cr_assert(to_port > 0 && number(spawn, "toPort") <= to_port);
        expect_level(land, numbered(land, "spawn", p));
        expect_level(land, numbered(land, "port", p));
    }
}

Test(players, get_equal_land_and_ore_with_roads_and_a_river)
{
    expect_fair(bake_recipe(ISLE ", 'players': 4, " WORKS ", {'river': {'from': [52, 50]}}]"), 4,
                5);
    OK("re2dbake bake r.json -o one --threads 1 && re2dbake bake r.json -o three --threads 3 && "
       "diff "
       "-r one three && re2dbake check one");
    expect_fair(bake_recipe(ISLE ", 'players': 7, 'seed': 5"), 7, 6);
    expect_fair(bake_recipe(ISLE ", 'players': 1"), 1, 6);
}

Test(players, eight_share_iceland)
{
    OK("cp %s .", corpus("data/heightmaps/iceland_500x289_g8.png"));
    expect_fair(
        bake_recipe("'heightmap': 'iceland_500x289_g8.png', 'seaLevel': 51, 'players': 8, " WORKS
                    ", {'river': {'from': [235, 150]}}]"),
        8, 5);
    expect_fair(bake_recipe("'heightmap': 'iceland_500x289_g8.png', 'players': 8"), 8, 6);
}

Test(players, those_far_from_the_sea_are_named)
{
    OK("re2dbake check cone.png --size 256x256 --sea-level 0 --players 4 --json");
    cr_assert_null(strstr(out, "PORT_FAR"));
    OK("re2dbake check cone.png --size 256x256 --sea-level 0 --players 24 --json");
    HAS(out, "has no coast that suits a port");
    HAS(out, "steps to a port, and");
}

Test(players, the_manuals_recipe_is_fair)
{
    OK("sed -n '/^```json$/,/^```$/{/^```/!p}' $SOURCE/docs/shaping.md >r.json && re2dbake check "
       "r.json --strict --json");
    cr_assert(result("shareSpread") <= 0.15 && result("spawns/3/resources/ore") == 8);
}

Test(players, equal_islands_are_all_used)
{
    const re2d_land *land = bake_recipe(
        CONE ", 'ignore': ['EDIT_OVERRIDDEN'], 'shelf': 2, "
             "'players': 2, 'edits': [{'path': [[56, 0], [120, 128]], 'width': 5, 'flatten': -2}]");
    cr_assert_eq(
        steps_to(land, walk_from(land, numbered(land, "spawn", 0), -1), numbered(land, "spawn", 1)),
        -1);
    expect_fair(land, 2, 6);
}

Test(players, land_for_each_sets_the_target)
{
    OK("re2dbake check isle.png --players 3 --land-per-player 3000 --json");
    cr_assert_float_eq(result("land"), 9000, 90);
}

Test(players, too_many_are_told_how_much_room_they_need)
{
    expect_code(BARE_CONE ", 'players': 64", 1, "error", "NO_ROOM_FOR_PLAYERS");
    HAS(out, "room for 64 takes 12800 walkable vertices");
}

Test(players, unequal_shares_warn_unless_the_recipe_is_as_released)
{
    const char *spawns = BARE_CONE
        ", 'objects': [{'name': 'spawn-1', 'at': [88, 64]}, {'name': 'spawn-2', 'at': [60, 64]}]";
    expect_code(spawns, 0, "info", "UNFAIR");
    expect_code(re2d_format(&pool, "%s, 'maxClimb': 9", spawns), 1, "warning", "UNFAIR");
    expect_code("'heightmap': 'cone.png', 'size': [128, 128], 'seaLevel': '50%', 'players': 1", 1,
                "warning", "UNFAIR");
    HAS(out, "parasites");
}

Test(players, resources_keep_their_distance_count_and_spacing)
{
    const char *rule =
        CONE ", 'objects': [{'name': 'camp', 'at': [70, 64]}], 'decorators': [{'id': 40, "
             "'near': 'camp', 'within': [5, 9], 'spacing': 4, 'height': [0, 24], 'count'";
    const re2d_land *land =
        bake_recipe(re2d_format(&pool, "%s: 4}, {'id': 5, 'count': 77}]", rule));
    re2d_ints found = {0};
    int32_t others = 0;
    for (size_t i = 0; i < land->count; i++) {
        others += land->decorator[i] == 5;
        if (land->decorator[i] != 40)
            continue;
        const int32_t x = re2d_x_of(land, i);
        const int32_t y = re2d_y_of(land, i);
        const int32_t steps = re2dl_distance(x - 70, y - 64);
        cr_assert(steps >= 5 && steps <= 9 && height_at(land, x, y) <= 24);
        RE2D_EACH (other, found)
            cr_assert_geq(re2dl_distance(x - re2d_x_of(land, (size_t)*other),
                                         y - re2d_y_of(land, (size_t)*other)),
                          4);
        RE2D_PUSH(&pool, found, (int32_t)i);
    }
    cr_assert(found.count == 4 && others == 77);
    expect_code(re2d_format(&pool, "%s: 40}]", rule), 1, "warning", "TOO_FEW_PLACED");
}

Test(players, a_ring_of_obstacles_leaves_a_way_out)
{
    const re2d_land *land =
        bake_recipe(CONE ", 'objects': [{'name': 'camp', 'at': [70, 64]}], 'decorators': "
                         "[{'id': 140, 'near': 'camp', 'within': [4, 6], 'density': 1}]");
    cr_assert_gt(re2d_count_land(land).groups[4], 45);
    cr_assert_gt(
        walk_from(land, object_named(land, "camp"), -1)[re2dl_index(&land->lattice, 100, 64)], 0);
}

Test(players, the_territory_view_draws_the_shares_of_a_recipe_a_bake_and_a_state)
{
    save_recipe(
        BARE_CONE
        ", 'objects': [{'name': 'spawn-1', 'at': [68, 64]}, {'name': 'spawn-2', 'at': [108, 64]}]");
    OK("re2dbake bake r.json -o l && re2dbake landscape init l s && for x in r.json l s; do "
       "re2dbake "
       "render $x --view territory --size 100x80 -o $x.png; done && cmp r.json.png l.png && cmp "
       "l.png s.png");
    const re2d_image image = load_png("l.png");
    const uint32_t west = *re2d_pixel(&image, 40, 45);
    const uint32_t east = *re2d_pixel(&image, 60, 45);
    cr_assert(re2d_channel(west, 0) > re2d_channel(west, 2) + 60 &&
              re2d_channel(east, 2) > re2d_channel(east, 0) + 60);
    EXITS(2, "re2dbake render cone.png --view territory -o none.png");
}
