/* Decorators over the ground, from north to south, hidden by ground that is nearer. */
#include "render/land/rgba.h"
#include "render/land/view.h"

/* Ground up to this many rows in front of a decorator still lies under its shadow. */
#define FOOTING 0.7F

typedef struct {
    re2d_area area;
    const float *rows;
    uint32_t *pixels;
    int32_t stride;
} target;

/* Half of a colour. The sums of large sprites differ too little for single precision. */
typedef double pair __attribute__((vector_size(16)));

typedef struct {
    pair low;  /* red and green */
    pair high; /* blue and alpha */
} wide_color;

/* A side of a pixel, within a sprite's texels. */
typedef struct {
    int32_t texel;
    double beyond;
} edge;

typedef struct {
    edge from;
    edge to;
} extent;

static inline wide_color widened(vfloat color)
{
#ifdef __x86_64__
    return (wide_color){_mm_cvtps_pd(color), _mm_cvtps_pd(_mm_movehl_ps(color, color))};
#else
    return (wide_color){{color[0], color[1]}, {color[2], color[3]}};
#endif
}

/* The sums change only from `low` to `high`. */
static inline edge edge_at(double place, int32_t low, int32_t high)
{
    const double inside = RE2D_CLAMP(place, (double)low, (double)high);
    const int32_t texel = RE2D_MIN((int32_t)inside, high - 1);
    return (edge){texel, inside - texel};
}

static inline extent extent_at(double middle, double half, int32_t low, int32_t high)
{
    return (extent){edge_at(middle - half, low, high), edge_at(middle + half, low, high)};
}

static inline bool is_empty(extent e)
{
    return e.from.texel == e.to.texel && e.from.beyond == e.to.beyond;
}

static inline wide_color sums_along(const float (*sums)[4], double beyond)
{
    vfloat two[2];
    memcpy(two, sums, sizeof two);
    const wide_color from = widened(two[0]);
    const wide_color step = widened(two[1] - two[0]);
    return (wide_color){from.low + step.low * beyond, from.high + step.high * beyond};
}

/* The sums up to a real-valued corner. */
static inline wide_color sums_at(const re2d_decorator_art *art, edge x, edge y)
{
    const float(*upper)[4] = art->sums + (ptrdiff_t)y.texel * (art->width + 1) + x.texel;
    const wide_color above = sums_along(upper, x.beyond);
    const wide_color below = sums_along(upper + art->width + 1, x.beyond);
    return (wide_color){above.low + (below.low - above.low) * y.beyond,
                        above.high + (below.high - above.high) * y.beyond};
}

static inline wide_color sums_within(const re2d_decorator_art *art, extent x, extent y)
{
    const wide_color corners[] = {sums_at(art, x.from, y.from), sums_at(art, x.to, y.from),
                                  sums_at(art, x.from, y.to), sums_at(art, x.to, y.to)};
    return (wide_color){corners[0].low - corners[1].low - corners[2].low + corners[3].low,
                        corners[0].high - corners[1].high - corners[2].high + corners[3].high};
}

/* Lays the mean of `area` texels over a pixel. */
static inline uint32_t laid_over(uint32_t pixel, wide_color total, double area, wide_color light)
{
    const wide_color mean = {total.low / area, total.high / area};
    const wide_color under = widened(re2d_rgba(pixel));
    const double clear = 1 - mean.high[1] / 255;
    const pair low = under.low * clear + mean.low * light.low + 0.5;
    const pair high = under.high * clear + mean.high * light.high + 0.5;
    /* No mean of bytes is too large for an integer. */
    return re2d_opaque((vint){(int32_t)low[0], (int32_t)low[1], (int32_t)high[0], 0});
}

/* A decorator stands upright, so the ground's own tilt to the sun counts for only a part. */
static wide_color light_on(const uint8_t light[3])
{
    return widened(re2d_daylight((0.36F + 0.4F * (float)light[0] / 255) * (float)light[1] / 255,
                                 (float)light[2] / 255));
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
    const re2d_area box = {re2d_floor_in(left, a.x0, a.x1), re2d_floor_in(top, a.y0, a.y1),
                           re2d_ceil_in(left + art->width * scale, a.x0, a.x1),
                           re2d_ceil_in(top + art->height * scale, a.y0, a.y1)};
    if (re2d_area_is_empty(box) || re2d_area_is_empty(art->drawn))
        return;
    const wide_color light = light_on(land->light[at]);
    const double half = RE2D_MAX(0.5 / scale, 0.5);
    extent across[RE2D_LAND_STRIP];
    for (int32_t column = box.x0; column < box.x1; column++)
        across[column - a.x0] =
            extent_at((column + 0.5 - left) / scale, half, art->drawn.x0, art->drawn.x1);
    for (int32_t row = box.y0; row < box.y1; row++) {
        const extent down =
            extent_at((row + 0.5 - top) / scale, half, art->drawn.y0, art->drawn.y1);
        if (is_empty(down))
            continue;
        const float *ground = t->rows + (ptrdiff_t)(row - a.y0) * (a.x1 - a.x0);
        uint32_t *pixels = t->pixels + (ptrdiff_t)(row - a.y0) * t->stride;
        for (int32_t i = box.x0 - a.x0; i < box.x1 - a.x0; i++)
            if (ground[i] <= (float)y + FOOTING && !is_empty(across[i]))
                pixels[i] =
                    laid_over(pixels[i], sums_within(art, across[i], down), 4 * half * half, light);
    }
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
