#include "world/face.h"

void re2d_upright_corners(const float from[2], const float to[2], float bottom, float top,
                          re2d_vec corners[4])
{
    corners[0] = (re2d_vec){from[0], from[1], bottom};
    corners[1] = (re2d_vec){to[0], to[1], bottom};
    corners[2] = (re2d_vec){to[0], to[1], top};
    corners[3] = (re2d_vec){from[0], from[1], top};
}

static void plane_corners(const re2d_plane *plane, const re2d_cell *cell, re2d_vec corners[4])
{
    for (int32_t i = 0; i < 4; i++) {
        const double x = i == 1 || i == 2 ? re2d_cell_end(cell, 0) : cell->at[0];
        const double y = i >= 2 ? re2d_cell_end(cell, 1) : cell->at[1];
        corners[i] = (re2d_vec){x, y,
                                plane->base + plane->slope[0] * (x - cell->at[0]) +
                                    plane->slope[1] * (y - cell->at[1])};
    }
}

re2d_face re2d_surface_face(const re2d_world *world, int32_t surface)
{
    re2d_face face;
    const int32_t span = re2d_surface_span(world, surface);
    if (span < 0) {
        const re2d_wall *wall = &world->walls.at[surface];
        re2d_upright_corners(wall->from, wall->to, wall->bottom, wall->top, face.corners);
        face.tangent = re2d_unit(re2d_sub(face.corners[1], face.corners[0]));
        face.across = (re2d_vec){0, 0, 1};
        face.normal = (re2d_vec){-face.tangent.y, face.tangent.x, 0};
    } else {
        const re2d_plane *plane = re2d_surface_plane(world, surface);
        plane_corners(plane, re2d_span_cell(world, span), face.corners);
        face.tangent = re2d_unit((re2d_vec){1, 0, plane->slope[0]});
        face.normal = re2d_unit((re2d_vec){-plane->slope[0], -plane->slope[1], 1});
        face.across = re2d_cross(face.normal, face.tangent);
    }
    face.origin = face.corners[0];
    return face;
}

int32_t re2d_solid_parts(const re2d_world *world, int32_t surface, re2d_vec parts[2][4])
{
    const int32_t span = re2d_surface_span(world, surface);
    if (span >= 0) {
        plane_corners(re2d_surface_plane(world, surface), re2d_span_cell(world, span), parts[0]);
        return 1;
    }
    const re2d_wall *wall = &world->walls.at[surface];
    const float gap_bottom =
        wall->opening < 0 ? wall->top : world->openings.at[wall->opening].gap_bottom;
    const float gap_top = wall->opening < 0 ? wall->top : world->openings.at[wall->opening].gap_top;
    int32_t count = 0;
    if (gap_bottom > wall->bottom)
        re2d_upright_corners(wall->from, wall->to, wall->bottom, gap_bottom, parts[count++]);
    if (gap_top < wall->top)
        re2d_upright_corners(wall->from, wall->to, gap_top, wall->top, parts[count++]);
    return count;
}

re2d_polygon re2d_face_polygon(const re2d_face *face, const re2d_vec corners[4])
{
    re2d_polygon polygon;
    polygon.count = 4;
    for (int32_t i = 0; i < 4; i++) {
        polygon.x[i] = re2d_dot(re2d_sub(corners[i], face->origin), face->tangent);
        polygon.y[i] = re2d_dot(re2d_sub(corners[i], face->origin), face->across);
    }
    return polygon;
}

re2d_vec re2d_face_point(const re2d_face *face, double s, double r)
{
    return re2d_along(re2d_along(face->origin, face->tangent, s), face->across, r);
}

bool re2d_in_plane(const re2d_face *face, const re2d_vec corners[4], double tolerance)
{
    for (int32_t i = 0; i < 4; i++)
        if (fabs(re2d_dot(re2d_sub(corners[i], face->origin), face->normal)) > tolerance)
            return false;
    return true;
}

void re2d_cone_sides(re2d_vec apex, const re2d_vec corners[4], re2d_vec sides[4])
{
    for (int32_t i = 0; i < 4; i++)
        sides[i] = re2d_unit(
            re2d_cross(re2d_sub(corners[i], apex), re2d_sub(corners[(i + 1) % 4], corners[i])));
    if (re2d_dot(sides[0], re2d_sub(corners[2], apex)) >= 0)
        return;
    for (int32_t i = 0; i < 4; i++)
        sides[i] = re2d_scale(sides[i], -1);
}
