/* Stairs and slopes as cells. Forms base + a * b are fused, as in the published bakes. */
#include "compile/lower_steps.h"
#include "world/geometry.h"

re2d_plane re2d_slope_plane(const re2d_incline *incline, re2d_plane finish)
{
    finish.base = incline->direction > 0 ? incline->start : incline->end;
    finish.slope[incline->axis] = (incline->end - incline->start) * (float)incline->direction /
                                      incline->cell.size[incline->axis] +
                                  0.0F;
    return finish;
}

static void add_slope(re2d_world *world, const re2d_incline *incline)
{
    re2d_span span = incline->span;
    span.floor = re2d_slope_plane(incline, span.floor);
    re2d_add_cell(world, incline->cell);
    re2d_add_span(world, span);
}

float re2d_step_height(const re2d_incline *incline, int32_t step)
{
    if (!incline->is_slope)
        return fmaf((float)(step + 1), incline->rise, incline->start) + 0.0F;
    return step < 0 ? incline->start
                    : fmaf(incline->end - incline->start,
                           ((float)step + 0.5F) / (float)incline->steps, incline->start);
}

float re2d_step_start(const re2d_incline *incline, int32_t place)
{
    return fmaf((float)place, incline->cell.size[incline->axis] / (float)incline->steps,
                incline->cell.at[incline->axis]) +
           0.0F;
}

static void add_riser(re2d_world *world, const re2d_incline *incline, int32_t step, int32_t place)
{
    const float below = re2d_step_height(incline, step - 1);
    const float above = re2d_step_height(incline, step);
    if (below == above)
        return;
    re2d_wall riser = {.bottom = RE2D_MIN(below, above),
                       .top = RE2D_MAX(below, above),
                       .color = incline->riser_color,
                       .label = incline->cell.label};
    riser.label.id = re2d_format(&world->pool, "%s#riser%d", incline->cell.label.id, step);
    re2d_edge edge = re2d_cell_side(&incline->cell, 2 * incline->axis);
    edge.across = re2d_step_start(incline, place + (incline->direction < 0));
    re2d_edge_ends(edge, riser.from, riser.to);
    re2d_add_wall(world, riser);
}

void re2d_add_incline(re2d_world *world, const re2d_incline *incline, bool stepped)
{
    if (incline->is_slope && !stepped) {
        add_slope(world, incline);
        return;
    }
    for (int32_t step = 0; step < incline->steps; step++) {
        const int32_t place = incline->direction > 0 ? step : incline->steps - 1 - step;
        re2d_cell cell = incline->cell;
        cell.at[incline->axis] = re2d_step_start(incline, place);
        cell.size[incline->axis] /= (float)incline->steps;
        cell.label.id = re2d_format(&world->pool, "%s#%d", cell.label.id, step);
        re2d_span span = incline->span;
        span.floor.base = re2d_step_height(incline, step);
        if (step % 2)
            span.floor.color = incline->odd_floor_color;
        re2d_add_cell(world, cell);
        re2d_add_span(world, span);
        add_riser(world, incline, step, place);
    }
}
