/* Takes the light at a point apart, by lighting its few texels again, one source at a time. */
#include "lightmap/baker.h"
#include "lightmap/blend.h"

/* Of the gather's noise, against that of the bake. */
#define TOLERANCE 0.1F

typedef struct {
    re2d_bundle bundle;
    float weights[4];
} spot;

static void bundle_blend(const re2d_baker *baker, const re2d_texel_blend *blend, spot *s)
{
    s->bundle.count = 0;
    RE2D_EACH (tile, baker->layout.tiles) {
        for (int32_t i = 0; i < 4; i++) {
            const int32_t texel = blend->texels[i];
            if (!(blend->weights[i] > 0) || texel < tile->first ||
                texel >= tile->first + tile->count)
                continue;
            if (!s->bundle.count)
                re2d_bundle_begin(&s->bundle, &baker->faces.sheets.at[tile->sheet], tile->sheet,
                                  tile->side);
            s->weights[s->bundle.count] = blend->weights[i];
            re2d_add_texel(baker, tile, texel, &s->bundle);
        }
    }
}

/* Leaves `light` zeroed for the next share. */
static re2d_rgb take_share(const spot *s, re2d_rgb light[4])
{
    re2d_rgb sum = {0};
    for (int32_t i = 0; i < s->bundle.count; i++) {
        sum += light[i] * s->weights[i];
        light[i] = (re2d_rgb){0};
    }
    return sum;
}

/* Returns their sum. */
static re2d_rgb share_direct(re2d_pool *pool, const re2d_baker *baker, const spot *s,
                             re2d_light_shares *shares)
{
    re2d_light_scratch scratch = {0};
    re2d_rgb light[4] = {0};
    re2d_rgb sum = {0};
    re2d_find_sources(baker, &s->bundle, &scratch);
    RE2D_EACH (source, scratch.sources) {
        re2d_add_source_light(baker, &s->bundle, *source, &scratch, light, NULL);
        const re2d_rgb share = take_share(s, light);
        sum += share;
        if (baker->sources[*source].is_sun)
            re2d_store_rgb(shares->sun, share);
        else if (re2d_luminance(share) > 0)
            RE2D_PUSH(pool, shares->lamps,
                      (re2d_lamp_share){*source, {share[0], share[1], share[2]}});
    }
    re2d_pool_free(&scratch.pool);
    re2d_add_ambient_light(baker, &s->bundle, light);
    const re2d_rgb ambient = take_share(s, light);
    re2d_store_rgb(shares->ambient, ambient);
    return sum + ambient;
}

/* These come from other rays than the bake's, so they are fitted to the `rest` that it left. */
static void share_gathered(re2d_baker *baker, const spot *s, re2d_rgb rest,
                           re2d_light_shares *shares)
{
    re2d_rgb light[4] = {0};
    re2d_add_gathered_light(baker, &s->bundle, TOLERANCE, light);
    const re2d_rgb sky = take_share(s, light);
    if (baker->layout.glow.count) {
        memcpy(baker->radiance, baker->layout.glow.at,
               (size_t)baker->layout.glow.count * sizeof(re2d_rgb));
        baker->around.sky.side = 0;
        re2d_add_gathered_light(baker, &s->bundle, TOLERANCE, light);
    }
    const re2d_rgb glow = take_share(s, light);
    for (int32_t c = 0; c < 3; c++) {
        const float left = RE2D_MAX(rest[c], 0.0F);
        const float found = sky[c] + glow[c];
        const bool fit = found > 0 && (found > left || !baker->settings->bounces);
        shares->sky[c] = fit ? sky[c] / found * left : sky[c];
        shares->glow[c] = fit ? glow[c] / found * left : glow[c];
        shares->bounce[c] = fit || !baker->settings->bounces ? 0 : left - found;
    }
}

re2d_light_shares re2d_explain_light(re2d_pool *pool, const re2d_scene *scene,
                                     const re2d_light_settings *settings, const re2d_lightmap *map,
                                     re2d_side side, re2d_vec point)
{
    re2d_light_shares shares = {0};
    re2d_light_settings quiet = *settings;
    quiet.progress = NULL;
    re2d_diags diags = {0};
    re2d_lightmap again;
    re2d_baker baker;
    spot s = {0};
    if (re2d_baker_begin(&baker, scene, &quiet, &again, &diags)) {
        const re2d_texel_blend blend = re2d_blend_at(map, side, point);
        bundle_blend(&baker, &blend, &s);
    }
    if (s.bundle.count) {
        re2d_bundle_end(&s.bundle);
        float whole[3];
        re2d_light_on(map, side, point, whole);
        const re2d_rgb direct = share_direct(pool, &baker, &s, &shares);
        share_gathered(&baker, &s, re2d_rgb_of(whole) - direct, &shares);
    }
    re2d_pool_free(&baker.pool);
    re2d_lightmap_free(&again);
    re2d_diags_free(&diags);
    return shares;
}
