/* Loads and draws small scenes. */
#include "tests/scene/drawing.h"

re2d_scene_file *two_rooms_with(const char *members)
{
    save("rooms.re2dmap", sound_map());
    save("scene.json", quoted(re2d_format(&pool, "{'world': 'rooms.re2dmap', %s}", members)));
    return load_scene("scene.json");
}

re2d_shot shot_from(float x, float y, float h, float yaw_deg)
{
    re2d_shot shot = {.camera = re2d_camera_default(), .width = 160, .height = 90};
    shot.camera.at[0] = x;
    shot.camera.at[1] = y;
    shot.camera.at[2] = h;
    shot.camera.yaw_deg = yaw_deg;
    return shot;
}

re2d_image picture_of(re2d_scene *scene, const re2d_shot *shot)
{
    re2d_prepare_view(scene, shot->view);
    re2d_frame *frame = re2d_frame_new(scene, shot);
    const re2d_picture picture = re2d_frame_picture(frame);
    const re2d_image image = re2d_picture_draw(&pool, &picture);
    re2d_frame_free(frame);
    return image;
}
