/* Comparing two pictures. Exact unless told otherwise: a frame that is a little darker differs. */
#ifndef RE2D_RENDER_DIFFERENCE_H
#define RE2D_RENDER_DIFFERENCE_H

#include "base/image.h"

typedef struct {
    int32_t tolerance;  /* of each colour channel; alpha must be equal */
    int32_t max_pixels; /* that may be past it */
    RE2D_LIST(re2d_area) ignored;
} re2d_tolerance;

typedef struct {
    bool same_size;
    bool passes;
    int64_t pixels; /* past the tolerance */
    int64_t alpha_pixels;
    int32_t largest;
    re2d_area bounds;
} re2d_difference;

bool re2d_pixel_differs(const re2d_image *a, const re2d_image *b, const re2d_tolerance *allowed,
                        int32_t x, int32_t y);
re2d_difference re2d_compare_images(const re2d_image *a, const re2d_image *b,
                                    const re2d_tolerance *allowed);
/* `a` faded to grey, with pixels that got brighter in red, darker in blue, and a box around all. */
re2d_image re2d_difference_image(re2d_pool *pool, const re2d_image *a, const re2d_image *b,
                                 const re2d_tolerance *allowed);

#endif
