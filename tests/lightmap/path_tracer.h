/* The oracle for baked light: a plain path tracer of the same model. It reads the scene itself, and
 * shares nothing with the baker but the sequence of sample points. */
#ifndef RE2D_TESTS_LIGHTMAP_PATH_TRACER_H
#define RE2D_TESTS_LIGHTMAP_PATH_TRACER_H

#include "lightmap/lightmap.h"
#include "world/face.h"

typedef struct {
    int32_t surface; /* or -1 */
    double distance;
} ray_hit;

/* Finds the nearest surface that stops or filters light, between two distances along a unit
 * direction. With `any`, a solid one that is not the nearest will do. */
typedef struct {
    ray_hit (*cast)(const void *context, re2d_vec from, re2d_vec direction, double after,
                    double before, bool any);
    const void *context;
} ray_caster;

typedef struct path_tracer path_tracer;

/* Whether light meets a surface at all. */
bool meets_light(const re2d_scene *scene, int32_t surface);
/* The engine's own ray test. The scene must be prepared. */
ray_caster engine_rays(const re2d_scene *scene);
/* For up to `paths` paths a texel. */
path_tracer *path_tracer_new(re2d_pool *pool, const re2d_scene *scene,
                             const re2d_light_settings *settings, ray_caster rays, int32_t paths);

/* A texel of a lightmap, to be compared. */
typedef struct {
    re2d_side side;
    const re2d_chart *chart;
    int32_t square[2];
    int32_t texel;
} chosen_texel;

typedef RE2D_LIST(chosen_texel) chosen_texels;

/* `count` texels at random, by area, of those in a span that any light reaches. `all` gets how many
 * such texels there are, as the same draws estimate it. */
chosen_texels choose_texels(re2d_pool *pool, const re2d_scene *scene, const re2d_lightmap *map,
                            int32_t count, double *all);
/* The mean luminance over a texel. Each seed gives other paths. */
double trace_texel(const path_tracer *tracer, const re2d_lightmap *map, const chosen_texel *texel,
                   int32_t paths, uint32_t seed);
double luminance_of(const float light[3]);

/* What the relative RMS is taken of. Below the 0.02 the eye sees little. */
static inline double relative_error(double value, double reference)
{
    return (value - reference) / (reference + 0.02);
}

#endif
