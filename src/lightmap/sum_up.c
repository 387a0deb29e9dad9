/* Sums the finished texels up by surface and by span. */
#include "lightmap/baker.h"

/* The light over what a square holds, times area; the fourth number is that area. Texels with no
   light at all are sealed off, and do not count. */
static re2d_rgb sum_square(const re2d_baker *baker, int32_t square)
{
    if (square < RE2D_NO_TEXEL) {
        const int32_t *parts = baker->map->splits.at[-2 - square].parts;
        return sum_square(baker, parts[0]) + sum_square(baker, parts[1]);
    }
    if (square == RE2D_NO_TEXEL)
        return (re2d_rgb){0};
    re2d_rgb light = re2d_rgb_of(baker->map->texels.at[square].light);
    light[3] = re2d_luminance(light) > 0 ? 1 : 0;
    return light * baker->layout.places.at[square].area;
}

static re2d_rgb sum_chart(const re2d_baker *baker, const re2d_chart *chart)
{
    const int32_t *square = &baker->map->squares.at[chart->first_square];
    re2d_rgb sum = {0};
    for (int32_t y = 0; y < chart->size[1]; y++) {
        re2d_rgb row = {0};
        for (int32_t x = 0; x < chart->size[0]; x++)
            row += sum_square(baker, *square++);
        sum += row;
    }
    return sum;
}

void re2d_sum_up_light(re2d_baker *baker)
{
    const re2d_world *world = baker->scene->world;
    re2d_lightmap *map = baker->map;
    RE2D_FILL(&map->pool, map->surfaces, re2d_surface_count(world));
    RE2D_EACH (surface, map->surfaces)
        *surface = (re2d_surface_charts){.charts = {{-1, -1}, {-1, -1}}};
    re2d_rgb *sums = RE2D_NEW(&baker->pool, re2d_rgb, map->charts.count);
#pragma omp parallel for schedule(dynamic, 16)
    for (int32_t chart = 0; chart < map->charts.count; chart++)
        sums[chart] = sum_chart(baker, &map->charts.at[chart]);
    for (int32_t chart = 0; chart < map->charts.count; chart++) {
        const re2d_light_face *face = &baker->faces.faces.at[chart / 2];
        if (!face->lit[chart % 2])
            continue;
        const re2d_rgb sum = sums[chart];
        const re2d_surface_kind kind = re2d_kind_of(world, face->surface);
        re2d_surface_charts *surface = &map->surfaces.at[face->surface];
        for (int32_t back = 0; back < 2; back++) {
            if (kind == RE2D_SURFACE_WALL && (back != face->turned) != chart % 2)
                continue;
            surface->charts[back][surface->charts[back][0] >= 0] = chart;
            if (surface->state[back] != RE2D_SIDE_LIT)
                surface->state[back] = sum[3] > 0 ? RE2D_SIDE_LIT : RE2D_SIDE_DARK;
        }
        if (kind == RE2D_SURFACE_FLOOR && sum[3] > 0)
            re2d_store_rgb(map->spans.at[re2d_surface_span(world, face->surface)].mean,
                           sum / sum[3]);
    }
}
