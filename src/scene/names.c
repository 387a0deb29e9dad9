/* Names are kept sorted: a pattern's matches all start with its letters before the first
   wildcard, so they lie together. */
#include "scene/names.h"

#include "base/pattern.h"
#include "base/sort.h"
#include "base/text.h"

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
    bool has_groups;
    re2d_table groups;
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
    add_name(names, plane->part_tag);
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

/* Stairs that stand in no room are a room themselves. A cell of rooms is named after its lowest
   span, which must not stand for the others. */
static void add_room_names(const re2d_span *span, const re2d_plane *plane, re2d_name_kind kind,
                           re2d_names *names)
{
    const char *room = plane ? plane->room : span->label.room;
    const char *part = plane ? plane->part : span->label.part;
    if (kind != RE2D_NAME_ROOM)
        add_name(names, part);
    if (kind != RE2D_NAME_ID || !part || !plane)
        add_name(names, room ? room : span->label.tag);
}

static void add_face_names(const re2d_wall *wall, bool back, re2d_name_kind kind, re2d_names *names)
{
    const re2d_label *label = &wall->label;
    const char *room = back ? wall->back_room : label->room;
    const char *part = back ? NULL : label->part;
    if (kind == RE2D_NAME_ID) {
        add_name(names, back ? wall->back_id : label->id);
        add_name(names, part ? part : room);
    } else if (kind == RE2D_NAME_ROOM) {
        add_name(names, room || wall->opening >= 0 ? room : part);
    } else if (kind == RE2D_NAME_TAG) {
        add_name(names, label->tag);
    }
}

void re2d_names_of_face(const re2d_wall *wall, bool back, re2d_name_kind kind, re2d_names *names)
{
    names->count = 0;
    add_face_names(wall, back, kind, names);
}

/* A door belongs to the rooms on both its sides. */
static void add_door_rooms(const re2d_world *world, const re2d_opening *opening, re2d_names *names)
{
    for (int32_t side = 0; side < 2 && world->portals.at[opening->portal].label.part; side++)
        add_room_names(&world->spans.at[opening->span[side]], NULL, RE2D_NAME_ROOM, names);
}

static void add_wall_names(const re2d_world *world, const re2d_wall *wall, re2d_name_kind kind,
                           re2d_names *names)
{
    add_face_names(wall, false, kind, names);
    if (wall->back_id)
        add_face_names(wall, true, kind, names);
    if (kind == RE2D_NAME_ROOM && wall->opening >= 0)
        add_door_rooms(world, &world->openings.at[wall->opening], names);
}

static void add_portal_names(const re2d_world *world, const re2d_portal *portal,
                             re2d_name_kind kind, re2d_names *names)
{
    if (kind == RE2D_NAME_ID)
        add_name(names, portal->label.id);
    if (kind == RE2D_NAME_ROOM)
        add_door_rooms(world, &world->openings.at[portal->first_opening], names);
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
        add_wall_names(world, &world->walls.at[index], kind, names);
    } else if (kind != RE2D_NAME_TAG && re2d_span_cell(world, span)->kind == RE2D_CELL_ROOM) {
        add_room_names(&world->spans.at[span],
                       what == RE2D_SELECT_SPANS ? NULL : re2d_surface_plane(world, index), kind,
                       names);
    } else if (kind != RE2D_NAME_TAG) {
        if (kind != RE2D_NAME_ROOM)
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

bool re2d_is_group(re2d_scene *scene, const char *id)
{
    re2d_name_index *index = index_of(scene);
    for (int32_t i = 0; !index->has_groups && i < scene->world->places.count; i++)
        if (scene->world->places.at[i].kind == RE2D_PLACE_GROUP)
            re2d_table_put_text(scene->pool, &index->groups, scene->world->places.at[i].label.id,
                                i);
    index->has_groups = true;
    return re2d_table_get_text(&index->groups, id) >= 0;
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
