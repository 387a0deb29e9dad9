/* The scenes behind the view "lighting" and the option "solo". */
#include "level/views.h"

#include "scene/edit.h"
#include "world/copy.h"

bool re2d_view_shows_light(re2d_view view)
{
    switch (view) {
    case RE2D_VIEW_CELL_ID:
    case RE2D_VIEW_SPAN_ID:
    case RE2D_VIEW_BSP:
    case RE2D_VIEW_OWNER:
    case RE2D_VIEW_DEPTH:
    case RE2D_VIEW_NORMAL:
    case RE2D_VIEW_PLAN:
        return false;
    default:
        return true;
    }
}

static void drop_glow(re2d_scene *scene)
{
    RE2D_EACH (material, scene->materials)
        (*material)->emissive = (re2d_image){0};
    re2d_scene_touch(scene);
}

void re2d_whiten(re2d_scene *scene)
{
    RE2D_EACH (material, scene->materials) {
        /* Materials may share an image with each other and with sprites. */
        re2d_image *albedo = &(*material)->albedo;
        const size_t count = (size_t)albedo->width * (size_t)albedo->height;
        albedo->pixels = re2d_copy(scene->pool, albedo->pixels, count * sizeof *albedo->pixels);
        for (size_t i = 0; i < count; i++)
            albedo->pixels[i] |= ~RE2D_BLACK;
    }
    for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++)
        re2d_set_surface_color(scene->world, surface, RE2D_WHITE);
    scene->decals.count = 0;
    scene->sprites.count = 0;
    drop_glow(scene);
}

void re2d_keep_one_lamp(re2d_scene *scene, int32_t slot)
{
    /* Lamps keep their slots, so that the one left is within the engine's budgets as before. */
    for (int32_t other = 0; other < re2d_slot_count(scene->world); other++)
        if (other != slot)
            re2d_lamp_to_edit(scene->world, other)->intensity = 0;
    RE2D_EACH (span, scene->world->spans)
        span->ambient.level = 0;
    drop_glow(scene);
}
