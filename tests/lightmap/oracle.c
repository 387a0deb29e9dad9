/* The baker beside the path tracer. The benchmark does the same for Dust2, which takes longer. */
#include "tests/lightmap/baking.h"
#include "tests/lightmap/path_tracer.h"

BAKING_SUITE(light_oracle);

static void expect_like_the_oracle(const re2d_scene *scene, const re2d_light_settings *settings)
{
    enum {
        TEXELS = 150,
        PATHS = 2048
    };

    const re2d_lightmap *map = baked(scene, settings);
    const path_tracer *tracer = path_tracer_new(&pool, scene, settings, engine_rays(scene), PATHS);
    double all = 0;
    double squares = 0;
    double sum = 0;
    const chosen_texels chosen = choose_texels(&pool, scene, map, TEXELS, &all);
    RE2D_EACH (c, chosen) {
        const double error = relative_error(luminance_of(map->texels.at[c->texel].light),
                                            trace_texel(tracer, map, c, PATHS, 1));
        squares += error * error;
        sum += error;
    }
    cr_assert_eq(chosen.count, TEXELS);
    cr_assert_leq(sqrt(squares / TEXELS), 0.02, "the RMS is %g", sqrt(squares / TEXELS));
    cr_assert_leq(fabs(sum / TEXELS), 0.005, "the bias is %g", sum / TEXELS);
}

Test(light_oracle, the_showcase_is_within_two_percent)
{
    const re2d_scene *scene = scene_at(SOURCE_ROOT "/fixtures/demo/courtyard.json");
    re2d_light_settings settings = by_day();
    add_lamps(&pool, scene->world, 0, &settings);
    settings.lamps.at[3].size = 12;
    add_lamp(&settings, (re2d_vec){120, 220, 150}, 500)->spot.present = true;
    expect_like_the_oracle(scene, &settings);
}
