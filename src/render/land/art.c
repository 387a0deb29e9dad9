#include "render/land/art.h"

#include "base/text.h"

enum {
    FAR_SIDE = 64
};

#define FAR_ZOOM 0.2
#define FAR_CONTRAST 0.15F

typedef struct {
    re2d_pool *pool;
    double zoom;
    const re2d_art_source *source;
    re2d_table known;
    RE2D_LIST(re2d_ground_texture) textures;
} gatherer;

static re2d_image halved(re2d_pool *pool, const re2d_image *image)
{
    const re2d_image half = re2d_image_new(pool, (image->width + 1) / 2, (image->height + 1) / 2);
    for (int32_t i = 0; i < half.width * half.height; i++) {
        for (int32_t c = 0; c < 4; c++) {
            uint32_t sum = 2;
            for (int32_t k = 0; k < 4; k++)
                sum += re2d_channel(*re2d_pixel(image, (i % half.width * 2 + k % 2) % image->width,
                                                (i / half.width * 2 + k / 2) % image->height),
                                    c);
            half.pixels[i] |= sum / 4 << (8 * c);
        }
    }
    return half;
}

/* Shrinks an image that spans so many game pixels until a texel is about a pixel. */
static re2d_ground_texture fitted(const gatherer *g, re2d_image image, int32_t span_x,
                                  int32_t span_y)
{
    while (image.width > 1 && image.width > 1.5 * g->zoom * span_x)
        image = halved(g->pool, &image);
    return (re2d_ground_texture){
        image, {(float)image.width / (float)span_x, (float)image.height / (float)span_y}};
}

static void set_channel(uint32_t *pixel, int32_t channel, float value)
{
    *pixel = (*pixel & ~(0xFFU << (8 * channel))) | (uint32_t)re2d_byte(value) << (8 * channel);
}

/* Of `count` pixels that are `stride` apart. */
static float mean_of(const uint32_t *pixels, int32_t count, int32_t stride, int32_t channel)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i++)
        sum += re2d_channel(pixels[(ptrdiff_t)i * stride], channel);
    return (float)sum / (float)count;
}

/* From afar a texture repeats every few pixels, and whatever stands out in it makes a grid. */
static re2d_image built_in_ground(const gatherer *g, const char *name, int32_t alteration)
{
    if (g->zoom > FAR_ZOOM)
        return re2d_paint_ground(g->pool, name, alteration, RE2D_TEXTURE_SPAN);
    const re2d_image image = re2d_paint_ground(g->pool, name, alteration, FAR_SIDE);
    for (int32_t c = 0; c < 3; c++) {
        const float mean = mean_of(image.pixels, FAR_SIDE * FAR_SIDE, 1, c);
        for (uint32_t *pixel = image.pixels; pixel < image.pixels + (ptrdiff_t)FAR_SIDE * FAR_SIDE;
             pixel++)
            set_channel(pixel, c, re2d_mix(mean, re2d_channel(*pixel, c), FAR_CONTRAST));
    }
    return image;
}

/* Where many repeats of the waves show, a column that is brighter than the next becomes a seam. */
static void level_columns(const re2d_image *water)
{
    for (int32_t c = 0; c < 2; c++) {
        const float mean = mean_of(water->pixels, water->width * water->height, 1, c);
        for (int32_t x = 0; x < water->width; x++) {
            const float own = mean_of(water->pixels + x, water->height, water->width, c);
            for (int32_t y = 0; y < water->height; y++) {
                uint32_t *pixel = re2d_pixel(water, x, y);
                set_channel(pixel, c, (float)re2d_channel(*pixel, c) * mean / RE2D_MAX(own, 1));
            }
        }
    }
}

static bool from_artist(const gatherer *g, const char *file, re2d_image *image)
{
    return g->source->load && g->source->load(g->source->context, file, image);
}

static re2d_ground_texture ground_texture(gatherer *g, const char *name, int32_t alteration)
{
    const char *file = re2d_format(g->pool, "%s.%d.png", name, alteration);
    const int32_t index = re2d_table_put_text(g->pool, &g->known, file, g->textures.count);
    re2d_image image;
    if (index < g->textures.count)
        return g->textures.at[index];
    const re2d_ground_texture texture =
        from_artist(g, file, &image)
            ? fitted(g, image, image.width, image.height)
            : fitted(g, built_in_ground(g, name, alteration), RE2D_TEXTURE_SPAN, RE2D_TEXTURE_SPAN);
    RE2D_PUSH(g->pool, g->textures, texture);
    return texture;
}

static re2d_decorator_art summed(re2d_pool *pool, const re2d_image *image, float texels,
                                 int32_t margin)
{
    const size_t stride = (size_t)image->width + 1;
    re2d_decorator_art art = {
        .width = image->width,
        .height = image->height,
        .sums = re2d_alloc(pool, stride * ((size_t)image->height + 1), sizeof *art.sums),
        .texels = texels,
        .foot = (float)(image->height - margin)};
    for (int32_t y = 0; y < image->height; y++) {
        float row[4] = {0};
        for (int32_t x = 0; x < image->width; x++) {
            const uint32_t pixel = *re2d_pixel(image, x, y);
            const size_t at = ((size_t)y + 1) * stride + (size_t)x + 1;
            if (re2d_channel(pixel, 3))
                re2d_area_add(&art.drawn, x, y);
            for (int32_t c = 0; c < 4; c++) {
                /* Whole numbers keep the sums exact up to 65,000 texels. */
                const int32_t premultiplied =
                    (c < 3 ? re2d_channel(pixel, c) : 255) * re2d_channel(pixel, 3) / 255;
                row[c] += (float)premultiplied;
                art.sums[at][c] = art.sums[at - stride][c] + row[c];
            }
        }
    }
    return art;
}

static re2d_decorator_art artists_sprite(const gatherer *g, re2d_image image)
{
    float texels = (float)RE2D_MAX(g->source->sprite_scale, 1);
    int32_t margin = g->source->sprite_foot;
    while (image.width * image.height > 65000) {
        image = halved(g->pool, &image);
        texels /= 2;
        margin /= 2;
    }
    return summed(g->pool, &image, texels, margin);
}

static re2d_decorator_art *decorator_looks(const gatherer *g, int32_t id,
                                           const re2d_decorator_kind *kind)
{
    re2d_decorator_art *looks = RE2D_NEW(g->pool, re2d_decorator_art, 16);
    const int32_t count = kind->name ? kind->looks : 4;
    for (int32_t look = 0; look < 16; look++) {
        re2d_image image;
        if (look >= count) {
            looks[look] = looks[look % count];
        } else if (kind->name &&
                   from_artist(g, re2d_format(g->pool, "%s.%d.png", kind->name, look), &image)) {
            looks[look] = artists_sprite(g, image);
        } else {
            image = re2d_paint_decorator(g->pool, id, kind->name ? kind->name : "", look);
            looks[look] = summed(g->pool, &image, RE2D_SPRITE_SCALE, RE2D_SPRITE_MARGIN);
        }
    }
    return looks;
}

void re2d_gather_art(re2d_pool *pool, const re2d_land *land, double zoom,
                     const re2d_art_source *source, re2d_land_art *art)
{
    gatherer g = {.pool = pool, .zoom = zoom, .source = source};
    /* From afar the waves are drawn larger, or their repeats would show as a grid. */
    const int32_t waves = RE2D_TEXTURE_SPAN * re2d_floor_in(0.7 / zoom, 1, 256);
    re2d_image water;
    if (!source->has_water || !from_artist(&g, "water.png", &water)) {
        water = re2d_paint_water(pool, RE2D_TEXTURE_SPAN);
        if (waves > RE2D_TEXTURE_SPAN)
            level_columns(&water);
    }
    *art = (re2d_land_art){.water = fitted(&g, water, 4 * waves, 2 * waves)};
    for (size_t at = 0; at < land->count; at++) {
        if (land->level[at] == 0 && at > 0)
            continue;
        const re2dl_vertex v = re2d_vertex_at(land, at);
        re2d_ground_texture *texture =
            &art->ground[re2dl_type(&v)][re2dl_modifier(&v)][v.alteration];
        if (!texture->image.pixels)
            *texture = ground_texture(&g, re2dl_texture_name(re2dl_type(&v), re2dl_modifier(&v)),
                                      v.alteration);
        if (v.decorator && !art->decorators[v.decorator])
            art->decorators[v.decorator] =
                decorator_looks(&g, v.decorator, &land->settings.catalogue[v.decorator]);
    }
}
