/* Carrying play from one bake of an island to the next. */
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/play/play.h"

#include <inttypes.h>

static uint8_t *baked_levels(re2d_pool *pool, const re2d_land *land)
{
    uint8_t *base = RE2D_NEW(pool, uint8_t, land->count);
    for (size_t at = 0; at < land->count; at++)
        base[at] = (uint8_t)(land->level[at] - land->change[at]);
    return base;
}

/* The first vertex whose change does not fit its field, or the count. */
static size_t first_misfit(const re2d_land *land, const uint8_t *base)
{
    size_t at = 0;
    while (at < land->count && re2d_change_fits(land->level[at] - base[at]))
        at++;
    return at;
}

static void adopt_levels(re2d_land *land, const uint8_t *base)
{
    for (size_t at = 0; at < land->count; at++)
        land->change[at] = (int8_t)(land->level[at] - base[at]);
    re2d_find_transit(land, land->transit);
    re2d_clear_water(land);
}

/* Where the new coast cannot be mended within a change's range, the digging near it is given up,
   ever further out. With none left the land is the fresh bake, so this ends. */
static void carry_heights(const re2d_land *state, re2d_land *land)
{
    re2d_pool pool = {0};
    const uint8_t *base = baked_levels(&pool, land);
    int8_t *change = re2d_copy(&pool, state->change, land->count);
    uint8_t *distance = RE2D_NEW(&pool, uint8_t, land->count);
    for (int32_t radius = 1;; radius *= 2) {
        for (size_t at = 0; at < land->count; at++)
            land->level[at] = (uint8_t)RE2D_CLAMP(base[at] + change[at], 0, 255);
        re2d_settle_coast(land, false);
        if (first_misfit(land, base) == land->count)
            break;
        for (size_t at = 0; at < land->count; at++)
            distance[at] = re2d_change_fits(land->level[at] - base[at]) ? 255 : 0;
        re2d_spread_distance(&land->lattice, distance);
        for (size_t at = 0; at < land->count; at++)
            if (distance[at] <= radius)
                change[at] = 0;
    }
    adopt_levels(land, base);
    re2d_pool_free(&pool);
}

static void tally(bool played, bool kept, size_t at, int64_t *carried, int64_t *lost, size_t *first)
{
    *carried += played && kept;
    if (played && !kept && (*lost)++ == 0)
        *first = at;
}

/* Each of the three is its own: burning a field keeps the new bake's snow on it. */
static uint8_t modifier_bits(uint8_t acted)
{
    return (uint8_t)((acted & RE2D_ACTED_GRASS ? 3 : 0) | (acted & RE2D_ACTED_SNOW ? 3 << 2 : 0) |
                     (acted & RE2D_ACTED_BURNED ? 3 << 4 : 0));
}

static uint8_t differences(const re2d_land *a, const re2d_land *b, size_t at)
{
    uint8_t found = a->decorator[at] != b->decorator[at] ? RE2D_ACTED_DECORATOR : 0;
    for (int32_t field = RE2D_ACTED_GRASS; field <= RE2D_ACTED_BURNED; field *= 2)
        if ((a->modifiers[at] ^ b->modifiers[at]) & modifier_bits((uint8_t)field))
            found |= (uint8_t)field;
    return found;
}

/* Returns a plane of the play that shows against either bake, which is what is counted. */
static uint8_t *carry_dressing(re2d_pool *pool, const re2d_land *state, const re2d_land *old,
                               uint8_t *acted, re2d_land *land)
{
    uint8_t *shows = RE2D_NEW(pool, uint8_t, land->count);
    for (size_t at = 0; at < land->count; at++) {
        shows[at] = differences(state, old, at) | (acted[at] & differences(state, land, at));
        acted[at] |= shows[at];
        const uint8_t bits = modifier_bits(acted[at]);
        land->modifiers[at] =
            (uint8_t)((land->modifiers[at] & ~bits) | (state->modifiers[at] & bits));
        if (acted[at] & RE2D_ACTED_DECORATOR)
            land->decorator[at] = state->decorator[at];
    }
    return shows;
}

re2d_migration re2d_migrate_land(const re2d_land *state, const re2d_land *old, uint8_t *acted,
                                 re2d_land *land, re2d_diags *diags)
{
    re2d_pool pool = {0};
    const uint8_t *shows = carry_dressing(&pool, state, old, acted, land);
    carry_heights(state, land);
    re2d_migration m = {0};
    size_t first[3] = {0};
    for (size_t at = 0; at < land->count; at++) {
        tally(state->change[at] != 0, land->change[at] == state->change[at], at, &m.carried.heights,
              &m.lost.heights, &first[0]);
        tally(shows[at] & RE2D_ACTED_DECORATOR, land->decorator[at] == state->decorator[at], at,
              &m.carried.decorators, &m.lost.decorators, &first[1]);
        tally(modifier_bits(shows[at]) != 0, land->level[at] > 0 || !state->modifiers[at], at,
              &m.carried.modifiers, &m.lost.modifiers, &first[2]);
    }
    re2d_pool_free(&pool);
    const int64_t counts[] = {m.lost.heights, m.lost.decorators, m.lost.modifiers};
    const char *const names[] = {"height changes", "decorators", "modifiers"};
    for (int32_t i = 0; i < 3; i++)
        if (counts[i])
            re2d_report(diags, RE2D_D_NOT_MIGRATED, RE2D_NOWHERE,
                        "%" PRId64 " played %s no longer fit, the first at vertex (%d, %d)",
                        counts[i], names[i], re2d_x_of(land, first[i]), re2d_y_of(land, first[i]));
    RE2D_EACH (object, land->objects)
        if (!re2d_is_passable(land, re2d_live_index(&land->lattice, object->x, object->y)))
            re2d_warn_object_lost(land, object, RE2D_NOWHERE, diags);
    return m;
}
