/* A side of a span, less the walls and openings in it, is its holes. A hole is a leak only if it
   can be seen from where a player can be, which walls further inside may prevent. */
#include "check/check.h"
#include "check/codes.h"
#include "world/query.h"

/* A hole thinner than this shows no pixel. */
#define HAIRLINE 0.01
#define SEALS (RE2D_WALL_DRAWN | RE2D_WALL_COLLIDES | RE2D_WALL_SKY)

enum {
    MAX_EYES = 12
};

typedef struct {
    float at[MAX_EYES][3];
    int32_t count;
} eyes;

void re2d_cover_with_wall(re2d_pool *pool, re2d_pieces *pieces, re2d_edge edge,
                          const re2d_wall *wall)
{
    re2d_range along;
    if (!re2d_runs_along(wall->from, wall->to, edge, &along) || along.high <= along.low)
        return;
    const re2d_linear sides[] = {
        {1, 0, -along.low}, {-1, 0, along.high}, {0, 1, -wall->bottom}, {0, -1, wall->top}};
    for (int32_t i = pieces->count - 1; i >= 0; i--) {
        re2d_polygon rest[4];
        const int32_t count = re2d_polygon_subtract(&pieces->at[i], sides, 4, HAIRLINE, rest);
        if (count >= 0)
            pieces->at[i] = pieces->at[--pieces->count];
        for (int32_t k = 0; k < count; k++)
            RE2D_PUSH(pool, *pieces, rest[k]);
    }
}

static re2d_hit look(const re2d_world *world, const float from[3], const float to[3], float last)
{
    return re2d_trace(
        world, &(re2d_ray){{from[0], from[1], from[2]}, {to[0], to[1], to[2]}, 0, last, SEALS});
}

static void add_eye(const re2d_world *world, int32_t span, float x, float y, float h, eyes *found)
{
    const float at[] = {x, y, h};
    if (found->count == MAX_EYES || re2d_span_at(world, at) != span)
        return;
    for (int32_t axis = 0; axis < 3; axis++)
        found->at[found->count][axis] = at[axis];
    found->count++;
}

/* Just inside each doorway; then places in the room that a doorway sees, or any if it has none. */
static eyes find_eyes(const re2d_world *world, int32_t index)
{
    static const float places[][2] = {
        {0.5F, 0.51F}, {0.3F, 0.35F}, {0.7F, 0.65F}, {0.35F, 0.7F}, {0.65F, 0.3F}};
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    const re2d_rows *rows = &world->cell_portals;
    eyes found = {.count = 0};
    for (int32_t i = rows->starts.at[span->cell];
         i < rows->starts.at[span->cell + 1] && found.count < MAX_EYES - RE2D_COUNT(places); i++) {
        const re2d_portal *p = &world->portals.at[rows->entries.at[i]];
        for (const re2d_opening *o = &world->openings.at[p->first_opening];
             o < &world->openings.at[p->first_opening] + p->opening_count; o++)
            add_eye(world, index,
                    re2d_mix((p->from[0] + p->to[0]) / 2, cell->at[0] + cell->size[0] / 2, 0.05F),
                    re2d_mix((p->from[1] + p->to[1]) / 2, cell->at[1] + cell->size[1] / 2, 0.05F),
                    (o->bottom + o->top) / 2, &found);
    }
    for (int32_t i = 0; i < RE2D_COUNT(places); i++) {
        float at[3] = {cell->at[0] + cell->size[0] * places[i][0],
                       cell->at[1] + cell->size[1] * places[i][1]};
        at[2] =
            (re2d_plane_at(&span->floor, cell, at) + re2d_plane_at(&span->ceiling, cell, at)) / 2;
        bool seen = found.count == 0;
        for (int32_t k = 0; k < found.count && !seen; k++)
            seen = look(world, found.at[k], at, 1).surface < 0;
        if (seen)
            add_eye(world, index, at[0], at[1], at[2], &found);
    }
    return found;
}

/* Past the hole only walls that touch this cell are sure to be drawn. */
static bool shows_background(const re2d_world *world, int32_t span, const eyes *from,
                             const float point[3])
{
    const re2d_box cell = re2d_cell_box(re2d_span_cell(world, span));
    for (int32_t i = 0; i < from->count; i++) {
        const re2d_hit hit = look(world, from->at[i], point, 1000);
        if (hit.surface < 0)
            return true;
        const re2d_box box = re2d_surface_box(world, hit.surface);
        if (hit.fraction > 1 &&
            (hit.surface >= world->walls.count || !re2d_boxes_touch(&box, &cell)))
            return true;
    }
    return false;
}

static re2d_polygon side_of_span(const re2d_world *world, int32_t index, re2d_edge edge)
{
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    float ends[2][2];
    re2d_edge_ends(edge, ends[0], ends[1]);
    return (re2d_polygon){{edge.low, edge.high, edge.high, edge.low},
                          {re2d_plane_at(&span->floor, cell, ends[0]),
                           re2d_plane_at(&span->floor, cell, ends[1]),
                           re2d_plane_at(&span->ceiling, cell, ends[1]),
                           re2d_plane_at(&span->ceiling, cell, ends[0])},
                          4};
}

static void add_hole(re2d_leak *leak, const re2d_polygon *hole)
{
    for (int32_t i = 0; i < hole->count; i++) {
        leak->edge.low = RE2D_MIN(leak->edge.low, (float)hole->x[i]);
        leak->edge.high = RE2D_MAX(leak->edge.high, (float)hole->x[i]);
        leak->heights = (re2d_range){RE2D_MIN(leak->heights.low, (float)hole->y[i]),
                                     RE2D_MAX(leak->heights.high, (float)hole->y[i])};
    }
}

/* Under a sky ceiling, what is open above the top of a wall is the sky. */
static bool is_sky(const re2d_checker *c, int32_t span, const re2d_polygon *hole)
{
    double low = 0;
    double high = 0;
    re2d_polygon_range(hole, (re2d_linear){0, 1, 0}, &low, &high);
    const re2d_box box = re2d_span_box(c->world, span);
    return re2d_has_trait(c, re2d_floor_surface(c->world, span) + 1, RE2D_IS_SKY) &&
           high >= box.high[2] - HAIRLINE;
}

/* Beside a slope, openings climb in short level pieces and leave a chink under each. The room
   beyond shows in those, since the opening just above makes it visible. */
static bool is_chink(const re2d_world *world, int32_t span, int32_t beyond, re2d_edge edge,
                     const re2d_polygon *hole)
{
    double low = 0;
    double high = 0;
    re2d_polygon_range(hole, (re2d_linear){1, 0, 0}, &low, &high);
    const bool sloped = world->spans.at[span].floor.slope[edge.axis] != 0 ||
                        world->spans.at[beyond].floor.slope[edge.axis] != 0;
    return sloped && high - low <= RE2D_MAX(1, (edge.high - edge.low) / 256) + HAIRLINE;
}

static void report_leak(re2d_checker *c, const re2d_leak *leak, int32_t side, int32_t beyond)
{
    float from[2];
    float to[2];
    re2d_edge_ends(leak->edge, from, to);
    const re2d_where where = RE2D_AT(c->world->spans.at[leak->span].label.origin, NULL);
    const char *span = re2d_describe_span(&c->pool, c->world, leak->span);
    const char *place =
        re2d_format(&c->pool, "from [%g, %g] to [%g, %g], heights %g to %g", from[0], from[1],
                    to[0], to[1], leak->heights.low, leak->heights.high);
    RE2D_PUSH(&c->pool, c->leaks, *leak);
    if (!leak->meets_cell)
        re2d_report(c->diags, RE2D_D_LEAK, where,
                    "the background shows through the %s side of %s, %s", re2d_side_name(side),
                    span, place);
    else if (beyond < leak->span)
        re2d_report(c->diags, RE2D_D_CELLS_UNJOINED, where,
                    "%s meets %s with neither wall nor portal, %s", span,
                    re2d_describe_span(&c->pool, c->world, beyond), place);
}

static void check_side(re2d_checker *c, int32_t span, int32_t side, re2d_pieces *holes)
{
    const re2d_world *world = c->world;
    const re2d_edge edge = re2d_cell_side(re2d_span_cell(world, span), side);
    holes->count = 0;
    RE2D_PUSH(&c->pool, *holes, side_of_span(world, span, edge));
    for (int32_t i = world->span_walls.starts.at[span];
         i < world->span_walls.starts.at[span + 1] && holes->count; i++) {
        const re2d_wall *wall = &world->walls.at[world->span_walls.entries.at[i]];
        if (re2d_wall_has(wall, SEALS))
            re2d_cover_with_wall(&c->pool, holes, edge, wall);
    }
    if (holes->count == 0)
        return;
    const eyes from = find_eyes(world, span);
    const re2d_leak none = {
        {edge.axis, edge.across, INFINITY, -INFINITY}, {INFINITY, -INFINITY}, span, false};
    re2d_leak leaks[] = {none, none};
    int32_t neighbour = -1;
    RE2D_EACH (hole, *holes) {
        double along = 0;
        double h = 0;
        re2d_polygon_middle(hole, &along, &h);
        float point[3] = {0, 0, (float)h};
        point[edge.axis] = (float)along;
        point[1 - edge.axis] = edge.across + (side % 2 ? 1.0F : -1.0F) *
                                                 (2 * RE2D_EPSILON + fabsf(edge.across) * 1e-6F);
        const int32_t beyond = re2d_span_at(world, point);
        if ((beyond < 0 ? is_sky(c, span, hole) : is_chink(world, span, beyond, edge, hole)) ||
            !shows_background(world, span, &from, point))
            continue;
        add_hole(&leaks[beyond >= 0], hole);
        neighbour = beyond >= 0 && (neighbour < 0 || beyond < neighbour) ? beyond : neighbour;
    }
    leaks[1].meets_cell = true;
    for (int32_t i = 0; i < 2; i++)
        if (leaks[i].edge.low <= leaks[i].edge.high)
            report_leak(c, &leaks[i], side, neighbour);
}

void re2d_check_leaks(re2d_checker *c)
{
    re2d_pieces holes = {0};
    for (int32_t i = 0; i < 4 * c->world->spans.count; i++)
        check_side(c, i / 4, i % 4, &holes);
}
