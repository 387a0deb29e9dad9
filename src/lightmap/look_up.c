/* Reads light from a finished lightmap. */
#include "lightmap/blend.h"

#include "lightmap/films.h"
#include "world/face.h"

/* World units by which a point may miss a face and still be on it. */
#define ON_FACE 0.25

re2d_side_state re2d_side_state_of(const re2d_lightmap *map, re2d_side side)
{
    return (re2d_side_state)map->surfaces.at[side.surface].state[side.back];
}

static double place_on(const re2d_chart *chart, int32_t axis, re2d_vec point)
{
    return re2d_dot(re2d_vec_of(chart->axes[axis]), re2d_sub(point, re2d_vec_of(chart->origin)));
}

static const re2d_chart *chart_at(const re2d_lightmap *map, re2d_side side, re2d_vec point)
{
    const int32_t *charts = map->surfaces.at[side.surface].charts[side.back];
    if (charts[0] < 0)
        return NULL;
    const re2d_chart *lower = &map->charts.at[charts[0]];
    const re2d_chart *upper = charts[1] < 0 ? lower : &map->charts.at[charts[1]];
    return place_on(lower, 1, point) - lower->high[1] <= upper->low[1] - place_on(upper, 1, point)
               ? lower
               : upper;
}

/* A quarter of a texel, and the light that its corners have: the texel's own, that beside it in u,
   in v, and in both. Each has a fourth number of 1, or is all 0 where a wall is in the way. */
typedef struct {
    int32_t key; /* 4 * the texel + which quarter */
    bool rounded;
    int32_t texels[4];
    re2d_rgb light[4];
} quarter;

static int32_t next_of(const re2d_lightmap *map, int32_t texel, int32_t edge)
{
    return texel < 0 ? RE2D_NO_TEXEL : map->texels.at[texel].next[edge];
}

/* Shares light with the joined texels around, as far as they differ sharply. Smooth light stays. */
static re2d_rgb rounded_light(const re2d_lightmap *map, int32_t texel)
{
    const re2d_rgb own = re2d_rgb_of(map->texels.at[texel].light);
    re2d_rgb around = {0};
    float least = re2d_luminance(own);
    float most = least;
    for (int32_t edge = 0; edge < 4; edge++) {
        const int32_t next = next_of(map, texel, edge);
        const re2d_rgb light = next < 0 ? own : re2d_rgb_of(map->texels.at[next].light);
        around += light / 4;
        least = RE2D_MIN(least, re2d_luminance(light));
        most = RE2D_MAX(most, re2d_luminance(light));
    }
    const float contrast = most > 0 ? 1 - least / most : 0;
    return own + (around - own) * RE2D_CLAMP(2 * (contrast - 0.25F), 0.0F, 0.6F);
}

static void fill_quarter(const re2d_lightmap *map, int32_t key, quarter *q)
{
    const int32_t along_u = key & 1;
    const int32_t along_v = 2 + (key >> 1 & 1);
    q->key = key;
    q->texels[0] = key / 4;
    q->texels[1] = next_of(map, q->texels[0], along_u);
    q->texels[2] = next_of(map, q->texels[0], along_v);
    q->texels[3] = next_of(map, q->texels[1], along_v);
    if (q->texels[3] < 0)
        q->texels[3] = next_of(map, q->texels[2], along_u);
    for (int32_t i = 0; i < 4; i++) {
        const float *light = q->texels[i] < 0 ? NULL : map->texels.at[q->texels[i]].light;
        q->light[i] = light ? (re2d_rgb){light[0], light[1], light[2], 1} : (re2d_rgb){0};
        if (light && q->rounded)
            q->light[i] = rounded_light(map, q->texels[i]) + (re2d_rgb){0, 0, 0, 1};
    }
}

/* Brings `q` to the point (u, v) of a chart, and gives the weights of its corners, as if no wall
   were in the way. False if there is no texel. */
static inline bool find_quarter(const re2d_lightmap *map, const re2d_chart *chart, float u, float v,
                                quarter *q, float weights[4])
{
    u = RE2D_CLAMP(u, chart->low[0], chart->high[0]);
    v = RE2D_CLAMP(v, chart->low[1], chart->high[1]);
    const int32_t column = RE2D_MIN((int32_t)u, chart->size[0] - 1);
    const int32_t row = RE2D_MIN((int32_t)v, chart->size[1] - 1);
    u -= (float)column;
    v -= (float)row;
    int32_t texel = map->squares.at[chart->first_square + row * chart->size[0] + column];
    while (texel < RE2D_NO_TEXEL) {
        const re2d_split *split = &map->splits.at[-2 - texel];
        const bool above = split->line[0] * u + split->line[1] * v + split->line[2] >= 0;
        texel = split->parts[split->parts[above] == RE2D_NO_TEXEL ? !above : above];
    }
    if (texel < 0)
        return false;
    const int32_t key = 4 * texel + (u >= 0.5F) + 2 * (v >= 0.5F);
    if (key != q->key)
        fill_quarter(map, key, q);
    u = fabsf(u - 0.5F);
    v = fabsf(v - 0.5F);
    weights[0] = (1 - u) * (1 - v);
    weights[1] = u * (1 - v);
    weights[2] = (1 - u) * v;
    weights[3] = u * v;
    return true;
}

static inline re2d_rgb mix_quarter(const quarter *q, const float weights[4])
{
    return (q->light[0] * weights[0] + q->light[1] * weights[1]) +
           (q->light[2] * weights[2] + q->light[3] * weights[3]);
}

static re2d_direct_light mix_direct(const re2d_lightmap *map, const quarter *q,
                                    const float weights[4], float scale)
{
    re2d_rgb light = {0};
    re2d_rgb toward = {0};
    for (int32_t i = 0; i < 4; i++) {
        if (q->texels[i] < 0)
            continue;
        light += re2d_rgb_of(map->direct.at[q->texels[i]].light) * weights[i];
        toward += re2d_rgb_of(map->direct.at[q->texels[i]].toward) * weights[i];
    }
    re2d_direct_light direct;
    re2d_store_rgb(direct.light, light * scale);
    re2d_store_rgb(direct.toward, toward * scale);
    return direct;
}

static void light_along_chart(const re2d_lightmap *map, const re2d_chart *chart,
                              const re2d_light_row *row, float (*light)[3],
                              re2d_direct_light *direct)
{
    if (!chart)
        return;
    const double first[2] = {place_on(chart, 0, row->first), place_on(chart, 1, row->first)};
    const double step[2] = {re2d_dot(re2d_vec_of(chart->axes[0]), row->step),
                            re2d_dot(re2d_vec_of(chart->axes[1]), row->step)};
    quarter q = {.key = -1, .rounded = row->rounded};
    for (int32_t i = 0; i < row->count; i++) {
        float weights[4];
        if (!find_quarter(map, chart, (float)(first[0] + i * step[0]),
                          (float)(first[1] + i * step[1]), &q, weights))
            continue;
        const re2d_rgb sum = mix_quarter(&q, weights);
        re2d_store_rgb(light[i], sum / sum[3]);
        if (direct && map->direct.count)
            direct[i] = mix_direct(map, &q, weights, 1 / sum[3]);
    }
}

void re2d_light_along(const re2d_lightmap *map, const re2d_light_row *row, float (*light)[3],
                      re2d_direct_light *direct)
{
    memset(light, 0, (size_t)row->count * sizeof *light);
    if (direct)
        memset(direct, 0, (size_t)row->count * sizeof *direct);
    const re2d_chart *chart = chart_at(map, row->side, row->first);
    if (chart == chart_at(map, row->side, re2d_along(row->first, row->step, row->count - 1))) {
        light_along_chart(map, chart, row, light, direct);
        return;
    }
    for (int32_t i = 0; i < row->count; i++) {
        const re2d_light_row one = {row->side, re2d_along(row->first, row->step, i), .count = 1,
                                    .rounded = row->rounded};
        light_along_chart(map, chart_at(map, row->side, one.first), &one, light + i,
                          direct ? direct + i : NULL);
    }
}

void re2d_light_on(const re2d_lightmap *map, re2d_side side, re2d_vec point, float light[3])
{
    re2d_light_along(map, &(re2d_light_row){side, point, .count = 1}, (float(*)[3])light, NULL);
}

re2d_texel_blend re2d_blend_at(const re2d_lightmap *map, re2d_side side, re2d_vec point)
{
    re2d_texel_blend blend = {0};
    const re2d_chart *chart = chart_at(map, side, point);
    quarter q = {.key = -1};
    if (!chart || !find_quarter(map, chart, (float)place_on(chart, 0, point),
                                (float)place_on(chart, 1, point), &q, blend.weights))
        return blend;
    const float sum = mix_quarter(&q, blend.weights)[3];
    for (int32_t i = 0; i < 4; i++) {
        blend.texels[i] = q.texels[i];
        blend.weights[i] *= q.light[i][3] / sum;
    }
    return blend;
}

/* In world units. */
static double distance_to(const re2d_chart *chart, re2d_vec point)
{
    double most =
        fabs(re2d_dot(re2d_vec_of(chart->normal), re2d_sub(point, re2d_vec_of(chart->origin))));
    for (int32_t axis = 0; axis < 2; axis++) {
        const double place = place_on(chart, axis, point);
        const double outside = RE2D_MAX(chart->low[axis] - place, place - chart->high[axis]) /
                               re2d_length(re2d_vec_of(chart->axes[axis]));
        most = RE2D_MAX(most, outside);
    }
    return most;
}

bool re2d_light_facing(const re2d_lightmap *map, re2d_vec point, re2d_vec normal, float light[3])
{
    const re2d_vec wanted = re2d_unit(normal);
    const re2d_chart *best = NULL;
    double best_score = 0;
    RE2D_EACH (chart, map->charts) {
        const double facing = chart->size[0] ? re2d_dot(re2d_vec_of(chart->normal), wanted) : 0;
        const double distance = facing > 0.5 ? distance_to(chart, point) : INFINITY;
        if (distance <= ON_FACE && facing - distance > best_score) {
            best = chart;
            best_score = facing - distance;
        }
    }
    memset(light, 0, 3 * sizeof *light);
    if (best)
        light_along_chart(map, best, &(re2d_light_row){.first = point, .count = 1},
                          (float(*)[3])light, NULL);
    return best != NULL;
}
