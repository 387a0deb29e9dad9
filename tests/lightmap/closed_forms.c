/* Light that can be worked out on paper. */
#include "tests/lightmap/baking.h"

BAKING_SUITE(light_forms);

static const double box[4][2] = {{0, 0}, {128, 0}, {128, 96}, {0, 96}};

static double lin(double shown)
{
    return pow(shown, 2.2);
}

static re2d_scene *open_ground(const char *walls, const char *sky)
{
    return scene_of(cell(0, 0, 512, 512, 0, 256), walls, sky);
}

Test(light_forms, open_ground_has_the_whole_sky_and_the_sun_by_its_cosine)
{
    const re2d_scene *scene = open_ground("", OPEN_SKY);
    re2d_light_settings settings = re2d_light_defaults();
    WITHIN(light_at(baked(scene, &settings), (re2d_vec){200, 300, 0}, UP)[1], 1, 0.001);
    settings.sky = 0.5F;
    settings.sun = (re2d_baked_sun){true, 100, 30, 1, {1, 0.5F, 0}, 1.5F};
    const re2d_rgb light = light_at(baked(scene, &settings), (re2d_vec){200, 300, 0}, UP);
    WITHIN(light[0], lin(0.5) + lin(1.5) / 2, 0.001);
    WITHIN(light[1], lin(0.5) + lin(0.75) / 2, 0.001);
    WITHIN(light[2], lin(0.5), 0.001);
}

Test(light_forms, a_scene_with_no_sky_has_no_light_from_it)
{
    const re2d_light_settings settings = re2d_light_defaults();
    const re2d_scene *scene = open_ground("", "'surfaces': [{'kind': 'ceiling', 'sky': true}]");
    cr_assert_eq(light_at(baked(scene, &settings), (re2d_vec){200, 300, 0}, UP)[2], 0);
}

Test(light_forms, the_foot_of_a_long_wall_has_half_the_sky)
{
    const char *wall = fence((const double[][2]){{0, 0}, {4096, 0}}, 2, 128, "#000000");
    const re2d_light_settings settings = re2d_light_defaults();
    const re2d_lightmap *map =
        baked(scene_of(cell(0, 0, 4096, 64, 0, 256), wall, OPEN_SKY), &settings);
    for (int32_t y = 4; y < 64; y += 8)
        WITHIN(light_at(map, (re2d_vec){2048, y, 0}, UP)[1], (1 + y / hypot(y, 128)) / 2, 0.01);
}

Test(light_forms, a_lamp_head_on_looks_as_it_did_live)
{
    const re2d_scene *scene = open_ground("", NO_SKY);
    re2d_light_settings settings = re2d_light_defaults();
    settings.bounces = 0;
    re2d_baked_lamp *lamp = add_lamp(&settings, (re2d_vec){260, 260, 0}, 300);
    lamp->intensity = 1.5F;
    lamp->color[2] = 0.5F;
    for (int32_t height = 60; height < 256; height += 60) {
        lamp->at[2] = (float)height;
        const re2d_rgb light = light_at(baked(scene, &settings), (re2d_vec){260, 260, 0}, UP);
        const double live = 1.5 * pow(1 - height / 300.0, 2);
        WITHIN(light[0], lin(live), 0.01);
        WITHIN(light[2], lin(live / 2), 0.01);
    }
}

Test(light_forms, a_glowing_closed_box_sums_its_bounces)
{
    re2d_scene *scene = scene_of(cell(0, 0, 128, 96, 0, 80), fence(box, 4, 80, "#c0c0c0"), NO_SKY);
    give_material(scene, 0, 6, re2d_material_default(), RE2D_HEX(0xffffff), RE2D_HEX(0x808080));
    const double reflected = lin(0xc0 / 255.0);
    re2d_light_settings settings = re2d_light_defaults();
    for (; settings.bounces >= 0; settings.bounces -= 3) {
        const double expected =
            lin(0x80 / 255.0) * (1 - pow(reflected, settings.bounces + 1)) / (1 - reflected);
        const re2d_lightmap *map = baked(scene, &settings);
        RE2D_EACH (texel, map->texels)
            WITHIN(texel->light[0], expected, 0.01);
        float air[3];
        cr_assert(re2d_light_in_air(map, scene->world, (const float[]){50, 40, 30}, air));
        WITHIN(air[1], expected, 0.01);
        WITHIN(re2d_span_light(map, 0)[2], expected, 0.01);
    }
}

Test(light_forms, a_spot_lights_its_cone_alone)
{
    const re2d_scene *scene = open_ground("", NO_SKY);
    re2d_light_settings settings = re2d_light_defaults();
    settings.bounces = 0;
    add_lamp(&settings, (re2d_vec){100, 100, 100}, 600)->spot =
        (re2d_baked_spot){true, .yaw_deg = 90, .pitch_deg = -45, 40, 0.25F};
    const re2d_lightmap *map = baked(scene, &settings);
    WITHIN(light_at(map, (re2d_vec){100, 200, 0}, UP)[0],
           lin(pow(1 - hypot(100, 100) / 600, 2)) * sqrt(0.5), 0.01);
    cr_assert_eq(light_at(map, (re2d_vec){100, 100, 0}, UP)[0], 0);
    cr_assert_eq(light_at(map, (re2d_vec){200, 100, 0}, UP)[0], 0);
}

static const char *wall_across(void)
{
    return fence((const double[][2]){{256, 0}, {256, 512}}, 2, 100, "#ffffff");
}

/* The wall's top lines up with the lamp's middle from x = 356. */
Test(light_forms, a_lamp_with_a_size_has_a_soft_edge_to_its_shadow)
{
    const re2d_scene *scene = open_ground(wall_across(), NO_SKY);
    re2d_light_settings settings = re2d_light_defaults();
    settings.bounces = 0;
    re2d_baked_lamp *lamp = add_lamp(&settings, (re2d_vec){156, 260, 200}, 2000);
    const re2d_lightmap *hard = baked(scene, &settings);
    lamp->size = 40;
    const re2d_lightmap *soft = baked(scene, &settings);
    const re2d_lightmap *clear = baked(open_ground("", NO_SKY), &settings);
    const re2d_vec edge = {356, 260, 0};
    const re2d_vec inside = {340, 260, 0};
    WITHIN(light_at(soft, edge, UP)[0], light_at(clear, edge, UP)[0] / 2, 0.06);
    cr_assert_eq(light_at(hard, inside, UP)[0], 0);
    cr_assert_gt(light_at(soft, inside, UP)[0], 0.05 * light_at(clear, inside, UP)[0]);
    cr_assert_eq(light_at(soft, (re2d_vec){300, 260, 0}, UP)[0], 0);
}

Test(light_forms, glass_tints_the_sun_and_a_hole_in_a_mask_lets_it_by)
{
    re2d_scene *scene = open_ground(wall_across(), OPEN_SKY);
    re2d_light_settings settings = re2d_light_defaults();
    settings.sky = 0;
    settings.bounces = 0;
    settings.sun = (re2d_baked_sun){true, 270, 30, 1, {1, 1, 1}, 1};
    const re2d_vec behind = {300, 260, 0};
    cr_assert_eq(light_at(baked(scene, &settings), behind, UP)[0], 0);
    re2d_material material = re2d_material_default();
    material.blend = RE2D_BLEND_MASKED;
    give_material(scene, 0, 1, material, 0, 0);
    WITHIN(light_at(baked(scene, &settings), behind, UP)[0], 0.5, 0.001);
    material.blend = RE2D_BLEND_TRANSLUCENT;
    material.opacity = 0.75F;
    give_material(scene, 0, 1, material, RE2D_HEX(0xff0000), 0);
    const re2d_rgb light = light_at(baked(scene, &settings), behind, UP);
    WITHIN(light[0], 0.5, 0.001);
    WITHIN(light[1], 0.125, 0.001);
}

Test(light_forms, ambient_light_is_the_authored_level_and_darker_in_corners)
{
    re2d_light_settings settings = re2d_light_defaults();
    settings.ambient = 0.5F;
    const re2d_lightmap *map = baked(open_ground(wall_across(), NO_SKY), &settings);
    WITHIN(light_at(map, (re2d_vec){100, 260, 0}, UP)[0], lin(0.5), 0.001);
    cr_assert_lt(light_at(map, (re2d_vec){252, 260, 0}, UP)[0], 0.8 * lin(0.5));
}

Test(light_forms, the_air_has_the_sun_head_on_and_the_mean_of_the_rest)
{
    const re2d_scene *scene = open_ground("", OPEN_SKY);
    re2d_light_settings settings = by_day();
    settings.bounces = 0;
    const re2d_lightmap *map = baked(scene, &settings);
    float air[3];
    cr_assert(re2d_light_in_air(map, scene->world, (const float[]){200, 200, 50}, air));
    WITHIN(air[0], 1.5, 0.01);
    cr_assert(!re2d_light_in_air(map, scene->world, (const float[]){200, 200, -50}, air));
}
