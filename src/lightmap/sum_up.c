/* Sums the finished texels up by surface and by span. */
#include "lightmap/baker.h"

#define ROUNDING 1e-3F /* in squares */

enum {
    SPLIT_SAMPLES = 4
};

/* Its fourth number is 1. A texel with no light at all is sealed off, and does not count. */
static re2d_rgb counted_light(const re2d_lightmap *map, int32_t texel)
{
    re2d_rgb light = texel < 0 ? (re2d_rgb){0} : re2d_rgb_of(map->texels.at[texel].light);
    light[3] = re2d_luminance(light) > 0 ? 1 : 0;
    return light;
}

/* The light over the chart's own part of a square, times area; the fourth number is that area. The
   rest of the square may lie in another room. */
static re2d_rgb sum_square(const re2d_lightmap *map, const re2d_chart *chart, int32_t x, int32_t y)
{
    const int32_t square = map->squares.at[chart->first_square + y * chart->size[0] + x];
    const float corner[2] = {(float)x, (float)y};
    float low[2];
    float step[2];
    const int32_t samples = square < RE2D_NO_TEXEL ? SPLIT_SAMPLES : 1;
    for (int32_t axis = 0; axis < 2; axis++) {
        low[axis] = RE2D_CLAMP(chart->low[axis] - corner[axis], 0.0F, 1.0F);
        const float high = RE2D_CLAMP(chart->high[axis] - corner[axis], 0.0F, 1.0F);
        step[axis] = high - low[axis] < ROUNDING ? 0 : (high - low[axis]) / (float)samples;
    }
    re2d_rgb sum = {0};
    for (int32_t row = 0; row < samples; row++)
        for (int32_t column = 0; column < samples; column++)
            sum += counted_light(
                map, re2d_texel_in(map, square, low[0] + step[0] * ((float)column + 0.5F),
                                   low[1] + step[1] * ((float)row + 0.5F), ROUNDING));
    return sum * (step[0] * step[1]);
}

static re2d_rgb sum_chart(const re2d_baker *baker, const re2d_chart *chart)
{
    re2d_rgb sum = {0};
    for (int32_t y = 0; y < chart->size[1]; y++) {
        re2d_rgb row = {0};
        for (int32_t x = 0; x < chart->size[0]; x++)
            row += sum_square(baker->map, chart, x, y);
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
