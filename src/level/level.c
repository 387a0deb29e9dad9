/* Makes a level, stage by stage, and reports what was lost on the way. */
#include "level/codes.h"
#include "level/plan.h"
#include "render/frame.h"
#include "scene/edit.h"

#include <string.h>

re2d_level_settings re2d_level_defaults(void)
{
    return (re2d_level_settings){
        .light = re2d_light_defaults(), .page_memory_mib = 256, .span_light = 1};
}

static bool make_world(const re2d_level_plan *plan, re2d_diags *diags)
{
    re2d_level *level = plan->level;
    const re2d_world *source = plan->scene->world;
    if (source->walls.count + level->skins.count > RE2D_MAX_ITEMS ||
        !re2d_add_skins(&level->world, source, level, plan->settings)) {
        re2d_report(diags, RE2D_D_LIMIT, plan->settings->at,
                    "%d walls are seen from both sides and need a skin, which takes the world past "
                    "the engine's limit of %d walls, or of %d walls by spans",
                    level->skins.count, RE2D_MAX_ITEMS, RE2D_MAX_SPAN_WALLS);
        return re2d_hint(diags, "list some of them under \"unbaked\", or split the level");
    }
    level->scene = re2d_scene_of(&level->pool, &level->world, &level->shadows);
    for (int32_t slot = 0; slot < re2d_slot_count(source); slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(source, slot);
        if (re2d_stays_live(plan->settings, lamp, slot) && !(lamp->state & RE2D_LAMP_STATIC))
            re2d_scene_add_lamp(&level->scene, lamp);
    }
    re2d_scene_settle(&level->scene);
    return true;
}

static bool copy_scenery(const re2d_level_plan *plan, re2d_diags *diags)
{
    re2d_level *level = plan->level;
    re2d_scene_set_sky(&level->scene, &plan->scene->sky);
    RE2D_EACH (sprite, plan->scene->sprites)
        re2d_scene_add_sprite(&level->scene, sprite);
    RE2D_EACH (decal, plan->scene->decals) {
        const int32_t surfaces[] = {re2d_level_surface(level, decal->surface),
                                    re2d_level_skin(level, decal->surface)};
        for (int32_t i = 0; i < 2 && surfaces[i] >= 0; i++) {
            re2d_decal copy = *decal;
            copy.surface = surfaces[i];
            copy.material = re2d_scene_find_material(&level->scene, decal->material->name);
            if (level->scene.decals.count < RE2D_MAX_DECALS) {
                re2d_scene_add_decal(&level->scene, &copy);
                continue;
            }
            re2d_report(diags, RE2D_D_LIMIT, plan->settings->at,
                        "a decal on a wall with a skin counts twice, which takes the scene's %d "
                        "past the engine's %d",
                        plan->scene->decals.count, RE2D_MAX_DECALS);
            return re2d_hint(diags, "remove some decals, or list their walls under \"unbaked\"");
        }
    }
    return true;
}

static bool is_black(const re2d_image *image)
{
    for (const uint32_t *pixel = image->pixels; pixel < re2d_pixel(image, 0, image->height);
         pixel++)
        if (*pixel & ~RE2D_BLACK)
            return false;
    return true;
}

static void drop_black_images(const re2d_level_plan *plan)
{
    re2d_level *level = plan->level;
    for (int32_t i = 0; i < plan->pages.count; i++) {
        re2d_image *emissive = &level->scene.materials.at[i]->emissive;
        const int64_t bytes = (int64_t)emissive->width * emissive->height * 4;
        if (is_black(emissive)) {
            re2d_release(&level->pool, emissive->pixels);
            *emissive = (re2d_image){0};
        }
        level->facts.page_bytes += emissive->pixels ? 2 * bytes : bytes;
    }
}

static void gather_facts(const re2d_level_plan *plan)
{
    re2d_level_facts *facts = &plan->level->facts;
    facts->pages = plan->pages.count;
    facts->faces = plan->faces.count;
    facts->skins = plan->level->skins.count;
    facts->baked_lamps = plan->settings->light.lamps.count;
    facts->live_lamps = re2d_lamp_count(&plan->level->world);
    RE2D_EACH (face, plan->faces) {
        facts->flat_faces += face->page < 0;
        bool coarsened = false;
        for (int32_t axis = 0; axis < 2 && face->page >= 0; axis++) {
            const float texel = (float)plan->pages.at[face->page].texel[axis];
            const double own = face->own_texel[axis];
            const double needed = own > 0 ? own : plan->settings->light.texel;
            const double asked = RE2D_MAX(needed, plan->settings->page_texel);
            if (texel > asked * 1.001) {
                coarsened = true;
                facts->coarsest_texel = RE2D_MAX(facts->coarsest_texel, texel);
            }
        }
        facts->coarsened_faces += coarsened;
    }
}

static void report_losses(const re2d_level_plan *plan, re2d_diags *diags)
{
    const re2d_level_facts *facts = &plan->level->facts;
    const re2d_where at = plan->settings->at;
    bool lit = false;
    RE2D_EACH (face, plan->faces)
        lit |= re2d_side_state_of(plan->map, face->side) == RE2D_SIDE_LIT;
    if (!lit && facts->faces > 0)
        re2d_report(diags, RE2D_D_NO_BAKED_LIGHT, at, "no baked light reaches any surface");
    if (facts->coarsened_faces > 0 && plan->settings->light.quality != RE2D_LIGHT_DRAFT)
        re2d_report(diags, RE2D_D_PAGES_COARSENED, at,
                    "to fit the pages, %d of %d faces lose detail: a texel is up to %.3g units",
                    facts->coarsened_faces, facts->faces, facts->coarsest_texel);
    if (facts->flat_faces > 0)
        re2d_report(diags, RE2D_D_PAGES_EXHAUSTED, at,
                    "%d materials leave room for %d pages, so %d small faces of %d "
                    "have one flat colour of light",
                    re2d_most_materials(plan), facts->pages, facts->flat_faces, facts->faces);
}

static bool run_stages(re2d_level_plan *plan, re2d_diags *diags)
{
    re2d_choose_faces(plan);
    if (!make_world(plan, diags))
        return false;
    re2d_measure_faces(plan);
    re2d_set_span_light(plan);
    re2d_make_materials(plan);
    if (!copy_scenery(plan, diags) || !re2d_paint_pages(plan))
        return false;
    drop_black_images(plan);
    gather_facts(plan);
    report_losses(plan, diags);
    re2d_report_idle_lights(plan, diags);
    re2d_scene_settle(&plan->level->scene);
    return true;
}

bool re2d_make_level(re2d_level *level, const re2d_scene *scene, const re2d_lightmap *map,
                     const re2d_level_settings *settings, re2d_diags *diags)
{
    memset(level, 0, sizeof *level);
    re2d_level_plan plan = {.level = level,
                            .scene = scene,
                            .map = map,
                            .settings = settings,
                            .gain = (float)re2d_pow(2, settings->exposure)};
    const bool ok = run_stages(&plan, diags);
    re2d_pool_free(&plan.pool);
    return ok;
}

void re2d_level_free(re2d_level *level)
{
    re2d_shadows_free(&level->shadows);
    re2d_world_free(&level->world);
    re2d_pool_free(&level->pool);
    memset(level, 0, sizeof *level);
}

bool re2d_is_page(const re2d_level *level, const re2d_material *material)
{
    for (int32_t i = 0; i < level->facts.pages; i++)
        if (level->scene.materials.at[i] == material)
            return true;
    return false;
}
