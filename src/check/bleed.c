/* A lamp that casts no shadows lights all of each span that it reaches, and it reaches a span
   through any open portal in range, so it can light a room through the wall beside the door. */
#include "check/checker.h"
#include "light/lamps.h"
#include "world/face.h"
#include "world/query.h"

/* Light that adds less than this goes unnoticed. */
#define FAINT 0.05
/* Nobody misses the shadow of a pillar or a crate, or minds light that comes this far round a jamb.
 */
#define SPILL 40

enum {
    SAMPLES_A_RADIUS = 16
};

typedef struct {
    re2d_checker *c;
    int32_t slot;
    const re2d_lamp *lamp;
    float *entries; /* by span: the lamp reaches it with any radius above this */
    re2d_ints queue;
} search;

typedef struct {
    int32_t blocker; /* a surface, or -1 if no light bleeds */
    int32_t span;
    re2d_vec at;
    double distance;
    double safe_radius;
} bleed;

static float distance_to(const re2d_lamp *lamp, re2d_box box)
{
    return sqrtf(re2d_box_distance_squared(&box, lamp->at));
}

static void cross_openings(search *s, int32_t span, const re2d_portal *portal)
{
    const re2d_world *world = s->c->world;
    const int32_t side = portal->cell[1] == world->spans.at[span].cell;
    for (int32_t i = 0; i < portal->opening_count; i++) {
        const re2d_opening *opening = &world->openings.at[portal->first_opening + i];
        const int32_t beyond = opening->span[1 - side];
        if (opening->span[side] != span || !re2d_has_gap(opening) ||
            !re2d_lamp_reaches(world, s->slot, beyond))
            continue;
        const float gap = distance_to(s->lamp, re2d_box_between(portal->from[0], portal->from[1],
                                                                opening->gap_bottom, portal->to[0],
                                                                portal->to[1], opening->gap_top));
        const float entry = RE2D_MAX(gap, s->entries[span]);
        if (entry >= s->entries[beyond])
            continue;
        s->entries[beyond] = entry;
        RE2D_PUSH(&s->c->pool, s->queue, beyond);
    }
}

/* A span's entry is the distance to the furthest portal on the best way to it. */
static void find_entries(search *s)
{
    const re2d_world *world = s->c->world;
    RE2D_EACH (span, s->lamp->spans)
        s->entries[*span] = INFINITY;
    s->entries[s->lamp->spans.at[0]] = 0;
    s->queue.count = 0;
    RE2D_PUSH(&s->c->pool, s->queue, s->lamp->spans.at[0]);
    const re2d_rows *rows = &world->cell_portals;
    for (int32_t next = 0; next < s->queue.count; next++) {
        const int32_t span = s->queue.at[next];
        const int32_t cell = world->spans.at[span].cell;
        for (int32_t i = rows->starts.at[cell]; i < rows->starts.at[cell + 1]; i++)
            cross_openings(s, span, &world->portals.at[rows->entries.at[i]]);
    }
}

static re2d_hit trace_between(const re2d_world *world, re2d_vec from, re2d_vec to)
{
    return re2d_trace(world, &(re2d_ray){{(float)from.x, (float)from.y, (float)from.h},
                                         {(float)to.x, (float)to.y, (float)to.h},
                                         RE2D_SHADOW_FIRST,
                                         RE2D_SHADOW_LAST,
                                         RE2D_WALL_DRAWN});
}

static bool is_in_a_span(const re2d_world *world, re2d_vec p)
{
    return re2d_span_at(world, (const float[]){(float)p.x, (float)p.y, (float)p.h}) >= 0;
}

/* Whether the light could come round the surface that it hit at that point. */
static bool has_a_way_round(const re2d_world *world, int32_t surface, re2d_vec hit)
{
    const re2d_face face = re2d_surface_face(world, surface);
    const re2d_vec ways[] = {face.tangent, re2d_scale(face.tangent, -1), face.across,
                             re2d_scale(face.across, -1)};
    for (int32_t i = 0; i < RE2D_COUNT(ways); i++) {
        for (int32_t part = 1; part <= 2; part++) {
            const re2d_vec beside = re2d_along(hit, ways[i], SPILL * part / 2.0);
            const re2d_vec front = re2d_along(beside, face.normal, 1);
            const re2d_vec back = re2d_along(beside, face.normal, -1);
            if (is_in_a_span(world, front) && is_in_a_span(world, back) &&
                trace_between(world, front, back).surface < 0)
                return true;
        }
    }
    return false;
}

/* The top of a platform or the underside of a bridge only shades the room that it is in. */
static bool parts_rooms(const re2d_world *world, int32_t surface, re2d_vec hit, int32_t lit_span)
{
    const re2d_box lit = re2d_span_box(world, lit_span);
    if (re2d_kind_of(world, surface) != RE2D_SURFACE_WALL && lit.low[2] + 0.5 < hit.h &&
        hit.h < lit.high[2] - 0.5)
        return false;
    return !has_a_way_round(world, surface, hit);
}

static void try_point(const search *s, double radius, int32_t span, re2d_vec point, bleed *worst)
{
    const re2d_world *world = s->c->world;
    const re2d_vec lamp = re2d_vec_of(s->lamp->at);
    const double distance = re2d_length(re2d_sub(point, lamp));
    const double left = 1 - distance / radius;
    const float *color = s->lamp->color;
    const double peak = s->lamp->intensity * RE2D_MAX(color[0], RE2D_MAX(color[1], color[2]));
    const double safe = RE2D_MAX(distance, s->entries[span]);
    if (left <= 0 || peak * left * left < FAINT ||
        (safe >= worst->safe_radius && distance >= worst->distance))
        return;
    const re2d_hit hit = trace_between(world, lamp, point);
    const re2d_vec at = re2d_along(lamp, re2d_sub(point, lamp), hit.fraction);
    if (hit.surface < 0 || re2d_is_see_through(s->c, hit.surface) ||
        !parts_rooms(world, hit.surface, at, span))
        return;
    if (distance < worst->distance)
        *worst = (bleed){hit.surface, span, point, distance, worst->safe_radius};
    worst->safe_radius = RE2D_MIN(worst->safe_radius, safe);
}

/* A grid over the part of the span that is in range, at the floor and at the lamp's height. */
static void try_span(const search *s, double radius, int32_t index, bleed *worst)
{
    const re2d_span *span = &s->c->world->spans.at[index];
    const re2d_cell *cell = re2d_span_cell(s->c->world, index);
    double low[2];
    double spacing[2];
    int32_t counts[2];
    for (int32_t axis = 0; axis < 2; axis++) {
        low[axis] = RE2D_MAX(cell->at[axis], s->lamp->at[axis] - radius);
        const double length =
            RE2D_MIN(re2d_cell_end(cell, axis), s->lamp->at[axis] + radius) - low[axis];
        counts[axis] = re2d_ceil_in(length / radius * SAMPLES_A_RADIUS, 0, 2 * SAMPLES_A_RADIUS);
        spacing[axis] = length / RE2D_MAX(counts[axis], 1);
    }
    for (int32_t row = 0; row < counts[1]; row++) {
        for (int32_t column = 0; column < counts[0]; column++) {
            const float at[] = {(float)(low[0] + (column + 0.5) * spacing[0]),
                                (float)(low[1] + (row + 0.5) * spacing[1])};
            const double floor = re2d_plane_at(&span->floor, cell, at) + 1.0;
            const double ceiling = re2d_plane_at(&span->ceiling, cell, at) - 1.0;
            try_point(s, radius, index,
                      (re2d_vec){at[0], at[1], RE2D_CLAMP(s->lamp->at[2], floor, ceiling)}, worst);
            if (s->lamp->at[2] > floor)
                try_point(s, radius, index, (re2d_vec){at[0], at[1], floor}, worst);
        }
    }
}

/* As if the lamp had this radius, which is at most its own. */
static bleed find_bleed(const search *s, double radius)
{
    bleed worst = {.blocker = -1, .distance = INFINITY, .safe_radius = INFINITY};
    RE2D_EACH (span, s->lamp->spans)
        if (s->entries[*span] < radius && re2d_span_selects(&s->c->world->spans.at[*span], s->slot))
            try_span(s, radius, *span, &worst);
    return worst;
}

static const char *shadow_advice(const re2d_world *world, const re2d_lamp *lamp, int32_t casters)
{
    if (!world->lighting.shadows)
        return lamp->shadow ? "turn \"shadows\" on in \"lighting\""
                            : "turn \"shadow\" on here and \"shadows\" in \"lighting\"";
    return casters < RE2D_CASTERS ? "turn \"shadow\" on"
                                  : "bake the light, since all 16 shadow lamps are taken";
}

static void check_lamp(search *s, int32_t casters)
{
    re2d_checker *c = s->c;
    find_entries(s);
    const bleed worst = find_bleed(s, s->lamp->radius);
    if (worst.blocker < 0)
        return;
    /* A smaller radius has a finer grid, which may find more. */
    double safe = s->lamp->radius;
    for (bleed b = worst; b.blocker >= 0 && safe >= 1; b = find_bleed(s, safe))
        safe = RE2D_MIN(floor(b.safe_radius), safe - 1);
    const char *name = re2d_describe(&c->pool, "lamp", &s->lamp->label, s->slot);
    re2d_report(c->diags, RE2D_D_LIGHT_BLEED, RE2D_AT(s->lamp->label.origin, NULL),
                "%s shines through %s into %s, at (%.0f, %.0f, %.0f)", name,
                re2d_surface_words(c, worst.blocker), re2d_span_words(c, worst.span), worst.at.x,
                worst.at.y, worst.at.h);
    re2d_hint(c->diags, "a radius of %g is safe; or %s", RE2D_MAX(safe, 1),
              shadow_advice(c->world, s->lamp, casters));
    re2d_mark_point(c, worst.at.x, worst.at.y, "light bleeds");
}

void re2d_check_bleed(re2d_checker *c)
{
    const re2d_world *world = c->world;
    if (!world->lighting.enabled || !world->lighting.dynamic)
        return;
    int32_t casters[RE2D_CASTERS];
    const int32_t count = re2d_find_casters(world, casters);
    search s = {.c = c, .entries = RE2D_NEW(&c->pool, float, world->spans.count)};
    for (s.slot = 0; s.slot < re2d_slot_count(world); s.slot++) {
        s.lamp = re2d_lamp_in(world, s.slot);
        const bool casts = world->lighting.shadows && re2d_is_caster(world, s.slot);
        if (re2d_lamp_is_on(s.lamp) && s.lamp->spans.count > 0 && !casts)
            check_lamp(&s, count);
    }
}
