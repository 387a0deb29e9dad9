/* Projection, its inverse, and the outline of a patch on the screen. */
#include "render/camera.h"

/* The engine's clamps, which it states in radians. */
#define MAX_PITCH (1.5533 * 180 / RE2D_PI)
#define MIN_FOV (0.05 * 180 / RE2D_PI)
#define MAX_FOV (3 * 180 / RE2D_PI)
#define CURRENT_MAX_PITCH 89.99

re2d_camera re2d_camera_default(void)
{
    return (re2d_camera){.at = {0, 0, 48}, .fov_deg = 70, .near_plane = 4};
}

re2d_camera re2d_camera_topdown(void)
{
    re2d_camera camera = re2d_camera_default();
    camera.pitch_deg = (float)-CURRENT_MAX_PITCH;
    camera.near_plane = 1;
    camera.ortho_height = 1200;
    return camera;
}

static re2d_lens lens_with(const re2d_camera *camera, double steepest, int32_t width,
                           int32_t height)
{
    const double pitch = RE2D_CLAMP(camera->pitch_deg, -steepest, steepest);
    const double fov = RE2D_CLAMP(camera->fov_deg, MIN_FOV, MAX_FOV);
    const re2d_vec level = {re2d_cos_deg(camera->yaw_deg), re2d_sin_deg(camera->yaw_deg), 0};
    const double rise = re2d_sin_deg(pitch);
    const double run = re2d_cos_deg(pitch);
    const bool orthographic = camera->ortho_height > 0;
    return (re2d_lens){.eye = re2d_vec_of(camera->at),
                       .forward = {run * level.x, run * level.y, rise},
                       .right = {-level.y, level.x, 0},
                       .up = {-rise * level.x, -rise * level.y, run},
                       .near_plane = camera->near_plane,
                       .scale = orthographic ? height / (double)camera->ortho_height
                                             : height / 2.0 / re2d_tan_deg(fov / 2),
                       .orthographic = orthographic,
                       .width = width,
                       .height = height};
}

re2d_lens re2d_lens_of(const re2d_camera *camera, int32_t width, int32_t height)
{
    return lens_with(camera, MAX_PITCH, width, height);
}

re2d_lens re2d_lens_in(const re2d_world *world, const re2d_camera *camera, int32_t width,
                       int32_t height)
{
    return lens_with(camera, world->runtime == RE2D_RUNTIME_CURRENT ? CURRENT_MAX_PITCH : MAX_PITCH,
                     width, height);
}

static re2d_vec in_view(const re2d_lens *lens, re2d_vec point)
{
    const re2d_vec offset = re2d_sub(point, lens->eye);
    return (re2d_vec){re2d_dot(offset, lens->right), re2d_dot(offset, lens->up),
                      re2d_dot(offset, lens->forward)};
}

static re2d_vec on_screen(const re2d_lens *lens, re2d_vec view)
{
    const double k = lens->orthographic ? lens->scale : lens->scale / view.h;
    return (re2d_vec){lens->width / 2.0 + k * view.x, lens->height / 2.0 - k * view.y, view.h};
}

re2d_vec re2d_project(const re2d_lens *lens, re2d_vec point)
{
    return on_screen(lens, in_view(lens, point));
}

re2d_vec re2d_unproject(const re2d_lens *lens, int32_t column, int32_t row, double depth)
{
    const double unit = (lens->orthographic ? 1 : depth) / lens->scale;
    const re2d_vec ahead = re2d_along(lens->eye, lens->forward, depth);
    return re2d_along(re2d_along(ahead, lens->right, (column + 0.5 - lens->width / 2.0) * unit),
                      lens->up, (lens->height / 2.0 - row - 0.5) * unit);
}

re2d_linear re2d_across_screen(const re2d_lens *lens, re2d_vec direction)
{
    const double a = re2d_dot(direction, lens->right) / lens->scale;
    const double b = -re2d_dot(direction, lens->up) / lens->scale;
    const double ahead = lens->orthographic ? 0 : re2d_dot(direction, lens->forward);
    return (re2d_linear){a, b,
                         ahead + a * (0.5 - lens->width / 2.0) + b * (0.5 - lens->height / 2.0)};
}

static void include(const re2d_lens *lens, re2d_vec view, re2d_window *box)
{
    const re2d_vec p = on_screen(lens, view);
    *box = (re2d_window){RE2D_MIN(box->left, p.x - 1), RE2D_MIN(box->top, p.y - 1),
                         RE2D_MAX(box->right, p.x + 1), RE2D_MAX(box->bottom, p.y + 1)};
}

bool re2d_outline(const re2d_lens *lens, const re2d_vec corners[4], re2d_window *outline)
{
    *outline = (re2d_window){INFINITY, INFINITY, -INFINITY, -INFINITY};
    re2d_vec before = in_view(lens, corners[3]);
    for (int32_t i = 0; i < 4; i++) {
        const re2d_vec view = in_view(lens, corners[i]);
        if (view.h >= lens->near_plane)
            include(lens, view, outline);
        if ((view.h >= lens->near_plane) != (before.h >= lens->near_plane)) {
            re2d_vec cut = re2d_along(before, re2d_sub(view, before),
                                      (lens->near_plane - before.h) / (view.h - before.h));
            cut.h = lens->near_plane;
            include(lens, cut, outline);
        }
        before = view;
    }
    return outline->left < outline->right;
}
