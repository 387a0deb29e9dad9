#include "formats/scene/selector.h"

#include "base/text.h"
#include "scene/codes.h"
#include "world/geometry.h"

#include <fnmatch.h>

static const char *const nouns[] = {"surface", "span", "portal"};
static const char *const kinds[] = {"wall", "floor", "ceiling", "closure", NULL};

enum {
    KIND_CLOSURE = 3,
    NAMES = 3
};

typedef struct {
    const re2d_world *world;
    re2d_selectable what;
    const cJSON *id; /* each a value or an array of them, or NULL */
    const cJSON *cell;
    const cJSON *tag;
    uint32_t kinds;
    bool has_color;
    uint32_t color;
    bool has_box;
    re2d_box box;
} selector;

/* What there is to know of a candidate. */
typedef struct {
    const char *ids[NAMES];
    const char *cells[NAMES];
    const char *tag;
    re2d_texts tags[2];
    int32_t kind;
    uint32_t color;
} traits;

static int32_t candidate_count(const selector *s)
{
    if (s->what == RE2D_SELECT_SURFACES)
        return re2d_surface_count(s->world);
    return s->what == RE2D_SELECT_SPANS ? s->world->spans.count : s->world->portals.count;
}

/* A span goes by its own id, that of the cell or stairs it was written in, or its step's. */
static traits span_traits(const re2d_world *world, int32_t index)
{
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    const char *cell_id = cell->kind != RE2D_CELL_AUTHORED || !span->label.tag ||
                                  strchr(cell->label.id ? cell->label.id : "", '#')
                              ? cell->label.id
                              : NULL;
    return (traits){{span->label.id, span->label.tag, cell_id},
                    {span->label.tag, cell_id},
                    NULL,
                    {span->floor.tags, span->ceiling.tags},
                    -1,
                    span->floor.color};
}

static traits traits_of(const selector *s, int32_t index)
{
    const re2d_world *world = s->world;
    if (s->what == RE2D_SELECT_SPANS)
        return span_traits(world, index);
    if (s->what == RE2D_SELECT_PORTALS) {
        const re2d_portal *portal = &world->portals.at[index];
        return (traits){
            {portal->label.id},
            {world->cells.at[portal->cell[0]].label.id, world->cells.at[portal->cell[1]].label.id},
            .kind = -1};
    }
    if (index < world->walls.count) {
        const re2d_wall *wall = &world->walls.at[index];
        return (traits){{wall->label.id},
                        .tag = wall->label.tag,
                        .kind = wall->opening < 0 ? RE2D_SURFACE_WALL : KIND_CLOSURE,
                        .color = wall->color};
    }
    traits t = span_traits(world, re2d_surface_span(world, index));
    t.kind = (int32_t)re2d_kind_of(world, index);
    t.tags[0] = re2d_surface_plane(world, index)->tags;
    t.tags[1] = (re2d_texts){0};
    t.color = re2d_surface_color(world, index);
    return t;
}

static bool matches_one(const cJSON *pattern, int32_t index, const char *const *names,
                        int32_t count)
{
    if (cJSON_IsNumber(pattern))
        return pattern->valuedouble == index;
    for (int32_t i = 0; i < count && cJSON_IsString(pattern); i++)
        if (names[i] && (re2d_same(pattern->valuestring, names[i]) ||
                         fnmatch(pattern->valuestring, names[i], 0) == 0))
            return true;
    return false;
}

static bool matches(const cJSON *patterns, int32_t index, const char *const *names, int32_t count)
{
    if (!cJSON_IsArray(patterns))
        return matches_one(patterns, index, names, count);
    RE2D_JSON_EACH (pattern, patterns)
        if (matches_one(pattern, index, names, count))
            return true;
    return false;
}

static bool is_in_box(const selector *s, int32_t index)
{
    re2d_box box;
    if (s->what == RE2D_SELECT_PORTALS) {
        const re2d_portal *p = &s->world->portals.at[index];
        const re2d_opening *opening = &s->world->openings.at[p->first_opening];
        box = re2d_box_between(p->from[0], p->from[1], opening->bottom, p->to[0], p->to[1],
                               opening->top);
    } else {
        box = s->what == RE2D_SELECT_SPANS ? re2d_span_box(s->world, index)
                                           : re2d_surface_box(s->world, index);
    }
    for (int32_t axis = 0; axis < 3; axis++)
        if (box.low[axis] < s->box.low[axis] || box.high[axis] > s->box.high[axis])
            return false;
    return true;
}

static bool selects(const selector *s, int32_t index)
{
    const traits t = traits_of(s, index);
    if ((s->kinds && (t.kind < 0 || !(s->kinds >> t.kind & 1))) ||
        (s->has_color && t.color != s->color))
        return false;
    if (s->tag && !matches(s->tag, -1, &t.tag, 1) &&
        !matches(s->tag, -1, t.tags[0].at, t.tags[0].count) &&
        !matches(s->tag, -1, t.tags[1].at, t.tags[1].count))
        return false;
    return (!s->id || matches(s->id, index, t.ids, NAMES)) &&
           (!s->cell || matches(s->cell, -1, t.cells, NAMES)) &&
           (!s->has_box || is_in_box(s, index));
}

static void suggest_name(re2d_pool *pool, const selector *s, const char *word, re2d_diags *diags)
{
    re2d_texts names = {0};
    for (int32_t i = 0; i < candidate_count(s); i++) {
        const traits t = traits_of(s, i);
        for (int32_t k = 0; k < NAMES; k++)
            RE2D_PUSH(pool, names, t.ids[k]);
        RE2D_PUSH(pool, names, t.tag);
    }
    re2d_suggest(diags, word, names.at, names.count);
}

static void report_no_match(re2d_pool *pool, const selector *s, const cJSON *place,
                            re2d_diags *diags)
{
    const cJSON *named = s->id ? s->id : s->tag;
    const char *word = cJSON_GetStringValue(named ? named : s->cell);
    if (s->id && cJSON_IsNumber(s->id))
        re2d_report(diags, RE2D_D_UNKNOWN_ID, RE2D_AT(s->id, NULL),
                    "no %s matches the index %g; the world has %d", nouns[s->what],
                    s->id->valuedouble, candidate_count(s));
    else
        re2d_report(diags, RE2D_D_UNKNOWN_ID, RE2D_AT(place, NULL), "this selects no %s",
                    nouns[s->what]);
    if (word)
        suggest_name(pool, s, word, diags);
}

static re2d_ints find_matches(re2d_pool *pool, const selector *s)
{
    re2d_ints found = {0};
    int32_t first = 0;
    int32_t end = candidate_count(s);
    if (s->id && cJSON_IsNumber(s->id)) {
        first = re2d_floor_in(s->id->valuedouble, 0, end);
        end = RE2D_MIN(end, first + 1);
    }
    for (int32_t i = first; i < end; i++)
        if (selects(s, i))
            RE2D_PUSH(pool, found, i);
    return found;
}

static re2d_ints run(re2d_pool *pool, const selector *s, const cJSON *place, re2d_diags *diags)
{
    const re2d_ints found = find_matches(pool, s);
    if (found.count == 0)
        report_no_match(pool, s, place, diags);
    /* One stale id in a list would otherwise go unnoticed behind the others. */
    for (const cJSON *id = found.count && s->id ? s->id->child : NULL; id; id = id->next) {
        const selector single = {s->world, s->what, .id = id};
        if (find_matches(pool, &single).count == 0)
            report_no_match(pool, &single, id, diags);
    }
    return found;
}

re2d_ints re2d_select_by_id(re2d_pool *pool, const re2d_world *world, re2d_selectable what,
                            const cJSON *id, re2d_diags *diags)
{
    if (cJSON_IsObject(id)) {
        re2d_check_keys((re2d_object){id, diags}, RE2D_WORDS(RE2D_SELECTOR_KEYS));
        return re2d_select(pool, world, what, (re2d_object){id, diags});
    }
    return run(pool, &(selector){world, what, .id = id}, id, diags);
}

static void read_box(re2d_object entry, selector *s)
{
    double b[6] = {0, 0, 0, 0, -INFINITY, INFINITY};
    s->has_box = re2d_get_numbers(
        entry, "box", cJSON_GetArraySize(re2d_json_get(entry.node, "box")) == 6 ? 6 : 4, b);
    s->box =
        re2d_box_grown(re2d_box_between((float)b[0], (float)b[1], (float)b[4], (float)(b[0] + b[2]),
                                        (float)(b[1] + b[3]), (float)b[5]),
                       RE2D_EPSILON);
}

re2d_ints re2d_select(re2d_pool *pool, const re2d_world *world, re2d_selectable what,
                      re2d_object entry)
{
    const int32_t errors = entry.diags->errors;
    selector s = {world,
                  what,
                  re2d_json_get(entry.node, "id"),
                  re2d_json_get(entry.node, "cell"),
                  re2d_json_get(entry.node, "tag"),
                  .has_color = re2d_has(entry, "color"),
                  .color = re2d_get_color(entry, "color", 0)};
    const cJSON *kind = re2d_json_get(entry.node, "kind");
    for (const cJSON *item = kind && cJSON_IsArray(kind) ? kind->child : kind; item;
         item = item == kind ? NULL : item->next)
        s.kinds |= 1U << (re2d_as_choice(item, "kind", kinds, entry.diags) & 7);
    read_box(entry, &s);
    if (!entry.node || entry.diags->errors > errors)
        return (re2d_ints){0};
    if (s.id || s.cell || s.tag || s.kinds || s.has_color || s.has_box)
        return run(pool, &s, entry.node, entry.diags);
    re2d_report(entry.diags, RE2D_D_FIELD, RE2D_AT(entry.node, NULL),
                "this entry does not say which %ss it is for", nouns[what]);
    re2d_hint(entry.diags, "add \"id\", \"cell\", \"tag\", \"kind\", \"color\" or \"box\"");
    return (re2d_ints){0};
}
