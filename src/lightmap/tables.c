/* A lightmap as plain arrays, and the check of those that come from outside. */
#include "lightmap/lightmap.h"

#include <assert.h>

// clang-format off
#define ARRAYS(X) \
    X(0, facts) X(1, surfaces) X(2, charts) X(3, squares) X(4, splits) X(5, texels) X(6, direct) \
    X(7, spans) X(8, probes)

// clang-format on

re2d_lightmap_array re2d_lightmap_array_at(const re2d_lightmap *map, int32_t index)
{
#define DESCRIBE(number, list) [number] = {map->list.at, map->list.count, sizeof *map->list.at / 4},
    assert(index >= 0 && index < RE2D_LIGHTMAP_ARRAYS);
    return (re2d_lightmap_array[RE2D_LIGHTMAP_ARRAYS]){ARRAYS(DESCRIBE)}[index];
}

void *re2d_lightmap_make_array(re2d_lightmap *map, int32_t index, int32_t count)
{
#define MAKE(number, list)                                                                         \
    if (index == (number))                                                                         \
        return RE2D_FILL(&map->pool, map->list, count);
    ARRAYS(MAKE)
    assert(false);
    return NULL;
}

void re2d_lightmap_free(re2d_lightmap *map)
{
    re2d_pool_free(&map->pool);
    *map = (re2d_lightmap){0};
}

static bool are_finite(const float *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool is_light(const float light[3])
{
    return are_finite(light, 3) && light[0] >= 0 && light[1] >= 0 && light[2] >= 0;
}

/* Of what a square, or a part of a split, holds. */
static bool is_content(const re2d_lightmap *map, int32_t content, int32_t first_split)
{
    return content >= RE2D_NO_TEXEL
               ? content < map->texels.count
               : -2 - content >= first_split && -2 - content < map->splits.count;
}

/* Whether a block of these sizes, each at least 1, fits from `first` on. */
static bool fits(const int32_t *size, int32_t axes, int32_t first, int32_t room)
{
    double count = 1;
    for (int32_t axis = 0; axis < axes; axis++)
        count *= size[axis] > 0 ? (double)size[axis] : INFINITY;
    return first >= 0 && first + count <= room;
}

static bool chart_is_sound(const re2d_lightmap *map, const re2d_chart *chart)
{
    bool sound = fits(chart->size, 2, chart->first_square, map->squares.count) &&
                 are_finite(chart->origin, 3) && are_finite(chart->normal, 3);
    for (int32_t axis = 0; axis < 2; axis++)
        sound = sound && are_finite(chart->axes[axis], 3) && chart->low[axis] > -0.25F &&
                chart->low[axis] <= chart->high[axis] &&
                chart->high[axis] < (double)chart->size[axis] + 0.25;
    return sound;
}

static bool surface_is_sound(const re2d_lightmap *map, const re2d_surface_charts *surface)
{
    bool sound = true;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t chart = surface->charts[i / 2][i % 2];
        sound = sound && surface->state[i / 2] >= RE2D_SIDE_UNSEEN &&
                surface->state[i / 2] <= RE2D_SIDE_LIT &&
                (chart < 0 || (chart < map->charts.count && map->charts.at[chart].size[0]));
    }
    return sound;
}

bool re2d_lightmap_is_sound(const re2d_lightmap *map)
{
    bool sound = map->facts.count == 1 && map->texels.count < INT32_MAX / 4 &&
                 (!map->direct.count || map->direct.count == map->texels.count);
    RE2D_EACH (surface, map->surfaces)
        sound = sound && surface_is_sound(map, surface);
    RE2D_EACH (chart, map->charts)
        sound = sound && (!chart->size[0] || chart_is_sound(map, chart));
    RE2D_EACH (square, map->squares)
        sound = sound && is_content(map, *square, 0);
    for (int32_t i = 0; i < map->splits.count; i++)
        sound = sound && is_content(map, map->splits.at[i].parts[0], i + 1) &&
                is_content(map, map->splits.at[i].parts[1], i + 1);
    RE2D_EACH (texel, map->texels)
        for (int32_t edge = 0; edge < 4; edge++)
            sound = sound && is_light(texel->light) && texel->next[edge] < map->texels.count;
    RE2D_EACH (direct, map->direct)
        sound = sound && is_light(direct->light) && are_finite(direct->toward, 3);
    RE2D_EACH (span, map->spans)
        sound = sound && is_light(span->mean) &&
                fits(span->size, 3, span->first_probe, map->probes.count);
    RE2D_EACH (probe, map->probes)
        sound = sound && is_light(probe->light);
    return sound;
}
