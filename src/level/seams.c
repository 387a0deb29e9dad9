/* Finds a face's seams. */
#include "level/seams.h"

#include "render/patch.h"
#include "world/geometry.h"
#include "world/query.h"

/* A gap narrower than this is the thickness of a wall that is made of two. */
#define SLIT_WIDTH 12

static re2d_seam seam_between(const re2d_unrolled *shape, re2d_vec from, re2d_vec to)
{
    re2d_seam seam = {.surface = -1};
    for (int32_t axis = 0; axis < 2; axis++) {
        seam.from[axis] = re2d_dot(from, shape->axes[axis]);
        seam.to[axis] = re2d_dot(to, shape->axes[axis]);
    }
    const re2d_vec along =
        re2d_unit((re2d_vec){seam.to[0] - seam.from[0], seam.to[1] - seam.from[1], 0});
    seam.across[0] = -along.y;
    seam.across[1] = along.x;
    return seam;
}

/* Not along the face's own edge, nor beyond it. */
static bool is_inside(const re2d_seam *seam, const re2d_unrolled *shape, double margin)
{
    for (int32_t axis = 0; axis < 2; axis++)
        if (RE2D_MAX(seam->from[axis], seam->to[axis]) <= shape->low[axis] + margin ||
            RE2D_MIN(seam->from[axis], seam->to[axis]) >= shape->high[axis] - margin)
            return false;
    return seam->across[0] != 0 || seam->across[1] != 0;
}

/* Where a patch passes through the plane just in front of the face. */
static bool cut_patch(const re2d_vec corners[4], re2d_vec on_plane, re2d_vec normal,
                      re2d_vec ends[2])
{
    int32_t count = 0;
    for (int32_t i = 0; i < 4 && count < 2; i++) {
        const re2d_vec next = corners[(i + 1) % 4];
        const double here = re2d_dot(re2d_sub(corners[i], on_plane), normal);
        const double there = re2d_dot(re2d_sub(next, on_plane), normal);
        if ((here < 0) != (there < 0))
            ends[count++] =
                re2d_along(corners[i], re2d_sub(next, corners[i]), here / (here - there));
    }
    return count == 2;
}

bool re2d_stops_light(const re2d_scene *scene, int32_t surface)
{
    const re2d_material *material = scene->styles[surface].material;
    return re2d_is_drawn(scene, surface) && (!material || material->blend == RE2D_BLEND_OPAQUE);
}

/* How far it is from `air` to a surface, or else a little over `most`. */
static double clearance(const re2d_world *world, re2d_vec air, re2d_vec way, double most)
{
    const re2d_hit hit = re2d_trace_drawn(world, air, re2d_along(air, way, most));
    return hit.surface >= 0 ? hit.fraction * most : most + 1;
}

/* Whether `air`, just beside a wall, is in a slit or a hollow pillar. Light may get in there, but
   its dimness must not draw a line around the outside. */
static bool is_cramped(const re2d_world *world, re2d_side wall, re2d_vec air)
{
    const re2d_vec along = re2d_surface_face(world, wall.surface).tangent;
    const re2d_vec away = re2d_side_normal(world, wall);
    const double depth = clearance(world, air, away, RE2D_PILLAR_WIDTH);
    if (depth < SLIT_WIDTH || !re2d_is_in_span(world, re2d_along(air, away, SLIT_WIDTH)))
        return true;
    return depth <= RE2D_PILLAR_WIDTH &&
           clearance(world, air, along, RE2D_PILLAR_WIDTH) +
                   clearance(world, air, re2d_scale(along, -1), RE2D_PILLAR_WIDTH) <=
               RE2D_PILLAR_WIDTH;
}

/* Three places along the foot of a wall are asked, since any sharp corner is cramped too. */
static bool is_all_cramped(const re2d_world *world, re2d_side wall, const re2d_vec ends[2])
{
    bool cramped = wall.surface < world->walls.count;
    for (int32_t i = 0; i < 3 && cramped; i++) {
        const re2d_vec foot = re2d_along(ends[0], re2d_sub(ends[1], ends[0]), 0.1 + 0.4 * i);
        cramped = is_cramped(world, wall, re2d_along(foot, re2d_side_normal(world, wall), 0.1));
    }
    return cramped;
}

re2d_seam_list re2d_find_creases(re2d_pool *pool, const re2d_level_plan *plan,
                                 const re2d_lit_face *face)
{
    const re2d_world *world = plan->scene->world;
    const re2d_unrolled *shape = &face->shape;
    const re2d_vec normal = re2d_side_normal(world, face->side);
    const double lift = re2d_step_aside(shape) / 2;
    const re2d_vec on_plane =
        re2d_along(re2d_surface_face(world, face->side.surface).origin, normal, lift);
    re2d_ints nearby = {0};
    re2d_seam_list creases = {0};
    re2d_box_tree_find(&world->surface_tree,
                       re2d_box_grown(re2d_surface_box(world, face->side.surface), (float)lift),
                       pool, &nearby);
    RE2D_EACH (surface, nearby) {
        re2d_vec parts[2][4];
        re2d_vec ends[2];
        const int32_t count =
            re2d_stops_light(plan->scene, *surface) ? re2d_solid_parts(world, *surface, parts) : 0;
        for (int32_t part = 0; part < count; part++) {
            if (!cut_patch(parts[part], on_plane, normal, ends))
                continue;
            re2d_seam seam = seam_between(shape, ends[0], ends[1]);
            const re2d_vec front = re2d_side_normal(world, (re2d_side){*surface, false});
            if (seam.across[0] * re2d_dot(front, shape->steps[0]) +
                    seam.across[1] * re2d_dot(front, shape->steps[1]) <
                0)
                seam = seam_between(shape, ends[1], ends[0]);
            seam.surface = *surface;
            /* Behind a room's skin is a dark hair of the face, which must not spread. */
            const bool is_skin = *surface < world->walls.count && world->walls.at[*surface].is_skin;
            if (!is_inside(&seam, shape, is_skin ? shape->rounding : re2d_step_aside(shape)))
                continue;
            for (int32_t back = 0; back < 2; back++)
                seam.cramped[back] = is_all_cramped(world, (re2d_side){*surface, back}, ends);
            RE2D_PUSH(pool, creases, seam);
        }
    }
    re2d_release(pool, nearby.at);
    return creases;
}

static re2d_seam_list find_borders(re2d_pool *pool, const re2d_level_plan *plan,
                                   const re2d_lit_face *face)
{
    const re2d_face wall = re2d_surface_face(&plan->level->world, face->surface);
    const double length = re2d_length(re2d_sub(wall.corners[1], wall.corners[0]));
    re2d_ints nearby = {0};
    re2d_seam_list borders = {0};
    const re2d_wall_sections sections =
        re2d_find_sections(pool, &plan->level->scene, &wall, face->side.back ? -1 : 1, &nearby);
    RE2D_EACH (section, sections) {
        re2d_vec corners[4];
        for (int32_t i = 0; i < 4; i++) {
            const double s =
                RE2D_CLAMP(i == 1 || i == 2 ? section->last : section->first, 0.0, length);
            const re2d_height_line height = i < 2 ? section->floor : section->ceiling;
            corners[i] = re2d_face_point(&wall, s, height.base + height.slope * s);
        }
        for (int32_t i = 0; i < 4; i++) {
            const re2d_seam seam = seam_between(&face->shape, corners[i], corners[(i + 1) % 4]);
            if (is_inside(&seam, &face->shape, re2d_step_aside(&face->shape)))
                RE2D_PUSH(pool, borders, seam);
        }
    }
    re2d_release(pool, nearby.at);
    re2d_release(pool, sections.at);
    return borders;
}

re2d_seams re2d_find_seams(re2d_pool *pool, const re2d_level_plan *plan, const re2d_lit_face *face)
{
    re2d_seams seams = {.creases = re2d_find_creases(pool, plan, face)};
    if (face->surface < plan->level->world.walls.count)
        seams.borders = find_borders(pool, plan, face);
    return seams;
}
