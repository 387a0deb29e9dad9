/* Matches the names in "bakedLight" with the scene's lamps, surfaces and materials. */
#include "lib/level/request.h"

#include "base/pattern.h"
#include "level/codes.h"
#include "scene/codes.h"
#include "world/codes.h"

/* "*" takes lamps with no id too. */
static bool names_lamp(const re2d_pattern *pattern, const char *id)
{
    return re2d_same(pattern->text, id) || re2d_matches(pattern->text, id ? id : "");
}

static void mark_live(re2d_scene_file *file, const re2d_scene_entries *added,
                      const re2d_pattern *pattern, bool *live)
{
    const int32_t slots = re2d_slot_count(file->scene.world);
    const char **ids = RE2D_NEW(&file->pool, const char *, slots);
    bool found = re2d_same(pattern->text, "*");
    for (int32_t slot = 0; slot < slots; slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(file->scene.world, slot);
        ids[slot] = re2d_lamp_is_on(lamp) ? lamp->label.id : NULL;
        if (re2d_lamp_is_on(lamp) && names_lamp(pattern, ids[slot]))
            found = live[slot] = true;
    }
    /* One that has gone out by the scene's "time" is no slip. */
    RE2D_EACH (entry, *added)
        found |= names_lamp(pattern, re2d_json_text(entry->node, "id"));
    if (!found) {
        re2d_report(file->diags, RE2D_D_UNKNOWN_ID, pattern->where,
                    "\"%s\" is the id of none of the world's or the scene's \"lights\"",
                    pattern->text);
        re2d_hint(file->diags, "only those can stay live; the \"lamps\" of \"bakedLight\" cannot");
        re2d_suggest(file->diags, pattern->text, ids, slots);
    }
    re2d_release(&file->pool, (void *)ids);
}

static void add_world_lamps(re2d_scene_file *file, const re2d_baked_light_entry *entry,
                            re2d_level_settings *settings)
{
    const int32_t slots = re2d_slot_count(file->scene.world);
    bool *live = RE2D_NEW(&file->pool, bool, slots);
    bool *is_baked = RE2D_NEW(&file->pool, bool, slots);
    settings->baked = is_baked;
    RE2D_EACH (pattern, entry->live.list)
        mark_live(file, &file->edits.lamps, pattern, live);
    for (int32_t slot = 0; slot < slots; slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(file->scene.world, slot);
        const bool changes = lamp->flicker_rate > 0 || lamp->life > 0;
        if (!re2d_lamp_is_on(lamp) || (entry->live.given ? live[slot] : changes))
            continue;
        re2d_baked_lamp baked = re2d_baked_lamp_defaults();
        memcpy(baked.at, lamp->at, sizeof baked.at);
        memcpy(baked.color, lamp->color, sizeof baked.color);
        baked.radius = lamp->radius;
        baked.intensity = lamp->intensity;
        baked.label = lamp->label;
        RE2D_PUSH(&file->pool, settings->light.lamps, baked);
        is_baked[slot] = true;
    }
}

static const bool *select_unbaked(re2d_scene_file *file, const re2d_baked_light_entry *entry)
{
    bool *unbaked = RE2D_NEW(&file->pool, bool, re2d_surface_count(file->scene.world));
    RE2D_EACH (selector, entry->unbaked) {
        if (re2d_selector_is_empty(selector))
            continue;
        const re2d_ints surfaces = re2d_scene_select(&file->scene, RE2D_SELECT_SURFACES, selector,
                                                     &file->pool, file->diags);
        RE2D_EACH (surface, surfaces)
            unbaked[*surface] = true;
        re2d_release(&file->pool, surfaces.at);
    }
    return unbaked;
}

/* A game starts at time 0, so it needs the materials of decals that have expired since. */
static const bool *find_decal_materials(re2d_scene_file *file)
{
    bool *kept = RE2D_NEW(&file->pool, bool, file->scene.materials.count);
    RE2D_EACH (decal, file->decal_entries)
        kept[re2d_table_get_text(&file->scene.material_places,
                                 re2d_json_text(decal->node, "material"))] = true;
    return kept;
}

/* --solo and a pixel's shares go by id. */
static void check_lamp_ids(re2d_scene_file *file, const re2d_light_settings *light)
{
    const re2d_world *world = file->scene.world;
    re2d_table taken = {0};
    re2d_table_put_text(&file->pool, &taken, "sun", 0);
    for (int32_t slot = 0; slot < re2d_slot_count(world); slot++) {
        const re2d_lamp *lamp = re2d_lamp_in(world, slot);
        if (re2d_lamp_is_on(lamp) && lamp->label.id)
            re2d_table_put_text(&file->pool, &taken, lamp->label.id, 0);
    }
    for (int32_t i = 0; i < light->lamps.count; i++) {
        const re2d_label *label = &light->lamps.at[i].label;
        if (label->id && re2d_table_put_text(&file->pool, &taken, label->id, i + 1) != i + 1)
            re2d_report(file->diags, RE2D_D_ID_DUPLICATE, RE2D_AT(label->origin, "id"),
                        "\"%s\" already names %s", label->id,
                        re2d_same(label->id, "sun") ? "the sun" : "another lamp");
    }
}

static void check_sky(re2d_scene_file *file, const re2d_level_settings *settings)
{
    if (file->scene.sky.present || settings->light.sky == 0 ||
        !re2d_json_get(settings->at.node, "sky"))
        return;
    re2d_report(file->diags, RE2D_D_LIGHT_IDLE, RE2D_AT(settings->at.node, "sky"),
                "this only scales the light of the scene's \"sky\", and it has none");
    re2d_hint(file->diags, "add \"sky\": {\"color\": \"#88aadd\"} beside \"bakedLight\"");
}

re2d_level_settings re2d_resolve_baked_light(re2d_scene_file *file,
                                             const re2d_baked_light_entry *entry)
{
    re2d_level_settings settings = entry->settings;
    check_lamp_ids(file, &settings.light);
    check_sky(file, &settings);
    add_world_lamps(file, entry, &settings);
    settings.unbaked = select_unbaked(file, entry);
    settings.kept = find_decal_materials(file);
    settings.wall_flags = file->world.target == RE2D_TARGET_V6;
    return settings;
}
