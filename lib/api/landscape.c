/* Baking, loading and saving a landscape, and reading its vertices. */
#include "lib/api/landscape.h"

#include "formats/scene/land_scene.h"
#include "lib/path.h"

static void load(re2db_landscape *landscape, const char *path)
{
    re2db_context *context = landscape->context;
    re2d_land_folder *folder = &landscape->folder;
    if (re2d_reach_stage(context, "loading", 0) &&
        re2d_land_folder_open(folder, &context->files, path, &context->diags))
        re2d_land_folder_load_client(folder);
    re2d_json_locate(&folder->manifest);
    landscape->land = &folder->land;
    landscape->textures = folder->textures;
}

static void bake(re2db_landscape *landscape, const char *path)
{
    re2db_context *context = landscape->context;
    if (re2d_reach_stage(context, "baking", 0))
        re2d_land_source_bake(&landscape->source, &context->files, path, &context->progress,
                              &context->diags);
    landscape->land = &landscape->source.land;
    landscape->textures = landscape->source.file.textures;
}

static void load_or_bake(re2db_landscape *landscape, re2d_asset *asset)
{
    const re2d_asset named = {.kind = asset->kind, .path = asset->path};
    re2d_asset_close(asset);
    if (named.kind == RE2D_ASSET_LAND_FOLDER)
        load(landscape, named.path);
    else if (named.kind == RE2D_ASSET_RECIPE || named.kind == RE2D_ASSET_HEIGHTMAP)
        bake(landscape, named.path);
    else
        re2d_refuse_asset(landscape->context, &named,
                          "a heightmap, a recipe or a landscape's folder");
}

static void open_scene(re2db_landscape *landscape, const re2d_asset *asset)
{
    re2db_context *context = landscape->context;
    const re2d_land_scene scene = re2d_read_land_scene(&asset->json);
    if (context->diags.errors)
        return;
    const char *path = re2d_path_beside(&landscape->pool, asset->path, scene.landscape.name);
    const int32_t first = context->diags.list.count;
    re2d_asset inner;
    if (re2d_asset_open(&inner, path, false, &context->files, &context->diags))
        load_or_bake(landscape, &inner);
    else
        re2d_asset_close(&inner);
    if (context->diags.errors)
        re2d_blame(&context->diags, first, scene.landscape.where);
    landscape->shot = scene.shot;
    if (scene.textures.name)
        landscape->textures = re2d_path_beside(&landscape->pool, asset->path, scene.textures.name);
}

static void open_any(re2db_landscape *landscape, const char *path)
{
    re2db_context *context = landscape->context;
    re2d_asset asset;
    const bool opened = re2d_asset_open(&asset, path, false, &context->files, &context->diags);
    landscape->shot = (re2d_land_shot){.centre = {NAN, NAN}, .zoom = NAN};
    if (opened && asset.kind != RE2D_ASSET_LAND_SCENE) {
        load_or_bake(landscape, &asset);
        return;
    }
    if (opened)
        open_scene(landscape, &asset);
    re2d_asset_close(&asset);
}

re2db_status re2db_landscape_open(re2db_context *context, re2db_source source,
                                  re2db_landscape **landscape)
{
    re2d_begin_job(context);
    re2d_pool pool = {0};
    re2db_landscape *opened = RE2D_NEW(&pool, re2db_landscape, 1);
    opened->pool = pool;
    opened->context = context;
    if (re2d_offer_source(context, source))
        open_any(opened, re2d_text(&opened->pool, source.path));
    const bool failed = context->diags.errors || context->cancelled;
    if (failed)
        re2db_landscape_free(opened);
    *landscape = failed ? NULL : opened;
    return re2d_end_call(context);
}

void re2db_landscape_free(re2db_landscape *landscape)
{
    if (!landscape)
        return;
    re2d_pool_free(&landscape->kept.pool);
    re2d_land_source_free(&landscape->source);
    re2d_land_folder_close(&landscape->folder);
    re2d_pool_free(&landscape->pool);
}

re2db_status re2db_landscape_save(re2db_landscape *landscape, const char *folder)
{
    re2db_context *context = landscape->context;
    re2d_begin_job(context);
    if (landscape->land != &landscape->source.land) {
        re2d_refuse_argument(context, "this landscape was loaded from a folder, not baked");
    } else if (landscape->sun_moved) {
        re2d_refuse_argument(context, "its sun was moved, so it is no longer its recipe's bake");
    } else if (!folder[0]) {
        re2d_refuse_argument(context, "the folder has no name");
    } else if (re2d_reach_stage(context, "writing", 0)) {
        const re2d_land_origin origin = re2d_land_source_origin(&landscape->source);
        re2d_land_save(NULL, folder, landscape->land, &origin, &context->diags);
    }
    return re2d_end_call(context);
}

re2dl_lattice re2db_landscape_lattice(const re2db_landscape *landscape)
{
    return landscape->land->lattice;
}

bool re2db_landscape_vertex(const re2db_landscape *landscape, int32_t x, int32_t y,
                            re2dl_vertex *vertex)
{
    const re2d_land *land = landscape->land;
    if (re2dl_state(&land->lattice, x, y) == RE2DL_DEAD)
        return false;
    *vertex = re2d_vertex_at(land, re2dl_index(&land->lattice, x, y));
    return true;
}
