/* Cameras, and pictures of a world. */
#include "lib/api/image.h"
#include "lib/api/world.h"
#include "render/near_portals.h"

#include <float.h>

static re2db_camera public_camera(re2d_camera camera)
{
    return (re2db_camera){.at = {camera.at[0], camera.at[1], camera.at[2]},
                          .yaw_deg = camera.yaw_deg,
                          .pitch_deg = camera.pitch_deg,
                          .fov_deg = camera.fov_deg,
                          .near_plane = camera.near_plane,
                          .ortho_height = camera.ortho_height};
}

static re2d_camera own_camera(const re2db_camera *camera)
{
    return (re2d_camera){.at = {camera->at.x, camera->at.y, camera->at.h},
                         .yaw_deg = camera->yaw_deg,
                         .pitch_deg = camera->pitch_deg,
                         .fov_deg = camera->fov_deg,
                         .near_plane = camera->near_plane,
                         .ortho_height = camera->ortho_height};
}

re2db_camera re2db_camera_default(void)
{
    return public_camera(re2d_camera_default());
}

re2db_camera re2db_world_camera(re2db_world *world, int32_t index)
{
    re2d_scene_file *file = &world->file;
    if (file->cameras.count) {
        const bool listed = index >= 0 && index < file->cameras.count;
        return public_camera(file->cameras.at[listed ? index : 0].camera);
    }
    const char *reason = NULL;
    re2d_scene_settle(world->lit.shown);
    return public_camera(re2d_choose_camera(world->lit.shown->world, &reason));
}

bool re2d_take_camera(re2db_context *context, const re2db_camera *camera, re2d_camera *taken)
{
    *taken = own_camera(camera);
    const double most = RE2D_MAX_REAL;
    return re2d_check_point(context, camera->at) &&
           re2d_check_argument(context, "yaw_deg", camera->yaw_deg, -most, most) &&
           re2d_check_argument(context, "pitch_deg", camera->pitch_deg, -most, most) &&
           re2d_check_argument(context, "fov_deg", camera->fov_deg, FLT_MIN, 179.9999) &&
           re2d_check_argument(context, "near_plane", camera->near_plane, FLT_MIN, most) &&
           re2d_check_argument(context, "ortho_height", camera->ortho_height, 0, most);
}

static void draw(re2db_world *world, const re2d_shot *shot, const re2db_image *image)
{
    re2d_scene_prepare(world->lit.shown);
    re2d_frame *frame = re2d_frame_new(world->lit.shown, shot);
    const re2d_picture picture = re2d_frame_picture(frame);
    re2d_fill_image(world->context, &picture, image);
    re2d_note_near_portal(frame, RE2D_NOWHERE, &world->context->diags);
    re2d_frame_free(frame);
}

re2db_status re2db_world_draw(re2db_world *world, const re2db_camera *camera, const char *view,
                              const re2db_image *image)
{
    re2db_context *context = world->context;
    re2d_begin_job(context);
    re2d_camera own;
    const int32_t found = re2d_find_view(context, view, re2d_view_names);
    if (found >= RE2D_VIEW_PLAN)
        re2d_refuse_argument(context, "only the command draws the view \"%s\"", view);
    else if (found >= 0 && re2d_take_camera(context, camera, &own) &&
             re2d_check_image(context, image))
        draw(world,
             &(re2d_shot){.camera = own,
                          .width = image->width,
                          .height = image->height,
                          .view = (re2d_view)found},
             image);
    return re2d_end_call(context);
}
