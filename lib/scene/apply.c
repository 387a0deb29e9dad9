/* Applies a scene's entries in the engine's order, and reports each refusal at its entry. */
#include "lib/scene/apply.h"

#include "lib/scene/images.h"
#include "scene/codes.h"
#include "scene/decal_places.h"
#include "scene/edit.h"
#include "scene/runtime.h"

/* What the scene asks of a wall that two rooms share. */
typedef struct {
    const re2d_material *faces[2];
    re2d_where where; /* the last entry that named one face only */
} shared_wall;

typedef struct {
    re2d_scene_file *file;
    re2d_scene *scene;
    re2d_diags *diags;
    re2d_image_store images;
    re2d_pool scratch;   /* holds the latest selection */
    shared_wall *shared; /* by wall; NULL until one is given a material */
} applier;

/* Valid until the next. */
static re2d_ints select_for(applier *a, re2d_selectable what, const re2d_selector *selector)
{
    re2d_pool_free(&a->scratch);
    if (re2d_selector_is_empty(selector))
        return (re2d_ints){0};
    const int32_t errors = a->diags->errors;
    const re2d_ints found = re2d_scene_select(a->scene, what, selector, &a->scratch, a->diags);
    const re2d_world_file *world = &a->file->world;
    if (a->diags->errors > errors && world->baked && world->light_state != RE2D_LIGHT_OK)
        re2d_hint(a->diags,
                  "a bake's ids and tags are in its .re2dlight, and this one has none to use; "
                  "bake without --no-tables or \"noTables\"");
    return found;
}

static void note_edit(applier *a, re2d_scene_entries *entries, const void *node, int32_t index)
{
    RE2D_PUSH(&a->file->pool, *entries, (re2d_scene_entry){.node = node, .index = index});
}

static void edit_spans(applier *a, const re2d_span_entry *entry)
{
    const re2d_ints spans = select_for(a, RE2D_SELECT_SPANS, &entry->selector);
    bool reported = false;
    RE2D_EACH (span, spans) {
        note_edit(a, &a->file->edits.spans, entry->selector.where.node, *span);
        re2d_scene_change_ambient(a->scene, *span, &entry->ambient);
        const char *refusal =
            entry->has_heights ? re2d_scene_set_heights(a->scene, *span, entry->bottom, entry->top)
                               : NULL;
        if (!refusal || reported)
            continue;
        reported = true;
        re2d_report(a->diags, RE2D_D_EDIT_REFUSED, RE2D_AT(entry->selector.where.node, "heights"),
                    "%s cannot have these heights: %s",
                    re2d_describe_span(&a->scratch, a->scene->world, *span), refusal);
    }
}

static void edit_portals(applier *a, const re2d_portal_entry *entry)
{
    const re2d_ints portals = select_for(a, RE2D_SELECT_PORTALS, &entry->selector);
    RE2D_EACH (portal, portals) {
        note_edit(a, &a->file->edits.portals, entry->selector.where.node, *portal);
        re2d_scene_close_portal(a->scene, *portal, entry->closed);
    }
}

/* A name given again replaces the material everywhere, so a scene can restyle one it includes.
   False if there is no room for it. */
static bool put_material(applier *a, const re2d_material_entry *entry)
{
    re2d_material material = entry->material;
    material.albedo = re2d_load_texture(&a->images, entry->albedo);
    material.normal = re2d_load_texture(&a->images, entry->normal);
    material.emissive = re2d_load_texture(&a->images, entry->emissive);
    if (!re2d_scene_put_material(a->scene, &material))
        return re2d_report(a->diags, RE2D_D_LIMIT, entry->where,
                           "\"%s\" is one more than the engine's %d materials", material.name,
                           RE2D_MAX_MATERIALS);
    re2d_scene_entries *entries = &a->file->material_entries;
    const re2d_scene_entry written = {entry->where.node, entry->albedo.beside, .index = -1};
    if (entries->count < a->scene->materials.count)
        RE2D_PUSH(&a->file->pool, *entries, written);
    entries->at[re2d_table_get_text(&a->scene->material_places, material.name)] = written;
    return true;
}

static const re2d_material *find_material(applier *a, const char *name, re2d_where entry)
{
    const re2d_material *material = name ? re2d_scene_find_material(a->scene, name) : NULL;
    if (material || !name)
        return material;
    re2d_texts names = {0};
    RE2D_EACH (known, a->scene->materials)
        RE2D_PUSH(&a->scratch, names, (*known)->name);
    re2d_report(a->diags, RE2D_D_UNKNOWN_ID, RE2D_AT(entry.node, "material"),
                "there is no material \"%s\"", name);
    re2d_hint(a->diags, "add it to \"materials\"");
    re2d_suggest(a->diags, name, names.at, names.count);
    return NULL;
}

static void note_faces(applier *a, const re2d_selector *selector, int32_t surface,
                       const re2d_material *material)
{
    const re2d_world *world = a->scene->world;
    if (surface >= world->walls.count || !world->walls.at[surface].back_id)
        return;
    if (!a->shared)
        a->shared = RE2D_NEW(&a->file->pool, shared_wall, world->walls.count);
    for (int32_t back = 0; back < 2; back++) {
        if (re2d_selects_face(a->scene, selector, surface, back))
            a->shared[surface].faces[back] = material;
        else
            a->shared[surface].where = selector->where;
    }
}

/* Which walls get a skin is the map's to say, so that every scene fits the same bake. */
static void report_shared_walls(applier *a)
{
    const re2d_world *world = a->scene->world;
    re2d_table blamed = {0};
    for (int32_t i = 0; a->shared && i < world->walls.count; i++) {
        const shared_wall *wall = &a->shared[i];
        if (wall->faces[0] != wall->faces[1] &&
            re2d_table_put(&a->scratch, &blamed, &wall->where.node, sizeof(void *), i) == i)
            re2d_report(
                a->diags, RE2D_D_WALL_SHARED, wall->where,
                "\"%s\" and \"%s\" are the two faces of one wall, so both get this material",
                world->walls.at[i].label.id, world->walls.at[i].back_id);
    }
}

static void style_surfaces(applier *a, const re2d_surface_entry *entry)
{
    const re2d_where where = entry->selector.where;
    const re2d_material *material = find_material(a, entry->material, where);
    const re2d_ints surfaces = select_for(a, RE2D_SELECT_SURFACES, &entry->selector);
    int32_t ceilings = 0;
    RE2D_EACH (surface, surfaces) {
        if (entry->sets_material) {
            re2d_scene_set_material(a->scene, *surface, material);
            note_faces(a, &entry->selector, *surface, material);
        }
        if (entry->sets_sky && !re2d_scene_set_sky_ceiling(a->scene, *surface, entry->sky))
            ceilings++;
    }
    if (entry->sky && surfaces.count && !ceilings) {
        re2d_report(a->diags, RE2D_D_FIELD, RE2D_AT(where.node, "sky"),
                    "only a ceiling can be sky, and this selects none");
        re2d_hint(a->diags, "select by the cell's id, or add \"kind\": \"ceiling\"");
    }
}

static void set_sky(applier *a, const re2d_sky_entry *entry)
{
    re2d_sky sky = entry->sky;
    sky.image = re2d_load_sky(&a->images, entry->texture, entry->exposure);
    re2d_scene_set_sky(a->scene, &sky);
    a->file->sky_entry = (re2d_scene_entry){entry->where.node, entry->texture.beside, .index = -1};
}

static bool place_decal(applier *a, const re2d_decal_entry *entry, re2d_decal decal)
{
    const re2d_decal_outcome outcome = re2d_scene_add_decal(a->scene, &decal);
    if (outcome == RE2D_DECAL_NO_SLOT)
        return re2d_report(a->diags, RE2D_D_LIMIT, entry->where,
                           "this is one more than the engine's %d decals", RE2D_MAX_DECALS);
    if (outcome != RE2D_DECAL_PLACED)
        return re2d_report(a->diags, RE2D_D_EDIT_REFUSED, RE2D_AT(entry->where.node, "surface"),
                           "%s is %s, and cannot take a decal",
                           re2d_describe_surface(&a->scratch, a->scene->world, decal.surface),
                           outcome == RE2D_DECAL_ON_SKY ? "sky" : "blended");
    if (a->file->decal_entries.count == RE2D_MAX_DECALS)
        re2d_report(a->diags, RE2D_D_DECAL_EVICTED, entry->where,
                    "from here on, each decal takes the place of one of the engine's %d",
                    RE2D_MAX_DECALS);
    const bool moved = decal.at[0] != entry->decal.at[0] || decal.at[1] != entry->decal.at[1];
    RE2D_PUSH(&a->file->pool, a->file->decal_entries,
              (re2d_scene_entry){.node = entry->where.node,
                                 .index = decal.surface,
                                 .moved = moved,
                                 .at = {decal.at[0], decal.at[1]}});
    return true;
}

static void add_decals(applier *a, const re2d_decal_entry *entry)
{
    re2d_decal decal = entry->decal;
    decal.material = find_material(a, entry->material, entry->where);
    if (!decal.material)
        return;
    const re2d_ints surfaces = select_for(a, RE2D_SELECT_SURFACES, &entry->selector);
    const re2d_decals places = re2d_place_decal(&a->scratch, a->scene->world, &surfaces, decal);
    RE2D_EACH (placed, places)
        if (!place_decal(a, entry, *placed))
            break;
}

static void add_sprite(applier *a, const re2d_sprite_entry *entry)
{
    re2d_sprite sprite = entry->sprite;
    sprite.image = re2d_load_texture(&a->images, entry->texture);
    sprite.depth = re2d_load_texture(&a->images, entry->depth);
    if (sprite.size[0] == 0)
        sprite.size[0] = (float)sprite.image.width;
    if (sprite.size[1] == 0)
        sprite.size[1] = (float)sprite.image.height;
    re2d_scene_add_sprite(a->scene, &sprite);
}

static void add_lamp(applier *a, const re2d_lamp *lamp)
{
    note_edit(a, &a->file->edits.lamps, lamp->label.origin, -1);
    if (re2d_scene_add_lamp(a->scene, lamp) < 0)
        re2d_report(a->diags, RE2D_D_LIMIT, RE2D_AT(lamp->label.origin, NULL),
                    "all of the engine's %d lamp slots are taken",
                    re2d_limits_of(a->scene->world->runtime).lamps);
}

void re2d_apply_scene(re2d_scene_file *file, const re2d_scene_description *description,
                      re2d_files *files)
{
    applier a = {.file = file,
                 .scene = &file->scene,
                 .diags = file->diags,
                 .images = {.pool = &file->pool,
                            .files = files,
                            .diags = file->diags,
                            .texture_side = re2d_limits_of(description->runtime).texture_side}};
    file->edits.lighting = description->has_lighting;
    file->time = description->time;
    if (description->has_lighting)
        re2d_scene_set_lighting(a.scene, &description->lighting);
    RE2D_EACH (entry, description->spans)
        edit_spans(&a, entry);
    RE2D_EACH (entry, description->portals)
        edit_portals(&a, entry);
    RE2D_EACH (entry, description->materials)
        if (!put_material(&a, entry))
            break;
    RE2D_EACH (entry, description->surfaces)
        style_surfaces(&a, entry);
    report_shared_walls(&a);
    if (description->sky.where.node)
        set_sky(&a, &description->sky);
    RE2D_EACH (entry, description->decals)
        add_decals(&a, entry);
    RE2D_EACH (entry, description->sprites)
        add_sprite(&a, entry);
    RE2D_EACH (lamp, description->lamps)
        add_lamp(&a, lamp);
    re2d_scene_age(a.scene, description->time);
    re2d_pool_free(&a.scratch);
}
