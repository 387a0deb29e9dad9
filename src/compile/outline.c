/* Checks an outline, and cuts it into tiles. */
#include "compile/outline.h"

#include "world/codes.h"
#include "world/world.h"

enum {
    MAX_TILES = 4096
};

/* By the even-odd rule. */
static bool outline_holds(const float (*points)[2], int32_t count, double x, double y)
{
    bool inside = false;
    for (int32_t i = 0, before = count - 1; i < count; before = i++) {
        const float *a = points[before];
        const float *b = points[i];
        if ((a[1] > y) != (b[1] > y) &&
            x < a[0] + (y - a[1]) / ((double)b[1] - a[1]) * ((double)b[0] - a[0]))
            inside = !inside;
    }
    return inside;
}

static re2d_box edge_box(const float (*points)[2], int32_t count, int32_t edge)
{
    const float *to = points[(edge + 1) % count];
    return re2d_box_grown(re2d_box_in_plan(points[edge][0], points[edge][1], to[0], to[1]),
                          RE2D_EPSILON / 2);
}

static bool check_edges(const float (*points)[2], int32_t count, re2d_where where,
                        re2d_diags *diags)
{
    for (int32_t i = 0; i < count; i++) {
        const float *to = points[(i + 1) % count];
        const bool moves_x = fabsf(to[0] - points[i][0]) > RE2D_EPSILON;
        const bool moves_y = fabsf(to[1] - points[i][1]) > RE2D_EPSILON;
        if (moves_x == moves_y)
            return re2d_report(diags, RE2D_D_POLYGON, where,
                               "the edge from point %d (%g, %g) to (%g, %g) %s", i, points[i][0],
                               points[i][1], to[0], to[1],
                               moves_x ? "is slanted" : "repeats a point");
    }
    for (int32_t i = 0; i < count; i++) {
        const re2d_box first = edge_box(points, count, i);
        for (int32_t j = i + 2; j < count - (i == 0); j++) {
            const re2d_box second = edge_box(points, count, j);
            if (re2d_boxes_touch(&first, &second))
                return re2d_report(diags, RE2D_D_POLYGON, where,
                                   "the outline touches itself: edges %d and %d", i, j);
        }
    }
    return true;
}

bool re2d_tile_is_inside(const re2d_tiling *tiling, int32_t column, int32_t row)
{
    const bool on_grid =
        column >= 0 && row >= 0 && column < tiling->lines[0].count && row < tiling->lines[1].count;
    return on_grid && tiling->inside[column * tiling->lines[1].count + row];
}

static void cut_into_tiles(re2d_pool *pool, re2d_tiling *t, const float (*points)[2], int32_t count)
{
    for (int32_t axis = 0; axis < 2; axis++) {
        for (int32_t i = 0; i < count; i++)
            RE2D_PUSH(pool, t->lines[axis], points[i][axis]);
        re2d_sort_distinct(&t->lines[axis], RE2D_EPSILON);
    }
    const float *xs = t->lines[0].at;
    const float *ys = t->lines[1].at;
    t->inside = RE2D_NEW(pool, bool, t->lines[0].count * t->lines[1].count);
    for (int32_t column = 0; column + 1 < t->lines[0].count && t->tiles <= MAX_TILES; column++) {
        for (int32_t row = 0; row + 1 < t->lines[1].count; row++) {
            const bool inside =
                outline_holds(points, count, ((double)xs[column] + xs[column + 1]) / 2,
                              ((double)ys[row] + ys[row + 1]) / 2);
            t->inside[column * t->lines[1].count + row] = inside;
            t->tiles += inside;
        }
    }
}

bool re2d_tile_outline(re2d_pool *pool, re2d_plan_outline outline, re2d_where where,
                       re2d_tiling *tiling, re2d_diags *diags)
{
    const float(*points)[2] = (const float(*)[2])outline.points;
    *tiling = (re2d_tiling){0};
    if (!check_edges(points, outline.count, where, diags))
        return false;
    cut_into_tiles(pool, tiling, points, outline.count);
    if (tiling->tiles == 0)
        return re2d_report(diags, RE2D_D_POLYGON, where, "the outline has no area");
    return tiling->tiles <= MAX_TILES ||
           re2d_report(diags, RE2D_D_POLYGON, where, "the outline needs over %d rectangles",
                       MAX_TILES);
}

bool re2d_check_outline(re2d_plan_outline outline, re2d_where where, re2d_diags *diags)
{
    re2d_pool pool = {0};
    re2d_tiling tiling;
    const bool ok = re2d_tile_outline(&pool, outline, where, &tiling, diags);
    re2d_pool_free(&pool);
    return ok;
}

re2d_box re2d_outline_box(re2d_plan_outline outline)
{
    re2d_box box = re2d_box_empty();
    for (int32_t i = 0; i < outline.count; i++) {
        const float *p = outline.points[i];
        const re2d_box point = re2d_box_in_plan(p[0], p[1], p[0], p[1]);
        re2d_box_join(&box, &point);
    }
    return box;
}
