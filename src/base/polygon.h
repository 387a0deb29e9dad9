/* Small convex polygons in a plane, cut by half-planes. */
#ifndef RE2D_BASE_POLYGON_H
#define RE2D_BASE_POLYGON_H

#include "base/maths.h"

/* A rectangle gains at most one corner a cut; cuts that would pass this are left out, which
   only ever makes a polygon larger. */
enum {
    RE2D_POLYGON_CORNERS = 16
};

typedef struct {
    double x[RE2D_POLYGON_CORNERS];
    double y[RE2D_POLYGON_CORNERS];
    int32_t count;
} re2d_polygon;

re2d_polygon re2d_polygon_rect(double x0, double y0, double x1, double y1);
/* Keeps the part where `side` is not negative. Returns whether anything is left. */
bool re2d_polygon_cut(re2d_polygon *polygon, re2d_linear side);
/* The least and greatest value of `f` at the corners. */
void re2d_polygon_range(const re2d_polygon *polygon, re2d_linear f, double *low, double *high);
double re2d_polygon_area(const re2d_polygon *polygon);
/* The mean of the corners, which is inside. */
void re2d_polygon_middle(const re2d_polygon *polygon, double *x, double *y);

/* Splits `piece` along `count` half-planes whose gradients have unit length. If it reaches more
   than `sliver` into all of them, stores the parts outside, at most `count`, and returns how many.
   Otherwise returns -1. Parts no wider than `sliver` are dropped. */
int32_t re2d_polygon_subtract(const re2d_polygon *piece, const re2d_linear *sides, int32_t count,
                              double sliver, re2d_polygon *outside);

#endif
