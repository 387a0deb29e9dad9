/* Decals, sprites and materials that the game would not show as they were meant. */
#include "tests/scene/drawing.h"

SCRATCH_SUITE(scenery);

/* One wall across a door at x = 100, which is cut into two jambs and a lintel. */
static void save_door_with_decal(int32_t u, int32_t v, int32_t width)
{
    save(
        "m.re2dmap",
        quoted(
            "{'version': 1, 'cutWalls': true, 'cells': ["
            "{'id': 'a', 'rect': [0, 0, 100, 200], 'spans': [{'bottom': 0, 'top': 100}]},"
            "{'id': 'b', 'rect': [100, 0, 100, 200], 'spans': [{'bottom': 0, 'top': 100}]}],"
            "'walls': [{'id': 'mid', 'from': [100, 0], 'to': [100, 200], 'bottom': 0, 'top': 100}],"
            "'portals': [{'id': 'door', 'cellA': 'a', 'cellB': 'b', 'from': [100, 80], 'to': [100, "
            "120],"
            "'openings': [{'bottom': 0, 'top': 60}]}]}"));
    OK("cp $DEMO/textures/bricks.png .");
    save("s.json", quoted(re2d_format(&pool,
                                      "{'world': 'm.re2dmap', 'materials': {'m': {'albedo': "
                                      "'bricks.png'}}, 'camera': {'x': 1, 'y': 100, 'fov': 100},"
                                      "'decals': [{'surface': 'mid', 'material': 'm', 'u': %d, "
                                      "'v': %d, 'width': %d, 'height': 20}]}",
                                      u, v, width)));
}

Test(scenery, a_decal_on_a_cut_wall_is_one_decal)
{
    save_door_with_decal(10, 20, 30);
    OK("re2dbake bindings s.json -o b.json");
    cr_assert_eq(cJSON_GetArraySize(at(parse(load_text("b.json")), "decals")), 1);

    save_door_with_decal(50, 70, 100);
    OK("re2dbake bindings s.json -o b.json && re2dbake render s.json -o cut.png");
    const cJSON *decals = at(parse(load_text("b.json")), "decals");
    const double expected[][2] = {{50, 70}, {-70, 70}, {-30, 10}};
    cr_assert_eq(cJSON_GetArraySize(decals), 3);
    for (int32_t i = 0; i < 3; i++)
        cr_expect(number(cJSON_GetArrayItem(decals, i), "u") == expected[i][0] &&
                      number(cJSON_GetArrayItem(decals, i), "v") == expected[i][1],
                  "piece %d", i);
    save("m.re2dmap", replaced(load_text("m.re2dmap"), "true", "false"));
    OK("re2dbake render s.json -o whole.png");
    /* The door is below the rows that the decal is in. */
    OK("re2dbake compare cut.png whole.png --ignore 0,78,320,102 --tolerance 1 --max-pixels 20");
}

Test(scenery, check_finds_a_decal_off_its_surface_and_a_sprite_in_no_span)
{
    save_door_with_decal(200, 20, 30);
    save("s.json",
         replaced(
             load_text("s.json"), "\"decals\"",
             quoted(
                 "'sprites': [{'texture': 'bricks.png', 'x': 50, 'y': 50, 'h': 0, 'height': 300},"
                 "{'texture': 'bricks.png', 'x': 60, 'y': 50, 'h': 0, 'height': 30}], 'decals'")));
    OK("re2dbake check s.json 2>&1 | grep _OUTSIDE | cut -d: -f1,4");
    cr_assert_str_eq(out, "s.json: info[SPRITE_OUTSIDE]\ns.json: info[DECAL_OUTSIDE]\n");
}

Test(scenery, a_materials_name_has_the_engines_length)
{
    save("rooms.re2dmap", sound_map());
    OK("cp $DEMO/textures/bricks.png .");
    for (int32_t length = 63; length <= 64; length++) {
        save("s.json",
             quoted(re2d_format(
                 &pool,
                 "{'world': 'rooms.re2dmap', 'materials': {'%0*d': {'albedo': 'bricks.png'}}}",
                 length, 0)));
        EXITS(length - 63, "re2dbake info s.json");
    }
    HAS(err, "has 64 bytes; the engine takes 1 to 63");
}

Test(scenery, a_span_that_a_scene_has_moved_is_no_fault_of_the_bake)
{
    save("rooms.re2dmap", sound_map());
    save("s.json",
         quoted("{'world': 'rooms.re2dmap', 'spans': [{'id': 'east', 'heights': [30, 70]}]}"));
    OK("re2dbake check s.json --json");
    LACKS(out, "RENDERER_BAKE");
}
