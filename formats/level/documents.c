/* Writes a level's bindings, scene and probes. */
#include "formats/level/documents.h"

#include "world/face.h"

#include <assert.h>

/* Probes are whole numbers: this times the square root of their light. */
enum {
    PROBE_SCALE = 1000
};

static void write_image(re2d_writer *w, const char *key, const re2d_image *image,
                        const re2d_level_contents *contents)
{
    if (!image->pixels)
        return;
    RE2D_EACH (known, contents->images)
        if (known->image.pixels == image->pixels) {
            re2d_write_text(w, key, known->path);
            return;
        }
    assert(!"every image of the scene is listed");
}

static void write_material(re2d_writer *w, const re2d_material *material,
                           const re2d_level_contents *contents)
{
    re2d_begin_object(w, material->name);
    write_image(w, "albedo", &material->albedo, contents);
    write_image(w, "normal", &material->normal, contents);
    write_image(w, "emissive", &material->emissive, contents);
    if (material->emissive.pixels)
        re2d_write_float(w, "emissiveStrength", material->emissive_strength);
    re2d_write_float(w, "uScale", material->scale[0]);
    re2d_write_float(w, "vScale", material->scale[1]);
    re2d_write_text(w, "blend", re2d_blend_names[material->blend]);
    if (material->opacity != 1)
        re2d_write_float(w, "opacity", material->opacity);
    if (material->world_mapping)
        re2d_write_text(w, "mapping", "world");
    if (material->linear)
        re2d_write_text(w, "filter", "linear");
    re2d_end_object(w);
}

/* What both files hold. A sky's exposure is already in its image. */
static void write_calls(re2d_writer *w, const re2d_level_contents *contents)
{
    const re2d_scene *scene = contents->bindings.scene;
    re2d_write_int(w, "version", 1);
    re2d_write_checksum(w, "checksum", contents->bindings.checksum);
    re2d_begin_object(w, "materials");
    RE2D_EACH (material, scene->materials)
        write_material(w, *material, contents);
    re2d_end_object(w);
    re2d_write_bound_surfaces(w, scene);
    if (contents->has_sky) {
        re2d_begin_object(w, "sky");
        write_image(w, "texture", &scene->sky.image, contents);
        re2d_write_color(w, "color", scene->sky.color);
        re2d_write_float(w, "yaw", scene->sky.yaw_deg);
        re2d_end_object(w);
    }
    re2d_write_bound_edits(w, &contents->bindings);
}

static void write_skins(re2d_writer *w, const re2d_level *level)
{
    re2d_begin_array(w, "skins");
    for (int32_t i = 0; level && i < level->skins.count; i++) {
        const re2d_skin *skin = &level->skins.at[i];
        const int32_t wall = re2d_level_surface(level, skin->wall);
        const re2d_vec normal =
            re2d_scale(re2d_surface_face(&level->world, wall).normal, skin->back ? -1 : 1);
        re2d_begin_object(w, NULL);
        re2d_write_int(w, "wall", wall);
        re2d_write_int(w, "skin", level->first_skin + i);
        re2d_write_floats(w, "from", level->world.walls.at[wall].from, 2);
        re2d_write_floats(w, "normal", (const float[]){(float)normal.x + 0, (float)normal.y + 0},
                          2);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

void re2d_encode_level_bindings(re2d_writer *w, const re2d_level_contents *contents)
{
    re2d_begin_object(w, NULL);
    write_calls(w, contents);
    re2d_begin_object(w, "ids");
    re2d_write_bound_ids(w, contents->bindings.scene->world);
    write_skins(w, contents->level);
    re2d_write_bool(w, "probes", contents->level != NULL);
    re2d_end_object(w);
    re2d_end_object(w);
}

static void write_place(re2d_writer *w, const float at[3])
{
    re2d_write_float(w, "x", at[0]);
    re2d_write_float(w, "y", at[1]);
    re2d_write_float(w, "h", at[2]);
}

static void write_camera(re2d_writer *w, const char *key, const re2d_camera *camera)
{
    re2d_begin_object(w, key);
    write_place(w, camera->at);
    re2d_write_float(w, "yaw", camera->yaw_deg);
    re2d_write_float(w, "pitch", camera->pitch_deg);
    re2d_write_float(w, "fov", camera->fov_deg);
    re2d_write_float(w, "near", camera->near_plane);
    if (camera->ortho_height > 0) {
        re2d_write_text(w, "projection", "orthographic");
        re2d_write_float(w, "orthoHeight", camera->ortho_height);
    }
    re2d_end_object(w);
}

static void write_sprites(re2d_writer *w, const re2d_level_contents *contents)
{
    re2d_begin_array(w, "sprites");
    RE2D_EACH (sprite, contents->bindings.scene->sprites) {
        re2d_begin_object(w, NULL);
        write_image(w, "texture", &sprite->image, contents);
        write_image(w, "depth", &sprite->depth, contents);
        write_place(w, sprite->at);
        re2d_write_float(w, "width", sprite->size[0]);
        re2d_write_float(w, "height", sprite->size[1]);
        re2d_end_object(w);
    }
    re2d_end_array(w);
}

void re2d_encode_level_scene(re2d_writer *w, const re2d_level_contents *contents)
{
    const re2d_runtime runtime = contents->bindings.scene->world->runtime;
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "world", RE2D_LEVEL_WORLD);
    if (runtime != RE2D_RUNTIME_CONTRACT)
        re2d_write_text(w, "runtime", re2d_runtime_names[runtime]);
    write_calls(w, contents);
    write_sprites(w, contents);
    if (contents->time > 0)
        re2d_write_float(w, "time", contents->time);
    if (contents->size[0] > 0)
        re2d_write_ints(w, "size", contents->size, 2);
    RE2D_EACH (named, contents->cameras)
        if (!named->name)
            write_camera(w, "camera", &named->camera);
    re2d_begin_object(w, "cameras");
    RE2D_EACH (named, contents->cameras)
        if (named->name)
            write_camera(w, named->name, &named->camera);
    re2d_end_object(w);
    re2d_end_object(w);
}

static void write_plane(re2d_writer *w, const char *key, const re2d_plane *plane)
{
    re2d_write_floats(w, key, (const float[]){plane->base, plane->slope[0], plane->slope[1]}, 3);
}

void re2d_encode_probes(re2d_writer *w, const re2d_level_contents *contents,
                        const re2d_lightmap *map, float exposure)
{
    const re2d_world *world = contents->bindings.scene->world;
    re2d_begin_object(w, NULL);
    re2d_write_int(w, "version", 1);
    re2d_write_checksum(w, "checksum", contents->bindings.checksum);
    re2d_write_float(w, "exposure", exposure);
    re2d_write_int(w, "scale", PROBE_SCALE);
    re2d_begin_array(w, "spans");
    for (int32_t i = 0; i < map->spans.count; i++) {
        const re2d_span_probes *grid = &map->spans.at[i];
        const re2d_cell *cell = re2d_span_cell(world, i);
        re2d_begin_object(w, NULL);
        re2d_write_floats(
            w, "rect", (const float[]){cell->at[0], cell->at[1], cell->size[0], cell->size[1]}, 4);
        write_plane(w, "floor", &world->spans.at[i].floor);
        write_plane(w, "ceiling", &world->spans.at[i].ceiling);
        re2d_write_ints(w, "size", grid->size, 3);
        re2d_begin_array(w, "light");
        for (int32_t k = 0; k < grid->size[0] * grid->size[1] * grid->size[2]; k++)
            for (int32_t c = 0; c < 3; c++) {
                const float light = map->probes.at[grid->first_probe + k].light[c];
                re2d_write_int(
                    w, NULL, re2d_floor_in(PROBE_SCALE * sqrt((double)light) + 0.5, 0, INT32_MAX));
            }
        re2d_end_array(w);
        re2d_end_object(w);
    }
    re2d_end_array(w);
    re2d_end_object(w);
}
