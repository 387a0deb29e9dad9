/* The scene's images as linear light, reduced to the detail that a lightmap can show. */
#ifndef RE2D_LIGHTMAP_FILMS_H
#define RE2D_LIGHTMAP_FILMS_H

#include "scene/scene.h"

#include <string.h>

/* Red, green and blue, and a fourth number that fills the register. */
typedef float re2d_rgb __attribute__((vector_size(16), aligned(4)));

static inline float re2d_luminance(re2d_rgb light)
{
    return 0.2126F * light[0] + 0.7152F * light[1] + 0.0722F * light[2];
}

static inline re2d_rgb re2d_rgb_of(const float light[3])
{
    return (re2d_rgb){light[0], light[1], light[2], 0};
}

static inline void re2d_store_rgb(float to[3], re2d_rgb light)
{
    for (int32_t c = 0; c < 3; c++)
        to[c] = light[c];
}

/* From the engine's display terms. */
static inline float re2d_linear_light(double shown)
{
    return (float)re2d_pow(shown, 2.2);
}

/* An image that repeats. In a filter the fourth number is the share that is covered, and the colour
   is what that share lets through. */
typedef struct {
    int32_t size[2];
    bool additive; /* a filter that stops nothing */
    re2d_rgb *pixels;
} re2d_film;

static inline re2d_rgb re2d_film_at(const re2d_film *film, float u, float v)
{
    const int32_t x = re2d_floor_in((u - floorf(u)) * film->size[0], 0, film->size[0] - 1);
    const int32_t y = re2d_floor_in((v - floorf(v)) * film->size[1], 0, film->size[1] - 1);
    return film->pixels[y * film->size[0] + x];
}

/* What a material does to light. */
typedef struct {
    const re2d_material *material;
    float mean[3]; /* of what reflects */
    const re2d_film *filter;
    const re2d_film *glow;
} re2d_finish;

/* `material` may be NULL. `texel` is the lightmap's, in world units. */
re2d_finish re2d_make_finish(re2d_pool *pool, const re2d_material *material, double texel);

/* The upper half of the sky, seen from straight below: `side` pixels square, or none if dark. */
typedef struct {
    int32_t side;
    re2d_rgb *pixels;
} re2d_sky_light;

re2d_sky_light re2d_make_sky_light(re2d_pool *pool, const re2d_sky *sky, float strength);

/* `direction` has unit length. Nothing comes from below the horizon. */
static inline re2d_rgb re2d_sky_toward(const re2d_sky_light *sky, const float direction[3])
{
    if (!sky->side || !(direction[2] > 0))
        return (re2d_rgb){0};
    const float half = (float)sky->side / 2;
    const float scale = half / (1 + direction[2]);
    const int32_t x = (int32_t)(half + direction[0] * scale);
    const int32_t y = (int32_t)(half + direction[1] * scale);
    return sky->pixels[RE2D_MIN(y, sky->side - 1) * sky->side + RE2D_MIN(x, sky->side - 1)];
}

#endif
