/* Counts draw calls as the engine's GPU path issues them, before it drops those off the screen. */
#include "render/costs.h"

#include "base/sort.h"
#include "light/lamps.h"
#include "render/frame.h"

#include <assert.h>

enum {
    HEADINGS = 4,
    MOST_PLACES = 64,
    FEWEST_PLACES = 4,
    /* A view may cost a pass over every span, so a large world is seen from fewer places. */
    SPANS_TIMES_PLACES = 1 << 16,
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 180
};

/* By surface: 0 if it is not visible; 1 for a plane; for a wall, 1 and its visible spans. */
static int32_t *count_passes(re2d_pool *pool, const re2d_world *world, const re2d_visibility *v)
{
    int32_t *passes = RE2D_NEW(pool, int32_t, re2d_surface_count(world));
    const re2d_rows *rows = &world->span_walls;
    RE2D_EACH (visible, v->surfaces)
        passes[visible->surface] = 1;
    RE2D_EACH (span, v->spans)
        for (int32_t i = rows->starts.at[*span]; i < rows->starts.at[*span + 1]; i++)
            passes[rows->entries.at[i]] += passes[rows->entries.at[i]] > 0;
    return passes;
}

static int32_t count_draw_calls(const re2d_scene *scene, const re2d_visibility *v)
{
    re2d_pool scratch = {0};
    const int32_t *passes = count_passes(&scratch, scene->world, v);
    int32_t calls = 0;
    RE2D_EACH (visible, v->surfaces)
        if (re2d_is_drawn(scene, visible->surface))
            calls += passes[visible->surface];
    RE2D_EACH (decal, scene->decals)
        if (passes[decal->surface] && re2d_is_drawn(scene, decal->surface))
            calls += RE2D_MAX(passes[decal->surface] - 1, 1);
    RE2D_EACH (sprite, scene->sprites) {
        const int32_t span = re2d_sprite_span(scene->world, sprite);
        calls += span >= 0 && v->span_is_visible[span];
    }
    re2d_pool_free(&scratch);
    return calls;
}

re2d_view_cost re2d_cost_of(const re2d_scene *scene, const re2d_visibility *visibility)
{
    const re2d_world *world = scene->world;
    re2d_view_cost cost = {.draw_calls = count_draw_calls(scene, visibility),
                           .bsp_nodes_visited = visibility->nodes_visited};
    if (!world->lighting.enabled || !world->lighting.dynamic)
        return cost;
    RE2D_EACH (span, visibility->spans) {
        const int32_t reaching = re2d_reaching_lamps(&world->spans.at[*span]);
        cost.light_span_pairs += RE2D_MIN(reaching, RE2D_SPAN_LAMPS);
        cost.light_overflow += RE2D_MAX(reaching - RE2D_SPAN_LAMPS, 0);
    }
    return cost;
}

static int32_t add_view(const re2d_scene *scene, const re2d_camera *camera,
                        re2d_cost_survey *survey)
{
    re2d_pool scratch = {0};
    const re2d_lens lens = re2d_lens_in(scene->world, camera, SCREEN_WIDTH, SCREEN_HEIGHT);
    const re2d_visibility visibility = re2d_find_visible(&scratch, scene->world, &lens);
    const re2d_view_cost cost = re2d_cost_of(scene, &visibility);
    re2d_pool_free(&scratch);
    re2d_view_cost *most = &survey->most;
    if (survey->views++ == 0 || cost.draw_calls > most->draw_calls)
        survey->costliest = *camera;
    most->draw_calls = RE2D_MAX(most->draw_calls, cost.draw_calls);
    most->light_span_pairs = RE2D_MAX(most->light_span_pairs, cost.light_span_pairs);
    most->light_overflow = RE2D_MAX(most->light_overflow, cost.light_overflow);
    most->bsp_nodes_visited = RE2D_MAX(most->bsp_nodes_visited, cost.bsp_nodes_visited);
    return cost.draw_calls;
}

re2d_cost_survey re2d_survey_costs(const re2d_scene *scene)
{
    assert(re2d_scene_is_settled(scene));
    const re2d_world *world = scene->world;
    re2d_cost_survey survey = {0};
    if (world->spans.count == 0)
        return survey;
    const int32_t affordable =
        RE2D_CLAMP(SPANS_TIMES_PLACES / world->spans.count, FEWEST_PLACES, MOST_PLACES);
    const int32_t places = RE2D_MIN(world->spans.count, affordable);
    int32_t calls[MOST_PLACES * HEADINGS];
    for (int32_t place = 0; place < places; place++) {
        const int32_t span = (2 * place + 1) * world->spans.count / (2 * places);
        const re2d_cell *cell = re2d_span_cell(world, span);
        re2d_camera camera = re2d_camera_default();
        for (int32_t axis = 0; axis < 2; axis++)
            camera.at[axis] = cell->at[axis] + cell->size[axis] / 2;
        re2d_stand_in_span(world, span, camera.at);
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            camera.yaw_deg = (float)heading * 360 / HEADINGS;
            calls[place * HEADINGS + heading] = add_view(scene, &camera, &survey);
        }
    }
    re2d_sort_ints(calls, survey.views);
    survey.median_draw_calls = calls[survey.views / 2];
    return survey;
}
