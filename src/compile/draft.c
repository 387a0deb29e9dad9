/* Games address surfaces by index, so the order in which the draft is filled is part of the format:
   written cells, then the brushes'; written walls, polygon outlines, then the brushes'; written
   portals, then the brushes'. */
#include "compile/draft.h"

#include "base/text.h"
#include "compile/polygon_cell.h"
#include "world/codes.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A suggestion compares a name with every other, so only the first errors get one. */
enum {
    ERRORS_WITH_SUGGESTIONS = 20
};

typedef struct {
    const re2d_map *map;
    re2d_world *draft;
    re2d_diags *diags;
    re2d_pool pool;
    int32_t *cell_of;     /* where each of the map's cells starts in the draft, or -1 */
    re2d_table written;   /* the ids of the map's cells, those with errors too */
    re2d_table cell_ids;  /* of the draft's cells */
    re2d_texts all_names; /* the same, in order */
    re2d_table inclines;  /* by id */
    int32_t *first_step;  /* of each, counting the steps of all */
} drafter;

static void add_cells_and_walls(drafter *d)
{
    const re2d_map *map = d->map;
    re2d_world outlines = {0};
    d->cell_of = RE2D_NEW(&d->pool, int32_t, map->cells.count);
    for (int32_t i = 0; i < map->cells.count; i++) {
        const re2d_map_cell *written = &map->cells.at[i];
        const re2d_cell *cell = &written->cell;
        /* Past the limit the world is refused anyway, and polygons could fill the memory. */
        const bool kept = !written->has_errors && d->draft->spans.count <= RE2D_MAX_ITEMS;
        d->cell_of[i] = kept ? d->draft->cells.count : -1;
        if (!kept)
            continue;
        assert(cell->first_span + cell->span_count <= map->spans.count);
        if (written->outline.count) {
            re2d_add_polygon_cell(map, written, d->draft, &outlines, d->diags);
            continue;
        }
        re2d_add_cell(d->draft, *cell);
        for (int32_t k = 0; k < cell->span_count; k++)
            re2d_add_span(d->draft, map->spans.at[cell->first_span + k]);
    }
    RE2D_EACH (wall, map->walls)
        re2d_add_wall(d->draft, *wall);
    RE2D_EACH (wall, outlines.walls)
        re2d_add_wall(d->draft, *wall);
    re2d_world_free(&outlines);
}

static void index_cell_ids(drafter *d)
{
    RE2D_EACH (written, d->map->cells)
        if (written->cell.label.id)
            re2d_table_put_text(&d->pool, &d->written, written->cell.label.id, 0);
    for (int32_t i = 0; i < d->draft->cells.count; i++) {
        const char *id = d->draft->cells.at[i].label.id;
        if (id)
            re2d_table_put_text(&d->pool, &d->cell_ids, id, i);
        RE2D_PUSH(&d->pool, d->all_names, id);
    }
}

static void index_inclines(drafter *d)
{
    d->first_step = RE2D_NEW(&d->pool, int32_t, d->map->inclines.count + 1);
    for (int32_t i = 0; i < d->map->inclines.count; i++) {
        const re2d_incline *incline = &d->map->inclines.at[i];
        re2d_table_put_text(&d->pool, &d->inclines, incline->cell.label.id, i);
        d->first_step[i + 1] = d->first_step[i] + (incline->is_slope ? 1 : incline->steps);
    }
}

/* A slope, or a step as ID#N; stairs alone mean the step that the portal lies at. Returns its
   number among all steps, or -1. */
static int32_t find_step(drafter *d, const re2d_portal *portal, const char *id)
{
    const char *hash = strrchr(id, '#');
    const int32_t whole = re2d_table_get_text(&d->inclines, id);
    const int32_t index =
        whole >= 0 || !hash
            ? whole
            : re2d_table_get_text(&d->inclines, re2d_text_n(&d->pool, id, (size_t)(hash - id)));
    if (index < 0)
        return -1;
    const re2d_incline *incline = &d->map->inclines.at[index];
    const int32_t steps = d->first_step[index + 1] - d->first_step[index];
    if (whole < 0) {
        char *end = NULL;
        const int64_t step = strtoll(hash + 1, &end, 10);
        const bool exists = end > hash + 1 && !*end && step >= 0 && step < steps;
        return exists ? d->first_step[index] + (int32_t)step : -1;
    }
    const int32_t axis = incline->axis;
    const float along = (portal->from[axis] + portal->to[axis]) / 2 - incline->cell.at[axis];
    const int32_t place =
        re2d_floor_in(along / incline->cell.size[axis] * (float)steps, 0, steps - 1);
    return d->first_step[index] + (incline->direction > 0 ? place : steps - 1 - place);
}

static int32_t find_cell_by_index(const drafter *d, int32_t index, re2d_where where)
{
    if (index < d->map->cells.count)
        return d->cell_of[index];
    re2d_report(d->diags, RE2D_D_PORTAL_CELL, where, "there is no cell %d; the world has %d", index,
                d->map->cells.count);
    return -1;
}

static int32_t find_cell_by_id(drafter *d, const re2d_portal *portal, const char *id,
                               re2d_where where)
{
    const int32_t cell = re2d_table_get_text(&d->cell_ids, id);
    if (cell >= 0)
        return cell;
    const int32_t step = find_step(d, portal, id);
    if (step >= 0)
        return d->draft->cells.count + step;
    const char *name = re2d_describe(&d->pool, "portal", &portal->label, d->draft->portals.count);
    if (re2d_table_get_text(&d->cell_ids, re2d_format(&d->pool, "%s#0", id)) >= 0) {
        re2d_report(d->diags, RE2D_D_PORTAL_CELL, where,
                    "%s: cell \"%s\" is a polygon, cut into rectangles", name, id);
        re2d_hint(
            d->diags,
            "name one of them, such as \"%s#0\", and set \"cutWalls\": true to open the outline",
            id);
    } else if (re2d_table_get_text(&d->written, id) < 0) {
        re2d_report(d->diags, RE2D_D_PORTAL_CELL, where, "%s: there is no cell \"%s\"", name, id);
        if (d->map->has_rooms)
            re2d_hint(d->diags,
                      "name a cell from \"cells\"; rooms, stairs and slopes take \"doors\"");
        if (d->diags->errors < ERRORS_WITH_SUGGESTIONS)
            re2d_suggest(d->diags, id, d->all_names.at, d->all_names.count);
    }
    return -1;
}

static void copy_portal(re2d_world *draft, re2d_portal portal, const re2d_opening *openings)
{
    re2d_add_portal(draft, portal);
    for (int32_t i = portal.first_opening; i < portal.first_opening + portal.opening_count; i++)
        re2d_add_opening(draft, openings[i].bottom, openings[i].top, openings[i].origin);
}

static void add_written_portal(drafter *d, const re2d_map_portal *written)
{
    re2d_portal portal = written->portal;
    for (int32_t side = 0; side < 2; side++) {
        const char *id = written->cell_id[side];
        const re2d_where where = RE2D_AT(portal.label.origin, side == 0 ? "cellA" : "cellB");
        portal.cell[side] = id ? find_cell_by_id(d, &portal, id, where)
                               : find_cell_by_index(d, portal.cell[side], where);
    }
    if (portal.cell[0] >= 0 && portal.cell[1] >= 0)
        copy_portal(d->draft, portal, d->map->openings.at);
}

/* Written portals come before the brushes' own, but may name brush cells. */
static void add_portals(drafter *d)
{
    re2d_world *draft = d->draft;
    const int32_t brush_portal_count = draft->portals.count;
    const re2d_portal *brush_portals =
        re2d_copy(&d->pool, draft->portals.at, (size_t)brush_portal_count * sizeof(re2d_portal));
    const re2d_opening *brush_openings = re2d_copy(
        &d->pool, draft->openings.at, (size_t)draft->openings.count * sizeof(re2d_opening));
    draft->portals.count = 0;
    draft->openings.count = 0;
    if (!d->map->native)
        index_cell_ids(d);
    RE2D_EACH (written, d->map->portals)
        add_written_portal(d, written);
    for (int32_t i = 0; i < brush_portal_count; i++)
        copy_portal(draft, brush_portals[i], brush_openings);
}

static void add_lamps_and_markers(const re2d_map *map, re2d_world *draft)
{
    assert(map->lamps.count <= RE2D_LAMP_SLOTS);
    draft->lighting = map->lighting;
    for (int32_t slot = 0; slot < map->lamps.count; slot++)
        draft->lamps[slot] = map->lamps.at[slot];
    RE2D_EACH (marker, map->markers)
        RE2D_PUSH(&draft->pool, draft->markers, *marker);
}

void re2d_make_draft(const re2d_map *map, bool engine_source, re2d_world *draft,
                     re2d_brush_yield *brushes, re2d_diags *diags)
{
    drafter d = {.map = map, .draft = draft, .diags = diags};
    add_cells_and_walls(&d);
    const bool has_brushes = map->brushwork.brushes.count && !map->brushwork.has_errors;
    if (has_brushes && re2d_compile_brushes(&map->brushwork, draft, brushes, diags) &&
        !engine_source)
        re2d_note_carved_brushes(&map->brushwork, diags);
    if (!engine_source && !map->has_rooms)
        index_inclines(&d);
    add_portals(&d);
    add_lamps_and_markers(map, draft);
    re2d_pool_free(&d.pool);
}
