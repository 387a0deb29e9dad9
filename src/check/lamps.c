/* Lamps that light nothing, that the engine's budgets leave out, or that its ranking would swap. */
#include "light/lamps.h"

#include "check/checker.h"
#include "light/ranking.h"

static const char *name_of(re2d_checker *c, int32_t slot)
{
    return re2d_describe(&c->pool, "lamp", &re2d_lamp_in(c->world, slot)->label, slot);
}

static re2d_where place_of(const re2d_checker *c, int32_t slot)
{
    return RE2D_AT(re2d_lamp_in(c->world, slot)->label.origin, NULL);
}

static void check_dropped(re2d_checker *c, int32_t slot)
{
    const re2d_world *world = c->world;
    int32_t dropped = 0;
    int32_t first = 0;
    RE2D_EACH (span, re2d_lamp_in(world, slot)->spans)
        if (!re2d_span_selects(&world->spans.at[*span], slot) && dropped++ == 0)
            first = *span;
    if (!dropped)
        return;
    const bool ranked = world->spans.at[first].ranking.present;
    re2d_report(c->diags, RE2D_D_LAMP_DROPPED, place_of(c, slot),
                "%s is dropped by %d span%s with %d %s lamps, the first being %s", name_of(c, slot),
                dropped, dropped == 1 ? "" : "s", RE2D_SPAN_LAMPS, ranked ? "brighter" : "earlier",
                re2d_span_words(c, first));
    if (ranked)
        re2d_hint(c->diags, "shrink or remove lamps near it");
}

static void report_lost_shadow(re2d_checker *c, int32_t slot, int32_t number)
{
    if (!c->world->caster_ranking.present) {
        re2d_report(c->diags, RE2D_D_SHADOW_DROPPED, place_of(c, slot),
                    "%s is shadow lamp number %d; past the %dth they shine through walls",
                    name_of(c, slot), number, RE2D_CASTERS);
        return;
    }
    re2d_report(c->diags, RE2D_D_SHADOW_DROPPED, place_of(c, slot),
                "%s is not among the %d strongest shadow lamps, so it shines through walls",
                name_of(c, slot), RE2D_CASTERS);
    re2d_hint(c->diags, "turn \"shadow\" off on another lamp");
}

/* Where the author has asked for the current runtime, it is no mere advice. */
static void weigh_jump(re2d_checker *c)
{
    if (c->world->runtime == RE2D_RUNTIME_CURRENT)
        re2d_set_severity(c->diags, re2d_latest(c->diags), RE2D_WARNING);
}

static void check_caster_jump(re2d_checker *c)
{
    const re2d_lamp_ranking ranked = re2d_rank_casters(c->world);
    for (int32_t i = 0; c->world->lighting.shadows && i < ranked.count; i++) {
        if (re2d_is_caster(c->world, ranked.slots[i]))
            continue;
        re2d_report(c->diags, RE2D_D_LAMPS_JUMP, place_of(c, ranked.slots[i]),
                    "at the game's first change to any lamp, the current runtime gives %s the "
                    "shadows of a weaker one",
                    name_of(c, ranked.slots[i]));
        weigh_jump(c);
        return;
    }
}

/* A lamp that ranking would bring into a span, or -1. */
static int32_t newcomer_to(const re2d_world *world, int32_t index)
{
    const re2d_span *span = &world->spans.at[index];
    if (span->ranking.present || re2d_reaching_lamps(span) <= RE2D_SPAN_LAMPS)
        return -1;
    const re2d_lamp_ranking ranked = re2d_rank_span(world, index);
    for (int32_t i = 0; i < ranked.count; i++)
        if (!re2d_span_selects(span, ranked.slots[i]))
            return ranked.slots[i];
    return -1;
}

static void check_span_jumps(re2d_checker *c)
{
    int32_t count = 0;
    int32_t first = 0;
    for (int32_t span = 0; span < c->world->spans.count; span++)
        if (newcomer_to(c->world, span) >= 0 && count++ == 0)
            first = span;
    if (!count)
        return;
    const int32_t slot = newcomer_to(c->world, first);
    re2d_report(c->diags, RE2D_D_LAMPS_JUMP, place_of(c, slot),
                "at the game's first change to a lamp there, the current runtime swaps lamps in %d "
                "span%s: %s comes on in %s",
                count, count == 1 ? "" : "s", name_of(c, slot), re2d_span_words(c, first));
    weigh_jump(c);
}

void re2d_check_lamps(re2d_checker *c)
{
    const re2d_world *world = c->world;
    int32_t shadow_lamps = 0;
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, slot);
        if (!re2d_lamp_is_on(lamp))
            continue;
        if (lamp->spans.count == 0)
            re2d_report(c->diags, RE2D_D_LAMP_OUTSIDE, place_of(c, slot),
                        "%s at (%g, %g, %g) is in no span, so it lights nothing", name_of(c, slot),
                        lamp->at[0], lamp->at[1], lamp->at[2]);
        check_dropped(c, slot);
        shadow_lamps += lamp->shadow;
        if (lamp->shadow && !re2d_is_caster(world, slot))
            report_lost_shadow(c, slot, shadow_lamps);
    }
    if (!world->lighting.enabled || !world->lighting.dynamic)
        return;
    check_caster_jump(c);
    check_span_jumps(c);
}
