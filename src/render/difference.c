/* Compares two pictures, and draws where they differ. */
#include "render/difference.h"

#include "base/maths.h"
#include "render/canvas.h"

#include <stdlib.h>

static int32_t channel_gap(uint32_t a, uint32_t b)
{
    int32_t largest = 0;
    for (int32_t c = 0; c < 4; c++) {
        const int32_t gap = abs(re2d_channel(a, c) - re2d_channel(b, c));
        largest = RE2D_MAX(largest, gap);
    }
    return largest;
}

static bool is_ignored(const re2d_tolerance *allowed, int32_t x, int32_t y)
{
    RE2D_EACH (area, allowed->ignored)
        if (re2d_area_holds(area, x, y))
            return true;
    return false;
}

bool re2d_pixel_differs(const re2d_image *a, const re2d_image *b, const re2d_tolerance *allowed,
                        int32_t x, int32_t y)
{
    const uint32_t first = *re2d_pixel(a, x, y);
    const uint32_t second = *re2d_pixel(b, x, y);
    return first != second &&
           (channel_gap(first, second) > allowed->tolerance || (first ^ second) >> 24) &&
           !is_ignored(allowed, x, y);
}

re2d_difference re2d_compare_images(const re2d_image *a, const re2d_image *b,
                                    const re2d_tolerance *allowed)
{
    re2d_difference d = {.same_size = a->width == b->width && a->height == b->height};
    for (int32_t y = 0; d.same_size && y < a->height; y++) {
        for (int32_t x = 0; x < a->width; x++) {
            const uint32_t first = *re2d_pixel(a, x, y);
            const uint32_t second = *re2d_pixel(b, x, y);
            if (first == second || is_ignored(allowed, x, y))
                continue;
            const int32_t gap = channel_gap(first, second);
            d.largest = RE2D_MAX(d.largest, gap);
            if (!re2d_pixel_differs(a, b, allowed, x, y))
                continue;
            d.pixels++;
            d.alpha_pixels += (first ^ second) >> 24 != 0;
            re2d_area_add(&d.bounds, x, y);
        }
    }
    d.passes = d.same_size && d.alpha_pixels == 0 && d.pixels <= allowed->max_pixels;
    return d;
}

static int32_t brightness(uint32_t color)
{
    return (re2d_channel(color, 0) + 2 * re2d_channel(color, 1) + re2d_channel(color, 2)) / 4;
}

static uint32_t difference_color(const re2d_image *a, const re2d_image *b,
                                 const re2d_tolerance *allowed, int32_t x, int32_t y)
{
    if (x >= RE2D_MIN(a->width, b->width) || y >= RE2D_MIN(a->height, b->height))
        return RE2D_HEX(0xC020C0);
    const uint32_t first = *re2d_pixel(a, x, y);
    const uint32_t second = *re2d_pixel(b, x, y);
    const int32_t faded = 170 + brightness(first) / 3;
    const uint32_t paper = RE2D_RGB(faded, faded, faded);
    if (is_ignored(allowed, x, y))
        return (x + y) / 4 % 2 ? paper : RE2D_HEX(0xA0B890);
    if (!re2d_pixel_differs(a, b, allowed, x, y))
        return paper;
    /* A difference of one must be plain to see; larger ones are deeper. */
    const float depth = 0.55F + (float)channel_gap(first, second) / 100;
    return re2d_color_mix(
        paper, brightness(second) >= brightness(first) ? RE2D_HEX(0xE00010) : RE2D_HEX(0x0030E0),
        RE2D_MIN(depth, 1));
}

re2d_image re2d_difference_image(re2d_pool *pool, const re2d_image *a, const re2d_image *b,
                                 const re2d_tolerance *allowed)
{
    const re2d_canvas canvas = {
        re2d_image_new(pool, RE2D_MAX(a->width, b->width), RE2D_MAX(a->height, b->height)), 0};
    for (int32_t y = 0; y < canvas.image.height; y++)
        for (int32_t x = 0; x < canvas.image.width; x++)
            *re2d_pixel(&canvas.image, x, y) = difference_color(a, b, allowed, x, y);
    const re2d_area box = re2d_compare_images(a, b, allowed).bounds;
    const re2d_area sides[] = {{box.x0 - 4, box.y0 - 4, box.x1 + 4, box.y0 - 3},
                               {box.x0 - 4, box.y1 + 3, box.x1 + 4, box.y1 + 4},
                               {box.x0 - 4, box.y0 - 4, box.x0 - 3, box.y1 + 4},
                               {box.x1 + 3, box.y0 - 4, box.x1 + 4, box.y1 + 4}};
    for (int32_t i = 0; i < 4 && !re2d_area_is_empty(box); i++)
        re2d_fill(&canvas, sides[i], RE2D_BLACK, 1);
    return canvas.image;
}
