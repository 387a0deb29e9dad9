/* The final gather. The hemisphere is cut into sectors, and a bundle doubles the rays of a sector
   for as long as that is worth their cost. So rays go to the doorway or the patch of sun that
   lights a dark room, and open ground takes few. */
#include "lightmap/baker.h"

#include "world/face.h"

enum {
    FIRST_RAYS = 4, /* a sector */
    AMBIENT_RAYS = 4
};

/* Noise is judged against the light plus this, below which the eye sees little of it. */
#define DIM 0.02F
/* A sector is refined while its squared relative error, for each of its rays, is above this. */
#define WORTH_A_RAY 1e-6F
#define DRAFT_TOLERANCE 16
/* The error of a first estimate with an edge in it, as a share of the contrast across the edge. */
#define EDGE_ERROR 0.1F
/* The light that the first rays of a sector may all miss, such as that of a far doorway. It matters
 * in a dim room, where a tile that missed it would show as a dark square. */
#define GLIMPSE 3e-4F
/* World units within which a surface darkens ambient light. */
#define CORNER_REACH 48.0

typedef struct {
    re2d_rgb halves[2][RE2D_BUNDLE];
    int32_t rays; /* in both together */
} sector;

static void gather_half(const re2d_baker *baker, const re2d_bundle *bundle, int32_t index,
                        int32_t half, sector *s)
{
    const int32_t count = s->rays / 2;
    memset(s->halves[half], 0, (size_t)bundle->count * sizeof(re2d_rgb));
    baker->kernel->gather(&baker->around, bundle, &baker->samples->sectors[index][half * count],
                          count, s->halves[half]);
}

/* Summed over the bundle, from how much the sector's two halves differ. */
static float squared_error(const sector *s, const float *weights, int32_t count)
{
    float sum = 0;
    for (int32_t i = 0; i < count; i++) {
        const float error = re2d_luminance(s->halves[0][i] - s->halves[1][i]) * weights[i];
        sum += error * error;
    }
    const float rays = (float)(s->rays * RE2D_SECTORS);
    return sum / (rays * rays);
}

static void refine(const re2d_baker *baker, const re2d_bundle *bundle, int32_t index,
                   const float *weights, float tolerance, float error, sector *s)
{
    const float worth = WORTH_A_RAY * tolerance * tolerance * (float)bundle->count;
    const float seen = squared_error(s, weights, bundle->count);
    error = RE2D_MAX(error, seen);
    while (error > worth * (float)s->rays && s->rays < RE2D_SECTOR_RAYS) {
        for (int32_t i = 0; i < bundle->count; i++)
            s->halves[0][i] += s->halves[1][i];
        s->rays *= 2;
        gather_half(baker, bundle, index, 1, s);
        /* Halves can agree by luck, but error does not fall faster than this. */
        const float found = squared_error(s, weights, bundle->count);
        error = RE2D_MAX(found, error / 4);
    }
}

static void add_sector(const sector *s, int32_t count, re2d_rgb *light)
{
    for (int32_t i = 0; i < count; i++) {
        const re2d_rgb sum = s->halves[0][i] + s->halves[1][i];
        const float found = (float)s->rays - sum[3];
        light[i] += sum * (1 / (RE2D_MAX(found, 1.0F) * RE2D_SECTORS));
    }
}

static float squared_contrast(const float *a, const float *b, int32_t count)
{
    float sum = 0;
    for (int32_t i = 0; i < count; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

/* Where two neighbours differ, an edge runs through one of them, though its few rays may all have
   fallen on one side. Gives each sector the squared error to expect of that. */
static void suspect_edges(const sector *sectors, const float *weights, int32_t count,
                          float errors[RE2D_SECTORS])
{
    float shares[RE2D_SECTORS][RE2D_BUNDLE];
    for (int32_t s = 0; s < RE2D_SECTORS; s++) {
        const float scale = EDGE_ERROR / (float)(sectors[s].rays * RE2D_SECTORS);
        for (int32_t i = 0; i < count; i++)
            shares[s][i] = re2d_luminance(sectors[s].halves[0][i] + sectors[s].halves[1][i]) *
                           weights[i] * scale;
        const int32_t before[2] = {s % RE2D_SECTOR_ROW ? s - 1 : -1, s - RE2D_SECTOR_ROW};
        errors[s] = 0;
        for (const int32_t *other = before; other < before + 2; other++) {
            if (*other < 0)
                continue;
            const float error = squared_contrast(shares[s], shares[*other], count);
            errors[s] = RE2D_MAX(errors[s], error);
            errors[*other] = RE2D_MAX(errors[*other], error);
        }
    }
}

void re2d_add_gathered_light(const re2d_baker *baker, const re2d_bundle *bundle, float tolerance,
                             re2d_rgb *light)
{
    if (!baker->settings->bounces && !baker->around.sky.side && !baker->faces.has_glow)
        return;
    const bool draft = baker->settings->quality == RE2D_LIGHT_DRAFT;
    sector sectors[RE2D_SECTORS];
    re2d_rgb rough[RE2D_BUNDLE];
    memcpy(rough, light, (size_t)bundle->count * sizeof *light);
    for (int32_t i = 0; i < RE2D_SECTORS; i++) {
        sectors[i].rays = draft ? FIRST_RAYS / 2 : FIRST_RAYS;
        gather_half(baker, bundle, i, 0, &sectors[i]);
        gather_half(baker, bundle, i, 1, &sectors[i]);
        add_sector(&sectors[i], bundle->count, rough);
    }
    float weights[RE2D_BUNDLE];
    float overlooked = 0;
    for (int32_t i = 0; i < bundle->count; i++) {
        weights[i] = 1 / (re2d_luminance(rough[i]) + DIM);
        if (re2d_luminance(rough[i]) > 0)
            overlooked += (GLIMPSE * weights[i]) * (GLIMPSE * weights[i]);
    }
    float suspected[RE2D_SECTORS];
    suspect_edges(sectors, weights, bundle->count, suspected);
    for (int32_t i = 0; i < RE2D_SECTORS; i++) {
        refine(baker, bundle, i, weights, draft ? DRAFT_TOLERANCE * tolerance : tolerance,
               suspected[i] + overlooked, &sectors[i]);
        add_sector(&sectors[i], bundle->count, light);
    }
}

/* A wall in no span has the level of 1 that the engine gives it. */
static re2d_rgb authored_light(const re2d_baker *baker, const re2d_bundle *bundle, int32_t lane)
{
    const int32_t span =
        re2d_span_before(baker, re2d_bundle_middle(bundle, lane), re2d_vec_of(bundle->frame[2]));
    return span < 0 ? baker->span_ambient[baker->scene->world->spans.count]
                    : baker->span_ambient[span];
}

void re2d_add_ambient_light(const re2d_baker *baker, const re2d_bundle *bundle, re2d_rgb *light)
{
    if (!baker->span_ambient)
        return;
    const float reach = (float)(CORNER_REACH / baker->faces.texel);
    float closed[RE2D_BUNDLE] = {0};
    for (int32_t ray = 0; ray < RE2D_SECTORS * AMBIENT_RAYS && bundle->sheet >= 0; ray++) {
        re2d_beam beam;
        baker->kernel->cast(&baker->tracer, baker->samples, bundle,
                            &baker->samples->sectors[ray % RE2D_SECTORS][ray / RE2D_SECTORS], reach,
                            &beam);
        for (int32_t i = 0; i < bundle->count; i++) {
            const re2d_light_face *face =
                beam.chart[i] < 0 ? NULL : &baker->faces.faces.at[beam.chart[i] / 2];
            const float cover =
                face && face->filter ? re2d_filter_on(face, beam.on[0][i], beam.on[1][i])[3] : 1;
            closed[i] += cover * (1 - beam.distance[i] / reach);
        }
    }
    for (int32_t i = 0; i < bundle->count; i++)
        light[i] +=
            authored_light(baker, bundle, i) * (1 - closed[i] / (RE2D_SECTORS * AMBIENT_RAYS));
}

void re2d_make_ambient_light(re2d_baker *baker)
{
    const re2d_world *world = baker->scene->world;
    if (!(baker->settings->ambient > 0) || baker->settings->solo != RE2D_SOLO_OFF)
        return;
    baker->span_ambient = RE2D_NEW(&baker->pool, re2d_rgb, world->spans.count + 1);
    for (int32_t i = 0; i <= world->spans.count; i++) {
        const re2d_ambient authored =
            i < world->spans.count ? world->spans.at[i].ambient : re2d_span_default().ambient;
        for (int32_t c = 0; c < 3; c++)
            baker->span_ambient[i][c] = re2d_linear_light((double)baker->settings->ambient *
                                                          authored.level * authored.color[c]);
    }
}
