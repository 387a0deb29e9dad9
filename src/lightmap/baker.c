/* Sets a bake up, within its limits, and shares its work out among threads. */
#include "lightmap/baker.h"

#include "base/cpu.h"
#include "world/query.h"

/* The least share of the bake between two reports. */
#define REPORT_STEP (1.0F / 512)

static void report(re2d_baker *baker, float done)
{
    if (done < baker->reported + REPORT_STEP)
        return;
    baker->reported = done;
    if (!re2d_tell_progress(baker->settings->progress, "light", RE2D_MIN(done, 1.0F)))
        __atomic_store_n(&baker->cancelled, true, __ATOMIC_RELAXED);
}

/* Items differ a hundredfold in cost, so threads meet only at the end of a stage. The caller's
   thread reports between its own items. */
void re2d_share_out(re2d_baker *baker, re2d_light_work work, const void *context, int32_t count,
                    float share)
{
    int32_t taken = 0;
#pragma omp parallel if (count > 8)
    {
        re2d_light_scratch scratch = {0};
        while (!__atomic_load_n(&baker->cancelled, __ATOMIC_RELAXED)) {
            const int32_t item = __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED);
            if (item >= count)
                break;
#pragma omp master
            report(baker, baker->done + share * ((float)item / (float)count));
            work(baker, context, item, &scratch);
        }
        re2d_pool_free(&scratch.pool);
    }
    baker->done += share;
    if (!baker->cancelled)
        report(baker, baker->done);
}

void re2d_add_texel(const re2d_baker *baker, const re2d_light_tile *tile, int32_t texel,
                    re2d_bundle *bundle)
{
    const re2d_texel_place *place = &baker->layout.places.at[texel];
    re2d_bundle_add(bundle,
                    re2d_sheet_point(&baker->faces.sheets.at[tile->sheet],
                                     tile->corner[0] + (double)place->low[0],
                                     tile->corner[1] + (double)place->low[1]),
                    place->size, place->shape < 0 ? NULL : &baker->layout.shapes.at[place->shape]);
}

void re2d_bundle_tile(const re2d_baker *baker, const re2d_light_tile *tile, re2d_bundle *bundle)
{
    re2d_bundle_begin(bundle, &baker->faces.sheets.at[tile->sheet], tile->sheet, tile->side);
    for (int32_t i = 0; i < tile->count; i++)
        re2d_add_texel(baker, tile, tile->first + i, bundle);
    re2d_bundle_end(bundle);
}

int32_t re2d_span_before(const re2d_baker *baker, re2d_vec point, re2d_vec normal)
{
    float at[3];
    re2d_store_vec(
        at, re2d_in_units(&baker->faces, re2d_along(point, normal, RE2D_SNAP * baker->faces.slop)));
    return re2d_span_at(baker->scene->world, at);
}

static bool texels_fit(const re2d_baker *baker, re2d_diags *diags)
{
    const double count = re2d_count_squares(&baker->faces);
    if (count <= RE2D_MAX_LIGHT_TEXELS)
        return true;
    const double texel = baker->settings->texel;
    re2d_report(diags, RE2D_D_LIMIT, baker->settings->texel_at,
                "with a texel of %g the light needs at least %.0f texels, and the limit is %d",
                texel, count, RE2D_MAX_LIGHT_TEXELS);
    /* With room for the sides that are not counted yet. */
    return re2d_hint(diags, "raise \"texel\" to about %g",
                     ceil(4 * texel * sqrt(1.5 * count / RE2D_MAX_LIGHT_TEXELS)) / 4);
}

/* Two squares follow the lightmap's: one of black, and one that asks for a closer look. */
static void aim_at_charts(re2d_baker *baker)
{
    const re2d_lightmap *map = baker->map;
    const re2d_target black = {.first = map->squares.count};
    const re2d_target closer = {.first = map->squares.count + 1};
    int32_t *squares = RE2D_NEW(&baker->pool, int32_t, map->squares.count + 2);
    memcpy(squares, map->squares.at, (size_t)map->squares.count * sizeof *squares);
    squares[black.first] = map->texels.count;
    squares[closer.first] = RE2D_NO_TEXEL;
    re2d_target *targets =
        RE2D_NEW(&baker->pool, re2d_target, map->charts.count - RE2D_IN_DOUBT) - RE2D_IN_DOUBT;
    targets[RE2D_IN_DOUBT] = closer;
    targets[RE2D_MISSED] = black;
    for (int32_t i = 0; i < map->charts.count; i++) {
        const re2d_chart *chart = &map->charts.at[i];
        const re2d_target plain = {chart->first_square, chart->size[0], -1};
        targets[i] = baker->faces.faces.at[i / 2].filter ? closer : chart->size[0] ? plain : black;
    }
    baker->radiance = RE2D_NEW(&baker->pool, re2d_rgb, map->texels.count + 1);
    baker->around = (re2d_surroundings){.tracer = &baker->tracer,
                                        .layout = &baker->layout,
                                        .samples = baker->samples,
                                        .targets = targets,
                                        .squares = squares,
                                        .radiance = baker->radiance,
                                        .sky = baker->faces.sky};
}

static const re2d_light_kernel *pick_kernel(bool portable)
{
#if defined(__x86_64__)
    if (re2d_uses_avx2(portable))
        return &re2d_light_kernel_avx2;
#else
    (void)portable;
#endif
    return &re2d_light_kernel_portable;
}

bool re2d_baker_begin(re2d_baker *baker, const re2d_scene *scene,
                      const re2d_light_settings *settings, re2d_lightmap *map, re2d_diags *diags)
{
    *map = (re2d_lightmap){0};
    *baker = (re2d_baker){.scene = scene,
                          .settings = settings,
                          .kernel = pick_kernel(settings->portable),
                          .map = map};
    if (settings->lamps.count > RE2D_MAX_BAKED_LAMPS)
        return re2d_report(diags, RE2D_D_LIMIT, settings->lamps_at,
                           "there are %d lamps to bake, and the limit is %d", settings->lamps.count,
                           RE2D_MAX_BAKED_LAMPS);
    baker->faces = re2d_find_light_faces(&baker->pool, scene, settings);
    if (settings->solo != RE2D_SOLO_OFF) {
        baker->faces.sky = (re2d_sky_light){0};
        baker->faces.has_glow = false;
    }
    re2d_light_inner_sides(baker);
    if (!texels_fit(baker, diags))
        return false;
    baker->samples = re2d_make_samples(&baker->pool);
    baker->tracer = re2d_make_tracer(&baker->pool, &baker->faces);
    re2d_light_seen_sides(baker);
    if (baker->cancelled || !texels_fit(baker, diags))
        return false;
    baker->layout = re2d_lay_out_texels(&baker->pool, &baker->faces, baker->samples, map);
    aim_at_charts(baker);
    re2d_make_sources(baker);
    re2d_make_ambient_light(baker);
    return true;
}
