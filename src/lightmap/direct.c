/* The sun and the lamps: turns their settings into sources, and adds up their light. */
#include "lightmap/baker.h"

#include "world/face.h"

/* Below this cosine, a normal map gains no more from light that grazes it. */
#define LEAST_COSINE 0.1

static re2d_rgb linear_color(const float color[3], float intensity)
{
    re2d_rgb light = {0};
    for (int32_t c = 0; c < 3; c++)
        light[c] = re2d_linear_light(color[c]) * re2d_linear_light(intensity);
    return light;
}

typedef float point_offsets[RE2D_POINTS][3];

static re2d_source sun_source(re2d_baker *baker)
{
    const re2d_baked_sun *sun = &baker->settings->sun;
    const double level = re2d_cos_deg(sun->elevation_deg);
    const re2d_vec toward = {level * re2d_sin_deg(sun->azimuth_deg),
                             -level * re2d_cos_deg(sun->azimuth_deg),
                             re2d_sin_deg(sun->elevation_deg)};
    const double distance = baker->faces.extent;
    re2d_source source = {.is_sun = true,
                          .radius = INFINITY,
                          .spread = (float)(distance * re2d_tan_deg(sun->size_deg / 2)),
                          .color = linear_color(sun->color, sun->intensity)};
    re2d_store_vec(source.at, re2d_scale(toward, distance));
    re2d_vec across[2];
    re2d_tangents(toward, across);
    float(*offsets)[3] = re2d_alloc(&baker->pool, 1, sizeof(point_offsets));
    for (int32_t i = 0; i < RE2D_POINTS; i++) {
        const float *disc = baker->samples->disc[i];
        re2d_store_vec(offsets[i], re2d_along(re2d_scale(across[0], disc[0] * source.spread),
                                              across[1], disc[1] * source.spread));
    }
    source.offsets = (const float(*)[3])offsets;
    return source;
}

/* A lamp's ball stops short of the walls around it, so that it shines into no other room. */
static void place_on_ball(re2d_baker *baker, re2d_source *source)
{
    float(*offsets)[3] = re2d_alloc(&baker->pool, 1, sizeof(point_offsets));
    re2d_bundle middle;
    re2d_bundle_begin(&middle, NULL, 0, 0);
    re2d_bundle_add(&middle, re2d_vec_of(source->at), (const float[]){0, 0}, NULL);
    re2d_bundle_end(&middle);
    const float inset = (float)(RE2D_INSET * baker->faces.slop);
    for (int32_t i = 0; i < RE2D_POINTS; i++) {
        const float reach = baker->samples->ball[i].depth * source->spread + inset;
        re2d_beam beam;
        baker->kernel->cast(&baker->tracer, baker->samples, &middle,
                            &baker->samples->ball[i].heading, reach, &beam);
        const float length = beam.chart[0] < 0 ? reach - inset : beam.distance[0] / 2;
        for (int32_t axis = 0; axis < 3; axis++)
            offsets[i][axis] = beam.direction[axis] * RE2D_MIN(length, source->spread);
    }
    source->offsets = (const float(*)[3])offsets;
}

static re2d_source lamp_source(re2d_baker *baker, const re2d_baked_lamp *lamp)
{
    re2d_source source = {.radius = (float)(lamp->radius / baker->faces.texel),
                          .spread = (float)(lamp->size / 2 / baker->faces.texel),
                          .is_spot = lamp->spot.present,
                          .color = linear_color(lamp->color, lamp->intensity)};
    re2d_store_vec(source.at, re2d_in_texels(&baker->faces, re2d_vec_of(lamp->at)));
    if (source.spread > 0)
        place_on_ball(baker, &source);
    if (source.is_spot) {
        const re2d_baked_spot *spot = &lamp->spot;
        const double level = re2d_cos_deg(spot->pitch_deg);
        re2d_store_vec(source.aim, (re2d_vec){level * re2d_cos_deg(spot->yaw_deg),
                                              level * re2d_sin_deg(spot->yaw_deg),
                                              re2d_sin_deg(spot->pitch_deg)});
        const double edge = re2d_cos_deg(spot->angle_deg / 2);
        const double fading = re2d_cos_deg(spot->angle_deg / 2 * (1 - spot->softness)) - edge;
        source.edge_cosine = (float)edge;
        source.fade = (float)(1 / RE2D_MAX(fading, 1e-7));
    }
    return source;
}

void re2d_make_sources(re2d_baker *baker)
{
    const re2d_light_settings *settings = baker->settings;
    const int32_t sun = settings->lamps.count;
    baker->sources = RE2D_NEW(&baker->pool, re2d_source, sun + 1);
    re2d_box *boxes = RE2D_NEW(&baker->pool, re2d_box, sun);
    for (int32_t i = 0; i < sun; i++) {
        re2d_source *source = &baker->sources[i];
        if (settings->solo == RE2D_SOLO_OFF || settings->solo == i)
            *source = lamp_source(baker, &settings->lamps.at[i]);
        const float *at = source->at;
        boxes[i] = re2d_box_grown(re2d_box_between(at[0], at[1], at[2], at[0], at[1], at[2]),
                                  source->radius);
    }
    baker->lamp_tree = re2d_box_tree_build(&baker->pool, boxes, sun);
    if (settings->sun.present && settings->sun.elevation_deg >= 0 && settings->solo < 0)
        baker->sources[sun] = sun_source(baker);
}

static bool reaches(const re2d_source *source, const re2d_bundle *bundle)
{
    if (!(re2d_luminance(source->color) > 0))
        return false;
    re2d_vec toward = re2d_vec_of(source->at);
    if (!source->is_sun) {
        if (re2d_box_distance_squared(&bundle->box, source->at) >= source->radius * source->radius)
            return false;
        toward = re2d_sub(toward, re2d_bundle_middle(bundle, 0));
    }
    return bundle->sheet < 0 || re2d_dot(toward, re2d_vec_of(bundle->frame[2])) > 0;
}

void re2d_find_sources(const re2d_baker *baker, const re2d_bundle *bundle,
                       re2d_light_scratch *scratch)
{
    re2d_ints *found = &scratch->sources;
    re2d_box_tree_find(&baker->lamp_tree, bundle->box, &scratch->pool, found);
    RE2D_PUSH(&scratch->pool, *found, baker->settings->lamps.count);
    int32_t kept = 0;
    for (int32_t i = 0; i < found->count; i++)
        if (reaches(&baker->sources[found->at[i]], bundle))
            found->at[kept++] = found->at[i];
    found->count = kept;
}

/* Toward the source, and 1 along the normal. */
static re2d_rgb leaning_toward(const re2d_source *source, const re2d_bundle *bundle, int32_t lane)
{
    const re2d_vec at = re2d_vec_of(source->at);
    const re2d_vec way =
        re2d_unit(source->is_sun ? at : re2d_sub(at, re2d_bundle_middle(bundle, lane)));
    const re2d_vec normal = re2d_vec_of(bundle->frame[2]);
    const double cosine = re2d_dot(way, normal);
    const re2d_vec leaning =
        re2d_along(normal, re2d_along(way, normal, -cosine), 1 / RE2D_MAX(cosine, LEAST_COSINE));
    return (re2d_rgb){(float)leaning.x, (float)leaning.y, (float)leaning.h, 0};
}

void re2d_add_source_light(const re2d_baker *baker, const re2d_bundle *bundle, int32_t source,
                           re2d_light_scratch *scratch, re2d_rgb *light, re2d_rgb *toward)
{
    const re2d_source *from = &baker->sources[source];
    re2d_shine shine;
    baker->kernel->shine(&baker->tracer, baker->samples, bundle, from, &scratch->pool,
                         &scratch->blockers, &shine);
    for (int32_t i = 0; i < bundle->count; i++) {
        const re2d_rgb added =
            from->color * (re2d_rgb){shine.share[0][i], shine.share[1][i], shine.share[2][i], 0};
        light[i] += added;
        if (toward && re2d_luminance(added) > 0)
            toward[i] += leaning_toward(from, bundle, i) * (added[0] + added[1] + added[2]);
    }
}

void re2d_add_direct_light(const re2d_baker *baker, const re2d_bundle *bundle,
                           re2d_light_scratch *scratch, re2d_rgb *light, re2d_rgb *toward)
{
    re2d_find_sources(baker, bundle, scratch);
    RE2D_EACH (source, scratch->sources)
        re2d_add_source_light(baker, bundle, *source, scratch, light, toward);
}
