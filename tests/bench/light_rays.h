/* Scenes in Embree. */
#ifndef RE2D_TESTS_BENCH_LIGHT_RAYS_H
#define RE2D_TESTS_BENCH_LIGHT_RAYS_H

#include "tests/bench/bench.h"
#include "tests/lightmap/path_tracer.h"

#include <embree3/rtcore.h>

/* The solid parts of the surfaces that are `wanted`, or of all if that is NULL, as seen from
 * `origin`. `surfaces`, unless NULL, gets the surface of each quad. */
RTCScene embree_quads(const re2d_scene *scene, re2d_vec origin,
                      bool (*wanted)(const re2d_scene *, int32_t), re2d_ints *surfaces);
ray_caster embree_rays(const re2d_scene *scene);

#endif
