/* Probes: light in the air, on a grid in each span. */
#include "lightmap/baker.h"

#include "world/face.h"
#include "world/query.h"

enum {
    SPACING = 4, /* texels */
    MOST_LAYERS = 8,
    GROUP = 4 /* probes each way in a bundle */
};

/* A probe lights one sprite, so its noise makes no pattern. */
#define PROBE_TOLERANCE 3.0F

typedef struct {
    int32_t span;
    int32_t first[3];
} group;

static re2d_vec probe_point(const re2d_world *world, int32_t index, const re2d_span_probes *grid,
                            const int32_t at[3])
{
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    float point[2];
    for (int32_t axis = 0; axis < 2; axis++)
        point[axis] = cell->at[axis] + cell->size[axis] * (at[axis] + 0.5F) / grid->size[axis];
    return (re2d_vec){point[0], point[1],
                      re2d_mix(re2d_plane_at(&span->floor, cell, point),
                               re2d_plane_at(&span->ceiling, cell, point),
                               (at[2] + 0.5F) / grid->size[2])};
}

static int32_t probe_index(const re2d_span_probes *grid, const int32_t at[3])
{
    return grid->first_probe + (at[2] * grid->size[1] + at[1]) * grid->size[0] + at[0];
}

static void light_group(re2d_baker *baker, const void *context, int32_t item,
                        re2d_light_scratch *scratch)
{
    const group *g = (const group *)context + item;
    const re2d_span_probes *grid = &baker->map->spans.at[g->span];
    int32_t probes[RE2D_BUNDLE];
    re2d_bundle bundle;
    re2d_bundle_begin(&bundle, NULL, 0, 0);
    for (int32_t i = 0; i < GROUP * GROUP * GROUP; i++) {
        const int32_t at[3] = {g->first[0] + i % GROUP, g->first[1] + i / GROUP % GROUP,
                               g->first[2] + i / (GROUP * GROUP)};
        if (at[0] >= grid->size[0] || at[1] >= grid->size[1] || at[2] >= grid->size[2])
            continue;
        probes[bundle.count] = probe_index(grid, at);
        const re2d_vec point = probe_point(baker->scene->world, g->span, grid, at);
        re2d_bundle_add(&bundle, re2d_in_texels(&baker->faces, point), (const float[]){0, 0}, NULL);
    }
    re2d_bundle_end(&bundle);
    re2d_rgb light[RE2D_BUNDLE] = {0};
    re2d_add_direct_light(baker, &bundle, scratch, light, NULL);
    re2d_add_ambient_light(baker, &bundle, light);
    re2d_add_gathered_light(baker, &bundle, PROBE_TOLERANCE, light);
    for (int32_t i = 0; i < bundle.count; i++)
        re2d_store_rgb(baker->map->probes.at[probes[i]].light, light[i]);
}

void re2d_light_probes(re2d_baker *baker, float share)
{
    const re2d_world *world = baker->scene->world;
    re2d_lightmap *map = baker->map;
    const double spacing = SPACING * baker->faces.texel;
    RE2D_LIST(group) groups = {0};
    int32_t count = 0;
    RE2D_FILL(&map->pool, map->spans, world->spans.count);
    for (int32_t i = 0; i < world->spans.count; i++) {
        const re2d_span *span = &world->spans.at[i];
        int32_t *size = map->spans.at[i].size;
        for (int32_t axis = 0; axis < 2; axis++)
            size[axis] =
                re2d_ceil_in(world->cells.at[span->cell].size[axis] / spacing, 1, INT32_MAX);
        size[2] = re2d_ceil_in((span->ceiling.base - span->floor.base) / spacing, 1, MOST_LAYERS);
        map->spans.at[i].first_probe = count;
        count += size[0] * size[1] * size[2];
        for (int32_t h = 0; h < size[2]; h += GROUP)
            for (int32_t y = 0; y < size[1]; y += GROUP)
                for (int32_t x = 0; x < size[0]; x += GROUP)
                    RE2D_PUSH(&baker->pool, groups, (group){i, {x, y, h}});
    }
    RE2D_FILL(&map->pool, map->probes, count);
    re2d_share_out(baker, light_group, groups.at, groups.count, share);
}

/* Glass hides a probe too. One that stands in a wall has light from both sides, so the ray goes a
   little past it. */
static bool sees(const re2d_world *world, const float point[3], re2d_vec probe)
{
    const re2d_vec way = re2d_unit(re2d_sub(probe, re2d_vec_of(point)));
    re2d_ray ray = {.first = 1e-6F, .last = 1, .wall_flag = RE2D_WALL_SHADOW};
    memcpy(ray.from, point, sizeof ray.from);
    re2d_store_vec(ray.to, re2d_along(probe, way, 1.0 / 32));
    const int32_t surface = re2d_trace(world, &ray).surface;
    return surface < 0 || surface >= world->walls.count;
}

bool re2d_light_in_air(const re2d_lightmap *map, const re2d_world *world, const float point[3],
                       float light[3])
{
    const int32_t index = re2d_span_at(world, point);
    if (index < 0)
        return false;
    const re2d_span_probes *grid = &map->spans.at[index];
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    const float floor_height = re2d_plane_at(&span->floor, cell, point);
    const float shares[3] = {
        (point[0] - cell->at[0]) / cell->size[0], (point[1] - cell->at[1]) / cell->size[1],
        (point[2] - floor_height) / (re2d_plane_at(&span->ceiling, cell, point) - floor_height)};
    re2d_rgb sum = {0};
    for (int32_t corner = 0; corner < 8; corner++) {
        int32_t at[3];
        float weight = 1;
        for (int32_t axis = 0; axis < 3; axis++) {
            const int32_t last = grid->size[axis] - 1;
            const float unclamped = shares[axis] * (float)grid->size[axis] - 0.5F;
            const float place = RE2D_CLAMP(unclamped, 0.0F, (float)last);
            const int32_t low = re2d_floor_in(place, 0, last);
            const int32_t upper = corner >> axis & 1;
            at[axis] = RE2D_MIN(low + upper, last);
            weight *= upper ? place - (float)low : 1 - (place - (float)low);
        }
        if (weight > 0 && sees(world, point, probe_point(world, index, grid, at))) {
            re2d_rgb probe = re2d_rgb_of(map->probes.at[probe_index(grid, at)].light);
            probe[3] = 1;
            sum += probe * weight;
        }
    }
    /* In a nook that holds no probe, the floor knows best. */
    if (sum[3] > 0)
        re2d_store_rgb(light, sum / sum[3]);
    else
        re2d_light_on(map, (re2d_side){re2d_floor_surface(world, index), false}, re2d_vec_of(point),
                      light);
    return true;
}
