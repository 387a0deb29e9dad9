/* A surface as a flat patch with its own coordinates, in double precision. Pictures, shadows and
   checks all work in these, so that one piece of code serves walls, floors and slopes. */
#ifndef RE2D_WORLD_FACE_H
#define RE2D_WORLD_FACE_H

#include "base/polygon.h"
#include "world/world.h"

/* A point is origin + s * tangent + r * across, with all three axes unit and square to each other.
   On a wall s runs from "from" and r up from its bottom, and the normal is to the tangent's right
   in plan. A floor's or ceiling's normal points up. */
typedef struct {
    re2d_vec origin;
    re2d_vec tangent;
    re2d_vec across;
    re2d_vec normal;
    re2d_vec corners[4]; /* in order around it */
} re2d_face;

re2d_face re2d_surface_face(const re2d_world *world, int32_t surface);
/* The corners of an upright rectangle, in order around it. */
void re2d_upright_corners(const float from[2], const float to[2], float bottom, float top,
                          re2d_vec corners[4]);
/* Fills in what of a surface is solid now, and returns how many patches that is: one, but for a
   closure, which has what is below and above its gap. */
int32_t re2d_solid_parts(const re2d_world *world, int32_t surface, re2d_vec parts[2][4]);
/* The patch, or any points in its plane, in its own coordinates. */
re2d_polygon re2d_face_polygon(const re2d_face *face, const re2d_vec corners[4]);
re2d_vec re2d_face_point(const re2d_face *face, double s, double r);
/* Whether all four points are in the face's plane, within `tolerance`. */
bool re2d_in_plane(const re2d_face *face, const re2d_vec corners[4], double tolerance);
/* The unit normals, pointing inward, of the four planes through `apex` and a patch's edges. */
void re2d_cone_sides(re2d_vec apex, const re2d_vec corners[4], re2d_vec sides[4]);

static inline re2d_vec re2d_vec_of(const float point[3])
{
    return (re2d_vec){point[0], point[1], point[2]};
}

#endif
