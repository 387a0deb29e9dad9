/* What keeps large jobs small gives the right results. The benchmark has the times. */
#include "light/lamps.h"
#include "light/shadow_rows.h"
#include "scene/edit.h"
#include "tests/scene/awkward_maps.h"
#include "tests/scene/drawing.h"
#include "tests/support/random_map.h"

SCRATCH_SUITE(growth);

static re2d_image with_tables(re2d_scene *scene, const re2d_shot *shot, bool doors_fixed)
{
    int32_t casters[RE2D_CASTERS];
    re2d_scene_settle(scene);
    re2d_shadows_free(scene->shadows);
    for (int32_t i = re2d_find_casters(scene->world, casters) - 1; i >= 0; i--)
        scene->shadows->lamps[casters[i]] =
            re2d_make_shadow_table(&scene->shadows->pool, scene->world,
                                   &scene->world->lamps[casters[i]], doors_fixed ? 0 : INT32_MAX);
    return picture_of(scene, shot);
}

Test(growth, both_kinds_of_table_give_the_same_shadows)
{
    for (uint32_t seed = 1; seed <= 40; seed++) {
        save("map.re2dmap", random_map(&pool, seed));
        save("scene.json", random_scene(&pool, seed, SOURCE_ROOT "/fixtures/demo/textures"));
        re2d_scene_file *file = load_scene("scene.json");
        const re2d_shot shot = {file->cameras.at[0].camera, 160, 90, .view = RE2D_VIEW_SHADOW_MASK};
        const re2d_image any_doors = with_tables(&file->scene, &shot, false);
        const re2d_image fixed = with_tables(&file->scene, &shot, true);
        cr_expect_eq(pixels_off(&any_doors, &fixed, 0), 0, "seed %u", seed);
        re2d_scene_file_free(file);
    }
}

Test(growth, a_large_bakes_tables_follow_its_doors)
{
    save("comb.re2dmap", comb_map(&pool, 300, 4));
    OK("re2dbake bake comb.re2dmap");
    re2d_scene_file *file = load_scene("comb.re2dworld");
    re2d_scene *scene = &file->scene;
    cr_assert(file->world.light_state == RE2D_LIGHT_OK && scene->shadows->lamps[0].doors_fixed);
    re2d_shot shot = shot_from(scene->world->lamps[0].at[0], 4, 60, 90);
    shot.view = RE2D_VIEW_SHADOW_MASK;
    const re2d_image open = picture_of(scene, &shot);
    for (int32_t portal = 0; portal < 300; portal += 2)
        re2d_scene_close_portal(scene, portal, true);
    const re2d_image shut = picture_of(scene, &shot);
    const re2d_image expected = with_tables(scene, &shot, false);
    cr_assert_eq(pixels_off(&shut, &expected, 0), 0);
    for (int32_t portal = 0; portal < 300; portal += 2)
        re2d_scene_close_portal(scene, portal, false);
    const re2d_image reopened = picture_of(scene, &shot);
    cr_assert_eq(pixels_off(&open, &reopened, 0), 0);
    cr_assert_gt(pixels_off(&open, &shut, 0), 500);
    re2d_scene_file_free(file);
}

Test(growth, any_doors_gives_a_large_lamp_the_released_table)
{
    save("comb.re2dmap", comb_map(&pool, 300, 1));
    OK("re2dbake bake --strict comb.re2dmap");
    HAS(err, "DOORS_FIXED");
    OK("re2dbake bake --any-doors comb.re2dmap && cksum <comb.re2dlight");
    cr_assert_str_empty(err);
    /* As 0.1.0 wrote it. */
    HAS(out, "1947579994 380176");
}

static double table_entries(const char *map)
{
    save("m.re2dmap", map);
    OK("re2dbake bake m.re2dmap --quiet && re2dbake info m.re2dworld --json");
    return result("tables/rows") + result("tables/blockers");
}

Test(growth, tables_list_no_open_door_and_nothing_that_the_lamp_does_not_reach)
{
    cr_assert_eq(table_entries(grid_map(&pool, 625, true, 2)), 0);
    cr_assert_eq(table_entries(grid_map(&pool, 625, false, 2)), 0);
    /* Each room has a floor, a ceiling and a wall, which one or two walls hide from a lamp. */
    cr_assert_leq(table_entries(comb_map(&pool, 500, 4)), 4 * 500 * 3 * 4);
}

Test(growth, what_shows_no_shadow_makes_no_table)
{
    save("m.re2dmap", grid_map(&pool, 16, true, 1));
    re2d_scene_file *file = load_scene("m.re2dmap");
    re2d_shadows_free(file->scene.shadows);
    re2d_shot shot = shot_from(9, 9, 40, 45);
    shot.view = RE2D_VIEW_DEPTH;
    picture_of(&file->scene, &shot);
    cr_assert(!file->scene.shadows->lamps[0].present);
    re2d_scene_file_free(file);
}

Test(growth, each_of_many_stale_ids_and_misspelt_keys_is_reported_at_its_place)
{
    save("m.re2dmap", hall_map(&pool, 400, "colour"));
    re2d_buffer entries = {.pool = &pool};
    for (int32_t i = 0; i < 100; i++)
        re2d_put_format(&entries, "%s{\"id\": \"w%d\", \"material\": null}", i ? "," : "", 350 + i);
    save("s.json", re2d_format(&pool, "{\"world\": \"m.re2dmap\", \"surfaces\": [%s]}",
                               re2d_buffer_text(&entries)));
    EXITS(1, "re2dbake info s.json --json");
    const cJSON *report = parse(out);
    cr_assert_eq(cJSON_GetArraySize(at(report, "diagnostics")), 400 + 46);
    cr_assert_str_eq(at(report, "diagnostics/399/pointer")->valuestring, "/walls/399/colour");
    cr_assert_str_eq(at(report, "diagnostics/400/pointer")->valuestring, "/surfaces/54");
    cr_assert_str_eq(at(report, "diagnostics/445/pointer")->valuestring, "/surfaces/99");
}
