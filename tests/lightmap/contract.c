/* What callers of the baker rely on: the same bytes, progress, limits, and shares that add up. */
#include "tests/lightmap/baking.h"
#include "tests/lightmap/path_tracer.h"
#include "tests/support/random_map.h"
#include "world/query.h"

#include <omp.h>

BAKING_SUITE(light_bakes);

static const re2d_scene *showcase(re2d_light_settings *settings)
{
    const re2d_scene *scene = scene_at(SOURCE_ROOT "/fixtures/demo/courtyard.json");
    *settings = by_day();
    settings->texel = 19;
    settings->ambient = 0.3F;
    add_lamps(&pool, scene->world, 0, settings);
    settings->lamps.at[0].size = 10;
    settings->lamps.at[4].spot = re2d_baked_lamp_defaults().spot;
    settings->lamps.at[4].spot.present = true;
    return scene;
}

static void expect_same_bytes(const re2d_lightmap *a, const re2d_lightmap *b)
{
    for (int32_t i = 0; i < RE2D_LIGHTMAP_ARRAYS; i++) {
        const re2d_lightmap_array left = re2d_lightmap_array_at(a, i);
        const re2d_lightmap_array right = re2d_lightmap_array_at(b, i);
        cr_assert(left.count > 0 && left.count == right.count, "array %d", i);
        cr_assert(!memcmp(left.items, right.items, (size_t)left.count * (size_t)left.words * 4),
                  "array %d differs", i);
    }
}

Test(light_bakes, bytes_depend_on_neither_threads_nor_kernel)
{
    re2d_light_settings settings;
    const re2d_scene *scene = showcase(&settings);
    for (int32_t draft = 0; draft < 2; draft++) {
        settings.quality = draft ? RE2D_LIGHT_DRAFT : RE2D_LIGHT_FINAL;
        settings.portable = false;
        omp_set_num_threads(1);
        const re2d_lightmap *first = baked(scene, &settings);
        omp_set_num_threads(5);
        expect_same_bytes(first, baked(scene, &settings));
        settings.portable = true;
        expect_same_bytes(first, baked(scene, &settings));
    }
}

typedef struct {
    float stop_at;
    float done;
    int32_t calls;
    bool orderly;
} listener;

static bool listen(void *user, const char *stage, float done)
{
    listener *l = user;
    l->orderly &= !strcmp(stage, "light") && done >= l->done && l->done < l->stop_at &&
                  omp_get_thread_num() == 0;
    l->done = done;
    l->calls++;
    return done < l->stop_at;
}

Test(light_bakes, progress_rises_to_one_and_can_cancel_at_any_point)
{
    re2d_light_settings settings;
    const re2d_scene *scene = showcase(&settings);
    listener l = {.stop_at = 2, .orderly = true};
    settings.progress = &(re2d_progress){listen, &l};
    omp_set_num_threads(3);
    baked(scene, &settings);
    cr_assert(l.orderly && l.done == 1 && l.calls > 8, "%g after %d", l.done, l.calls);
    const float stops[] = {0.001F, 0.05F, 0.2F, 0.5F, 0.96F, 1};
    for (int32_t i = 0; i < RE2D_COUNT(stops); i++) {
        l = (listener){.stop_at = stops[i], .orderly = true};
        re2d_lightmap map;
        re2d_diags diags = {0};
        cr_assert(!re2d_bake_light(scene, &settings, &map, &diags));
        cr_assert(l.orderly && !map.texels.count && !diags.list.count, "at %g", stops[i]);
    }
}

static void expect_refused(const re2d_scene *scene, const re2d_light_settings *settings,
                           const char *message, const char *field)
{
    re2d_lightmap map;
    re2d_diags diags = {0};
    cr_assert(!re2d_bake_light(scene, settings, &map, &diags));
    cr_assert(diags.list.count == 1 && diags.list.at[0].code == RE2D_D_LIMIT);
    HAS(diags.list.at[0].message, message);
    cr_assert_str_eq(diags.list.at[0].where.field, field);
    re2d_diags_free(&diags);
}

Test(light_bakes, too_many_texels_or_lamps_are_located_errors)
{
    const re2d_scene *scene = scene_of(cell(0, 0, 60000, 60000, 0, 100), "", OPEN_SKY);
    re2d_light_settings settings = by_day();
    settings.texel_at = RE2D_AT(NULL, "texel");
    settings.lamps_at = RE2D_AT(NULL, "lamps");
    expect_refused(scene, &settings, "56250000 texels, and the limit is 16000000", "texel");
    settings.texel = RE2D_MIN_LIGHT_TEXEL;
    expect_refused(scene, &settings, "57600000000 texels", "texel");
    RE2D_FILL(&pool, settings.lamps, RE2D_MAX_BAKED_LAMPS + 1);
    expect_refused(scene, &settings, "65537 lamps", "lamps");
}

Test(light_bakes, shares_add_up_and_a_solo_lamp_gives_its_own)
{
    re2d_light_settings settings;
    const re2d_scene *scene = showcase(&settings);
    const re2d_lightmap *map = baked(scene, &settings);
    const re2d_vec point = {200, 200, 0};
    const int32_t span = re2d_span_at(scene->world, (const float[]){200, 200, 60});
    const re2d_side side = {re2d_floor_surface(scene->world, span), false};
    const re2d_light_shares shares = re2d_explain_light(&pool, scene, &settings, map, side, point);
    cr_assert(shares.sky[0] > 0 && shares.bounce[0] > 0 && shares.ambient[0] > 0 &&
              shares.lamps.count >= 2);
    double sum =
        shares.sun[0] + shares.sky[0] + shares.glow[0] + shares.ambient[0] + shares.bounce[0];
    RE2D_EACH (share, shares.lamps)
        sum += share->light[0];
    float light[3];
    re2d_light_on(map, side, point, light);
    WITHIN(sum, light[0], 0.0001);
    settings.bounces = 0;
    settings.solo = shares.lamps.at[1].lamp;
    re2d_light_on(baked(scene, &settings), side, point, light);
    WITHIN(light[0], shares.lamps.at[1].light[0], 0.0001);
}

/* Over a batch of blocks, so that texels are numbered and joined across its end. */
Test(light_bakes, light_is_smooth_all_over_a_large_floor)
{
    re2d_light_settings settings = re2d_light_defaults();
    settings.bounces = 0;
    add_lamp(&settings, (re2d_vec){0, 0, 900}, 9000);
    const re2d_lightmap *map =
        baked(scene_of(cell(0, 0, 2400, 2400, 0, 1000), "", NO_SKY), &settings);
    cr_assert_eq(map->texels.count, 2 * 300 * 300);
    for (int32_t y = 7; y < 2396; y += 5) {
        const double distance = hypot(hypot(1001, y), 100);
        WITHIN(light_at(map, (re2d_vec){1001, y, 1000}, (re2d_vec){0, 0, -1})[0],
               pow(1 - distance / 9000, 4.4) * 100 / distance, 0.001);
        WITHIN(light_at(map, (re2d_vec){1001, y, 0}, UP)[0],
               pow(1 - hypot(hypot(1001, y), 900) / 9000, 4.4) * 900 / hypot(hypot(1001, y), 900),
               0.001);
    }
}

Test(light_bakes, random_scenes_get_finite_light_that_no_kernel_changes)
{
    for (uint32_t seed = 1; seed <= 12; seed++) {
        save("map.re2dmap", random_map(&pool, seed));
        save("scene.json", random_scene(&pool, seed, SOURCE_ROOT "/fixtures/demo/textures"));
        const re2d_scene *scene = scene_at("scene.json");
        re2d_light_settings settings = by_day();
        settings.quality = RE2D_LIGHT_DRAFT;
        add_lamps(&pool, scene->world, 0, &settings);
        const re2d_lightmap *map = baked(scene, &settings);
        settings.portable = true;
        const re2d_lightmap *again = baked(scene, &settings);
        cr_assert(!memcmp(map->texels.at, again->texels.at,
                          (size_t)map->texels.count * sizeof(re2d_texel)),
                  "seed %u", seed);
        bool sound = map->texels.count > 0;
        RE2D_EACH (texel, map->texels)
            sound &= luminance_of(texel->light) >= 0 && luminance_of(texel->light) < 1000;
        cr_assert(sound, "seed %u", seed);
    }
}

Test(light_bakes, a_world_smaller_than_a_texel_bakes)
{
    const re2d_light_settings settings = by_day();
    const re2d_scene *scene = scene_of(cell(0, 0, 0.5, 0.5, 0, 0.5), "", OPEN_SKY);
    WITHIN(light_at(baked(scene, &settings), (re2d_vec){0.2, 0.2, 0}, UP)[0],
           1 + sin(35 * RE2D_PI / 180), 0.001);
}
