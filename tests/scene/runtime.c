/* Where the engine's current release differs from its contract. */
#include "lib/output.h"
#include "light/lamps.h"
#include "scene/edit.h"
#include "tests/scene/drawing.h"

SCRATCH_SUITE(runtime);

/* Three rooms of 600 by 200 in a row, and so three regions. Portal 0 is at x = 600. */
static void save_row(const char *first_portal, const char *walls, const char *lamps)
{
    const char *span =
        "'spans': [{'bottom': 0, 'top': 100, 'floorColor': '#c0c0c0', 'lighting': {'level': 0.5}}]";
    const char *opening = "'openings': [{'bottom': 0, 'top': 100}]";
    save("m.re2dmap",
         quoted(re2d_format(
             &pool,
             "{'version': 1, 'lighting': {'shadows': true}, 'regionSize': 512, 'cells': ["
             "{'id': 'a', 'rect': [0, 0, 600, 200], %s}, {'id': 'b', 'rect': [600, 0, 600, 200], "
             "%s},"
             "{'id': 'c', 'rect': [1200, 0, 600, 200], %s}], 'portals': ["
             "{'id': 'ab', 'cellA': 'a', 'cellB': 'b', 'from': [600, 0], 'to': [600, 200], %s %s},"
             "{'id': 'bc', 'cellA': 'b', 'cellB': 'c', 'from': [1200, 0], 'to': [1200, 200], %s}],"
             "'walls': [%s], 'lights': [%s]}",
             span, span, span, first_portal, opening, opening, walls, lamps)));
}

static const char *wall_along_y(int32_t x, int32_t from, int32_t to, int32_t bottom, int32_t flags)
{
    return re2d_format(
        &pool,
        "{'id': 'w', 'from': [%d, %d], 'to': [%d, %d], 'bottom': %d, 'top': %d, 'flags': %d}", x,
        from, x, to, bottom, bottom + 100, flags);
}

static void save_scene(const char *members)
{
    save("s.json",
         quoted(re2d_format(&pool, "{'world': 'm.re2dmap', 'runtime': 'current', %s}", members)));
}

static void expect_spans(const char *arguments, int32_t by_contract, int32_t now)
{
    OK("re2dbake render %s -o a.png --size 32x18 --json --runtime contract", arguments);
    cr_expect_eq(result("visibleSpans"), by_contract, "%s: %g", arguments, result("visibleSpans"));
    OK("re2dbake render %s -o a.png --size 32x18 --json --runtime current", arguments);
    cr_expect_eq(result("visibleSpans"), now, "%s: %g", arguments, result("visibleSpans"));
}

Test(runtime, a_doorway_does_not_blink)
{
    save_row("", "", "");
    expect_spans("m.re2dmap --camera 598,100,48,0,0", 1, 3);
    expect_spans("m.re2dmap --camera 598,100,48,180,0", 1, 1);
    expect_spans("m.re2dmap --camera 600,100,48,180,0", 1, 2);
}

Test(runtime, sky_mirror_and_hint_portals_stop_sight_but_not_light)
{
    const char *lamp = "{'id': 'l', 'x': 590, 'y': 100, 'h': 50, 'radius': 100}";
    const char *cases[][2] = {{"'sky': true,", ""},
                              {"'mirror': true,", ""},
                              {"", wall_along_y(600, 10, 20, 500, RE2D_WALL_HINT)}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save_row(cases[i][0], cases[i][1], lamp);
        expect_spans("m.re2dmap --camera 300,100,48,0,0", 3, 1);
        OK("re2dbake query m.re2dmap lightAt 640 100 50 --runtime current");
        HAS(out, "0.75");
    }
    save_row("", wall_along_y(601, 10, 20, 500, RE2D_WALL_HINT), lamp);
    expect_spans("m.re2dmap --camera 300,100,48,0,0", 3, 3);
}

Test(runtime, regions_behind_shut_doors_and_occluders_are_hidden)
{
    save_row("", "", "");
    save_scene("'portalClosed': [{'id': 'bc'}], 'camera': {'x': 300, 'y': 100, 'h': 50, 'radius': "
               "1000, 'pitch': "
               "-80, 'projection': 'orthographic'}");
    expect_spans("s.json", 3, 2);
    save_row("", wall_along_y(1000, -2000, 2000, 0, RE2D_WALL_OCCLUDER), "");
    expect_spans("m.re2dmap --camera 300,100,48,0,0", 3, 2);
    save_row("", wall_along_y(1000, -2000, 300, 0, RE2D_WALL_OCCLUDER), "");
    expect_spans("m.re2dmap --camera 300,100,48,0,0", 3, 3);
}

Test(runtime, shadows_go_by_the_flag_for_rays_even_in_a_bake)
{
    for (int32_t flags = 4; flags <= 8; flags += 4) {
        save_row("", wall_along_y(120, 0, 200, 0, flags),
                 "{'id': 'l', 'x': 100, 'y': 100, 'h': 50, 'radius': 100, 'shadow': true}");
        OK("re2dbake bake m.re2dmap");
        for (int32_t i = 0; re2d_runtime_names[i]; i++) {
            const bool shadowed = flags == (i == RE2D_RUNTIME_CURRENT ? 4 : 8);
            OK("re2dbake query m.re2dworld lightAt 150 100 50 --runtime %s", re2d_runtime_names[i]);
            HAS(out, shadowed ? "0.5" : "0.75");
            OK("re2dbake render m.re2dworld -o a.png --size 9x9 --camera 150,100,48,0,-80 --view "
               "shadow-mask --runtime %s",
               re2d_runtime_names[i]);
            cr_expect_eq(load_png("a.png").pixels[40], shadowed ? RE2D_BLACK : RE2D_WHITE);
        }
    }
}

/* Shadow lamps in the middle of a room, each brighter than the one before. */
static const char *rising_lamps(int32_t count, int32_t x)
{
    re2d_buffer list = {.pool = &pool};
    for (int32_t i = 0; i < count; i++)
        re2d_put_format(&list,
                        "%s{'id': 'l%d.%d', 'x': %d, 'y': 100, 'h': 50, 'radius': 100, "
                        "'intensity': 0.%03d, 'shadow': true}",
                        i ? "," : "", x, i, x, i + 1);
    return re2d_buffer_text(&list);
}

static int32_t first_lamp_of(re2d_scene *scene, int32_t span)
{
    int32_t slots[RE2D_SPAN_LAMPS];
    re2d_scene_settle(scene);
    cr_assert_eq(re2d_selected_lamps(&scene->world->spans.at[span], slots), RE2D_SPAN_LAMPS);
    return slots[0];
}

Test(runtime, a_change_ranks_all_casters_but_only_the_spans_that_it_touches)
{
    save_row("", "", re2d_format(&pool, "%s, %s", rising_lamps(20, 300), rising_lamps(20, 1500)));
    save_scene("'time': 1");
    re2d_scene_file *file = load_scene("s.json");
    re2d_scene *scene = &file->scene;
    cr_assert(first_lamp_of(scene, 0) == 0 && first_lamp_of(scene, 2) == 20);
    cr_assert(re2d_is_caster(scene->world, 0) && !re2d_is_caster(scene->world, 39));
    re2d_scene_close_portal(scene, 0, true);
    cr_assert(first_lamp_of(scene, 0) == 0 && re2d_is_caster(scene->world, 0));

    re2d_scene_move_lamp(scene, 1, (const float[]){900, 100, 50});
    cr_assert(first_lamp_of(scene, 0) == 19 && first_lamp_of(scene, 2) == 20);
    int32_t casters[RE2D_CASTERS];
    cr_assert_eq(re2d_find_casters(scene->world, casters), RE2D_CASTERS);
    for (int32_t i = 0; i < RE2D_CASTERS; i++)
        cr_expect_eq(casters[i], 19 - i / 2 + i % 2 * 20, "of equals, the lower slot is first");
    re2d_scene_file_free(file);
}

Test(runtime, native_json_is_ranked_as_it_loads)
{
    save("n.json",
         quoted(re2d_format(
             &pool,
             "{'version': 1, 'portals': [], 'walls': [], 'cells': [{'x': 0, 'y': 0, 'w': 600, 'h': "
             "200, 'spans': [{'bottom': 0, 'top': 100}]}], 'lights': [%s]}",
             rising_lamps(20, 300))));
    save("s.json", quoted("{'world': 'n.json', 'runtime': 'current'}"));
    re2d_scene_file *file = load_scene("s.json");
    cr_assert(file->world.map.native && file->world.target == RE2D_TARGET_V6);
    cr_assert_eq(first_lamp_of(&file->scene, 0), 19);
    re2d_scene_file_free(file);
}

Test(runtime, check_says_where_the_lamps_would_jump)
{
    save_row("", "", rising_lamps(17, 300));
    OK("re2dbake check m.re2dmap 2>&1 | grep JUMP");
    HAS(out, "info[LAMPS_JUMP]: at the game's first change to any lamp, the current runtime gives "
             "lamp \"l300.16\"");
    OK("re2dbake check m.re2dmap --runtime current 2>&1 | grep JUMP");
    HAS(out, "warning[LAMPS_JUMP]: at the game's first change to a lamp there, the current runtime "
             "swaps lamps in 1 span");
    save_row("", "", replaced(rising_lamps(17, 300), "0.017", "0.0001"));
    OK("re2dbake check m.re2dmap --runtime current --json");
    LACKS(out, "LAMPS_JUMP");
}

Test(runtime, lamps_past_the_128th_light_and_cast_shadows)
{
    const char *camera = "'camera': {'x': 230, 'y': 60, 'pitch': -20, 'yaw': 20}";
    const char *lamp = "{'x': 300, 'y': 100, 'h': 40, 'radius': 200, 'shadow': true}";
    save_row("", wall_along_y(320, 90, 110, 0, 0), "");
    save_scene(re2d_format(&pool, "%s, 'lights': [%s]", camera, lamp));
    OK("re2dbake render s.json -o alone.png");
    save_scene(re2d_format(&pool, "%s, 'lights': [%s, %s]", camera, rising_lamps(300, 1500), lamp));
    OK("re2dbake render s.json -o last.png --json");
    cr_assert(result("lightOverflow") == 300 - 16 && result("lightSpanPairs") == 16 + 1);
    const re2d_image alone = load_png("alone.png");
    const re2d_image last = load_png("last.png");
    cr_assert_lt(pixels_off(&alone, &last, 0), 200, "only the far room differs");
    OK("re2dbake query s.json pixel 160 130 && re2dbake check s.json");
    EXITS(1, "re2dbake render s.json -o a.png --runtime contract");
}

Test(runtime, it_takes_more_materials_and_larger_textures_and_evicts_decals)
{
    const re2d_image wide = re2d_image_new(&pool, 4096, 1);
    re2d_diags diags = {0};
    cr_assert(re2d_save_image(NULL, "wide.png", &wide, &diags));
    re2d_diags_free(&diags);
    re2d_buffer materials = {.pool = &pool};
    re2d_buffer decals = {.pool = &pool};
    for (int32_t i = 0; i < 130; i++) {
        re2d_put_format(&materials, "%s'%d': {'albedo': 'wide.png'}", i ? "," : "", i);
        re2d_put_format(
            &decals, "%s{'surface': {'cell': 'a', 'kind': 'floor'}, 'material': '%d', 'life': %d}",
            i ? "," : "", i, i == 7);
    }
    save_row("", "", "");
    save_scene(re2d_format(&pool, "'materials': {%s}, 'decals': [%s]", re2d_buffer_text(&materials),
                           re2d_buffer_text(&decals)));
    OK("re2dbake info s.json");
    HAS(err, "DECAL_EVICTED");
    re2d_scene_file *file = load_scene("s.json");
    cr_assert_str_eq(file->scene.decals.at[7].material->name, "128");
    cr_assert_str_eq(file->scene.decals.at[0].material->name, "129");
    re2d_scene_file_free(file);
    EXITS(1, "re2dbake check s.json --runtime contract");
    HAS(err, "at most 2048 x 2048");
}

Test(runtime, a_topdown_camera_shows_the_contact_shadow_of_a_sprite)
{
    save_row("", "", "");
    OK("cp $DEMO/textures/bricks.png .");
    /* At one pixel a unit, the shadow's radii are 22 and 28.6. The sprite is above its foot. */
    save_scene("'lighting': {'enabled': false}, 'size': [101, 101], 'camera': {'mode': 'topdown', "
               "'x': 300, 'y': 100, 'h': 90, 'yaw': -90, 'orthoHeight': 101},"
               "'sprites': [{'texture': 'bricks.png', 'x': 300, 'y': 100, 'h': 0, 'width': 4, "
               "'height': 80}]");
    OK("re2dbake render s.json -o a.png --json");
    cr_assert(result("camera/near") == 1 && result("drawCalls") == 3 * 2 + 1);
    const re2d_image image = load_png("a.png");
    cr_expect_eq(*re2d_pixel(&image, 55, 55), RE2D_RGB(89, 89, 90)); /* 0.45 of 192, 0.55 of 5.1 */
    cr_expect_eq(*re2d_pixel(&image, 73, 50), RE2D_RGB(192, 192, 192));
    cr_expect_lt(re2d_channel(*re2d_pixel(&image, 50, 73), 0), 170);
    OK("re2dbake render s.json -o a.png --runtime contract");
    HAS(err, "warning[OTHER_RUNTIME]");
}

Test(runtime, a_project_sets_it_for_its_scenes)
{
    save_row("'sky': true,", "", "");
    save("s.json", quoted("{'world': 'm.re2dmap', 'camera': {'x': 300, 'y': 100}}"));
    save(
        "re2dbake.json",
        quoted(
            "{'version': 1, 'runtime': 'current', 'worlds': ['m.re2dmap'], 'scenes': ['s.json']}"));
    OK("re2dbake build && re2dbake render s.json -o now.png --runtime current");
    OK("re2dbake render s.json -o then.png && re2dbake compare build/s.png now.png");
    EXITS(1, "re2dbake compare build/s.png then.png");
}
