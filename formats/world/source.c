#include "formats/world/source.h"

#include "formats/world/elements.h"
#include "world/codes.h"

enum {
    MAX_POLYGON_POINTS = 1024,
    MAX_STEPS = 256
};

typedef struct {
    re2d_source *source;
    re2d_world *draft;
    re2d_diags *diags;
    re2d_pool pool;
    re2d_world outlines; /* polygon walls, which follow the authored ones */
    re2d_ids ids;        /* of the section in hand */
    re2d_ids span_ids;
    re2d_table written_cells;       /* every id in "cells", broken ones too */
    RE2D_LIST(re2d_span) spans;     /* of the cell in hand */
    re2d_ints native_cells;         /* where each element of "cells" went, or -1 */
    RE2D_LIST(re2d_portal) portals; /* until their cells are known */
    RE2D_LIST(re2d_opening) openings;
} reader;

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

static void read_look(reader *r, re2d_object element, re2d_span *span)
{
    re2d_read_finish(&r->draft->pool, element, &span->floor, &span->ceiling);
    const re2d_object lighting = re2d_get_object(element, "lighting");
    span->has_lighting = lighting.node != NULL;
    r->draft->lighting.authored |= span->has_lighting;
    if (lighting.node)
        re2d_read_light(lighting, &span->ambient);
}

static re2d_span read_span(reader *r, re2d_object element, const char *cell_id)
{
    re2d_check_open_keys(element,
                         RE2D_WORDS("bottom", "top", "floorColor", "ceilingColor", "lighting",
                                    "floorSlope", "ceilingSlope", "id", "tags", "ceilingTags"));
    re2d_span span = re2d_span_default();
    span.label = re2d_read_label(element, &r->span_ids);
    span.label.tag = cell_id;
    read_plane(element, "bottom", "floorSlope", &span.floor);
    read_plane(element, "top", "ceilingSlope", &span.ceiling);
    read_look(r, element, &span);
    return span;
}

static void read_cell(reader *r, re2d_object element)
{
    const int32_t errors = r->diags->errors;
    const bool native = r->source->native;
    re2d_check_open_keys(element, native ? RE2D_WORDS("x", "y", "w", "h", "spans", "id")
                                         : RE2D_WORDS("id", "rect", "spans", "polygon"));
    const re2d_label label = re2d_read_label(element, &r->ids);
    const bool is_polygon = !native && re2d_has(element, "polygon");
    int32_t point_count = 0;
    float(*points)[2] =
        is_polygon ? re2d_read_polygon(&r->pool, element, MAX_POLYGON_POINTS, &point_count) : NULL;
    re2d_cell cell = is_polygon ? (re2d_cell){0} : re2d_read_rect(element, native);
    const cJSON *spans =
        re2d_require(element, "spans") ? re2d_get_array(element, "spans", RE2D_MAX_ITEMS) : NULL;
    r->spans.count = 0;
    RE2D_JSON_EACH (span, spans)
        RE2D_PUSH(&r->pool, r->spans, read_span(r, re2d_as_object(span, r->diags), label.id));
    const bool sound =
        element.node && r->diags->errors == errors && r->draft->spans.count <= RE2D_MAX_ITEMS;
    RE2D_PUSH(&r->pool, r->native_cells, sound ? r->draft->cells.count : -1);
    if (sound && is_polygon) {
        re2d_add_polygon_cell(r->draft, &r->outlines, &label, (const float(*)[2])points,
                              point_count, r->spans.at, r->spans.count, r->diags);
    } else if (sound) {
        cell.label = label;
        re2d_add_cell(r->draft, cell);
        RE2D_EACH (span, r->spans)
            re2d_add_span(r->draft, *span);
    }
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
    if (element.node && r->diags->errors == errors)
        re2d_add_wall(r->draft, wall);
}

static void read_openings(reader *r, re2d_object element, re2d_portal *portal)
{
    const cJSON *openings = re2d_require(element, "openings")
                                ? re2d_get_array(element, "openings", RE2D_MAX_ITEMS)
                                : NULL;
    portal->first_opening = r->openings.count;
    RE2D_JSON_EACH (item, openings) {
        const re2d_object object = re2d_as_object(item, r->diags);
        re2d_check_open_keys(object, RE2D_WORDS("bottom", "top"));
        re2d_opening opening = {.origin = item};
        opening.bottom = re2d_get_float(object, "bottom", RE2D_REAL, RE2D_REQUIRED);
        opening.top = re2d_get_float(object, "top", RE2D_REAL, RE2D_REQUIRED);
        RE2D_PUSH(&r->pool, r->openings, opening);
        portal->opening_count++;
    }
}

static const char *const cell_keys[] = {"cellA", "cellB"};

static void read_portal(reader *r, re2d_object element)
{
    static const char *const flags[] = {"sky", "mirror", "areaPortal"};
    const int32_t errors = r->diags->errors;
    re2d_check_open_keys(element, RE2D_WORDS("id", "cellA", "cellB", "from", "to", "openings",
                                             "door", "closed", "sky", "mirror", "areaPortal"));
    re2d_portal portal = {.label = re2d_read_label(element, &r->ids)};
    for (int32_t side = 0; side < 2; side++) {
        if (r->source->native)
            portal.cell[side] =
                re2d_get_int(element, cell_keys[side], RE2D_NOT_NEGATIVE, RE2D_REQUIRED);
        else if (!re2d_get_text(element, cell_keys[side], NULL))
            re2d_require(element, cell_keys[side]);
    }
    re2d_need_floats(element, "from", 2, portal.from);
    re2d_need_floats(element, "to", 2, portal.to);
    portal.closed = re2d_get_bool(element, "closed", false);
    for (int32_t bit = 0; bit < RE2D_COUNT(flags); bit++)
        portal.flags |= (uint32_t)re2d_get_bool(element, flags[bit], false) << bit;
    read_openings(r, element, &portal);
    if (element.node && r->diags->errors == errors)
        RE2D_PUSH(&r->pool, r->portals, portal);
}

static void read_flight_heights(const reader *r, re2d_object element, re2d_flight *flight)
{
    const int32_t errors = r->diags->errors;
    const bool slope = flight->is_slope;
    flight->steps = re2d_get_int(element, slope ? "segments" : "steps", RE2D_BETWEEN(1, MAX_STEPS),
                                 slope && !r->source->stepped ? 1 : RE2D_REQUIRED);
    flight->base = re2d_get_float(element, slope ? "from" : "base", RE2D_REAL, RE2D_REQUIRED);
    flight->rise = re2d_get_float(element, slope ? "to" : "rise", RE2D_REAL, RE2D_REQUIRED);
    const float top = re2d_get_float(element, "top", RE2D_REAL, RE2D_REQUIRED);
    flight->span.ceiling.base = top;
    if (!element.node || r->diags->errors > errors)
        return;
    if (!slope && flight->rise == 0) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "rise"), "\"rise\" is 0");
        re2d_hint(r->diags, "give each step's height, negative to go down; level ground is a cell");
    }
    if (slope && !r->source->stepped && (top <= flight->base || top <= flight->rise)) {
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "top"),
                    "\"top\" %g is not above both ends of the slope", top);
        re2d_hint(r->diags, "\"top\" is the ceiling's height; raise it");
    }
}

static void read_flight(reader *r, re2d_object element, bool slope)
{
    const int32_t errors = r->diags->errors;
    re2d_check_open_keys(element,
                         RE2D_WORDS("id", "rect", "axis", "dir", "top", "floorColor",
                                    "ceilingColor", "riserColor", "lighting", "tags", "ceilingTags",
                                    slope ? "from" : "base", slope ? "to" : "rise",
                                    slope ? "segments" : "steps", slope ? NULL : "floorColorAlt"));
    re2d_flight flight = {
        .cell = re2d_read_rect(element, false), .span = re2d_span_default(), .is_slope = slope};
    flight.cell.kind = RE2D_CELL_INCLINE;
    flight.cell.label = re2d_read_label(element, &r->ids);
    flight.cell.label.name = NULL;
    flight.span.label = (re2d_label){.tag = flight.cell.label.id, .origin = element.node};
    /* The old compiler takes an axis that is no string as "x". */
    flight.axis = re2d_json_text(element.node, "axis")
                      ? re2d_get_choice(element, "axis", RE2D_WORDS("x", "y"), 0)
                      : 0;
    flight.direction = re2d_get_int(element, "dir", RE2D_BETWEEN(-1, 1), 1);
    if (flight.direction == 0)
        re2d_report(r->diags, RE2D_D_FIELD, RE2D_AT(element.node, "dir"),
                    "\"dir\" must be 1 or -1");
    read_flight_heights(r, element, &flight);
    flight.span.floor.color = RE2D_HEX(0x736348);
    flight.span.ceiling.color = RE2D_HEX(0x344858);
    read_look(r, element, &flight.span);
    flight.odd_floor_color =
        slope ? flight.span.floor.color
              : re2d_get_color(element, "floorColorAlt", flight.span.floor.color);
    flight.riser_color = re2d_get_color(element, "riserColor", RE2D_HEX(0x4F4030));
    if (element.node && r->diags->errors == errors)
        RE2D_PUSH(&r->draft->pool, r->source->map.flights, flight);
}

static void read_stairs(reader *r, re2d_object element)
{
    read_flight(r, element, false);
}

static void read_slope(reader *r, re2d_object element)
{
    read_flight(r, element, true);
}

static void read_section(reader *r, re2d_object root, const char *key,
                         void (*read)(reader *, re2d_object))
{
    if (r->source->native)
        re2d_require(root, key);
    /* Stairs and slopes share their ids. */
    if (read != read_slope)
        r->ids = (re2d_ids){.pool = &r->pool, .required = !r->source->native};
    const cJSON *array = re2d_get_array(root, key, RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, array)
        if (r->diags->errors < RE2D_ENOUGH_ERRORS)
            read(r, re2d_as_object(item, r->diags));
}

static void read_lights(const reader *r, re2d_object root)
{
    re2d_lighting *lighting = &r->draft->lighting;
    if (lighting->authored || re2d_has(root, "lighting") || re2d_has(root, "lights")) {
        *lighting = (re2d_lighting){.authored = true, .dynamic = true, .distance_scale = 0.001F};
        re2d_read_lighting(re2d_get_object(root, "lighting"), lighting);
    }
    const cJSON *lights = re2d_get_array(root, "lights", RE2D_LAMP_SLOTS);
    int32_t slot = 0;
    RE2D_JSON_EACH (light, lights)
        r->draft->lamps[slot++] = re2d_read_lamp(re2d_as_object(light, r->diags), false);
}

/* A cell that was left out for an error of its own gets no second report here. */
static int32_t find_cell(reader *r, const re2d_table *cells, const re2d_texts *names,
                         const re2d_portal *portal, int32_t side)
{
    const re2d_where where = RE2D_AT(portal->label.origin, cell_keys[side]);
    if (r->source->native) {
        if (portal->cell[side] < r->native_cells.count)
            return r->native_cells.at[portal->cell[side]];
        re2d_report(r->diags, RE2D_D_PORTAL_CELL, where, "there is no cell %d; the world has %d",
                    portal->cell[side], r->native_cells.count);
        return -1;
    }
    const char *id = re2d_json_text(portal->label.origin, cell_keys[side]);
    const int32_t cell = re2d_table_get_text(cells, id);
    if (cell >= 0)
        return cell;
    if (re2d_table_get_text(cells, re2d_format(&r->pool, "%s#0", id)) >= 0) {
        re2d_report(r->diags, RE2D_D_PORTAL_CELL, where,
                    "portal \"%s\": cell \"%s\" is a polygon, cut into rectangles",
                    portal->label.id, id);
        re2d_hint(
            r->diags,
            "name one of them, such as \"%s#0\", and set \"cutWalls\": true to open the outline",
            id);
    } else if (re2d_table_get_text(&r->written_cells, id) < 0) {
        re2d_report(r->diags, RE2D_D_PORTAL_CELL, where, "portal \"%s\": there is no cell \"%s\"",
                    portal->label.id, id);
        if (r->diags->errors < 20)
            re2d_suggest(r->diags, id, names->at, names->count);
    }
    return -1;
}

/* Source portals come before the brushes' own, but may name brush cells. */
static void place_portals(reader *r)
{
    re2d_world *draft = r->draft;
    re2d_table cells = {0};
    re2d_texts names = {0};
    for (int32_t i = 0; i < draft->cells.count && !r->source->native; i++) {
        re2d_table_put_text(&r->pool, &cells, draft->cells.at[i].label.id, i);
        RE2D_PUSH(&r->pool, names, draft->cells.at[i].label.id);
    }
    const int32_t written = r->portals.count;
    const int32_t written_openings = r->openings.count;
    RE2D_EACH (portal, draft->portals) {
        portal->first_opening += written_openings;
        RE2D_PUSH(&r->pool, r->portals, *portal);
    }
    RE2D_EACH (opening, draft->openings)
        RE2D_PUSH(&r->pool, r->openings, *opening);
    draft->portals.count = 0;
    draft->openings.count = 0;
    for (int32_t i = 0; i < r->portals.count; i++) {
        re2d_portal portal = r->portals.at[i];
        for (int32_t side = 0; side < 2 && i < written; side++)
            portal.cell[side] = find_cell(r, &cells, &names, &portal, side);
        if (portal.cell[0] < 0 || portal.cell[1] < 0)
            continue;
        re2d_add_portal(draft, portal);
        for (int32_t k = portal.first_opening; k < portal.first_opening + portal.opening_count; k++)
            re2d_add_opening(draft, r->openings.at[k].bottom, r->openings.at[k].top,
                             r->openings.at[k].origin);
    }
}

static void read_sections(reader *r, re2d_object root)
{
    re2d_source *source = r->source;
    read_section(r, root, "cells", read_cell);
    r->written_cells = r->ids.seen;
    read_section(r, root, "walls", read_wall);
    RE2D_EACH (wall, r->outlines.walls)
        re2d_add_wall(r->draft, *wall);
    read_section(r, root, "portals", read_portal);
    bool has_brushes = false;
    if (!source->native) {
        read_section(r, root, "stairs", read_stairs);
        read_section(r, root, "slopes", read_slope);
        has_brushes = re2d_read_brushes(root, &r->draft->pool, &source->brushwork);
    }
    read_lights(r, root);
    re2d_read_metadata(root, r->draft);
    re2d_read_entities(root, &source->brushwork, r->draft);
    source->map.cut_walls = re2d_get_bool(root, "cutWalls", false);
    source->field_errors = r->diags->errors;
    if (has_brushes)
        re2d_compile_brushes(&source->brushwork, r->draft, r->diags);
    place_portals(r);
}

bool re2d_read_source(re2d_source *source, const re2d_json *json)
{
    const re2d_object root = {json->root, json->diags};
    const int32_t errors = json->diags->errors;
    if (!re2d_check_version(root, true))
        return false;
    re2d_check_open_keys(root, RE2D_WORDS("version", "name", "cells", "walls", "portals", "stairs",
                                          "slopes", "lighting", "lights", "meta", "metadata",
                                          "spawns", "brushes", "world", "bounds", "entities",
                                          "regionSize", "target", "cutWalls"));
    source->native = re2d_is_native(json);
    reader r = {.source = source, .draft = &source->map.draft, .diags = json->diags};
    r.span_ids.pool = &r.pool;
    read_sections(&r, root);
    re2d_world_free(&r.outlines);
    re2d_pool_free(&r.pool);
    return json->diags->errors == errors;
}
