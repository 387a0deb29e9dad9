/* Traces a beam. It walks the tree as one thick ray, against eight boxes at a time, and each face
   that it comes to is tested against all of its rays with one division. */
#include "lightmap/kernel/kernel.h"

typedef struct {
    float distance;
    int32_t child;
} visit;

void place_starts(const re2d_samples *samples, const re2d_bundle *bundle, int32_t point,
                  float starts[3][RE2D_BUNDLE])
{
    const float *at = samples->square[point];
    float by[2][3];
    for (int32_t axis = 0; axis < 3; axis++) {
        by[0][axis] = at[0] * bundle->steps[0][axis];
        by[1][axis] = at[1] * bundle->steps[1][axis];
    }
    const int32_t lanes = bundle->lanes;
    for (int32_t i = 0; i < lanes; i += RE2D_LANES) {
        const vfloat wide = v_load(&bundle->size[0][i]);
        const vfloat high = v_load(&bundle->size[1][i]);
#pragma GCC unroll 3
        for (int32_t axis = 0; axis < 3; axis++)
            v_store(&starts[axis][i],
                    v_load(&bundle->at[axis][i]) + (wide * by[0][axis] + high * by[1][axis]));
    }
    for (uint64_t rest = bundle->shaped; rest; rest &= rest - 1) {
        const int32_t i = __builtin_ctzll(rest);
        const float u = (float)bundle->shapes[i]->points[point][0] / 65536;
        const float v = (float)bundle->shapes[i]->points[point][1] / 65536;
        for (int32_t axis = 0; axis < 3; axis++)
            starts[axis][i] =
                bundle->at[axis][i] + (u * bundle->steps[0][axis] + v * bundle->steps[1][axis]);
    }
}

/* Returns the distance of the furthest ray. `aligned` is a constant, and leaves out the terms that
   are 0 or 1. */
static inline __attribute__((always_inline)) float hit_quad(const re2d_tracer *tracer, int32_t face,
                                                            int32_t lanes, re2d_beam *restrict beam,
                                                            float closing, bool aligned)
{
    const re2d_quad quad = tracer->quads[face];
    const float *a = beam->from[quad.order[0]];
    const float *b = beam->from[quad.order[1]];
    const float *c = beam->from[quad.order[2]];
    const float *direction = beam->direction;
    const float slow = 1 / closing;
    const float t_of[3] = {quad.normal[0] * slow, quad.normal[1] * slow, quad.normal[2] * slow};
    /* A filter yields to a solid face in its plane, and to one that it only just precedes. */
    const float t_start = quad.offset * slow + (quad.filters ? tracer->slop : 0);
    const float u_speed =
        quad.u_of[0] * direction[quad.order[0]] + quad.u_of[1] * direction[quad.order[1]];
    const float v_speed = quad.v_of[0] * direction[quad.order[2]];
    const vint chart = v_splat_int(2 * face + (closing > 0));
    vfloat furthest = {0};
    for (int32_t i = 0; i < lanes; i += RE2D_LANES) {
        vfloat t = t_start - t_of[1] * v_load(b + i);
        vfloat u = v_load(a + i);
        vfloat v = v_load(c + i);
        if (!aligned) {
            t -= t_of[0] * u + t_of[2] * v;
            u = quad.u_of[0] * u + quad.u_of[1] * v_load(b + i);
            v *= quad.v_of[0];
        }
        u = (u + quad.u_of[2]) + u_speed * t;
        v = (v + quad.v_of[1]) + v_speed * t;
        const vfloat before = v_load(&beam->distance[i]);
        const vint hit = (t > v_load(&beam->after[i])) & (t < before) & (u >= quad.low[0]) &
                         (u <= quad.high[0]) & (v >= quad.low[1]) & (v <= quad.high[1]);
        t = v_select(hit, t, before);
        furthest = v_max(furthest, t);
        v_store(&beam->distance[i], t);
        v_store(&beam->on[0][i], v_select(hit, u, v_load(&beam->on[0][i])));
        v_store(&beam->on[1][i], v_select(hit, v, v_load(&beam->on[1][i])));
        v_store_int(&beam->chart[i], v_select_int(hit, chart, v_load_int(&beam->chart[i])));
    }
    return v_greatest(furthest);
}

/* A box that moves along a direction. */
typedef struct {
    float slow[3];
    float front[3];
    float back[3];
    int32_t first_met[3]; /* of another box's low and high */
} thick_ray;

/* Pushes the children that the ray enters before `reach`, the nearest last. */
static inline visit *enter_node(const re2d_wide_node *node, const thick_ray *ray, float reach,
                                visit *top)
{
    float entries[RE2D_TREE_WIDTH];
    uint32_t entered = 0;
    for (int32_t i = 0; i < RE2D_TREE_WIDTH; i += RE2D_LANES) {
        vfloat in = v_splat(1e-30F);
        vfloat out = v_splat(reach);
#pragma GCC unroll 3
        for (int32_t axis = 0; axis < 3; axis++) {
            const int32_t first = ray->first_met[axis];
            in = v_max((v_load(&node->bounds[first][axis][i]) - ray->front[axis]) * ray->slow[axis],
                       in);
            out = v_min(
                (v_load(&node->bounds[!first][axis][i]) - ray->back[axis]) * ray->slow[axis], out);
        }
        v_store(entries + i, in);
        entered |= v_bits(in <= out) << i;
    }
    for (const visit *bottom = top; entered; entered &= entered - 1) {
        const int32_t i = __builtin_ctz(entered);
        visit *place = top++;
        for (; place > bottom && place[-1].distance < entries[i]; place--)
            *place = place[-1];
        *place = (visit){entries[i], node->children[i]};
    }
    return top;
}

static void trace(const re2d_tracer *tracer, const re2d_bundle *bundle, float reach,
                  re2d_beam *beam)
{
    const float *direction = beam->direction;
    thick_ray ray;
    for (int32_t axis = 0; axis < 3; axis++) {
        ray.slow[axis] = slowness(direction[axis]);
        ray.first_met[axis] = ray.slow[axis] < 0;
        const float ends[2] = {bundle->box.low[axis], bundle->box.high[axis]};
        ray.front[axis] = ends[!ray.first_met[axis]];
        ray.back[axis] = ends[ray.first_met[axis]];
    }
    visit stack[RE2D_TREE_STACK];
    visit *top = enter_node(tracer->nodes.at, &ray, reach, stack);
    while (top > stack) {
        const visit next = *--top;
        if (next.distance > reach)
            continue;
        if (next.child >= 0) {
            top = enter_node(&tracer->nodes.at[next.child], &ray, reach, top);
            continue;
        }
        const int32_t face = -1 - next.child;
        const re2d_quad *quad = &tracer->quads[face];
        const float closing = quad->normal[0] * direction[quad->order[0]] +
                              quad->normal[1] * direction[quad->order[1]] +
                              quad->normal[2] * direction[quad->order[2]];
        if (quad->sheet == bundle->sheet || fabsf(closing) < 1e-9F)
            continue;
        reach = quad->aligned ? hit_quad(tracer, face, bundle->lanes, beam, closing, true)
                              : hit_quad(tracer, face, bundle->lanes, beam, closing, false);
    }
}

void cast_beam(const re2d_tracer *tracer, const re2d_samples *samples, const re2d_bundle *bundle,
               const re2d_heading *heading, float reach, re2d_beam *beam)
{
    float d[3] = {heading->direction[0], heading->direction[1], heading->direction[2]};
    if (bundle->sheet < 0) {
        /* Doubling the angle from the normal spreads a cosine-weighted set evenly over a sphere. */
        d[0] *= 2 * d[2];
        d[1] *= 2 * d[2];
        d[2] = 2 * d[2] * d[2] - 1;
    }
    for (int32_t axis = 0; axis < 3; axis++)
        beam->direction[axis] = d[0] * bundle->frame[0][axis] + d[1] * bundle->frame[1][axis] +
                                d[2] * bundle->frame[2][axis];
    place_starts(samples, bundle, heading->point, beam->from);
    const int32_t lanes = bundle->lanes;
    for (int32_t i = 0; i < lanes; i += RE2D_LANES) {
        v_store(&beam->after[i], v_splat(1e-30F));
        v_store(&beam->distance[i], v_splat(reach));
        v_store(&beam->on[0][i], v_splat(0.5F));
        v_store(&beam->on[1][i], v_splat(0.5F));
        v_store_int(&beam->chart[i], v_splat_int(RE2D_MISSED));
    }
    trace(tracer, bundle, reach, beam);
}

/* Rays keep their starts, because a new one on the filter might round to beyond a wall. Those that
   do not go on get a distance of 0. */
bool pass_filters(const re2d_tracer *tracer, const re2d_bundle *bundle, float reach,
                  re2d_beam *beam)
{
    uint64_t passing = 0;
    for (int32_t i = 0; i < bundle->count; i++)
        passing |= (uint64_t)(beam->chart[i] >= 0 && tracer->quads[beam->chart[i] / 2].filters)
                   << i;
    if (!passing)
        return false;
    for (int32_t i = 0; i < bundle->lanes; i++) {
        beam->after[i] = beam->distance[i];
        beam->distance[i] = passing >> i & 1 ? reach : 0;
        beam->chart[i] = RE2D_MISSED;
    }
    trace(tracer, bundle, reach, beam);
    return true;
}

const re2d_light_kernel RE2D_KERNEL(re2d_light_kernel) = {cast_beam, pass_filters, gather_light,
                                                          shine_on};
