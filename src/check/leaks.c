/* A side of a span, less the walls and openings in it, is its holes. A hole is a leak only if it
   can be seen from where a player can be, which walls further inside may prevent. */
#include "check/checker.h"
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

/* Holes are reported in this order. */
typedef enum {
    AT_WALKING_HEIGHT,
    HIGHER_UP,
    OVER_THE_WALLS, /* from above head height right up to the ceiling, as where sky is meant */
} hole_kind;

/* The holes of one kind in one side of a span. */
typedef struct {
    re2d_edge edge;
    re2d_range heights;
    int32_t span;
    int32_t side;
    int32_t beyond; /* the first span that they open into, or -1 */
    hole_kind kind;
    bool is_excused; /* by a sky, which does not make a hole at walking height harmless */
} leak;

typedef RE2D_LIST(leak) leak_list;

void re2d_cover_with_wall(re2d_pool *pool, re2d_holes *holes, re2d_edge edge, const re2d_wall *wall)
{
    re2d_range along;
    if (!re2d_runs_along(wall->from, wall->to, edge, &along) || along.high <= along.low)
        return;
    const re2d_linear sides[] = {
        {1, 0, -along.low}, {-1, 0, along.high}, {0, 1, -wall->bottom}, {0, -1, wall->top}};
    for (int32_t i = holes->count - 1; i >= 0; i--) {
        re2d_polygon rest[4];
        const int32_t count = re2d_polygon_subtract(&holes->at[i], sides, 4, HAIRLINE, rest);
        if (count >= 0)
            holes->at[i] = holes->at[--holes->count];
        for (int32_t k = 0; k < count; k++)
            RE2D_PUSH(pool, *holes, rest[k]);
    }
}

static re2d_hit first_seen(const re2d_world *world, const float from[3], const float to[3],
                           float last)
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
            seen = first_seen(world, found.at[k], at, 1).surface < 0;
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
        const re2d_hit hit = first_seen(world, from->at[i], point, 1000);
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

static bool reaches_the_ceiling(const re2d_world *world, int32_t span, const re2d_polygon *hole)
{
    double low = 0;
    double high = 0;
    re2d_polygon_range(hole, (re2d_linear){0, 1, 0}, &low, &high);
    return high >= re2d_span_box(world, span).high[2] - HAIRLINE;
}

/* A room with its own sky has walls as low as its author says, so there only a hole that can be
   stepped through counts. */
static bool is_at_walking_height(const re2d_checker *c, int32_t span, re2d_edge edge,
                                 const re2d_polygon *hole)
{
    const re2d_span *s = &c->world->spans.at[span];
    const float limit = s->sky ? c->body.step : c->body.height;
    for (int32_t i = 0; i < hole->count; i++) {
        float at[2];
        at[edge.axis] = (float)hole->x[i];
        at[1 - edge.axis] = edge.across;
        if (hole->y[i] < re2d_plane_at(&s->floor, re2d_span_cell(c->world, span), at) + limit)
            return true;
    }
    return false;
}

/* Fills in what the hole opens into and its kind. Returns false if it does no harm. */
static bool judge_hole(const re2d_checker *c, const eyes *from, const re2d_polygon *hole,
                       leak *found)
{
    const re2d_world *world = c->world;
    const re2d_edge edge = found->edge;
    double along = 0;
    double h = 0;
    re2d_polygon_middle(hole, &along, &h);
    float point[3] = {0, 0, (float)h};
    point[edge.axis] = (float)along;
    point[1 - edge.axis] = edge.across + (found->side % 2 ? 1.0F : -1.0F) *
                                             (2 * RE2D_EPSILON + fabsf(edge.across) * 1e-6F);
    found->beyond = re2d_span_at(world, point);
    const bool may_be_sky = found->beyond < 0 && reaches_the_ceiling(world, found->span, hole);
    const bool has_sky = c->scene->styles[re2d_floor_surface(world, found->span) + 1].sky ||
                         world->spans.at[found->span].sky;
    found->kind = may_be_sky ? OVER_THE_WALLS : HIGHER_UP;
    if (is_at_walking_height(c, found->span, edge, hole))
        found->kind = AT_WALKING_HEIGHT;
    /* Silencing LEAK is the other way of saying that sky is meant. */
    const re2d_check_options *options = c->options;
    found->is_excused =
        may_be_sky &&
        (has_sky || (options->is_silenced &&
                     options->is_silenced(options->context,
                                          world->spans.at[found->span].label.origin, RE2D_D_LEAK)));
    if (found->is_excused && found->kind != AT_WALKING_HEIGHT)
        return false;
    if (found->beyond >= 0 && is_chink(world, found->span, found->beyond, edge, hole))
        return false;
    return shows_background(world, found->span, from, point);
}

/* Widens the leak of its sort among those from `first` on, or adds one. */
static void add_hole(re2d_checker *c, leak_list *leaks, int32_t first, leak found,
                     const re2d_polygon *hole)
{
    int32_t index = first;
    while (index < leaks->count && (leaks->at[index].kind != found.kind ||
                                    leaks->at[index].is_excused != found.is_excused ||
                                    (leaks->at[index].beyond < 0) != (found.beyond < 0)))
        index++;
    found.edge.low = found.heights.low = INFINITY;
    found.edge.high = found.heights.high = -INFINITY;
    if (index == leaks->count)
        RE2D_PUSH(&c->pool, *leaks, found);
    leak *l = &leaks->at[index];
    l->beyond = RE2D_MIN(l->beyond, found.beyond);
    for (int32_t i = 0; i < hole->count; i++) {
        l->edge.low = RE2D_MIN(l->edge.low, (float)hole->x[i]);
        l->edge.high = RE2D_MAX(l->edge.high, (float)hole->x[i]);
        l->heights = (re2d_range){RE2D_MIN(l->heights.low, (float)hole->y[i]),
                                  RE2D_MAX(l->heights.high, (float)hole->y[i])};
    }
}

static void check_side(re2d_checker *c, int32_t span, int32_t side, re2d_holes *holes,
                       leak_list *leaks)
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
    const int32_t first = leaks->count;
    RE2D_EACH (hole, *holes) {
        leak found = {.edge = edge, .span = span, .side = side};
        if (judge_hole(c, &from, hole, &found))
            add_hole(c, leaks, first, found, hole);
    }
}

static const char *describe_place(re2d_checker *c, const leak *l)
{
    float from[2];
    float to[2];
    re2d_edge_ends(l->edge, from, to);
    return re2d_format(&c->pool, "from [%g, %g] to [%g, %g], heights %g to %g", from[0], from[1],
                       to[0], to[1], l->heights.low, l->heights.high);
}

static void report_leak(re2d_checker *c, const leak *l)
{
    const re2d_where where = RE2D_AT(c->world->spans.at[l->span].label.origin, NULL);
    const char *span = re2d_span_words(c, l->span);
    re2d_mark_edge(c, l->edge,
                   re2d_format(&c->pool, "%s %g..%g", l->beyond >= 0 ? "unjoined" : "leak",
                               l->heights.low, l->heights.high));
    if (l->is_excused) {
        re2d_report(c->diags, RE2D_D_WALL_MISSING, where,
                    "the %s side of %s is open at walking height, %s", re2d_side_name(l->side),
                    span, describe_place(c, l));
    } else if (l->beyond < 0) {
        re2d_report(c->diags, RE2D_D_LEAK, where,
                    "the background shows through the %s side of %s, %s", re2d_side_name(l->side),
                    span, describe_place(c, l));
        if (l->kind == AT_WALKING_HEIGHT)
            re2d_hint(c->diags, "close it with a wall: it is at walking height");
    } else if (l->beyond < l->span) {
        re2d_report(c->diags, RE2D_D_CELLS_UNJOINED, where,
                    "%s meets %s with neither wall nor portal, %s", span,
                    re2d_span_words(c, l->beyond), describe_place(c, l));
    }
}

/* The one that starts lowest stands for them all, as the likeliest to be a mistake. */
static void report_open_sky(re2d_checker *c, const leak_list *leaks)
{
    const leak *lowest = NULL;
    int32_t count = 0;
    RE2D_EACH (l, *leaks) {
        if (l->kind != OVER_THE_WALLS)
            continue;
        count++;
        if (!lowest || l->heights.low < lowest->heights.low)
            lowest = l;
    }
    if (!lowest)
        return;
    report_leak(c, lowest);
    if (count == 1)
        return;
    re2d_latest(c->diags)->message = re2d_format(
        &c->diags->pool,
        "the background shows over the walls of %d sides; the lowest is the %s side of %s, %s",
        count, re2d_side_name(lowest->side), re2d_span_words(c, lowest->span),
        describe_place(c, lowest));
    re2d_hint(c->diags, "if that is sky, check a scene that makes these ceilings sky; if not, "
                        "raise the walls, which the picture marks");
    RE2D_EACH (l, *leaks)
        if (l->kind == OVER_THE_WALLS && l != lowest)
            re2d_mark_edge(c, l->edge, NULL);
}

void re2d_check_leaks(re2d_checker *c)
{
    re2d_holes holes = {0};
    leak_list leaks = {0};
    for (int32_t span = 0; span < c->world->spans.count; span++)
        for (int32_t side = 0; side < 4; side++)
            check_side(c, span, side, &holes, &leaks);
    for (hole_kind kind = AT_WALKING_HEIGHT; kind < OVER_THE_WALLS; kind++)
        RE2D_EACH (l, leaks)
            if (l->kind == kind)
                report_leak(c, l);
    report_open_sky(c, &leaks);
}
