/* Opening a world, and finding its things by index or id. */
#include "lib/api/world.h"

#include "level/views.h"
#include "scene/edit.h"

/* Files can only be read during this call, so a level's stored light is read now. */
static void add_light(re2db_world *world, const re2d_world_options *options,
                      re2db_world_options asked)
{
    re2d_lit_scene *lit = &world->lit;
    *lit = (re2d_lit_scene){.file = &world->file,
                            .options = {.progress = &world->context->progress,
                                        .draft = asked.light == RE2DB_LIGHT_DRAFT,
                                        .white = asked.white}};
    if (asked.light == RE2DB_LIGHT_NONE) {
        if (asked.white)
            re2d_whiten(&world->file.scene);
        lit->shown = &world->file.scene;
        return;
    }
    if (!world->file.has_baked_light && world->file.world.light_state == RE2D_LIGHT_OK)
        lit->has_map =
            re2d_read_stored_lightmap(&world->file, options->files, &lit->map) == RE2D_LIGHT_OK;
    re2d_shown_scene(lit);
}

/* A document's path belongs to the diagnostics, which the next call empties. */
static void keep_paths(re2db_world *world)
{
    re2d_json *json = &world->file.world.json;
    json->path = re2d_text(&world->pool, json->path);
    RE2D_EACH (part, world->file.parts)
        (*part)->path = re2d_text(&world->pool, (*part)->path);
}

static re2db_world *open_world(re2db_context *context, const char *path,
                               const re2d_world_options *options, re2db_world_options asked)
{
    re2d_pool pool = {0};
    re2db_world *world = RE2D_NEW(&pool, re2db_world, 1);
    world->pool = pool;
    world->context = context;
    re2d_asset asset = {0};
    if (re2d_reach_stage(context, "loading", 0) &&
        re2d_asset_open(&asset, re2d_text(&world->pool, path), false, &context->files,
                        &context->diags) &&
        (asset.kind == RE2D_ASSET_WORLD || asset.kind == RE2D_ASSET_SCENE ||
         re2d_refuse_asset(context, &asset, "a world or a scene")) &&
        re2d_scene_from_json(&world->file, &asset.json, options, NULL))
        add_light(world, options, asked);
    re2d_asset_close(&asset);
    keep_paths(world);
    return world;
}

static re2db_status end_opening(re2db_context *context, re2db_world *opened, re2db_world **world)
{
    const bool failed = context->diags.errors || context->cancelled;
    if (failed)
        re2db_world_free(opened);
    *world = failed ? NULL : opened;
    return re2d_end_call(context);
}

re2db_status re2db_world_open(re2db_context *context, re2db_source source,
                              const re2db_world_options *options, re2db_world **world)
{
    re2d_world_options taken;
    re2db_world *opened = NULL;
    re2d_begin_job(context);
    if (re2d_take_world_options(context, options, &taken) && re2d_offer_source(context, source))
        opened = open_world(context, source.path, &taken,
                            options ? *options : re2db_world_options_default());
    return end_opening(context, opened, world);
}

re2db_status re2db_world_load(re2db_context *context, const re2db_bake *bake, re2db_world **world)
{
    const re2db_source source = re2db_memory("bake.re2dworld", bake->world.data, bake->world.size);
    const re2d_world_options options = {.files = &context->files,
                                        .skip_light_file = !bake->tables.data};
    re2d_begin_job(context);
    re2d_offer_source(context, source);
    re2d_offer_source(context, (re2db_source){"bake.re2dlight", bake->tables});
    return end_opening(
        context, open_world(context, source.path, &options, re2db_world_options_default()), world);
}

void re2db_world_free(re2db_world *world)
{
    if (!world)
        return;
    re2d_lit_scene_free(&world->lit);
    re2d_scene_file_free(&world->file);
    re2d_pool_free(&world->pool);
}

bool re2db_world_bakes_light(const re2db_world *world)
{
    return world->file.has_baked_light;
}

int32_t re2db_world_count(const re2db_world *world, re2db_table table)
{
    const re2d_world *tables = world->lit.shown->world;
    switch (table) {
    case RE2DB_CELLS:
        return tables->cells.count;
    case RE2DB_SPANS:
        return tables->spans.count;
    case RE2DB_SURFACES:
        return re2d_surface_count(tables);
    case RE2DB_PORTALS:
        return tables->portals.count;
    case RE2DB_LAMPS:
        return RE2D_LAMP_SLOTS;
    case RE2DB_CAMERAS:
        return world->file.cameras.count;
    }
    return 0;
}

const char *re2db_world_id(const re2db_world *world, re2db_table table, int32_t index)
{
    const re2d_world *tables = world->lit.shown->world;
    if (index < 0 || index >= re2db_world_count(world, table))
        return NULL;
    switch (table) {
    case RE2DB_CELLS:
        return tables->cells.at[index].label.id;
    case RE2DB_SPANS:
        return tables->spans.at[index].label.id;
    case RE2DB_SURFACES:
        return re2d_surface_label(tables, index)->id;
    case RE2DB_PORTALS:
        return tables->portals.at[index].label.id;
    case RE2DB_LAMPS:
        return re2d_scene_lamp(world->lit.shown, index) ? tables->lamps[index].label.id : NULL;
    case RE2DB_CAMERAS:
        return world->file.cameras.at[index].name;
    }
    return NULL;
}

int32_t re2db_world_find(const re2db_world *world, re2db_table table, const char *id)
{
    const int32_t count = re2db_world_count(world, table);
    for (int32_t i = 0; i < count; i++)
        if (re2d_same(re2db_world_id(world, table, i), id))
            return i;
    return -1;
}
