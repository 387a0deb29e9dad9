/* Gives each span its mean baked light. That is all the light that sprites, decals and doors get,
   and what pages make up the difference from. */
#include "base/sets.h"
#include "level/looks.h"
#include "light/lamps.h"
#include "render/patch.h"
#include "world/query.h"

enum {
    SECTIONS_COMPARED = 64, /* before each, along a wall */
    LEVELS = 64
};

/* Live lamps may be weaker than this share of their strength on this share of what they light. */
#define LEAST_STRENGTH 0.7F
#define SHARE_LET_GO 0.1F

/* How much of the live lamps' light falls on each level of baked light, by channel. */
typedef struct {
    float weights[3][LEVELS];
    float total;
} lamp_targets;

float re2d_shown_light(const re2d_level_plan *plan, float light)
{
    return (float)re2d_pow(light * plan->gain, 1 / 2.2);
}

void re2d_span_light_at(const re2d_level_plan *plan, const re2d_lit_face *face, re2d_vec point,
                        float light[3])
{
    const re2d_world *world = &plan->level->world;
    int32_t span = re2d_surface_span(world, face->surface);
    if (span < 0) {
        const re2d_vec along = face->shape.axes[0];
        const bool turned = re2d_runs_backward(world, face->surface);
        const double reach = (0.001 + face->shape.rounding) * (turned == face->side.back ? 1 : -1);
        span = re2d_span_at(world,
                            (const float[]){(float)(point.x - along.y * reach),
                                            (float)(point.y + along.x * reach), (float)point.h});
    }
    for (int32_t c = 0; c < 3; c++) {
        const re2d_ambient *ambient = span < 0 ? NULL : &world->spans.at[span].ambient;
        light[c] = ambient ? ambient->level * ambient->color[c] : 1;
    }
}

static bool share_a_lamp(const re2d_world *world, int32_t span, int32_t other)
{
    int32_t slots[RE2D_SPAN_LAMPS];
    const int32_t count = re2d_selected_lamps(&world->spans.at[span], slots);
    for (int32_t i = 0; i < count; i++)
        if (re2d_span_selects(&world->spans.at[other], slots[i]))
            return true;
    return false;
}

/* Where span light changes along a wall, its page has a line of texels that take no live light.
   So spans along one wall share their light if they share a live lamp. */
static int32_t *join_spans(re2d_level_plan *plan)
{
    const re2d_level *level = plan->level;
    const re2d_world *world = &level->world;
    int32_t *sets = re2d_sets_new(&plan->pool, world->spans.count);
    re2d_ints nearby = {0};
    RE2D_EACH (face, plan->faces) {
        if (face->surface >= world->walls.count || re2d_lamp_count(world) == 0)
            continue;
        const re2d_face wall = re2d_surface_face(world, face->surface);
        const re2d_wall_sections sections = re2d_find_sections(&plan->pool, &level->scene, &wall,
                                                               face->side.back ? -1 : 1, &nearby);
        for (int32_t i = 1; i < sections.count; i++)
            for (int32_t k = RE2D_MAX(i - SECTIONS_COMPARED, 0); k < i; k++)
                if (share_a_lamp(world, sections.at[i].span, sections.at[k].span))
                    re2d_sets_join(sets, sections.at[i].span, sections.at[k].span);
        re2d_release(&plan->pool, sections.at);
    }
    return sets;
}

static void add_targets(re2d_level_plan *plan, const re2d_lamp *lamp, int32_t *sets,
                        lamp_targets **by_set)
{
    const re2d_world *world = plan->scene->world;
    for (int32_t i = 0; i < RE2D_LOOKS; i++) {
        const re2d_sighting seen = re2d_look(plan, re2d_vec_of(lamp->at),
                                             re2d_spread_direction(RE2D_UP, 360, i), lamp->radius);
        if (!seen.is_lit_face || re2d_stays_unbaked(plan, seen.side.surface))
            continue;
        const re2d_vec air = re2d_along(seen.point, re2d_side_normal(world, seen.side), 0.125);
        const int32_t span =
            re2d_span_at(world, (const float[]){(float)air.x, (float)air.y, (float)air.h});
        if (span < 0)
            continue;
        lamp_targets **targets = &by_set[re2d_set_of(sets, span)];
        *targets = *targets ? *targets : RE2D_NEW(&plan->pool, lamp_targets, 1);
        /* A ray stands for more surface the further it goes. */
        const double fade = (1 - seen.distance / lamp->radius) * seen.distance;
        const float weight = lamp->intensity * (float)(fade * fade);
        float light[3];
        re2d_light_on(plan->map, seen.side, seen.point, light);
        for (int32_t c = 0; c < 3; c++) {
            const int32_t level =
                re2d_floor_in(LEVELS * re2d_shown_light(plan, light[c]), 0, LEVELS - 1);
            (*targets)->weights[c][level] += weight;
        }
        (*targets)->total += weight;
    }
}

/* A page's albedo, which is all that a live lamp lights, is cut by baked light over span light. So
   span light must come down to about the darkest that such a lamp falls on. */
static float most_for_live_lamps(const lamp_targets *targets, int32_t channel)
{
    float darker = 0;
    for (int32_t level = 0; targets && level < LEVELS; level++) {
        darker += targets->weights[channel][level];
        if (darker > SHARE_LET_GO * targets->total)
            return (float)level / LEVELS / LEAST_STRENGTH;
    }
    return INFINITY;
}

/* The colour is in whole bytes, so that it is the same when written as text. */
static void set_ambient(re2d_ambient *ambient, const float shown[3])
{
    const float most = RE2D_MAX(RE2D_MAX(shown[0], shown[1]), shown[2]);
    ambient->level = RE2D_MIN(most, 1.0F);
    for (int32_t c = 0; c < 3; c++)
        ambient->color[c] = most > 0 ? (float)re2d_byte(255 * shown[c] / most) / 255 : 1;
}

void re2d_set_span_light(re2d_level_plan *plan)
{
    re2d_world *world = &plan->level->world;
    int32_t *sets = join_spans(plan);
    lamp_targets **targets =
        re2d_alloc(&plan->pool, (size_t)world->spans.count, sizeof(lamp_targets *));
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++)
        if (re2d_lamp_is_on(re2d_lamp_in(world, slot)))
            add_targets(plan, re2d_lamp_in(world, slot), sets, targets);

    struct {
        double light[3];
        double area;
    } *sums = re2d_alloc(&plan->pool, (size_t)world->spans.count, sizeof *sums);

    for (int32_t span = 0; span < world->spans.count; span++) {
        const float *size = re2d_span_cell(world, span)->size;
        const double area = (double)size[0] * size[1];
        const int32_t set = re2d_set_of(sets, span);
        sums[set].area += area;
        for (int32_t c = 0; c < 3; c++)
            sums[set].light[c] += area * re2d_span_light(plan->map, span)[c];
    }
    for (int32_t span = 0; span < world->spans.count; span++) {
        const int32_t set = re2d_set_of(sets, span);
        float shown[3];
        for (int32_t c = 0; c < 3; c++) {
            const float mean = re2d_shown_light(plan, (float)(sums[set].light[c] / sums[set].area));
            const float most = most_for_live_lamps(targets[set], c);
            shown[c] = RE2D_MIN(mean * plan->settings->span_light, most);
        }
        set_ambient(&world->spans.at[span].ambient, shown);
        world->spans.at[span].has_lighting = true;
    }
    /* With lighting off no lamp was meant to be dark, so those that a game adds may shine. */
    const re2d_lighting before = world->lighting;
    world->lighting = (re2d_lighting){.enabled = true,
                                      .dynamic = before.dynamic || !before.enabled,
                                      .shadows = before.shadows,
                                      .authored = true};
}
