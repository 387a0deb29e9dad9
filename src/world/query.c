#include "world/query.h"

#include "world/geometry.h"

void re2d_world_index(re2d_world *world)
{
    const int32_t count = re2d_surface_count(world);
    re2d_box *boxes = RE2D_NEW(&world->pool, re2d_box, count);
    for (int32_t i = 0; i < count; i++)
        boxes[i] = re2d_surface_box(world, i);
    if (world->surface_tree.items)
        re2d_box_tree_refit(&world->surface_tree, boxes);
    else
        world->surface_tree = re2d_box_tree_build(&world->pool, boxes, count);
    re2d_release(&world->pool, boxes);
}

/* Half-open, as in the engine: a point on a shared edge has one owner. */
static bool cell_holds(const re2d_cell *cell, const float point[2])
{
    return point[0] >= cell->at[0] && point[0] < re2d_cell_end(cell, 0) &&
           point[1] >= cell->at[1] && point[1] < re2d_cell_end(cell, 1);
}

int32_t re2d_cell_at(const re2d_world *world, const float point[2])
{
    for (int32_t index = world->root; index >= 0;) {
        const re2d_node *node = &world->nodes.at[index];
        for (int32_t i = node->first; i < node->first + node->count; i++)
            if (cell_holds(&world->cells.at[world->node_cells.at[i]], point))
                return world->node_cells.at[i];
        index = point[node->axis] >= node->split ? node->high : node->low;
    }
    return -1;
}

int32_t re2d_span_at(const re2d_world *world, const float point[3])
{
    const int32_t index = re2d_cell_at(world, point);
    if (index < 0)
        return -1;
    const re2d_cell *cell = &world->cells.at[index];
    for (int32_t i = cell->first_span; i < cell->first_span + cell->span_count; i++) {
        const re2d_span *span = &world->spans.at[i];
        if (re2d_plane_at(&span->floor, cell, point) <= point[2] &&
            point[2] < re2d_plane_at(&span->ceiling, cell, point))
            return i;
    }
    return -1;
}

re2d_support re2d_find_support(const re2d_world *world, const float feet[3], float body, float step)
{
    re2d_support best = {.span = -1};
    const int32_t index = re2d_cell_at(world, feet);
    if (index < 0)
        return best;
    const re2d_cell *cell = &world->cells.at[index];
    for (int32_t i = cell->first_span; i < cell->first_span + cell->span_count; i++) {
        const float floor = re2d_plane_at(&world->spans.at[i].floor, cell, feet);
        const float ceiling = re2d_plane_at(&world->spans.at[i].ceiling, cell, feet);
        if (floor <= feet[2] + step && feet[2] < ceiling && ceiling - floor >= body &&
            (best.span < 0 || floor > best.height))
            best = (re2d_support){i, floor, ceiling};
    }
    return best;
}

static bool wall_blocks(const re2d_world *world, const re2d_wall *wall, const float point[2],
                        float radius, re2d_range body)
{
    if (!re2d_wall_has(wall, RE2D_WALL_COLLIDES) || body.low >= wall->top ||
        body.high <= wall->bottom)
        return false;
    const re2d_opening *opening = wall->opening >= 0 ? &world->openings.at[wall->opening] : NULL;
    if (opening && re2d_has_gap(opening) && opening->gap_bottom <= body.low &&
        body.high <= opening->gap_top)
        return false;
    const float sx = wall->to[0] - wall->from[0];
    const float sy = wall->to[1] - wall->from[1];
    const float share =
        ((point[0] - wall->from[0]) * sx + (point[1] - wall->from[1]) * sy) / (sx * sx + sy * sy);
    const float along = RE2D_CLAMP(share, 0.0F, 1.0F);
    const float dx = point[0] - (wall->from[0] + along * sx);
    const float dy = point[1] - (wall->from[1] + along * sy);
    return dx * dx + dy * dy <= radius * radius;
}

/* More than rounding can move a computed point, so that the tree never hides a hit. */
static float rounding_margin(float magnitude)
{
    return RE2D_EPSILON + magnitude * 1e-5F;
}

bool re2d_blocked(const re2d_world *world, const float point[2], float radius, float low,
                  float high)
{
    re2d_pool pool = {0};
    re2d_ints near = {0};
    const re2d_box body = re2d_box_between(point[0] - radius, point[1] - radius, low,
                                           point[0] + radius, point[1] + radius, high);
    re2d_box_tree_find(
        &world->surface_tree,
        re2d_box_grown(body, rounding_margin(fabsf(point[0]) + fabsf(point[1]) + radius)), &pool,
        &near);
    bool blocked = false;
    for (int32_t i = 0; i < near.count && near.at[i] < world->walls.count && !blocked; i++)
        blocked = wall_blocks(world, &world->walls.at[near.at[i]], point, radius,
                              (re2d_range){low, high});
    re2d_pool_free(&pool);
    return blocked;
}

/* The fraction at which the ray's line meets the surface, or NaN. */
static float hit_wall(const re2d_world *world, const re2d_wall *wall, const re2d_ray *ray,
                      const float d[3])
{
    const float sx = wall->to[0] - wall->from[0];
    const float sy = wall->to[1] - wall->from[1];
    const float across = d[0] * sy - d[1] * sx;
    if (!re2d_wall_has(wall, ray->wall_flag) || fabsf(across) < 1e-8F)
        return NAN;
    const float ox = wall->from[0] - ray->from[0];
    const float oy = wall->from[1] - ray->from[1];
    const float fraction = (ox * sy - oy * sx) / across;
    const float along = (ox * d[1] - oy * d[0]) / across;
    const float h = ray->from[2] + fraction * d[2];
    const re2d_opening *opening = wall->opening >= 0 ? &world->openings.at[wall->opening] : NULL;
    const bool in_gap = opening && opening->gap_bottom <= h && h < opening->gap_top;
    return along >= 0 && along <= 1 && h >= wall->bottom && h <= wall->top && !in_gap ? fraction
                                                                                      : NAN;
}

static float hit_plane(const re2d_plane *plane, const re2d_cell *cell, const re2d_ray *ray,
                       const float d[3])
{
    const float climb = d[2] - plane->slope[0] * d[0] - plane->slope[1] * d[1];
    if (fabsf(climb) <= 1e-8F)
        return NAN;
    const float fraction = (re2d_plane_at(plane, cell, ray->from) - ray->from[2]) / climb;
    const float x = ray->from[0] + fraction * d[0];
    const float y = ray->from[1] + fraction * d[1];
    return x >= cell->at[0] && x <= re2d_cell_end(cell, 0) && y >= cell->at[1] &&
                   y <= re2d_cell_end(cell, 1)
               ? fraction
               : NAN;
}

static void try_surface(const re2d_world *world, int32_t surface, const re2d_ray *ray,
                        const float d[3], re2d_hit *best)
{
    const int32_t span = re2d_surface_span(world, surface);
    const float fraction = span < 0 ? hit_wall(world, &world->walls.at[surface], ray, d)
                                    : hit_plane(re2d_surface_plane(world, surface),
                                                re2d_span_cell(world, span), ray, d);
    if (fraction >= ray->first &&
        (fraction < best->fraction || (fraction == best->fraction && surface > best->surface)))
        *best = (re2d_hit){surface, fraction + 0.0F};
}

static bool crosses_box(const re2d_box *box, float margin, const re2d_ray *ray, const float d[3],
                        double last)
{
    double first = ray->first;
    for (int32_t axis = 0; axis < 3; axis++) {
        const double low = (double)box->low[axis] - margin - ray->from[axis];
        const double high = (double)box->high[axis] + margin - ray->from[axis];
        if (d[axis] == 0) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        const double enter = (d[axis] > 0 ? low : high) / d[axis];
        const double leave = (d[axis] > 0 ? high : low) / d[axis];
        first = RE2D_MAX(first, enter);
        last = RE2D_MIN(last, leave);
    }
    return first <= last;
}

re2d_hit re2d_trace(const re2d_world *world, const re2d_ray *ray)
{
    const re2d_box_tree *tree = &world->surface_tree;
    float d[3];
    float magnitude = 0;
    for (int32_t axis = 0; axis < 3; axis++) {
        d[axis] = ray->to[axis] - ray->from[axis];
        magnitude += fabsf(ray->from[axis]) + fabsf(d[axis]);
    }
    re2d_hit best = {-1, ray->last};
    int32_t stack[RE2D_BOX_DEPTH] = {0};
    for (int32_t depth = tree->nodes.count > 0; depth > 0;) {
        const re2d_box_node *node = &tree->nodes.at[stack[--depth]];
        if (!crosses_box(&node->box, rounding_margin(magnitude), ray, d, best.fraction))
            continue;
        for (int32_t i = node->first; i < node->first + node->count; i++)
            try_surface(world, tree->items[i].index, ray, d, &best);
        for (int32_t child = 0; !node->count && child < 2; child++)
            stack[depth++] = node->first + child;
    }
    return best;
}
