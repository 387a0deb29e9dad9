/* Spells out groups and repeats, and checks what only shows once they are spelt out. */
#include "formats/world/map_reader.h"
#include "formats/world/metadata.h"
#include "world/codes.h"

enum {
    MAX_POINTS = 1 << 20 /* of all outlines together */
};

typedef re2d_map_reader reader;

typedef struct {
    int32_t count[3];
    float step[3];
} repetition;

static bool within(reader *r, const void *origin, const char *what, int64_t count, int32_t most)
{
    if (count > most && !r->is_full) {
        re2d_report(r->diags, RE2D_D_LIMIT, RE2D_AT(origin, NULL),
                    "with groups and repeats spelt out, the map has over %d %s", most, what);
        r->is_full = true;
    }
    return !r->is_full;
}

static bool has_room_left(reader *r, const void *origin)
{
    const re2d_map *map = r->map;
    const int64_t plain = (int64_t)map->spans.count + map->cells.count + map->walls.count +
                          map->portals.count + map->openings.count + map->inclines.count;
    return within(r, origin, "rooms", map->rooms.count + map->lost_ids.count, RE2D_MAX_ITEMS) &&
           within(r, origin, "solids", map->solids.count, RE2D_MAX_ITEMS) &&
           within(r, origin, "doors", map->doors.count, RE2D_MAX_ITEMS) &&
           within(r, origin, "groups", map->groups.count, RE2D_MAX_ITEMS) &&
           within(r, origin, "lamps", map->lamps.count, RE2D_LAMP_SLOTS) &&
           within(r, origin, "spawns and entities", r->carried.count, RE2D_MAX_ITEMS) &&
           within(r, origin, "points in polygons", r->points, MAX_POINTS) &&
           within(r, origin, "cells, spans, walls and portals", plain, 6 * RE2D_MAX_ITEMS);
}

/* One number for each of up to three axes; the others keep their value. Returns how many. */
static int32_t read_axes(re2d_object object, const char *key, int32_t least, double values[3])
{
    const cJSON *node = re2d_json_get(object.node, key);
    const int32_t count = RE2D_CLAMP(cJSON_GetArraySize(node), least, 3);
    return re2d_get_numbers(object, key, count, values) ? count : 0;
}

static bool read_repetition(re2d_object repeat, repetition *times)
{
    const int32_t errors = repeat.diags->errors;
    double count[] = {1, 1, 1};
    double step[] = {0, 0, 0};
    re2d_check_keys(repeat, RE2D_WORDS("count", "step"));
    if (!re2d_require(repeat, "count") || !re2d_require(repeat, "step"))
        return false;
    read_axes(repeat, "count", 1, count);
    read_axes(repeat, "step", 1, step);
    for (int32_t axis = 0; axis < 3 && repeat.diags->errors == errors; axis++) {
        times->count[axis] = (int32_t)count[axis];
        times->step[axis] = (float)step[axis];
        if (count[axis] < 1 || count[axis] != floor(count[axis])) {
            re2d_report(repeat.diags, RE2D_D_FIELD, RE2D_AT(repeat.node, "count"),
                        "\"count\" must be whole numbers from 1");
            re2d_hint(repeat.diags, "give the copies along x, y and perhaps h, as in [3, 2]");
        } else if (count[axis] > 1 && step[axis] == 0) {
            re2d_report(repeat.diags, RE2D_D_FIELD, RE2D_AT(repeat.node, "step"),
                        "the %g copies along %c would all stand in one place", count[axis],
                        "xyh"[axis]);
            re2d_hint(repeat.diags, "give a step for each axis of \"count\", as in [120, 136]");
        }
    }
    return repeat.diags->errors == errors;
}

/* The one element that may repeat, taken out of the map's lists. */
typedef struct {
    const re2d_room *room;
    const re2d_solid *solid;
    const re2d_lamp *lamp;
    const re2d_marker *marker;
    const re2d_carried *carried;
} original;

#define TAKE_BACK(pool, list, first)                                                               \
    ((list).count > (first) ? re2d_copy(pool, &(list).at[--(list).count], sizeof *(list).at) : NULL)

static void add_copy(reader *r, const original *o, const re2d_placement *placement)
{
    re2d_map *map = r->map;
    const re2d_map_mark mark = re2d_mark_map(map, &r->carried);
    if (o->room)
        RE2D_PUSH(&map->pool, map->rooms, *o->room);
    if (o->solid)
        RE2D_PUSH(&map->pool, map->solids, *o->solid);
    if (o->lamp)
        RE2D_PUSH(&map->pool, map->lamps, *o->lamp);
    if (o->marker)
        RE2D_PUSH(&map->pool, map->markers, *o->marker);
    if (o->carried)
        RE2D_PUSH(&r->pool, r->carried, *o->carried);
    re2d_place_since(map, &r->carried, &mark, placement);
}

static void add_group(reader *r, re2d_object element, const re2d_map_mark *mark)
{
    const re2d_label label = {.id = re2d_json_text(element.node, "id"), .origin = element.node};
    if (label.id)
        RE2D_PUSH(&r->map->pool, r->map->groups,
                  (re2d_place){RE2D_PLACE_GROUP, re2d_box_since(r->map, mark), label});
}

static void add_copies(reader *r, re2d_object element, const re2d_map_mark *mark,
                       const repetition *times)
{
    re2d_map *map = r->map;
    const original o = {TAKE_BACK(&r->pool, map->rooms, mark->rooms),
                        TAKE_BACK(&r->pool, map->solids, mark->solids),
                        TAKE_BACK(&r->pool, map->lamps, mark->lamps),
                        TAKE_BACK(&r->pool, map->markers, mark->markers),
                        TAKE_BACK(&r->pool, r->carried, mark->carried)};
    const int64_t total = (int64_t)times->count[0] * times->count[1] * times->count[2];
    if (!within(r, element.node, "copies", total, RE2D_MAX_ITEMS))
        return;
    const int32_t points =
        (o.room ? o.room->shape.outline.count : 0) + (o.solid ? o.solid->shape.outline.count : 0);
    for (int32_t i = 0; i < total && has_room_left(r, element.node); i++) {
        re2d_placement placement = {.prefix = "", .suffix = re2d_format(&r->pool, ".%d", i)};
        for (int32_t axis = 0, rest = i; axis < 3; rest /= times->count[axis++])
            placement.offset[axis] = (float)(rest % times->count[axis]) * times->step[axis];
        add_copy(r, &o, &placement);
        r->points += points;
    }
    if (o.room || o.solid)
        add_group(r, element, mark);
}

static void read_repeated(reader *r, re2d_object element, void (*read)(reader *, re2d_object))
{
    const int32_t errors = r->diags->errors;
    const re2d_map_mark mark = re2d_mark_map(r->map, &r->carried);
    read(r, element);
    repetition times;
    const re2d_object repeat =
        r->in_version_2 ? re2d_get_object(element, "repeat") : (re2d_object){0};
    if (repeat.node && read_repetition(repeat, &times) && r->diags->errors == errors)
        add_copies(r, element, &mark, &times);
    has_room_left(r, element.node);
}

static float number_or_zero(const cJSON *object, const char *key)
{
    const double value = cJSON_GetNumberValue(re2d_json_get(object, key));
    return fabs(value) <= RE2D_MAX_REAL ? (float)value : 0;
}

static void carry(reader *r, re2d_carried_kind kind, const cJSON *node)
{
    if (cJSON_IsObject(node))
        RE2D_PUSH(&r->pool, r->carried,
                  (re2d_carried){kind,
                                 node,
                                 re2d_json_text(node, "id"),
                                 {number_or_zero(node, "x"), number_or_zero(node, "y"),
                                  number_or_zero(node, "h")},
                                 kind == RE2D_CARRIED_LAMP ? 0 : number_or_zero(node, "facing"),
                                 false});
}

static void read_one_lamp(reader *r, re2d_object element)
{
    RE2D_PUSH(&r->map->pool, r->map->lamps, re2d_read_lamp(element, false));
    carry(r, RE2D_CARRIED_LAMP, element.node);
}

static void read_one_spawn(reader *r, re2d_object element)
{
    re2d_read_spawn(element, &r->ids.seen, r->map);
    carry(r, RE2D_CARRIED_SPAWN, element.node);
}

static void read_room(reader *r, re2d_object element)
{
    read_repeated(r, element, re2d_read_room);
}

static void read_solid(reader *r, re2d_object element)
{
    read_repeated(r, element, re2d_read_solid);
}

static void read_lamp(reader *r, re2d_object element)
{
    read_repeated(r, element, read_one_lamp);
}

static void read_spawn(reader *r, re2d_object element)
{
    read_repeated(r, element, read_one_spawn);
}

static void note_idle_repeats(const reader *r, re2d_object holder)
{
    static const char *const keys[] = {"doors", "stairs", "slopes", "groups", "walls", "cells"};
    for (int32_t i = 0; i < RE2D_COUNT(keys); i++) {
        const cJSON *array = re2d_json_get(holder.node, keys[i]);
        RE2D_JSON_EACH (item, array)
            re2d_note_idle_key(r, (re2d_object){item, r->diags}, "repeat",
                               "only rooms, solids, lights and spawns repeat");
    }
}

static void read_group(reader *r, re2d_object element);

// NOLINTNEXTLINE(misc-no-recursion): RE2D_MAX_GROUP_DEPTH bounds it.
static void read_contents(reader *r, re2d_object holder)
{
    re2d_read_plain_sections(r, holder);
    if (r->in_version_2) {
        re2d_read_section(r, holder, "rooms", read_room);
        re2d_read_section(r, holder, "solids", read_solid);
        re2d_read_section(r, holder, "doors", re2d_read_door);
        note_idle_repeats(r, holder);
    }
    re2d_read_section(r, holder, "lights", read_lamp);
    re2d_read_section(r, holder, "spawns", read_spawn);
    re2d_read_entities(holder, r->map);
    const cJSON *entities = re2d_json_get(holder.node, "entities");
    RE2D_JSON_EACH (entity, entities)
        carry(r, RE2D_CARRIED_ENTITY, entity);
    if (r->in_version_2)
        re2d_read_section(r, holder, "groups", read_group);
}

static bool refuse_brushes(const reader *r, const cJSON *holder)
{
    RE2D_JSON_EACH (member, holder) {
        if (!re2d_same(member->string, "brushes") || !member->child)
            continue;
        re2d_report(r->diags, RE2D_D_GROUP, RE2D_AT(member, NULL), "a group cannot hold brushes");
        return re2d_hint(r->diags, "turn them into cells with \"re2dbake export\"");
    }
    return true;
}

static const re2d_json *open_included(const reader *r, re2d_object group, const char *name)
{
    const re2d_where where = RE2D_AT(group.node, "include");
    const int32_t first = r->diags->list.count;
    const re2d_json *json =
        r->options->include(r->options->context, r->files[r->depth]->path, name);
    re2d_blame(r->diags, first, where);
    for (int32_t depth = 0; json && depth < r->depth; depth++) {
        if (r->files[depth] != json)
            continue;
        re2d_report(r->diags, RE2D_D_GROUP, where, "\"%s\" includes itself", name);
        re2d_hint(r->diags, "move what both need to a third map");
        return NULL;
    }
    if (json && (re2d_json_get(json->root, "baked") || re2d_is_native(json))) {
        re2d_report(r->diags, RE2D_D_GROUP, where, "\"%s\" is not the source of a map", name);
        return NULL;
    }
    return json;
}

/* Of another map only its contents count; its settings are the including map's to give. */
// NOLINTNEXTLINE(misc-no-recursion)
static void read_included(reader *r, re2d_object group, const char *name)
{
    const re2d_json *json = open_included(r, group, name);
    if (!json)
        return;
    const re2d_object root = {json->root, r->diags};
    const int32_t version = re2d_read_map_version(r->options, root);
    if (version == 0 || !refuse_brushes(r, root.node))
        return;
    r->files[r->depth] = json;
    r->in_version_2 = version == 2;
    re2d_check_root_keys(r, root);
    r->map->cut_walls |= re2d_get_bool(root, "cutWalls", false);
    read_contents(r, root);
    r->in_version_2 = true;
}

static re2d_placement read_placement(reader *r, re2d_object group, const char *id)
{
    double offset[] = {0, 0, 0};
    read_axes(group, "offset", 2, offset);
    const double turn = re2d_get_number(group, "turn", RE2D_BETWEEN(-360, 360), 0);
    if (fmod(turn, 90) != 0) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(group.node, "turn"), "\"turn\" is %g", turn);
        re2d_hint(r->diags, "rooms lie along x and y: use 90, 180 or 270");
    }
    return (re2d_placement){{(float)offset[0], (float)offset[1], (float)offset[2]},
                            ((int32_t)(turn / 90) + 4) % 4,
                            re2d_format(&r->pool, "%s.", id ? id : ""),
                            ""};
}

// NOLINTNEXTLINE(misc-no-recursion)
static void read_group(reader *r, re2d_object element)
{
    re2d_check_open_keys(element, RE2D_WORDS("id", "include", "offset", "turn", "rooms", "doors",
                                             "solids", "stairs", "slopes", "groups", "lights",
                                             "spawns", "entities", "cells", "walls", "portals"));
    const re2d_placement placement =
        read_placement(r, element, re2d_read_label(element, &r->ids).id);
    const char *name = re2d_get_text(element, "include", NULL);
    if (!element.node || !refuse_brushes(r, element.node) ||
        !within(r, element.node, "levels of groups", r->depth + 1, RE2D_MAX_GROUP_DEPTH))
        return;
    const re2d_map_mark mark = re2d_mark_map(r->map, &r->carried);
    const re2d_ids siblings = r->ids;
    r->depth++;
    r->files[r->depth] = r->files[r->depth - 1];
    read_contents(r, element);
    if (name)
        read_included(r, element, name);
    r->depth--;
    r->ids = siblings;
    add_group(r, element, &mark);
    re2d_place_since(r->map, &r->carried, &mark, &placement);
    /* The group itself was moved with its contents, but takes no prefix of its own. */
    if (re2d_json_text(element.node, "id"))
        r->map->groups.at[r->map->groups.count - 1].label.id = re2d_json_text(element.node, "id");
    has_room_left(r, element.node);
}

static void claim_id(reader *r, re2d_table *taken, const char *id, const void *origin)
{
    const int32_t number = taken->count;
    if (id && re2d_table_put_text(&r->pool, taken, id, number) != number &&
        r->diags->errors < RE2D_ENOUGH_ERRORS)
        re2d_report(r->diags, RE2D_D_ID_DUPLICATE, RE2D_AT(origin, "id"),
                    "the id \"%s\" is taken already", id);
}

/* Whatever a door or a camera's "in" may name shares one set of ids. */
static void check_ids(reader *r)
{
    const re2d_map *map = r->map;
    re2d_table spaces = {0};
    re2d_table solids = {0};
    re2d_table doors = {0};
    RE2D_EACH (written, map->cells)
        claim_id(r, &spaces, written->cell.label.id, written->cell.label.origin);
    RE2D_EACH (room, map->rooms)
        claim_id(r, &spaces, room->label.id, room->label.origin);
    RE2D_EACH (incline, map->inclines)
        claim_id(r, &spaces, incline->cell.label.id, incline->cell.label.origin);
    RE2D_EACH (group, map->groups)
        claim_id(r, &spaces, group->label.id, group->label.origin);
    RE2D_EACH (solid, map->solids)
        claim_id(r, &solids, solid->label.id, solid->label.origin);
    RE2D_EACH (door, map->doors)
        claim_id(r, &doors, door->label.id, door->label.origin);
}

/* By the loader's rules, which hold for the ids and places that they have now. */
static void check_carried(reader *r)
{
    const re2d_map_extras *extras = &r->map->extras;
    const cJSON *rival = re2d_json_get(extras->meta ? extras->meta : extras->metadata, "spawns");
    re2d_table spawns = {0};
    RE2D_EACH (element, r->carried) {
        const float *at = element->at;
        if (RE2D_MAX(RE2D_MAX(fabsf(at[0]), fabsf(at[1])), fabsf(at[2])) > RE2D_MAX_REAL &&
            r->diags->errors < RE2D_ENOUGH_ERRORS)
            re2d_report(r->diags, RE2D_D_RANGE, RE2D_AT(element->node, NULL),
                        "this is moved beyond 1,000,000");
        if (element->kind != RE2D_CARRIED_SPAWN || r->is_full)
            continue;
        claim_id(r, &spawns, element->id, element->node);
        within(r, element->node, "spawns", spawns.count, RE2D_MAX_SPAWNS);
        if (strlen(element->id) > RE2D_MAX_META_BYTES)
            re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element->node, "id"),
                        "with its prefix the id has over %d bytes", RE2D_MAX_META_BYTES);
    }
    if (rival && spawns.count) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(rival, NULL),
                    "the engine would load these spawns, and none of the others");
        re2d_hint(r->diags, "move them to the map's own \"spawns\"");
    }
}

static void set_extras(const reader *r)
{
    re2d_map *map = r->map;
    re2d_map_extras *extras = &map->extras;
    extras->lights = re2d_carried_array(map, &r->carried, RE2D_CARRIED_LAMP, extras->lights);
    extras->spawns = re2d_carried_array(map, &r->carried, RE2D_CARRIED_SPAWN, extras->spawns);
    extras->entities = re2d_carried_array(map, &r->carried, RE2D_CARRIED_ENTITY, extras->entities);
    RE2D_EACH (element, r->carried)
        if (element->kind == RE2D_CARRIED_SPAWN && !extras->v6_spawns.name)
            extras->v6_spawns = (re2d_v6_feature){"spawns", RE2D_AT(element->node, NULL)};
}

void re2d_read_with_groups(re2d_map_reader *r, re2d_object root)
{
    const int32_t errors = r->diags->errors;
    re2d_map *map = r->map;
    read_contents(r, root);
    if (r->diags->errors == errors) {
        check_ids(r);
        check_carried(r);
    }
    set_extras(r);
    /* What was not read could make any of the rest look wrong. */
    if (r->is_full) {
        map->rooms.count = map->solids.count = map->doors.count = map->inclines.count = 0;
        map->cells.count = map->portals.count = map->lamps.count = 0;
    }
}
