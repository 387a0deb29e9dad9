/* Checks a query's arguments as the engine does, and answers it. */
#include "scene/query.h"

#include "light/lamps.h"
#include "scene/edit.h"

#include <assert.h>

const char *const re2d_query_names[] = {[RE2D_QUERY_CELL_AT] = "cellAt",
                                        [RE2D_QUERY_SPAN_AT] = "spanAt",
                                        [RE2D_QUERY_SUPPORT] = "support",
                                        [RE2D_QUERY_BLOCKED] = "blocked",
                                        [RE2D_QUERY_RAY] = "ray",
                                        [RE2D_QUERY_LIGHT_AT] = "lightAt",
                                        [RE2D_QUERY_SURFACE] = "surface",
                                        [RE2D_QUERY_PORTAL_CLOSED] = "portalClosed",
                                        [RE2D_QUERY_HEIGHTS] = "heights",
                                        [RE2D_QUERY_PIXEL] = "pixel",
                                        [RE2D_QUERY_BAKED_LIGHT_AT] = "bakedLightAt",
                                        [RE2D_QUERY_OPS] = NULL};

/* -1, which is nothing's index, for a fraction. */
static int32_t as_index(float value)
{
    return value == floorf(value) ? (int32_t)value : -1;
}

static re2d_answer ask_cell(re2d_scene *scene, const float *args)
{
    const int32_t cell = re2d_cell_at(scene->world, args);
    return (re2d_answer){.found = cell >= 0, .index = cell};
}

static re2d_answer ask_span(re2d_scene *scene, const float *args)
{
    const int32_t span = re2d_span_at(scene->world, args);
    return (re2d_answer){.found = span >= 0, .index = span};
}

static re2d_answer ask_support(re2d_scene *scene, const float *args)
{
    const float body = args[3];
    const float step = args[4];
    if (body <= 0 || step < 0)
        return (re2d_answer){.refusal = "the body must be above 0 and the step not below"};
    const re2d_support support = re2d_find_support(scene->world, args, body, step);
    return (re2d_answer){.found = support.span >= 0, .support = support};
}

static re2d_answer ask_blocked(re2d_scene *scene, const float *args)
{
    const float radius = args[2];
    const float low = args[3];
    const float high = args[4];
    if (radius < 0 || high <= low)
        return (re2d_answer){.refusal =
                                 "the radius must not be below 0, and high must be above low"};
    re2d_scene_settle(scene);
    return (re2d_answer){.found = true,
                         .blocked = re2d_blocked(scene->world, args, radius, low, high)};
}

static re2d_answer ask_ray(re2d_scene *scene, const float *args)
{
    const re2d_ray ray = {.from = {args[0], args[1], args[2]},
                          .to = {args[3], args[4], args[5]},
                          .last = 1,
                          .wall_flag = RE2D_WALL_STOPS_RAYS};
    re2d_scene_settle(scene);
    const re2d_hit hit = re2d_trace(scene->world, &ray);
    if (hit.surface < 0)
        return (re2d_answer){0};
    const re2d_surface_kind kind = re2d_kind_of(scene->world, hit.surface);
    re2d_ray_answer answer = {.fraction = hit.fraction,
                              .surface = hit.surface,
                              .wall = kind == RE2D_SURFACE_WALL ? hit.surface : -1,
                              .span = re2d_surface_span(scene->world, hit.surface),
                              .ceiling = kind == RE2D_SURFACE_CEILING};
    for (int32_t axis = 0; axis < 3; axis++)
        answer.at[axis] = ray.from[axis] + hit.fraction * (ray.to[axis] - ray.from[axis]);
    return (re2d_answer){.found = true, .ray = answer};
}

static re2d_answer ask_light(re2d_scene *scene, const float *args)
{
    re2d_light_answer light = {0};
    re2d_scene_settle(scene);
    const bool found = re2d_light_at(scene->world, args, light.color);
    light.level = (light.color[0] + light.color[1] + light.color[2]) / 3;
    return (re2d_answer){.found = found, .light = light};
}

static re2d_answer ask_surface(re2d_scene *scene, const float *args)
{
    const re2d_world *world = scene->world;
    const int32_t surface = as_index(args[0]);
    if (surface < 0 || surface >= re2d_surface_count(world))
        return (re2d_answer){0};
    const int32_t span = re2d_surface_span(world, surface);
    return (re2d_answer){.found = true,
                         .surface = {.kind = re2d_kind_of(world, surface),
                                     .primitive = span < 0 ? surface : span,
                                     .cell = span < 0 ? -1 : world->spans.at[span].cell,
                                     .span = span}};
}

static re2d_answer after_edit(const char *refusal)
{
    return (re2d_answer){.refusal = refusal, .found = !refusal};
}

static re2d_answer close_portal(re2d_scene *scene, const float *args)
{
    return after_edit(re2d_scene_close_portal(scene, as_index(args[0]), args[1] != 0));
}

static re2d_answer set_heights(re2d_scene *scene, const float *args)
{
    return after_edit(re2d_scene_set_heights(scene, as_index(args[0]), args[1], args[2]));
}

typedef struct {
    re2d_answer (*ask)(re2d_scene *scene, const float *args);
    int32_t fewest;
    int32_t most;
    bool takes_id;
    re2d_selectable id_of;
} operation;

static const operation operations[RE2D_QUERY_OPS] = {
    [RE2D_QUERY_CELL_AT] = {.ask = ask_cell, .fewest = 2, .most = 2},
    [RE2D_QUERY_SPAN_AT] = {.ask = ask_span, .fewest = 3, .most = 3},
    [RE2D_QUERY_SUPPORT] = {.ask = ask_support, .fewest = 4, .most = 5},
    [RE2D_QUERY_BLOCKED] = {.ask = ask_blocked, .fewest = 5, .most = 5},
    [RE2D_QUERY_RAY] = {.ask = ask_ray, .fewest = 6, .most = 6},
    [RE2D_QUERY_LIGHT_AT] = {.ask = ask_light, .fewest = 3, .most = 3},
    [RE2D_QUERY_SURFACE] = {ask_surface, 1, 1, true, RE2D_SELECT_SURFACES},
    [RE2D_QUERY_PORTAL_CLOSED] = {close_portal, 2, 2, true, RE2D_SELECT_PORTALS},
    [RE2D_QUERY_HEIGHTS] = {set_heights, 3, 3, true, RE2D_SELECT_SPANS},
    [RE2D_QUERY_PIXEL] = {.ask = NULL, .fewest = 2, .most = 2},
    [RE2D_QUERY_BAKED_LIGHT_AT] = {.ask = NULL, .fewest = 3, .most = 6},
};

void re2d_query_add_argument(re2d_query *query, double value)
{
    if (query->count < RE2D_QUERY_ARGUMENTS)
        query->args[query->count] = value;
    query->count++;
}

static double first_argument(re2d_scene *scene, const re2d_query *query, re2d_diags *diags)
{
    const operation *op = &operations[query->op];
    if (!query->id.text)
        return query->args[0];
    const int32_t index =
        op->takes_id ? re2d_scene_select_one(scene, op->id_of, query->id, diags) : -1;
    return index >= 0 ? (double)index : NAN;
}

re2d_answer re2d_scene_ask(re2d_scene *scene, const re2d_query *query, re2d_diags *diags)
{
    assert(query->op < RE2D_QUERY_OPS && (diags || !query->id.text));
    const operation *op = &operations[query->op];
    const double first = first_argument(scene, query, diags);
    const bool has_normal = query->op == RE2D_QUERY_BAKED_LIGHT_AT && query->count > 3;
    if (query->count < (has_normal ? op->most : op->fewest) || query->count > op->most)
        return (re2d_answer){.refusal = "it has the wrong number of arguments", .malformed = true};
    float args[RE2D_QUERY_ARGUMENTS] = {0};
    for (int32_t i = 0; i < query->count; i++) {
        const double value = i == 0 ? first : query->args[i];
        if (!(fabs(value) <= RE2D_MAX_REAL))
            return (re2d_answer){.refusal = "its arguments must be numbers within 1,000,000",
                                 .malformed = isnan(value)};
        args[i] = (float)value;
    }
    if (has_normal && args[3] == 0 && args[4] == 0 && args[5] == 0)
        return (re2d_answer){.refusal = "the normal has no direction"};
    return op->ask ? op->ask(scene, args) : (re2d_answer){.found = true};
}
