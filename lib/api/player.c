/* The player's body, and the door that a camera faces. */
#include "lib/api/world.h"
#include "re2d/editor.h"
#include "world/query.h"

/* A closed door is itself the first wall on the way. */
#define DOOR_DEPTH 1.0
#define SIGHT 65536.0

re2db_player re2db_world_player(const re2db_world *world)
{
    const re2d_player *own = &world->file.scene.world->player;
    return own->radius > 0 ? (re2db_player){own->radius, own->height, own->step}
                           : (re2db_player){16, 56, 24};
}

static double free_distance(const re2d_world *world, const re2d_lens *lens)
{
    const re2d_vec end = re2d_add(lens->eye, re2d_scale(lens->forward, SIGHT));
    const re2d_ray ray = {.from = {(float)lens->eye.x, (float)lens->eye.y, (float)lens->eye.h},
                          .to = {(float)end.x, (float)end.y, (float)end.h},
                          .last = 1,
                          .wall_flag = RE2D_WALL_STOPS_RAYS};
    const re2d_hit hit = re2d_trace(world, &ray);
    return hit.surface < 0 ? SIGHT : hit.fraction * SIGHT;
}

/* Infinite if the line of sight misses it. */
static double distance_to(const re2d_world *world, const re2d_opening *opening,
                          const re2d_lens *lens)
{
    const re2d_portal *portal = &world->portals.at[opening->portal];
    const double along[2] = {portal->to[0] - portal->from[0], portal->to[1] - portal->from[1]};
    const double offset[2] = {portal->from[0] - lens->eye.x, portal->from[1] - lens->eye.y};
    const double across = lens->forward.x * along[1] - lens->forward.y * along[0];
    if (portal->automatic || across == 0)
        return INFINITY;
    const double distance = (offset[0] * along[1] - offset[1] * along[0]) / across;
    const double share = (offset[0] * lens->forward.y - offset[1] * lens->forward.x) / across;
    const double h = lens->eye.h + lens->forward.h * distance;
    return distance >= 0 && share >= 0 && share <= 1 && h >= opening->bottom && h <= opening->top
               ? distance
               : INFINITY;
}

static int32_t find_door(re2d_scene *scene, const re2d_camera *camera)
{
    re2d_scene_settle(scene);
    const re2d_lens lens = re2d_lens_of(camera, 1, 1);
    double nearest = free_distance(scene->world, &lens) + DOOR_DEPTH;
    int32_t portal = -1;
    RE2D_EACH (opening, scene->world->openings) {
        const double distance = distance_to(scene->world, opening, &lens);
        if (distance < nearest) {
            nearest = distance;
            portal = opening->portal;
        }
    }
    return portal;
}

re2db_status re2db_door_ahead(re2db_world *world, const re2db_camera *camera, int32_t *portal)
{
    re2d_camera own;
    re2d_begin_call(world->context);
    *portal =
        re2d_take_camera(world->context, camera, &own) ? find_door(world->lit.shown, &own) : -1;
    return re2d_end_call(world->context);
}
