/* Lamps that light nothing, or that the engine's budgets leave out. */
#include "light/lamps.h"

#include "check/checker.h"

static int32_t count_dropped(const re2d_world *world, int32_t slot, int32_t *first)
{
    int32_t dropped = 0;
    RE2D_EACH (span, world->lamps[slot].spans) {
        int32_t slots[RE2D_SPAN_LAMPS];
        if (re2d_selected_lamps(&world->spans.at[*span], slots) == RE2D_SPAN_LAMPS &&
            slots[RE2D_SPAN_LAMPS - 1] < slot && dropped++ == 0)
            *first = *span;
    }
    return dropped;
}

void re2d_check_lamps(re2d_checker *c)
{
    const re2d_world *world = c->world;
    re2d_diags *diags = c->diags;
    int32_t casters = 0;
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++) {
        const re2d_lamp *lamp = &world->lamps[slot];
        if (!re2d_lamp_is_on(lamp))
            continue;
        const re2d_where where = RE2D_AT(lamp->label.origin, NULL);
        const char *name = re2d_describe(&diags->pool, "lamp", &lamp->label, slot);
        int32_t first = 0;
        const int32_t dropped = count_dropped(world, slot, &first);
        if (lamp->spans.count == 0)
            re2d_report(diags, RE2D_D_LAMP_OUTSIDE, where,
                        "%s at (%g, %g, %g) is in no span, so it lights nothing", name, lamp->at[0],
                        lamp->at[1], lamp->at[2]);
        if (dropped)
            re2d_report(diags, RE2D_D_LAMP_DROPPED, where,
                        "%s is dropped by %d span%s with %d earlier lamps, the first being %s",
                        name, dropped, dropped == 1 ? "" : "s", RE2D_SPAN_LAMPS,
                        re2d_span_words(c, first));
        if (lamp->shadow && ++casters > RE2D_CASTERS)
            re2d_report(diags, RE2D_D_SHADOW_DROPPED, where,
                        "%s is shadow lamp number %d; past the %dth they shine through walls", name,
                        casters, RE2D_CASTERS);
    }
}
