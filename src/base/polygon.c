#include "base/polygon.h"

re2d_polygon re2d_polygon_rect(double x0, double y0, double x1, double y1)
{
    return (re2d_polygon){{x0, x1, x1, x0}, {y0, y0, y1, y1}, 4};
}

static void add_corner(re2d_polygon *polygon, double x, double y)
{
    if (polygon->count < RE2D_POLYGON_CORNERS) {
        polygon->x[polygon->count] = x;
        polygon->y[polygon->count] = y;
    }
    polygon->count++;
}

bool re2d_polygon_cut(re2d_polygon *polygon, re2d_linear side)
{
    re2d_polygon kept;
    kept.count = 0;
    for (int32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const double x = polygon->x[before];
        const double y = polygon->y[before];
        const double from = re2d_linear_at(side, x, y);
        const double to = re2d_linear_at(side, polygon->x[i], polygon->y[i]);
        if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
            const double share = from / (from - to);
            add_corner(&kept, x + (polygon->x[i] - x) * share, y + (polygon->y[i] - y) * share);
        }
        if (to >= 0)
            add_corner(&kept, polygon->x[i], polygon->y[i]);
    }
    if (kept.count > RE2D_POLYGON_CORNERS)
        return true;
    polygon->count = kept.count;
    for (int32_t i = 0; i < kept.count; i++) {
        polygon->x[i] = kept.x[i];
        polygon->y[i] = kept.y[i];
    }
    return kept.count > 0;
}

void re2d_polygon_range(const re2d_polygon *polygon, re2d_linear f, double *low, double *high)
{
    double least = INFINITY;
    double greatest = -INFINITY;
    for (int32_t i = 0; i < polygon->count; i++) {
        const double value = re2d_linear_at(f, polygon->x[i], polygon->y[i]);
        least = RE2D_MIN(least, value);
        greatest = RE2D_MAX(greatest, value);
    }
    *low = least;
    *high = greatest;
}

double re2d_polygon_area(const re2d_polygon *polygon)
{
    double sum = 0;
    for (int32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++)
        sum += (polygon->x[before] - polygon->x[i]) * (polygon->y[before] + polygon->y[i]);
    return fabs(sum) / 2;
}

void re2d_polygon_middle(const re2d_polygon *polygon, double *x, double *y)
{
    *x = 0;
    *y = 0;
    for (int32_t i = 0; i < polygon->count; i++) {
        *x += polygon->x[i] / polygon->count;
        *y += polygon->y[i] / polygon->count;
    }
}

int32_t re2d_polygon_subtract(const re2d_polygon *piece, const re2d_linear *sides, int32_t count,
                              double sliver, re2d_polygon *outside)
{
    double low = 0;
    double high = 0;
    /* Most pieces lie wholly beyond one side, which needs no cutting to see. */
    for (int32_t i = 0; i < count; i++) {
        re2d_polygon_range(piece, sides[i], &low, &high);
        if (high <= sliver)
            return -1;
    }
    re2d_polygon rest = *piece;
    int32_t parts = 0;
    for (int32_t i = 0; i < count; i++) {
        re2d_polygon_range(&rest, sides[i], &low, &high);
        if (high <= sliver)
            return -1;
        if (low >= -sliver)
            continue;
        outside[parts] = rest;
        re2d_polygon_cut(&outside[parts++], (re2d_linear){-sides[i].a, -sides[i].b, -sides[i].c});
        re2d_polygon_cut(&rest, sides[i]);
    }
    return parts;
}
