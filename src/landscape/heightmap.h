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
    double min;
    double max;
    double mean;
    int64_t missing;
} re2d_grid_stats;

/* What brings a picture north up, in this order. */
typedef struct {
    bool transpose;
    bool flip_x;
    bool flip_y;
} re2d_turn;

/* No sample is more than this many times as wide as tall, or as tall as wide. */
#define RE2D_MAX_ASPECT 1000.0

/* What a user does to the picture that a file shows. Zeros leave it as it is. */
typedef struct {
    int32_t crop[4];      /* left, top, width and height, before the flip */
    double pixel_size[2]; /* across and down */
    bool flip_y;
} re2d_framing;

/* The samples that a crop took from each side of the file's picture, before the flip. */
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} re2d_margins;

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
    re2d_turn turn; /* from the samples as stored to the picture that the file shows */
    double aspect;  /* a sample's width over its height on the ground; 0 for square */
    re2d_margins cropped;
    bool flipped;
    re2d_grid_stats stats; /* before any void was filled; set by re2d_mend_heightmap() */
} re2d_heightmap;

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
/* The samples must belong to `pool`, here and in the next. */
void re2d_turn_grid(re2d_pool *pool, re2d_grid *grid, re2d_turn turn);
/* Refuses a crop that leaves the picture. */
bool re2d_frame_heightmap(re2d_pool *pool, re2d_heightmap *map, const re2d_framing *framing,
                          re2d_diags *diags);
/* The sample in column x of row y as the file stores them, or NULL if the map has none such. */
const float *re2d_stored_sample(const re2d_heightmap *map, int32_t x, int32_t y);

/* Joins `columns` by `rows` tiles, given row by row, which share `overlap` samples with their
   neighbours; -1 works that out. */
bool re2d_join_tiles(re2d_pool *pool, const re2d_heightmap *tiles, int32_t columns, int32_t rows,
                     int32_t overlap, re2d_heightmap *map, re2d_diags *diags);

/* Makes voids of undeclared markers and of spikes, with a warning, and fills the voids that do not
   reach the picture's edge. This comes before a bake. False if no sample is valid. */
bool re2d_mend_heightmap(re2d_heightmap *map, bool keep_spikes, re2d_diags *diags);
/* The level of a sea that was exported flat, or NaN. */
double re2d_find_flat_sea(const re2d_grid *grid, const re2d_grid_stats *stats);
/* Fills the voids that do not reach the picture's edge from the ground around them. */
void re2d_fill_inland_voids(const re2d_grid *grid);
/* Heights above `sea` with no NaN left. Voids and flat sea get a floor that mirrors the coast.
   With `smooth`, the terraces of whole-numbered samples are smoothed within their rounding. */
re2d_grid re2d_heights_above(re2d_pool *pool, const re2d_grid *grid, double sea, bool smooth);

/* Where a picture lies on the ground: as large as fits the live rectangle, and centred. */
typedef struct {
    double scale; /* ground units a pixel, down */
    double scale_across;
    re2dl_point low;
    re2dl_point high;
    re2dl_point file_low; /* the same corners of the picture before its crop */
    re2dl_point file_high;
    bool flipped;
} re2d_placement;

/* `margin` is the ground to keep free on every side. */
re2d_placement re2d_place_heightmap(const re2dl_lattice *lattice, const re2d_heightmap *map,
                                    double margin);
/* For square pixels, with no crop and no margin. */
re2d_placement re2d_place_picture(const re2dl_lattice *lattice, int32_t width, int32_t height);
/* Where a point of the picture that the file shows, in pixels from its corner, has come to lie. */
re2dl_point re2d_pixel_to_ground(const re2d_placement *place, double x, double y);

/* The index of the sample under a vertex, in a picture of that size; beyond it, of the nearest. */
static inline size_t re2d_sample_under(const re2d_placement *place, int32_t width, int32_t height,
                                       int32_t x, int32_t y)
{
    const re2dl_point ground = re2dl_to_ground(x, y);
    const int32_t column =
        re2d_floor_in((ground.x - place->low.x) / place->scale_across, 0, width - 1);
    const int32_t row = re2d_floor_in((ground.y - place->low.y) / place->scale, 0, height - 1);
    return (size_t)row * (size_t)width + (size_t)column;
}

/* Fills the live vertices of `field`; beyond the picture its edge is continued. */
void re2d_resample(const re2d_grid *grid, const re2d_placement *place, const re2dl_lattice *lattice,
                   float *field);

#endif
