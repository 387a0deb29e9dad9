/* Turns rows of the shadow tables into short lists for the shaders. A row names every door on the
   way; a list has only what is solid now, each with a box around its shadow, so that a pixel
   traces a ray against few. */
#include "lib/gpu/world_tables.h"
#include "render/patch.h"

/* Around a shadow, for the shaders' rounding and the overlap that they give to seams. */
#define MARGIN 0.05

/* As the shaders' place_on(). */
static void grow_to_hold(const re2d_face *face, bool wall, const re2d_polygon *shadow,
                         float bounds[4])
{
    for (int32_t i = 0; i < shadow->count; i++) {
        const re2d_vec offset =
            re2d_sub(re2d_face_point(face, shadow->x[i], shadow->y[i]), face->origin);
        const double place[] = {wall ? shadow->x[i] : offset.x, wall ? shadow->y[i] : offset.y};
        for (int32_t axis = 0; axis < 2; axis++) {
            bounds[axis] = RE2D_MIN(bounds[axis], (float)(place[axis] - MARGIN));
            bounds[axis + 2] = RE2D_MAX(bounds[axis + 2], (float)(place[axis] + MARGIN));
        }
    }
}

/* False if it casts no shadow on the receiver. */
static bool bound_shadow(const re2d_world *world, int32_t receiver, re2d_gpu_blocker *blocker)
{
    const re2d_face face = re2d_surface_face(world, receiver);
    const re2d_vec lamp = re2d_vec_of(re2d_lamp_in(world, blocker->lamp)->at);
    re2d_vec parts[2][4];
    const int32_t part_count = re2d_solid_parts(world, blocker->surface, parts);
    for (int32_t part = 0; part < part_count; part++) {
        re2d_linear sides[RE2D_SHADOW_SIDES];
        re2d_polygon shadow = re2d_face_polygon(&face, face.corners);
        const int32_t count = re2d_shadow_sides(lamp, parts[part], &face, sides);
        bool falls = count >= 0;
        for (int32_t i = 0; falls && i < count; i++)
            falls = re2d_polygon_cut(&shadow,
                                     (re2d_linear){sides[i].a, sides[i].b, sides[i].c + MARGIN});
        if (falls)
            grow_to_hold(&face, receiver < world->walls.count, &shadow, blocker->bounds);
    }
    return blocker->bounds[0] < blocker->bounds[2];
}

void re2d_gpu_add_blockers(re2d_pool *pool, const re2d_scene *scene, int32_t index,
                           re2d_gpu_surface *surface, re2d_gpu_blockers *blockers)
{
    int32_t casters[RE2D_CASTERS];
    const int32_t count =
        scene->world->lighting.shadows ? re2d_find_casters(scene->world, casters) : 0;
    surface->blockers[0] = blockers->count;
    for (int32_t place = 0; place < count; place++) {
        const re2d_shadow_table *table = &scene->shadows->lamps[re2d_table_index(casters, place)];
        const re2d_shadow_row *row = re2d_find_row(table, index);
        if (row && row->count == RE2D_DARK)
            surface->dark |= 1U << place;
        for (int32_t i = 0; row && i < row->count; i++) {
            re2d_gpu_blocker blocker = {.bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY},
                                        .surface =
                                            table->blockers.at[row->first + i] & ~RE2D_DOOR_BIT,
                                        .lamp = casters[place],
                                        .bit = 1U << place};
            if (bound_shadow(scene->world, index, &blocker))
                RE2D_PUSH(pool, *blockers, blocker);
        }
    }
    surface->blockers[1] = blockers->count;
}
