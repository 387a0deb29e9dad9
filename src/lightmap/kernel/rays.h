/* What the baker's kernels work on: bundles of up to 64 texels, one to a lane. No sum runs across
   lanes, so the width of a vector changes no bit. */
#ifndef RE2D_LIGHTMAP_KERNEL_RAYS_H
#define RE2D_LIGHTMAP_KERNEL_RAYS_H

#include "lightmap/layout.h"
#include "lightmap/tracer.h"

/* Places that receive light. A ray starts at at + p[0] * size[0] * steps[0] + p[1] * size[1] *
   steps[1], for a point p of the unit square. */
typedef struct {
    _Alignas(32) float at[3][RE2D_BUNDLE];
    float size[2][RE2D_BUNDLE];
    const re2d_texel_shape *shapes[RE2D_BUNDLE]; /* NULL for a rectangle */
    uint64_t shaped;                             /* a bit for each lane that has one */
    int32_t count;
    int32_t lanes; /* `count` rounded up to eight; the rest repeat the first */
    int32_t sheet; /* which its rays pass through; -1 in the air */
    float steps[2][3];
    float frame[3][3]; /* two tangents and the normal */
    re2d_box box;      /* around every start */
} re2d_bundle;

/* Parallel rays, one from each place of a bundle. */
typedef struct {
    _Alignas(32) float from[3][RE2D_BUNDLE];
    float after[RE2D_BUNDLE];    /* nearer hits do not count */
    float distance[RE2D_BUNDLE]; /* nor do further ones; then that of the hit */
    float on[2][RE2D_BUNDLE];    /* the hit, from its face's first square */
    int32_t chart[RE2D_BUNDLE];  /* or RE2D_MISSED */
    float direction[3];
} re2d_beam;

enum {
    RE2D_MISSED = -1,
    RE2D_IN_DOUBT = -2
};

/* Where a ray that ends on a chart finds its square: at first + (row * width + column & mask). */
typedef struct {
    int32_t first;
    int32_t width;
    int32_t mask;
} re2d_target;

/* What gathering rays find. */
typedef struct {
    const re2d_tracer *tracer;
    const re2d_layout *layout;
    const re2d_samples *samples;
    const re2d_target *targets; /* by chart, from RE2D_IN_DOUBT up */
    const int32_t *squares;     /* the lightmap's, and those that targets add */
    const re2d_rgb *radiance;   /* by texel, and then one that is black */
    re2d_sky_light sky;
} re2d_surroundings;

/* The sun or a lamp, in texels and linear light. */
typedef struct {
    bool is_sun;
    bool is_spot;
    float at[3]; /* for the sun, a step toward it that leaves the world */
    float radius;
    float spread;              /* no offset is longer */
    const float (*offsets)[3]; /* RE2D_POINTS places on it, from `at`; NULL if it has no size */
    float aim[3];
    float edge_cosine;
    float fade; /* one over the cosines in which a spot fades */
    re2d_rgb color;
} re2d_source;

/* What a source adds to each place, as a multiple of its colour. */
typedef struct {
    _Alignas(32) float share[3][RE2D_BUNDLE];
} re2d_shine;

typedef struct {
    /* Starts a beam at one of the RE2D_POINTS, and traces it as far as `reach`. */
    void (*cast)(const re2d_tracer *tracer, const re2d_samples *samples, const re2d_bundle *bundle,
                 const re2d_heading *heading, float reach, re2d_beam *beam);
    /* Traces on behind the filters that it hit. False, having done nothing, if it hit none. */
    bool (*pass_filters)(const re2d_tracer *tracer, const re2d_bundle *bundle, float reach,
                         re2d_beam *beam);
    /* Adds the light from each heading to `sums`, whose fourth numbers count the rays that were
     * lost. In the air, headings cover the whole sphere. */
    void (*gather)(const re2d_surroundings *around, const re2d_bundle *bundle,
                   const re2d_heading *headings, int32_t count, re2d_rgb sums[RE2D_BUNDLE]);
    /* `blockers` is room to work in, taken from `pool`. */
    void (*shine)(const re2d_tracer *tracer, const re2d_samples *samples, const re2d_bundle *bundle,
                  const re2d_source *source, re2d_pool *pool, re2d_ints *blockers, re2d_shine *out);
} re2d_light_kernel;

extern const re2d_light_kernel re2d_light_kernel_portable;
extern const re2d_light_kernel re2d_light_kernel_avx2;

/* An empty bundle on one side of a sheet, or with a NULL `sheet` in the air. */
void re2d_bundle_begin(re2d_bundle *bundle, const re2d_sheet *sheet, int32_t index, int32_t side);
void re2d_bundle_add(re2d_bundle *bundle, re2d_vec at, const float size[2],
                     const re2d_texel_shape *shape);
/* Needs a place. Fills in the spare lanes and the box. */
void re2d_bundle_end(re2d_bundle *bundle);
/* The places of `whole` whose bits are set, of which there must be one. */
void re2d_bundle_part(const re2d_bundle *whole, uint64_t wanted, re2d_bundle *part);

#endif
