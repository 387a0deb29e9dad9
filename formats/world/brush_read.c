/* Reads brushes: their outlines, holes, tools and policies. */
#include "formats/world/brush_read.h"

#include "formats/world/elements.h"
#include "world/codes.h"

/* How far a derived "world" box reaches past the brushes. */
#define DERIVED_MARGIN 64

static re2d_box read_plan(re2d_object element)
{
    const re2d_cell cell =
        re2d_read_rect(element, !re2d_has(element, "rect") && re2d_has(element, "w"));
    return re2d_box_in_plan(cell.at[0], cell.at[1], re2d_cell_end(&cell, 0),
                            re2d_cell_end(&cell, 1));
}

static void read_heights(re2d_object element, re2d_box *box)
{
    const int32_t errors = element.diags->errors;
    box->low[2] = re2d_get_float(element, "bottom", RE2D_REAL, RE2D_REQUIRED);
    box->high[2] = re2d_get_float(element, "top", RE2D_REAL, RE2D_REQUIRED);
    if (element.node && element.diags->errors == errors && box->high[2] <= box->low[2])
        re2d_report(element.diags, RE2D_D_SPAN_HEIGHT, RE2D_AT(element.node, "top"),
                    "top %g is not above bottom %g", box->high[2], box->low[2]);
}

static void read_colors(re2d_pool *pool, re2d_object element, re2d_brush *brush)
{
    brush->floor.color = RE2D_HEX(0x9A9A9A);
    brush->ceiling.color = RE2D_HEX(0x6A7078);
    re2d_read_finish(pool, element, &brush->floor, &brush->ceiling);
    brush->side_color = re2d_get_color(element, "sideColor", RE2D_HEX(0x8F7A58));
}

static void read_outline(re2d_pool *pool, re2d_object element, re2d_brush *brush)
{
    brush->is_polygon = re2d_has(element, "polygon");
    if (brush->is_polygon) {
        brush->points = re2d_read_polygon(pool, element, RE2D_BRUSH_POINTS, &brush->point_count);
        brush->box = re2d_box_empty();
        for (int32_t i = 0; i < brush->point_count; i++) {
            const float *p = brush->points[i];
            const re2d_box point = re2d_box_in_plan(p[0], p[1], p[0], p[1]);
            re2d_box_join(&brush->box, &point);
        }
        return;
    }
    const re2d_box box = read_plan(element);
    const float corners[4][2] = {{box.low[0], box.low[1]},
                                 {box.high[0], box.low[1]},
                                 {box.high[0], box.high[1]},
                                 {box.low[0], box.high[1]}};
    brush->box = box;
    brush->points = re2d_copy(pool, corners, sizeof corners);
    brush->point_count = 4;
}

static void read_holes(re2d_object element, re2d_brush *brush)
{
    const cJSON *holes = re2d_get_array(element, "holes", RE2D_BRUSH_HOLES);
    RE2D_JSON_EACH (hole, holes) {
        double r[4] = {0};
        re2d_box *box = &brush->holes[brush->hole_count++];
        if (cJSON_IsObject(hole))
            *box = read_plan((re2d_object){hole, element.diags});
        else if (re2d_as_numbers(hole, "hole", 4, r, element.diags) && (r[2] <= 0 || r[3] <= 0))
            re2d_report(element.diags, RE2D_D_CELL_SIZE, RE2D_AT(hole, NULL),
                        "the hole is %g by %g", r[2], r[3]);
        else
            *box = re2d_box_in_plan((float)r[0], (float)r[1], (float)r[0] + (float)r[2],
                                    (float)r[1] + (float)r[3]);
    }
}

static uint32_t read_policy(re2d_object element, uint32_t flags)
{
    static const struct {
        const char *key;
        uint32_t bit;
    } switches[] = {{"render", RE2D_WALL_DRAWN},
                    {"collision", RE2D_WALL_COLLIDES},
                    {"shadows", RE2D_WALL_SHADOW},
                    {"castShadow", RE2D_WALL_SHADOW},
                    {"acoustic", RE2D_WALL_ACOUSTIC}};

    if (re2d_has(element, "flags"))
        return (uint32_t)re2d_get_int(element, "flags", RE2D_BETWEEN(0, UINT16_MAX), 0);
    for (int32_t i = 0; i < RE2D_COUNT(switches); i++) {
        if (!re2d_has(element, switches[i].key))
            continue;
        flags = flags ? flags : RE2D_WALL_PLAIN;
        flags = re2d_get_bool(element, switches[i].key, true) ? flags | switches[i].bit
                                                              : flags & ~switches[i].bit;
    }
    return flags;
}

static re2d_brush read_brush(re2d_pool *pool, re2d_object element, re2d_ids *ids)
{
    re2d_check_open_keys(element, RE2D_WORDS("id", "rect", "polygon", "bottom", "top", "floorColor",
                                             "ceilingColor", "sideColor", "tool", "solid", "carve",
                                             "subtract", "holes", "visgroup", "tags", "ceilingTags",
                                             "policy", "flags", "render", "collision", "shadows",
                                             "castShadow", "acoustic"));
    re2d_brush brush = {.label = re2d_read_label(element, ids)};
    read_outline(pool, element, &brush);
    read_heights(element, &brush.box);
    read_colors(pool, element, &brush);
    read_holes(element, &brush);
    brush.tool = (re2d_tool)re2d_get_choice(element, "tool", re2d_tool_names, RE2D_TOOL_SOLID);
    brush.solid = re2d_get_bool(element, "carve",
                                re2d_get_bool(element, "solid", brush.tool < RE2D_TOOL_OCCLUDER));
    brush.subtract = re2d_get_bool(element, "subtract", false);
    brush.flags = read_policy(re2d_get_object(element, "policy"),
                              read_policy(element, re2d_tool_flags(brush.tool)));
    if (brush.subtract && (!brush.solid || brush.tool != RE2D_TOOL_SOLID))
        re2d_report(element.diags, RE2D_D_FIELD, RE2D_AT(element.node, "subtract"),
                    "\"subtract\" needs a solid brush with the tool \"solid\"");
    return brush;
}

static void read_bounds(re2d_pool *pool, re2d_object root, re2d_brushwork *work)
{
    const re2d_object element = re2d_get_object(root, re2d_has(root, "world") ? "world" : "bounds");
    re2d_brush *bounds = &work->bounds;
    re2d_check_open_keys(element, RE2D_WORDS("rect", "x", "y", "w", "h", "bottom", "top",
                                             "floorColor", "ceilingColor", "sideColor", "boundary",
                                             "tags", "ceilingTags"));
    read_colors(pool, element, bounds);
    bounds->flags = re2d_tool_flags(
        (re2d_tool)re2d_get_choice(element, "boundary", re2d_tool_names, RE2D_TOOL_SKY));
    bounds->label.origin = element.node ? element.node : re2d_json_get(root.node, "brushes");
    if (element.node) {
        bounds->box = read_plan(element);
        read_heights(element, &bounds->box);
        return;
    }
    bounds->box = re2d_box_empty();
    RE2D_EACH (brush, work->brushes)
        re2d_box_join(&bounds->box, &brush->box);
    for (int32_t axis = 0; axis < 2; axis++) {
        bounds->box.low[axis] -= DERIVED_MARGIN;
        bounds->box.high[axis] += DERIVED_MARGIN;
    }
    re2d_report(root.diags, RE2D_D_BRUSH_BOUNDS_DERIVED, RE2D_AT(root.node, "brushes"),
                "there is no \"world\" box, so one is drawn %d around the brushes", DERIVED_MARGIN);
}

void re2d_read_brushes(re2d_object root, re2d_pool *pool, re2d_brushwork *work)
{
    const int32_t errors = root.diags->errors;
    re2d_ids ids = {.pool = pool, .required = true};
    const cJSON *brushes = re2d_get_array(root, "brushes", RE2D_MAX_ITEMS);
    RE2D_JSON_EACH (item, brushes)
        RE2D_PUSH(pool, work->brushes, read_brush(pool, re2d_as_object(item, root.diags), &ids));
    if (work->brushes.count)
        read_bounds(pool, root, work);
    work->has_errors = root.diags->errors > errors;
}
