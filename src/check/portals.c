/* Where the portals lead, and those that previews or the engine's path finding cannot use. */
#include "base/sets.h"
#include "check/checker.h"

enum {
    /* Fewer between two cells are windows or arrow slits, not a slope's side. */
    ROW_OF_PORTALS = 8
};

static void report_unreachable(re2d_checker *c, int32_t span, int32_t spans)
{
    const re2d_label *label = &c->world->spans.at[span].label;
    const re2d_where where = RE2D_AT(label->origin, NULL);
    if (label->room) {
        re2d_report(c->diags, RE2D_D_ROOM_UNREACHABLE, where,
                    "no door leads from a player's spawn to room \"%s\"", label->room);
        re2d_hint(c->diags, "add a door or stairs to it, or a player's spawn in it");
    } else {
        re2d_report(c->diags, RE2D_D_ROOM_UNREACHABLE, where,
                    "no portal leads from a player's spawn to %s (a room of %d span%s)",
                    re2d_span_words(c, span), spans, spans == 1 ? "" : "s");
    }
}

/* Doors count as open, since a game can open them. */
void re2d_check_reach(re2d_checker *c)
{
    const re2d_world *world = c->world;
    int32_t *rooms = re2d_sets_new(&c->pool, world->spans.count);
    bool *reached = RE2D_NEW(&c->pool, bool, world->spans.count);
    int32_t *sizes = RE2D_NEW(&c->pool, int32_t, world->spans.count);
    bool any = false;
    RE2D_EACH (opening, world->openings)
        re2d_sets_join(rooms, opening->span[0], opening->span[1]);
    RE2D_EACH (marker, world->markers) {
        const int32_t span = re2d_marker_span(world, marker);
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
            report_unreachable(c, span, sizes[span]);
}

void re2d_check_mirrors(const re2d_world *world, re2d_diags *diags)
{
    for (int32_t i = 0; i < world->portals.count; i++) {
        const re2d_portal *portal = &world->portals.at[i];
        if (portal->flags & RE2D_PORTAL_MIRROR)
            re2d_report(diags, RE2D_D_MIRROR, RE2D_AT(portal->label.origin, "mirror"),
                        "%s is a mirror, but re2dbake draws it as %s",
                        re2d_describe(&diags->pool, "portal", &portal->label, i),
                        world->runtime == RE2D_RUNTIME_CURRENT ? "a sky portal"
                                                               : "an ordinary opening");
    }
}

static float portal_length(const re2d_portal *portal)
{
    const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
    return edge.high - edge.low;
}

/* The engine finds a path only through a portal as long as the body is wide. */
void re2d_check_narrow_portals(re2d_checker *c)
{
    const re2d_world *world = c->world;
    for (int32_t first = 0, end = 0; first < world->portals.count; first = end) {
        const re2d_portal *portal = &world->portals.at[first];
        float longest = 0;
        for (end = first;
             end < world->portals.count && world->portals.at[end].cell[0] == portal->cell[0] &&
             world->portals.at[end].cell[1] == portal->cell[1];
             end++)
            longest = RE2D_MAX(longest, portal_length(&world->portals.at[end]));
        if (!portal->automatic || end - first < ROW_OF_PORTALS || longest >= 2 * c->body.radius)
            continue;
        const int32_t slope =
            portal->cell[world->cells.at[portal->cell[0]].kind == RE2D_CELL_INCLINE ? 0 : 1];
        re2d_report(c->diags, RE2D_D_NARROW_PORTALS,
                    RE2D_AT(world->cells.at[slope].label.origin, NULL),
                    "%s meets %s through %d portals at most %g wide, which the engine's path "
                    "finding cannot use",
                    re2d_describe_cell(&c->pool, world, portal->cell[0]),
                    re2d_describe_cell(&c->pool, world, portal->cell[1]), end - first, longest);
    }
}
