/* Pictures in memory. A colour is R, G, B, A from the low byte up, as on the wire. */
#ifndef RE2D_BASE_IMAGE_H
#define RE2D_BASE_IMAGE_H

#include "base/pool.h"

enum {
    RE2D_MAX_PICTURE_SIDE = 16384
};

/* Rows run from the top, with no padding. */
typedef struct {
    int32_t width;
    int32_t height;
    uint32_t *pixels;
} re2d_image;

/* Pixels x0 <= x < x1, y0 <= y < y1. */
typedef struct {
    int32_t x0, y0, x1, y1;
} re2d_area;

/* A picture made on demand, a band of rows at a time, so that its size does not set the memory
   needed. `draw` fills `rows` rows from `top` on; threads may not share one. */
typedef struct {
    int32_t width;
    int32_t height;
    void (*draw)(void *context, int32_t top, int32_t rows, uint32_t *pixels);
    void *context;
} re2d_picture;

#define RE2D_RGB(r, g, b) ((uint32_t)(r) | (uint32_t)(g) << 8 | (uint32_t)(b) << 16 | 0xFF000000U)
/* From 0xRRGGBB, as colours are written. */
#define RE2D_HEX(hex) RE2D_RGB((hex) >> 16 & 255, (hex) >> 8 & 255, (hex)&255)
#define RE2D_WHITE RE2D_HEX(0xFFFFFF)
#define RE2D_BLACK RE2D_HEX(0x000000)

static inline uint8_t re2d_channel(uint32_t color, int32_t channel)
{
    return (uint8_t)(color >> (8 * channel));
}

static inline uint32_t *re2d_pixel(const re2d_image *image, int32_t x, int32_t y)
{
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

static inline bool re2d_area_holds(const re2d_area *area, int32_t x, int32_t y)
{
    return x >= area->x0 && x < area->x1 && y >= area->y0 && y < area->y1;
}

static inline bool re2d_area_is_empty(re2d_area area)
{
    return area.x0 >= area.x1 || area.y0 >= area.y1;
}

static inline re2d_area re2d_area_within(re2d_area a, re2d_area b)
{
    return (re2d_area){a.x0 > b.x0 ? a.x0 : b.x0, a.y0 > b.y0 ? a.y0 : b.y0,
                       a.x1 < b.x1 ? a.x1 : b.x1, a.y1 < b.y1 ? a.y1 : b.y1};
}

/* The smallest area that holds both. */
re2d_area re2d_area_around(re2d_area a, re2d_area b);
/* Grows the area, which may be empty, to hold a pixel. */
void re2d_area_add(re2d_area *area, int32_t x, int32_t y);
re2d_image re2d_image_new(re2d_pool *pool, int32_t width, int32_t height);
/* `over` on top of `under`, with `share` in 0..1. */
uint32_t re2d_color_mix(uint32_t under, uint32_t over, float share);

re2d_image re2d_picture_draw(re2d_pool *pool, const re2d_picture *picture);
/* These keep what they are given, which must outlive the result. */
re2d_picture re2d_picture_of(re2d_pool *pool, const re2d_image *image);
/* Each pixel as a square of `factor` pixels a side. */
re2d_picture re2d_picture_enlarged(re2d_pool *pool, const re2d_picture *picture, int32_t factor);
/* Each square of `factor` pixels a side as its mean. */
re2d_picture re2d_picture_reduced(re2d_pool *pool, const re2d_picture *picture, int32_t factor);

#endif
