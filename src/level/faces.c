/* Decides which faces get baked light and which walls need a skin, and measures them. */
#include "level/looks.h"
#include "level/seams.h"
#include "world/query.h"
#include "world/skin.h"

#define OFFCUT_DEPTH 96

enum {
    MEAN_SAMPLES = 4
};

re2d_vec re2d_side_normal(const re2d_world *world, re2d_side side)
{
    const re2d_surface_kind kind = re2d_kind_of(world, side.surface);
    const bool turned = kind == RE2D_SURFACE_WALL ? side.back : kind == RE2D_SURFACE_CEILING;
    return re2d_scale(re2d_surface_face(world, side.surface).normal, turned ? -1 : 1);
}

void re2d_mean_light(const re2d_level_plan *plan, re2d_side side, float light[3])
{
    const re2d_face face = re2d_surface_face(plan->scene->world, side.surface);
    light[0] = light[1] = light[2] = 0;
    for (int32_t row = 0; row < MEAN_SAMPLES; row++)
        for (int32_t column = 0; column < MEAN_SAMPLES; column++) {
            float here[3];
            re2d_light_on(
                plan->map, side,
                re2d_point_in(&face, (column + 0.5) / MEAN_SAMPLES, (row + 0.5) / MEAN_SAMPLES),
                here);
            for (int32_t c = 0; c < 3; c++)
                light[c] += here[c] / (MEAN_SAMPLES * MEAN_SAMPLES);
        }
}

re2d_hit re2d_trace_drawn(const re2d_world *world, re2d_vec from, re2d_vec to)
{
    const re2d_ray ray = {{(float)from.x, (float)from.y, (float)from.h},
                          {(float)to.x, (float)to.y, (float)to.h},
                          0,
                          1,
                          RE2D_WALL_DRAWN};
    return re2d_trace(world, &ray);
}

int32_t re2d_first_drawn(const re2d_world *world, re2d_vec from, re2d_vec to)
{
    return re2d_trace_drawn(world, from, to).surface;
}

static bool has_room_ahead(const re2d_world *world, re2d_side side, double along, double room)
{
    const re2d_face face = re2d_surface_face(world, side.surface);
    const re2d_vec normal = re2d_side_normal(world, side);
    const re2d_vec start = re2d_along(re2d_point_in(&face, along, 0.5), normal, 0.125);
    return re2d_first_drawn(world, start, re2d_along(start, normal, room)) < 0;
}

/* Whether the side looks into a shallow triangle, as behind a wall that cuts a room's corner off.
   Half a room, cut from corner to corner, is no deeper on the other side. */
static bool faces_an_offcut(const re2d_world *world, re2d_side side)
{
    const re2d_side other = {side.surface, !side.back};
    return !has_room_ahead(world, side, 0.01, 8) && !has_room_ahead(world, side, 0.99, 8) &&
           !has_room_ahead(world, side, 0.5, OFFCUT_DEPTH) &&
           (has_room_ahead(world, other, 0.02, RE2D_PILLAR_WIDTH) ||
            has_room_ahead(world, other, 0.98, RE2D_PILLAR_WIDTH));
}

static bool sees_into_a_span(const re2d_level_plan *plan, re2d_vec from, re2d_vec normal)
{
    for (int32_t i = 0; i < RE2D_LOOKS; i++) {
        const re2d_vec way = re2d_spread_direction(normal, 180, i);
        const re2d_sighting seen = re2d_look(plan, from, way, RE2D_FAR);
        if (seen.side.surface >= 0 && re2d_is_drawn(plan->scene, seen.side.surface) &&
            re2d_is_in_span(plan->scene->world, re2d_along(seen.point, way, -0.125)))
            return true;
    }
    return false;
}

/* The back of a room's wall faces a skin or the outside, where a yard may see it over a roof. */
static bool is_exposed(const re2d_level_plan *plan, re2d_side side)
{
    const re2d_world *world = plan->scene->world;
    const re2d_face face = re2d_surface_face(world, side.surface);
    const re2d_vec normal = re2d_side_normal(world, side);
    const double gap = re2d_skin_gap(&world->walls.at[side.surface]);
    for (int32_t row = 0; row < MEAN_SAMPLES; row++)
        for (int32_t column = 0; column < MEAN_SAMPLES; column++) {
            const re2d_vec point =
                re2d_point_in(&face, (column + 0.5) / MEAN_SAMPLES, (row + 0.9) / MEAN_SAMPLES);
            const re2d_vec ahead = re2d_along(point, normal, 4 * gap);
            if (re2d_first_drawn(world, ahead, re2d_along(point, normal, gap / 2)) < 0 &&
                sees_into_a_span(plan, ahead, normal))
                return true;
        }
    return false;
}

static bool is_hidden(const re2d_level_plan *plan, re2d_side side)
{
    const re2d_world *world = plan->scene->world;
    const re2d_side_state state = re2d_side_state_of(plan->map, side);
    if (side.surface >= world->walls.count)
        return side.back || state == RE2D_SIDE_UNSEEN;
    if (state == RE2D_SIDE_UNSEEN)
        return true;
    if (side.back && world->walls.at[side.surface].one_sided)
        return state != RE2D_SIDE_LIT || !is_exposed(plan, side);
    const re2d_face face = re2d_surface_face(world, side.surface);
    const re2d_side other = {side.surface, !side.back};
    if (state == RE2D_SIDE_LIT || re2d_side_state_of(plan->map, other) != RE2D_SIDE_LIT)
        return false;
    const bool is_short =
        re2d_length(re2d_sub(face.corners[1], face.corners[0])) <= RE2D_PILLAR_WIDTH;
    return (is_short && !has_room_ahead(world, side, 0.5, RE2D_PILLAR_WIDTH)) ||
           faces_an_offcut(world, side);
}

bool re2d_stays_unbaked(const re2d_level_plan *plan, int32_t surface)
{
    const re2d_world *world = plan->scene->world;
    return (surface < world->walls.count && world->walls.at[surface].opening >= 0) ||
           re2d_is_blended(plan->scene->styles[surface].material) ||
           (plan->settings->unbaked && plan->settings->unbaked[surface]);
}

void re2d_choose_faces(re2d_level_plan *plan)
{
    const re2d_scene *scene = plan->scene;
    const int32_t count = re2d_surface_count(scene->world);
    re2d_level *level = plan->level;
    level->first_skin = scene->world->authored_walls;
    plan->hidden = re2d_alloc(&plan->pool, (size_t)count, sizeof *plan->hidden);
    for (int32_t surface = 0; surface < count; surface++) {
        bool *hidden = plan->hidden[surface];
        for (int32_t back = 0; back < 2; back++)
            hidden[back] = is_hidden(plan, (re2d_side){surface, back});
        if (!re2d_is_drawn(scene, surface) || re2d_stays_unbaked(plan, surface))
            continue;
        if (!hidden[0] && !hidden[1])
            RE2D_PUSH(&level->pool, level->skins, (re2d_skin){.wall = surface});
        for (int32_t back = 0; back < 2; back++)
            if (!hidden[back])
                RE2D_PUSH(&plan->pool, plan->faces,
                          (re2d_lit_face){.side = {surface, back},
                                          .material = scene->styles[surface].material,
                                          .page = -1});
    }
    re2d_place_skins(plan);
}

bool re2d_runs_backward(const re2d_world *world, int32_t surface)
{
    if (surface >= world->walls.count)
        return false;
    const re2d_wall *wall = &world->walls.at[surface];
    return wall->to[0] < wall->from[0] ||
           (wall->to[0] == wall->from[0] && wall->to[1] < wall->from[1]);
}

static re2d_unrolled unroll(const re2d_world *world, int32_t surface)
{
    const re2d_face face = re2d_surface_face(world, surface);
    re2d_unrolled shape = {.axes = {{1, 0, 0}, {0, 1, 0}}};
    if (surface < world->walls.count) {
        shape.steps[0] = shape.axes[0] =
            re2d_scale(face.tangent, re2d_runs_backward(world, surface) ? -1 : 1);
        shape.steps[1] = shape.axes[1] = face.across;
    } else {
        const float *slope = re2d_surface_plane(world, surface)->slope;
        shape.steps[0] = (re2d_vec){1, 0, slope[0]};
        shape.steps[1] = (re2d_vec){0, 1, slope[1]};
    }
    shape.origin = face.origin;
    for (int32_t i = 0; i < 2; i++) {
        const double first = re2d_dot(face.corners[0], shape.axes[i]);
        const double last = re2d_dot(face.corners[2], shape.axes[i]);
        shape.low[i] = RE2D_MIN(first, last);
        shape.high[i] = RE2D_MAX(first, last);
        shape.origin = re2d_along(shape.origin, shape.steps[i], -first);
    }
    shape.rounding = 4e-7 * (re2d_length(face.corners[0]) + re2d_length(face.corners[2]));
    return shape;
}

static void find_own_texel(const re2d_material *material, double texel[2])
{
    const re2d_image *images[] = {&material->albedo, &material->normal, &material->emissive};
    int32_t size[] = {1, 1};
    for (int32_t i = 0; i < RE2D_COUNT(images); i++) {
        size[0] = RE2D_MAX(size[0], images[i]->width);
        size[1] = RE2D_MAX(size[1], images[i]->height);
    }
    for (int32_t axis = 0; axis < 2 && size[0] * size[1] > 1; axis++)
        texel[axis] = 1 / ((double)material->scale[axis] * size[axis]);
}

void re2d_measure_faces(re2d_level_plan *plan)
{
    re2d_level *level = plan->level;
    level->shows_back = RE2D_NEW(&level->pool, bool, re2d_surface_count(&level->world));
    RE2D_EACH (face, plan->faces) {
        const int32_t skin = re2d_level_skin(level, face->side.surface);
        const bool on_skin =
            skin >= 0 && level->skins.at[skin - level->first_skin].back == face->side.back;
        face->surface = on_skin ? skin : re2d_level_surface(level, face->side.surface);
        level->shows_back[face->surface] = face->side.back;
        face->shape = unroll(&level->world, face->surface);
        if (face->material)
            find_own_texel(face->material, face->own_texel);
    }
}
