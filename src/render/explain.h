/* Why a pixel has its colour: what it shows, and what each lamp does there. */
#ifndef RE2D_RENDER_EXPLAIN_H
#define RE2D_RENDER_EXPLAIN_H

#include "light/lamps.h"
#include "render/frame.h"

typedef struct {
    int32_t slot;
    re2d_lamp_effect effect;
} re2d_lamp_at_pixel;

typedef struct {
    int32_t pixel[2];
    uint32_t color;  /* in the final view */
    float depth;     /* infinite for the background */
    int32_t sprite;  /* or -1 */
    int32_t surface; /* or -1, and then the rest says nothing */
    int32_t span;    /* the one that lights it, or -1 */
    float point[3];
    RE2D_LIST(re2d_lamp_at_pixel) lamps; /* those in range, by slot */
} re2d_explanation;

/* Prepares the scene. The pixel must be in the picture. The lamps are in `pool`. */
re2d_explanation re2d_explain_pixel(re2d_pool *pool, re2d_scene *scene, const re2d_shot *shot,
                                    int32_t column, int32_t row);

#endif
