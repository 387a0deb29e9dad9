/* Keeps the best sixteen of the lamps that are offered, by rising slot, to a span or the world. */
#include "light/ranking.h"

#include <assert.h>

_Static_assert(RE2D_CASTERS == RE2D_SPAN_LAMPS, "one ranking serves both budgets");

enum {
    AS_CASTER = -1
};

/* In single precision and with slopes ignored, as in the engine. */
static float brightness_in(const re2d_world *world, const re2d_lamp *lamp, int32_t index)
{
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = re2d_span_cell(world, index);
    const float dx = lamp->at[0] - (cell->at[0] + cell->size[0] / 2);
    const float dy = lamp->at[1] - (cell->at[1] + cell->size[1] / 2);
    const float dh = lamp->at[2] - (span->floor.base + span->ceiling.base) / 2;
    const float left = 1 - sqrtf(dx * dx + dy * dy + dh * dh) / lamp->radius;
    return left > 0 ? lamp->intensity * left * left : 0;
}

static double score_of(const re2d_world *world, int32_t slot, int32_t span)
{
    const re2d_lamp *lamp = re2d_lamp_in(world, slot);
    return span == AS_CASTER ? (double)lamp->intensity * lamp->radius * lamp->radius
                             : brightness_in(world, lamp, span);
}

/* A tie goes to the lamp that was offered first. */
static void offer(const re2d_world *world, int32_t slot, int32_t span, re2d_lamp_ranking *ranking)
{
    const double score = score_of(world, slot, span);
    int32_t place = ranking->count;
    for (; place > 0 && score > score_of(world, ranking->slots[place - 1], span); place--)
        if (place < RE2D_SPAN_LAMPS)
            ranking->slots[place] = ranking->slots[place - 1];
    if (place < RE2D_SPAN_LAMPS)
        ranking->slots[place] = slot;
    ranking->offered++;
    ranking->count = RE2D_MIN(ranking->offered, RE2D_SPAN_LAMPS);
}

re2d_lamp_ranking re2d_rank_casters(const re2d_world *world)
{
    re2d_lamp_ranking ranking = {.present = true};
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, slot);
        if (re2d_lamp_is_on(lamp) && lamp->shadow)
            offer(world, slot, AS_CASTER, &ranking);
    }
    return ranking;
}

re2d_lamp_ranking re2d_rank_span(const re2d_world *world, int32_t span)
{
    assert(!world->spans.at[span].ranking.present);
    re2d_lamp_ranking ranking = {.present = true};
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        if (re2d_span_has_lamp(&world->spans.at[span], slot))
            offer(world, slot, span, &ranking);
    return ranking;
}

void re2d_turn_to_ranks(re2d_world *world, int32_t slot)
{
    RE2D_EACH (span, re2d_lamp_in(world, slot)->spans)
        world->spans.at[*span].ranking.present = true;
}

void re2d_rank_lamps(re2d_world *world)
{
    world->caster_ranking = re2d_rank_casters(world);
    RE2D_EACH (span, world->spans)
        span->ranking = (re2d_lamp_ranking){.present = span->ranking.present};
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        RE2D_EACH (span, re2d_lamp_in(world, slot)->spans) {
            re2d_lamp_ranking *ranking = &world->spans.at[*span].ranking;
            if (ranking->present)
                offer(world, slot, *span, ranking);
        }
    }
}
