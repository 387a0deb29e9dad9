/* Where a player's body can stand: each span's floor, less all that is within the body's radius of
   a wall in its way, as convex pieces. Their number follows the walls, not the floor's area. */
#ifndef RE2D_CHECK_FLOOR_H
#define RE2D_CHECK_FLOOR_H

#include "base/polygon.h"
#include "world/geometry.h"

/* Pieces this close to each other touch. */
#define RE2D_TOUCHING 0.005

typedef struct {
    int32_t span;
    int32_t first_corner;
    int32_t corner_count;
} re2d_floor_piece;

typedef struct {
    double x, y;
} re2d_floor_corner;

typedef struct {
    re2d_world world; /* shares the tables of the world it was made from, but its doors are open */
    re2d_player player;
    RE2D_LIST(re2d_floor_piece) pieces; /* by rising span */
    RE2D_LIST(re2d_floor_corner) corners;
    re2d_box_tree tree; /* of the pieces, at the heights of the floor */
} re2d_floor;

/* The world must be indexed, and the player's step below its height. */
re2d_floor *re2d_find_floor(re2d_pool *pool, const re2d_world *world, re2d_player player);
re2d_polygon re2d_piece_outline(const re2d_floor *floor, int32_t piece);
re2d_box re2d_piece_box(const re2d_floor *floor, int32_t piece);
/* Cuts `polygon` down to what touches the piece in plan. Returns whether anything does. */
bool re2d_cut_to_piece(const re2d_floor *floor, int32_t piece, re2d_polygon *polygon);
/* The piece of that span under a point, or -1. */
int32_t re2d_piece_at(const re2d_floor *floor, int32_t span, const float point[2]);
/* The point of a piece's floor that is nearest in plan. */
re2d_vec re2d_nearest_on_piece(const re2d_floor *floor, int32_t piece, re2d_vec point);
/* The point of a segment that is nearest in plan, at the height of `point`. */
re2d_vec re2d_nearest_on_segment(re2d_vec from, re2d_vec to, re2d_vec point);
float re2d_floor_height(const re2d_world *world, int32_t span, double x, double y);

static inline double re2d_plan_distance(re2d_vec a, re2d_vec b)
{
    return re2d_length((re2d_vec){a.x - b.x, a.y - b.y, 0});
}

#endif
