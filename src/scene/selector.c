/* Matching a selector: one of its members gives the candidates through an index, and the others
   are tried on each of those. */
#include "scene/selector.h"

#include "base/sort.h"
#include "scene/codes.h"
#include "scene/names.h"
#include "world/geometry.h"

#include <assert.h>
#include <string.h>

const char *const re2d_pick_kind_names[] = {"wall", "floor", "ceiling", "closure", NULL};

static const char *const nouns[RE2D_SELECTABLES] = {[RE2D_SELECT_SURFACES] = "surface",
                                                    [RE2D_SELECT_SPANS] = "span",
                                                    [RE2D_SELECT_PORTALS] = "portal"};

typedef struct {
    re2d_scene *scene;
    re2d_selectable what;
    const re2d_selector *selector;
    re2d_pool *pool;
    re2d_diags *diags;
} search;

bool re2d_selector_is_empty(const re2d_selector *s)
{
    return !s->id.given && !s->cell.given && !s->tag.given && !s->room.given && !s->kinds &&
           !s->has_color && !s->has_box;
}

static bool any_matches(const re2d_patterns *patterns, const re2d_names *names)
{
    RE2D_EACH (pattern, patterns->list)
        for (int32_t i = 0; pattern->text && i < names->count; i++)
            if (re2d_name_matches(pattern->text, names->at[i]))
                return true;
    return false;
}

static bool has_name(const search *s, int32_t index, re2d_name_kind kind,
                     const re2d_patterns *patterns)
{
    re2d_names names;
    re2d_names_of(s->scene->world, s->what, index, kind, &names);
    return any_matches(patterns, &names);
}

/* A group's id becomes a glob for its members. */
static void open_groups(re2d_scene *scene, re2d_pool *pool, re2d_patterns *patterns)
{
    if (!patterns->list.count || !scene->world->places.count)
        return;
    patterns->list.at =
        re2d_copy(pool, patterns->list.at, (size_t)patterns->list.count * sizeof(re2d_pattern));
    RE2D_EACH (pattern, patterns->list) {
        if (!pattern->text || !re2d_is_group(scene, pattern->text))
            continue;
        char *literal = RE2D_NEW(pool, char, 2 * strlen(pattern->text) + 1);
        char *end = literal;
        for (const char *c = pattern->text; *c; *end++ = *c++)
            if (strchr("*?[\\", *c))
                *end++ = '\\';
        pattern->text = re2d_format(pool, "%s.*", literal);
    }
}

static re2d_selector with_groups_opened(re2d_scene *scene, re2d_pool *pool, re2d_selector selector)
{
    open_groups(scene, pool, &selector.id);
    open_groups(scene, pool, &selector.room);
    return selector;
}

static bool has_kind(const search *s, int32_t index)
{
    const re2d_world *world = s->scene->world;
    if (s->what != RE2D_SELECT_SURFACES)
        return false;
    const bool closure = index < world->walls.count && world->walls.at[index].opening >= 0;
    const uint32_t kind = closure ? RE2D_PICK_CLOSURE : (uint32_t)re2d_kind_of(world, index);
    return (s->selector->kinds & 1U << kind) != 0;
}

static bool has_color(const search *s, int32_t index)
{
    const re2d_world *world = s->scene->world;
    if (s->what == RE2D_SELECT_PORTALS)
        return false;
    return s->selector->color == (s->what == RE2D_SELECT_SPANS ? world->spans.at[index].floor.color
                                                               : re2d_surface_color(world, index));
}

static re2d_box box_of(const search *s, int32_t index)
{
    const re2d_world *world = s->scene->world;
    if (s->what == RE2D_SELECT_SPANS)
        return re2d_span_box(world, index);
    if (s->what == RE2D_SELECT_SURFACES)
        return re2d_surface_box(world, index);
    const re2d_portal *p = &world->portals.at[index];
    const re2d_opening *opening = &world->openings.at[p->first_opening];
    return re2d_box_between(p->from[0], p->from[1], opening->bottom, p->to[0], p->to[1],
                            opening->top);
}

static bool is_in_box(const search *s, int32_t index)
{
    const re2d_box box = box_of(s, index);
    for (int32_t axis = 0; axis < 3; axis++)
        if (box.low[axis] < s->selector->box.low[axis] ||
            box.high[axis] > s->selector->box.high[axis])
            return false;
    return true;
}

static void find_by_pattern(const search *s, re2d_name_kind kind, const re2d_pattern *pattern,
                            re2d_ints *found)
{
    if (pattern->text)
        re2d_find_named(s->scene, s->what, kind, pattern->text, s->pool, found);
    else if (kind == RE2D_NAME_ID && pattern->index >= 0 &&
             pattern->index < re2d_selectable_count(s->scene->world, s->what) &&
             pattern->index == floor(pattern->index))
        RE2D_PUSH(s->pool, *found, (int32_t)pattern->index);
}

static const re2d_patterns *patterns_of(const re2d_selector *selector, re2d_name_kind kind)
{
    if (kind == RE2D_NAME_ID)
        return &selector->id;
    if (kind == RE2D_NAME_ROOM)
        return &selector->room;
    return kind == RE2D_NAME_CELL ? &selector->cell : &selector->tag;
}

/* Returns the kind of name that all of them match already; RE2D_NAME_KINDS if none was used. */
static re2d_name_kind find_candidates(const search *s, re2d_ints *found)
{
    for (re2d_name_kind kind = RE2D_NAME_ID; kind < RE2D_NAME_KINDS; kind++) {
        const re2d_patterns *patterns = patterns_of(s->selector, kind);
        if (!patterns->given)
            continue;
        RE2D_EACH (pattern, patterns->list)
            find_by_pattern(s, kind, pattern, found);
        re2d_sort_ints(found->at, found->count);
        return kind;
    }
    if (s->selector->has_box && s->what == RE2D_SELECT_SURFACES) {
        re2d_scene_settle(s->scene);
        re2d_box_tree_find(&s->scene->world->surface_tree, s->selector->box, s->pool, found);
        return RE2D_NAME_KINDS;
    }
    for (int32_t i = 0; i < re2d_selectable_count(s->scene->world, s->what); i++)
        RE2D_PUSH(s->pool, *found, i);
    return RE2D_NAME_KINDS;
}

static bool passes_the_rest(const search *s, int32_t index, re2d_name_kind matched)
{
    const re2d_selector *selector = s->selector;
    for (re2d_name_kind kind = matched + 1; kind < RE2D_NAME_KINDS; kind++)
        if (patterns_of(selector, kind)->given &&
            !has_name(s, index, kind, patterns_of(selector, kind)))
            return false;
    return (!selector->kinds || has_kind(s, index)) &&
           (!selector->has_color || has_color(s, index)) &&
           (!selector->has_box || is_in_box(s, index));
}

/* `named` is the pattern to blame, if there is just one. */
static void report_no_match(const search *s, const re2d_pattern *named, bool is_id,
                            re2d_where where)
{
    if (named && is_id && !named->text && !isnan(named->index))
        re2d_report(s->diags, RE2D_D_UNKNOWN_ID, named->where,
                    "no %s matches the index %g; the world has %d", nouns[s->what], named->index,
                    re2d_selectable_count(s->scene->world, s->what));
    else
        re2d_report(s->diags, RE2D_D_UNKNOWN_ID, where, "this selects no %s", nouns[s->what]);
    if (named && named->text)
        re2d_suggest_name(s->scene, s->what, named->text, s->diags);
}

static void report_nothing_found(const search *s)
{
    const re2d_selector *selector = s->selector;
    const re2d_patterns *named = &selector->id;
    if (!named->given)
        named = selector->tag.given ? &selector->tag : &selector->cell;
    if (!named->given)
        named = &selector->room;
    report_no_match(s, named->is_list ? NULL : named->list.at, selector->id.given, selector->where);
}

/* One stale id in a list would otherwise go unnoticed behind the others. */
static void report_stale_ids(const search *s)
{
    re2d_ints found = {0};
    RE2D_EACH (id, s->selector->id.list) {
        found.count = 0;
        find_by_pattern(s, RE2D_NAME_ID, id, &found);
        if (found.count == 0)
            report_no_match(s, id, true, id->where);
    }
    re2d_release(s->pool, found.at);
}

re2d_ints re2d_scene_select(re2d_scene *scene, re2d_selectable what, const re2d_selector *selector,
                            re2d_pool *pool, re2d_diags *diags)
{
    assert(!re2d_selector_is_empty(selector));
    const re2d_selector opened = with_groups_opened(scene, pool, *selector);
    const search s = {scene, what, &opened, pool, diags};
    re2d_ints found = {0};
    const re2d_name_kind matched = find_candidates(&s, &found);
    int32_t kept = 0;
    RE2D_EACH (index, found)
        if ((kept == 0 || found.at[kept - 1] != *index) && passes_the_rest(&s, *index, matched))
            found.at[kept++] = *index;
    found.count = kept;
    if (kept == 0)
        report_nothing_found(&s);
    else if (selector->id.is_list)
        report_stale_ids(&s);
    return found;
}

bool re2d_selects_face(re2d_scene *scene, const re2d_selector *selector, int32_t wall, bool back)
{
    re2d_pool scratch = {0};
    const re2d_selector opened = with_groups_opened(scene, &scratch, *selector);
    re2d_names names[2][2];
    for (int32_t face = 0; face < 2; face++) {
        re2d_names_of_face(&scene->world->walls.at[wall], face, RE2D_NAME_ID, &names[face][0]);
        re2d_names_of_face(&scene->world->walls.at[wall], face, RE2D_NAME_ROOM, &names[face][1]);
    }
    /* A wall that is given by its index matches by neither face. */
    const bool only_other =
        (any_matches(&opened.id, &names[!back][0]) && !any_matches(&opened.id, &names[back][0])) ||
        (opened.room.given && !any_matches(&opened.room, &names[back][1]));
    re2d_pool_free(&scratch);
    return !only_other;
}

int32_t re2d_scene_select_one(re2d_scene *scene, re2d_selectable what, re2d_pattern id,
                              re2d_diags *diags)
{
    assert(id.text);
    re2d_pool scratch = {0};
    const re2d_selector selector = {.id = {.given = true, .list = {&id, 1, 1}}, .where = id.where};
    const re2d_ints found = re2d_scene_select(scene, what, &selector, &scratch, diags);
    if (found.count > 1)
        re2d_report(diags, RE2D_D_UNKNOWN_ID, id.where,
                    "\"%s\" stands for %d things; give an index, such as %d", id.text, found.count,
                    found.at[0]);
    const int32_t index = found.count == 1 ? found.at[0] : -1;
    re2d_pool_free(&scratch);
    return index;
}
