/* Reads a landscape's scene. */
#include "formats/scene/land_scene.h"

#include "formats/scene/entries.h"

re2d_land_scene re2d_read_land_scene(const re2d_json *json)
{
    const re2d_object root = re2d_root_of(json);
    re2d_land_scene scene = {.shot = {.centre = {NAN, NAN}, .zoom = NAN}};
    int32_t size[2] = {0};
    re2d_check_version(root, false);
    re2d_check_keys(
        root, RE2D_WORDS("version", "landscape", "size", "view", "center", "zoom", "textures"));
    re2d_get_size(root, "size", RE2D_BETWEEN(1, RE2D_MAX_PICTURE_SIDE), size);
    re2d_get_numbers(root, "center", 2, scene.shot.centre);
    scene.shot.width = size[0];
    scene.shot.height = size[1];
    scene.shot.view =
        (re2d_land_view)re2d_get_choice(root, "view", re2d_land_view_names, RE2D_LAND_FINAL);
    if (re2d_has(root, "zoom"))
        scene.shot.zoom = re2d_get_number(root, "zoom", RE2D_BETWEEN(1e-4, 64), 1);
    scene.textures = re2d_read_file_name(json, root, "textures");
    scene.landscape = re2d_read_file_name(json, root, "landscape");
    return scene;
}
