/* Turns a scene over to the current runtime. */
#include "scene/runtime.h"

#include "world/geometry.h"

#define LEAST_REGION 16
#define LARGEST_REGION 1048576

re2d_runtime_limits re2d_limits_of(re2d_runtime runtime)
{
    static const re2d_runtime_limits limits[] = {
        [RE2D_RUNTIME_CONTRACT] = {RE2D_LAMP_SLOTS, RE2D_MAX_MATERIALS, RE2D_MAX_DECALS,
                                   RE2D_MAX_TEXTURE},
        [RE2D_RUNTIME_CURRENT] = {RE2D_CURRENT_LAMP_SLOTS, INT32_MAX, INT32_MAX, 4096}};
    return limits[runtime];
}

static bool runs_along_y(const float from[2], const float to[2])
{
    return fabsf(from[0] - to[0]) <= RE2D_EPSILON;
}

/* The engine takes whatever does not run along y to run along x, and ignores heights. */
static bool hint_cuts(const re2d_wall *wall, const re2d_portal *portal)
{
    const bool along_y = runs_along_y(portal->from, portal->to);
    const int32_t along = along_y ? 1 : 0;
    const int32_t across = 1 - along;
    const float low = RE2D_MAX(RE2D_MIN(wall->from[along], wall->to[along]),
                               RE2D_MIN(portal->from[along], portal->to[along]));
    const float high = RE2D_MIN(RE2D_MAX(wall->from[along], wall->to[along]),
                                RE2D_MAX(portal->from[along], portal->to[along]));
    return runs_along_y(wall->from, wall->to) == along_y &&
           fabsf(wall->from[across] - portal->from[across]) <= RE2D_EPSILON &&
           high - low > RE2D_EPSILON;
}

static void mark_hinted_portals(re2d_world *world)
{
    re2d_pool scratch = {0};
    const re2d_box_tree portals = re2d_portal_tree(&scratch, world);
    re2d_ints nearby = {0};
    RE2D_EACH (wall, world->walls) {
        if (!re2d_wall_has(wall, RE2D_WALL_HINT))
            continue;
        const re2d_box box =
            re2d_box_in_plan(wall->from[0], wall->from[1], wall->to[0], wall->to[1]);
        re2d_box_tree_find(&portals, re2d_box_grown(box, 2 * RE2D_EPSILON), &scratch, &nearby);
        RE2D_EACH (index, nearby)
            world->portals.at[*index].hinted |= hint_cuts(wall, &world->portals.at[*index]);
    }
    re2d_pool_free(&scratch);
}

static bool has_other_blockers(const re2d_world *world)
{
    RE2D_EACH (wall, world->walls)
        if (re2d_wall_has(wall, RE2D_WALL_SHADOW) != re2d_wall_has(wall, re2d_shadow_flag(world)))
            return true;
    return false;
}

void re2d_scene_use_current_runtime(re2d_scene *scene, re2d_world_as_loaded loaded)
{
    re2d_world *world = scene->world;
    world->runtime = RE2D_RUNTIME_CURRENT;
    world->region_size = loaded.region_size >= LEAST_REGION && loaded.region_size <= LARGEST_REGION
                             ? loaded.region_size
                             : RE2D_RUNTIME_REGION_SIZE;
    mark_hinted_portals(world);
    if (has_other_blockers(world))
        re2d_shadows_free(scene->shadows);
    RE2D_EACH (span, world->spans)
        span->ranking.present = loaded.native;
    scene->backlog.lamps |= loaded.native;
    re2d_scene_touch(scene);
}
