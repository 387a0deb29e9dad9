#include "light/lamps.h"
#include "tests/support/oracle.h"
#include "tests/support/random_map.h"
#include "tests/support/support.h"
#include "world/geometry.h"
#include "world/query.h"

SCRATCH_SUITE(renderer);

static re2d_scene_file *load_random(uint32_t seed)
{
    save("map.re2dmap", random_map(&pool, seed));
    save("scene.json", random_scene(&pool, seed, SOURCE_ROOT "/fixtures/demo/textures"));
    return load_scene("scene.json");
}

static re2d_shot shot_of(const re2d_scene_file *file)
{
    return (re2d_shot){file->cameras.at[0].camera, file->size[0], file->size[1], RE2D_VIEW_FINAL,
                       .portable = false};
}

static re2d_image draw(const re2d_scene *scene, const re2d_shot *shot)
{
    re2d_frame *frame = re2d_frame_new(scene, shot);
    const re2d_picture picture = re2d_frame_picture(frame);
    const re2d_image image = re2d_picture_draw(&pool, &picture);
    re2d_frame_free(frame);
    return image;
}

static void expect_like_oracle(uint32_t first_seed)
{
    for (uint32_t seed = first_seed; seed < first_seed + 24; seed++) {
        re2d_scene_file *file = load_random(seed);
        const re2d_shot shot = shot_of(file);
        const re2d_image tuned = draw(&file->scene, &shot);
        const re2d_image plain = oracle_draw(&pool, &file->scene, &shot);
        const int64_t off = pixels_off(&tuned, &plain, 1);
        cr_expect_leq(off * 1000, (int64_t)shot.width * shot.height, "seed %u: %d pixels are off",
                      seed, (int)off);
        re2d_scene_file_free(file);
    }
}

Test(renderer, random_scenes_match_the_oracle)
{
    expect_like_oracle(1);
}

Test(renderer, more_random_scenes_match_the_oracle)
{
    expect_like_oracle(1001);
}

Test(renderer, every_view_is_the_same_on_each_kernel_and_in_any_band)
{
    for (uint32_t seed = 1; seed <= 39; seed++) {
        re2d_scene_file *file = load_random(seed);
        re2d_shot shot = shot_of(file);
        shot.view = seed % 3 ? (re2d_view)(seed % RE2D_VIEW_PLAN) : RE2D_VIEW_FINAL;
        const re2d_image whole = draw(&file->scene, &shot);
        const re2d_image banded = re2d_image_new(&pool, shot.width, shot.height);
        shot.portable = true;
        re2d_frame *frame = re2d_frame_new(&file->scene, &shot);
        for (int32_t y = 0; y < shot.height; y += 23)
            re2d_frame_draw(frame, (re2d_area){0, y, shot.width, RE2D_MIN(y + 23, shot.height)},
                            re2d_pixel(&banded, 0, y), NULL);
        cr_expect_eq(pixels_off(&whole, &banded, 0), 0, "seed %u", seed);
        re2d_frame_free(frame);
        re2d_scene_file_free(file);
    }
}

static void random_point(dice *d, const re2d_box *box, float point[3])
{
    for (int32_t axis = 0; axis < 3; axis++)
        point[axis] = (float)roll(d, box->low[axis] - 10, box->high[axis] + 10);
}

Test(renderer, accelerated_queries_match_a_scan)
{
    for (uint32_t seed = 1; seed <= 12; seed++) {
        re2d_scene_file *file = load_random(seed);
        const re2d_world *world = file->scene.world;
        const re2d_box box = re2d_world_box(world);
        dice d = {seed, 0};
        for (int32_t i = 0; i < 300; i++) {
            re2d_ray ray = {.last = 1, .wall_flag = RE2D_WALL_STOPS_RAYS};
            random_point(&d, &box, ray.from);
            random_point(&d, &box, ray.to);
            double nearest = 1;
            for (int32_t surface = 0; surface < re2d_surface_count(world); surface++) {
                const double t = oracle_hit(world, surface, re2d_vec_of(ray.from),
                                            re2d_sub(re2d_vec_of(ray.to), re2d_vec_of(ray.from)));
                nearest = t >= 0 && t < nearest ? t : nearest;
            }
            cr_assert_float_eq(re2d_trace(world, &ray).fraction, nearest, 1e-4, "seed %u, ray %d",
                               seed, i);
            cr_assert_eq(re2d_span_at(world, ray.from),
                         oracle_span_at(world, re2d_vec_of(ray.from)));
        }
        re2d_scene_file_free(file);
    }
}

Test(renderer, baked_tables_hold_for_any_state_of_the_doors)
{
    save("map.re2dmap", sound_map());
    OK("re2dbake bake map.re2dmap --quiet && re2dbake info map.re2dworld --json");
    cr_assert(result("tables/rows") > 0 && result("tables/darkRows") == 0);
    const char *scene = "{\"world\":\"map.re2dworld\",\"portalClosed\":[{\"id\":\"door\","
                        "\"closed\":%s}],\"spans\":[{\"id\":0,\"lighting\":{\"level\":0.2}}],"
                        "\"size\":[160,90],\"camera\":{\"x\":90,\"y\":52,\"h\":40,\"yaw\":170}}";
    re2d_image images[2];
    for (int32_t shut = 0; shut < 2; shut++) {
        save("scene.json", replaced(scene, "%s", shut ? "true" : "false"));
        re2d_scene_file *file = load_scene("scene.json");
        const re2d_shot shot = shot_of(file);
        const re2d_image plain = oracle_draw(&pool, &file->scene, &shot);
        images[shut] = draw(&file->scene, &shot);
        cr_assert_eq(file->world.light_state, RE2D_LIGHT_OK);
        cr_assert_leq(pixels_off(&images[shut], &plain, 1), 14);
        re2d_scene_file_free(file);
    }
    cr_assert_gt(pixels_off(&images[0], &images[1], 1), 2000);
}

Test(renderer, shadows_come_from_the_tables)
{
    save("map.re2dmap",
         replaced(sound_map(), "\"floorColor\": \"#806040\"", "\"lighting\": {\"level\": 0.2}"));
    re2d_scene_file *file = load_scene("map.re2dmap");
    const re2d_shot shot = {{{90, 52, 40}, 170, 0, 70, 4, 0}, 160, 90, .view = RE2D_VIEW_FINAL};
    const re2d_image shadowed = draw(&file->scene, &shot);
    file->world.shadows.lamps[0].rows.count = 0;
    const re2d_image unshadowed = draw(&file->scene, &shot);
    cr_assert_gt(pixels_off(&shadowed, &unshadowed, 1), 100);
    re2d_scene_file_free(file);
}
