/* Stairs and slopes as cells. Forms base + a * b are fused, as in the published bakes. */
#include "compile/map.h"
#include "world/geometry.h"

static void add_slope(re2d_world *world, const re2d_flight *flight)
{
    re2d_span span = flight->span;
    span.floor.base = flight->direction > 0 ? flight->base : flight->rise;
    span.floor.slope[flight->axis] =
        (flight->rise - flight->base) * (float)flight->direction / flight->cell.size[flight->axis] +
        0.0F;
    re2d_add_cell(world, flight->cell);
    re2d_add_span(world, span);
}

/* Step -1 is the ground that the flight starts from. */
static float step_height(const re2d_flight *flight, int32_t step)
{
    if (!flight->is_slope)
        return fmaf((float)(step + 1), flight->rise, flight->base) + 0.0F;
    return step < 0 ? flight->base
                    : fmaf(flight->rise - flight->base, ((float)step + 0.5F) / (float)flight->steps,
                           flight->base);
}

static float step_start(const re2d_flight *flight, int32_t place)
{
    return fmaf((float)place, flight->cell.size[flight->axis] / (float)flight->steps,
                flight->cell.at[flight->axis]) +
           0.0F;
}

static void add_riser(re2d_world *world, const re2d_flight *flight, int32_t step, int32_t place)
{
    const float below = step_height(flight, step - 1);
    const float above = step_height(flight, step);
    if (below == above)
        return;
    re2d_wall riser = {.bottom = RE2D_MIN(below, above),
                       .top = RE2D_MAX(below, above),
                       .color = flight->riser_color,
                       .label = flight->cell.label};
    riser.label.id = re2d_format(&world->pool, "%s#riser%d", flight->cell.label.id, step);
    re2d_edge edge = re2d_cell_side(&flight->cell, 2 * flight->axis);
    edge.across = step_start(flight, place + (flight->direction < 0));
    re2d_edge_ends(edge, riser.from, riser.to);
    re2d_add_wall(world, riser);
}

void re2d_add_flight(re2d_world *world, const re2d_flight *flight, re2d_lowering lowering)
{
    if (flight->is_slope && lowering == RE2D_LOWER_WORLD) {
        add_slope(world, flight);
        return;
    }
    for (int32_t step = 0; step < flight->steps; step++) {
        const int32_t place = flight->direction > 0 ? step : flight->steps - 1 - step;
        re2d_cell cell = flight->cell;
        cell.at[flight->axis] = step_start(flight, place);
        cell.size[flight->axis] /= (float)flight->steps;
        cell.label.id = re2d_format(&world->pool, "%s#%d", cell.label.id, step);
        re2d_span span = flight->span;
        span.floor.base = step_height(flight, step);
        if (step % 2)
            span.floor.color = flight->odd_floor_color;
        re2d_add_cell(world, cell);
        re2d_add_span(world, span);
        add_riser(world, flight, step, place);
    }
}
