/* The light bake, stage by stage. */
#include "lightmap/baker.h"

static void light_directly(re2d_baker *baker, const void *context, int32_t item,
                           re2d_light_scratch *scratch)
{
    (void)context;
    const re2d_light_tile *tile = &baker->layout.tiles.at[item];
    re2d_lightmap *map = baker->map;
    re2d_bundle bundle;
    re2d_bundle_tile(baker, tile, &bundle);
    re2d_rgb light[RE2D_BUNDLE] = {0};
    re2d_rgb toward[RE2D_BUNDLE] = {0};
    re2d_add_direct_light(baker, &bundle, scratch, light, map->direct.count ? toward : NULL);
    for (int32_t i = 0; i < tile->count; i++) {
        re2d_store_rgb(map->texels.at[tile->first + i].light, light[i]);
        if (map->direct.count) {
            re2d_store_rgb(map->direct.at[tile->first + i].light, light[i]);
            re2d_store_rgb(map->direct.at[tile->first + i].toward, toward[i]);
        }
    }
}

static void light_indirectly(re2d_baker *baker, const void *context, int32_t item,
                             re2d_light_scratch *scratch)
{
    (void)context;
    (void)scratch;
    const re2d_light_tile *tile = &baker->layout.tiles.at[item];
    re2d_texel *texels = &baker->map->texels.at[tile->first];
    re2d_bundle bundle;
    re2d_bundle_tile(baker, tile, &bundle);
    re2d_rgb light[RE2D_BUNDLE];
    for (int32_t i = 0; i < tile->count; i++)
        light[i] = re2d_rgb_of(texels[i].light);
    re2d_add_ambient_light(baker, &bundle, light);
    re2d_add_gathered_light(baker, &bundle, 1, light);
    for (int32_t i = 0; i < tile->count; i++)
        re2d_store_rgb(texels[i].light, light[i]);
}

bool re2d_bake_light(const re2d_scene *scene, const re2d_light_settings *settings,
                     re2d_lightmap *map, re2d_diags *diags)
{
    re2d_baker baker;
    bool baked = re2d_baker_begin(&baker, scene, settings, map, diags);
    if (baked) {
        RE2D_PUSH(&map->pool, map->facts,
                  (re2d_lightmap_facts){(float)baker.faces.texel, settings->bounces});
        RE2D_FILL(&map->pool, map->direct, baker.faces.has_normal_maps ? map->texels.count : 0);
        re2d_share_out(&baker, light_directly, NULL, baker.layout.tiles.count, 0.08F);
        re2d_bounce_light(&baker, 0.2F);
        re2d_share_out(&baker, light_indirectly, NULL, baker.layout.tiles.count, 0.63F);
        re2d_light_probes(&baker, 0.06F);
        baked = !baker.cancelled;
    }
    if (baked) {
        re2d_sum_up_light(&baker);
        baked = re2d_tell_progress(settings->progress, "light", 1);
    }
    re2d_pool_free(&baker.pool);
    if (!baked)
        re2d_lightmap_free(map);
    return baked;
}
