/* Reads a map's sections, in the order in which the engine's compiler reports their errors. */
#include "formats/world/map_read.h"

#include "formats/world/brush_read.h"
#include "formats/world/map_reader.h"
#include "formats/world/metadata.h"
#include "world/codes.h"

enum {
    MAX_STEPS = 256
};

#define REGION_SIZES RE2D_BETWEEN(16, 1e6)

typedef re2d_map_reader reader;

bool re2d_is_native(const re2d_json *json)
{
    const cJSON *cell = cJSON_GetArrayItem(re2d_json_get(json->root, "cells"), 0);
    if (re2d_json_get(cell, "rect") || re2d_json_get(cell, "polygon") ||
        re2d_json_get(json->root, "brushes"))
        return false;
    const bool by_number = cJSON_IsNumber(
        re2d_json_get(cJSON_GetArrayItem(re2d_json_get(json->root, "portals"), 0), "cellA"));
    return re2d_json_get(cell, "w") || by_number ||
           (!cell && re2d_ends_with(json->path, ".re2dworld"));
}

static void read_plane(re2d_object span, const char *height, const char *slope_key,
                       re2d_plane *plane)
{
    plane->base = re2d_get_float(span, height, RE2D_REAL, RE2D_REQUIRED);
    const re2d_object slope = re2d_get_object(span, slope_key);
    if (!slope.node)
        return;
    plane->slope[0] = re2d_get_float(slope, "a", RE2D_REAL, RE2D_REQUIRED);
    plane->slope[1] = re2d_get_float(slope, "b", RE2D_REAL, RE2D_REQUIRED);
}

static void read_finish_and_light(reader *r, re2d_object element, re2d_span *span)
{
    re2d_read_finish(&r->map->pool, element, &span->floor, &span->ceiling);
    const re2d_object lighting = re2d_get_object(element, "lighting");
    span->has_lighting = lighting.node != NULL;
    r->map->lighting.authored |= span->has_lighting;
    if (lighting.node)
        re2d_read_light(lighting, &span->ambient);
}

void re2d_read_span_keys(re2d_map_reader *r, re2d_object element, re2d_span *span)
{
    read_plane(element, "bottom", "floorSlope", &span->floor);
    read_plane(element, "top", "ceilingSlope", &span->ceiling);
    read_finish_and_light(r, element, span);
}

void re2d_note_idle_key(const re2d_map_reader *r, re2d_object element, const char *key,
                        const char *hint)
{
    RE2D_JSON_EACH (member, element.node) {
        if (!re2d_same(member->string, key) || r->options->engine_source)
            continue;
        re2d_report(r->diags, RE2D_D_KEY_IDLE, RE2D_AT(member, NULL), "\"%s\" has no effect here",
                    key);
        re2d_hint(r->diags, "%s", hint);
    }
}

static re2d_span read_span(reader *r, re2d_object element, const char *cell_id)
{
    re2d_check_open_keys(element,
                         RE2D_WORDS("bottom", "top", "floorColor", "ceilingColor", "lighting",
                                    "floorSlope", "ceilingSlope", "id", "tags", "ceilingTags"));
    re2d_span span = re2d_span_default();
    span.label = re2d_read_label(element, &r->span_ids);
    span.label.tag = cell_id;
    re2d_read_span_keys(r, element, &span);
    return span;
}

static void read_cell(reader *r, re2d_object element)
{
    const int32_t errors = r->diags->errors;
    re2d_map *map = r->map;
    const bool native = map->native;
    re2d_check_open_keys(element, native ? RE2D_WORDS("x", "y", "w", "h", "spans", "id")
                                         : RE2D_WORDS("id", "rect", "spans", "polygon"));
    const re2d_label label = re2d_read_label(element, &r->ids);
    re2d_map_cell written = {0};
    re2d_note_idle_key(r, element, "color",
                       "a span has \"floorColor\" and \"ceilingColor\", and a room of version 2 "
                       "has \"wallColor\"");
    if (!native && re2d_has(element, "polygon"))
        written.outline.points =
            re2d_read_polygon(&map->pool, element, RE2D_MAX_POLYGON_POINTS, &written.outline.count);
    else
        written.cell = re2d_read_rect(element, native);
    written.cell.label = label;
    written.cell.first_span = map->spans.count;
    const cJSON *spans =
        re2d_require(element, "spans") ? re2d_get_array(element, "spans", RE2D_MAX_ITEMS) : NULL;
    RE2D_JSON_EACH (span, spans)
        RE2D_PUSH(&map->pool, map->spans, read_span(r, re2d_as_object(span, r->diags), label.id));
    written.cell.span_count = map->spans.count - written.cell.first_span;
    if (written.outline.count && r->diags->errors == errors)
        re2d_check_outline(written.outline, RE2D_AT(element.node, "polygon"), r->diags);
    written.has_errors = !element.node || r->diags->errors > errors;
    RE2D_PUSH(&map->pool, map->cells, written);
}

static void read_wall(reader *r, re2d_object element)
{
    const int32_t errors = r->diags->errors;
    re2d_check_open_keys(element,
                         RE2D_WORDS("id", "from", "to", "bottom", "top", "color", "tag", "flags"));
    re2d_wall wall = {.label = re2d_read_label(element, &r->ids)};
    re2d_need_floats(element, "from", 2, wall.from);
    re2d_need_floats(element, "to", 2, wall.to);
    wall.bottom = re2d_get_float(element, "bottom", RE2D_REAL, RE2D_REQUIRED);
    wall.top = re2d_get_float(element, "top", RE2D_REAL, RE2D_REQUIRED);
    wall.color = re2d_get_color(element, "color", RE2D_WHITE);
    wall.flags = (uint32_t)re2d_get_int(element, "flags", RE2D_BETWEEN(0, UINT16_MAX), 0);
    wall.label.tag = re2d_json_text(element.node, "tag");
    wall.keep_whole =
        !r->options->engine_source && cJSON_IsFalse(re2d_json_get(element.node, "cut"));
    if (element.node && r->diags->errors == errors)
        RE2D_PUSH(&r->map->pool, r->map->walls, wall);
}

static void read_openings(reader *r, re2d_object element, re2d_portal *portal)
{
    const cJSON *openings = re2d_require(element, "openings")
                                ? re2d_get_array(element, "openings", RE2D_MAX_ITEMS)
                                : NULL;
    portal->first_opening = r->map->openings.count;
    RE2D_JSON_EACH (item, openings) {
        const re2d_object object = re2d_as_object(item, r->diags);
        re2d_check_open_keys(object, RE2D_WORDS("bottom", "top"));
        re2d_opening opening = {.origin = item};
        opening.bottom = re2d_get_float(object, "bottom", RE2D_REAL, RE2D_REQUIRED);
        opening.top = re2d_get_float(object, "top", RE2D_REAL, RE2D_REQUIRED);
        RE2D_PUSH(&r->map->pool, r->map->openings, opening);
        portal->opening_count++;
    }
}

static void read_portal(reader *r, re2d_object element)
{
    static const char *const cell_keys[] = {"cellA", "cellB"};
    const int32_t errors = r->diags->errors;
    re2d_check_open_keys(element, RE2D_WORDS("id", "cellA", "cellB", "from", "to", "openings",
                                             "door", "closed", "sky", "mirror", "areaPortal"));
    re2d_map_portal written = {.portal.label = re2d_read_label(element, &r->ids)};
    re2d_portal *portal = &written.portal;
    for (int32_t side = 0; side < 2; side++) {
        if (r->map->native)
            portal->cell[side] =
                re2d_get_int(element, cell_keys[side], RE2D_NOT_NEGATIVE, RE2D_REQUIRED);
        else if (re2d_require(element, cell_keys[side]))
            written.cell_id[side] = re2d_get_text(element, cell_keys[side], NULL);
    }
    re2d_need_floats(element, "from", 2, portal->from);
    re2d_need_floats(element, "to", 2, portal->to);
    portal->closed = re2d_get_bool(element, "closed", false);
    for (int32_t i = 0; i < RE2D_COUNT(re2d_portal_switches); i++)
        if (re2d_get_bool(element, re2d_portal_switches[i].key, false))
            portal->flags |= re2d_portal_switches[i].flag;
    re2d_note_idle_key(r, element, "color",
                       "a shut portal is always #405060; a door of version 2 has a \"color\"");
    read_openings(r, element, portal);
    if (element.node && r->diags->errors == errors)
        RE2D_PUSH(&r->map->pool, r->map->portals, written);
}

static void read_incline_heights(const reader *r, re2d_object element, re2d_incline *incline)
{
    const int32_t errors = r->diags->errors;
    const bool slope = incline->is_slope;
    if (slope) {
        incline->steps = re2d_get_int(element, "segments", RE2D_BETWEEN(1, MAX_STEPS),
                                      r->options->stepped ? RE2D_REQUIRED : 1);
        incline->start = re2d_get_float(element, "from", RE2D_REAL, RE2D_REQUIRED);
        incline->end = re2d_get_float(element, "to", RE2D_REAL, RE2D_REQUIRED);
    } else {
        incline->steps = re2d_get_int(element, "steps", RE2D_BETWEEN(1, MAX_STEPS), RE2D_REQUIRED);
        incline->start = re2d_get_float(element, "base", RE2D_REAL, RE2D_REQUIRED);
        incline->rise = re2d_get_float(element, "rise", RE2D_REAL, RE2D_REQUIRED);
    }
    incline->has_top = re2d_has(element, "top");
    const float top =
        re2d_get_float(element, "top", RE2D_REAL, r->in_version_2 ? 0 : RE2D_REQUIRED);
    incline->span.ceiling.base = top;
    if (!element.node || r->diags->errors > errors)
        return;
    if (!slope && incline->rise == 0) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "rise"), "\"rise\" is 0");
        re2d_hint(r->diags, "give each step's height, negative to go down; level ground is a cell");
    }
    if (slope && incline->has_top && !r->options->stepped &&
        (top <= incline->start || top <= incline->end)) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "top"),
                    "\"top\" %g is not above both ends of the slope", top);
        re2d_hint(r->diags, "\"top\" is the ceiling's height; raise it");
    }
}

static void check_incline_keys(const reader *r, re2d_object element, bool slope)
{
    const char *const *all = RE2D_WORDS(
        "sky", "wallTag", "wallColor", "wallTop", "id", "rect", "axis", "dir", "top", "floorColor",
        "ceilingColor", "riserColor", "lighting", "tags", "ceilingTags", slope ? "from" : "base",
        slope ? "to" : "rise", slope ? "segments" : "steps", slope ? NULL : "floorColorAlt");
    if (r->in_version_2)
        re2d_check_element_keys(
            r, element, all,
            "stairs and slopes have \"wallTag\", \"tags\" for their floor and \"ceilingTags\", by "
            "which a scene gives materials; and \"wallColor\", \"floorColor\", \"riserColor\" and "
            "\"ceilingColor\"");
    else
        re2d_check_open_keys(element, all + re2d_word_index("id", all));
}

/* Version 2 makes them white, so that they do not tint a texture. */
static void read_incline_finish(reader *r, re2d_object element, re2d_incline *incline)
{
    if (!r->in_version_2) {
        incline->span.floor.color = RE2D_HEX(0x736348);
        incline->span.ceiling.color = RE2D_HEX(0x344858);
    }
    read_finish_and_light(r, element, &incline->span);
    incline->odd_floor_color =
        incline->is_slope ? incline->span.floor.color
                          : re2d_get_color(element, "floorColorAlt", incline->span.floor.color);
    incline->walls.color = RE2D_WHITE;
    if (r->in_version_2)
        incline->walls = re2d_read_walling(element, &incline->span.sky);
    incline->riser_color = re2d_get_color(
        element, "riserColor", r->in_version_2 ? incline->walls.color : RE2D_HEX(0x4F4030));
}

static void read_incline(reader *r, re2d_object element, bool slope)
{
    const int32_t errors = r->diags->errors;
    check_incline_keys(r, element, slope);
    re2d_incline incline = {
        .cell = re2d_read_rect(element, false), .span = re2d_span_default(), .is_slope = slope};
    incline.cell.kind = RE2D_CELL_INCLINE;
    incline.cell.label = re2d_read_label(element, &r->ids);
    incline.cell.label.name = NULL;
    incline.span.label = (re2d_label){.tag = incline.cell.label.id, .origin = element.node};
    /* The engine's compiler takes an axis that is no string as "x". */
    incline.axis = re2d_json_text(element.node, "axis")
                       ? re2d_get_choice(element, "axis", RE2D_WORDS("x", "y"), 0)
                       : 0;
    incline.direction = re2d_get_int(element, "dir", RE2D_BETWEEN(-1, 1), 1);
    if (incline.direction == 0)
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "dir"),
                    "\"dir\" must be 1 or -1");
    read_incline_heights(r, element, &incline);
    read_incline_finish(r, element, &incline);
    if (element.node && r->diags->errors == errors)
        RE2D_PUSH(&r->map->pool, r->map->inclines, incline);
    else if (incline.cell.label.id)
        RE2D_PUSH(&r->map->pool, r->map->lost_ids, incline.cell.label.id);
}

static void read_stairs(reader *r, re2d_object element)
{
    read_incline(r, element, false);
}

static void read_slope(reader *r, re2d_object element)
{
    read_incline(r, element, true);
}

/* Nothing in a map refers to a wall or a portal. */
static bool needs_ids(const reader *r, void (*read)(reader *, re2d_object))
{
    return !r->map->native &&
           (r->options->engine_source || (read != read_wall && read != read_portal));
}

void re2d_read_section(re2d_map_reader *r, re2d_object holder, const char *key,
                       void (*read)(re2d_map_reader *, re2d_object))
{
    if (r->map->native)
        re2d_require(holder, key);
    /* Stairs and slopes share their ids. */
    if (read != read_slope)
        r->ids = (re2d_ids){.pool = &r->pool, .required = needs_ids(r, read)};
    const cJSON *array = re2d_get_array(holder, key, RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, array)
        if (r->diags->errors < RE2D_ENOUGH_ERRORS && !r->is_full)
            read(r, re2d_as_object(item, r->diags));
}

void re2d_read_plain_sections(re2d_map_reader *r, re2d_object holder)
{
    r->span_ids = (re2d_ids){.pool = &r->pool};
    re2d_read_section(r, holder, "cells", read_cell);
    re2d_read_section(r, holder, "walls", read_wall);
    re2d_read_section(r, holder, "portals", read_portal);
    if (r->map->native)
        return;
    re2d_read_section(r, holder, "stairs", read_stairs);
    re2d_read_section(r, holder, "slopes", read_slope);
}

static void read_lighting(const reader *r, re2d_object root)
{
    re2d_lighting *lighting = &r->map->lighting;
    if (lighting->authored || r->map->lamps.count || re2d_has(root, "lighting") ||
        re2d_has(root, "lights")) {
        *lighting = (re2d_lighting){.authored = true, .dynamic = true, .distance_scale = 0.001F};
        re2d_read_lighting(re2d_get_object(root, "lighting"), lighting);
    }
}

static void read_lights(const reader *r, re2d_object root)
{
    const cJSON *lights = re2d_get_array(root, "lights", RE2D_LAMP_SLOTS);
    RE2D_JSON_EACH (light, lights)
        RE2D_PUSH(&r->map->pool, r->map->lamps,
                  re2d_read_lamp(re2d_as_object(light, r->diags), false));
}

static re2d_map_extras find_extras(const cJSON *root)
{
    re2d_map_extras extras = {.entities = re2d_json_get(root, "entities"),
                              .lighting = re2d_json_get(root, "lighting"),
                              .lights = re2d_json_get(root, "lights"),
                              .meta = re2d_json_get(root, "meta"),
                              .metadata = re2d_json_get(root, "metadata"),
                              .spawns = re2d_json_get(root, "spawns")};
    if (cJSON_GetArraySize(extras.meta))
        extras.v6_meta = (re2d_v6_feature){"\"meta\"", RE2D_AT(extras.meta, NULL)};
    else if (cJSON_GetArraySize(extras.metadata))
        extras.v6_meta = (re2d_v6_feature){"\"metadata\"", RE2D_AT(extras.metadata, NULL)};
    if (cJSON_GetArraySize(extras.spawns))
        extras.v6_spawns = (re2d_v6_feature){"spawns", RE2D_AT(extras.spawns, NULL)};
    return extras;
}

static re2d_target read_target(re2d_object root)
{
    return (re2d_target)re2d_get_choice(root, "target", re2d_target_names, RE2D_TARGET_AUTO);
}

/* Their errors are left to re2d_check_map_settings(). */
static void read_settings(const cJSON *root, re2d_map *map)
{
    re2d_diags ignored = {0};
    map->target = read_target((re2d_object){root, &ignored});
    map->region_size = re2d_get_float((re2d_object){root, &ignored}, "regionSize", REGION_SIZES, 0);
    re2d_diags_free(&ignored);
}

void re2d_check_map_settings(const re2d_json *json, re2d_target chosen)
{
    const re2d_object root = {json->root, json->diags};
    read_target(root);
    if (chosen == RE2D_TARGET_V6)
        re2d_get_float(root, "regionSize", REGION_SIZES, 0);
}

static void read_version_1(reader *r, re2d_object root)
{
    re2d_map *map = r->map;
    re2d_read_plain_sections(r, root);
    if (!map->native)
        re2d_read_brushes(root, &map->pool, &map->brushwork);
    read_lighting(r, root);
    read_lights(r, root);
    re2d_read_metadata(root, map);
    re2d_read_entities(root, map);
    map->extras = find_extras(root.node);
}

static void read_version_2(reader *r, re2d_object root)
{
    re2d_map *map = r->map;
    map->player = re2d_read_player(re2d_get_object(root, "player"));
    re2d_read_brushes(root, &map->pool, &map->brushwork);
    re2d_read_metadata(root, map);
    map->extras = find_extras(root.node);
    re2d_read_with_groups(r, root);
    read_lighting(r, root);
}

int32_t re2d_read_map_version(const re2d_map_options *options, re2d_object root)
{
    const cJSON *version = re2d_json_get(root.node, "version");
    const bool is_2 = cJSON_GetNumberValue(version) == 2;
    if (!version || cJSON_IsString(version) || cJSON_GetNumberValue(version) == 1 ||
        (options->engine_source && !is_2))
        return re2d_check_version(root, true) ? 1 : 0;
    if (is_2 && !options->engine_source)
        return 2;
    re2d_report(root.diags, RE2D_D_VERSION, RE2D_AT(root.node, "version"),
                is_2 ? "the engine's compiler reads \"version\": 1 only"
                     : "this re2dbake reads maps of \"version\" 1 and 2");
    re2d_hint(root.diags, is_2 ? "use \"re2dbake bake\", or first \"re2dbake export MAP -o "
                                 "PLAIN.re2dmap\""
                               : "write \"version\": 2, or update re2dbake");
    return 0;
}

void re2d_check_root_keys(const re2d_map_reader *r, re2d_object root)
{
    const char *const *all = RE2D_WORDS(
        "bands", "player", "rooms", "doors", "solids", "groups", "version", "name", "cells",
        "walls", "portals", "stairs", "slopes", "lighting", "lights", "meta", "metadata", "spawns",
        "brushes", "world", "bounds", "entities", "regionSize", "target", "cutWalls");
    re2d_check_open_keys(root, r->in_version_2 ? all : all + re2d_word_index("version", all));
    /* Beside cells or brushes they are the game's own; alone, the version was forgotten. */
    if (!r->in_version_2 && !re2d_has(root, "cells") && !re2d_has(root, "brushes"))
        re2d_note_idle_key(r, root, "rooms", "rooms need \"version\": 2");
}

bool re2d_read_map(const re2d_json *json, const re2d_map_options *options, re2d_map *map)
{
    const re2d_object root = {json->root, json->diags};
    const int32_t errors = json->diags->errors;
    *map = (re2d_map){.origin = root.node, .has_errors = true};
    const int32_t version = re2d_read_map_version(options, root);
    if (version == 0)
        return false;
    map->has_rooms = version == 2;
    map->native = version == 1 && re2d_is_native(json);
    reader r = {.map = map,
                .diags = json->diags,
                .options = options,
                .files = {json},
                .in_version_2 = version == 2};
    re2d_check_root_keys(&r, root);
    if (version == 1)
        read_version_1(&r, root);
    else
        read_version_2(&r, root);
    re2d_pool_free(&r.pool);
    map->cut_walls |= re2d_get_bool(root, "cutWalls", false);
    map->no_bands = !options->engine_source && cJSON_IsFalse(re2d_json_get(root.node, "bands"));
    read_settings(root.node, map);
    if (map->native && json->leniency)
        re2d_report(json->diags, RE2D_D_JSON_LENIENT, RE2D_NOWHERE,
                    "the file has %s, so the engine will not load it as it is", json->leniency);
    map->has_errors = json->diags->errors > errors;
    return !map->has_errors;
}
