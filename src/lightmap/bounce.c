/* Bounces light between patches: groups of up to 4 by 4 texels that are joined to each other. It is
   coarse and noisy, and is only ever seen through the final gather, which averages it away. */
#include "lightmap/baker.h"

#include "base/sets.h"

enum {
    PATCH = 4,
    MOST_RAYS = 64
};

typedef struct {
    int32_t order;
    int32_t rays;
    uint8_t *patches;  /* by texel: the first of its patch, in its tile */
    re2d_rgb *leaving; /* by texel: the light that this pass sends on */
    re2d_rgb *total;   /* likewise, from all the passes so far */
} pass;

static bool share_a_patch(const re2d_texel_place *a, const re2d_texel_place *b)
{
    return a->square[0] / PATCH == b->square[0] / PATCH &&
           a->square[1] / PATCH == b->square[1] / PATCH;
}

static void find_patches(const re2d_baker *baker, const re2d_light_tile *tile, uint8_t *patches)
{
    const re2d_texel_place *places = &baker->layout.places.at[tile->first];
    int32_t sets[RE2D_BUNDLE];
    for (int32_t i = 0; i < tile->count; i++)
        sets[i] = i;
    for (int32_t i = 0; i < tile->count; i++) {
        for (int32_t edge = 0; edge < 4; edge++) {
            const int32_t next = baker->map->texels.at[tile->first + i].next[edge] - tile->first;
            if (next >= 0 && next < i && share_a_patch(&places[i], &places[next]))
                re2d_sets_join(sets, i, next);
        }
    }
    for (int32_t i = 0; i < tile->count; i++)
        patches[i] = (uint8_t)re2d_set_of(sets, i);
}

static void send_on(const re2d_baker *baker, const pass *p, int32_t texel, re2d_rgb arrived)
{
    if (!p->order) {
        arrived += re2d_rgb_of(baker->map->texels.at[texel].light);
        p->total[texel] = baker->around.radiance[texel];
    }
    p->leaving[texel] = re2d_rgb_of(baker->layout.places.at[texel].reflectance) * arrived;
    p->total[texel] += p->leaving[texel];
}

static void gather_patches(re2d_baker *baker, const void *context, int32_t item,
                           re2d_light_scratch *scratch)
{
    (void)scratch;
    const pass *p = context;
    const re2d_light_tile *tile = &baker->layout.tiles.at[item];
    uint8_t *patches = p->patches + tile->first;
    if (!p->order)
        find_patches(baker, tile, patches);
    re2d_bundle bundle;
    re2d_bundle_tile(baker, tile, &bundle);
    re2d_heading headings[MOST_RAYS];
    re2d_scatter((uint32_t)(item * RE2D_MAX_BOUNCES + p->order), p->rays, headings);
    re2d_rgb sums[RE2D_BUNDLE] = {0};
    baker->kernel->gather(&baker->around, &bundle, headings, p->rays, sums);
    re2d_rgb means[RE2D_BUNDLE] = {0};
    for (int32_t i = 0; i < tile->count; i++) {
        sums[i][3] = RE2D_MAX((float)p->rays - sums[i][3], 1.0F);
        means[patches[i]] += sums[i] * baker->layout.places.at[tile->first + i].area;
    }
    for (int32_t i = 0; i < tile->count; i++)
        send_on(baker, p, tile->first + i, means[patches[i]] / means[patches[i]][3]);
}

/* The first pass finds the sky and the second the patches of sun. Later ones are dimmer, and
   smoother. */
static int32_t rays_for(const re2d_baker *baker, int32_t order)
{
    static const int32_t rays[][4] = {
        [RE2D_LIGHT_FINAL] = {32, MOST_RAYS, 16, 4}, [RE2D_LIGHT_DRAFT] = {4, 4, 2, 1}};
    return rays[baker->settings->quality][RE2D_MIN(order, 3)];
}

/* Pass n gathers only the light that has bounced n times, so the noise of one does not repeat. */
void re2d_bounce_light(re2d_baker *baker, float share)
{
    const int32_t count = baker->map->texels.count;
    const int32_t bounces = baker->settings->bounces;
    if (baker->layout.glow.count)
        memcpy(baker->radiance, baker->layout.glow.at, (size_t)count * sizeof(re2d_rgb));
    if (!bounces)
        return;
    pass p = {.patches = RE2D_NEW(&baker->pool, uint8_t, count),
              .leaving = RE2D_NEW(&baker->pool, re2d_rgb, count + 1),
              .total = RE2D_NEW(&baker->pool, re2d_rgb, count + 1)};
    for (; p.order < bounces && !baker->cancelled; p.order++) {
        const bool any = p.order || baker->around.sky.side || baker->faces.has_glow;
        p.rays = any ? rays_for(baker, p.order) : 1;
        re2d_share_out(baker, gather_patches, &p, baker->layout.tiles.count,
                       share / (float)bounces);
        baker->around.sky.side = 0;
        re2d_rgb *spent = baker->radiance;
        baker->around.radiance = baker->radiance = p.leaving;
        p.leaving = spent;
    }
    re2d_release(&baker->pool, baker->radiance);
    re2d_release(&baker->pool, p.leaving);
    re2d_release(&baker->pool, p.patches);
    baker->around.radiance = baker->radiance = p.total;
    baker->around.sky = baker->faces.sky;
}
