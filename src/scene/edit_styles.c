/* Edits of what a scene is drawn with: materials, sky, decals and sprites. No table rests on
   these, since glass and sky stop light as any surface does. */
#include "scene/edit.h"

#include "scene/runtime.h"

#include <assert.h>
#include <string.h>

static bool is_surface(const re2d_scene *scene, int32_t surface)
{
    return surface >= 0 && surface < re2d_surface_count(scene->world);
}

static bool has_hole(const re2d_image *image)
{
    for (int32_t i = 0; i < image->width * image->height; i++)
        if (re2d_channel(image->pixels[i], 3) < RE2D_SOLID_ALPHA)
            return true;
    return false;
}

const re2d_material *re2d_scene_put_material(re2d_scene *scene, const re2d_material *material)
{
    assert(material->name);
    int32_t place = re2d_table_get_text(&scene->material_places, material->name);
    if (place < 0) {
        if (scene->materials.count == re2d_limits_of(scene->world->runtime).materials)
            return NULL;
        re2d_material *added = RE2D_NEW(scene->pool, re2d_material, 1);
        added->name = re2d_text(scene->pool, material->name);
        place = scene->materials.count;
        re2d_table_put_text(scene->pool, &scene->material_places, added->name, place);
        RE2D_PUSH(scene->pool, scene->materials, added);
    }
    re2d_material *own = scene->materials.at[place];
    const char *name = own->name;
    *own = *material;
    own->name = name;
    if (own->blend == RE2D_BLEND_MASKED && !has_hole(&own->albedo))
        own->blend = RE2D_BLEND_OPAQUE;
    re2d_scene_touch(scene);
    return own;
}

const re2d_material *re2d_scene_find_material(const re2d_scene *scene, const char *name)
{
    const int32_t place = re2d_table_get_text(&scene->material_places, name);
    return place < 0 ? NULL : scene->materials.at[place];
}

const char *re2d_scene_set_material(re2d_scene *scene, int32_t surface,
                                    const re2d_material *material)
{
    if (!is_surface(scene, surface))
        return "there is no such surface";
    scene->styles[surface].material = material;
    re2d_scene_touch(scene);
    return NULL;
}

const char *re2d_scene_set_sky_ceiling(re2d_scene *scene, int32_t surface, bool sky)
{
    if (!is_surface(scene, surface))
        return "there is no such surface";
    if (re2d_kind_of(scene->world, surface) != RE2D_SURFACE_CEILING)
        return "only a ceiling can be sky";
    scene->styles[surface].sky = sky;
    re2d_scene_touch(scene);
    return NULL;
}

void re2d_scene_set_sky(re2d_scene *scene, const re2d_sky *sky)
{
    scene->sky = *sky;
    scene->sky.present = true;
    scene->sky.yaw_deg = fmodf(sky->yaw_deg, 360);
    re2d_scene_touch(scene);
}

/* Timed ones go before permanent ones, and then the oldest. */
static void evict_decal(re2d_scene *scene)
{
    const re2d_decal *first = scene->decals.at;
    RE2D_EACH (decal, scene->decals) {
        const bool same_kind = (decal->life > 0) == (first->life > 0);
        if (same_kind ? decal->added < first->added : decal->life > 0)
            first = decal;
    }
    re2d_scene_remove_decal(scene, first->slot);
}

re2d_decal_outcome re2d_scene_add_decal(re2d_scene *scene, re2d_decal *decal)
{
    assert(decal->material && decal->size[0] > 0 && decal->size[1] > 0);
    if (!is_surface(scene, decal->surface))
        return RE2D_DECAL_NO_SURFACE;
    if (scene->styles[decal->surface].sky)
        return RE2D_DECAL_ON_SKY;
    if (re2d_is_blended(scene->styles[decal->surface].material))
        return RE2D_DECAL_ON_BLENDED;
    if (scene->decals.count == re2d_limits_of(scene->world->runtime).decals)
        return RE2D_DECAL_NO_SLOT;
    if (scene->decals.count == RE2D_MAX_DECALS)
        evict_decal(scene);
    /* Up to the first free slot, slots and places in the list are the same. */
    int32_t slot = 0;
    while (slot < scene->decals.count && scene->decals.at[slot].slot == slot)
        slot++;
    decal->slot = slot;
    decal->added = scene->revision;
    RE2D_PUSH(scene->pool, scene->decals, *decal);
    memmove(&scene->decals.at[slot + 1], &scene->decals.at[slot],
            (size_t)(scene->decals.count - 1 - slot) * sizeof *decal);
    scene->decals.at[slot] = *decal;
    re2d_scene_touch(scene);
    return RE2D_DECAL_PLACED;
}

const char *re2d_scene_remove_decal(re2d_scene *scene, int32_t slot)
{
    int32_t kept = 0;
    RE2D_EACH (decal, scene->decals)
        if (decal->slot != slot)
            scene->decals.at[kept++] = *decal;
    if (kept == scene->decals.count)
        return "there is no such decal";
    scene->decals.count = kept;
    re2d_scene_touch(scene);
    return NULL;
}

void re2d_scene_add_sprite(re2d_scene *scene, const re2d_sprite *sprite)
{
    RE2D_PUSH(scene->pool, scene->sprites, *sprite);
    re2d_scene_touch(scene);
}
