/* make-art FIXTURES: paints the textures, the sky and the heightmaps that the fixtures use. */
#include "base/noise.h"
#include "formats/image/png.h"
#include "lib/output.h"
#include "lib/path.h"

#include <stdio.h>

/* u and v run from 0 to 1 over the image; the engine puts v = 0 at the bottom of a wall. */
typedef uint32_t (*painter)(float u, float v);

static float grain(float u, float v, int32_t scale, uint32_t seed)
{
    return re2d_fractal(u * (float)scale, v * (float)scale, seed, scale, 3);
}

static uint32_t between(uint32_t dark, uint32_t light, float share)
{
    return re2d_color_mix(RE2D_HEX(dark), RE2D_HEX(light), RE2D_CLAMP(share, 0.0F, 1.0F));
}

static uint32_t with_alpha(uint32_t color, float alpha)
{
    return (color & 0xFFFFFFU) | (uint32_t)re2d_byte(255 * alpha) << 24;
}

static float from_middle(float value)
{
    return fabsf(value - floorf(value) - 0.5F);
}

/* Stones in courses: how high the stone stands there, and a number for each stone. */
typedef struct {
    float relief;
    float tone;
} stone;

static stone stone_at(float u, float v, int32_t across, int32_t down, float shift)
{
    const int32_t row = (int32_t)floorf(v * (float)down);
    const float x = u * (float)across + shift * (float)(row & 1);
    const float to_joint = RE2D_MIN((0.5F - from_middle(x)) / (float)across,
                                    (0.5F - from_middle(v * (float)down)) / (float)down);
    return (stone){re2d_smoothstep(0.002F, 0.014F, to_joint + 0.008F * (grain(u, v, 16, 1) - 0.5F)),
                   re2d_random((int32_t)floorf(x) & (across - 1), row & (down - 1), 2)};
}

static uint32_t bricks(float u, float v)
{
    const stone s = stone_at(u, v, 4, 8, 0.5F);
    return re2d_color_mix(RE2D_HEX(0x80766A),
                          between(0xB09878, 0xF0E2C8, 0.45F * s.tone + 0.7F * grain(u, v, 16, 3)),
                          s.relief);
}

static uint32_t tiles(float u, float v)
{
    const stone s = stone_at(u, v, 4, 4, 0);
    const bool dark = ((int32_t)(u * 4) + (int32_t)(v * 4)) % 2;
    const float vein = re2d_smoothstep(0.04F, 0, fabsf(grain(u + s.tone, v, 4, 4) - 0.5F));
    return re2d_color_mix(RE2D_HEX(0x606060),
                          between(dark ? 0x80848C : 0xBCB6AA, dark ? 0xB4B8C0 : 0xF4F0E6,
                                  0.3F * s.tone + 0.8F * grain(u, v, 8, 5) - 0.3F * vein),
                          s.relief);
}

static uint32_t planks(float u, float v)
{
    const stone s = stone_at(v, u, 1, 8, 0.5F);
    return re2d_color_mix(
        RE2D_HEX(0x2A1C10),
        between(0x6E4626, 0xC08C54, 0.4F * s.tone + 0.7F * re2d_fractal(u * 64, v * 4, 6, 4, 3)),
        s.relief);
}

static uint32_t brick_normals(float u, float v)
{
    float heights[3];
    for (int32_t i = 0; i < 3; i++) {
        const float x = u + (i == 1 ? 0.004F : 0);
        const float y = v + (i == 2 ? 0.004F : 0);
        heights[i] = stone_at(x, y, 4, 8, 0.5F).relief + 0.9F * grain(x, y, 16, 3);
    }
    const re2d_vec n = re2d_unit((re2d_vec){heights[0] - heights[1], heights[0] - heights[2], 0.9});
    return RE2D_RGB(re2d_byte(127.5 * (n.x + 1)), re2d_byte(127.5 * (n.y + 1)),
                    re2d_byte(127.5 * (n.h + 1)));
}

static uint32_t glass(float u, float v)
{
    static const uint32_t panes[] = {0x58C8E8, 0x7898F8, 0x60E0B8, 0xA8E4F8};
    const float a = 2 * (u + v);
    const float b = 2 * (u - v) + 2;
    if (from_middle(a) > 0.46F || from_middle(b) > 0.46F)
        return RE2D_HEX(0x30343C);
    return with_alpha(RE2D_HEX(panes[(int32_t)a % 2 + 2 * ((int32_t)b % 2)]),
                      0.3F + 0.15F * grain(u, v, 8, 7));
}

static uint32_t railing(float u, float v)
{
    const float ring = sqrtf((u - 0.5F) * (u - 0.5F) + (v - 0.46F) * (v - 0.46F));
    const bool iron = v > 0.88F || v < 0.06F || from_middle(u) > 0.46F ||
                      fabsf(ring - 0.4F) < 0.025F ||
                      fabsf(fabsf(u - 0.5F) + fabsf(v - 0.46F) - 0.38F) < 0.025F;
    return with_alpha(between(0x3C3834, 0xC8A860, v > 0.88F ? 0.9F : 0.3F * grain(u, v, 8, 8)),
                      iron);
}

static uint32_t banner(float u, float v)
{
    const float across = fabsf(u - 0.5F);
    const float emblem = across * 1.2F + fabsf(v - 0.6F) * 2;
    const bool gold = across > 0.42F || v > 0.95F || (emblem < 0.4F && emblem > 0.3F) ||
                      emblem < 0.14F || v < 0.03F + 0.3F * across;
    return with_alpha(
        gold ? RE2D_HEX(0xE8C060)
             : between(0x701420, 0xB82C38, 0.5F + 0.4F * (float)re2d_sin_deg(u * 1440)),
        v > 0.3F * across);
}

static uint32_t flame(float u, float v)
{
    const float width = v < 0.72F
                            ? 0.42F * v * v / 0.52F
                            : 0.42F * sqrtf(RE2D_MAX(1 - (v - 0.72F) * (v - 0.72F) / 0.078F, 0.0F));
    const float heat =
        1 - fabsf(u - 0.5F - 0.1F * (1 - v) * (float)re2d_sin_deg(v * 500)) / (width + 1e-4F);
    return with_alpha(between(0xFF8020, 0xFFFCE0, heat * (0.6F + v)), heat > 0);
}

static uint32_t dusk(float u, float v)
{
    const float low = re2d_smoothstep(0.18F, 0.52F, v);
    const uint32_t clear = re2d_color_mix(between(0x101C48, 0x5068B0, re2d_smoothstep(0, 0.35F, v)),
                                          RE2D_HEX(0xFFA068), low * low);
    const float clouds = re2d_smoothstep(0.5F, 0.75F, re2d_fractal(u * 16, v * 40, 9, 16, 5)) *
                         re2d_smoothstep(0.05F, 0.25F, v);
    return re2d_color_mix(clear, between(0xB880A8, 0xFFD0A0, low), 0.75F * clouds);
}

/* Ridges under a dome whose outline wanders. */
static float island(float u, float v, uint32_t seed)
{
    const float x = u + 0.34F * (re2d_fractal(u * 3, v * 3, seed, 0, 6) - 0.5F) - 0.5F;
    const float y = v + 0.34F * (re2d_fractal(u * 3, v * 3, seed + 1, 0, 6) - 0.5F) - 0.5F;
    const float dome = re2d_smoothstep(0.5F, 0.02F, sqrtf(x * x + y * y));
    float ridges = 0;
    float weight = 0.55F;
    for (int32_t octave = 0; octave < 6; octave++) {
        const float turned[] = {x * 0.8F + y * 0.6F * (float)(octave % 3 - 1),
                                y * 0.8F - x * 0.6F * (float)(octave % 3 - 1)};
        const float crest = 1 - fabsf(2 * re2d_noise(turned[0] * (float)(7 << octave),
                                                     turned[1] * (float)(7 << octave),
                                                     seed + 2 + (uint32_t)octave, 0) -
                                      1);
        ridges += weight * crest * crest;
        weight *= 0.3F + 0.25F * crest;
    }
    return 0.2F * sqrtf(dome) + (0.12F * sqrtf(dome) + 0.68F * dome * dome * dome) * ridges;
}

static void paint(const char *folder, const char *name, painter color_at, int32_t width,
                  int32_t height, re2d_diags *diags)
{
    const re2d_image image = re2d_image_new(&diags->pool, width, height);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            *re2d_pixel(&image, x, y) =
                color_at(((float)x + 0.5F) / (float)width, ((float)y + 0.5F) / (float)height);
    const re2d_picture picture = re2d_picture_of(&diags->pool, &image);
    re2d_save_picture(NULL, re2d_path_join(&diags->pool, folder, name), &picture, true, diags);
}

static void raise_island(const char *folder, const char *name, int32_t side, uint32_t seed,
                         re2d_diags *diags)
{
    uint16_t *samples = RE2D_NEW(&diags->pool, uint16_t, side * side);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            samples[y * side + x] =
                (uint16_t)(16 * re2d_floor_in(4095 * island((float)x / (float)side,
                                                            (float)y / (float)side, seed),
                                              0, 4095));
    re2d_save(NULL, re2d_path_join(&diags->pool, folder, name),
              re2d_png_encode_grey(&diags->pool, samples, side, side, 16), diags);
}

int main(int argc, char **argv)
{
    const char *folder = argc > 1 ? argv[1] : "fixtures";
    re2d_diags diags = {0};
    paint(folder, "demo/textures/bricks.png", bricks, 256, 256, &diags);
    paint(folder, "demo/textures/bricks_normal.png", brick_normals, 256, 256, &diags);
    paint(folder, "demo/textures/tiles.png", tiles, 256, 256, &diags);
    paint(folder, "demo/textures/planks.png", planks, 128, 128, &diags);
    paint(folder, "demo/textures/glass.png", glass, 128, 128, &diags);
    paint(folder, "demo/textures/railing.png", railing, 128, 128, &diags);
    paint(folder, "demo/textures/banner.png", banner, 64, 128, &diags);
    paint(folder, "demo/textures/flame.png", flame, 32, 64, &diags);
    paint(folder, "demo/textures/dusk.png", dusk, 1024, 512, &diags);
    paint(folder, "starter/textures/bricks.png", bricks, 96, 96, &diags);
    raise_island(folder, "demo/island.png", 384, 21, &diags);
    raise_island(folder, "starter/islands/isle.png", 112, 4, &diags);
    RE2D_EACH (diag, diags.list)
        (void)fprintf(stderr, "%s: %s\n", diag->file, diag->message);
    const bool failed = diags.errors > 0;
    re2d_diags_free(&diags);
    return failed;
}
