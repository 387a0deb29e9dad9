/* The level's materials: pages, and as many of the source's own as are still needed. */
#include "level/plan.h"
#include "scene/edit.h"
#include "world/copy.h"

/* The current runtime has no limit, but each material is a texture to bind. */
enum {
    MOST_CURRENT_PAGES = 512
};

int32_t re2d_most_materials(const re2d_level_plan *plan)
{
    return plan->scene->world->runtime == RE2D_RUNTIME_CURRENT
               ? plan->scene->materials.count + MOST_CURRENT_PAGES
               : RE2D_MAX_MATERIALS;
}

static int32_t place_of(const re2d_scene *scene, const re2d_material *material)
{
    return re2d_table_get_text(&scene->material_places, material->name);
}

/* Marks those of the source's materials that the level cannot do without. */
static void find_needed(const re2d_level_plan *plan, bool *needed)
{
    const re2d_scene *scene = plan->scene;
    /* One that no surface has is there for the game, perhaps for its decals. */
    for (int32_t i = 0; i < scene->materials.count; i++)
        needed[i] = true;
    for (int32_t pass = 0; pass < 2; pass++)
        for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++) {
            const re2d_material *material = scene->styles[surface].material;
            if (material && (pass == 0 || re2d_stays_unbaked(plan, surface)))
                needed[place_of(scene, material)] = pass == 1;
        }
    for (int32_t i = 0; plan->settings->kept && i < scene->materials.count; i++)
        needed[i] |= plan->settings->kept[i];
    RE2D_EACH (decal, scene->decals)
        needed[place_of(scene, decal->material)] = true;
}

/* Packs again for as long as faces that found no page need more materials kept. */
static void pack_around(re2d_level_plan *plan, bool *needed)
{
    for (bool more = true; more;) {
        int32_t room = re2d_most_materials(plan);
        for (int32_t i = 0; i < plan->scene->materials.count; i++)
            room -= needed[i];
        re2d_pack_pages(plan, RE2D_MAX(room, 0));
        more = false;
        RE2D_EACH (face, plan->faces) {
            if (face->page >= 0 || !face->material)
                continue;
            more |= !needed[place_of(plan->scene, face->material)];
            needed[place_of(plan->scene, face->material)] = true;
        }
    }
}

static void add_page(re2d_level_plan *plan, int32_t index)
{
    re2d_level *level = plan->level;
    const re2d_page *page = &plan->pages.at[index];
    re2d_material material = re2d_material_default();
    material.name = re2d_format(&plan->pool, "page-%02d", index);
    while (re2d_scene_find_material(plan->scene, material.name))
        material.name = re2d_format(&plan->pool, "%s_", material.name);
    material.albedo = re2d_image_new(&level->pool, page->size[0], page->size[1]);
    material.emissive = re2d_image_new(&level->pool, page->size[0], page->size[1]);
    for (int32_t axis = 0; axis < 2; axis++)
        material.scale[axis] = (float)(1 / (page->texel[axis] * page->size[axis]));
    material.blend = RE2D_BLEND_OPAQUE;
    material.linear = page->linear;
    material.world_mapping = true;
    re2d_scene_put_material(&level->scene, &material);
}

/* The surface's colour is all that is left to carry light, and it can only darken. */
static void light_flatly(re2d_level_plan *plan, const re2d_lit_face *face)
{
    re2d_world *world = &plan->level->world;
    const re2d_unrolled *shape = &face->shape;
    const uint32_t color = re2d_surface_color(world, face->surface);
    float light[3];
    float span_light[3];
    uint8_t bytes[3];
    re2d_mean_light(plan, face->side, light);
    re2d_span_light_at(plan, face,
                       re2d_unrolled_point(shape, (shape->low[0] + shape->high[0]) / 2,
                                           (shape->low[1] + shape->high[1]) / 2),
                       span_light);
    for (int32_t c = 0; c < 3; c++) {
        const float gain = span_light[c] > 0 ? re2d_shown_light(plan, light[c]) / span_light[c] : 1;
        bytes[c] = re2d_byte((float)re2d_channel(color, c) * gain);
    }
    re2d_set_surface_color(world, face->surface, RE2D_RGB(bytes[0], bytes[1], bytes[2]));
}

void re2d_make_materials(re2d_level_plan *plan)
{
    const re2d_scene *source = plan->scene;
    re2d_scene *scene = &plan->level->scene;
    bool *needed = RE2D_NEW(&plan->pool, bool, source->materials.count);
    find_needed(plan, needed);
    pack_around(plan, needed);
    for (int32_t i = 0; i < plan->pages.count; i++)
        add_page(plan, i);
    for (int32_t i = 0; i < source->materials.count; i++)
        if (needed[i])
            re2d_scene_put_material(scene, source->materials.at[i]);
    /* What nobody sees keeps its material only if that is there anyway. */
    for (int32_t surface = 0; surface < re2d_surface_count(scene->world); surface++) {
        const re2d_surface_style *style =
            &source->styles[re2d_source_surface(plan->level, surface)];
        scene->styles[surface] = (re2d_surface_style){
            style->material ? re2d_scene_find_material(scene, style->material->name) : NULL,
            style->sky};
    }
    RE2D_EACH (face, plan->faces) {
        if (face->page < 0) {
            light_flatly(plan, face);
            continue;
        }
        re2d_material *page = scene->materials.at[face->page];
        scene->styles[face->surface].material = page;
        if (face->material && face->material->blend == RE2D_BLEND_MASKED)
            page->blend = RE2D_BLEND_MASKED;
    }
}
