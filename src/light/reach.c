/* Which spans a lamp reaches: a flood through the open portals within its radius. */
#include "light/lamps.h"
#include "world/geometry.h"
#include "world/query.h"

static bool reaches(const re2d_lamp *lamp, re2d_box box)
{
    return re2d_box_distance_squared(&box, lamp->at) < lamp->radius * lamp->radius;
}

static void light_span(re2d_world *world, int32_t slot, int32_t span)
{
    world->spans.at[span].flooded = true;
    RE2D_PUSH(&world->pool, re2d_lamp_to_edit(world, slot)->spans, span);
}

/* Later slots have no bit: every span that one of those reaches goes by rank. */
static void set_bits(re2d_world *world, int32_t slot, bool reached)
{
    const uint32_t bit = 1U << (slot % 32);
    RE2D_EACH (index, re2d_lamp_in(world, slot)->spans) {
        re2d_span *span = &world->spans.at[*index];
        span->flooded = false;
        if (slot < RE2D_LAMP_SLOTS)
            span->lamps[slot / 32] = (span->lamps[slot / 32] & ~bit) | (reached ? bit : 0);
    }
}

static void cross_portal(re2d_world *world, int32_t slot, int32_t span, const re2d_portal *portal)
{
    const re2d_lamp *lamp = re2d_lamp_in(world, slot);
    const int32_t side = portal->cell[1] == world->spans.at[span].cell;
    for (int32_t i = 0; i < portal->opening_count; i++) {
        const re2d_opening *opening = &world->openings.at[portal->first_opening + i];
        const int32_t beyond = opening->span[1 - side];
        if (opening->span[side] != span || !re2d_has_gap(opening) ||
            world->spans.at[beyond].flooded)
            continue;
        const re2d_box gap = re2d_box_between(portal->from[0], portal->from[1], opening->gap_bottom,
                                              portal->to[0], portal->to[1], opening->gap_top);
        if (reaches(lamp, gap) && reaches(lamp, re2d_span_box(world, beyond)))
            light_span(world, slot, beyond);
    }
}

/* Breadth first, with the lamp's own list as the queue: the order is in the checksum. */
void re2d_update_lamp(re2d_world *world, int32_t slot)
{
    re2d_lamp *lamp = re2d_lamp_to_edit(world, slot);
    set_bits(world, slot, false);
    lamp->stale = false;
    lamp->spans.count = 0;
    const int32_t home = re2d_lamp_is_on(lamp) ? re2d_span_at(world, lamp->at) : -1;
    if (home >= 0)
        light_span(world, slot, home);
    const re2d_rows *rows = &world->cell_portals;
    for (int32_t next = 0; next < lamp->spans.count; next++) {
        const int32_t span = lamp->spans.at[next];
        const int32_t cell = world->spans.at[span].cell;
        for (int32_t i = rows->starts.at[cell]; i < rows->starts.at[cell + 1]; i++)
            cross_portal(world, slot, span, &world->portals.at[rows->entries.at[i]]);
    }
    set_bits(world, slot, true);
}

void re2d_update_lamps(re2d_world *world)
{
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++)
        re2d_update_lamp(world, slot);
}
