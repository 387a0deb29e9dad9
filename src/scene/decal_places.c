/* Lays a decal across the pieces of a wall, or of a shut door. */
#include "scene/decal_places.h"

#include <inttypes.h>

typedef struct {
    double corner[2]; /* the least of its pieces' */
    bool has_decal;
} whole_wall;

static re2d_vec direction_of(const re2d_wall *wall)
{
    return re2d_unit(
        (re2d_vec){(double)wall->to[0] - wall->from[0], (double)wall->to[1] - wall->from[1], 0});
}

/* Along the wall's line, and up. Zero for any other surface. */
static void find_corner(const re2d_world *world, int32_t surface, double corner[2])
{
    const re2d_wall *wall = surface < world->walls.count ? &world->walls.at[surface] : NULL;
    corner[0] =
        wall ? re2d_dot(direction_of(wall), (re2d_vec){wall->from[0], wall->from[1], 0}) : 0;
    corner[1] = wall ? wall->bottom : 0;
}

static int64_t thousandths(double value)
{
    return (int64_t)floor(value * 1000 + 0.5);
}

/* Only a door between rooms is ever cut into several portals. */
static const char *id_of_whole(const re2d_world *world, const re2d_wall *wall)
{
    return wall->opening < 0
               ? wall->label.id
               : world->portals.at[world->openings.at[wall->opening].portal].label.part;
}

/* The same for the pieces of one wall, and for nothing else. */
static const char *name_of_whole(re2d_pool *pool, const re2d_world *world, int32_t surface)
{
    const re2d_wall *wall = surface < world->walls.count ? &world->walls.at[surface] : NULL;
    if (!wall || !id_of_whole(world, wall))
        return re2d_format(pool, "%d", surface);
    const re2d_vec way = direction_of(wall);
    return re2d_format(
        pool, "%" PRId64 " %" PRId64 " %" PRId64 " %s", thousandths(way.x), thousandths(way.y),
        thousandths(way.x * wall->from[1] - way.y * wall->from[0]), id_of_whole(world, wall));
}

bool re2d_decal_shows(const re2d_world *world, const re2d_decal *decal)
{
    const re2d_face face = re2d_surface_face(world, decal->surface);
    const re2d_vec diagonal = re2d_sub(face.corners[2], face.corners[0]);
    const bool wall = decal->surface < world->walls.count;
    const double size[] = {wall ? re2d_dot(diagonal, face.tangent) : diagonal.x,
                           wall ? diagonal.h : diagonal.y};
    for (int32_t axis = 0; axis < 2; axis++)
        if (decal->at[axis] >= size[axis] || decal->at[axis] + decal->size[axis] <= 0)
            return false;
    return true;
}

re2d_decals re2d_place_decal(re2d_pool *pool, const re2d_world *world, const re2d_ints *surfaces,
                             re2d_decal decal)
{
    whole_wall *wholes = RE2D_NEW(pool, whole_wall, surfaces->count);
    int32_t *whole_of = RE2D_NEW(pool, int32_t, surfaces->count);
    re2d_decal *copies = RE2D_NEW(pool, re2d_decal, surfaces->count);
    re2d_table known = {0};
    double corner[2];
    for (int32_t i = 0; i < surfaces->count; i++) {
        whole_of[i] =
            re2d_table_put_text(pool, &known, name_of_whole(pool, world, surfaces->at[i]), i);
        double *least = wholes[whole_of[i]].corner;
        find_corner(world, surfaces->at[i], corner);
        for (int32_t axis = 0; axis < 2; axis++)
            least[axis] = whole_of[i] == i ? corner[axis] : RE2D_MIN(least[axis], corner[axis]);
    }
    for (int32_t i = 0; i < surfaces->count; i++) {
        copies[i] = decal;
        copies[i].surface = surfaces->at[i];
        find_corner(world, surfaces->at[i], corner);
        for (int32_t axis = 0; axis < 2; axis++)
            copies[i].at[axis] -= (float)(corner[axis] - wholes[whole_of[i]].corner[axis]);
        wholes[whole_of[i]].has_decal |= re2d_decal_shows(world, &copies[i]);
    }
    re2d_decals placed = {0};
    for (int32_t i = 0; i < surfaces->count; i++)
        if (re2d_decal_shows(world, &copies[i]) || (whole_of[i] == i && !wholes[i].has_decal))
            RE2D_PUSH(pool, placed, copies[i]);
    return placed;
}
