/* Names are kept sorted: a pattern's matches all start with its letters before the first
   wildcard, so they lie together. */
#include "scene/names.h"

#include "base/pattern.h"
#include "base/sort.h"

#include <assert.h>
#include <string.h>

enum {
    MOST_SUGGESTIONS = 32
};

typedef struct {
    const char *name;
    int32_t index;
} named_thing;

typedef struct {
    bool made;
    RE2D_LIST(named_thing) things;
} sorted_names;

struct re2d_name_index {
    sorted_names sorted[RE2D_SELECTABLES][RE2D_NAME_KINDS];
    int32_t suggestions;
};

int32_t re2d_selectable_count(const re2d_world *world, re2d_selectable what)
{
    if (what == RE2D_SELECT_SURFACES)
        return re2d_surface_count(world);
    return what == RE2D_SELECT_SPANS ? world->spans.count : world->portals.count;
}

static void add_name(re2d_names *names, const char *name)
{
    assert(names->count < RE2D_COUNT(names->at));
    if (name)
        names->at[names->count++] = name;
}

static void add_tags(re2d_names *names, const re2d_plane *plane)
{
    RE2D_EACH (tag, plane->tags)
        add_name(names, *tag);
}

/* A span goes by its own id, that of the cell or stairs it was written in, or its step's. A merged
   cell has the id of the first of its parts, which must not stand for the others' spans. */
static void add_span_names(const re2d_world *world, int32_t index, re2d_name_kind kind,
                           re2d_names *names)
{
    const re2d_span *span = &world->spans.at[index];
    const re2d_cell *cell = &world->cells.at[span->cell];
    if (kind == RE2D_NAME_ID)
        add_name(names, span->label.id);
    add_name(names, span->label.tag);
    if (cell->kind != RE2D_CELL_AUTHORED || !span->label.tag ||
        (cell->label.id && strchr(cell->label.id, '#')))
        add_name(names, cell->label.id);
}

static void add_portal_names(const re2d_world *world, const re2d_portal *portal,
                             re2d_name_kind kind, re2d_names *names)
{
    if (kind == RE2D_NAME_ID)
        add_name(names, portal->label.id);
    for (int32_t side = 0; kind == RE2D_NAME_CELL && side < 2; side++)
        add_name(names, world->cells.at[portal->cell[side]].label.id);
}

void re2d_names_of(const re2d_world *world, re2d_selectable what, int32_t index,
                   re2d_name_kind kind, re2d_names *names)
{
    names->count = 0;
    if (what == RE2D_SELECT_PORTALS) {
        add_portal_names(world, &world->portals.at[index], kind, names);
        return;
    }
    const int32_t span = what == RE2D_SELECT_SPANS ? index : re2d_surface_span(world, index);
    if (span < 0) {
        const re2d_label *label = &world->walls.at[index].label;
        if (kind != RE2D_NAME_CELL)
            add_name(names, kind == RE2D_NAME_ID ? label->id : label->tag);
    } else if (kind != RE2D_NAME_TAG) {
        add_span_names(world, span, kind, names);
    } else if (what == RE2D_SELECT_SURFACES) {
        add_tags(names, re2d_surface_plane(world, index));
    } else {
        add_tags(names, &world->spans.at[span].floor);
        add_tags(names, &world->spans.at[span].ceiling);
    }
}

/* An id may hold brackets, so it is first taken as it stands. */
bool re2d_name_matches(const char *pattern, const char *name)
{
    return strcmp(pattern, name) == 0 || re2d_matches(pattern, name);
}

static int compare_things(const void *left, const void *right)
{
    const named_thing *a = left;
    const named_thing *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : RE2D_ORDER(a->index, b->index);
}

static re2d_name_index *index_of(re2d_scene *scene)
{
    if (!scene->names)
        scene->names = RE2D_NEW(scene->pool, re2d_name_index, 1);
    return scene->names;
}

static const sorted_names *sorted_names_of(re2d_scene *scene, re2d_selectable what,
                                           re2d_name_kind kind)
{
    sorted_names *sorted = &index_of(scene)->sorted[what][kind];
    if (sorted->made)
        return sorted;
    for (int32_t i = 0; i < re2d_selectable_count(scene->world, what); i++) {
        re2d_names names;
        re2d_names_of(scene->world, what, i, kind, &names);
        for (int32_t k = 0; k < names.count; k++)
            RE2D_PUSH(scene->pool, sorted->things, (named_thing){names.at[k], i});
    }
    RE2D_SORT(sorted->things, compare_things);
    sorted->made = true;
    return sorted;
}

void re2d_find_named(re2d_scene *scene, re2d_selectable what, re2d_name_kind kind,
                     const char *pattern, re2d_pool *pool, re2d_ints *found)
{
    const sorted_names *sorted = sorted_names_of(scene, what, kind);
    const size_t plain = strcspn(pattern, "*?[\\");
    /* With no wildcard, the NUL too must match. */
    const size_t length = pattern[plain] ? plain : plain + 1;
    int32_t low = 0;
    int32_t high = sorted->things.count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (strncmp(sorted->things.at[middle].name, pattern, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (int32_t i = low; i < sorted->things.count; i++) {
        const named_thing *thing = &sorted->things.at[i];
        if (strncmp(thing->name, pattern, length) != 0)
            break;
        if (re2d_name_matches(pattern, thing->name))
            RE2D_PUSH(pool, *found, thing->index);
    }
}

void re2d_suggest_name(re2d_scene *scene, re2d_selectable what, const char *word, re2d_diags *diags)
{
    re2d_name_index *index = index_of(scene);
    if (index->suggestions == MOST_SUGGESTIONS)
        return;
    index->suggestions++;
    const re2d_world *world = scene->world;
    re2d_pool scratch = {0};
    re2d_texts all = {0};
    for (int32_t i = 0; i < re2d_selectable_count(world, what); i++) {
        re2d_names names;
        re2d_names_of(world, what, i, RE2D_NAME_ID, &names);
        if (what == RE2D_SELECT_SURFACES && i < world->walls.count)
            add_name(&names, world->walls.at[i].label.tag);
        for (int32_t k = 0; k < names.count; k++)
            RE2D_PUSH(&scratch, all, names.at[k]);
    }
    re2d_suggest(diags, word, all.at, all.count);
    re2d_pool_free(&scratch);
}
