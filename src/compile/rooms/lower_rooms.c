/* The order of the stages that turn rooms into cells, walls and portals. */
#include "base/text.h"
#include "compile/lower_steps.h"
#include "compile/rooms/layout.h"
#include "world/codes.h"

/* Of a map with no player. */
#define USUAL_RADIUS 16

/* A step or a pillar may stand in a door; with less of it left than this, it is blocked. */
#define LEAST_OPEN 0.5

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

static re2d_table doors_by_id(re2d_pool *pool, const re2d_map *map)
{
    re2d_table doors = {0};
    for (int32_t i = 0; i < map->doors.count; i++)
        re2d_table_put_text(pool, &doors, map->doors.at[i].label.id, i);
    return doors;
}

/* By door: the area of its openings, as a share of what it would open with nothing in the way. */
static double *find_open_shares(re2d_layout *l)
{
    const int32_t count = l->map->doors.count;
    double *shares = RE2D_NEW(&l->pool, double, count);
    double *wholes = RE2D_NEW(&l->pool, double, count);
    const re2d_table doors = doors_by_id(&l->pool, l->map);
    RE2D_EACH (d, l->doorways)
        wholes[d->door] += (double)(d->edge.high - d->edge.low) * (d->clear.high - d->clear.low);
    RE2D_EACH (opening, l->world->openings) {
        const re2d_portal *portal = &l->world->portals.at[opening->portal];
        const re2d_edge edge = re2d_edge_between(portal->from, portal->to);
        if (portal->label.part)
            shares[re2d_table_get_text(&doors, portal->label.part)] +=
                (double)(edge.high - edge.low) * (opening->top - opening->bottom);
    }
    for (int32_t i = 0; i < count; i++)
        shares[i] = wholes[i] > 0 ? shares[i] / wholes[i] : 1;
    return shares;
}

/* The solid, stairs or slope with the largest block against a doorway, or NULL. */
static const re2d_thing *find_blocker(re2d_layout *l, const re2d_doorway *d)
{
    const re2d_thing *blocker = NULL;
    double most = 0;
    re2d_ints nearby = {0};
    re2d_box_tree_find(&l->block_tree, re2d_edge_box(d->edge), &l->pool, &nearby);
    RE2D_EACH (index, nearby) {
        const re2d_block_of_layer *block = &l->blocks.at[*index];
        const re2d_thing *thing = re2d_thing_of(l, block->layer);
        const re2d_layer *layer = &l->layers.at[block->layer];
        const float top =
            thing->incline ? re2d_layer_plane_range(l, layer, &layer->span.floor, &block->box).high
                           : layer->heights.high;
        const double width = RE2D_MIN(block->box.high[d->edge.axis], d->edge.high) -
                             RE2D_MAX(block->box.low[d->edge.axis], d->edge.low);
        const double height =
            RE2D_MIN(top, d->clear.high) - RE2D_MAX(layer->heights.low, d->clear.low);
        if ((thing->incline || thing->kind == RE2D_THING_SOLID) && width > 0 &&
            width * height > most) {
            most = width * height;
            blocker = thing;
        }
    }
    return blocker;
}

/* A door of no width joins two rooms into a hall, in which anything may stand. */
static bool report_if_blocked(re2d_layout *l, const re2d_doorway *doorway, double open_share)
{
    const re2d_door *door = &l->map->doors.at[doorway->door];
    const re2d_thing *blocker = door->width > 0 && open_share > 0 && open_share < LEAST_OPEN
                                    ? find_blocker(l, doorway)
                                    : NULL;
    if (blocker)
        re2d_report(l->diags, RE2D_D_DOOR_BLOCKED, RE2D_AT(door->label.origin, NULL),
                    "%.0f%% of door \"%s\" is blocked by %s", floor(100 * (1 - open_share)),
                    door->label.id, re2d_thing_words(l, blocker));
    return blocker != NULL;
}

static void judge_doors(re2d_layout *l)
{
    const double *open_shares = find_open_shares(l);
    RE2D_EACH (doorway, l->doorways) {
        const re2d_label *label = &l->map->doors.at[doorway->door].label;
        re2d_door_result *result = &l->doors[doorway->door];
        result->is_blamed =
            result->is_blamed || report_if_blocked(l, doorway, open_shares[doorway->door]);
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
    const re2d_table doors = doors_by_id(&pool, map);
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
