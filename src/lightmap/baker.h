/* A bake under way, and its stages. Each stage works on tiles, and a tile owns all that it writes,
   so threads change no byte. */
#ifndef RE2D_LIGHTMAP_BAKER_H
#define RE2D_LIGHTMAP_BAKER_H

#include "lightmap/kernel/rays.h"
#include "lightmap/lightmap.h"

typedef struct {
    re2d_pool pool;
    const re2d_scene *scene;
    const re2d_light_settings *settings;
    const re2d_light_kernel *kernel;
    const re2d_samples *samples;
    re2d_lightmap *map;
    re2d_light_faces faces;
    re2d_tracer tracer;
    re2d_layout layout;
    re2d_source *sources; /* by lamp, and then the sun */
    re2d_box_tree lamp_tree;
    re2d_rgb *span_ambient; /* by span, and then for none; NULL if there is no ambient light */
    re2d_rgb *radiance;     /* what leaves each texel */
    re2d_surroundings around;
    float done; /* the share of the bake */
    float reported;
    bool cancelled;
} re2d_baker;

/* Room for one thread to work in. */
typedef struct {
    re2d_pool pool;
    re2d_ints sources;
    re2d_ints blockers;
} re2d_light_scratch;

typedef void (*re2d_light_work)(re2d_baker *baker, const void *context, int32_t item,
                                re2d_light_scratch *scratch);

/* Does `count` items on all threads, as the next `share` of the bake; or none once cancelled. */
void re2d_share_out(re2d_baker *baker, re2d_light_work work, const void *context, int32_t count,
                    float share);

/* Everything up to the first ray of light, into `map`. The baker must not move afterwards. Its pool
   is to be freed whatever this returns. */
bool re2d_baker_begin(re2d_baker *baker, const re2d_scene *scene,
                      const re2d_light_settings *settings, re2d_lightmap *map, re2d_diags *diags);
void re2d_add_texel(const re2d_baker *baker, const re2d_light_tile *tile, int32_t texel,
                    re2d_bundle *bundle);
void re2d_bundle_tile(const re2d_baker *baker, const re2d_light_tile *tile, re2d_bundle *bundle);

/* Marks as lit the sides of walls that face into a span; then those that can be seen from one. */
void re2d_light_inner_sides(re2d_baker *baker);
void re2d_light_seen_sides(re2d_baker *baker);

void re2d_make_sources(re2d_baker *baker);
void re2d_make_ambient_light(re2d_baker *baker);
/* Lists the sources that may light a bundle in `scratch->sources`, ascending. */
void re2d_find_sources(const re2d_baker *baker, const re2d_bundle *bundle,
                       re2d_light_scratch *scratch);
/* These add to `light`. `toward` may be NULL; otherwise it gains re2d_direct_light's. */
void re2d_add_source_light(const re2d_baker *baker, const re2d_bundle *bundle, int32_t source,
                           re2d_light_scratch *scratch, re2d_rgb *light, re2d_rgb *toward);
void re2d_add_direct_light(const re2d_baker *baker, const re2d_bundle *bundle,
                           re2d_light_scratch *scratch, re2d_rgb *light, re2d_rgb *toward);
/* What arrives from the sky and from `around.radiance`, with as many rays as it takes to make the
   noise small beside the sum. `tolerance` is 1 for texels of final quality. */
void re2d_add_gathered_light(const re2d_baker *baker, const re2d_bundle *bundle, float tolerance,
                             re2d_rgb *light);
void re2d_add_ambient_light(const re2d_baker *baker, const re2d_bundle *bundle, re2d_rgb *light);

/* Given each texel's direct light, fills in `radiance` with all the bounces. */
void re2d_bounce_light(re2d_baker *baker, float share);
void re2d_light_probes(re2d_baker *baker, float share);
/* Each side's state and each span's mean, from the finished texels. */
void re2d_sum_up_light(re2d_baker *baker);

static inline re2d_vec re2d_bundle_middle(const re2d_bundle *bundle, int32_t lane)
{
    const re2d_texel_shape *shape = bundle->shapes[lane];
    const float u = shape ? (float)shape->points[0][0] / 65536 : bundle->size[0][lane] / 2;
    const float v = shape ? (float)shape->points[0][1] / 65536 : bundle->size[1][lane] / 2;
    float at[3];
    for (int32_t axis = 0; axis < 3; axis++)
        at[axis] = bundle->at[axis][lane] + u * bundle->steps[0][axis] + v * bundle->steps[1][axis];
    return (re2d_vec){at[0], at[1], at[2]};
}

/* The span just in front of a point of a face, or -1. */
int32_t re2d_span_before(const re2d_baker *baker, re2d_vec point, re2d_vec normal);

#endif
