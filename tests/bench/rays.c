/* The peer for frames: Embree, tracing packets of eight coherent rays and shading nothing. Which
 * shadow rays a pixel needs is worked out beforehand, so that costs it no time. */
#include "tests/bench/light_rays.h"

#include "light/lamps.h"
#include "render/patch.h"

/* A packet is four pixels by two. */
enum {
    LANES = 8,
    PACKET_WIDTH = 4
};

typedef struct {
    RTCScene scene;
    re2d_lens lens;
    int32_t lamp_count;
    float lamps[RE2D_CASTERS][3];
    uint16_t *needed; /* by pixel, packet by packet: a bit for each lamp */
    uint16_t *lit;    /* the results, likewise */
    float *depths;
} tracer;

static int32_t pixel_of(const re2d_lens *lens, int32_t ray)
{
    const int32_t packet = ray / LANES;
    const int32_t across = lens->width / PACKET_WIDTH;
    return (packet / across * 2 + ray % LANES / PACKET_WIDTH) * lens->width +
           packet % across * PACKET_WIDTH + ray % PACKET_WIDTH;
}

static void trace_shadows(const tracer *t, struct RTCIntersectContext *context,
                          const struct RTCRay8 *seen, int32_t first)
{
    uint32_t wanted = 0;
    for (int32_t i = 0; i < LANES; i++) {
        wanted |= t->needed[first + i];
        t->lit[first + i] = 0;
    }
    for (; wanted; wanted &= wanted - 1) {
        const int32_t lamp = __builtin_ctz(wanted);
        const float *at = t->lamps[lamp];
        _Alignas(32) int32_t valid[LANES];
        struct RTCRay8 rays = *seen;
        for (int32_t i = 0; i < LANES; i++) {
            valid[i] = -(t->needed[first + i] >> lamp & 1);
            rays.org_x[i] = at[0];
            rays.org_y[i] = at[1];
            rays.org_z[i] = at[2];
            rays.dir_x[i] = seen->dir_x[i] * seen->tfar[i] - at[0];
            rays.dir_y[i] = seen->dir_y[i] * seen->tfar[i] - at[1];
            rays.dir_z[i] = seen->dir_z[i] * seen->tfar[i] - at[2];
            rays.tnear[i] = (float)RE2D_SHADOW_FIRST;
            rays.tfar[i] = (float)RE2D_SHADOW_LAST;
        }
        rtcOccluded8(valid, t->scene, context, &rays);
        for (int32_t i = 0; i < LANES; i++)
            t->lit[first + i] |= (uint16_t)((valid[i] & (rays.tfar[i] > 0)) << lamp);
    }
}

/* The eye is at the origin. `axes` gives a ray's x, y and h as functions of column and row. */
static void aim(const re2d_lens *lens, const float axes[3][3], int32_t left, int32_t top,
                struct RTCRayHit8 *rays)
{
    static const float columns[LANES] = {0, 1, 2, 3, 0, 1, 2, 3};
    static const float rows[LANES] = {0, 0, 0, 0, 1, 1, 1, 1};
    rays->ray = (struct RTCRay8){0};
    for (int32_t i = 0; i < LANES; i++) {
        const float x = (float)left + columns[i];
        const float y = (float)top + rows[i];
        rays->ray.dir_x[i] = axes[0][0] * x + axes[0][1] * y + axes[0][2];
        rays->ray.dir_y[i] = axes[1][0] * x + axes[1][1] * y + axes[1][2];
        rays->ray.dir_z[i] = axes[2][0] * x + axes[2][1] * y + axes[2][2];
        rays->ray.tnear[i] = (float)lens->near_plane;
        rays->ray.tfar[i] = (float)RE2D_FAR_PLANE;
        rays->ray.mask[i] = UINT32_MAX;
        rays->hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
}

static double trace(const void *context)
{
    _Alignas(32) static const int32_t all[LANES] = {-1, -1, -1, -1, -1, -1, -1, -1};
    const tracer *t = context;
    const double start = now_ms();
    struct RTCIntersectContext coherent;
    rtcInitIntersectContext(&coherent);
    coherent.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    float axes[3][3];
    for (int32_t axis = 0; axis < 3; axis++)
        re2d_tile_function(
            &(re2d_tile){0},
            re2d_across_screen(&t->lens, (re2d_vec){axis == 0, axis == 1, axis == 2}), axes[axis]);
    int32_t first = 0;
    for (int32_t top = 0; top < t->lens.height; top += 2) {
        for (int32_t left = 0; left < t->lens.width; left += PACKET_WIDTH, first += LANES) {
            struct RTCRayHit8 rays;
            aim(&t->lens, (const float(*)[3])axes, left, top, &rays);
            rtcIntersect8(all, t->scene, &coherent, &rays);
            memcpy(t->depths + first, rays.ray.tfar, sizeof rays.ray.tfar);
            trace_shadows(t, &coherent, &rays.ray, first);
        }
    }
    return now_ms() - start;
}

/* The casters that light the pixel's span and are in range; with `facing`, not those behind it. */
static uint16_t lamps_for(const re2d_frame *frame, re2d_sample sample, int32_t pixel, bool facing)
{
    const re2d_world *world = frame->scene->world;
    if (sample.span < 0)
        return 0;
    const re2d_vec point = re2d_unproject(&frame->lens, pixel % frame->lens.width,
                                          pixel / frame->lens.width, sample.depth);
    const re2d_vec normal = re2d_surface_face(world, sample.surface).normal;
    const double side = re2d_dot(normal, re2d_sub(frame->lens.eye, point));
    int32_t slots[RE2D_SPAN_LAMPS];
    uint16_t bits = 0;
    for (int32_t i = re2d_selected_lamps(&world->spans.at[sample.span], slots) - 1; i >= 0; i--) {
        const re2d_lamp *lamp = &world->lamps[slots[i]];
        const re2d_vec way = re2d_sub(re2d_vec_of(lamp->at), point);
        if (frame->caster_place[slots[i]] >= 0 && re2d_length(way) < lamp->radius &&
            (!facing || re2d_dot(normal, way) * side > 0))
            bits |= (uint16_t)(1 << frame->caster_place[slots[i]]);
    }
    return bits;
}

static void choose_rays(const tracer *t, const re2d_frame *frame, const re2d_sample *samples,
                        bool facing)
{
    for (int32_t ray = 0; ray < t->lens.width * t->lens.height; ray++) {
        const int32_t pixel = pixel_of(&t->lens, ray);
        t->needed[ray] = lamps_for(frame, samples[pixel], pixel, facing);
    }
}

/* The shadow-mask view counts lamps behind a surface too, so the check traces those as well. */
static void check(const tracer *t, const re2d_frame *frame, const re2d_sample *samples,
                  const uint32_t *mask)
{
    const int32_t count = t->lens.width * t->lens.height;
    int32_t wrong = 0;
    choose_rays(t, frame, samples, false);
    trace(t);
    for (int32_t ray = 0; ray < count; ray++) {
        const int32_t pixel = pixel_of(&t->lens, ray);
        const int32_t grey =
            255 * __builtin_popcount(t->lit[ray]) / RE2D_MAX(__builtin_popcount(t->needed[ray]), 1);
        if (samples[pixel].surface < 0)
            wrong += t->depths[ray] < RE2D_FAR_PLANE;
        else
            wrong += fabsf(t->depths[ray] / samples[pixel].depth - 1) > 0.001F ||
                     grey != re2d_channel(mask[pixel], 0);
    }
    insist(wrong <= count / 200, "Embree's depths or shadows differ from ours in %d pixels", wrong);
}

runner ray_tracer(const re2d_scene *scene, const re2d_shot *shot)
{
    const int32_t count = shot->width * shot->height;
    re2d_frame *frame = re2d_frame_new(scene, &(re2d_shot){shot->camera, shot->width, shot->height,
                                                           .view = RE2D_VIEW_SHADOW_MASK});
    tracer t = {embree_quads(scene, frame->lens.eye, NULL, NULL),
                frame->lens,
                frame->caster_count,
                .needed = RE2D_NEW(&pool, uint16_t, count),
                RE2D_NEW(&pool, uint16_t, count),
                RE2D_NEW(&pool, float, count)};
    for (int32_t i = 0; i < 3 * t.lamp_count; i++)
        t.lamps[i / 3][i % 3] =
            scene->world->lamps[frame->casters[i / 3]].at[i % 3] - shot->camera.at[i % 3];
    re2d_sample *samples = RE2D_NEW(&pool, re2d_sample, count);
    uint32_t *mask = RE2D_NEW(&pool, uint32_t, count);
    re2d_frame_draw(frame, (re2d_area){0, 0, shot->width, shot->height}, mask, samples);
    check(&t, frame, samples, mask);
    choose_rays(&t, frame, samples, true);
    re2d_frame_free(frame);
    return (runner){trace, re2d_copy(&pool, &t, sizeof t)};
}
