#include "tests/lightmap/baking.h"

#include "scene/edit.h"

static RE2D_LIST(re2d_scene_file *) scenes;
static RE2D_LIST(re2d_lightmap *) maps;

void end_baking(void)
{
    RE2D_EACH (file, scenes)
        re2d_scene_file_free(*file);
    RE2D_EACH (map, maps)
        re2d_lightmap_free(*map);
    leave_scratch();
}

re2d_scene *scene_at(const char *path)
{
    re2d_scene_file *file = load_scene(path);
    RE2D_PUSH(&pool, scenes, file);
    re2d_scene_prepare(&file->scene);
    return &file->scene;
}

re2d_scene *scene_of(const char *cells, const char *walls, const char *scene_keys)
{
    save("map.re2dmap",
         quoted(re2d_format(&pool, "{'version': 1, 'cells': [%s], 'walls': [%s]}", cells, walls)));
    save("scene.json", quoted(re2d_format(&pool, "{'world': 'map.re2dmap', %s}", scene_keys)));
    return scene_at("scene.json");
}

const char *cell(double x, double y, double width, double depth, double bottom, double top)
{
    static int32_t made;
    return re2d_format(&pool,
                       "{'id': 'c%d', 'rect': [%g, %g, %g, %g], 'spans': [{'bottom': %g, 'top': "
                       "%g, 'floorColor': '#c0c0c0', 'ceilingColor': '#c0c0c0'}]}",
                       made++, x, y, width, depth, bottom, top);
}

const char *fence(const double (*corners)[2], int32_t count, double top, const char *color)
{
    static int32_t made;
    re2d_buffer walls = {.pool = &pool};
    for (int32_t i = 0; i < (count > 2 ? count : 1); i++) {
        const double *to = corners[(i + 1) % count];
        re2d_put_format(&walls,
                        "%s{'id': 'w%d', 'from': [%g, %g], 'to': [%g, %g], 'bottom': 0, 'top': %g, "
                        "'color': '%s'}",
                        i ? "," : "", made++, corners[i][0], corners[i][1], to[0], to[1], top,
                        color);
    }
    return re2d_buffer_text(&walls);
}

static re2d_image one_pixel(uint32_t color)
{
    return (re2d_image){.width = 1, .height = 1, .pixels = re2d_copy(&pool, &color, sizeof color)};
}

void give_material(re2d_scene *scene, int32_t first, int32_t end, re2d_material material,
                   uint32_t albedo, uint32_t emissive)
{
    material.name = "plain";
    material.albedo = one_pixel(albedo);
    if (emissive)
        material.emissive = one_pixel(emissive);
    const re2d_material *kept = re2d_scene_put_material(scene, &material);
    for (int32_t surface = first; surface < end; surface++)
        cr_assert_null(re2d_scene_set_material(scene, surface, kept));
}

re2d_baked_lamp *add_lamp(re2d_light_settings *settings, re2d_vec at, float radius)
{
    re2d_baked_lamp lamp = re2d_baked_lamp_defaults();
    memcpy(lamp.at, (const float[]){(float)at.x, (float)at.y, (float)at.h}, sizeof lamp.at);
    lamp.radius = radius;
    RE2D_PUSH(&pool, settings->lamps, lamp);
    return &settings->lamps.at[settings->lamps.count - 1];
}

const re2d_lightmap *baked(const re2d_scene *scene, const re2d_light_settings *settings)
{
    re2d_lightmap *map = RE2D_NEW(&pool, re2d_lightmap, 1);
    re2d_diags diags = {0};
    RE2D_PUSH(&pool, maps, map);
    cr_assert(re2d_bake_light(scene, settings, map, &diags));
    cr_assert(re2d_lightmap_is_sound(map));
    re2d_diags_free(&diags);
    return map;
}

re2d_rgb light_at(const re2d_lightmap *map, re2d_vec point, re2d_vec normal)
{
    float light[3];
    cr_assert(re2d_light_facing(map, point, normal, light), "no face at %g, %g, %g", point.x,
              point.y, point.h);
    return re2d_rgb_of(light);
}
