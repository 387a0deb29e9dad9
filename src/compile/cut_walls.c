/* "cutWalls": takes portal openings out of the walls that lie across them. */
#include "compile/lower_steps.h"
#include "world/codes.h"
#include "world/geometry.h"

#include <string.h>

typedef RE2D_LIST(re2d_wall) wall_list;

/* Keeps the wall's direction, on which its texture's depends. */
static void add_part(re2d_pool *pool, wall_list *list, re2d_wall wall, int32_t axis,
                     re2d_range along, re2d_range up)
{
    if (along.high - along.low <= RE2D_EPSILON || up.high - up.low <= RE2D_EPSILON)
        return;
    const bool forward = wall.from[axis] < wall.to[axis];
    wall.from[axis] = forward ? along.low : along.high;
    wall.to[axis] = forward ? along.high : along.low;
    wall.bottom = up.low;
    wall.top = up.high;
    RE2D_PUSH(pool, *list, wall);
}

/* Leaves two jambs, a sill and a lintel, where each has any size. */
static void cut_opening(re2d_pool *pool, wall_list *list, re2d_edge edge,
                        const re2d_opening *opening)
{
    const wall_list before = *list;
    *list = (wall_list){0};
    RE2D_EACH (wall, before) {
        re2d_range along;
        const re2d_range up = {RE2D_MAX(wall->bottom, opening->bottom),
                               RE2D_MIN(wall->top, opening->top)};
        if (!re2d_runs_along(wall->from, wall->to, edge, &along) ||
            along.high - along.low <= RE2D_EPSILON || up.high - up.low <= RE2D_EPSILON) {
            RE2D_PUSH(pool, *list, *wall);
            continue;
        }
        const re2d_edge whole = re2d_edge_between(wall->from, wall->to);
        const re2d_range height = {wall->bottom, wall->top};
        add_part(pool, list, *wall, edge.axis, (re2d_range){whole.low, along.low}, height);
        add_part(pool, list, *wall, edge.axis, (re2d_range){along.high, whole.high}, height);
        add_part(pool, list, *wall, edge.axis, along, (re2d_range){height.low, up.low});
        add_part(pool, list, *wall, edge.axis, along, (re2d_range){up.high, height.high});
    }
    re2d_release(pool, before.at);
}

static bool is_outline(const re2d_wall *wall)
{
    return wall->label.id && strstr(wall->label.id, "#b");
}

void re2d_cut_walls(re2d_world *world, re2d_diags *diags)
{
    re2d_pool pool = {0};
    const re2d_box_tree portals = re2d_portal_tree(&pool, world);
    const wall_list whole = {
        re2d_copy(&pool, world->walls.at, (size_t)world->walls.count * sizeof(re2d_wall)),
        world->walls.count, 0};
    re2d_ints nearby = {0};
    wall_list list = {0};
    world->walls.count = 0;
    RE2D_EACH (wall, whole) {
        list.count = 0;
        RE2D_PUSH(&pool, list, *wall);
        re2d_box_tree_find(&portals, re2d_wall_box(wall), &pool, &nearby);
        /* A wall that is not drawn is a marker or a clip, and is there on purpose. */
        const bool may_cut = re2d_wall_has(wall, RE2D_WALL_DRAWN) && !wall->keep_whole;
        for (int32_t i = 0; i < nearby.count && may_cut; i++) {
            const re2d_portal *portal = &world->portals.at[nearby.at[i]];
            for (int32_t k = 0; k < portal->opening_count; k++)
                cut_opening(&pool, &list, re2d_edge_between(portal->from, portal->to),
                            &world->openings.at[portal->first_opening + k]);
        }
        /* A polygon's outline is made to be opened. */
        if (diags && list.count == 0 && !is_outline(wall))
            re2d_report(diags, RE2D_D_WALL_CUT_AWAY, RE2D_AT(wall->label.origin, NULL),
                        "\"cutWalls\" removes all of %s, which stands in a portal's opening",
                        re2d_describe(&pool, "wall", &wall->label, (int32_t)(wall - whole.at)));
        RE2D_EACH (part, list)
            re2d_add_wall(world, *part);
    }
    re2d_pool_free(&pool);
}
