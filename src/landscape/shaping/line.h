/* Points and lines on the ground, measured in steps, and the vertices around them. */
#ifndef RE2D_LANDSCAPE_SHAPING_LINE_H
#define RE2D_LANDSCAPE_SHAPING_LINE_H

#include "landscape/land.h"

/* The steps between two rows. */
#define RE2D_ROW_STEPS (RE2DL_ROW / RE2DL_EDGE)

typedef RE2D_LIST(re2dl_point) re2d_polyline;

static inline re2dl_point re2d_point_of(const re2d_land *land, size_t at)
{
    const int32_t y = re2d_y_of(land, at);
    return (re2dl_point){re2d_x_of(land, at) - y / 2.0, y * RE2D_ROW_STEPS};
}

static inline double re2d_points_apart(re2dl_point a, re2dl_point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline re2dl_point re2d_point_between(re2dl_point a, re2dl_point b, double share)
{
    return (re2dl_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* The nearest vertex, or 0 unless that is live and has all its neighbours. */
size_t re2d_vertex_near(const re2d_land *land, re2dl_point point);
re2d_polyline re2d_line_through(re2d_pool *pool, const re2d_land *land, const re2d_ints *vertices);
/* The same line, with its points `spacing` apart along it but for the last. */
re2d_polyline re2d_even_line(re2d_pool *pool, const re2d_polyline *line, double spacing);
/* Evens values out along a line, over about the square root of `passes`. The ends stay. */
void re2d_smooth_values(float *values, int32_t count, int32_t passes);

typedef struct {
    int32_t at;
    int32_t seed; /* the nearest of the points */
    float distance;
} re2d_nearby;

/* Zeroed, it is ready. It is kept between uses, so that each costs only its own area. */
typedef struct {
    re2d_pool pool;
    int32_t *slots; /* for each vertex, its place in `found`, from 1; or 0 */
    RE2D_LIST(re2d_nearby) found;
    re2d_ints queue;
} re2d_surround;

/* Finds the vertices within `reach` of any of the points. */
void re2d_find_surround(re2d_surround *s, const re2d_land *land, const re2d_polyline *seeds,
                        double reach);
/* Averages values, one for each vertex found, with their neighbours', over about the square root of
   `passes`. Beyond the surround stand the values of `outside`, or with NULL none. */
void re2d_smooth_surround(const re2d_surround *s, const re2d_land *land, const uint8_t *outside,
                          int32_t passes, float *values);

#endif
