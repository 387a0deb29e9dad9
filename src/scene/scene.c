#include "scene/scene.h"

#include "world/geometry.h"
#include "world/query.h"

re2d_scene re2d_scene_of(re2d_pool *pool, re2d_world *world, re2d_shadows *shadows)
{
    return (re2d_scene){.world = world,
                        .shadows = shadows,
                        .looks = RE2D_NEW(pool, re2d_surface_look, re2d_surface_count(world)),
                        .sky.color = RE2D_HEX(0x101820),
                        .cell_tree = re2d_cell_tree(pool, world)};
}

void re2d_scene_prepare(re2d_scene *scene)
{
    re2d_world_index(scene->world);
    re2d_shadows_update(scene->shadows, scene->world);
}

uint8_t re2d_srgb_byte(double linear)
{
    const double capped = RE2D_CLAMP(linear, 0.0, 1.0);
    return re2d_byte(
        255 * (capped <= 0.0031308 ? capped * 12.92 : 1.055 * re2d_pow(capped, 1 / 2.4) - 0.055));
}

void re2d_expose(const re2d_image *image, float stops)
{
    uint8_t table[256];
    for (int32_t i = 0; i < 256; i++) {
        const double value = i / 255.0;
        const double linear =
            value <= 0.04045 ? value / 12.92 : re2d_pow((value + 0.055) / 1.055, 2.4);
        table[i] = re2d_srgb_byte(linear * re2d_pow(2, stops));
    }
    for (uint32_t *pixel = image->pixels; pixel < re2d_pixel(image, 0, image->height); pixel++)
        *pixel = RE2D_RGB(table[re2d_channel(*pixel, 0)], table[re2d_channel(*pixel, 1)],
                          table[re2d_channel(*pixel, 2)]);
}
