/* Smooth lines, discs and lettering, for plans and captions. */
#ifndef RE2D_RENDER_CANVAS_H
#define RE2D_RENDER_CANVAS_H

#include "base/image.h"

/* A band of a larger picture: `image` holds its rows from `top` on. */
typedef struct {
    re2d_image image;
    int32_t top;
} re2d_canvas;

void re2d_fill(const re2d_canvas *canvas, re2d_area area, uint32_t color, float opacity);
/* With round ends, so a line of no length is a disc. */
void re2d_line(const re2d_canvas *canvas, const float from[2], const float to[2], float width,
               uint32_t color);
void re2d_ring(const re2d_canvas *canvas, const float centre[2], float radius, uint32_t color,
               float opacity);
/* The area that text takes from its top left, at a whole `scale`: 6 by 10 pixels a letter at 1. */
re2d_area re2d_text_area(const char *text, int32_t x, int32_t y, int32_t scale);
/* ASCII; any other character shows as a box. */
void re2d_letter(const re2d_canvas *canvas, const char *text, int32_t x, int32_t y, int32_t scale,
                 uint32_t color);

typedef struct {
    int64_t width;
    int64_t height;
} re2d_sheet_size;

/* A sheet is pictures of one size in a grid, each under its caption. */
re2d_sheet_size re2d_measure_sheet(int32_t count, int32_t width, int32_t height);
re2d_image re2d_sheet_new(re2d_pool *pool, int32_t count, int32_t width, int32_t height);
void re2d_sheet_put(const re2d_image *sheet, int32_t index, const re2d_image *picture,
                    const char *caption);

#endif
