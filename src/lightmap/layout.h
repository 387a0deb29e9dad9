/* Lays the texels out: where each lies, what it is made of, and which others it blends into. */
#ifndef RE2D_LIGHTMAP_LAYOUT_H
#define RE2D_LIGHTMAP_LAYOUT_H

#include "base/polygon.h"
#include "lightmap/faces.h"
#include "lightmap/samples.h"
#include "lightmap/tables.h"

enum {
    RE2D_BLOCK = 8, /* squares each way */
    RE2D_BUNDLE = RE2D_BLOCK * RE2D_BLOCK
};

/* The points from which the rays of a texel that is no rectangle start, in 65,536ths. */
typedef struct {
    uint16_t points[RE2D_POINTS][2];
} re2d_texel_shape;

typedef struct {
    float low[2]; /* a rectangle around it, from its block's corner */
    float size[2];
    float area;
    float reflectance[3];
    int32_t shape; /* or -1 if it fills that rectangle */
    uint8_t square[2];
    bool by_wall;
} re2d_texel_place;

/* Up to RE2D_BUNDLE texels of one block, whose rays are traced together. */
typedef struct {
    int32_t sheet;
    int32_t side;
    int32_t corner[2];
    int32_t first;
    int32_t count;
} re2d_light_tile;

/* The charts, squares, splits and texels are the lightmap's. Chart 2 * face + side is that side of
   a face, and has no squares if it is not lit. */
typedef struct {
    re2d_lightmap *map;
    RE2D_LIST(re2d_texel_place) places; /* by texel */
    RE2D_LIST(re2d_rgb) glow;           /* likewise, if anything glows */
    RE2D_LIST(re2d_texel_shape) shapes;
    RE2D_LIST(re2d_light_tile) tiles;
} re2d_layout;

/* How many squares the lit sides cover. */
double re2d_count_squares(const re2d_light_faces *faces);
/* Fills in all of `map` but its light, states and probes. */
re2d_layout re2d_lay_out_texels(re2d_pool *pool, const re2d_light_faces *faces,
                                const re2d_samples *samples, re2d_lightmap *map);

/* The texel at (u, v) of a square, each 0..1. There is none within `doubt` of a split. */
static inline int32_t re2d_texel_in(const re2d_lightmap *map, int32_t square, float u, float v,
                                    float doubt)
{
    while (square < RE2D_NO_TEXEL) {
        const re2d_split *split = &map->splits.at[-2 - square];
        const float side = split->line[0] * u + split->line[1] * v + split->line[2];
        if (fabsf(side) < doubt)
            return RE2D_NO_TEXEL;
        square = split->parts[side >= 0];
    }
    return square;
}

#endif
