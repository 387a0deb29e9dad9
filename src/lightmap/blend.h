/* Which texels make up the light at a point: its own, and those that it is joined to on the way to
   the nearest corner of its square. */
#ifndef RE2D_LIGHTMAP_BLEND_H
#define RE2D_LIGHTMAP_BLEND_H

#include "lightmap/lightmap.h"

/* The weights add up to 1, or are all 0 where there is no light. A texel of weight 0 is none. */
typedef struct {
    int32_t texels[4];
    float weights[4];
} re2d_texel_blend;

re2d_texel_blend re2d_blend_at(const re2d_lightmap *map, re2d_side side, re2d_vec point);

#endif
