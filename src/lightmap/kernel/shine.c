/* Direct light. The faces that could come between a bundle and a source are listed once. Each place
   is then proved clear of them all, or wholly behind one, or else sampled at many points; so no
   shadow or gap is missed for being thinner than a texel. */
#include "lightmap/kernel/kernel.h"

enum {
    HARD_POINTS = 16, /* for a lamp with no size */
    /* Closer to a lamp than this, in texels, its light changes too much across one for the middle
       to stand for the whole. So it does everywhere if its radius is under the second. */
    CLOSE = 6,
    SMALL_RADIUS = 16
};

typedef struct {
    const re2d_tracer *tracer;
    const re2d_samples *samples;
    const re2d_source *source;
    const re2d_ints *blockers;
} job;

/* A box whose sides each move at their own speed, from time 0 to 1. */
typedef struct {
    float side[2][3];
    float slow[2][3];
} sweep;

static uint32_t swept_children(const re2d_wide_node *node, const sweep *s)
{
    uint32_t met = 0;
    for (int32_t i = 0; i < RE2D_TREE_WIDTH; i += RE2D_LANES) {
        vfloat in = v_splat(1e-30F);
        vfloat out = v_splat(1);
        for (int32_t high = 0; high < 2; high++) {
            for (int32_t axis = 0; axis < 3; axis++) {
                const vfloat when = (v_load(&node->bounds[!high][axis][i]) - s->side[high][axis]) *
                                    s->slow[high][axis];
                if ((s->slow[high][axis] > 0) == high)
                    in = v_max(when, in);
                else
                    out = v_min(when, out);
            }
        }
        met |= v_bits(in <= out) << i;
    }
    return met;
}

static void list_blockers(const job *j, const re2d_bundle *bundle, re2d_pool *pool,
                          re2d_ints *blockers)
{
    sweep s;
    for (int32_t high = 0; high < 2; high++) {
        for (int32_t axis = 0; axis < 3; axis++) {
            s.side[high][axis] = high ? bundle->box.high[axis] : bundle->box.low[axis];
            const float end = j->source->at[axis] + (high ? 1.0F : -1.0F) * j->source->spread;
            s.slow[high][axis] = slowness(j->source->is_sun ? end : end - s.side[high][axis]);
        }
    }
    int32_t stack[RE2D_TREE_STACK];
    int32_t depth = 1;
    stack[0] = 0;
    blockers->count = 0;
    while (depth) {
        const re2d_wide_node *node = &j->tracer->nodes.at[stack[--depth]];
        for (uint32_t met = swept_children(node, &s); met; met &= met - 1) {
            const int32_t child = node->children[__builtin_ctz(met)];
            if (child >= 0)
                stack[depth++] = child;
            else if (j->tracer->quads[-1 - child].sheet != bundle->sheet)
                RE2D_PUSH(pool, *blockers, -1 - child);
        }
    }
}

/* Segments from places to the source. */
typedef struct {
    vfloat from[3];
    vfloat step[3];
} segments;

static inline void aim_segments(const re2d_source *source, segments *s)
{
    for (int32_t axis = 0; axis < 3; axis++)
        s->step[axis] =
            source->is_sun ? v_splat(source->at[axis]) : source->at[axis] - s->from[axis];
}

/* Segments in a quad's terms: height over its plane, u and v, at the start and their change. */
typedef struct {
    vfloat start[3];
    vfloat change[3];
} crossing;

static inline crossing cross_quad(const re2d_quad *q, const segments *s)
{
    const vfloat a[2] = {s->from[q->order[0]], s->step[q->order[0]]};
    const vfloat b[2] = {s->from[q->order[1]], s->step[q->order[1]]};
    const vfloat c[2] = {s->from[q->order[2]], s->step[q->order[2]]};
    if (q->aligned)
        return (crossing){{b[0] * q->normal[1] - q->offset, a[0] + q->u_of[2], c[0] + q->v_of[1]},
                          {b[1] * q->normal[1], a[1], c[1]}};
    return (crossing){{a[0] * q->normal[0] + b[0] * q->normal[1] + c[0] * q->normal[2] - q->offset,
                       a[0] * q->u_of[0] + b[0] * q->u_of[1] + q->u_of[2],
                       c[0] * q->v_of[0] + q->v_of[1]},
                      {a[1] * q->normal[0] + b[1] * q->normal[1] + c[1] * q->normal[2],
                       a[1] * q->u_of[0] + b[1] * q->u_of[1], c[1] * q->v_of[0]}};
}

/* How far from its middle a place reaches, in a quad's terms; and likewise the source. */
typedef struct {
    float place[3][2]; /* for each unit of the place's two sizes */
    float source[3];
} thickness;

static thickness thickness_on(const re2d_quad *q, const re2d_bundle *bundle, float spread)
{
    thickness t = {
        .source = {spread, spread * (fabsf(q->u_of[0]) + fabsf(q->u_of[1])), spread * q->v_of[0]}};
    for (int32_t i = 0; i < 2; i++) {
        const float a = bundle->steps[i][q->order[0]] / 2;
        const float b = bundle->steps[i][q->order[1]] / 2;
        const float c = bundle->steps[i][q->order[2]] / 2;
        t.place[0][i] = fabsf(a * q->normal[0] + b * q->normal[1] + c * q->normal[2]);
        t.place[1][i] = fabsf(a * q->u_of[0] + b * q->u_of[1]);
        t.place[2][i] = fabsf(c * q->v_of[0]);
    }
    return t;
}

/* Whether the quad may stop some ray between a place and the source, and whether it stops all. */
static inline void judge(const job *j, const re2d_quad *q, const thickness *thick,
                         const segments *s, const vfloat size[2], vint *some, vint *all)
{
    const crossing x = cross_quad(q, s);
    vfloat here[3];
    vfloat there[3];
    for (int32_t i = 0; i < 3; i++) {
        here[i] = size[0] * thick->place[i][0] + size[1] * thick->place[i][1];
        there[i] = j->source->is_sun ? here[i] + thick->source[i] : v_splat(thick->source[i]);
    }
    /* How far the place is before the plane, and the source beyond it. */
    const vfloat before = v_abs(x.start[0]);
    const vfloat end = x.start[0] + x.change[0];
    const vfloat beyond = v_select(x.start[0] < 0, end, -end);
    const vfloat gap = before - here[0];
    const vfloat reach = before + here[0];
    const vfloat times[2] = {
        v_keep(gap > 0, gap / (gap + v_max(beyond + there[0], v_splat(1e-20F)))),
        v_select(beyond > there[0], reach / (reach + (beyond - there[0])), v_splat(1))};
    *some = (gap < 0) | (beyond > -there[0]);
    *all = (gap > 0) & (beyond > there[0] + j->tracer->slop);
    for (int32_t axis = 0; axis < 2; axis++) {
        vfloat low = v_splat(INFINITY);
        vfloat high = v_splat(-INFINITY);
        for (int32_t i = 0; i < 2; i++) {
            const vfloat middle = x.start[1 + axis] + x.change[1 + axis] * times[i];
            const vfloat half = here[1 + axis] + (there[1 + axis] - here[1 + axis]) * times[i];
            low = v_min(middle - half, low);
            high = v_max(middle + half, high);
        }
        *some &= (high >= q->low[axis]) & (low <= q->high[axis]);
        *all &= (low >= q->low[axis]) & (high <= q->high[axis]);
    }
}

/* x to the power 4.4, for x in 0..1; within 0.05% wherever it is above 1e-5. */
static inline vfloat falloff(vfloat x)
{
    const vfloat root = v_sqrt(v_sqrt(x));
    const vfloat off = root - 0.8F;
    return (x * x) * (x * x) * root * (0.87469F + off * (0.65995F - 0.167F * off));
}

/* With nothing in the way. */
static inline vfloat strength_at(const re2d_source *source, const re2d_bundle *bundle,
                                 const segments *s, vfloat *distance)
{
    const vfloat *d = s->step;
    *distance = v_max(v_sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]), v_splat(1e-6F));
    const vfloat scale = 1 / *distance;
    const float *n = bundle->frame[2];
    vfloat strength = bundle->sheet < 0
                          ? v_splat(1)
                          : v_max((d[0] * n[0] + d[1] * n[1] + d[2] * n[2]) * scale, v_splat(0));
    if (!source->is_sun)
        strength *= falloff(v_max(1 - *distance * (1 / source->radius), v_splat(0)));
    if (source->is_spot) {
        const float *aim = source->aim;
        const vfloat cosine = -(d[0] * aim[0] + d[1] * aim[1] + d[2] * aim[2]) * scale;
        const vfloat inside = v_clamp((cosine - source->edge_cosine) * source->fade, 0, 1);
        const vfloat shown = inside * inside * (3 - 2 * inside);
        strength *= shown * shown;
    }
    return strength;
}

static void tint_through(const re2d_light_face *face, vint hit, vfloat u, vfloat v, vfloat light[3])
{
    for (uint32_t rest = v_bits(hit); rest; rest &= rest - 1) {
        const int32_t lane = __builtin_ctz(rest);
        const re2d_rgb filter = re2d_filter_on(face, u[lane], v[lane]);
        for (int32_t c = 0; c < 3; c++)
            light[c][lane] *= filter[c];
    }
}

static inline void add_sample(const job *j, const re2d_bundle *bundle, segments *s, int32_t point,
                              vfloat sum[3])
{
    aim_segments(j->source, s);
    vfloat distance;
    const vfloat strength = strength_at(j->source, bundle, s, &distance);
    for (int32_t axis = 0; axis < 3 && j->source->offsets; axis++)
        s->step[axis] += j->source->offsets[point][axis];
    const vfloat last = 1 - j->tracer->slop / distance;
    vfloat light[3] = {strength, strength, strength};
    vint stopped = {0};
    RE2D_EACH (face, *j->blockers) {
        const re2d_quad *q = &j->tracer->quads[*face];
        const crossing x = cross_quad(q, s);
        const vfloat t = -x.start[0] / x.change[0];
        const vfloat u = x.start[1] + x.change[1] * t;
        const vfloat v = x.start[2] + x.change[2] * t;
        const vint hit = (t > 0) & (t < last) & (u >= q->low[0]) & (u <= q->high[0]) &
                         (v >= q->low[1]) & (v <= q->high[1]);
        if (q->filters)
            tint_through(&j->tracer->faces[*face], hit, u, v, light);
        else
            stopped |= hit;
    }
    for (int32_t c = 0; c < 3; c++)
        sum[c] += v_keep(~stopped, light[c]);
}

/* A filter's pattern has many edges in one texel. */
static int32_t points_for(const job *j)
{
    bool intricate = j->source->is_sun || j->source->offsets;
    RE2D_EACH (face, *j->blockers)
        intricate |= j->tracer->quads[*face].filters;
    return intricate ? RE2D_POINTS : HARD_POINTS;
}

/* Replaces the light of the `wanted` places with the mean over many points. */
static void sample_places(const job *j, const re2d_bundle *whole, uint64_t wanted, re2d_shine *out)
{
    re2d_bundle bundle;
    re2d_bundle_part(whole, wanted, &bundle);
    const int32_t points = points_for(j);
    vfloat sums[RE2D_BUNDLE / RE2D_LANES][3] = {0};
    _Alignas(32) float starts[3][RE2D_BUNDLE];
    for (int32_t point = 0; point < points; point++) {
        place_starts(j->samples, &bundle, point, starts);
        for (int32_t i = 0; i < bundle.count; i += RE2D_LANES) {
            segments s;
            for (int32_t axis = 0; axis < 3; axis++)
                s.from[axis] = v_load(&starts[axis][i]);
            add_sample(j, &bundle, &s, point, sums[i / RE2D_LANES]);
        }
    }
    for (int32_t i = 0; wanted; wanted &= wanted - 1, i++)
        for (int32_t c = 0; c < 3; c++)
            out->share[c][__builtin_ctzll(wanted)] =
                sums[i / RE2D_LANES][c][i % RE2D_LANES] / (float)points;
}

/* Lights every place by its middle. Returns those in range, and adds to `uneven` those for which
   that is not good enough. */
static uint64_t light_middles(const job *j, const re2d_bundle *bundle, segments *middles,
                              uint64_t *uneven, re2d_shine *out)
{
    const re2d_source *source = j->source;
    const bool steep = source->is_spot || source->radius < SMALL_RADIUS;
    uint64_t in_range = 0;
    for (int32_t i = 0; i < bundle->lanes; i += RE2D_LANES) {
        segments *s = &middles[i / RE2D_LANES];
        for (int32_t axis = 0; axis < 3; axis++)
            s->from[axis] = v_load(&bundle->at[axis][i]) +
                            (v_load(&bundle->size[0][i]) * (bundle->steps[0][axis] / 2) +
                             v_load(&bundle->size[1][i]) * (bundle->steps[1][axis] / 2));
        aim_segments(source, s);
        vfloat distance;
        const vfloat strength = strength_at(source, bundle, s, &distance);
        for (int32_t c = 0; c < 3; c++)
            v_store(&out->share[c][i], strength);
        in_range |= (uint64_t)v_bits(distance < source->radius + 1) << i;
        if (!source->is_sun)
            *uneven |= (uint64_t)v_bits(distance < (steep ? INFINITY : CLOSE)) << i;
    }
    *uneven |= source->is_sun ? 0 : bundle->shaped;
    return in_range & UINT64_MAX >> (RE2D_BUNDLE - bundle->count);
}

void shine_on(const re2d_tracer *tracer, const re2d_samples *samples, const re2d_bundle *bundle,
              const re2d_source *source, re2d_pool *pool, re2d_ints *blockers, re2d_shine *out)
{
    const job j = {tracer, samples, source, blockers};
    segments middles[RE2D_BUNDLE / RE2D_LANES];
    uint64_t uneven = 0;
    uint64_t lit = light_middles(&j, bundle, middles, &uneven, out);
    if (!lit)
        return;
    list_blockers(&j, bundle, pool, blockers);
    int32_t kept = 0;
    for (int32_t b = 0; b < blockers->count && lit; b++) {
        const re2d_quad *q = &tracer->quads[blockers->at[b]];
        const thickness thick = thickness_on(q, bundle, source->spread);
        uint64_t shaded = 0;
        uint64_t dark = 0;
        for (int32_t i = 0; i < bundle->lanes; i += RE2D_LANES) {
            const vfloat size[2] = {v_load(&bundle->size[0][i]), v_load(&bundle->size[1][i])};
            vint some;
            vint all;
            judge(&j, q, &thick, &middles[i / RE2D_LANES], size, &some, &all);
            shaded |= (uint64_t)v_bits(some) << i;
            dark |= (uint64_t)v_bits(all) << i;
        }
        lit &= q->filters ? lit : ~dark;
        uneven |= shaded;
        if (shaded & lit)
            blockers->at[kept++] = blockers->at[b];
    }
    blockers->count = kept;
    for (int32_t i = 0; i < bundle->count; i++)
        for (int32_t c = 0; c < 3 && !(lit >> i & 1); c++)
            out->share[c][i] = 0;
    if (lit & uneven)
        sample_places(&j, bundle, lit & uneven, out);
}
