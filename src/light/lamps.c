/* Which lamps count within the engine's budgets, and what each adds at a point. */
#include "light/lamps.h"

#include "light/equations.h"
#include "world/face.h"
#include "world/query.h"

#include <string.h>

float re2d_lamp_strength(const re2d_lamp *lamp)
{
    if (lamp->flicker_rate <= 0)
        return lamp->intensity;
    uint32_t z = lamp->flicker_seed ^ (uint32_t)(lamp->age * lamp->flicker_rate);
    z ^= z << 13;
    z ^= z >> 17;
    z ^= z << 5;
    return lamp->intensity *
           re2d_mix(lamp->flicker_min, lamp->flicker_max, (float)(z / (double)UINT32_MAX));
}

static int32_t ranked_slots(const re2d_lamp_ranking *ranking, int32_t slots[RE2D_SPAN_LAMPS])
{
    memcpy(slots, ranking->slots, sizeof ranking->slots);
    return ranking->count;
}

static bool is_among(int32_t number, const int32_t *numbers, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (numbers[i] == number)
            return true;
    return false;
}

int32_t re2d_selected_lamps(const re2d_span *span, int32_t slots[RE2D_SPAN_LAMPS])
{
    if (span->ranking.present)
        return ranked_slots(&span->ranking, slots);
    int32_t count = 0;
    for (int32_t word = 0; word < RE2D_LAMP_SLOTS / 32; word++)
        for (uint32_t bits = span->lamps[word]; bits && count < RE2D_SPAN_LAMPS; bits &= bits - 1)
            slots[count++] = word * 32 + __builtin_ctz(bits);
    return count;
}

bool re2d_span_selects(const re2d_span *span, int32_t slot)
{
    int32_t slots[RE2D_SPAN_LAMPS];
    const int32_t count = re2d_selected_lamps(span, slots);
    return is_among(slot, slots, count);
}

bool re2d_lamp_reaches(const re2d_world *world, int32_t slot, int32_t span)
{
    const re2d_ints *spans = &re2d_lamp_in(world, slot)->spans;
    return slot < RE2D_LAMP_SLOTS ? re2d_span_has_lamp(&world->spans.at[span], slot)
                                  : is_among(span, spans->at, spans->count);
}

int32_t re2d_reaching_lamps(const re2d_span *span)
{
    if (span->ranking.present)
        return span->ranking.offered;
    int32_t count = 0;
    for (int32_t word = 0; word < RE2D_LAMP_SLOTS / 32; word++)
        count += __builtin_popcount(span->lamps[word]);
    return count;
}

int32_t re2d_find_casters(const re2d_world *world, int32_t slots[RE2D_CASTERS])
{
    if (world->caster_ranking.present)
        return ranked_slots(&world->caster_ranking, slots);
    int32_t count = 0;
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS && count < RE2D_CASTERS; slot++)
        if (re2d_lamp_is_on(&world->lamps[slot]) && world->lamps[slot].shadow)
            slots[count++] = slot;
    return count;
}

bool re2d_is_caster(const re2d_world *world, int32_t slot)
{
    int32_t slots[RE2D_CASTERS];
    const int32_t count = re2d_find_casters(world, slots);
    return is_among(slot, slots, count);
}

static re2d_lamp_outcome outcome_in_span(const re2d_world *world, int32_t slot, int32_t span)
{
    if (!world->lighting.enabled || !world->lighting.dynamic)
        return RE2D_LAMP_SWITCHED_OFF;
    if (re2d_lamp_in(world, slot)->spans.count == 0)
        return RE2D_LAMP_IN_NO_SPAN;
    if (span < 0 || !re2d_lamp_reaches(world, slot, span))
        return RE2D_LAMP_NOT_REACHED;
    return re2d_span_selects(&world->spans.at[span], slot) ? RE2D_LAMP_LIGHTS
                                                           : RE2D_LAMP_OVER_BUDGET;
}

static int32_t find_blocker(const re2d_world *world, int32_t slot, const float point[3])
{
    const re2d_lamp *lamp = re2d_lamp_in(world, slot);
    if (!world->lighting.shadows || !lamp->shadow || !re2d_is_caster(world, slot))
        return -1;
    const re2d_ray ray = {{lamp->at[0], lamp->at[1], lamp->at[2]},
                          {point[0], point[1], point[2]},
                          (float)RE2D_SHADOW_FIRST,
                          (float)RE2D_SHADOW_LAST,
                          re2d_shadow_flag(world)};
    return re2d_trace(world, &ray).surface;
}

re2d_lamp_effect re2d_lamp_effect_at(const re2d_world *world, int32_t slot, int32_t span,
                                     const float point[3], re2d_vec normal)
{
    const re2d_lamp *lamp = re2d_lamp_in(world, slot);
    const re2d_vec to_lamp = re2d_sub(re2d_vec_of(lamp->at), re2d_vec_of(point));
    const double distance = re2d_length(to_lamp);
    re2d_lamp_effect effect = {RE2D_LAMP_OUT_OF_RANGE, -1, {0}};
    if (!re2d_lamp_is_on(lamp) || distance >= lamp->radius)
        return effect;
    effect.outcome = outcome_in_span(world, slot, span);
    if (effect.outcome != RE2D_LAMP_LIGHTS)
        return effect;
    const double response = re2d_response(normal, to_lamp);
    if (response <= 0)
        return (re2d_lamp_effect){RE2D_LAMP_BEHIND, -1, {0}};
    effect.blocker = find_blocker(world, slot, point);
    if (effect.blocker >= 0)
        return (re2d_lamp_effect){RE2D_LAMP_SHADOWED, effect.blocker, {0}};
    const double falloff = re2d_falloff(distance, lamp->radius);
    for (int32_t c = 0; c < 3; c++)
        effect.adds[c] = (float)(lamp->color[c] * re2d_lamp_strength(lamp) * falloff * response);
    return effect;
}

void re2d_lamplight(const re2d_world *world, int32_t span, const float point[3], re2d_vec normal,
                    float light[3])
{
    int32_t slots[RE2D_SPAN_LAMPS];
    const int32_t count = re2d_selected_lamps(&world->spans.at[span], slots);
    for (int32_t c = 0; c < 3; c++)
        light[c] = 0;
    for (int32_t i = 0; i < count; i++) {
        const re2d_lamp_effect effect = re2d_lamp_effect_at(world, slots[i], span, point, normal);
        for (int32_t c = 0; c < 3; c++)
            light[c] += effect.adds[c];
    }
}

bool re2d_light_at(const re2d_world *world, const float point[3], float light[3])
{
    const int32_t span = re2d_span_at(world, point);
    if (span < 0)
        return false;
    const re2d_ambient *ambient = &world->spans.at[span].ambient;
    re2d_lamplight(world, span, point, (re2d_vec){0}, light);
    for (int32_t c = 0; c < 3; c++)
        light[c] = world->lighting.enabled ? light[c] + ambient->color[c] * ambient->level : 1;
    return true;
}
