/* Questions about the pieces of a floor: their shapes, and what touches them. */
#include "check/floor.h"

/* The direction of a shorter edge is mostly rounding. */
#define SHORTEST_EDGE 1e-4

float re2d_floor_height(const re2d_world *world, int32_t span, double x, double y)
{
    return re2d_plane_at(&world->spans.at[span].floor, re2d_span_cell(world, span),
                         (const float[]){(float)x, (float)y});
}

re2d_polygon re2d_piece_outline(const re2d_floor *floor, int32_t piece)
{
    const re2d_floor_piece *p = &floor->pieces.at[piece];
    re2d_polygon outline = {.count = p->corner_count};
    for (int32_t i = 0; i < p->corner_count; i++) {
        outline.x[i] = floor->corners.at[p->first_corner + i].x;
        outline.y[i] = floor->corners.at[p->first_corner + i].y;
    }
    return outline;
}

re2d_box re2d_piece_box(const re2d_floor *floor, int32_t piece)
{
    const re2d_floor_piece *p = &floor->pieces.at[piece];
    re2d_box box = re2d_box_empty();
    for (int32_t i = 0; i < p->corner_count; i++) {
        const re2d_floor_corner at = floor->corners.at[p->first_corner + i];
        const float h = re2d_floor_height(&floor->world, p->span, at.x, at.y);
        const re2d_box corner = {{(float)at.x, (float)at.y, h}, {(float)at.x, (float)at.y, h}};
        re2d_box_join(&box, &corner);
    }
    return box;
}

bool re2d_cut_to_piece(const re2d_floor *floor, int32_t piece, re2d_polygon *polygon)
{
    static const re2d_linear axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    const re2d_polygon outline = re2d_piece_outline(floor, piece);
    /* The box around it blunts a sharp tip, which edges moved outward would carry far. */
    for (int32_t i = 0; i < RE2D_COUNT(axes); i++) {
        double low = 0;
        double high = 0;
        re2d_polygon_range(&outline, axes[i], &low, &high);
        if (!re2d_polygon_cut(polygon, (re2d_linear){axes[i].a, axes[i].b, RE2D_TOUCHING - low}))
            return false;
    }
    for (int32_t i = 0, before = outline.count - 1; i < outline.count; before = i++) {
        const re2d_vec edge = {outline.x[i] - outline.x[before], outline.y[i] - outline.y[before],
                               0};
        const re2d_vec in = re2d_unit((re2d_vec){-edge.y, edge.x, 0});
        const re2d_linear side = {in.x, in.y,
                                  RE2D_TOUCHING - in.x * outline.x[i] - in.y * outline.y[i]};
        if (re2d_length(edge) > SHORTEST_EDGE && !re2d_polygon_cut(polygon, side))
            return false;
    }
    return true;
}

static bool holds(const re2d_floor *floor, int32_t piece, double x, double y)
{
    return re2d_cut_to_piece(floor, piece, &(re2d_polygon){{x}, {y}, 1});
}

int32_t re2d_piece_at(const re2d_floor *floor, int32_t span, const float point[2])
{
    const float h = re2d_floor_height(&floor->world, span, point[0], point[1]);
    const re2d_box box = re2d_box_between(point[0], point[1], h, point[0], point[1], h);
    re2d_pool pool = {0};
    re2d_ints nearby = {0};
    re2d_box_tree_find(&floor->tree, re2d_box_grown(box, 0.1F), &pool, &nearby);
    int32_t found = -1;
    RE2D_EACH (piece, nearby)
        if (found < 0 && floor->pieces.at[*piece].span == span &&
            holds(floor, *piece, point[0], point[1]))
            found = *piece;
    re2d_pool_free(&pool);
    return found;
}

re2d_vec re2d_nearest_on_segment(re2d_vec from, re2d_vec to, re2d_vec point)
{
    from.h = to.h = point.h;
    const re2d_vec along = re2d_sub(to, from);
    const double share = re2d_dot(re2d_sub(point, from), along) / re2d_dot(along, along);
    return re2d_along(from, along, RE2D_CLAMP(share, 0, 1));
}

re2d_vec re2d_nearest_on_piece(const re2d_floor *floor, int32_t piece, re2d_vec point)
{
    const re2d_polygon outline = re2d_piece_outline(floor, piece);
    re2d_vec best =
        holds(floor, piece, point.x, point.y) ? point : (re2d_vec){outline.x[0], outline.y[0], 0};
    for (int32_t i = 0, before = outline.count - 1; i < outline.count; before = i++) {
        const re2d_vec on_edge =
            re2d_nearest_on_segment((re2d_vec){outline.x[before], outline.y[before], 0},
                                    (re2d_vec){outline.x[i], outline.y[i], 0}, point);
        if (re2d_plan_distance(on_edge, point) < re2d_plan_distance(best, point))
            best = on_edge;
    }
    best.h = re2d_floor_height(&floor->world, floor->pieces.at[piece].span, best.x, best.y);
    return best;
}
