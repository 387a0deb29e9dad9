/* A lightmap's arrays. Every member is 32 bits wide, so that they can be stored as they are.

   All faces in one plane share a grid, so cutting a floor into cells changes nothing. A texel is a
   square of that grid; where a wall crosses a square, each part is a texel of its own. */
#ifndef RE2D_LIGHTMAP_TABLES_H
#define RE2D_LIGHTMAP_TABLES_H

#include "base/pool.h"

enum {
    RE2D_NO_TEXEL = -1
};

/* One side of a rectangle. A point's place on the grid is axes[i] . (point - origin), in squares,
   counted from the chart's first. A side without light has a size of 0. */
typedef struct {
    float origin[3];
    float normal[3];
    float axes[2][3];
    float low[2]; /* the rectangle, on the grid */
    float high[2];
    int32_t size[2];
    int32_t first_square; /* then by rows */
} re2d_chart;

/* A square holds a texel, RE2D_NO_TEXEL, or -2 - the index of a split. A split sends the point
   (u, v) of its square, each 0..1, to parts[0] if line . (u, v, 1) < 0, else to parts[1]. Those
   are as a square's, and only ever name later splits. */
typedef struct {
    float line[3];
    int32_t parts[2];
} re2d_split;

/* `next` are the texels that it blends into, toward -u, +u, -v and +v, or RE2D_NO_TEXEL. */
typedef struct {
    float light[3];
    int32_t next[4];
} re2d_texel;

/* The part of a texel's light that comes straight from the sun and lamps. `toward` points at them,
   and its dot product with the face's normal is the sum of `light`. */
typedef struct {
    float light[3];
    float toward[3];
} re2d_direct_light;

/* By side, front then back: its re2d_side_state, and its charts or -1. Only a door that is partly
   open has a second, which lies above the first. */
typedef struct {
    int32_t state[2];
    int32_t charts[2][2];
} re2d_surface_charts;

/* A span's probes stand at the middles of size[0] by size[1] equal parts of its cell, and of
   size[2] equal parts of the height there. x runs fastest, then y. */
typedef struct {
    float mean[3];
    int32_t size[3];
    int32_t first_probe;
} re2d_span_probes;

typedef struct {
    float light[3];
} re2d_probe;

typedef struct {
    float texel; /* world units */
    int32_t bounces;
} re2d_lightmap_facts;

typedef struct {
    re2d_pool pool;
    RE2D_LIST(re2d_lightmap_facts) facts; /* one */
    RE2D_LIST(re2d_surface_charts) surfaces;
    RE2D_LIST(re2d_chart) charts;
    re2d_ints squares;
    RE2D_LIST(re2d_split) splits;
    RE2D_LIST(re2d_texel) texels;
    RE2D_LIST(re2d_direct_light) direct; /* by texel; none unless a material has a normal map */
    RE2D_LIST(re2d_span_probes) spans;
    RE2D_LIST(re2d_probe) probes;
} re2d_lightmap;

#endif
