/* Draws a frame: finds each tile's patches, hands the tile to a kernel and copies it out.
   Tiles lie on one grid whatever area is asked for, so the same sums give every pixel. */
#include "base/cpu.h"
#include "render/patch.h"

#include <string.h>

/* Tiles in a row that share one scan of the patches. */
enum {
    STRIP = 16
};

typedef struct {
    const re2d_frame *frame;
    re2d_area area;
    uint32_t *pixels;
    re2d_sample *samples;
    void (*kernel)(re2d_tile *);
} job;

const char *re2d_kernel_name(bool portable)
{
    return re2d_uses_avx2(portable) ? "avx2" : "portable";
}

/* The least and greatest of a function over an area's pixels. */
static inline void range_over(re2d_linear f, re2d_area area, double *low, double *high)
{
    const double corner = re2d_linear_at(f, area.x0, area.y0);
    const double across = f.a * (area.x1 - 1 - area.x0);
    const double down = f.b * (area.y1 - 1 - area.y0);
    const double middle = corner + (across + down) / 2;
    const double spread = (fabs(across) + fabs(down)) / 2;
    *low = middle - spread;
    *high = middle + spread;
}

static bool make_clipped_patch(const re2d_tile *tile, re2d_area area, re2d_tile_patch *clipped)
{
    clipped->edge_count = 0;
    for (int32_t i = 0; i < RE2D_PATCH_EDGES; i++) {
        double low = 0;
        double high = 0;
        range_over(clipped->patch->edges[i], area, &low, &high);
        if (high < 0)
            return false;
        if (low < 0)
            re2d_tile_function(tile, clipped->patch->edges[i],
                               clipped->edges[clipped->edge_count++]);
    }
    re2d_tile_function(tile, clipped->patch->key, clipped->key);
    clipped->area =
        (re2d_area){area.x0 - tile->x, area.y0 - tile->y, area.x1 - tile->x, area.y1 - tile->y};
    return true;
}

/* By more than rounding, so that a tie is always left to the pixels. */
static bool is_behind(const re2d_patch *patch, const re2d_patch *cover, re2d_area area)
{
    const re2d_linear front = cover->key;
    double low = 0;
    double high = 0;
    range_over(
        (re2d_linear){front.a - patch->key.a, front.b - patch->key.b, front.c - patch->key.c}, area,
        &low, &high);
    return low > 1e-5 * fabs(re2d_linear_at(front, area.x0, area.y0));
}

static bool can_cover(const re2d_tile_patch *clipped, re2d_area area, re2d_area bounds)
{
    const re2d_material *material = clipped->patch->material;
    return clipped->edge_count == 0 && memcmp(&area, &bounds, sizeof area) == 0 &&
           (!material || material->blend == RE2D_BLEND_OPAQUE);
}

/* Most tiles are filled by one plane; what lies wholly behind it never reaches the kernel. */
static void find_clipped_patches(re2d_pool *pool, re2d_tile *tile, const re2d_ints *candidates)
{
    const re2d_frame *frame = tile->frame;
    const re2d_area bounds = {tile->x, tile->y, RE2D_MIN(tile->x + RE2D_TILE, frame->shot.width),
                              RE2D_MIN(tile->y + RE2D_TILE, frame->shot.height)};
    const re2d_patch *cover = NULL;
    tile->patches.count = 0;
    RE2D_EACH (index, *candidates) {
        const re2d_area area = re2d_area_within(frame->areas[*index], bounds);
        if (re2d_area_is_empty(area))
            continue;
        re2d_tile_patch clipped;
        clipped.patch = &frame->patches.at[*index];
        clipped.index = *index;
        if ((cover && is_behind(clipped.patch, cover, area)) ||
            !make_clipped_patch(tile, area, &clipped))
            continue;
        RE2D_PUSH(pool, tile->patches, clipped);
        if (frame->shot.view != RE2D_VIEW_OVERDRAW && can_cover(&clipped, area, bounds) &&
            (!cover || is_behind(cover, clipped.patch, area)))
            cover = clipped.patch;
    }
    tile->covered = cover != NULL;
    int32_t kept = 0;
    RE2D_EACH (clipped, tile->patches)
        if (!cover ||
            !is_behind(clipped->patch, cover, re2d_area_within(clipped->patch->area, bounds)))
            tile->patches.at[kept++] = *clipped;
    tile->patches.count = kept;
}

static void copy_out(const job *j, const re2d_tile *tile)
{
    const re2d_area part = re2d_area_within(
        j->area, (re2d_area){tile->x, tile->y, tile->x + RE2D_TILE, tile->y + RE2D_TILE});
    const int32_t width = part.x1 - part.x0;
    for (int32_t y = part.y0; y < part.y1; y++) {
        const size_t to = (size_t)(y - j->area.y0) * (size_t)(j->area.x1 - j->area.x0) +
                          (size_t)(part.x0 - j->area.x0);
        const int32_t from = (y - tile->y) * RE2D_TILE + part.x0 - tile->x;
        /* A copy of known length is a few vector moves. */
        if (width == RE2D_TILE)
            memcpy(j->pixels + to, tile->color + from, RE2D_TILE * sizeof(uint32_t));
        else
            memcpy(j->pixels + to, tile->color + from, (size_t)width * sizeof(uint32_t));
        for (int32_t x = 0; j->samples && x < width; x++)
            j->samples[to + (size_t)x] = re2d_tile_sample(tile, from + x);
    }
}

static void draw_strip(const job *j, re2d_area strip, re2d_pool *pool, re2d_tile *tile,
                       re2d_ints *candidates)
{
    const re2d_frame *frame = j->frame;
    candidates->count = 0;
    for (int32_t i = 0; i < frame->patches.count; i++)
        if (!re2d_area_is_empty(re2d_area_within(frame->areas[i], strip)))
            RE2D_PUSH(pool, *candidates, i);
    tile->y = strip.y0;
    for (tile->x = strip.x0; tile->x < RE2D_MIN(strip.x1, j->area.x1); tile->x += RE2D_TILE) {
        find_clipped_patches(pool, tile, candidates);
        j->kernel(tile);
        re2d_apply_view(tile);
        copy_out(j, tile);
    }
}

void re2d_frame_draw(const re2d_frame *frame, re2d_area area, uint32_t *pixels,
                     re2d_sample *samples)
{
    job j = {frame, area, pixels, samples, re2d_draw_tile_portable};
#if defined(__x86_64__)
    if (re2d_uses_avx2(frame->shot.portable))
        j.kernel = re2d_draw_tile_avx2;
#endif
    const int32_t left = area.x0 - area.x0 % RE2D_TILE;
    const int32_t top = area.y0 - area.y0 % RE2D_TILE;
    const int32_t columns = (area.x1 - left - 1) / (STRIP * RE2D_TILE) + 1;
    const int32_t rows = (area.y1 - top - 1) / RE2D_TILE + 1;
#pragma omp parallel if (columns * rows > 1)
    {
        re2d_pool pool = {0};
        re2d_ints candidates = {0};
        re2d_tile tile = {.frame = frame};
#pragma omp for schedule(dynamic)
        for (int32_t i = 0; i < columns * rows; i++) {
            const int32_t x = left + i % columns * STRIP * RE2D_TILE;
            const int32_t y = top + i / columns * RE2D_TILE;
            draw_strip(&j, (re2d_area){x, y, x + STRIP * RE2D_TILE, y + RE2D_TILE}, &pool, &tile,
                       &candidates);
        }
        re2d_pool_free(&pool);
    }
    if (frame->shot.view == RE2D_VIEW_PORTALS)
        re2d_draw_portal_frames(frame, area, pixels);
}

static void draw_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    const re2d_frame *frame = context;
    re2d_frame_draw(frame, (re2d_area){0, top, frame->shot.width, top + rows}, pixels, NULL);
}

re2d_picture re2d_frame_picture(re2d_frame *frame)
{
    return (re2d_picture){frame->shot.width, frame->shot.height, draw_rows, frame};
}
