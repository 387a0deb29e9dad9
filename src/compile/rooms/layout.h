/* What the stages that lower rooms share. lower_rooms.c lists them.

   A *thing* is what the author wrote. It fills *layers*, each a range of heights: one for a room or
   a solid, one for each step of stairs. *Blocks* are the rectangles that a layer covers. The plan
   is cut into *columns*, over each of which the same layers lie, and each column into *slices*, in
   which they do not change. A column with free space is a cell. Walls and portals then follow from
   the slices on the two sides of each line. */
#ifndef RE2D_COMPILE_ROOMS_LAYOUT_H
#define RE2D_COMPILE_ROOMS_LAYOUT_H

#include "compile/map.h"
#include "compile/weld.h"
#include "world/geometry.h"

typedef enum {
    RE2D_THING_ROOM,
    RE2D_THING_INCLINE,
    RE2D_THING_SOLID,
    RE2D_THING_CELL /* a span of a written cell, whose walls are its author's business */
} re2d_thing_kind;

typedef struct {
    re2d_thing_kind kind;
    re2d_label label;
    re2d_box box;
    re2d_walling walls;
    bool sky;
    const re2d_incline *incline;
    int32_t host; /* the highest room that a solid, stairs or a slope reach into, or -1 */
    int32_t foot; /* the lowest */
    int32_t first_block;
    int32_t block_count;
    bool is_stood_on; /* a floor lies right on its ceiling */
    bool is_blamed;   /* it has been reported, and once is enough */
} re2d_thing;

typedef struct {
    int32_t thing;
    re2d_range heights; /* for stairs and slopes, from their foot, so the mass under them too */
    re2d_span span;     /* its planes start at the low corner of the thing's box. A solid's top is
                           the floor, and its underside the ceiling */
} re2d_layer;

typedef struct {
    re2d_box box;
    int32_t layer;
} re2d_block_of_layer;

/* The layers that hold a range of heights; -1 for none. */
typedef struct {
    re2d_range heights;
    int32_t room;  /* or written cell */
    int32_t shaft; /* of stairs or a slope */
    int32_t solid;
    int32_t span; /* of the world */
} re2d_slice;

typedef struct {
    re2d_box box;
    re2d_ints layers; /* ascending */
    int32_t cell;     /* or -1 */
    bool is_written;
    RE2D_LIST(re2d_slice) slices; /* upward, with no gaps */
    float skyline; /* how high it stands, as a room under the sky sees it from beside */
} re2d_column;

/* A straight stretch of a door. */
typedef struct {
    int32_t door;
    re2d_edge edge;
    re2d_range heights; /* infinite where the floors or ceilings bound it */
    re2d_range clear;   /* the heights that it opens if nothing stands in it */
    const char *ids[2]; /* of what lies on the edge's low side, and on its high side */
} re2d_doorway;

/* What a piece of wall looks like. Pieces that agree in all of it are joined. */
typedef struct {
    int32_t owner;  /* the thing whose face it is */
    int32_t viewer; /* the thing that it looks into */
    int32_t back;   /* the thing that shares it, or -1 */
    int32_t toward; /* 1 if it looks to the high side of its line, else 0 */
    int32_t is_riser;
    int32_t is_skin;
} re2d_wall_role;

typedef struct {
    re2d_wall_role role;
    re2d_range along;
    re2d_range heights;
    bool is_seen;
    bool is_seen_behind;
    float next_storey; /* where that starts, if only a slab lies between; else -INFINITY */
} re2d_wall_piece;

typedef struct {
    int32_t span[2]; /* on the line's low side, and on its high side */
    int32_t door;    /* or -1 */
    re2d_range along;
    re2d_range heights;
} re2d_open_piece;

/* All that stands in one line of the plan. */
typedef struct {
    RE2D_LIST(re2d_wall_piece) walls;
    RE2D_LIST(re2d_open_piece) openings;
} re2d_line_pieces;

/* A stretch of a line along which nothing changes. */
typedef struct {
    re2d_edge edge;
    const re2d_column *columns[2]; /* on the low side and the high side; either may be NULL */
    re2d_ints doorways;
    re2d_ints walls; /* written ones in its plane */
} re2d_stretch;

typedef struct {
    re2d_box box; /* around its openings */
    float widest; /* of its portals */
    int32_t portals;
    bool is_blamed;
} re2d_door_result;

typedef struct {
    const re2d_map *map;
    re2d_world *world;
    re2d_diags *diags;
    re2d_pool pool;
    float body_width; /* the least that the engine's path finding takes for a portal */
    re2d_welder welders[3];
    RE2D_LIST(re2d_thing) things;
    RE2D_LIST(re2d_layer) layers;
    RE2D_LIST(re2d_block_of_layer) blocks;
    re2d_box_tree block_tree;
    RE2D_LIST(re2d_doorway) doorways;
    re2d_door_result *doors;
    RE2D_LIST(re2d_column) columns;
    re2d_floats heights; /* scratch */
} re2d_layout;

static inline re2d_thing *re2d_thing_of(const re2d_layout *l, int32_t layer)
{
    return &l->things.at[l->layers.at[layer].thing];
}

static inline float re2d_plan_area(const re2d_box *box)
{
    return (box->high[0] - box->low[0]) * (box->high[1] - box->low[1]);
}

/* Whether two boxes share some length of an axis. */
static inline bool re2d_overlap_along(const re2d_box *a, const re2d_box *b, int32_t axis)
{
    return a->low[axis] < b->high[axis] && b->low[axis] < a->high[axis];
}

static inline bool re2d_overlap_in_plan(const re2d_box *a, const re2d_box *b)
{
    return re2d_overlap_along(a, b, 0) && re2d_overlap_along(a, b, 1);
}

/* `room "hall"`, `stairs "up"`. */
const char *re2d_thing_words(re2d_layout *l, const re2d_thing *thing);
/* The lowest and highest of a layer's plane over a box. */
re2d_range re2d_layer_plane_range(const re2d_layout *l, const re2d_layer *layer,
                                  const re2d_plane *plane, const re2d_box *box);

/* The stages, in order. */
void re2d_gather_things(re2d_layout *l);
void re2d_relate_things(re2d_layout *l);
void re2d_find_doorways(re2d_layout *l);
void re2d_cut_columns(re2d_layout *l);
void re2d_stack_columns(re2d_layout *l);
void re2d_walk_lines(re2d_layout *l);

/* Parts of them. */
typedef RE2D_LIST(re2d_box) re2d_rectangles;
/* Replaces rectangles that do not overlap with fewer that cover the same. Cuts run along `axis`, or
   with -1 whichever way is better. */
void re2d_recut(re2d_layout *l, const re2d_box_tree *doorways, re2d_rectangles *area, int32_t axis);
/* Into how many level parts the side of a column is divided, for the sake of its slopes. */
int32_t re2d_side_parts(const re2d_layout *l, const re2d_column *column, int32_t axis);
float re2d_side_part_start(const re2d_layout *l, const re2d_column *column, int32_t axis,
                           int32_t part, int32_t parts);
void re2d_add_faces(re2d_layout *l, const re2d_stretch *stretch, re2d_line_pieces *pieces);
/* Joins the pieces of a line, and adds them to the world as walls and portals. */
void re2d_join_pieces(re2d_layout *l, re2d_edge line, re2d_line_pieces *pieces);

#endif
