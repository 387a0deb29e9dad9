/* Applies a placement to each kind of element. */
#include "formats/world/placement.h"

#include "base/text.h"
#include "formats/json/fields.h"
#include "world/geometry.h"

#define EACH_SINCE(item, list, first)                                                              \
    for (__typeof__((list).at[0]) *(item) = (list).count > (first) ? (list).at + (first) : NULL;   \
         (item) && (item) < (list).at + (list).count; (item)++)

typedef struct {
    re2d_pool *pool;
    const re2d_placement *by;
} mover;

re2d_map_mark re2d_mark_map(const re2d_map *map, const re2d_carried_list *carried)
{
    return (re2d_map_mark){map->cells.count,    map->walls.count,    map->portals.count,
                           map->openings.count, map->inclines.count, map->rooms.count,
                           map->doors.count,    map->solids.count,   map->groups.count,
                           map->lost_ids.count, map->lamps.count,    map->markers.count,
                           map->entities.count, carried->count};
}

static void rename_id(const mover *m, const char **id)
{
    if (*id)
        *id = re2d_format(m->pool, "%s%s%s", m->by->prefix, *id, m->by->suffix);
}

static void rename_label(const mover *m, re2d_label *label)
{
    rename_id(m, &label->id);
    if (label->name)
        label->name = label->id;
}

static void move_point(const mover *m, float point[2])
{
    for (int32_t i = 0; i < m->by->quarters; i++) {
        const float x = point[0];
        point[0] = -point[1];
        point[1] = x;
    }
    point[0] += m->by->offset[0] + 0.0F;
    point[1] += m->by->offset[1] + 0.0F;
}

static void move_spot(const mover *m, float at[3])
{
    move_point(m, at);
    at[2] += m->by->offset[2];
}

static void turn_facing(const mover *m, float *degrees)
{
    if (m->by->quarters)
        *degrees = fmodf(*degrees + 90 * (float)m->by->quarters, 360);
}

static void move_box(const mover *m, re2d_box *box)
{
    move_spot(m, box->low);
    move_spot(m, box->high);
    *box = re2d_box_between(box->low[0], box->low[1], box->low[2], box->high[0], box->high[1],
                            box->high[2]);
}

static void move_cell(const mover *m, re2d_cell *cell)
{
    re2d_box box = re2d_cell_box(cell);
    move_box(m, &box);
    const float size[] = {cell->size[0], cell->size[1]};
    for (int32_t axis = 0; axis < 2; axis++) {
        cell->at[axis] = box.low[axis];
        cell->size[axis] = size[(axis + m->by->quarters) % 2];
    }
    rename_label(m, &cell->label);
}

/* Copies share their points, so these are new. */
static void move_outline(const mover *m, re2d_plan_outline *outline)
{
    if (outline->count)
        outline->points =
            re2d_copy(m->pool, outline->points, (size_t)outline->count * sizeof *outline->points);
    for (int32_t i = 0; i < outline->count; i++)
        move_point(m, outline->points[i]);
}

/* A plane starts at the low corner of `box`, and each turn makes that another corner. */
static void move_plane(const mover *m, re2d_plane *plane, const re2d_box *box)
{
    for (int32_t i = 0; i < m->by->quarters; i++) {
        const float along_x = plane->slope[0];
        plane->base += plane->slope[1] * (box->high[1 - i % 2] - box->low[1 - i % 2]);
        plane->slope[0] = 0 - plane->slope[1];
        plane->slope[1] = along_x;
    }
    plane->base += m->by->offset[2];
}

static void move_span(const mover *m, re2d_span *span, const re2d_box *box)
{
    move_plane(m, &span->floor, box);
    move_plane(m, &span->ceiling, box);
    rename_label(m, &span->label);
}

static re2d_box written_cell_box(const re2d_map_cell *written)
{
    return written->outline.count ? re2d_outline_box(written->outline)
                                  : re2d_cell_box(&written->cell);
}

static void move_written_cell(const mover *m, re2d_map *map, re2d_map_cell *written)
{
    const re2d_box box = written_cell_box(written);
    move_cell(m, &written->cell);
    move_outline(m, &written->outline);
    for (int32_t i = 0; i < written->cell.span_count; i++) {
        re2d_span *span = &map->spans.at[written->cell.first_span + i];
        move_span(m, span, &box);
        span->label.tag = written->cell.label.id;
    }
}

static void move_incline(const mover *m, re2d_incline *incline)
{
    const float up = m->by->offset[2];
    move_cell(m, &incline->cell);
    for (int32_t i = 0; i < m->by->quarters; i++) {
        incline->direction *= incline->axis ? -1 : 1;
        incline->axis = 1 - incline->axis;
    }
    incline->start += up;
    incline->end += up;
    incline->span.ceiling.base += up;
    incline->walls.top += up;
}

static void move_plain_elements(const mover *m, re2d_map *map, const re2d_map_mark *mark)
{
    const float up = m->by->offset[2];
    EACH_SINCE(written, map->cells, mark->cells)
    {
        move_written_cell(m, map, written);
    }
    EACH_SINCE(wall, map->walls, mark->walls)
    {
        move_point(m, wall->from);
        move_point(m, wall->to);
        wall->bottom += up;
        wall->top += up;
        rename_label(m, &wall->label);
    }
    EACH_SINCE(written, map->portals, mark->portals)
    {
        move_point(m, written->portal.from);
        move_point(m, written->portal.to);
        rename_label(m, &written->portal.label);
        rename_id(m, &written->cell_id[0]);
        rename_id(m, &written->cell_id[1]);
    }
    EACH_SINCE(opening, map->openings, mark->openings)
    {
        opening->bottom += up;
        opening->top += up;
    }
    EACH_SINCE(incline, map->inclines, mark->inclines)
    {
        move_incline(m, incline);
    }
}

static void move_rooms(const mover *m, re2d_map *map, const re2d_map_mark *mark)
{
    EACH_SINCE(room, map->rooms, mark->rooms)
    {
        move_span(m, &room->span, &room->shape.box);
        move_box(m, &room->shape.box);
        move_outline(m, &room->shape.outline);
        room->walls.top += m->by->offset[2];
        rename_label(m, &room->label);
    }
    EACH_SINCE(solid, map->solids, mark->solids)
    {
        move_box(m, &solid->shape.box);
        move_outline(m, &solid->shape.outline);
        rename_label(m, &solid->label);
    }
    EACH_SINCE(door, map->doors, mark->doors)
    {
        move_point(m, door->at);
        rename_label(m, &door->label);
        rename_id(m, &door->between[0]);
        rename_id(m, &door->between[1]);
    }
    EACH_SINCE(group, map->groups, mark->groups)
    {
        move_box(m, &group->box);
        rename_label(m, &group->label);
    }
    EACH_SINCE(id, map->lost_ids, mark->lost_ids)
    {
        rename_id(m, id);
    }
}

static void move_points(const mover *m, re2d_map *map, re2d_carried_list *carried,
                        const re2d_map_mark *mark)
{
    EACH_SINCE(lamp, map->lamps, mark->lamps)
    {
        move_spot(m, lamp->at);
        rename_label(m, &lamp->label);
    }
    EACH_SINCE(marker, map->markers, mark->markers)
    {
        move_spot(m, marker->at);
        turn_facing(m, &marker->facing_deg);
        rename_label(m, &marker->label);
    }
    EACH_SINCE(entity, map->entities, mark->entities)
    {
        rename_id(m, &entity->id);
    }
    EACH_SINCE(element, *carried, mark->carried)
    {
        move_spot(m, element->at);
        turn_facing(m, &element->facing_deg);
        rename_id(m, &element->id);
        element->has_moved = true;
    }
}

void re2d_place_since(re2d_map *map, re2d_carried_list *carried, const re2d_map_mark *mark,
                      const re2d_placement *placement)
{
    const mover m = {&map->pool, placement};
    move_plain_elements(&m, map, mark);
    move_rooms(&m, map, mark);
    move_points(&m, map, carried, mark);
}

re2d_box re2d_box_since(const re2d_map *map, const re2d_map_mark *mark)
{
    re2d_box all = re2d_box_empty();
    EACH_SINCE(room, map->rooms, mark->rooms)
    {
        re2d_box_join(&all, &room->shape.box);
    }
    EACH_SINCE(solid, map->solids, mark->solids)
    {
        re2d_box_join(&all, &solid->shape.box);
    }
    EACH_SINCE(incline, map->inclines, mark->inclines)
    {
        re2d_box box = re2d_cell_box(&incline->cell);
        box.low[2] = box.high[2] = incline->start;
        re2d_box_join(&all, &box);
    }
    EACH_SINCE(written, map->cells, mark->cells)
    {
        re2d_box box = written_cell_box(written);
        for (int32_t i = 0; i < written->cell.span_count && !written->has_errors; i++) {
            box.low[2] = map->spans.at[written->cell.first_span + i].floor.base;
            box.high[2] = map->spans.at[written->cell.first_span + i].ceiling.base;
            re2d_box_join(&all, &box);
        }
    }
    return all.low[0] <= all.high[0] ? all : (re2d_box){{0}, {0}};
}

/* `tail` is the link to set, and becomes the new node's own. */
static cJSON *append(re2d_pool *pool, cJSON ***tail, const cJSON *value)
{
    cJSON *node = re2d_copy(pool, value, sizeof *value);
    node->next = node->prev = NULL;
    **tail = node;
    *tail = &node->next;
    return node;
}

static void copy_members(re2d_pool *pool, const re2d_carried *element, cJSON *object)
{
    const char *const *placed = RE2D_WORDS("x", "y", "h", "facing", "id", "repeat");
    const float numbers[] = {element->at[0], element->at[1], element->at[2], element->facing_deg};
    cJSON **tail = &object->child;
    if (element->id)
        append(pool, &tail,
               &(cJSON){.type = cJSON_String,
                        .string = re2d_text(pool, "id"),
                        .valuestring = re2d_text(pool, element->id)});
    for (int32_t i = 0; i < (element->kind == RE2D_CARRIED_LAMP ? 3 : 4); i++)
        append(pool, &tail,
               &(cJSON){.type = cJSON_Number,
                        .string = re2d_text(pool, placed[i]),
                        .valuedouble = numbers[i]});
    RE2D_JSON_EACH (member, element->node)
        if (re2d_word_index(member->string, placed) < 0)
            append(pool, &tail, member);
}

const cJSON *re2d_carried_array(re2d_map *map, const re2d_carried_list *carried,
                                re2d_carried_kind kind, const cJSON *otherwise)
{
    cJSON *array = RE2D_NEW(&map->pool, cJSON, 1);
    cJSON **tail = &array->child;
    array->type = cJSON_Array;
    RE2D_EACH (element, *carried) {
        if (element->kind != kind)
            continue;
        cJSON *object = append(&map->pool, &tail, element->node);
        if (element->has_moved)
            copy_members(&map->pool, element, object);
    }
    return array->child ? array : otherwise;
}
