/* What a world carries for the game: meta, spawns and entities. They are copied as they stand, so
   they are checked here by the rules that the loader will apply. */
#include "formats/world/metadata.h"

#include "formats/world/elements.h"
#include "world/codes.h"

#include <strings.h>

static const char *const entity_kinds[] = {"camera_marker",
                                           "player_spawn",
                                           "enemy_spawn",
                                           "item_spawn",
                                           "light",
                                           "audio_source",
                                           "narrative_marker",
                                           "particle_emitter",
                                           "trigger",
                                           "door",
                                           "lift",
                                           "crusher",
                                           "moving_wall",
                                           "trigger_volume",
                                           "fog_volume",
                                           "water_volume",
                                           "areaportal",
                                           NULL};

/* Places in that list. A trigger may be a point or a brush; the kinds after it are brushes. */
enum {
    KIND_CAMERA,
    KIND_PLAYER,
    KIND_LAST_SPAWN = 3,
    KIND_TRIGGER = 8
};

/* Spawn types are written as these numbers or as words; a cutscene is a camera, and has no number.
 */
enum {
    SPAWN_PLAYER,
    SPAWN_ENEMY,
    SPAWN_CAMERA = 5
};

static const char *get_short_text(re2d_object object, const char *key)
{
    const char *text = re2d_get_text(object, key, NULL);
    if (text && strlen(text) > RE2D_MAX_META_BYTES) {
        re2d_report(object.diags, RE2D_D_FIELD, RE2D_AT(object.node, key), "\"%s\" has %zu bytes",
                    key, strlen(text));
        re2d_hint(object.diags, "the engine loads at most %d", RE2D_MAX_META_BYTES);
    }
    return text;
}

static re2d_marker_kind read_spawn_type(re2d_object spawn)
{
    static const char *const types[] = {"player", "enemy",  "item",     "boss",
                                        "effect", "camera", "cutscene", NULL};
    const char *text = re2d_json_text(spawn.node, "type");
    int32_t type = -1;
    for (int32_t i = 0; text && types[i]; i++)
        if (strcasecmp(text, types[i]) == 0)
            type = i;
    if (type < 0)
        type = text ? re2d_get_choice(spawn, "type", types, SPAWN_ENEMY)
                    : re2d_get_int(spawn, "type", RE2D_BETWEEN(SPAWN_PLAYER, SPAWN_CAMERA),
                                   RE2D_REQUIRED);
    if (type >= SPAWN_CAMERA)
        return RE2D_MARKER_CAMERA;
    return type == SPAWN_PLAYER ? RE2D_MARKER_PLAYER : RE2D_MARKER_OTHER;
}

static re2d_marker read_marker(re2d_object element, double missing)
{
    re2d_marker marker = {
        .label = {.id = re2d_json_text(element.node, "id"), .origin = element.node}};
    marker.at[0] = re2d_get_float(element, "x", RE2D_REAL, missing);
    marker.at[1] = re2d_get_float(element, "y", RE2D_REAL, missing);
    marker.at[2] = re2d_get_float(element, "h", RE2D_REAL, 0);
    marker.facing_deg = re2d_get_float(element, "facing", RE2D_REAL, 0);
    return marker;
}

void re2d_read_spawn(re2d_object spawn, re2d_table *ids, re2d_map *map)
{
    re2d_check_open_keys(spawn, RE2D_WORDS("id", "type", "x", "y", "h", "facing", "tag"));
    const char *id = re2d_require(spawn, "id") ? get_short_text(spawn, "id") : NULL;
    const int32_t number = ids->count;
    if (id && !id[0])
        re2d_report(spawn.diags, RE2D_D_FIELD, RE2D_AT(spawn.node, "id"), "\"id\" is empty");
    else if (id && re2d_table_put_text(&map->pool, ids, id, number) != number)
        re2d_report(spawn.diags, RE2D_D_ID_DUPLICATE, RE2D_AT(spawn.node, "id"),
                    "the id \"%s\" is taken already", id);
    get_short_text(spawn, "tag");
    re2d_marker marker = read_marker(spawn, RE2D_REQUIRED);
    marker.kind = read_spawn_type(spawn);
    RE2D_PUSH(&map->pool, map->markers, marker);
}

static void read_spawns(re2d_object holder, re2d_map *map)
{
    re2d_table ids = {0};
    const cJSON *spawns = re2d_get_array(holder, "spawns", RE2D_MAX_SPAWNS);
    RE2D_JSON_EACH (item, spawns)
        re2d_read_spawn(re2d_as_object(item, holder.diags), &ids, map);
}

static const char *spelling(re2d_object meta, const char *camel, const char *snake)
{
    return re2d_has(meta, camel) ? camel : snake;
}

void re2d_read_metadata(re2d_object root, re2d_map *map)
{
    const re2d_object meta = re2d_get_object(root, spelling(root, "meta", "metadata"));
    const char *const texts[] = {"id",
                                 "title",
                                 "author",
                                 "version",
                                 "music",
                                 "sky",
                                 "environment",
                                 spelling(meta, "nextMap", "next_map"),
                                 spelling(meta, "secretExit", "secret_exit"),
                                 spelling(meta, "defaultFogColor", "default_fog_color")};
    for (int32_t i = 0; i < RE2D_COUNT(texts); i++)
        get_short_text(meta, texts[i]);
    re2d_get_number(meta, spelling(meta, "defaultFogDensity", "default_fog_density"), RE2D_REAL, 0);
    re2d_get_number(meta, spelling(meta, "defaultFogStart", "default_fog_start"), RE2D_REAL, 0);
    if (re2d_has(meta, "spawns"))
        read_spawns(meta, map);
    else if (!map->has_rooms)
        read_spawns(root, map);
}

static bool is_brush_entity(const cJSON *entity)
{
    const int32_t kind = re2d_word_index(re2d_json_text(entity, "kind"), entity_kinds);
    return kind > KIND_TRIGGER || (kind == KIND_TRIGGER && re2d_json_get(entity, "brush"));
}

static void check_brush_entity(re2d_object entity, const re2d_table *brushes)
{
    const char *brush = re2d_require(entity, "brush") ? re2d_get_text(entity, "brush", NULL) : NULL;
    if (!brush || re2d_table_get_text(brushes, brush) >= 0)
        return;
    re2d_report(entity.diags, RE2D_D_FIELD, RE2D_AT(entity.node, "brush"),
                "there is no brush \"%s\"", brush);
    re2d_hint(entity.diags, "name one from \"brushes\"");
}

void re2d_read_entities(re2d_object root, re2d_map *map)
{
    re2d_ids ids = {.pool = &map->pool, .required = true};
    re2d_table brushes = {0};
    RE2D_EACH (brush, map->brushwork.brushes)
        if (brush->label.id)
            re2d_table_put_text(&map->pool, &brushes, brush->label.id, 0);
    const cJSON *entities = re2d_get_array(root, "entities", RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, entities) {
        const re2d_object entity = re2d_as_object(item, root.diags);
        re2d_check_open_keys(entity,
                             RE2D_WORDS("id", "kind", "x", "y", "h", "facing", "brush", "target"));
        re2d_read_label(entity, &ids);
        const int32_t kind =
            re2d_require(entity, "kind") ? re2d_get_choice(entity, "kind", entity_kinds, -1) : -1;
        RE2D_PUSH(&map->pool, map->entities,
                  (re2d_entity){.id = re2d_json_text(item, "id"),
                                .kind = re2d_json_text(item, "kind"),
                                .is_brush = is_brush_entity(item),
                                .brush = re2d_json_text(item, "brush"),
                                .target = re2d_json_text(item, "target")});
        if (is_brush_entity(item)) {
            check_brush_entity(entity, &brushes);
            continue;
        }
        re2d_marker marker = read_marker(entity, 0);
        marker.kind = kind == KIND_PLAYER ? RE2D_MARKER_PLAYER : RE2D_MARKER_OTHER;
        if (kind == KIND_CAMERA)
            marker.kind = RE2D_MARKER_CAMERA;
        if (kind >= 0 && kind <= KIND_LAST_SPAWN)
            RE2D_PUSH(&map->pool, map->markers, marker);
    }
}
