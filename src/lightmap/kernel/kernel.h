/* What the files of the baker's kernel share. Each is compiled once for each vector width. */
#ifndef RE2D_LIGHTMAP_KERNEL_KERNEL_H
#define RE2D_LIGHTMAP_KERNEL_KERNEL_H

#include "base/simd.h"
#include "lightmap/kernel/rays.h"

#define cast_beam RE2D_KERNEL(re2d_cast_beam)
#define pass_filters RE2D_KERNEL(re2d_pass_filters)
#define gather_light RE2D_KERNEL(re2d_gather_light)
#define shine_on RE2D_KERNEL(re2d_shine_on)
#define place_starts RE2D_KERNEL(re2d_place_starts)

void cast_beam(const re2d_tracer *tracer, const re2d_samples *samples, const re2d_bundle *bundle,
               const re2d_heading *heading, float reach, re2d_beam *beam);
bool pass_filters(const re2d_tracer *tracer, const re2d_bundle *bundle, float reach,
                  re2d_beam *beam);
void gather_light(const re2d_surroundings *around, const re2d_bundle *bundle,
                  const re2d_heading *headings, int32_t count, re2d_rgb sums[RE2D_BUNDLE]);
void shine_on(const re2d_tracer *tracer, const re2d_samples *samples, const re2d_bundle *bundle,
              const re2d_source *source, re2d_pool *pool, re2d_ints *blockers, re2d_shine *out);
/* Point `point` of every place. */
void place_starts(const re2d_samples *samples, const re2d_bundle *bundle, int32_t point,
                  float starts[3][RE2D_BUNDLE]);

static inline vfloat v_load(const float *from)
{
    vfloat value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline vint v_load_int(const int32_t *from)
{
    vint value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void v_store(float *to, vfloat value)
{
    memcpy(to, &value, sizeof value);
}

static inline void v_store_int(int32_t *to, vint value)
{
    memcpy(to, &value, sizeof value);
}

/* For values that are neither NaN nor zeros of both signs, whose order would matter. */
static inline float v_greatest(vfloat value)
{
#if RE2D_LANES == 8
    value = v_max(value, __builtin_shufflevector(value, value, 4, 5, 6, 7, 0, 1, 2, 3));
    value = v_max(value, __builtin_shufflevector(value, value, 2, 3, 0, 1, 6, 7, 4, 5));
#else
    value = v_max(value, __builtin_shufflevector(value, value, 2, 3, 0, 1));
#endif
    return value[0] > value[1] ? value[0] : value[1];
}

/* One over a speed, which is never infinite, so that a distance of 0 makes no NaN. */
static inline float slowness(float speed)
{
    return 1 / (fabsf(speed) > 1e-12F ? speed : 1e-12F);
}

#endif
