/* The list of checks, and the words and marks that they share. */
#include "check/checker.h"
#include "world/query.h"

/* What the checks that need a body assume of a map with no player. */
static const re2d_player usual_player = {.radius = 16, .height = 56, .step = 24};

re2d_findings re2d_check_scene(re2d_pool *pool, const re2d_scene *scene,
                               const re2d_check_options *options, re2d_diags *diags)
{
    const re2d_player player = options->player.radius > 0 ? options->player : scene->world->player;
    const int32_t first = diags->list.count;
    re2d_checker c = {.scene = scene,
                      .world = scene->world,
                      .options = options,
                      .body = player.radius > 0 ? player : usual_player,
                      .diags = diags,
                      .results = pool,
                      .findings.player = player};
    re2d_check_leaks(&c);
    re2d_check_buried(&c);
    if (player.radius > 0)
        re2d_check_walk(&c);
    re2d_check_walls(&c);
    re2d_check_reach(&c);
    re2d_check_limits(&c);
    re2d_check_lamps(&c);
    re2d_check_bleed(&c);
    re2d_check_scenery(&c);
    re2d_check_mirrors(c.world, diags);
    re2d_check_narrow_portals(&c);
    for (int32_t i = first; options->heed_advice && i < diags->list.count; i++)
        if (diags->list.at[i].code->is_advice)
            re2d_set_severity(diags, &diags->list.at[i], RE2D_WARNING);
    re2d_pool_free(&c.pool);
    return c.findings;
}

bool re2d_is_see_through(const re2d_checker *c, int32_t surface)
{
    const re2d_material *material = c->scene->styles[surface].material;
    return material && material->blend != RE2D_BLEND_OPAQUE;
}

bool re2d_is_plain_wall(const re2d_checker *c, int32_t surface)
{
    const re2d_wall *wall = surface < c->world->walls.count ? &c->world->walls.at[surface] : NULL;
    return wall && wall->opening < 0 && re2d_wall_has(wall, RE2D_WALL_DRAWN) &&
           !re2d_is_see_through(c, surface);
}

/* A spawn's height is often left at 0, so one under every floor counts as on the first. */
int32_t re2d_marker_span(const re2d_world *world, const re2d_marker *marker)
{
    const int32_t cell = re2d_cell_at(world, marker->at);
    const int32_t span = re2d_find_support(world, marker->at, RE2D_EPSILON, 1).span;
    return span >= 0 || cell < 0 ? span : world->cells.at[cell].first_span;
}

const char *re2d_describe_marker(re2d_checker *c, const re2d_marker *marker)
{
    return re2d_describe(&c->pool, "spawn", &marker->label,
                         (int32_t)(marker - c->world->markers.at));
}

const char *re2d_span_words(re2d_checker *c, int32_t span)
{
    const re2d_label *label = &c->world->spans.at[span].label;
    if (label->part)
        return re2d_format(&c->pool, "the floor of \"%s\"", label->part);
    return label->room ? re2d_format(&c->pool, "room \"%s\"", label->room)
                       : re2d_describe_span(&c->pool, c->world, span);
}

const char *re2d_surface_words(re2d_checker *c, int32_t surface)
{
    const re2d_label *label = re2d_surface_label(c->world, surface);
    const char *kind = re2d_kind_name(re2d_kind_of(c->world, surface));
    if (label->part)
        return re2d_format(&c->pool, "a %s of \"%s\"", kind, label->part);
    return label->room ? re2d_format(&c->pool, "a %s of room \"%s\"", kind, label->room)
                       : re2d_describe_surface(&c->pool, c->world, surface);
}

const char *re2d_portal_words(re2d_checker *c, int32_t portal)
{
    const re2d_portal *p = &c->world->portals.at[portal];
    if (p->label.part)
        return re2d_format(&c->pool, "the opening of \"%s\"", p->label.part);
    if (p->label.id && !p->automatic && !p->label.room)
        return re2d_describe(&c->pool, "portal", &p->label, portal);
    const re2d_opening *opening = &c->world->openings.at[p->first_opening];
    return re2d_format(&c->pool, "the opening between %s and %s",
                       re2d_span_words(c, opening->span[0]), re2d_span_words(c, opening->span[1]));
}

void re2d_mark_edge(re2d_checker *c, re2d_edge edge, const char *text)
{
    re2d_check_mark mark = {.text = re2d_text(c->results, text)};
    re2d_edge_ends(edge, mark.from, mark.to);
    RE2D_PUSH(c->results, c->findings.marks, mark);
}

void re2d_mark_point(re2d_checker *c, double x, double y, const char *text)
{
    re2d_mark_edge(c, (re2d_edge){0, (float)y, (float)x, (float)x}, text);
}
