/* Edits: each voids what it must, and none leaves anything behind. */
#include "light/lamps.h"
#include "scene/edit.h"
#include "tests/scene/drawing.h"
#include "tests/support/random_map.h"
#include "world/geometry.h"
#include "world/query.h"

#include <malloc.h>

SCRATCH_SUITE(edits);

static int32_t pick(dice *d, int32_t count)
{
    return re2d_floor_in(roll(d, 0, count), 0, RE2D_MAX(count - 1, 0));
}

static void edit_at_random(re2d_scene *scene, dice *d)
{
    const re2d_world *world = scene->world;
    const int32_t span = pick(d, world->spans.count);
    const re2d_box box = re2d_span_box(world, span);
    re2d_lamp lamp = re2d_lamp_default();
    lamp.shadow = true;
    lamp.radius = (float)roll(d, 40, 300);
    for (int32_t axis = 0; axis < 3; axis++)
        lamp.at[axis] = (float)roll(d, box.low[axis], box.high[axis]);
    switch (pick(d, 6)) {
    case 0:
        re2d_scene_close_portal(scene, pick(d, world->portals.count), pick(d, 2));
        break;
    case 1:
        re2d_scene_add_lamp(scene, &lamp);
        break;
    case 2:
        re2d_scene_change_lamp(scene, pick(d, 6), &lamp);
        break;
    case 3:
        re2d_scene_remove_lamp(scene, pick(d, 6));
        break;
    default:
        re2d_scene_set_heights(scene, span, box.low[2] + (float)roll(d, -10, 30),
                               box.high[2] - (float)roll(d, -10, 30));
    }
}

Test(edits, a_picture_after_any_edits_is_that_of_tables_made_afresh)
{
    for (uint32_t seed = 1; seed <= 10; seed++) {
        save("map.re2dmap", random_map(&pool, seed));
        save("scene.json", random_scene(&pool, seed, SOURCE_ROOT "/fixtures/demo/textures"));
        re2d_scene_file *file = load_scene("scene.json");
        re2d_scene *scene = &file->scene;
        const re2d_shot shot = {file->cameras.at[0].camera, 96, 54, .view = RE2D_VIEW_SHADOW_MASK};
        dice d = {seed, 1000};
        for (int32_t step = 0; step < 20; step++) {
            edit_at_random(scene, &d);
            const re2d_image edited = picture_of(scene, &shot);
            re2d_shadows_free(scene->shadows);
            re2d_world_index(scene->world);
            re2d_update_lamps(scene->world);
            const re2d_image afresh = picture_of(scene, &shot);
            cr_assert_eq(pixels_off(&edited, &afresh, 0), 0, "seed %u, step %d", seed, step);
        }
        re2d_scene_file_free(file);
    }
}

Test(edits, only_a_floor_that_moves_within_its_radius_voids_a_table)
{
    re2d_scene_file *file =
        two_rooms_with("'lights': [{'x': 20, 'y': 50, 'h': 50, 'radius': 30, 'shadow': true}]");
    re2d_scene *scene = &file->scene;
    const re2d_shadow_table *tables = scene->shadows->lamps;
    const uint64_t revision = scene->revision;
    cr_assert_not_null(re2d_scene_set_heights(scene, 1, 50, 40));
    cr_assert_eq(scene->revision, revision);
    cr_assert_null(re2d_scene_close_portal(scene, 0, true));
    cr_assert(tables[0].present && tables[1].present && scene->revision != revision);
    cr_assert_null(re2d_scene_set_heights(scene, 1, 10, 100));
    cr_assert(!tables[0].present && tables[1].present);
    re2d_scene_file_free(file);
}

Test(edits, moving_a_lamp_ten_thousand_times_takes_no_more_memory)
{
    re2d_scene_file *file = two_rooms_with("'time': 0");
    size_t settled = 0;
    for (int32_t i = 0; i < 10000; i++) {
        const float at[] = {(float)(5 + i % 190), 40, 60};
        cr_assert_null(re2d_scene_move_lamp(&file->scene, 0, at));
        re2d_lamp flash = re2d_lamp_default();
        flash.at[0] = flash.at[1] = flash.at[2] = 20;
        flash.life = 0.1F;
        cr_assert_eq(re2d_scene_add_lamp(&file->scene, &flash), 1);
        re2d_scene_prepare(&file->scene);
        re2d_scene_age(&file->scene, 0.2F);
        settled = i == 380 ? mallinfo2().uordblks : settled;
    }
    cr_assert_leq(mallinfo2().uordblks, settled + 16384);
    re2d_scene_file_free(file);
}

Test(edits, lives_run_out_over_several_steps_and_free_the_lowest_slot)
{
    re2d_scene_file *file = two_rooms_with(
        "'materials': {'m': {'albedo': '" SOURCE_ROOT "/fixtures/starter/textures/bricks.png'}},"
        "'decals': [{'surface': 0, 'material': 'm', 'life': 3}, {'surface': 1, 'material': 'm'}],"
        "'lights': [{'x': 9, 'y': 9, 'h': 9, 'life': 3}], 'time': 1");
    re2d_scene *scene = &file->scene;
    re2d_scene_age(scene, 1);
    cr_assert(scene->decals.count == 2 && re2d_scene_lamp(scene, 1));
    re2d_scene_age(scene, 1);
    cr_assert(scene->decals.count == 1 && !re2d_scene_lamp(scene, 1));
    re2d_decal decal = scene->decals.at[0];
    decal.surface = 2;
    cr_assert_eq(re2d_scene_add_decal(scene, &decal), RE2D_DECAL_PLACED);
    cr_assert(decal.slot == 0 && scene->decals.at[0].surface == 2);
    cr_assert_eq(scene->decals.at[1].surface, 1);
    re2d_scene_settle(scene);
    cr_assert(!re2d_span_has_lamp(&scene->world->spans.at[0], 1));
    re2d_scene_file_free(file);
}
