/* The faces laid out for rays: a tree with eight boxes to a node, whose leaves are single faces. */
#ifndef RE2D_LIGHTMAP_TRACER_H
#define RE2D_LIGHTMAP_TRACER_H

#include "lightmap/faces.h"

enum {
    RE2D_TREE_WIDTH = 8,
    RE2D_TREE_STACK = 32 * RE2D_TREE_WIDTH /* holds any walk */
};

/* A child is a node's index or, if negative, -1 - a face's. Unused ones have inverted boxes. */
typedef struct {
    float bounds[2][3][RE2D_TREE_WIDTH]; /* low, then high */
    int32_t children[RE2D_TREE_WIDTH];
} re2d_wide_node;

/* A face in single precision. Its own coordinates a, b, c are the world's axes order[0..2], chosen
   so that u = u_of . (a, b, 1) and v = v_of . (c, 1), both counted from its first square. */
typedef struct {
    float normal[3]; /* by a, b, c */
    float offset;
    float u_of[3];
    float v_of[2];
    float low[2]; /* grown by the slop */
    float high[2];
    int32_t sheet;
    uint8_t order[3];
    bool aligned; /* its normal is b, and u and v run along a and c */
    bool filters;
} re2d_quad;

typedef struct {
    const re2d_light_face *faces;
    re2d_quad *quads;                /* by face */
    RE2D_LIST(re2d_wide_node) nodes; /* the root is first; they hold the faces that block */
    float slop;
} re2d_tracer;

re2d_tracer re2d_make_tracer(re2d_pool *pool, const re2d_light_faces *faces);

#endif
