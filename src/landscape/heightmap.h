/* A picture of heights from above, top row north, and the ways it is made ready for a lattice. */
#ifndef RE2D_LANDSCAPE_HEIGHTMAP_H
#define RE2D_LANDSCAPE_HEIGHTMAP_H

#include "landscape/land.h"

/* Rows from the top. NaN is no data. */
typedef struct {
    int32_t width;
    int32_t height;
    float *samples;
} re2d_grid;

typedef struct {
    re2d_grid grid;
    const char *format;
    const char *sample_type;
    const char *byte_order; /* NULL where it means nothing */
    const char *encoding;   /* likewise */
    bool inferred;          /* size, type, order or encoding was worked out from the content */
    bool coarse;            /* at most 256 levels */
    bool in_metres;
    bool has_nodata;
    double nodata;
} re2d_heightmap;

typedef struct {
    double min;
    double max;
    double mean;
    int64_t missing;
} re2d_grid_stats;

static inline size_t re2d_grid_count(const re2d_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static inline float *re2d_grid_row(const re2d_grid *grid, int32_t y)
{
    return grid->samples + (size_t)y * (size_t)grid->width;
}

/* Min is above max if there is no valid sample. */
re2d_grid_stats re2d_measure_grid(const re2d_grid *grid);
void re2d_flip_grid(const re2d_grid *grid);
/* Makes NaN of a value that marks voids but is not declared to: one such as -32768, far from all
   others. Returns how many samples had it. */
int64_t re2d_drop_undeclared_voids(const re2d_grid *grid, double *value);
/* The level of a sea that was exported flat, or NaN. */
double re2d_find_flat_sea(const re2d_grid *grid, const re2d_grid_stats *stats);
/* Fills the voids that do not reach the picture's edge from the ground around them. */
void re2d_fill_inland_voids(const re2d_grid *grid);
/* Heights above `sea` with no NaN left. Voids and flat sea get a floor that mirrors the coast.
   With `smooth`, the terraces of whole-numbered samples are smoothed within their rounding. */
re2d_grid re2d_heights_above(re2d_pool *pool, const re2d_grid *grid, double sea, bool smooth);

/* Where a picture lies on the ground: as large as fits the live rectangle, and centred. */
typedef struct {
    double scale; /* ground units a pixel */
    re2dl_point low;
    re2dl_point high;
} re2d_placement;

re2d_placement re2d_place_picture(const re2dl_lattice *lattice, int32_t width, int32_t height);
/* Fills the live vertices of `field`; beyond the picture its edge is continued. */
void re2d_resample(const re2d_grid *grid, const re2dl_lattice *lattice, float *field);

#endif
