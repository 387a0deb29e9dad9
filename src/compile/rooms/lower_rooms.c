/* The order of the stages that turn rooms into cells, walls and portals. */
#include "base/text.h"
#include "compile/lower_steps.h"
#include "compile/rooms/layout.h"
#include "world/codes.h"

/* Of a map with no player. */
#define USUAL_RADIUS 16

static void add_place(re2d_world *world, re2d_place_kind kind, re2d_box box, re2d_label label)
{
    RE2D_PUSH(&world->pool, world->places, (re2d_place){kind, box, label});
}

static void add_places(const re2d_layout *l)
{
    static const re2d_place_kind kinds[] = {[RE2D_THING_ROOM] = RE2D_PLACE_ROOM,
                                            [RE2D_THING_INCLINE] = RE2D_PLACE_INCLINE,
                                            [RE2D_THING_SOLID] = RE2D_PLACE_SOLID};
    RE2D_EACH (thing, l->things)
        if (thing->kind != RE2D_THING_CELL)
            add_place(l->world, kinds[thing->kind], thing->box, thing->label);
    for (int32_t i = 0; i < l->map->doors.count; i++)
        if (l->doors[i].portals)
            add_place(l->world, RE2D_PLACE_DOOR, l->doors[i].box, l->map->doors.at[i].label);
    RE2D_EACH (group, l->map->groups)
        add_place(l->world, RE2D_PLACE_GROUP, group->box, group->label);
}

static void judge_doors(const re2d_layout *l)
{
    RE2D_EACH (doorway, l->doorways) {
        const re2d_label *label = &l->map->doors.at[doorway->door].label;
        re2d_door_result *result = &l->doors[doorway->door];
        const bool is_split = result->widest < l->body_width &&
                              doorway->edge.high - doorway->edge.low >= l->body_width;
        if (result->is_blamed || (result->portals && !is_split))
            continue;
        result->is_blamed = true;
        if (result->portals == 0) {
            re2d_report(l->diags, RE2D_D_DOOR, RE2D_AT(label->origin, NULL),
                        "door \"%s\" opens nothing: a solid, stairs or a slope fill it", label->id);
            re2d_hint(l->diags, "move it with \"at\", or raise it with \"sill\"");
            continue;
        }
        re2d_report(l->diags, RE2D_D_DOOR_SPLIT, RE2D_AT(label->origin, NULL),
                    "an edge of a storey, solid or step runs into door \"%s\", and cuts it into "
                    "portals at most %g wide; the engine's path finding needs %g",
                    label->id, result->widest, l->body_width);
    }
}

bool re2d_add_rooms(const re2d_map *map, re2d_world *world, re2d_diags *diags)
{
    const int32_t errors = diags->errors;
    const float radius = map->player.radius > 0 ? map->player.radius : USUAL_RADIUS;
    re2d_layout l = {.map = map, .world = world, .diags = diags, .body_width = 2 * radius};
    re2d_gather_things(&l);
    if (diags->errors == errors) {
        re2d_relate_things(&l);
        re2d_find_doorways(&l);
    }
    if (diags->errors == errors)
        re2d_cut_columns(&l);
    if (diags->errors == errors)
        re2d_stack_columns(&l);
    if (diags->errors == errors)
        re2d_walk_lines(&l);
    if (diags->errors == errors) {
        judge_doors(&l);
        add_places(&l);
    }
    re2d_pool_free(&l.pool);
    return diags->errors == errors;
}

void re2d_finish_rooms(const re2d_map *map, re2d_target target, re2d_world *world)
{
    re2d_pool pool = {0};
    re2d_table doors = {0};
    for (int32_t i = 0; i < map->doors.count; i++)
        re2d_table_put_text(&pool, &doors, map->doors.at[i].label.id, i);
    RE2D_EACH (wall, world->walls) {
        if (wall->is_skin && target == RE2D_TARGET_V6)
            wall->flags = RE2D_WALL_DRAWN;
        const re2d_portal *portal =
            wall->opening >= 0 ? &world->portals.at[world->openings.at[wall->opening].portal]
                               : NULL;
        if (!portal || !portal->label.part)
            continue;
        const re2d_door *door = &map->doors.at[re2d_table_get_text(&doors, portal->label.part)];
        wall->color = door->color;
        wall->label.tag = door->label.tag;
        wall->label.part = door->label.id;
    }
    re2d_pool_free(&pool);
}
