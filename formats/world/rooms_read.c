/* Reads one room, solid or door, and the player. */
#include "base/text.h"
#include "check/check.h"
#include "formats/world/map_reader.h"
#include "world/codes.h"
#include "world/geometry.h"

#include <string.h>
#include <strings.h>

static bool names_a_finish(const char *key)
{
    const char *const *parts =
        RE2D_WORDS("", "floor", "ceiling", "wall", "side", "top", "riser", "step");
    for (; *parts; parts++) {
        const size_t start = strlen(*parts);
        const char *const *kinds =
            RE2D_WORDS("tag", "tags", "color", "colour", "texture", "material");
        for (; *kinds && strncmp(key, *parts, start) == 0; kinds++)
            if (strcasecmp(key + start, *kinds) == 0)
                return true;
    }
    return false;
}

void re2d_check_element_keys(const re2d_map_reader *r, re2d_object element,
                             const char *const *known, const char *hint)
{
    re2d_check_open_keys(element, known);
    RE2D_JSON_EACH (member, element.node) {
        if (re2d_word_index(member->string, known) >= 0 || !names_a_finish(member->string))
            continue;
        const int32_t meant = re2d_nearest_word(member->string, known, re2d_word_count(known));
        if (meant >= 0 && !re2d_has(element, known[meant]))
            continue; /* and was reported as a slip */
        re2d_report(r->diags, RE2D_D_KEY_IDLE, RE2D_AT(member, NULL), "\"%s\" has no effect here",
                    member->string);
        re2d_hint(r->diags, "%s", hint);
    }
}

re2d_player re2d_read_player(re2d_object player)
{
    if (!player.node)
        return (re2d_player){0};
    re2d_check_keys(player, RE2D_WORDS("radius", "height", "step"));
    re2d_player body = {.origin = player.node};
    body.radius = re2d_get_float(player, "radius", RE2D_BETWEEN(RE2D_LEAST_PLAYER_RADIUS, 1e6), 16);
    body.height = re2d_get_float(player, "height", RE2D_POSITIVE, 56);
    body.step = re2d_get_float(player, "step", RE2D_NOT_NEGATIVE, 24);
    if (body.step >= body.height) {
        re2d_report(player.diags, RE2D_D_FIELD, RE2D_AT(player.node, "step"),
                    "the player's step, %g, is not below its height, %g", body.step, body.height);
        re2d_hint(player.diags, "lower \"step\", which is 24 unless given");
    }
    return body;
}

re2d_walling re2d_read_walling(re2d_object element, bool *sky)
{
    *sky = re2d_get_bool(element, "sky", false);
    re2d_walling walls = {.has_color = re2d_has(element, "wallColor"),
                          .has_top = re2d_has(element, "wallTop")};
    walls.tag = re2d_get_text(element, "wallTag", NULL);
    walls.color = re2d_get_color(element, "wallColor", RE2D_WHITE);
    walls.top = re2d_get_float(element, "wallTop", RE2D_REAL, 0);
    return walls;
}

/* The heights are left to the caller. */
static re2d_prism read_footprint(re2d_map_reader *r, re2d_object element)
{
    re2d_prism shape = {.box = re2d_box_empty()};
    if (!re2d_has(element, "polygon")) {
        const re2d_cell cell = re2d_read_rect(element, false);
        shape.box = re2d_cell_box(&cell);
        return shape;
    }
    if (re2d_has(element, "rect")) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "rect"),
                    "there is both a \"rect\" and a \"polygon\"");
        re2d_hint(r->diags, "remove one of them");
    }
    shape.outline.points =
        re2d_read_polygon(&r->map->pool, element, RE2D_MAX_POLYGON_POINTS, &shape.outline.count);
    r->points += shape.outline.count;
    if (shape.outline.count)
        re2d_check_outline(shape.outline, RE2D_AT(element.node, "polygon"), r->diags);
    shape.box = re2d_outline_box(shape.outline);
    return shape;
}

/* Returns whether the element has had no error since `errors`. */
static bool set_heights(re2d_object element, int32_t errors, float bottom, float top, re2d_box *box)
{
    box->low[2] = bottom;
    box->high[2] = top;
    if (!element.node || element.diags->errors > errors)
        return false;
    return top > bottom ||
           re2d_report(element.diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(element.node, "top"),
                       "top %g is not above bottom %g", top, bottom);
}

static bool check_wall_top(re2d_object element, const re2d_room *room)
{
    const re2d_box *box = &room->shape.box;
    const re2d_where where = RE2D_AT(element.node, "wallTop");
    if (!room->walls.has_top)
        return true;
    if (!room->span.sky) {
        re2d_report(element.diags, RE2D_D_FIELD, where,
                    "walls that stop under a ceiling would let the background in");
        return re2d_hint(element.diags, "add \"sky\": true, or remove \"wallTop\"");
    }
    if (room->walls.top > box->low[2] && room->walls.top <= box->high[2])
        return true;
    re2d_report(element.diags, RE2D_D_FIELD, where, "\"wallTop\" is %g", room->walls.top);
    return re2d_hint(element.diags,
                     "it is a height like \"bottom\" and \"top\": use one above %g, "
                     "up to %g",
                     box->low[2], box->high[2]);
}

void re2d_read_room(re2d_map_reader *r, re2d_object element)
{
    const int32_t errors = r->diags->errors;
    re2d_check_element_keys(
        r, element,
        RE2D_WORDS("id", "rect", "polygon", "bottom", "top", "floorColor", "ceilingColor",
                   "lighting", "floorSlope", "ceilingSlope", "tags", "ceilingTags", "wallTag",
                   "wallColor", "sky", "wallTop", "repeat"),
        "a room has \"wallTag\", \"tags\" for its floor and \"ceilingTags\", by which a scene "
        "gives materials; and \"wallColor\", \"floorColor\" and \"ceilingColor\"");
    re2d_room room = {.label = re2d_read_label(element, &r->ids), .span = re2d_span_default()};
    room.shape = read_footprint(r, element);
    re2d_read_span_keys(r, element, &room.span);
    room.walls = re2d_read_walling(element, &room.span.sky);
    if (set_heights(element, errors, room.span.floor.base, room.span.ceiling.base,
                    &room.shape.box) &&
        check_wall_top(element, &room))
        RE2D_PUSH(&r->map->pool, r->map->rooms, room);
    else if (room.label.id)
        RE2D_PUSH(&r->map->pool, r->map->lost_ids, room.label.id);
}

void re2d_read_solid(re2d_map_reader *r, re2d_object element)
{
    const int32_t errors = r->diags->errors;
    re2d_check_element_keys(
        r, element,
        RE2D_WORDS("id", "rect", "polygon", "bottom", "top", "tag", "color", "sideColor",
                   "floorColor", "ceilingColor", "tags", "ceilingTags", "repeat"),
        "a solid has a \"tag\", \"tags\" for its top and \"ceilingTags\", by which a scene gives "
        "materials; and \"color\", \"sideColor\", \"floorColor\" and \"ceilingColor\"");
    re2d_solid solid = {.label = re2d_read_label(element, &r->ids)};
    solid.label.tag = re2d_get_text(element, "tag", NULL);
    solid.shape = read_footprint(r, element);
    solid.upper.color = solid.lower.color = re2d_get_color(element, "color", RE2D_WHITE);
    solid.side_color = re2d_get_color(element, "sideColor", solid.upper.color);
    re2d_read_finish(&r->map->pool, element, &solid.upper, &solid.lower);
    const float bottom = re2d_get_float(element, "bottom", RE2D_REAL, RE2D_REQUIRED);
    const float top = re2d_get_float(element, "top", RE2D_REAL, RE2D_REQUIRED);
    if (set_heights(element, errors, bottom, top, &solid.shape.box))
        RE2D_PUSH(&r->map->pool, r->map->solids, solid);
}

static void read_between(re2d_object element, re2d_door *door)
{
    const cJSON *pair = re2d_json_get(element.node, "between");
    if (!re2d_require(element, "between"))
        return;
    for (int32_t side = 0; side < 2; side++)
        door->between[side] = cJSON_GetStringValue(cJSON_GetArrayItem(pair, side));
    if (cJSON_IsArray(pair) && cJSON_GetArraySize(pair) == 2 && door->between[0] &&
        door->between[1] && !re2d_same(door->between[0], door->between[1]))
        return;
    re2d_report(element.diags, RE2D_D_FIELD, RE2D_AT(pair, NULL),
                "\"between\" must be the ids of two different rooms");
    re2d_hint(element.diags, "write it as [\"hall\", \"study\"]");
}

void re2d_read_door(re2d_map_reader *r, re2d_object element)
{
    const int32_t errors = r->diags->errors;
    re2d_check_element_keys(r, element,
                            RE2D_WORDS("id", "between", "at", "width", "height", "sill", "closed",
                                       "tag", "color", "sky", "mirror", "areaPortal"),
                            "a door has a \"tag\" and a \"color\", for what shuts it");
    re2d_note_idle_key(r, element, "bottom",
                       "a door has a \"sill\", measured from the higher floor");
    re2d_note_idle_key(r, element, "top", "a door has a \"height\", measured from its sill");
    re2d_door door = {.label = re2d_read_label(element, &r->ids)};
    door.label.tag = re2d_get_text(element, "tag", NULL);
    read_between(element, &door);
    double at[2] = {0};
    door.has_at = re2d_get_numbers(element, "at", 2, at);
    door.at[0] = (float)at[0];
    door.at[1] = (float)at[1];
    door.width = re2d_get_float(element, "width", RE2D_POSITIVE, 0);
    door.height = re2d_get_float(element, "height", RE2D_POSITIVE, 0);
    door.sill = re2d_get_float(element, "sill", RE2D_NOT_NEGATIVE, 0);
    door.closed = re2d_get_bool(element, "closed", false);
    door.color = re2d_get_color(element, "color", RE2D_WHITE);
    for (int32_t i = 0; i < RE2D_COUNT(re2d_portal_switches); i++)
        if (re2d_get_bool(element, re2d_portal_switches[i].key, false))
            door.flags |= re2d_portal_switches[i].flag;
    if (element.node && r->diags->errors == errors)
        RE2D_PUSH(&r->map->pool, r->map->doors, door);
}
