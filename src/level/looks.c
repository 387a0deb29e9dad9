/* Looks around from a point of the source scene. */
#include "level/looks.h"

/* The golden angle spreads any number of turns evenly. */
#define GOLDEN_ANGLE_DEG 137.50776405003785

re2d_vec re2d_spread_direction(re2d_vec axis, double angle_deg, int32_t index)
{
    const double along = 1 - (1 - re2d_cos_deg(angle_deg / 2)) * (index + 0.5) / RE2D_LOOKS;
    const double aside = sqrt(1 - along * along);
    const re2d_vec first =
        re2d_unit(re2d_cross(axis, fabs(axis.h) < 0.9 ? (re2d_vec){0, 0, 1} : (re2d_vec){1, 0, 0}));
    const double turn = index * GOLDEN_ANGLE_DEG;
    return re2d_along(re2d_along(re2d_scale(axis, along), first, aside * re2d_cos_deg(turn)),
                      re2d_cross(axis, first), aside * re2d_sin_deg(turn));
}

re2d_sighting re2d_look(const re2d_level_plan *plan, re2d_vec from, re2d_vec direction,
                        double reach)
{
    const re2d_world *world = plan->scene->world;
    const re2d_hit hit = re2d_trace_drawn(world, from, re2d_along(from, direction, reach));
    re2d_sighting seen = {.side = {hit.surface, false}, .distance = reach};
    if (hit.surface < 0)
        return seen;
    seen.side.back = re2d_dot(re2d_side_normal(world, seen.side), direction) > 0;
    seen.distance = hit.fraction * reach;
    seen.point = re2d_along(from, direction, seen.distance);
    seen.is_lit_face =
        re2d_is_drawn(plan->scene, hit.surface) && !plan->hidden[hit.surface][seen.side.back];
    return seen;
}
