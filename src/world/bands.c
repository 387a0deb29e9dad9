/* Adds the bands of the v6 target, which derive.h describes. */
#include "world/derive.h"
#include "world/geometry.h"

/* A rectangle in a portal's plane. */
typedef struct {
    re2d_range along;
    re2d_range up;
} panel;

typedef RE2D_LIST(panel) panels;

typedef struct {
    re2d_world *world;
    re2d_bands bands;
    re2d_pool pool;
    re2d_ints nearby;
    re2d_ranges covers;
    re2d_ranges gaps;
    re2d_ranges parts;
    re2d_box_tree portal_tree;
    re2d_ints portals;    /* near the one in hand */
    int32_t *first_bands; /* by portal */
    panels left;
} bander;

/* From the lowest floor to the highest ceiling of one of its cells, at the portal's ends. */
static re2d_range cell_height(const re2d_world *world, const re2d_portal *portal, int32_t side)
{
    re2d_range height = {INFINITY, -INFINITY};
    const re2d_cell *cell = &world->cells.at[portal->cell[side]];
    for (int32_t i = 0; i < cell->span_count; i++) {
        const re2d_span *span = &world->spans.at[cell->first_span + i];
        const float low = re2d_fused_range(&span->floor, cell, portal->from, portal->to).low;
        const float high = re2d_fused_range(&span->ceiling, cell, portal->from, portal->to).high;
        height = (re2d_range){RE2D_MIN(height.low, low), RE2D_MAX(height.high, high)};
    }
    return height;
}

static re2d_range portal_height(const re2d_world *world, const re2d_portal *portal)
{
    const re2d_range a = cell_height(world, portal, 0);
    const re2d_range b = cell_height(world, portal, 1);
    return (re2d_range){RE2D_MIN(a.low, b.low), RE2D_MAX(a.high, b.high)};
}

static bool covers_portal(const bander *b, const re2d_wall *wall, re2d_edge edge)
{
    re2d_range shared;
    if (!re2d_runs_along(wall->from, wall->to, edge, &shared) ||
        shared.low > edge.low + RE2D_EPSILON || shared.high < edge.high - RE2D_EPSILON)
        return false;
    const re2d_edge own = re2d_edge_between(wall->from, wall->to);
    const bool same_ends =
        own.low >= edge.low - RE2D_EPSILON && own.high <= edge.high + RE2D_EPSILON;
    return same_ends || (b->bands == RE2D_BANDS && re2d_wall_has(wall, RE2D_WALL_DRAWN));
}

static void add_band(re2d_world *world, const re2d_portal *portal, float bottom, float top)
{
    if (top - bottom <= RE2D_EPSILON)
        return;
    re2d_wall band = re2d_portal_wall(portal, bottom, top);
    band.label.id =
        portal->label.id ? re2d_format(&world->pool, "%s#band", portal->label.id) : NULL;
    re2d_add_wall(world, band);
}

static bool share(re2d_range a, re2d_range b)
{
    return RE2D_MIN(a.high, b.high) - RE2D_MAX(a.low, b.low) > RE2D_EPSILON;
}

static void keep_panel(bander *b, re2d_range along, re2d_range up)
{
    if (along.high - along.low > RE2D_EPSILON && up.high - up.low > RE2D_EPSILON)
        RE2D_PUSH(&b->pool, b->left, (panel){along, up});
}

/* Takes a wall's rectangle out of what is left of a band. Returns whether they met. */
static bool take_out(bander *b, re2d_edge edge, const re2d_wall *wall)
{
    re2d_range along;
    const re2d_range up = {wall->bottom, wall->top};
    bool met = false;
    if (!re2d_runs_along(wall->from, wall->to, edge, &along))
        return false;
    for (int32_t i = b->left.count - 1; i >= 0; i--) {
        const panel p = b->left.at[i];
        if (!share(p.along, along) || !share(p.up, up))
            continue;
        met = true;
        b->left.at[i] = b->left.at[--b->left.count];
        const re2d_range middle = {RE2D_MAX(p.along.low, along.low),
                                   RE2D_MIN(p.along.high, along.high)};
        keep_panel(b, (re2d_range){p.along.low, middle.low}, p.up);
        keep_panel(b, (re2d_range){middle.high, p.along.high}, p.up);
        keep_panel(b, middle, (re2d_range){p.up.low, up.low});
        keep_panel(b, middle, (re2d_range){up.high, p.up.high});
    }
    return met;
}

/* Returns whether any met what is left. */
static bool take_out_openings(bander *b, const re2d_portal *portal, re2d_edge edge)
{
    bool met = false;
    RE2D_EACH (index, b->portals) {
        const re2d_portal *other = &b->world->portals.at[*index];
        for (int32_t i = 0; other != portal && i < other->opening_count; i++) {
            const re2d_opening *opening = &b->world->openings.at[other->first_opening + i];
            const re2d_wall shape = re2d_portal_wall(other, opening->bottom, opening->top);
            met |= take_out(b, edge, &shape);
        }
    }
    return met;
}

static bool cut_panel(bander *b, const re2d_portal *portal, re2d_range up)
{
    const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
    b->left.count = 0;
    keep_panel(b, (re2d_range){edge.low, edge.high}, up);
    return take_out_openings(b, portal, edge);
}

/* Where portals lie over one another, a band goes round the others' openings, and round the walls
   and bands that are there already. */
static void add_band_among_others(bander *b, const re2d_portal *portal, re2d_range up)
{
    re2d_world *world = b->world;
    re2d_edge edge = re2d_edge_between(portal->from, portal->to);
    cut_panel(b, portal, up);
    RE2D_EACH (index, b->nearby)
        if (re2d_wall_has(&world->walls.at[*index], RE2D_WALL_DRAWN))
            take_out(b, edge, &world->walls.at[*index]);
    RE2D_EACH (index, b->portals)
        if (&world->portals.at[*index] < portal)
            for (int32_t i = b->first_bands[*index]; i < b->first_bands[*index + 1]; i++)
                take_out(b, edge, &world->walls.at[i]);
    RE2D_EACH (p, b->left) {
        re2d_portal part = *portal;
        edge.low = p->along.low;
        edge.high = p->along.high;
        re2d_edge_ends(edge, part.from, part.to);
        add_band(world, &part, p->up.low, p->up.high);
    }
}

/* The top of the walls on a short piece of the line; none if a portal is there. */
static float skyline_at(const bander *b, re2d_edge piece)
{
    const re2d_world *world = b->world;
    re2d_range shared;
    float top = -INFINITY;
    RE2D_EACH (index, b->portals) {
        const re2d_portal *other = &world->portals.at[*index];
        if (re2d_runs_along(other->from, other->to, piece, &shared) && shared.high > shared.low)
            return -INFINITY;
    }
    RE2D_EACH (index, b->nearby) {
        const re2d_wall *wall = &world->walls.at[*index];
        if (re2d_runs_along(wall->from, wall->to, piece, &shared) && shared.high > shared.low &&
            re2d_wall_has(wall, RE2D_WALL_DRAWN))
            top = RE2D_MAX(top, wall->top);
    }
    return top;
}

/* Where the walls beside a portal stop under the taller cell's ceiling, that is sky, and a band is
   no higher than they or the lower cell are. */
static float highest_band(const bander *b, const re2d_portal *portal)
{
    const float tops[] = {cell_height(b->world, portal, 0).high,
                          cell_height(b->world, portal, 1).high};
    const re2d_cell *taller = &b->world->cells.at[portal->cell[tops[1] > tops[0]]];
    const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
    float skyline = -INFINITY;
    if (edge.low > taller->at[edge.axis])
        skyline = skyline_at(b, (re2d_edge){edge.axis, edge.across, edge.low - 1, edge.low});
    if (edge.high < re2d_cell_end(taller, edge.axis))
        skyline = RE2D_MAX(
            skyline, skyline_at(b, (re2d_edge){edge.axis, edge.across, edge.high, edge.high + 1}));
    return skyline > -INFINITY ? RE2D_MAX(skyline, RE2D_MIN(tops[0], tops[1])) : INFINITY;
}

static void fill_gap(bander *b, const re2d_portal *portal, re2d_range gap)
{
    if (b->bands == RE2D_BANDS) {
        const float highest = highest_band(b, portal);
        if (highest < gap.high - RE2D_EPSILON)
            gap.high = highest;
        re2d_find_gaps(gap, &b->covers, &b->pool, &b->parts);
        const bool is_stacked = cut_panel(b, portal, portal_height(b->world, portal));
        RE2D_EACH (part, b->parts) {
            if (is_stacked)
                add_band_among_others(b, portal, *part);
            else
                add_band(b->world, portal, part->low, part->high);
        }
        return;
    }
    RE2D_EACH (cover, b->covers) {
        if (cover->high <= gap.low || cover->low >= gap.high)
            continue;
        add_band(b->world, portal, gap.low, cover->low);
        gap.low = cover->high;
    }
    add_band(b->world, portal, gap.low, gap.high);
}

void re2d_add_bands(re2d_world *world, re2d_bands bands)
{
    bander b = {.world = world, .bands = bands};
    const re2d_box_tree tree = re2d_wall_tree(&b.pool, world, world->authored_walls);
    b.portal_tree = re2d_portal_tree(&b.pool, world);
    b.first_bands = RE2D_NEW(&b.pool, int32_t, world->portals.count);
    RE2D_EACH (portal, world->portals) {
        b.first_bands[portal - world->portals.at] = world->walls.count;
        /* Rooms make all the walls that they need. */
        if (world->cells.at[portal->cell[0]].kind == RE2D_CELL_ROOM ||
            world->cells.at[portal->cell[1]].kind == RE2D_CELL_ROOM)
            continue;
        b.covers.count = 0;
        for (int32_t i = portal->first_opening; i < portal->first_opening + portal->opening_count;
             i++)
            RE2D_PUSH(&b.pool, b.covers,
                      (re2d_range){world->openings.at[i].bottom, world->openings.at[i].top});
        re2d_find_gaps(portal_height(world, portal), &b.covers, &b.pool, &b.gaps);
        const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
        re2d_box_tree_find(&tree, re2d_edge_box(edge), &b.pool, &b.nearby);
        re2d_box_tree_find(&b.portal_tree, re2d_edge_box(edge), &b.pool, &b.portals);
        b.covers.count = 0;
        RE2D_EACH (index, b.nearby) {
            const re2d_wall *wall = &world->walls.at[*index];
            if (covers_portal(&b, wall, edge))
                RE2D_PUSH(&b.pool, b.covers, (re2d_range){wall->bottom, wall->top});
        }
        RE2D_EACH (gap, b.gaps)
            fill_gap(&b, portal, *gap);
    }
    re2d_pool_free(&b.pool);
}
