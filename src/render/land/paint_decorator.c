/* The built-in decorators, made of shaded blobs lit from the upper left. */
#include "base/noise.h"
#include "render/land/art.h"

#include <string.h>

/* Coordinates are in texels from the foot, with y up. */
typedef struct {
    re2d_image image;
    uint32_t seed;
    int32_t draws;
} easel;

typedef struct {
    float x;
    float y;
    float half_width;
    float half_height;
    uint32_t color;
    float roughness;
    float taper; /* 1 for a cone */
} blob;

static float chance(easel *e, float low, float high)
{
    return re2d_mix(low, high, re2d_random(e->draws++, 0, e->seed));
}

static void lay(uint32_t *pixel, uint32_t color, float cover)
{
    const float under = (float)re2d_channel(*pixel, 3) / 255 * (1 - cover);
    if (cover > 0)
        *pixel = (re2d_color_mix(*pixel, color, cover / (cover + under)) & 0xFFFFFFU) |
                 (uint32_t)re2d_byte(255 * (cover + under)) << 24;
}

static void paint_blob(easel *e, blob b)
{
    const re2d_image *image = &e->image;
    const float centre[] = {(float)image->width / 2 + b.x,
                            (float)(image->height - RE2D_SPRITE_MARGIN) - b.y};
    const uint32_t seed = e->seed + (uint32_t)e->draws++;
    for (int32_t y = re2d_floor_in(centre[1] - 1.3 * b.half_height, 0, image->height);
         y < re2d_ceil_in(centre[1] + 1.3 * b.half_height, 0, image->height); y++) {
        for (int32_t x = re2d_floor_in(centre[0] - 1.3 * b.half_width, 0, image->width);
             x < re2d_ceil_in(centre[0] + 1.3 * b.half_width, 0, image->width); x++) {
            const float v = ((float)y - centre[1]) / b.half_height;
            const float u =
                ((float)x - centre[0]) /
                (b.half_width * re2d_mix(1, RE2D_MAX(0.5F + 0.62F * v, 0.01F), b.taper));
            const float leaves =
                (re2d_noise((float)x / 4, (float)y / 3.5F, seed, 0) - 0.5F) * b.roughness;
            const float cover =
                re2d_smoothstep(1.04F, 0.92F, sqrtf(u * u + v * v) + 0.45F * leaves);
            const float shine = RE2D_CLAMP(0.5F - 0.36F * u - 0.3F * v + 0.7F * leaves, 0.0F, 1.0F);
            const uint32_t color = RE2D_HEX(b.color);
            lay(re2d_pixel(image, x, y),
                shine < 0.6F ? re2d_color_mix(RE2D_HEX(0x0A1418), color, 0.4F + shine)
                             : re2d_color_mix(color, RE2D_HEX(0xF4F0B0), (shine - 0.6F) * 0.6F),
                cover);
        }
    }
}

static easel begin(re2d_pool *pool, int32_t width, int32_t height, uint32_t seed, float shadow)
{
    const easel e = {re2d_image_new(pool, width, height + RE2D_SPRITE_MARGIN), seed, 0};
    for (int32_t y = height - RE2D_SPRITE_MARGIN; y < e.image.height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const float u = ((float)x / (float)width - 0.55F) / 0.42F;
            const float v = (float)(y - height) / RE2D_SPRITE_MARGIN;
            lay(re2d_pixel(&e.image, x, y), RE2D_HEX(0x081408),
                shadow * re2d_smoothstep(1, 0.3F, u * u + v * v));
        }
    }
    return e;
}

static void paint_crown(easel *e, float height, float radius, uint32_t color, int32_t clumps)
{
    for (int32_t i = 0; i < clumps; i++) {
        const float up = 1 - 2 * (float)i / (float)(clumps - 1);
        const float x = chance(e, -0.62F, 0.62F) * radius * (1 - 0.5F * up * up);
        const float size = chance(e, 0.4F, 0.55F) * radius;
        paint_blob(e, (blob){x, height + 0.55F * radius * up, size, size * 0.9F, color, 0.9F, 0});
    }
}

static re2d_image paint_tree(re2d_pool *pool, uint32_t seed, float size, uint32_t leaves,
                             uint32_t bark)
{
    easel e = begin(pool, (int32_t)(128 * size), (int32_t)(150 * size), seed, 0.4F);
    const float scale = size * chance(&e, 0.78F, 1);
    paint_blob(&e, (blob){0, 30 * scale, 5 * scale, 34 * scale, bark, 0.2F, 0});
    paint_crown(&e, 84 * scale, 52 * scale, leaves + 0x060400 * (seed % 4), 12);
    return e.image;
}

static re2d_image paint_conifer(re2d_pool *pool, uint32_t seed)
{
    easel e = begin(pool, 100, 190, seed, 0.4F);
    const float scale = chance(&e, 0.7F, 1);
    paint_blob(&e, (blob){0, 16, 4.5F, 20, 0x5A4030, 0.2F, 0});
    for (int32_t tier = 0; tier < 5; tier++)
        paint_blob(&e, (blob){0, (50 + 26 * (float)tier) * scale, (56 - 8.5F * (float)tier) * scale,
                              (36 - 2 * (float)tier) * scale, 0x2B5E38 + 0x030400 * (seed % 4),
                              0.7F, 1});
    return e.image;
}

/* Low things: clumps of one colour, with dots of another unless that is 0. */
static re2d_image paint_clump(re2d_pool *pool, uint32_t seed, float radius, uint32_t color,
                              float roughness, uint32_t dots)
{
    easel e = begin(pool, 88, 64, seed, radius / 80);
    for (int32_t i = 0; i < 4; i++) {
        const float size = chance(&e, 0.45F, 0.75F) * radius;
        const float x = chance(&e, -0.65F, 0.65F) * radius;
        paint_blob(
            &e, (blob){x, size * 0.6F + 9 - 3 * (float)i, size, size * 0.8F, color, roughness, 0});
    }
    for (int32_t i = 0; dots && i < 10; i++) {
        const float x = chance(&e, -1, 1) * (radius * 0.4F + 14);
        const float y = chance(&e, 2, 8 + radius * 0.7F);
        paint_blob(&e, (blob){x, y, 3, 3, dots, 0, 0});
    }
    return e.image;
}

re2d_image re2d_paint_decorator(re2d_pool *pool, int32_t id, const char *name, int32_t look)
{
    static const uint32_t petals[] = {0xFFF6E0, 0xFFD84A, 0xE890D8, 0x9CB4FF};
    const uint32_t seed = (uint32_t)(id * 16 + look);
    if (strstr(name, "pine") || strstr(name, "fir") || strstr(name, "spruce"))
        return paint_conifer(pool, seed);
    if (strstr(name, "flower"))
        return paint_clump(pool, seed, 9, 0x5E9A3C, 1, petals[look % 4]);
    switch (re2d_decorator_group(id)) {
    case 0:
        return paint_clump(pool, seed, 20, 0x4E8438, 0.9F, 0);
    case 1:
        return paint_clump(pool, seed, 22, 0x3C7034, 0.9F, 0xE03048);
    case 2:
        return paint_clump(pool, seed, 28, 0x98948C, 0.25F, 0);
    case 3:
        return paint_tree(pool, seed, 1, 0x4C8C34, 0xB8B0A0);
    default:
        return strstr(name, "ore") || strstr(name, "gold")
                   ? paint_clump(pool, seed, 28, 0x6C6864, 0.3F, 0xFFC830)
                   : paint_tree(pool, seed, 1.35F, 0x5E7C24, 0x5A4030);
    }
}
