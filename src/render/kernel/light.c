/* Light on a batch. A lamp or a shadow is first judged against the batch's bounds, and only one
   whose edge crosses them costs anything a pixel. */
#include "render/kernel/kernel.h"

typedef enum {
    ALL_LIT,
    SOME_LIT,
    NONE_LIT
} exposure;

/* A lamp in the face's coordinates. */
typedef struct {
    float s;
    float r;
    float height;
    float radius;
} placed_lamp;

/* False if it is out of range of the whole batch. */
static bool place_lamp(const re2d_lamp *lamp, const re2d_face *face, const batch *b,
                       placed_lamp *placed)
{
    const re2d_vec offset = re2d_sub(re2d_vec_of(lamp->at), face->origin);
    *placed =
        (placed_lamp){(float)re2d_dot(offset, face->tangent), (float)re2d_dot(offset, face->across),
                      (float)re2d_dot(offset, face->normal), lamp->radius};
    const float ds = placed->s - RE2D_CLAMP(placed->s, b->low[0], b->high[0]);
    const float dr = placed->r - RE2D_CLAMP(placed->r, b->low[1], b->high[1]);
    return ds * ds + dr * dr + placed->height * placed->height < lamp->radius * lamp->radius;
}

/* Keeps the sides that cross the bounds. False if the shadow misses them. The corners go through
   the same sums as the pixels, and rounding keeps order, so the verdict is exact. */
static bool trim_shape(const re2d_shadow_shape *shape, const batch *b, re2d_shadow_shape *crossing)
{
    crossing->count = 0;
    for (int32_t i = 0; i < shape->count; i++) {
        const float *f = shape->sides[i];
        const float s[] = {f[0] * b->low[0], f[0] * b->high[0]};
        const float r[] = {f[1] * b->low[1] + f[2], f[1] * b->high[1] + f[2]};
        if (RE2D_MAX(s[0], s[1]) + RE2D_MAX(r[0], r[1]) < 0)
            return false;
        if (RE2D_MIN(s[0], s[1]) + RE2D_MIN(r[0], r[1]) < 0)
            memcpy(crossing->sides[crossing->count++], f, sizeof shape->sides[i]);
    }
    return true;
}

/* Returns whether any pixel is still lit. `before` may be `lit`. */
static bool darken(const re2d_shadow_shape *given, const batch *b, const vint *before, vint *lit)
{
    const re2d_shadow_shape shape = *given;
    vint any = {0};
    for (int32_t i = 0; i < b->count; i++) {
        vint inside = v_linear(shape.sides[0], b->s[i], b->r[i]) >= 0;
        for (int32_t k = 1; k < shape.count; k++)
            inside &= v_linear(shape.sides[k], b->s[i], b->r[i]) >= 0;
        lit[i] = before[i] & ~inside;
        any |= lit[i];
    }
    return v_any(any);
}

/* Fills `lit` only for SOME_LIT. */
static exposure find_lit(const layer *c, const batch *b, int32_t slot, vint *lit)
{
    const int32_t place = c->tile->frame->caster_place[slot];
    if (place < 0 || !c->patch->shadows)
        return ALL_LIT;
    const re2d_lamp_shadows *shadows = &c->patch->shadows[place];
    if (shadows->dark)
        return NONE_LIT;
    exposure result = ALL_LIT;
    RE2D_EACH (shape, shadows->shapes) {
        re2d_shadow_shape crossing;
        if (!trim_shape(shape, b, &crossing))
            continue;
        if (crossing.count == 0 || !darken(&crossing, b, result == ALL_LIT ? b->mask : lit, lit))
            return NONE_LIT;
        result = SOME_LIT;
    }
    return result;
}

static inline void add_lamp(const batch *b, placed_lamp lamp, const float given[3],
                            const normals *n, const vint *lit, lights *light)
{
    const float color[] = {given[0], given[1], given[2]};
    const float height_squared = lamp.height * lamp.height + 1e-20F;
    const float per_radius = 1 / lamp.radius;
    for (int32_t i = 0, count = b->count; i < count; i++) {
        const vfloat ds = lamp.s - b->s[i];
        const vfloat dr = lamp.r - b->r[i];
        const vfloat distance = v_sqrt(ds * ds + dr * dr + height_squared);
        const vfloat falloff = v_max(1 - distance * per_radius, v_splat(0));
        const vfloat facing =
            n ? v_max(n->axis[0][i] * ds + n->axis[1][i] * dr + n->axis[2][i] * lamp.height,
                      v_splat(0))
              : v_splat(fabsf(lamp.height));
        const vfloat strength = v_keep(lit[i], falloff * falloff * facing / distance);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++)
            light->channel[c][i] += strength * color[c];
    }
}

static void start_with_ambient(const layer *c, const batch *b, const re2d_ambient *ambient,
                               const normals *n, lights *light)
{
    const re2d_lighting *settings = &c->tile->frame->scene->world->lighting;
    const re2d_face *face = &c->patch->face;
    const float strength = settings->orientation_contrast ? settings->orientation_strength : 0;
    const float plain = 1 + strength * (float)(fabs(face->normal.x) - fabs(face->normal.y));
    const float fading = settings->distance_scale;
    const float color[] = {ambient->color[0] * ambient->level, ambient->color[1] * ambient->level,
                           ambient->color[2] * ambient->level};
    for (int32_t i = 0, count = b->count; i < count; i++) {
        vfloat contrast = v_splat(plain);
        if (n)
            contrast =
                1 +
                strength * (v_abs(in_world(n, i, face->tangent.x, face->across.x, face->normal.x)) -
                            v_abs(in_world(n, i, face->tangent.y, face->across.y, face->normal.y)));
        const vfloat level = contrast / (1 + b->depth[i] * fading);
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++)
            light->channel[k][i] = level * color[k];
    }
}

void light_batch(const layer *c, const batch *b, int32_t span, const normals *n, lights *light)
{
    const re2d_frame *frame = c->tile->frame;
    const re2d_world *world = frame->scene->world;
    start_with_ambient(c, b, &world->spans.at[span].ambient, n, light);
    int32_t slots[RE2D_SPAN_LAMPS];
    const int32_t count =
        world->lighting.dynamic ? re2d_selected_lamps(&world->spans.at[span], slots) : 0;
    for (int32_t i = 0; i < count; i++) {
        placed_lamp lamp;
        if (!place_lamp(re2d_lamp_in(world, slots[i]), &c->patch->face, b, &lamp) ||
            (!n && lamp.height * c->patch->side <= 0))
            continue;
        vint lit[TILE_VECTORS];
        const exposure found = find_lit(c, b, slots[i], lit);
        if (found == NONE_LIT)
            continue;
        if (n)
            add_lamp(b, lamp, frame->lamp_colors[slots[i]], n, found == ALL_LIT ? b->mask : lit,
                     light);
        else
            add_lamp(b, lamp, frame->lamp_colors[slots[i]], NULL, found == ALL_LIT ? b->mask : lit,
                     light);
    }
}

void show_shadows(const layer *c, const batch *b, int32_t span, vint *colors)
{
    const re2d_world *world = c->tile->frame->scene->world;
    vint in_range[TILE_VECTORS] = {{0}};
    vint unshadowed[TILE_VECTORS] = {{0}};
    int32_t slots[RE2D_SPAN_LAMPS];
    const int32_t count = span >= 0 ? re2d_selected_lamps(&world->spans.at[span], slots) : 0;
    for (int32_t k = 0; k < count; k++) {
        placed_lamp lamp;
        if (c->tile->frame->caster_place[slots[k]] < 0 ||
            !place_lamp(re2d_lamp_in(world, slots[k]), &c->patch->face, b, &lamp))
            continue;
        vint lit[TILE_VECTORS];
        const exposure found = find_lit(c, b, slots[k], lit);
        for (int32_t i = 0; i < b->count; i++) {
            const vfloat ds = lamp.s - b->s[i];
            const vfloat dr = lamp.r - b->r[i];
            const vint reached =
                ds * ds + dr * dr + lamp.height * lamp.height < lamp.radius * lamp.radius;
            in_range[i] -= reached;
            if (found != NONE_LIT)
                unshadowed[i] -= found == ALL_LIT ? reached : reached & lit[i];
        }
    }
    for (int32_t i = 0; i < b->count; i++)
        colors[i] =
            v_to_int(255 * v_from_int(unshadowed[i]) / v_max(v_from_int(in_range[i]), v_splat(1))) *
                0x010101 |
            (int32_t)RE2D_BLACK;
}
