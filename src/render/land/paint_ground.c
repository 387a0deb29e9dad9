/* The built-in ground: each texture is a base, and perhaps a cover that lies in its hollows. */
#include "base/noise.h"
#include "render/land/art.h"

#include <string.h>

typedef struct {
    const char *word;
    uint32_t dark;
    uint32_t light;
    float grain; /* how much of the finest noise */
    float cracks;
} substance;

static const substance bases[] = {
    {"bottom", 0xB5A47A, 0xD6C79C, 0.2F, 0},    {"cliff", 0x4F4A48, 0x8C837A, 0.2F, 1},
    {"stone", 0x77736C, 0xA8A297, 0.35F, 0.5F}, {"dry", 0x958553, 0xBDAA72, 0.4F, 0.1F},
    {"soft", 0x6F7A3C, 0x949A52, 0.4F, 0},      {"dirt", 0x4A3C28, 0x6E5A3A, 0.4F, 0},
    {"sand", 0xD3BE8A, 0xEEDFB0, 0.3F, 0},      {"decor", 0x6F7A3C, 0x949A52, 0.4F, 0},
};
static const substance covers[] = {{"grass", 0x47782E, 0x78A443, 0.55F, 0},
                                   {"snow", 0xDDE6F2, 0xFFFFFF, 0.1F, 0},
                                   {"burned", 0x1C1917, 0x453C36, 0.5F, 0.3F}};

typedef struct {
    const substance *base;
    const substance *cover;
    float share;
} recipe;

static recipe recipe_of(const char *name)
{
    recipe r = {&bases[0], &covers[0], 0};
    for (int32_t i = 0; i < RE2D_COUNT(bases); i++)
        if (strncmp(name, bases[i].word, strlen(bases[i].word)) == 0)
            r.base = &bases[i];
    for (int32_t i = 0; i < RE2D_COUNT(covers); i++)
        if (strstr(name, covers[i].word))
            r = (recipe){r.base, &covers[i], 1};
    if (strstr(name, "Weak"))
        r.share = 0.34F;
    if (strstr(name, "Med"))
        r.share = 0.62F;
    if (strstr(name, "Hard"))
        r.share = 0.72F;
    return r;
}

static uint32_t tone(const substance *s, float share)
{
    return re2d_color_mix(RE2D_HEX(s->dark), RE2D_HEX(s->light), RE2D_CLAMP(share, 0.0F, 1.0F));
}

uint32_t re2d_ground_color(const char *name)
{
    const recipe r = recipe_of(name);
    return re2d_color_mix(tone(r.base, 0.5F), tone(r.cover, 0.5F), r.share);
}

/* Noise with `across` by `down` features over the texture. */
static float tiling_noise(const float at[2], int32_t across, int32_t down, uint32_t seed,
                          int32_t octaves)
{
    return re2d_fractal(at[0] * (float)across, at[1] * (float)down, seed, RE2D_MIN(across, down),
                        octaves);
}

static uint32_t paint_texel(const recipe *r, const float at[2], uint32_t seed)
{
    const float relief = tiling_noise(at, 8, 16, seed, 3);
    const float grain = tiling_noise(at, 128, 128, seed + 1, 1) - 0.5F;
    const float crack =
        r->base->cracks > 0
            ? re2d_smoothstep(0.06F, 0, fabsf(tiling_noise(at, 8, 8, seed + 2, 3) - 0.5F))
            : 0;
    const uint32_t base = tone(r->base, 0.5F + 1.3F * (relief - 0.5F) + 2 * r->base->grain * grain +
                                            r->base->cracks * (0.1F - 0.5F * crack));
    const float clumps = tiling_noise(at, 16, 32, seed + 3, 2);
    const uint32_t cover =
        tone(r->cover, 0.5F + 0.9F * (clumps - 0.5F) + 1.6F * r->cover->grain * grain);
    const float lies = re2d_smoothstep(-0.14F, 0.14F,
                                       (r->share - 0.5F) * 0.62F + (0.5F - relief) * 0.6F +
                                           (clumps - 0.5F) * 0.4F + 0.2F * grain);
    const uint32_t color =
        re2d_color_mix(base, cover, r->share > 0 && r->share < 1 ? lies : r->share);
    return (color & 0xFFFFFFU) | (uint32_t)re2d_byte(255 * (relief * 1.6F - 0.3F + 0.3F * grain))
                                     << 24;
}

re2d_image re2d_paint_ground(re2d_pool *pool, const char *name, int32_t alteration, int32_t side)
{
    const re2d_image image = re2d_image_new(pool, side, side);
    const recipe r = recipe_of(name);
    const uint32_t seed =
        1000 * (uint32_t)alteration + 50 * (uint32_t)(r.base - bases) + (uint32_t)(r.share * 20);
#pragma omp parallel for
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            *re2d_pixel(&image, x, y) = paint_texel(
                &r, (const float[]){(float)x / (float)side, (float)y / (float)side}, seed);
    return image;
}

/* Red is the swell, green the wavelets, blue the raggedness of the foam. */
re2d_image re2d_paint_water(re2d_pool *pool, int32_t side)
{
    const re2d_image image = re2d_image_new(pool, 2 * side, 2 * side);
#pragma omp parallel for
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            const float at[] = {(float)x / (float)image.width, (float)y / (float)image.height};
            const float wavelets = re2d_smoothstep(0.6F, 0.9F, tiling_noise(at, 32, 128, 2, 2));
            *re2d_pixel(&image, x, y) =
                RE2D_RGB(re2d_byte(255 * tiling_noise(at, 16, 32, 1, 3)), re2d_byte(255 * wavelets),
                         re2d_byte(255 * tiling_noise(at, 32, 32, 3, 3)));
        }
    }
    return image;
}
