/* Where pages and the engine's own light meet: creases, live lamps, and lights that do nothing. */
#include "tests/level/yard.h"

YARD_SUITE(mends);

/* A room of 200 by 100 in two cells with no portal, and these further walls. */
static void save_rooms(const char *walls, const char *scene)
{
    save("rooms.re2dmap",
         quoted(re2d_format(
             &pool,
             "{'version': 1, 'cells': ["
             "{'id': 'a', 'rect': [0, 0, 130, 100], 'spans': [{'bottom': 0, 'top': 60}]},"
             "{'id': 'b', 'rect': [130, 0, 70, 100], 'spans': [{'bottom': 0, 'top': 60}]}], "
             "'walls': ["
             "{'id': 'n', 'from': [0, 0], 'to': [200, 0], 'bottom': 0, 'top': 60},"
             "{'id': 's', 'from': [0, 100], 'to': [200, 100], 'bottom': 0, 'top': 60},"
             "{'id': 'w', 'from': [0, 0], 'to': [0, 100], 'bottom': 0, 'top': 60},"
             "{'id': 'e', 'from': [200, 0], 'to': [200, 100], 'bottom': 0, 'top': 60},"
             "{'id': 'cut', 'from': [130, 0], 'to': [130, 100], 'bottom': 0, 'top': 60}%s],"
             "'lighting': {'dynamic': true, 'shadows': true}}",
             walls)));
    save("rooms.json", quoted(re2d_format(&pool, "{'world': 'rooms.re2dmap', %s}", scene)));
}

#define OPEN_SKY                                                                                   \
    "'sky': {'color': '#fff'}, 'surfaces': [{'cell': 'a', 'kind': 'ceiling', 'sky': true}]"

typedef struct {
    uint32_t least;
    uint32_t most;
} greens;

static greens greens_from(const char *camera)
{
    OK("re2dbake render rooms.json --size 200x60 --camera %s -o a.png", camera);
    const re2d_image picture = load_png("a.png");
    greens found = {255, 0};
    for (int32_t i = 0; i < picture.width * picture.height; i++) {
        found.least = RE2D_MIN(found.least, re2d_channel(picture.pixels[i], 1));
        found.most = RE2D_MAX(found.most, re2d_channel(picture.pixels[i], 1));
    }
    return found;
}

Test(mends, a_t_junction_beside_a_sealed_room_has_no_line_on_either_side)
{
    save_rooms("", OPEN_SKY ", 'bakedLight': {}");
    const greens lit = greens_from("110,20,30,-45,0 --fov 15");
    cr_assert_gt(lit.least, lit.most * 0.85);
    cr_assert_eq(greens_from("150,20,30,-135,0 --fov 15").most, 0);
    /* The wall is off the grid, so one row of squares lies in both rooms. */
    OK("re2dbake bake -q rooms.json && re2dbake query rooms.level lightAt 150 50 30");
    cr_assert_eq(result("level"), 0);
}

Test(mends, a_wall_that_cuts_a_corner_off_has_no_outline)
{
    save_rooms(",{'id': 'bevel', 'from': [0, 48], 'to': [48, 0], 'bottom': 0, 'top': 60}",
               "'bakedLight': {'lamps': [{'x': 70, 'y': 60, 'h': 30, 'radius': 900}]}");
    cr_assert_gt(greens_from("70,70,30,-135,-10 --fov 60").least, 60);
    cr_assert_gt(greens_from("26,26,8,-135,-70 --fov 40").least, 60);
}

/* The first view is of the floor 3 units from the wall, on its bright side. */
Test(mends, the_line_at_the_foot_of_a_free_wall_is_narrow)
{
    save_rooms(",{'id': 'screen', 'from': [62, 20], 'to': [62, 80], 'bottom': 0, 'top': 60}",
               "'bakedLight': {'bounces': 0, 'lamps': [{'x': 80, 'y': 50, 'h': 55, 'radius': "
               "900}]}");
    const greens beside = greens_from("65,50,10,0,-89 --fov 5");
    cr_assert_gt(beside.least, beside.most * 0.9);
    cr_assert_eq(greens_from("60,50,10,0,-89 --fov 5").most, 0);
}

/* A dark hall with a gate and a window to a yard, and an attic that stands back on its roof. */
static void save_house(void)
{
    save("rooms.re2dmap",
         quoted("{'version': 2, 'rooms': ["
                "{'id': 'hall', 'rect': [0, 0, 300, 200], 'bottom': 0, 'top': 100},"
                "{'id': 'attic', 'rect': [0, 0, 300, 160], 'bottom': 110, 'top': 220},"
                "{'id': 'yard', 'rect': [-99, 200, 500, 400], 'bottom': 0, 'top': 300, "
                "'sky': true, 'wallTop': 100}], 'doors': ["
                "{'id': 'gate', 'between': ['hall', 'yard'], 'at': [250, 200], 'width': 30, "
                "'height': 40},"
                "{'id': 'hole', 'between': ['hall', 'yard'], 'at': [60, 200], 'width': 30, "
                "'height': 20, "
                "'sill': 20}], 'stairs': [{'id': 'up', 'rect': [20, 0, 200, 40], 'steps': 10, "
                "'base': 0, 'rise': 11}]}"));
    save("rooms.json", quoted("{'world': 'rooms.re2dmap', 'sky': {'color': '#fff'}, "
                              "'bakedLight': {'bounces': 0}}"));
}

Test(mends, a_rooms_outside_has_its_own_light_where_a_yard_sees_it)
{
    save_house();
    /* From over the roof, where no portal limits the view. Half of the sky lights a wall, and
       255 * 0.5^(1 / 2.2) is 186. */
    const greens outside = greens_from("150,190,170,-90,0 --fov 20");
    cr_assert(outside.least >= 182 && outside.most <= 190, "%u to %u", outside.least, outside.most);
}

Test(mends, the_skins_of_one_facade_are_all_on_one_side)
{
    save_house();
    OK("re2dbake bake -q rooms.json");
    const cJSON *skins = at(parse(load_text("rooms.level/bindings.json")), "ids/skins");
    int32_t count = 0;
    double sum = 0;
    RE2D_JSON_EACH (skin, skins)
        if (number(skin, "from/1") == 200) {
            count++;
            sum += number(skin, "normal/1");
        }
    cr_assert(count >= 5 && fabs(sum) == count, "%g of %d", sum, count);
}

/* The second lamp is in a part of a bright span that no baked light reaches. */
Test(mends, a_live_lamp_is_as_strong_in_the_dark_as_without_a_bake)
{
    static const char *const cameras[] = {"150,50,30,0,0 --fov 10", "30,50,30,180,0 --fov 10"};
    for (int32_t i = 0; i < RE2D_COUNT(cameras); i++) {
        uint32_t shown[2];
        for (int32_t baked = 0; baked < 2; baked++) {
            save_rooms(
                ",{'id': 'screen', 'from': [60, 0], 'to': [60, 100], 'bottom': 0, 'top': 60}",
                re2d_format(&pool,
                            "'lights': [{'id': 'b', 'x': 170, 'y': 50, 'h': 30, 'radius': 90},"
                            "{'id': 'a', 'x': 30, 'y': 50, 'h': 30, 'radius': 90}], %s",
                            baked ? "'bakedLight': {'live': '*', 'lamps': [{'x': 100, 'y': "
                                    "50, 'h': 30, 'radius': 400}]}"
                                  : "'spans': [{'cell': '*', 'lighting': {'level': 0}}]"));
            shown[baked] = greens_from(cameras[i]).most;
        }
        cr_assert(shown[0] > 50 && shown[1] == shown[0], "%u and %u", shown[0], shown[1]);
    }
}

Test(mends, less_span_light_keeps_the_picture_and_dims_only_what_moves)
{
    double light[2];
    greens shown[2];
    for (int32_t i = 0; i < 2; i++) {
        save_rooms("",
                   re2d_format(&pool, OPEN_SKY ", 'bakedLight': {'spanLight': %g}", i ? 0.25 : 1));
        shown[i] = greens_from("60,50,30,180,0 --fov 20");
        OK("re2dbake bake -q rooms.json && re2dbake query rooms.level lightAt 60 50 30");
        light[i] = result("g");
    }
    cr_assert_float_eq(light[1] / light[0], 0.25, 0.01);
    cr_assert_float_eq(shown[0].most, shown[1].most, 1.5);
}

Test(mends, a_light_that_can_do_nothing_is_a_located_warning)
{
    static const char *const cases[][2] = {
        {"'lamps': [{'x': 50, 'y': 50, 'h': 500}]", "is in no span"},
        {"'lamps': [{'x': 60, 'y': 50, 'h': 30, 'radius': 3}]", "no surface within"},
        {"'lamps': [{'x': 10, 'y': 10, 'h': 30}]", "walled in"},
        {"'lamps': [{'x': 60, 'y': 50, 'h': 30, 'spot': {'angle': 0.8}}]", "not radians"},
        {"'lamps': [{'x': 130, 'y': 50, 'h': 30}]", "both sides"},
        {"'lamps': [{'x': 60, 'y': 50, 'h': 60}]", "both sides"},
        {"'exposure': 5", "drowns"},
        {"'sun': {}", "no ceiling is sky"},
        {"'sun': {'elevation': -20}", "below the horizon"},
        {"'sky': 2", "it has none"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save_rooms(",{'id': 'p', 'from': [20, 0], 'to': [20, 20], 'bottom': 0, 'top': 60}"
                   ",{'id': 'q', 'from': [0, 20], 'to': [20, 20], 'bottom': 0, 'top': 60}",
                   re2d_format(&pool, "\n'bakedLight': {'ambient': 1, 'quality': 'draft', %s}",
                               cases[i][0]));
        EXITS(1, "re2dbake bake rooms.json --strict");
        HAS(err, "rooms.json:2:");
        HAS(err, "LIGHT_IDLE");
        HAS(err, cases[i][1]);
    }
}

Test(mends, a_baked_lamps_id_is_its_own)
{
    for (const char *const *id = RE2D_WORDS("'sun'", "'bulb'", "'torch'"); *id; id++) {
        vary_yard("clash.json", "'spot'", *id);
        EXITS(1, "re2dbake check clash.json");
        HAS(err, "ID_DUPLICATE");
    }
}

Test(mends, check_holds_only_live_lamps_to_the_engines_budgets)
{
    re2d_buffer lamps = {.pool = &pool};
    for (int32_t i = 0; i < 20; i++)
        re2d_put_format(&lamps, "%s{'x': %d, 'y': 50, 'h': 30}", i ? "," : "", 20 + i);
    for (int32_t live = 0; live < 2; live++) {
        save_rooms("", re2d_format(&pool, "'lights': [%s], 'bakedLight': {'quality': 'draft'%s}",
                                   re2d_buffer_text(&lamps), live ? ", 'live': '*'" : ""));
        OK("re2dbake check rooms.json");
        cr_assert_eq(strstr(err, "LAMP_DROPPED") != NULL, live);
    }
}

Test(mends, a_level_refuses_the_views_that_need_its_source)
{
    OK("re2dbake bake yard.json -o out");
    EXITS(1, "re2dbake render out --view lighting -o a.png");
    HAS(err, "the scene that it was baked from");
    EXITS(1, "re2dbake render out/scene.json --solo sun -o a.png");
    HAS(err, "the scene that it was baked from");
}

/* The view is of the corner in which the kitchen's skin meets its south wall. */
Test(mends, the_dark_behind_a_rooms_skin_draws_no_line_in_the_corner)
{
    save("rooms.re2dmap",
         quoted("{'version': 2, 'rooms': ["
                "{'id': 'tap', 'rect': [0, 0, 480, 320], 'bottom': 0, 'top': 128, 'wallTag': 't'},"
                "{'id': 'kitchen', 'rect': [480, 80, 160, 240], 'bottom': 0, 'top': 112}], "
                "'doors': [{'id': 'd', 'between': ['tap', 'kitchen'], 'width': 56}]}"));
    save("rooms.json", quoted("{'world': 'rooms.re2dmap', 'bakedLight': {'ambient': 1}}"));
    const greens corner = greens_from("520,280,56,135,0 --fov 5");
    cr_assert_gt(corner.least, corner.most * 0.9);
}
