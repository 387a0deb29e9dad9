/* The engine's queries, as typed calls. */
#include "scene/query.h"
#include "lib/api/world.h"

#define QUERY(op, ...)                                                                             \
    (&(re2d_query){op, RE2D_COUNT(((double[]){__VA_ARGS__})), {__VA_ARGS__}, .id = {0}})

static re2db_status ask(re2db_world *world, const re2d_query *query, re2d_answer *answer)
{
    re2d_begin_call(world->context);
    *answer = re2d_scene_ask(world->lit.shown, query, NULL);
    if (answer->refusal)
        re2d_refuse_argument(world->context, "%s: %s", re2d_query_names[query->op],
                             answer->refusal);
    answer->found = answer->found && !answer->refusal;
    return re2d_end_call(world->context);
}

re2db_status re2db_cell_at(re2db_world *world, float x, float y, int32_t *cell)
{
    re2d_answer answer;
    const re2db_status status = ask(world, QUERY(RE2D_QUERY_CELL_AT, x, y), &answer);
    *cell = answer.found ? answer.index : -1;
    return status;
}

re2db_status re2db_span_at(re2db_world *world, re2db_point point, int32_t *span)
{
    re2d_answer answer;
    const re2db_status status =
        ask(world, QUERY(RE2D_QUERY_SPAN_AT, point.x, point.y, point.h), &answer);
    *span = answer.found ? answer.index : -1;
    return status;
}

re2db_status re2db_support_at(re2db_world *world, re2db_point feet, float body, float step,
                              re2db_support *support)
{
    re2d_answer answer;
    const re2db_status status =
        ask(world, QUERY(RE2D_QUERY_SUPPORT, feet.x, feet.y, feet.h, body, step), &answer);
    *support = (re2db_support){.span = -1};
    if (answer.found)
        *support =
            (re2db_support){answer.support.span, answer.support.height, answer.support.ceiling};
    return status;
}

re2db_status re2db_blocked(re2db_world *world, float x, float y, float radius, float low,
                           float high, bool *blocked)
{
    re2d_answer answer;
    const re2db_status status =
        ask(world, QUERY(RE2D_QUERY_BLOCKED, x, y, radius, low, high), &answer);
    *blocked = answer.found && answer.blocked;
    return status;
}

re2db_status re2db_ray(re2db_world *world, re2db_point from, re2db_point to, re2db_hit *hit)
{
    re2d_answer answer;
    const re2db_status status =
        ask(world, QUERY(RE2D_QUERY_RAY, from.x, from.y, from.h, to.x, to.y, to.h), &answer);
    *hit = (re2db_hit){.surface = -1, .fraction = 1};
    if (answer.found)
        *hit = (re2db_hit){answer.ray.surface, answer.ray.fraction};
    return status;
}

re2db_status re2db_light_at(re2db_world *world, re2db_point point, float light[3], bool *inside)
{
    re2d_answer answer;
    const re2db_status status =
        ask(world, QUERY(RE2D_QUERY_LIGHT_AT, point.x, point.y, point.h), &answer);
    for (int32_t c = 0; c < 3; c++)
        light[c] = answer.found ? answer.light.color[c] : 0;
    *inside = answer.found;
    return status;
}

re2db_status re2db_baked_light_at(re2db_world *world, re2db_point point, const re2db_point *normal,
                                  float light[3], bool *found)
{
    const re2db_point n = normal ? *normal : (re2db_point){0, 0, 1};
    const float args[] = {point.x, point.y, point.h, n.x, n.y, n.h};
    re2d_answer answer;
    re2db_status status = ask(
        world, QUERY(RE2D_QUERY_BAKED_LIGHT_AT, point.x, point.y, point.h, n.x, n.y, n.h), &answer);
    if (status == RE2DB_OK && !world->lit.has_map) {
        re2d_begin_call(world->context);
        re2d_refuse_argument(world->context, "this world has no baked light to ask");
        status = re2d_end_call(world->context);
    }
    *found = status == RE2DB_OK &&
             re2d_baked_light_at(&world->lit, args, normal ? args + 3 : NULL, light);
    if (!*found)
        light[0] = light[1] = light[2] = 0;
    return status;
}
