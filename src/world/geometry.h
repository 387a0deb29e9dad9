/* Shapes of a world's parts: edges, boxes and height ranges. */
#ifndef RE2D_WORLD_GEOMETRY_H
#define RE2D_WORLD_GEOMETRY_H

#include "world/world.h"

/* A stretch of a line that runs along an axis, at `across` on the other. */
typedef struct {
    int32_t axis;
    float across;
    float low;
    float high;
} re2d_edge;

typedef struct {
    float low;
    float high;
} re2d_range;

typedef RE2D_LIST(re2d_range) re2d_ranges;

/* A cell's sides are 0 west, 1 east, 2 north, 3 south. */
re2d_edge re2d_cell_side(const re2d_cell *cell, int32_t side);
const char *re2d_side_name(int32_t side);
void re2d_edge_ends(re2d_edge edge, float from[2], float to[2]);
/* Along the axis in which the segment is longer. */
re2d_edge re2d_edge_between(const float from[2], const float to[2]);
/* Whether sides of two cells meet, within `tolerance`, for more than `tolerance`. */
bool re2d_shared_edge(const re2d_cell *a, const re2d_cell *b, float tolerance, re2d_edge *edge);
/* Whether both ends are within epsilon of the edge's line. If so `shared` is the part of the edge
   beside the segment, which is empty unless high > low. */
bool re2d_runs_along(const float from[2], const float to[2], re2d_edge edge, re2d_range *shared);
/* Sorts `covers` and replaces `gaps` with what they leave of `whole`, where longer than epsilon. */
void re2d_find_gaps(re2d_range whole, re2d_ranges *covers, re2d_pool *pool, re2d_ranges *gaps);

/* The lowest and highest that any runtime finds for a plane at two points: ARM64 builds fuse the
   multiply and add, x86-64 builds do not. */
re2d_range re2d_plane_range(const re2d_plane *plane, const re2d_cell *cell, const float from[2],
                            const float to[2]);
/* The same on ARM64 alone, where the published bakes were made. */
re2d_range re2d_fused_range(const re2d_plane *plane, const re2d_cell *cell, const float from[2],
                            const float to[2]);
/* The heights that an opening between two points may have in a span, on every runtime. */
re2d_range re2d_span_clearance(const re2d_world *world, int32_t span, const float from[2],
                               const float to[2]);
void re2d_cell_corner(const re2d_cell *cell, int32_t corner, float point[2]);
/* The least height of `upper` above `lower` at the cell's corners. */
float re2d_least_headroom(const re2d_plane *lower, const re2d_plane *upper, const re2d_cell *cell);
/* Whether one of two spans of a cell lies wholly above the other. */
bool re2d_spans_are_apart(const re2d_span *a, const re2d_span *b, const re2d_cell *cell);

re2d_box re2d_cell_box(const re2d_cell *cell);
re2d_box re2d_edge_box(re2d_edge edge);
re2d_box re2d_wall_box(const re2d_wall *wall);
re2d_box re2d_span_box(const re2d_world *world, int32_t span);
re2d_box re2d_surface_box(const re2d_world *world, int32_t surface);
re2d_box re2d_world_box(const re2d_world *world);
re2d_box_tree re2d_cell_tree(re2d_pool *pool, const re2d_world *world);
/* Of the first `count` walls. */
re2d_box_tree re2d_wall_tree(re2d_pool *pool, const re2d_world *world, int32_t count);
re2d_box_tree re2d_portal_tree(re2d_pool *pool, const re2d_world *world);

#endif
