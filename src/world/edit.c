#include "world/derive.h"
#include "world/geometry.h"
#include "world/query.h"

static void update_gaps(re2d_world *world, const re2d_portal *portal)
{
    for (int32_t i = 0; i < portal->opening_count; i++)
        re2d_update_gap(world, portal->first_opening + i);
}

void re2d_set_portal_closed(re2d_world *world, int32_t portal, bool closed)
{
    world->portals.at[portal].closed = closed;
    update_gaps(world, &world->portals.at[portal]);
}

static bool covers_anothers_opening(const re2d_world *world, const re2d_portal *portal,
                                    int32_t span, re2d_range heights)
{
    const int32_t side = portal->cell[1] == world->spans.at[span].cell;
    for (int32_t i = 0; i < portal->opening_count; i++) {
        const re2d_opening *opening = &world->openings.at[portal->first_opening + i];
        if (opening->span[side] != span && heights.low < opening->top &&
            heights.high > opening->bottom)
            return true;
    }
    return false;
}

static const char *refusal(const re2d_world *world, int32_t index, const re2d_span *edited)
{
    const re2d_cell *cell = &world->cells.at[edited->cell];
    const int32_t *starts = &world->cell_portals.starts.at[edited->cell];
    if (edited->ceiling.base <= edited->floor.base ||
        re2d_least_headroom(&edited->floor, &edited->ceiling, cell) <= 0)
        return "the floor would reach the ceiling";
    if (starts[1] > starts[0] &&
        (re2d_is_sloped(&edited->floor) || re2d_is_sloped(&edited->ceiling)))
        return "a sloped span cannot move while its cell has a portal";
    for (int32_t i = starts[0]; i < starts[1]; i++)
        if (covers_anothers_opening(world, &world->portals.at[world->cell_portals.entries.at[i]],
                                    index, (re2d_range){edited->floor.base, edited->ceiling.base}))
            return "it would cover an opening of another span";
    for (int32_t other = cell->first_span; other < cell->first_span + cell->span_count; other++)
        if (other != index && !re2d_spans_are_apart(edited, &world->spans.at[other], cell))
            return "it would overlap another span of its cell";
    return NULL;
}

const char *re2d_set_heights(re2d_world *world, int32_t span, float bottom, float top)
{
    re2d_span edited = world->spans.at[span];
    edited.floor.base = bottom;
    edited.ceiling.base = top;
    const char *reason = refusal(world, span, &edited);
    if (reason)
        return reason;
    world->spans.at[span] = edited;
    const re2d_rows *rows = &world->cell_portals;
    for (int32_t i = rows->starts.at[edited.cell]; i < rows->starts.at[edited.cell + 1]; i++)
        update_gaps(world, &world->portals.at[rows->entries.at[i]]);
    return NULL;
}
