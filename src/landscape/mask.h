/* Pictures that lie over the heightmap, whatever their own size. */
#ifndef RE2D_LANDSCAPE_MASK_H
#define RE2D_LANDSCAPE_MASK_H

#include "landscape/heightmap.h"

typedef struct {
    float low;
    float high;
} re2d_interval;

#define RE2D_ANY ((re2d_interval){-INFINITY, INFINITY})

/* Weights from 0 to 1; or a biome map's colours, where `colour` counts as 1 and others as 0. With
   no samples there is no mask. Masks may share a grid. */
typedef struct {
    re2d_grid grid;
    re2d_interval range;
    bool is_biome;
    float colour;
} re2d_mask;

static inline float re2d_mask_sample(const re2d_mask *mask, int32_t x, int32_t y)
{
    const float value = re2d_grid_row(&mask->grid, y)[x];
    return mask->is_biome ? (float)(value == mask->colour) : value;
}

/* Interpolated; beyond the picture its edge is continued. */
static inline float re2d_mask_at(const re2d_mask *mask, const re2d_placement *place,
                                 re2dl_point ground)
{
    const re2d_grid *grid = &mask->grid;
    const re2dl_point low = place->file_low;
    const float across = (float)((ground.x - low.x) / (place->file_high.x - low.x));
    const float down = (float)((ground.y - low.y) / (place->file_high.y - low.y));
    const float x = RE2D_CLAMP(across * (float)grid->width - 0.5F, 0.0F, (float)(grid->width - 1));
    const float y = RE2D_CLAMP(down * (float)grid->height - 0.5F, 0.0F, (float)(grid->height - 1));
    const int32_t left = (int32_t)x;
    const int32_t top = (int32_t)y;
    const int32_t right = RE2D_MIN(left + 1, grid->width - 1);
    const int32_t bottom = RE2D_MIN(top + 1, grid->height - 1);
    return re2d_mix(re2d_mix(re2d_mask_sample(mask, left, top), re2d_mask_sample(mask, right, top),
                             x - (float)left),
                    re2d_mix(re2d_mask_sample(mask, left, bottom),
                             re2d_mask_sample(mask, right, bottom), x - (float)left),
                    y - (float)top);
}

static inline bool re2d_mask_holds(const re2d_mask *mask, const re2d_placement *place,
                                   re2dl_point ground)
{
    const float value = re2d_mask_at(mask, place, ground);
    return value >= mask->range.low && value <= mask->range.high;
}

#endif
