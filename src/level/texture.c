/* A page at its texture's own density copies texels, so it is exactly as sharp. Any other page
   filters the texture, after reducing it to about the page's density. */
#include "level/texture.h"

/* The mean of the pixels whose middles lie in the area. */
static uint32_t mean_color(const re2d_image *image, re2d_area area)
{
    const uint32_t count = (uint32_t)((area.x1 - area.x0) * (area.y1 - area.y0));
    uint32_t color = 0;
    for (int32_t c = 0; c < 4; c++) {
        uint32_t sum = count / 2;
        for (int32_t y = area.y0; y < area.y1; y++)
            for (int32_t x = area.x0; x < area.x1; x++)
                sum += re2d_channel(*re2d_pixel(image, x, y), c);
        color |= sum / count << (8 * c);
    }
    return color;
}

static int32_t scaled(int32_t index, int32_t from, int32_t to)
{
    return (2 * index * to + from) / (2 * from);
}

static re2d_image reduce(re2d_pool *pool, const re2d_image *image, int32_t width, int32_t height)
{
    const re2d_image reduced = re2d_image_new(pool, width, height);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            *re2d_pixel(&reduced, x, y) = mean_color(
                image, (re2d_area){scaled(x, width, image->width), scaled(y, height, image->height),
                                   scaled(x + 1, width, image->width),
                                   scaled(y + 1, height, image->height)});
    return reduced;
}

re2d_texture re2d_texture_for(re2d_pool *pool, re2d_textures *made, const re2d_material *material,
                              const re2d_image *image, const re2d_page *page)
{
    re2d_texture texture = {image, *image, false};
    int32_t size[] = {image->width, image->height};
    for (int32_t axis = 0; axis < 2 && image->pixels; axis++) {
        /* How many texels of the page one repeat of the image covers. */
        const double repeat = 1 / (material->scale[axis] * page->texel[axis]);
        const double enlargement = repeat / size[axis];
        texture.filtered |= enlargement < 0.9999 || (enlargement > 1.0001 && material->linear);
        /* Filtering averages two texels more, so only what is beyond that is reduced here. */
        if (enlargement < 0.5)
            size[axis] = re2d_ceil_in(repeat, 1, size[axis]);
    }
    if (size[0] == image->width && size[1] == image->height)
        return texture;
    RE2D_EACH (earlier, *made)
        if (earlier->source == image && earlier->image.width == size[0] &&
            earlier->image.height == size[1])
            return *earlier;
    texture.image = reduce(pool, image, size[0], size[1]);
    RE2D_PUSH(pool, *made, texture);
    return texture;
}

/* Two channels at a time, with a share out of 256. */
static inline uint32_t blend(uint32_t a, uint32_t b, uint32_t share)
{
    const uint32_t even = (a & 0xFF00FF) * (256 - share) + (b & 0xFF00FF) * share + 0x800080;
    const uint32_t odd =
        (a >> 8 & 0xFF00FF) * (256 - share) + (b >> 8 & 0xFF00FF) * share + 0x800080;
    return (even >> 8 & 0xFF00FF) | (odd & 0xFF00FF00);
}

/* A place in an image as a fraction of 2^32 of its side, so that it wraps by overflowing. */
static uint32_t turn_of(double repeats)
{
    return (uint32_t)(uint64_t)((repeats - floor(repeats)) * 4294967296.0);
}

/* The two texels around a place, and the second's share. */
static inline uint32_t neighbours(uint32_t turn, int32_t size, int32_t texels[2])
{
    const uint32_t place = (uint32_t)((uint64_t)turn * (uint32_t)size >> 24) + 128;
    const int32_t second = (int32_t)(place >> 8);
    texels[0] = (second == 0 ? size : second) - 1;
    texels[1] = second == size ? 0 : second;
    return place & 255;
}

static inline int32_t nearest(uint32_t turn, int32_t size)
{
    return (int32_t)((uint64_t)turn * (uint32_t)size >> 32);
}

void re2d_read_texture(const re2d_level_plan *plan, const re2d_texture *texture,
                       const re2d_texel_run *run, uint32_t *colors)
{
    const re2d_material *material = run->face->material;
    const re2d_unrolled *shape = &run->face->shape;
    const re2d_image *image = &texture->image;
    double u = (run->first + 0.5) * run->page->texel[0];
    double v = (run->row + 0.5) * run->page->texel[1];
    double step = run->page->texel[0];
    if (!material->world_mapping) {
        const bool backward = re2d_runs_backward(&plan->level->world, run->face->surface);
        u = backward ? shape->high[0] - u : u - shape->low[0];
        step = backward ? -step : step;
        v -= shape->low[1];
    }
    /* The nudge settles a middle that falls on the line between two texels of the image. */
    uint32_t turn = turn_of(u * material->scale[0]) + 4096;
    const uint32_t stride = turn_of(step * material->scale[0]);
    const uint32_t down = turn_of(v * material->scale[1]) + 4096;
    if (!texture->filtered) {
        const uint32_t *row = re2d_pixel(image, 0, nearest(down, image->height));
        for (int32_t i = 0; i < run->count; i++, turn += stride)
            colors[i] = row[nearest(turn, image->width)];
        return;
    }
    int32_t rows[2];
    const uint32_t lower_share = neighbours(down, image->height, rows);
    const uint32_t *upper = re2d_pixel(image, 0, rows[0]);
    const uint32_t *lower = re2d_pixel(image, 0, rows[1]);
    for (int32_t i = 0; i < run->count; i++, turn += stride) {
        int32_t columns[2];
        const uint32_t share = neighbours(turn, image->width, columns);
        colors[i] = blend(blend(upper[columns[0]], upper[columns[1]], share),
                          blend(lower[columns[0]], lower[columns[1]], share), lower_share);
    }
}
