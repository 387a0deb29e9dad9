/* Decorators over the ground, from north to south, hidden by ground that is nearer. */
#include "render/land/view.h"

/* Ground up to this many rows in front of a decorator still lies under its shadow. */
#define FOOTING 0.7F

typedef struct {
    re2d_area area;
    const float *rows;
    uint32_t *pixels;
    int32_t stride;
} target;

/* The sums up to a real-valued corner. */
static void sums_at(const re2d_decorator_art *art, double x, double y, double sign, double total[4])
{
    x = RE2D_CLAMP(x, 0.0, (double)art->width);
    y = RE2D_CLAMP(y, 0.0, (double)art->height);
    const int32_t left = RE2D_MIN((int32_t)x, art->width - 1);
    const int32_t top = RE2D_MIN((int32_t)y, art->height - 1);
    float(*upper)[4] = art->sums + (ptrdiff_t)top * (art->width + 1) + left;
    float(*lower)[4] = upper + art->width + 1;
    for (int32_t c = 0; c < 4; c++) {
        const double above = upper[0][c] + (upper[1][c] - upper[0][c]) * (x - left);
        const double below = lower[0][c] + (lower[1][c] - lower[0][c]) * (x - left);
        total[c] += sign * (above + (below - above) * (y - top));
    }
}

/* Lays the mean of a square of texels over a pixel. */
static void lay(const re2d_decorator_art *art, double x, double y, double half,
                const float light[3], uint32_t *pixel)
{
    double total[4] = {0};
    for (int32_t corner = 0; corner < 4; corner++)
        sums_at(art, corner & 1 ? x + half : x - half, corner & 2 ? y + half : y - half,
                corner == 0 || corner == 3 ? 1 : -1, total);
    const double area = 4 * half * half;
    uint32_t color = RE2D_BLACK;
    for (int32_t c = 0; c < 3; c++)
        color |= (uint32_t)re2d_byte(re2d_channel(*pixel, c) * (1 - total[3] / area / 255) +
                                     total[c] / area * light[c])
                 << (8 * c);
    *pixel = color;
}

static void draw_decorator(const re2d_land_frame *frame, const target *t, int32_t x, int32_t y)
{
    const re2d_land *land = frame->land;
    const size_t at = re2dl_index(&land->lattice, x, y);
    const int32_t variation = land->ground[at] >> 4;
    const re2d_decorator_art *art = &frame->art->decorators[land->decorator[at]][variation];
    const re2dl_point foot =
        re2dl_to_screen(x, y, (land->level[at] - RE2D_SEA_LEVEL) * land->settings.step_height);
    const double scale = frame->zoom / art->texels;
    const double left = (foot.x - frame->corner.x) * frame->zoom - art->width * scale / 2;
    const double top = (foot.y - frame->corner.y) * frame->zoom - art->foot * scale;
    const re2d_area a = t->area;
    float light[3];
    /* It stands upright, so the ground's own tilt to the sun counts for only a part. */
    re2d_daylight((0.36F + 0.4F * (float)land->light[at][0] / 255) * (float)land->light[at][1] /
                      255,
                  (float)land->light[at][2] / 255, light);
    for (int32_t row = re2d_floor_in(top, a.y0, a.y1);
         row < re2d_ceil_in(top + art->height * scale, a.y0, a.y1); row++)
        for (int32_t column = re2d_floor_in(left, a.x0, a.x1);
             column < re2d_ceil_in(left + art->width * scale, a.x0, a.x1); column++)
            if (t->rows[(row - a.y0) * (a.x1 - a.x0) + column - a.x0] <= (float)y + FOOTING)
                lay(art, (column + 0.5 - left) / scale, (row + 0.5 - top) / scale,
                    RE2D_MAX(0.5 / scale, 0.5), light,
                    &t->pixels[(ptrdiff_t)(row - a.y0) * t->stride + column - a.x0]);
}

re2dl_point re2d_largest_sprite(const re2d_land_art *art)
{
    re2dl_point most = {0, 0};
    for (int32_t i = 0; i < 256 * 16; i++) {
        const re2d_decorator_art *look =
            art->decorators[i / 16] ? &art->decorators[i / 16][i % 16] : NULL;
        if (look)
            most = (re2dl_point){RE2D_MAX(most.x, look->width / 2.0 / look->texels),
                                 RE2D_MAX(most.y, (double)look->height / look->texels)};
    }
    return most;
}

void re2d_draw_decorators(const re2d_land_frame *frame, re2d_area area, const float *rows,
                          uint32_t *pixels, int32_t stride)
{
    const re2dl_lattice *lattice = &frame->land->lattice;
    const target t = {area, rows, pixels, stride};
    const re2dl_point reach = re2d_largest_sprite(frame->art);
    const double left = (frame->corner.x + area.x0 / frame->zoom - reach.x) / RE2DL_EDGE;
    const double right = (frame->corner.x + area.x1 / frame->zoom + reach.x) / RE2DL_EDGE;
    const int32_t last = re2d_ceil_in(
        (frame->corner.y + area.y1 / frame->zoom + frame->tallest + reach.y) / RE2DL_SCREEN_ROW, 0,
        lattice->height);
    for (int32_t y = re2d_floor_in((frame->corner.y + area.y0 / frame->zoom) / RE2DL_SCREEN_ROW - 1,
                                   0, lattice->height);
         y <= last; y++)
        for (int32_t x = re2d_floor_in(left + y / 2.0, re2d_live_start(y), lattice->columns);
             x < re2d_ceil_in(right + y / 2.0 + 1, 0, re2d_live_end(lattice, y)); x++)
            if (frame->land->decorator[re2dl_index(lattice, x, y)])
                draw_decorator(frame, &t, x, y);
}
