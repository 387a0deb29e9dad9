/* Pictures of a landscape as the game shows it. "Game pixels" are those of its screen at zoom 1. */
#ifndef RE2D_RENDER_LAND_VIEW_H
#define RE2D_RENDER_LAND_VIEW_H

#include "render/land/art.h"

typedef enum {
    RE2D_LAND_FINAL,
    RE2D_LAND_HEIGHT,
    RE2D_LAND_GROUND,
    RE2D_LAND_MODIFIERS,
    RE2D_LAND_LIGHT,
    RE2D_LAND_MASK,
    RE2D_LAND_PASSABLE,
    RE2D_LAND_CHUNKS,
    RE2D_LAND_TERRITORY
} re2d_land_view;

/* In that order, ending in NULL. */
extern const char *const re2d_land_view_names[];

/* A size of 0, or a centre or zoom that is NaN, is chosen so that the whole island shows. */
typedef struct {
    int32_t width;
    int32_t height;
    double centre[2]; /* a vertex */
    double zoom;
    re2d_land_view view;
} re2d_land_shot;

typedef struct {
    const re2d_land *land;
    const re2d_land_art *art;
    int32_t width;
    int32_t height;
    re2d_land_view view;
    double zoom;
    re2dl_point corner; /* the game pixel at the picture's top left */
    double lift;        /* game pixels for each step of height */
    double tallest;     /* the most that any ground is lifted */
} re2d_land_frame;

/* Leaves `art` for the caller, who now knows the zoom. */
re2d_land_frame re2d_frame_land(const re2d_land *land, const re2d_land_shot *shot);

/* The samples a pixel that a view takes each way. The mask shows vertices as squares, which
   smoothing would only blur. */
static inline int32_t re2d_land_samples(re2d_land_view view, int32_t wanted)
{
    return view == RE2D_LAND_MASK ? 1 : wanted;
}

/* The same window with `factor` times the pixels each way. */
re2d_land_frame re2d_land_frame_scaled(const re2d_land_frame *frame, int32_t factor);
re2d_picture re2d_land_picture(re2d_land_frame *frame);
/* The place on the lattice that a pixel shows. */
re2dl_point re2d_land_under_pixel(const re2d_land_frame *frame, int32_t column, int32_t row);
/* The live rectangle from above. */
re2d_image re2d_land_minimap(re2d_pool *pool, const re2d_land *land);

enum {
    RE2D_LAND_STRIP = 32
};

/* The parts of a picture. `area` is at most a strip wide, and `rows` holds the lattice y under each
 * pixel of `area`. */
void re2d_shade_land(const re2d_land_frame *frame, const re2dl_point *places, int32_t count,
                     uint32_t *pixels);
void re2d_draw_decorators(const re2d_land_frame *frame, re2d_area area, const float *rows,
                          uint32_t *pixels, int32_t stride);

/* re2d_live_index() of each corner. Most triangles are far from the rim, and need one test. */
static inline void re2d_live_corners(const re2dl_lattice *lattice, const re2d_triangle *t,
                                     size_t at[3])
{
    const bool inland = t->y[0] >= 0 && t->y[2] <= lattice->height &&
                        t->x[0] >= re2d_live_start(t->y[2]) &&
                        t->x[2] < re2d_live_end(lattice, t->y[0]);
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++)
        at[i] = inland ? re2dl_index(lattice, t->x[i], t->y[i])
                       : re2d_live_index(lattice, t->x[i], t->y[i]);
}

/* The largest sprite's half width and height, in game pixels. */
re2dl_point re2d_largest_sprite(const re2d_land_art *art);

#endif
