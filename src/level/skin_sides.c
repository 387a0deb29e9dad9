/* Chooses the face of its wall that each skin goes on. A glancing look slips under a skin's open
   edge and meets the other face's light, so the choice leaves as few such edges as it can. */
#include "base/sets.h"
#include "level/plan.h"
#include "render/frame.h"
#include "world/geometry.h"
#include "world/skin.h"

/* A wall this many gaps away leaves no room for its skin and another between them. */
#define COVER_GAPS 2.5F

enum {
    CELL_SAMPLES = 4
};

/* Each is how much more one face has of it than the other. The first that is not 0 decides. */
typedef struct {
    int32_t clear;        /* no other wall lies where the skin would */
    int32_t cells;        /* the engine finds walls by the cells that they touch */
    int32_t closed_edges; /* inner corners, less the joints with walls that have no skin */
    float brightness;     /* a dark slit shows less than a bright one */
} preference;

/* The face of another wall that makes an inner corner with one end of this side, or surface -1. */
static re2d_side find_inner_corner(const re2d_world *world, re2d_side side, int32_t end)
{
    const re2d_face face = re2d_surface_face(world, side.surface);
    const re2d_vec outward = re2d_scale(face.tangent, end ? 1 : -1);
    const re2d_vec beside =
        re2d_along(re2d_point_in(&face, end, 0.5), re2d_side_normal(world, side), 0.25);
    re2d_side met = {re2d_first_drawn(world, re2d_along(beside, outward, -0.5),
                                      re2d_along(beside, outward, 0.5)),
                     false};
    met.back = met.surface >= 0 && re2d_dot(re2d_side_normal(world, met), outward) > 0;
    return met;
}

static bool is_rooms_skin(const re2d_world *world, int32_t surface)
{
    return surface >= 0 && surface < world->walls.count && world->walls.at[surface].is_skin;
}

static void find_meeting_skins(const re2d_level_plan *plan)
{
    re2d_level *level = plan->level;
    RE2D_EACH (skin, level->skins)
        for (int32_t end = 0; end < 2; end++) {
            const re2d_side met =
                find_inner_corner(plan->scene->world, (re2d_side){skin->wall, skin->back}, end);
            const int32_t other = re2d_level_skin(level, met.surface);
            skin->meets_skin[end] =
                other >= 0 ? level->skins.at[other - level->first_skin].back == met.back
                           : is_rooms_skin(plan->scene->world, met.surface);
        }
}

static bool faces_a_cell(const re2d_world *world, re2d_side side)
{
    const re2d_face face = re2d_surface_face(world, side.surface);
    for (int32_t i = 0; i < CELL_SAMPLES; i++) {
        const re2d_vec ahead = re2d_along(re2d_point_in(&face, (i + 0.5) / CELL_SAMPLES, 0.5),
                                          re2d_side_normal(world, side), 0.125);
        if (re2d_cell_at(world, (const float[]){(float)ahead.x, (float)ahead.y}) >= 0)
            return true;
    }
    return false;
}

static bool lies_in_line(const re2d_world *world, int32_t wall, int32_t other)
{
    const re2d_face face = re2d_surface_face(world, wall);
    const re2d_face next = re2d_surface_face(world, other);
    for (int32_t end = 0; end < 2; end++)
        if (fabs(re2d_dot(face.normal, re2d_sub(next.corners[end], face.origin))) >
            re2d_skin_gap(&world->walls.at[wall]) / 4)
            return false;
    return true;
}

/* Whether `other` lies flat against some of a side, as a room's skin or a poster does. */
static bool covers(const re2d_world *world, re2d_side side, int32_t other)
{
    const re2d_face face = re2d_surface_face(world, side.surface);
    const re2d_face cover = re2d_surface_face(world, other);
    const double gap = re2d_skin_gap(&world->walls.at[side.surface]);
    for (int32_t end = 0; end < 2; end++) {
        const double ahead =
            re2d_dot(re2d_side_normal(world, side), re2d_sub(cover.corners[end], face.origin));
        if (ahead <= gap / 4 || ahead > COVER_GAPS * gap)
            return false;
    }
    const re2d_polygon own = re2d_face_polygon(&face, face.corners);
    const re2d_polygon its = re2d_face_polygon(&face, cover.corners);
    return RE2D_MAX(its.x[0], its.x[1]) > RE2D_EPSILON && its.y[2] > RE2D_EPSILON &&
           RE2D_MIN(its.x[0], its.x[1]) < own.x[2] - RE2D_EPSILON &&
           its.y[0] < own.y[2] - RE2D_EPSILON;
}

static re2d_ints find_nearby(re2d_level_plan *plan, int32_t wall, float gaps)
{
    const re2d_world *world = plan->scene->world;
    const float reach = gaps * re2d_skin_gap(&world->walls.at[wall]);
    re2d_ints nearby = {0};
    re2d_box_tree_find(&world->surface_tree, re2d_box_grown(re2d_surface_box(world, wall), reach),
                       &plan->pool, &nearby);
    return nearby;
}

static bool is_clear(re2d_level_plan *plan, re2d_side side)
{
    const re2d_world *world = plan->scene->world;
    const re2d_ints nearby = find_nearby(plan, side.surface, COVER_GAPS);
    bool covered = false;
    RE2D_EACH (other, nearby)
        covered |= *other < world->walls.count && re2d_is_drawn(plan->scene, *other) &&
                   covers(world, side, *other);
    re2d_release(&plan->pool, nearby.at);
    return !covered;
}

/* Walls in one line agree on which face is the first, whichever way each was written. */
static re2d_side face_of(const re2d_world *world, int32_t wall, bool second)
{
    return (re2d_side){wall, second != re2d_runs_backward(world, wall)};
}

static preference weigh_faces(re2d_level_plan *plan, int32_t wall)
{
    const re2d_world *world = plan->scene->world;
    preference second = {0};
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const re2d_side side = face_of(world, wall, sign > 0);
        float light[3];
        re2d_mean_light(plan, side, light);
        second.clear += sign * is_clear(plan, side);
        second.cells += sign * faces_a_cell(world, side);
        second.brightness += (float)sign * (light[0] + light[1] + light[2]);
        for (int32_t end = 0; end < 2; end++)
            second.closed_edges += sign * (find_inner_corner(world, side, end).surface >= 0);
    }
    return second;
}

/* Puts the skins of walls that continue one another in one set. */
static void join_neighbours(re2d_level_plan *plan, int32_t skin, int32_t *sets, preference *second)
{
    const re2d_world *world = plan->scene->world;
    const re2d_level *level = plan->level;
    const int32_t wall = level->skins.at[skin].wall;
    const re2d_ints nearby = find_nearby(plan, wall, 1);
    RE2D_EACH (other, nearby) {
        if (*other >= world->walls.count || !re2d_is_drawn(plan->scene, *other) ||
            !lies_in_line(world, wall, *other))
            continue;
        const int32_t its_skin = re2d_level_skin(level, *other);
        if (its_skin >= 0)
            re2d_sets_join(sets, skin, its_skin - level->first_skin);
        else
            second->closed_edges += plan->hidden[*other][face_of(world, *other, true).back] -
                                    plan->hidden[*other][face_of(world, *other, false).back];
    }
    re2d_release(&plan->pool, nearby.at);
}

static bool prefers_second(preference p)
{
    if (p.clear != 0)
        return p.clear > 0;
    if (p.cells != 0)
        return p.cells > 0;
    return p.closed_edges != 0 ? p.closed_edges > 0 : p.brightness > 0;
}

void re2d_place_skins(re2d_level_plan *plan)
{
    re2d_skin *skins = plan->level->skins.at;
    const int32_t count = plan->level->skins.count;
    int32_t *sets = re2d_sets_new(&plan->pool, count);
    preference *own = RE2D_NEW(&plan->pool, preference, count);
    preference *by_set = RE2D_NEW(&plan->pool, preference, count);
    for (int32_t i = 0; i < count; i++) {
        own[i] = weigh_faces(plan, skins[i].wall);
        join_neighbours(plan, i, sets, &own[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        preference *sum = &by_set[re2d_set_of(sets, i)];
        sum->clear += own[i].clear;
        sum->cells += own[i].cells;
        sum->closed_edges += own[i].closed_edges;
        sum->brightness += own[i].brightness;
    }
    for (int32_t i = 0; i < count; i++) {
        const bool is_forced = own[i].clear != 0 || own[i].cells != 0;
        const preference p = is_forced ? own[i] : by_set[re2d_set_of(sets, i)];
        skins[i].back = face_of(plan->scene->world, skins[i].wall, prefers_second(p)).back;
    }
    find_meeting_skins(plan);
}
