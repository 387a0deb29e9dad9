#include "landscape/play.h"

#include "landscape/coast.h"
#include "landscape/codes.h"

#include <inttypes.h>
#include <string.h>

static uint8_t *baked_levels(re2d_pool *pool, const re2d_land *land)
{
    uint8_t *base = RE2D_NEW(pool, uint8_t, land->count);
    for (size_t at = 0; at < land->count; at++)
        base[at] = (uint8_t)(land->level[at] - land->change[at]);
    return base;
}

static bool change_fits(int32_t change)
{
    return change >= RE2DL_LEAST_CHANGE && change <= RE2DL_MOST_CHANGE;
}

/* The first vertex whose change does not fit its field, or the count. */
static size_t first_misfit(const re2d_land *land, const uint8_t *base)
{
    size_t at = 0;
    while (at < land->count && change_fits(land->level[at] - base[at]))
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

static bool apply_heights(re2d_land *land, const re2d_edit *edit, const re2d_ints *vertices,
                          const uint8_t *base, re2d_diags *diags)
{
    const re2d_where where = RE2D_AT(edit->origin, NULL);
    if (vertices->count == 0)
        return re2d_report(diags, RE2D_D_PATCH_REFUSED, where,
                           "this edit is outside the world, at (%g, %g)", edit->shape.values[0],
                           edit->shape.values[1]);
    RE2D_EACH (index, *vertices) {
        const int32_t x = re2d_x_of(land, (size_t)*index);
        const int32_t y = re2d_y_of(land, (size_t)*index);
        const int32_t level = land->level[*index] + edit->raise;
        if (re2d_in_border(land, x, y))
            return re2d_report(diags, RE2D_D_PATCH_REFUSED, where,
                               "this edit enters the border at vertex (%d, %d)", x, y);
        if (level > 255)
            return re2d_report(
                diags, RE2D_D_PATCH_REFUSED, where,
                "vertex (%d, %d) would pass the highest step, from a baked height of %d", x, y,
                base[*index] - RE2D_SEA_LEVEL);
    }
    re2d_edit_heights(land, edit, vertices);
    return true;
}

/* The last edit of heights whose place is near a vertex, to point the message at. */
static const void *nearest_edit(const re2d_land *land, const re2d_edits *edits, size_t at)
{
    const void *origin = NULL;
    int32_t least = INT32_MAX;
    RE2D_EACH (edit, *edits) {
        int32_t vertex[2];
        re2d_shape_vertex(&edit->shape, NULL, vertex);
        const int32_t distance =
            re2dl_distance(vertex[0] - re2d_x_of(land, at), vertex[1] - re2d_y_of(land, at));
        if (!re2d_edits_height(edit) || distance > least)
            continue;
        least = distance;
        origin = edit->origin;
    }
    return origin;
}

static bool patch(re2d_pool *pool, re2d_land *land, const re2d_edits *edits, re2d_diags *diags)
{
    const uint8_t *base = baked_levels(pool, land);
    re2d_ints vertices = {0};
    RE2D_EACH (edit, *edits) {
        re2d_shape_vertices(pool, &land->lattice, &edit->shape, NULL, &vertices);
        if (!apply_heights(land, edit, &vertices, base, diags))
            return false;
    }
    const uint8_t *wanted = re2d_copy(pool, land->level, land->count);
    re2d_settle_coast(land, false);
    const size_t at = first_misfit(land, base);
    if (at < land->count)
        return re2d_report(
            diags, RE2D_D_PATCH_REFUSED, RE2D_AT(nearest_edit(land, edits, at), NULL),
            "vertex (%d, %d) would need a height change of %d%s; play allows %d to %d",
            re2d_x_of(land, at), re2d_y_of(land, at), land->level[at] - base[at],
            wanted[at] == land->level[at] ? "" : " to mend the coast", RE2DL_LEAST_CHANGE,
            RE2DL_MOST_CHANGE);
    adopt_levels(land, base);
    RE2D_EACH (edit, *edits) {
        re2d_shape_vertices(pool, &land->lattice, &edit->shape, NULL, &vertices);
        re2d_finish_edit(land, edit, &vertices, wanted, diags);
    }
    return true;
}

bool re2d_patch_land(re2d_land *land, const re2d_edits *edits, re2d_diags *diags)
{
    re2d_pool pool = {0};
    const bool ok = patch(&pool, land, edits, diags);
    re2d_pool_free(&pool);
    return ok;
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
            distance[at] = change_fits(land->level[at] - base[at]) ? 255 : 0;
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

void re2d_migrate_land(const re2d_land *state, const re2d_land *old, re2d_land *land,
                       re2d_play_counts *carried, re2d_play_counts *lost, re2d_diags *diags)
{
    for (size_t at = 0; at < land->count; at++) {
        if (state->decorator[at] != old->decorator[at])
            land->decorator[at] = state->decorator[at];
        /* Each of the three is its own: burning a field keeps the new bake's snow on it. */
        for (int32_t field = 3; field < 64; field <<= 2)
            if ((state->modifiers[at] ^ old->modifiers[at]) & field)
                land->modifiers[at] =
                    (uint8_t)((land->modifiers[at] & ~field) | (state->modifiers[at] & field));
    }
    carry_heights(state, land);
    *carried = (re2d_play_counts){0};
    *lost = *carried;
    size_t first[3] = {0};
    for (size_t at = 0; at < land->count; at++) {
        tally(state->change[at] != 0, land->change[at] == state->change[at], at, &carried->heights,
              &lost->heights, &first[0]);
        tally(state->decorator[at] != old->decorator[at],
              land->decorator[at] == state->decorator[at], at, &carried->decorators,
              &lost->decorators, &first[1]);
        tally(state->modifiers[at] != old->modifiers[at],
              land->level[at] > 0 || !state->modifiers[at], at, &carried->modifiers,
              &lost->modifiers, &first[2]);
    }
    const int64_t counts[] = {lost->heights, lost->decorators, lost->modifiers};
    const char *const names[] = {"height changes", "decorators", "modifiers"};
    for (int32_t i = 0; i < 3; i++)
        if (counts[i])
            re2d_report(diags, RE2D_D_NOT_MIGRATED, RE2D_NOWHERE,
                        "%" PRId64 " played %s no longer fit, the first at vertex (%d, %d)",
                        counts[i], names[i], re2d_x_of(land, first[i]), re2d_y_of(land, first[i]));
}
