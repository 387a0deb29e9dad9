/* The peer for baked light: the tests' path tracer, with Embree finding its hits. */
#include "tests/bench/light_rays.h"

typedef struct {
    RTCScene scene;
    re2d_ints surfaces; /* by quad */
    bool all_solid;
} embree_scene;

static ray_hit cast(const void *context, re2d_vec from, re2d_vec direction, double after,
                    double before, bool any)
{
    const embree_scene *e = context;
    struct RTCIntersectContext settings;
    rtcInitIntersectContext(&settings);
    struct RTCRayHit ray = {.ray = {(float)from.x, (float)from.y, (float)from.h, (float)after,
                                    (float)direction.x, (float)direction.y, (float)direction.h, 0,
                                    (float)before, UINT32_MAX, 0, 0},
                            .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    if (any && e->all_solid) {
        rtcOccluded1(e->scene, &settings, &ray.ray);
        return (ray_hit){ray.ray.tfar < 0 ? e->surfaces.at[0] : -1, 0};
    }
    rtcIntersect1(e->scene, &settings, &ray);
    const bool hit = ray.hit.geomID != RTC_INVALID_GEOMETRY_ID;
    return (ray_hit){hit ? e->surfaces.at[ray.hit.primID] : -1, ray.ray.tfar};
}

ray_caster embree_rays(const re2d_scene *scene)
{
    embree_scene *e = RE2D_NEW(&pool, embree_scene, 1);
    e->scene = embree_quads(scene, (re2d_vec){0}, meets_light, &e->surfaces);
    e->all_solid = true;
    RE2D_EACH (surface, e->surfaces) {
        const re2d_material *material = scene->styles[*surface].material;
        e->all_solid &= !material || material->blend == RE2D_BLEND_OPAQUE;
    }
    return (ray_caster){cast, e};
}

RTCScene embree_quads(const re2d_scene *scene, re2d_vec origin,
                      bool (*wanted)(const re2d_scene *, int32_t), re2d_ints *surfaces)
{
    RTCDevice device = rtcNewDevice("threads=1");
    RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    RE2D_LIST(re2d_vec) corners = {0};
    for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++) {
        re2d_vec parts[2][4];
        const int32_t count =
            !wanted || wanted(scene, surface) ? re2d_solid_parts(scene->world, surface, parts) : 0;
        for (int32_t i = 0; i < 4 * count; i++)
            RE2D_PUSH(&pool, corners, re2d_sub(parts[i / 4][i % 4], origin));
        for (int32_t i = 0; i < count && surfaces; i++)
            RE2D_PUSH(&pool, *surfaces, surface);
    }
    float(*vertices)[3] =
        rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof *vertices, (size_t)corners.count);
    uint32_t *indices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof *indices, (size_t)corners.count / 4);
    for (int32_t i = 0; i < corners.count; i++) {
        memcpy(
            vertices[i],
            (const float[]){(float)corners.at[i].x, (float)corners.at[i].y, (float)corners.at[i].h},
            sizeof *vertices);
        indices[i] = (uint32_t)i;
    }
    rtcCommitGeometry(quads);
    RTCScene result = rtcNewScene(device);
    rtcSetSceneBuildQuality(result, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(result, quads);
    rtcCommitScene(result);
    return result;
}
