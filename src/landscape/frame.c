/* Turning, flipping and cropping a heightmap, and the way back to its samples as stored. */
#include "landscape/heightmap.h"
#include "landscape/heightmap_codes.h"

#include <string.h>

void re2d_flip_grid(const re2d_grid *grid)
{
    for (int32_t y = 0; y < grid->height / 2; y++) {
        float *upper = re2d_grid_row(grid, y);
        float *lower = re2d_grid_row(grid, grid->height - 1 - y);
        for (int32_t x = 0; x < grid->width; x++) {
            const float held = upper[x];
            upper[x] = lower[x];
            lower[x] = held;
        }
    }
}

static void mirror_rows(const re2d_grid *grid)
{
    for (int32_t y = 0; y < grid->height; y++) {
        float *west = re2d_grid_row(grid, y);
        for (float *east = west + grid->width - 1; west < east; west++, east--) {
            const float held = *west;
            *west = *east;
            *east = held;
        }
    }
}

void re2d_turn_grid(re2d_pool *pool, re2d_grid *grid, re2d_turn turn)
{
    if (turn.transpose) {
        const re2d_grid turned = {grid->height, grid->width,
                                  RE2D_NEW(pool, float, re2d_grid_count(grid))};
        for (int32_t y = 0; y < grid->height; y++)
            for (int32_t x = 0; x < grid->width; x++)
                re2d_grid_row(&turned, x)[y] = re2d_grid_row(grid, y)[x];
        re2d_release(pool, grid->samples);
        *grid = turned;
    }
    if (turn.flip_x)
        mirror_rows(grid);
    if (turn.flip_y)
        re2d_flip_grid(grid);
}

static bool crop(re2d_pool *pool, re2d_heightmap *map, const int32_t area[4], re2d_diags *diags)
{
    const re2d_grid whole = map->grid;
    const int32_t left = area[0];
    const int32_t top = area[1];
    const int32_t width = area[2];
    const int32_t height = area[3];
    if (left < 0 || top < 0 || height < 1 || width < 1 || width > whole.width - left ||
        height > whole.height - top) {
        re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                    "the crop of %d x %d at (%d, %d) does not lie within its %d x %d samples",
                    width, height, left, top, whole.width, whole.height);
        return re2d_hint(diags, "a crop is left, top, width and height");
    }
    map->cropped =
        (re2d_margins){left, top, whole.width - left - width, whole.height - top - height};
    map->grid = (re2d_grid){width, height, whole.samples};
    for (int32_t y = 0; y < height; y++)
        memmove(re2d_grid_row(&map->grid, y), re2d_grid_row(&whole, top + y) + left,
                (size_t)width * sizeof(float));
    map->grid.samples =
        re2d_resize(pool, whole.samples, re2d_grid_count(&map->grid), sizeof(float));
    return true;
}

bool re2d_frame_heightmap(re2d_pool *pool, re2d_heightmap *map, const re2d_framing *framing,
                          re2d_diags *diags)
{
    if (framing->crop[2] && !crop(pool, map, framing->crop, diags))
        return false;
    map->flipped = framing->flip_y;
    if (map->flipped)
        re2d_flip_grid(&map->grid);
    if (framing->pixel_size[0] == 0)
        return true;
    map->aspect = framing->pixel_size[0] / framing->pixel_size[1];
    if (map->aspect >= 1 / RE2D_MAX_ASPECT && map->aspect <= RE2D_MAX_ASPECT)
        return true;
    re2d_report(diags, RE2D_D_LIMIT, RE2D_NOWHERE,
                "one side of a sample may be at most %g times the other", RE2D_MAX_ASPECT);
    return re2d_hint(diags, "give the pixel size across and down in the same unit");
}

const float *re2d_stored_sample(const re2d_heightmap *map, int32_t x, int32_t y)
{
    const re2d_grid *grid = &map->grid;
    const re2d_margins *cut = &map->cropped;
    const int64_t along = map->turn.transpose ? y : x;
    const int64_t down = map->turn.transpose ? x : y;
    const int64_t column =
        map->turn.flip_x ? grid->width + cut->right - 1 - along : along - cut->left;
    const int64_t row = map->turn.flip_y ? grid->height + cut->bottom - 1 - down : down - cut->top;
    if (column < 0 || column >= grid->width || row < 0 || row >= grid->height)
        return NULL;
    return re2d_grid_row(grid, (int32_t)(map->flipped ? grid->height - 1 - row : row)) + column;
}
