/* Draft to world. Games address surfaces by index, so every order here is part of the format. */
#include "compile/lower.h"

#include "base/number.h"
#include "base/text.h"
#include "compile/lower_steps.h"
#include "compile/validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

float re2d_six_digits(float value)
{
    if (fabsf(value) < 1e6F && value == (float)(int32_t)value)
        return value + 0.0F;
    char text[32];
    re2d_print(text, sizeof text, "%g", value);
    return (float)re2d_read_number(text, NULL);
}

/* For each draft cell, the first authored one with the same rectangle; and chains of the rest. */
static void find_twins(re2d_pool *pool, const re2d_world *draft, bool merge, int32_t *first,
                       int32_t *next)
{
    re2d_table rectangles = {0};
    int32_t *last = RE2D_NEW(pool, int32_t, draft->cells.count);
    float(*keys)[4] = re2d_alloc(pool, (size_t)draft->cells.count, sizeof *keys);
    for (int32_t i = 0; i < draft->cells.count; i++) {
        const re2d_cell *cell = &draft->cells.at[i];
        memcpy(keys[i], cell->at, sizeof cell->at);
        memcpy(keys[i] + 2, cell->size, sizeof cell->size);
        first[i] = merge && cell->kind == RE2D_CELL_AUTHORED
                       ? re2d_table_put(pool, &rectangles, keys[i], sizeof *keys, i)
                       : i;
        next[i] = -1;
        if (first[i] != i)
            next[last[first[i]]] = i;
        last[first[i]] = i;
    }
}

/* Returns where each draft cell went. */
static const int32_t *copy_cells(re2d_pool *pool, const re2d_world *draft, bool merge,
                                 re2d_world *world)
{
    int32_t *first = RE2D_NEW(pool, int32_t, draft->cells.count);
    int32_t *next = RE2D_NEW(pool, int32_t, draft->cells.count);
    int32_t *moved = RE2D_NEW(pool, int32_t, draft->cells.count);
    find_twins(pool, draft, merge, first, next);
    for (int32_t i = 0; i < draft->cells.count; i++) {
        if (first[i] != i)
            continue;
        re2d_add_cell(world, draft->cells.at[i]);
        for (int32_t twin = i; twin >= 0; twin = next[twin]) {
            const re2d_cell *cell = &draft->cells.at[twin];
            moved[twin] = world->cells.count - 1;
            for (int32_t k = 0; k < cell->span_count; k++)
                re2d_add_span(world, draft->spans.at[cell->first_span + k]);
        }
    }
    return moved;
}

static void copy_draft(const re2d_world *draft, bool merge, re2d_world *world)
{
    re2d_pool pool = {0};
    const int32_t *moved = copy_cells(&pool, draft, merge, world);
    RE2D_EACH (wall, draft->walls)
        re2d_add_wall(world, *wall);
    RE2D_EACH (opening, draft->openings)
        RE2D_PUSH(&world->pool, world->openings, *opening);
    RE2D_EACH (portal, draft->portals) {
        re2d_portal copy = *portal;
        for (int32_t side = 0; side < 2; side++) {
            const int32_t step = portal->cell[side] - draft->cells.count;
            copy.cell[side] = step >= 0 ? world->cells.count + step : moved[portal->cell[side]];
        }
        RE2D_PUSH(&world->pool, world->portals, copy);
    }
    RE2D_EACH (marker, draft->markers)
        RE2D_PUSH(&world->pool, world->markers, *marker);
    world->lighting = draft->lighting;
    memcpy(world->lamps, draft->lamps, sizeof world->lamps);
    re2d_pool_free(&pool);
}

static void keep_if_valid(re2d_pool *pool, re2d_table *taken, re2d_label *label, int32_t index)
{
    if (label->name && (strlen(label->name) > RE2D_MAX_NAME ||
                        re2d_table_put_text(pool, taken, label->name, index) != index))
        label->name = NULL;
}

/* The engine's compiler names as many cells as the source has, whatever merging put there. A
   made-up name that is too long or taken is left out, where it failed the bake. */
static void settle_names(const re2d_world *draft, re2d_world *world)
{
    re2d_pool pool = {0};
    re2d_table cells = {0};
    re2d_table walls = {0};
    re2d_table spans = {0};
    re2d_table portals = {0};
    for (int32_t i = 0; i < world->cells.count; i++) {
        re2d_label *label = &world->cells.at[i].label;
        label->name =
            i < draft->cells.count || world->cells.at[i].kind == RE2D_CELL_ROOM ? label->id : NULL;
        keep_if_valid(&pool, &cells, label, i);
    }
    for (int32_t i = 0; i < world->walls.count; i++)
        keep_if_valid(&pool, &walls, &world->walls.at[i].label, i);
    for (int32_t i = 0; i < world->spans.count; i++)
        keep_if_valid(&pool, &spans, &world->spans.at[i].label, i);
    for (int32_t i = 0; i < world->portals.count; i++)
        keep_if_valid(&pool, &portals, &world->portals.at[i].label, i);
    re2d_pool_free(&pool);
}

static void round_span_light(re2d_world *world)
{
    RE2D_EACH (span, world->spans) {
        span->ambient.level = re2d_six_digits(span->ambient.level);
        span->ambient.fog_density = re2d_six_digits(span->ambient.fog_density);
        span->ambient.fog_start = re2d_six_digits(span->ambient.fog_start);
    }
}

static void round_slopes_and_openings(re2d_world *world)
{
    RE2D_EACH (span, world->spans) {
        if (world->cells.at[span->cell].kind != RE2D_CELL_INCLINE)
            continue;
        for (int32_t axis = 0; axis < 2; axis++)
            span->floor.slope[axis] = re2d_six_digits(span->floor.slope[axis]);
    }
    RE2D_EACH (opening, world->openings) {
        if (world->portals.at[opening->portal].automatic)
            continue;
        opening->bottom = re2d_six_digits(opening->bottom);
        opening->top = re2d_six_digits(opening->top);
    }
}

static void build(const re2d_map *map, const re2d_world *draft, const re2d_compat_options *compat,
                  re2d_rounding rounding, bool weld, re2d_world *world, re2d_diags *diags)
{
    const bool stepped = compat->stepped;
    copy_draft(draft, !stepped, world);
    if (map->cut_walls)
        re2d_cut_walls(world, compat->engine_source ? NULL : diags);
    const int32_t walls_before_risers = world->walls.count;
    for (int32_t i = 0; i < map->inclines.count && world->cells.count <= RE2D_MAX_ITEMS; i++)
        re2d_add_incline(world, &map->inclines.at[i], stepped);
    if (weld) {
        re2d_weld_edges(world);
        re2d_trim_openings(world);
    }
    if (!stepped)
        re2d_add_automatic_portals(world, walls_before_risers, rounding, !compat->engine_source);
    /* Rounding light cannot make a world invalid, so it is always done. */
    round_span_light(world);
    if (rounding == RE2D_ENGINE_ROUNDING)
        round_slopes_and_openings(world);
}

/* There are no bytes of the engine's compiler to keep, so nothing is rounded. */
static bool lower_with_rooms(const re2d_map *map, const re2d_world *draft, re2d_world *world,
                             re2d_diags *diags)
{
    copy_draft(draft, true, world);
    if (map->cut_walls)
        re2d_cut_walls(world, diags);
    re2d_weld_edges(world);
    re2d_trim_openings(world);
    re2d_add_automatic_portals(world, world->walls.count, RE2D_NO_ROUNDING, true);
    if (!re2d_validate(world, false, diags) || !re2d_add_rooms(map, world, diags))
        return false;
    /* Written cells follow the rooms' edges, which may have moved by a rounding step. */
    if (draft->cells.count) {
        re2d_weld_edges(world);
        re2d_trim_openings(world);
    }
    round_span_light(world);
    world->player = map->player;
    settle_names(draft, world);
    return re2d_validate(world, false, diags);
}

bool re2d_lower(const re2d_map *map, const re2d_world *draft, const re2d_compat_options *compat,
                re2d_world *world, re2d_diags *diags)
{
    if (map->has_rooms)
        return lower_with_rooms(map, draft, world, diags);
    const int32_t before = diags->list.count;
    /* A map without bands, such as an export, is not one whose bytes the engine's compiler gives.
     */
    const re2d_rounding rounding = map->no_bands ? RE2D_NO_ROUNDING : compat->rounding;
    const bool weld = compat->rounding == RE2D_NO_ROUNDING;
    build(map, draft, compat, rounding, weld, world, diags);
    const int32_t built = diags->list.count;
    bool ok = re2d_validate(world, compat->stepped, diags);
    if (!weld && (!ok || diags->list.count > built)) {
        re2d_diags_cut(diags, before);
        re2d_world_free(world);
        build(map, draft, compat, RE2D_NO_ROUNDING, true, world, diags);
        ok = re2d_validate(world, compat->stepped, diags);
    }
    settle_names(draft, world);
    return ok;
}

bool re2d_lower_native(const re2d_map *map, re2d_world *draft, const re2d_compat_options *compat,
                       re2d_world *world, re2d_diags *diags)
{
    *world = *draft;
    *draft = (re2d_world){0};
    if (map->cut_walls)
        re2d_cut_walls(world, compat->engine_source ? NULL : diags);
    return re2d_validate(world, compat->stepped, diags);
}
