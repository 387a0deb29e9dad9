#include "check/unreached.h"

#include "base/text.h"

#include <string.h>

enum {
    /* A finding names this many of the places behind its obstacle, and counts the rest. */
    NAMED_PLACES = 4
};

typedef struct {
    const re2d_unreached *named[NAMED_PLACES];
    int32_t count;
} cause;

static const char *amount(re2d_checker *c, double by)
{
    by = floor(by * 100 + 0.5) / 100;
    return by > 0 ? re2d_format(&c->pool, "%g", by) : "just";
}

static const char *join(re2d_checker *c, const char *text, const char *more)
{
    return re2d_format(&c->pool, "%s%s%s", text, text[0] ? " and " : "", more);
}

static const char *describe_shortfalls(re2d_checker *c, const re2d_obstacle *o)
{
    const char *text = "";
    if (o->is_narrow)
        text = re2d_format(&c->pool, "%s too narrow", amount(c, o->too_narrow));
    if (o->too_low > 0)
        text = join(c, text, re2d_format(&c->pool, "%s too low", amount(c, o->too_low)));
    if (o->too_high > 0)
        text = join(c, text, re2d_format(&c->pool, "a step %s too high", amount(c, o->too_high)));
    return text;
}

/* The solid or stairs that the player fails to step onto, or NULL. */
static const re2d_label *part_beyond(const re2d_checker *c, const re2d_obstacle *o)
{
    const re2d_label *label = o->beyond >= 0 ? &c->world->spans.at[o->beyond].label : NULL;
    return label && label->part && o->too_high > 0 ? label : NULL;
}

static const re2d_portal *portal_of(const re2d_checker *c, const re2d_obstacle *o)
{
    return o->opening >= 0 ? &c->world->portals.at[c->world->openings.at[o->opening].portal] : NULL;
}

static const char *describe_short_incline(re2d_checker *c, const re2d_obstacle *o)
{
    return re2d_format(&c->pool, "\"%s\" ends at a height of %g, %s below the floor of %s",
                       o->short_incline->label.id, o->at.h,
                       amount(c, o->too_high + c->findings.player.step),
                       re2d_span_words(c, o->beyond));
}

const char *re2d_describe_obstacle(re2d_checker *c, const re2d_obstacle *o)
{
    const char *place = re2d_format(&c->pool, "at [%.0f, %.0f]", o->at.x + 0.0, o->at.y + 0.0);
    if (o->short_incline)
        return describe_short_incline(c, o);
    if (o->is_solid)
        return re2d_format(&c->pool, "%s is in the way %s", re2d_surface_words(c, o->walls[0]),
                           place);
    const char *name = "the way";
    if (o->opening >= 0 && portal_of(c, o)->automatic && part_beyond(c, o))
        name = re2d_format(&c->pool, "the way onto \"%s\"", part_beyond(c, o)->part);
    else if (o->opening >= 0)
        name = re2d_portal_words(c, c->world->openings.at[o->opening].portal);
    else if (o->is_narrow)
        name = re2d_format(&c->pool, "the gap between %s and %s",
                           re2d_surface_words(c, o->walls[0]), re2d_surface_words(c, o->walls[1]));
    else if (o->walls[0] >= 0)
        name = re2d_surface_words(c, o->walls[0]);
    const char *text =
        re2d_format(&c->pool, "%s, %s, is %s", name, place, describe_shortfalls(c, o));
    if (part_beyond(c, o) &&
        !strstr(name, re2d_format(&c->pool, "\"%s\"", part_beyond(c, o)->part)))
        return re2d_format(&c->pool, "%s, onto \"%s\"", text, part_beyond(c, o)->part);
    return text;
}

/* What the author wrote that is at fault. NULL if the obstacle was hardly meant as a way, like a
   wall or an upstairs window: then it is the way that is missing. */
static const re2d_label *culprit_of(const re2d_checker *c, const re2d_obstacle *o)
{
    if (o->short_incline)
        return &o->short_incline->label;
    if (!o->found || o->is_solid || o->too_high > c->findings.player.height)
        return NULL;
    const re2d_portal *portal = portal_of(c, o);
    if (portal && !portal->automatic)
        return &portal->label;
    if (o->walls[0] >= 0 && !part_beyond(c, o))
        return &c->world->walls.at[o->walls[0]].label;
    return o->beyond >= 0 ? &c->world->spans.at[o->beyond].label : NULL;
}

/* Equal for places with one cause. The steps of one incline are one, if they fail alike. */
static const char *key_of(re2d_checker *c, const re2d_unreached *place, int32_t index)
{
    const re2d_obstacle *o = &place->obstacle;
    const re2d_label *culprit = culprit_of(c, o);
    if (culprit && culprit->part)
        return re2d_format(&c->pool, "%s: %s", culprit->part, describe_shortfalls(c, o));
    if (o->found)
        return re2d_describe_obstacle(c, o);
    return re2d_format(&c->pool, "%d", place->area >= 0 ? place->area : -1 - index);
}

static const char *name_places(re2d_checker *c, const cause *k)
{
    const int32_t named = RE2D_MIN(k->count, NAMED_PLACES);
    const char *text = k->named[0]->name;
    for (int32_t i = 1; i < named; i++)
        text = re2d_format(&c->pool, "%s%s%s", text, i == k->count - 1 ? " and " : ", ",
                           k->named[i]->name);
    return k->count > named ? re2d_format(&c->pool, "%s and %d more", text, k->count - named)
                            : text;
}

static void report_cause(re2d_checker *c, const cause *k)
{
    const re2d_player *player = &c->findings.player;
    const re2d_obstacle *o = &k->named[0]->obstacle;
    const re2d_label *culprit = culprit_of(c, o);
    re2d_report(c->diags, RE2D_D_NOT_WALKABLE,
                RE2D_AT(culprit && culprit->origin ? culprit->origin : k->named[0]->origin, NULL),
                "%s cannot be walked to: %s", name_places(c, k),
                o->found ? re2d_describe_obstacle(c, o) : "no opening leads there");
    if (!o->found || o->is_solid)
        return;
    if (o->short_incline)
        re2d_hint(c->diags, "lead it up to that floor, or give the room another way in");
    else if (culprit)
        re2d_hint(c->diags,
                  "the player needs a width above %g, a height of %g, and steps of at most %g",
                  2 * player->radius, player->height, player->step);
    re2d_mark_point(c, o->at.x, o->at.y, describe_shortfalls(c, o));
}

void re2d_report_unreached(re2d_checker *c, const re2d_unreached_list *places)
{
    const re2d_check_options *options = c->options;
    cause *causes = RE2D_NEW(&c->pool, cause, places->count);
    re2d_table firsts = {0};
    for (int32_t i = 0; i < places->count; i++) {
        const re2d_unreached *place = &places->at[i];
        if (options->is_silenced &&
            options->is_silenced(options->context, place->origin, RE2D_D_NOT_WALKABLE))
            continue;
        cause *k = &causes[re2d_table_put_text(&c->pool, &firsts, key_of(c, place, i), i)];
        if (k->count < NAMED_PLACES)
            k->named[k->count] = place;
        k->count++;
    }
    for (int32_t i = 0; i < places->count; i++)
        if (causes[i].count)
            report_cause(c, &causes[i]);
}
