/* Reduces materials and the sky to small images of linear light. */
#include "lightmap/films.h"

#include "base/simd.h"

enum {
    FILM_SIDE = 512,    /* at most */
    GLOW_DETAIL = 4,    /* pixels to a texel of light */
    FILTER_DETAIL = 32, /* more, as a lamp close behind a window magnifies it */
    SKY_SIDE = 96,
    SKY_TAPS = 4 /* each way, to a pixel */
};

static void linear_bytes(float table[256])
{
    for (int32_t i = 0; i < 256; i++)
        table[i] = re2d_linear_light(i / 255.0);
}

static re2d_rgb linear_pixel(const float table[256], uint32_t pixel)
{
    return (re2d_rgb){table[re2d_channel(pixel, 0)], table[re2d_channel(pixel, 1)],
                      table[re2d_channel(pixel, 2)], 0};
}

static float cover_of(const re2d_material *material, uint32_t pixel)
{
    if (material->blend == RE2D_BLEND_MASKED)
        return re2d_channel(pixel, 3) >= 128 ? 1 : 0;
    return re2d_is_blended(material) ? (float)re2d_channel(pixel, 3) / 255 * material->opacity : 1;
}

static re2d_rgb filter_pixel(const re2d_material *material, const float table[256], uint32_t pixel)
{
    const float cover = cover_of(material, pixel);
    re2d_rgb passed =
        linear_pixel(table, pixel) * (material->blend == RE2D_BLEND_TRANSLUCENT ? cover : 0);
    passed[3] = cover;
    return passed;
}

static re2d_film *reduce(re2d_pool *pool, const re2d_material *material, bool glow,
                         const float table[256], double texel)
{
    const re2d_image *image = glow ? &material->emissive : &material->albedo;
    const int32_t whole[2] = {image->width, image->height};
    const float strength = glow ? re2d_linear_light(material->emissive_strength) : 1;
    re2d_film *film = RE2D_NEW(pool, re2d_film, 1);
    film->additive = material->blend == RE2D_BLEND_ADDITIVE;
    for (int32_t axis = 0; axis < 2; axis++)
        film->size[axis] =
            re2d_ceil_in((glow ? GLOW_DETAIL : FILTER_DETAIL) / (texel * material->scale[axis]), 1,
                         RE2D_MIN(whole[axis], FILM_SIDE));
    film->pixels = RE2D_NEW(pool, re2d_rgb, film->size[0] * film->size[1]);
    for (int32_t i = 0; i < film->size[0] * film->size[1]; i++) {
        const int32_t x = i % film->size[0];
        const int32_t y = i / film->size[0];
        const re2d_area area = {x * whole[0] / film->size[0], y * whole[1] / film->size[1],
                                (x + 1) * whole[0] / film->size[0],
                                (y + 1) * whole[1] / film->size[1]};
        re2d_rgb sum = {0};
        for (int32_t row = area.y0; row < area.y1; row++) {
            re2d_rgb row_sum = {0};
            for (int32_t column = area.x0; column < area.x1; column++) {
                const uint32_t pixel = *re2d_pixel(image, column, row);
                row_sum += glow ? linear_pixel(table, pixel) : filter_pixel(material, table, pixel);
            }
            sum += row_sum;
        }
        film->pixels[i] = sum / (float)((area.x1 - area.x0) * (area.y1 - area.y0)) * strength;
    }
    return film;
}

static void mean_albedo(const re2d_material *material, const float table[256], float mean[3])
{
    const re2d_image *image = &material->albedo;
    re2d_rgb sum = {0};
    for (int32_t y = 0; y < image->height; y++) {
        re2d_rgb row_sum = {0};
        for (int32_t x = 0; x < image->width; x++) {
            re2d_rgb light = linear_pixel(table, *re2d_pixel(image, x, y));
            light[3] = 1;
            row_sum += light * cover_of(material, *re2d_pixel(image, x, y));
        }
        sum += row_sum;
    }
    re2d_store_rgb(mean, sum / RE2D_MAX(sum[3], 1.0F));
}

re2d_finish re2d_make_finish(re2d_pool *pool, const re2d_material *material, double texel)
{
    if (!material)
        return (re2d_finish){.mean = {1, 1, 1}};
    float table[256];
    linear_bytes(table);
    re2d_finish finish = {.material = material};
    /* What glass does not stop it lets through, so it has nothing left to reflect. */
    if (!re2d_is_blended(material))
        mean_albedo(material, table, finish.mean);
    if (material->blend != RE2D_BLEND_OPAQUE)
        finish.filter = reduce(pool, material, false, table, texel);
    if (material->emissive.pixels && material->emissive_strength > 0)
        finish.glow = reduce(pool, material, true, table, texel);
    return finish;
}

/* The mean of the panorama over one pixel of the sky's light, which is a stereographic map. */
static re2d_rgb panorama_mean(const re2d_sky *sky, const float table[256], int32_t column,
                              int32_t row)
{
    _Static_assert(SKY_TAPS == RE2D_LANES, "a vector is a row of taps");
    const re2d_image *image = &sky->image;
    const vfloat x = ((float)column + (v_lane_numbers() + 0.5F) / SKY_TAPS) * (2.0F / SKY_SIDE) - 1;
    re2d_rgb sum = {0};
    for (int32_t tap = 0; tap < SKY_TAPS; tap++) {
        const vfloat y = v_splat(((float)row + (tap + 0.5F) / SKY_TAPS) * (2.0F / SKY_SIDE) - 1);
        const vfloat out = v_min(v_sqrt(x * x + y * y), v_splat(0.999F));
        const vfloat around = v_angle(y, x) + (0.5F + sky->yaw_deg / 360);
        const vfloat down = 4 * v_angle(out, v_splat(1));
        const vint across = v_floor((around - v_from_int(v_floor(around))) * (float)image->width);
        const vint below = v_floor(down * (float)image->height);
        for (int32_t i = 0; i < SKY_TAPS; i++)
            sum += linear_pixel(table, *re2d_pixel(image, RE2D_MIN(across[i], image->width - 1),
                                                   RE2D_MIN(below[i], image->height - 1)));
    }
    return sum / (float)(SKY_TAPS * SKY_TAPS);
}

re2d_sky_light re2d_make_sky_light(re2d_pool *pool, const re2d_sky *sky, float strength)
{
    if (!sky->present || !(strength > 0))
        return (re2d_sky_light){0};
    float table[256];
    linear_bytes(table);
    const re2d_rgb color = linear_pixel(table, sky->color) * re2d_linear_light(strength);
    const int32_t side = sky->image.pixels ? SKY_SIDE : 1;
    const re2d_sky_light light = {side, RE2D_NEW(pool, re2d_rgb, side * side)};
    for (int32_t i = 0; i < side * side; i++)
        light.pixels[i] =
            sky->image.pixels ? color * panorama_mean(sky, table, i % side, i / side) : color;
    return light;
}
