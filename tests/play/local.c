/* The local update, against doing every rule again over the whole world. */
#include "base/noise.h"
#include "base/threads.h"
#include "landscape/coast.h"
#include "landscape/play/play.h"
#include "tests/support/random_map.h"
#include "tests/support/support.h"

SCRATCH_SUITE(local_play);

/* Many small islands, so that digging and filling join and part the ocean. */
static re2d_land archipelago(dice *d)
{
    re2d_land land = {.lattice = re2dl_lattice_of(72, 64, 8),
                      .settings = {.border = (int32_t)roll(d, 2, 5),
                                   .shelf = (int32_t)roll(d, 0, 6),
                                   .clearance = (int32_t)roll(d, 0, d->seed % 8 ? 4 : 20)}};
    re2d_land_allocate(&land);
    const double scale = roll(d, 4, 10);
    const double sea = roll(d, 0.5, 0.65);
    /* Or a maze of reefs, in which the open water only just holds together. */
    const bool reefs = d->seed % 3 == 1;
    if (reefs) {
        land.settings.shelf = 40;
        land.settings.clearance = (int32_t)d->seed % 2;
    }
    for (size_t at = 0; at < land.count; at++) {
        const int32_t x = re2d_x_of(&land, at);
        const int32_t y = re2d_y_of(&land, at);
        const double noise = re2d_fractal((float)(x / scale), (float)(y / scale), d->seed, 0, 2);
        const double level = reefs ? (at % 97 ? 2 * (re2d_random(x, y, d->seed) < 0.5F) : 8)
                                   : RE2D_SEA_LEVEL + 30 * (noise - sea);
        land.level[at] = (uint8_t)RE2D_CLAMP(level, 0, 14);
    }
    re2d_settle_coast(&land, false);
    re2d_find_transit(&land, land.transit);
    for (size_t at = 0; at < land.count; at++) {
        land.decorator[at] = (uint8_t)(at * 37 % 128);
        land.modifiers[at] = at % 3;
    }
    re2d_clear_water(&land);
    return land;
}

static re2d_land copy_of(const re2d_land *land)
{
    re2d_land copy = {.lattice = land->lattice, .settings = land->settings};
    re2d_land_allocate(&copy);
    for (size_t at = 0; at < land->count; at++) {
        uint8_t record[RE2DL_SERVER_RECORD];
        re2d_get_record(land, at, record);
        re2d_set_record(&copy, at, record);
    }
    return copy;
}

static re2d_edit random_edit(dice *d, const re2d_land *land)
{
    size_t at = 0;
    for (int32_t tries = 0; tries < 6 && land->level[at] == 0; tries++)
        at = (size_t)roll(d, 0, (double)land->count);
    re2d_edit edit = {.shape = {.kind = (re2d_shape_kind)roll(d, 0, 3),
                                .values = {re2d_x_of(land, at), re2d_y_of(land, at), roll(d, 1, 4),
                                           roll(d, 1, 4)}},
                      .does = RE2D_UNCHANGED};
    const int32_t kind = (int32_t)roll(d, 0, 6);
    edit.raise = kind < 3 ? (int32_t)floor(roll(d, -4, 5)) : 0;
    edit.flattens = kind == 3;
    edit.flatten = (int32_t)floor(roll(d, -3, 2));
    if (kind % 2 == 0)
        edit.does = (re2d_dressing){-1, -1, (int32_t)roll(d, 0, 3), 1, (int32_t)roll(d, 0, 100)};
    return edit;
}

static re2d_ints vertices_of(re2d_land *land, const re2d_edit *edit)
{
    re2d_ints vertices = {0};
    re2d_shape_vertices(&land->pool, &land->lattice, &edit->shape, NULL, &vertices);
    return vertices;
}

static bool shape_whole(re2d_land *land, const re2d_edit *edit)
{
    const re2d_ints vertices = vertices_of(land, edit);
    int32_t in_border = 0;
    RE2D_EACH (at, vertices) {
        const int32_t level = (edit->flattens ? edit->flatten + 8 : land->level[*at]) + edit->raise;
        in_border +=
            re2d_in_border(land, re2d_x_of(land, (size_t)*at), re2d_y_of(land, (size_t)*at));
        land->level[*at] = (uint8_t)RE2D_MAX(level, 0);
    }
    return in_border < vertices.count && !(in_border && re2d_edits_height(edit));
}

/* After a refusal the land is of no use. */
static bool patch_whole(re2d_land *land, const re2d_land *before, const re2d_edits *edits)
{
    RE2D_EACH (edit, *edits)
        if (!shape_whole(land, edit))
            return false;
    re2d_settle_coast(land, false);
    for (size_t at = 0; at < land->count; at++) {
        const int32_t change = land->level[at] - (before->level[at] - before->change[at]);
        if (change < -8 || change > 7)
            return false;
        land->change[at] = (int8_t)change;
    }
    re2d_find_transit(land, land->transit);
    RE2D_EACH (edit, *edits) {
        const re2d_ints vertices = vertices_of(land, edit);
        RE2D_EACH (at, vertices)
            re2d_apply_dressing(land, (size_t)*at, &edit->does);
    }
    re2d_clear_water(land);
    return true;
}

/* A land that is nonsense but for the rows that were asked for. */
typedef struct {
    const re2d_land *source;
    re2d_land land;
    bool has_row[128];
    int32_t rows;
} lazy_land;

static void fetch(void *context, int32_t first, int32_t last)
{
    lazy_land *lazy = context;
    for (int32_t y = first; y <= last; y++) {
        for (int32_t x = 0; x < lazy->land.lattice.columns && !lazy->has_row[y]; x++) {
            uint8_t record[RE2DL_SERVER_RECORD];
            re2d_get_record(lazy->source, re2dl_index(&lazy->land.lattice, x, y), record);
            re2d_set_record(&lazy->land, re2dl_index(&lazy->land.lattice, x, y), record);
        }
        lazy->rows += !lazy->has_row[y];
        lazy->has_row[y] = true;
    }
}

static void forget_rows(lazy_land *lazy, const re2d_land *source, int32_t nonsense)
{
    lazy->source = source;
    lazy->rows = 0;
    memset(lazy->has_row, 0, sizeof lazy->has_row);
    memset(lazy->land.level, nonsense % 3 * 5, source->count);
    memset(lazy->land.transit, nonsense % 2, source->count);
}

typedef struct {
    int32_t applied;
    int32_t refused;
    int32_t joined; /* patches that changed the transit zone far from any changed height */
    int32_t parted;
} tally;

static void count_far_effects(const re2d_land *land, const re2d_vertex_changes *changes, tally *t)
{
    bool far[2] = {false, false};
    RE2D_EACH (flag, *changes) {
        bool near = flag->before[5] == flag->after[5];
        for (const re2d_vertex_change *c = changes->at; !near && c < changes->at + changes->count;
             c++)
            near = c->before[4] != c->after[4] &&
                   re2dl_distance(re2d_x_of(land, c->at) - re2d_x_of(land, flag->at),
                                  re2d_y_of(land, c->at) - re2d_y_of(land, flag->at)) <=
                       land->settings.clearance;
        far[flag->after[5]] |= !near;
    }
    t->parted += far[0];
    t->joined += far[1];
}

/* The changes must be just what differs, and the land must hold them. */
static bool tells_the_difference(const re2d_land *before, const re2d_land *after,
                                 const re2d_land *played, const re2d_vertex_changes *changes)
{
    for (size_t at = 0; at < before->count; at++) {
        uint8_t records[3][RE2DL_SERVER_RECORD];
        re2d_get_record(before, at, records[0]);
        re2d_get_record(after, at, records[1]);
        re2d_get_record(played, at, records[2]);
        const re2d_vertex_change *change = re2d_find_change(changes, at);
        if (memcmp(records[1], records[2], 6) != 0 ||
            memcmp(records[0], change ? change->before : records[1], 6) != 0 ||
            (change && memcmp(records[1], change->after, 6) != 0))
            return false;
    }
    return true;
}

static void play_on(dice *d, int32_t patches, tally *t)
{
    re2d_land land = archipelago(d);
    lazy_land lazy = {.land = copy_of(&land)};
    re2d_board board = {.land = &lazy.land, .fetch = fetch, .context = &lazy};
    re2d_land_counts counts = re2d_count_land(&land);
    for (int32_t i = 0; i < patches; i++) {
        re2d_land next = copy_of(&land);
        re2d_edits edits = {0};
        re2d_vertex_changes changes;
        re2d_diags diags = {0};
        for (int32_t k = 0; k <= i % 3; k++)
            RE2D_PUSH(&next.pool, edits, random_edit(d, &land));
        forget_rows(&lazy, &land, i);
        const bool applied = re2d_patch_land(&next.pool, &board, &edits, &changes, &diags);
        fetch(&lazy, 0, land.lattice.height);
        if (applied != patch_whole(&next, &land, &edits) ||
            !tells_the_difference(&land, applied ? &next : &land, &lazy.land, &changes))
            cr_assert_fail("seed %u, patch %d", d->seed, i);
        if (!re2d_count_changes(&counts, &changes))
            counts.highest = re2d_count_land(&lazy.land).highest;
        count_far_effects(&land, &changes, t);
        *(applied ? &t->applied : &t->refused) += 1;
        re2d_diags_free(&diags);
        re2d_land_free(applied ? &land : &next);
        land = applied ? next : land;
    }
    const re2d_land_counts whole = re2d_count_land(&land);
    cr_assert(counts.land == whole.land && counts.parasites == whole.parasites &&
              counts.transit == whole.transit && counts.highest == whole.highest);
    cr_assert_arr_eq(counts.groups, whole.groups, sizeof whole.groups);
    re2d_diags diags = {0};
    cr_assert(re2d_check_land_rules(&land, &diags), "seed %u", d->seed);
    re2d_land_free(&land);
    re2d_land_free(&lazy.land);
}

Test(local_play, thousands_of_patches_give_what_the_whole_world_would)
{
    tally t = {0};
    re2d_set_thread_count(1);
    for (uint32_t seed = 0; seed < 40; seed++)
        play_on(&(dice){.seed = seed}, 150, &t);
    cr_assert(t.applied > 3000 && t.refused > 300 && t.joined > 80 && t.parted > 80,
              "%d applied, %d refused, %d joined, %d parted", t.applied, t.refused, t.joined,
              t.parted);
}

Test(local_play, an_inland_patch_looks_only_at_its_own_rows)
{
    re2d_land land = {.lattice = re2dl_lattice_of(96, 96, 8),
                      .settings = {.border = 4, .shelf = 6, .clearance = 12}};
    re2d_land_allocate(&land);
    memset(land.level, 20, land.count);
    re2d_settle_coast(&land, false);
    re2d_find_transit(&land, land.transit);
    lazy_land lazy = {.land = copy_of(&land)};
    forget_rows(&lazy, &land, 0);
    re2d_edit dig = {
        .shape = {.kind = RE2D_CIRCLE, .values = {70, 48, 2}}, .raise = -3, .does = RE2D_UNCHANGED};
    re2d_vertex_changes changes;
    cr_assert(re2d_patch_land(&pool,
                              &(re2d_board){.land = &lazy.land, .fetch = fetch, .context = &lazy},
                              &(re2d_edits){&dig, 1, 1}, &changes, &(re2d_diags){0}));
    cr_assert(changes.count == 19 && lazy.rows == 9, "%d, %d", changes.count, lazy.rows);
    re2d_land_free(&land);
    re2d_land_free(&lazy.land);
}
