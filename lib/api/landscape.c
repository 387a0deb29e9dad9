/* Baking, loading and saving a landscape, and reading its vertices. */
#include "lib/api/landscape.h"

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

static void load_or_bake(re2db_landscape *landscape, const char *path)
{
    re2db_context *context = landscape->context;
    re2d_asset asset;
    const bool opened = re2d_asset_open(&asset, path, false, &context->files, &context->diags);
    const re2d_asset_kind kind = asset.kind;
    re2d_asset_close(&asset);
    if (!opened)
        return;
    if (kind == RE2D_ASSET_LAND_FOLDER)
        load(landscape, path);
    else if (kind == RE2D_ASSET_RECIPE || kind == RE2D_ASSET_HEIGHTMAP)
        bake(landscape, path);
    else
        re2d_refuse_asset(context, &(re2d_asset){.kind = kind, .path = path},
                          "a heightmap, a recipe or a landscape's folder");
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
        load_or_bake(opened, re2d_text(&opened->pool, source.path));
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
