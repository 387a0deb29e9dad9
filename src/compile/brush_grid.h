/* The first half of compiling brushes: a grid of tiles, each with its solid heights. */
#ifndef RE2D_COMPILE_BRUSH_GRID_H
#define RE2D_COMPILE_BRUSH_GRID_H

#include "base/sort.h"
#include "compile/brush.h"

#define RE2D_BRUSH_TOLERANCE 0.0001F

/* A solid and its brush; or an open span and the brushes below and above it. */
typedef struct {
    float bottom;
    float top;
    const re2d_brush *owner;
    const re2d_brush *above;
} re2d_layer;

typedef RE2D_LIST(re2d_layer) re2d_layers;

typedef struct {
    re2d_layers solids;
    re2d_layers cuts;
    re2d_layers spans;
    int32_t columns; /* the size of the cell that starts here; 0 once absorbed */
    int32_t rows;
} re2d_brush_tile;

/* Tiles run row by row from low y. */
typedef struct {
    re2d_pool pool;
    re2d_floats lines[2];
    int32_t columns;
    int32_t rows;
    re2d_brush_tile *tiles;
} re2d_brush_grid;

/* Whether a point is in or on a brush's convex outline. */
bool re2d_brush_holds(const re2d_brush *brush, double x, double y);
bool re2d_brush_grid_build(re2d_brush_grid *grid, const re2d_brushwork *work, re2d_diags *diags);

#endif
