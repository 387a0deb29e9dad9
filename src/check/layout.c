#include "base/sets.h"
#include "check/check.h"
#include "check/codes.h"
#include "world/face.h"
#include "world/query.h"

/* Jambs, sills and railings may stand in an opening; past this share of it, it is walled up. */
#define WALLED_UP 0.75

static const char *surface_text(re2d_checker *c, int32_t surface)
{
    return re2d_describe_surface(&c->pool, c->world, surface);
}

static bool is_plain_wall(const re2d_checker *c, int32_t surface)
{
    const re2d_wall *wall = surface < c->world->walls.count ? &c->world->walls.at[surface] : NULL;
    return wall && wall->opening < 0 && re2d_wall_has(wall, RE2D_WALL_DRAWN) &&
           !re2d_has_trait(c, surface, RE2D_IS_SEE_THROUGH);
}

static void check_opening(re2d_checker *c, const re2d_opening *opening, re2d_ints *near,
                          re2d_pieces *open)
{
    const re2d_portal *portal = &c->world->portals.at[opening->portal];
    const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
    const double whole = ((double)edge.high - edge.low) * ((double)opening->top - opening->bottom);
    open->count = 0;
    RE2D_PUSH(&c->pool, *open,
              re2d_polygon_rect(edge.low, opening->bottom, edge.high, opening->top));
    re2d_box_tree_find(&c->world->surface_tree, re2d_edge_box(edge), &c->pool, near);
    RE2D_EACH (surface, *near) {
        if (!is_plain_wall(c, *surface))
            continue;
        re2d_cover_with_wall(&c->pool, open, edge, &c->world->walls.at[*surface]);
        double left = 0;
        RE2D_EACH (piece, *open)
            left += re2d_polygon_area(piece);
        if (left >= (1 - WALLED_UP) * whole)
            continue;
        re2d_report(c->diags, RE2D_D_WALL_ACROSS_PORTAL,
                    RE2D_AT(c->world->walls.at[*surface].label.origin, NULL),
                    "%s stands across the opening from %g to %g of %s", surface_text(c, *surface),
                    opening->bottom, opening->top,
                    re2d_describe(&c->pool, "portal", &portal->label, opening->portal));
        return;
    }
}

static bool is_seen_from_a_span(const re2d_world *world, const re2d_face *face, double s, double r)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        const re2d_vec p = re2d_along(re2d_face_point(face, s, r), face->normal, side * 0.05);
        if (re2d_span_at(world, (const float[]){(float)p.x, (float)p.y, (float)p.h}) >= 0)
            return true;
    }
    return false;
}

/* Walls equal in both ends and both heights tie dependably; any other overlap speckles. */
static bool flickers(const re2d_world *world, const re2d_face *face, int32_t surface, int32_t other)
{
    const re2d_wall *a = &world->walls.at[surface];
    const re2d_wall *b = &world->walls.at[other];
    re2d_vec corners[4];
    re2d_upright_corners(b->from, b->to, b->bottom, b->top, corners);
    if (!re2d_in_plane(face, corners, RE2D_EPSILON))
        return false;
    if (a->from[0] == b->from[0] && a->from[1] == b->from[1] && a->to[0] == b->to[0] &&
        a->to[1] == b->to[1] && a->bottom == b->bottom && a->top == b->top)
        return false;
    const re2d_polygon own = re2d_face_polygon(face, face->corners);
    const re2d_polygon its = re2d_face_polygon(face, corners);
    const double s[] = {RE2D_MAX(0, RE2D_MIN(its.x[0], its.x[1])),
                        RE2D_MIN(own.x[2], RE2D_MAX(its.x[0], its.x[1]))};
    const double r[] = {RE2D_MAX(0, its.y[0]), RE2D_MIN(own.y[2], its.y[2])};
    for (int32_t i = 1; i < 10 && s[1] - s[0] > 0.01 && r[1] - r[0] > 0.01; i += 2)
        if (is_seen_from_a_span(world, face, s[0] + (s[1] - s[0]) * i / 10,
                                r[0] + (r[1] - r[0]) * i / 10))
            return true;
    return false;
}

static void check_overlaps(re2d_checker *c, int32_t surface, re2d_ints *near)
{
    const re2d_face face = re2d_surface_face(c->world, surface);
    re2d_box_tree_find(&c->world->surface_tree,
                       re2d_box_grown(re2d_surface_box(c->world, surface), RE2D_EPSILON), &c->pool,
                       near);
    for (int32_t i = 0; i < near->count && near->at[i] < surface; i++) {
        if (!is_plain_wall(c, near->at[i]) || !flickers(c->world, &face, surface, near->at[i]))
            continue;
        re2d_report(c->diags, RE2D_D_COPLANAR_OVERLAP,
                    RE2D_AT(c->world->walls.at[surface].label.origin, NULL),
                    "%s overlaps %s in one plane, and will flicker", surface_text(c, surface),
                    surface_text(c, near->at[i]));
        return;
    }
}

/* A spawn's height is often left at 0, so one under every floor counts as on the first. */
static int32_t span_of_marker(const re2d_world *world, const re2d_marker *marker)
{
    const int32_t cell = re2d_cell_at(world, marker->at);
    const int32_t span = re2d_find_support(world, marker->at, RE2D_EPSILON, 1).span;
    return span >= 0 || cell < 0 ? span : world->cells.at[cell].first_span;
}

/* Doors count as open, since a game can open them. */
static void check_reach(re2d_checker *c)
{
    const re2d_world *world = c->world;
    int32_t *rooms = re2d_sets_new(&c->pool, world->spans.count);
    bool *reached = RE2D_NEW(&c->pool, bool, world->spans.count);
    int32_t *sizes = RE2D_NEW(&c->pool, int32_t, world->spans.count);
    bool any = false;
    RE2D_EACH (opening, world->openings)
        re2d_sets_join(rooms, opening->span[0], opening->span[1]);
    RE2D_EACH (marker, world->markers) {
        const int32_t span = span_of_marker(world, marker);
        if (marker->kind == RE2D_MARKER_CAMERA)
            continue;
        if (span < 0)
            re2d_report(c->diags, RE2D_D_SPAWN_OUTSIDE, RE2D_AT(marker->label.origin, NULL),
                        "spawn \"%s\" is in no cell", marker->label.id ? marker->label.id : "");
        if (span < 0 || marker->kind != RE2D_MARKER_PLAYER)
            continue;
        reached[re2d_set_of(rooms, span)] = true;
        any = true;
    }
    for (int32_t span = 0; span < world->spans.count; span++)
        sizes[re2d_set_of(rooms, span)]++;
    for (int32_t span = 0; any && span < world->spans.count; span++)
        if (sizes[span] && !reached[span])
            re2d_report(c->diags, RE2D_D_ROOM_UNREACHABLE,
                        RE2D_AT(world->spans.at[span].label.origin, NULL),
                        "no portal leads from a player's spawn to %s (a room of %d span%s)",
                        re2d_describe_span(&c->pool, world, span), sizes[span],
                        sizes[span] == 1 ? "" : "s");
}

void re2d_measure_tables(const re2d_world *world, re2d_table_use uses[RE2D_LIMITED_TABLES])
{
    int32_t casters = 0;
    for (int32_t slot = 0; slot < RE2D_LAMP_SLOTS; slot++)
        casters += re2d_lamp_is_on(&world->lamps[slot]) && world->lamps[slot].shadow;
    const re2d_table_use all[] = {
        {"cells", world->cells.count, RE2D_MAX_ITEMS},
        {"spans", world->spans.count, RE2D_MAX_ITEMS},
        {"walls", world->walls.count, RE2D_MAX_ITEMS},
        {"portals", world->portals.count, RE2D_MAX_ITEMS},
        {"openings", world->openings.count, RE2D_MAX_ITEMS},
        {"spanWallRefs", world->span_walls.entries.count, RE2D_MAX_SPAN_WALLS},
        {"lights", re2d_lamp_count(world), RE2D_LAMP_SLOTS},
        {"shadowLights", casters, RE2D_CASTERS}};
    for (int32_t i = 0; i < RE2D_LIMITED_TABLES; i++)
        uses[i] = all[i];
}

void re2d_check_layout(re2d_checker *c)
{
    const re2d_world *world = c->world;
    re2d_ints near = {0};
    re2d_pieces pieces = {0};
    RE2D_EACH (opening, world->openings)
        check_opening(c, opening, &near, &pieces);
    for (int32_t wall = 0; wall < world->walls.count; wall++)
        if (is_plain_wall(c, wall))
            check_overlaps(c, wall, &near);
    check_reach(c);
    re2d_table_use uses[RE2D_LIMITED_TABLES];
    re2d_measure_tables(world, uses);
    /* Shadow lamps, the last, have a warning of their own for each that is over. */
    for (int32_t i = 0; i < RE2D_LIMITED_TABLES - 1; i++)
        if (uses[i].used > uses[i].limit / 10 * 9)
            re2d_report(c->diags, RE2D_D_NEAR_LIMIT, RE2D_NOWHERE,
                        "%s: %d of the engine's %d are used", uses[i].name, uses[i].used,
                        uses[i].limit);
}
