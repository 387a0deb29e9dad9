/* A tree of boxes, which keeps every "what is near this?" from being quadratic. */
#ifndef RE2D_BASE_BOXES_H
#define RE2D_BASE_BOXES_H

#include "base/maths.h"
#include "base/pool.h"

/* Closed on all sides. Axes are x, y, h. */
typedef struct {
    float low[3];
    float high[3];
} re2d_box;

typedef struct {
    re2d_box box;
    int32_t first; /* a leaf's first item; otherwise the first of two adjacent children */
    int32_t count; /* 0 unless a leaf */
} re2d_box_node;

typedef struct {
    re2d_box box;
    int32_t index;
} re2d_box_item;

/* Node 0 is the root; a tree of nothing has no nodes. Threads may share a tree. */
typedef struct {
    RE2D_LIST(re2d_box_node) nodes;
    re2d_box_item *items;
} re2d_box_tree;

/* Each split takes a bit of a 32-bit key or halves its items, so this bounds any walk's stack. */
enum {
    RE2D_BOX_DEPTH = 72
};

static inline bool re2d_boxes_touch(const re2d_box *a, const re2d_box *b)
{
    return a->low[0] <= b->high[0] && b->low[0] <= a->high[0] && a->low[1] <= b->high[1] &&
           b->low[1] <= a->high[1] && a->low[2] <= b->high[2] && b->low[2] <= a->high[2];
}

static inline re2d_box re2d_box_empty(void)
{
    return (re2d_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

/* Between two corners in any order. */
static inline re2d_box re2d_box_between(float x0, float y0, float h0, float x1, float y1, float h1)
{
    return (re2d_box){{RE2D_MIN(x0, x1), RE2D_MIN(y0, y1), RE2D_MIN(h0, h1)},
                      {RE2D_MAX(x0, x1), RE2D_MAX(y0, y1), RE2D_MAX(h0, h1)}};
}

/* The same, at every height. */
static inline re2d_box re2d_box_in_plan(float x0, float y0, float x1, float y1)
{
    return re2d_box_between(x0, y0, -INFINITY, x1, y1, INFINITY);
}

static inline void re2d_box_join(re2d_box *box, const re2d_box *other)
{
    for (int32_t axis = 0; axis < 3; axis++) {
        box->low[axis] = RE2D_MIN(box->low[axis], other->low[axis]);
        box->high[axis] = RE2D_MAX(box->high[axis], other->high[axis]);
    }
}

static inline re2d_box re2d_box_grown(re2d_box box, float margin)
{
    for (int32_t axis = 0; axis < 3; axis++) {
        box.low[axis] -= margin;
        box.high[axis] += margin;
    }
    return box;
}

/* In single precision and the engine's order, because lamp reach depends on it. */
static inline float re2d_box_distance_squared(const re2d_box *box, const float point[3])
{
    float sum = 0;
    for (int32_t axis = 0; axis < 3; axis++) {
        const float away = point[axis] - RE2D_CLAMP(point[axis], box->low[axis], box->high[axis]);
        sum += away * away;
    }
    return sum;
}

re2d_box_tree re2d_box_tree_build(re2d_pool *pool, const re2d_box *boxes, int32_t count);
/* Replaces `found` with the boxes that touch `box`, ascending. */
void re2d_box_tree_find(const re2d_box_tree *tree, re2d_box box, re2d_pool *pool, re2d_ints *found);
/* Gives every item its box from `boxes` again, keeping the tree's shape. */
void re2d_box_tree_refit(re2d_box_tree *tree, const re2d_box *boxes);

#endif
