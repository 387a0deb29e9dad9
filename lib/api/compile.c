/* A map in, the bytes of its two files out. */
#include "lib/api/world.h"

re2db_world_options re2db_world_options_default(void)
{
    return (re2db_world_options){.target = RE2DB_TARGET_AUTO, .light = RE2DB_LIGHT_AS_WRITTEN};
}

bool re2d_take_world_options(re2db_context *context, const re2db_world_options *options,
                             re2d_world_options *taken)
{
    static const re2d_target targets[] = {[RE2DB_TARGET_AUTO] = RE2D_TARGET_AUTO,
                                          [RE2DB_TARGET_V2] = RE2D_TARGET_V2,
                                          [RE2DB_TARGET_V6] = RE2D_TARGET_V6};
    const re2db_world_options chosen = options ? *options : re2db_world_options_default();
    if (!re2d_check_argument(context, "target", chosen.target, 0, RE2D_COUNT(targets) - 1) ||
        !re2d_check_argument(context, "light", chosen.light, 0, RE2DB_LIGHT_NONE))
        return false;
    if (!re2d_check_argument(context, "runtime", chosen.runtime, 0, RE2DB_RUNTIME_CURRENT))
        return false;
    *taken = (re2d_world_options){.files = &context->files,
                                  .target = targets[chosen.target],
                                  .has_runtime = chosen.runtime != RE2DB_RUNTIME_AS_WRITTEN,
                                  .runtime = chosen.runtime == RE2DB_RUNTIME_CURRENT
                                                 ? RE2D_RUNTIME_CURRENT
                                                 : RE2D_RUNTIME_CONTRACT};
    return true;
}

/* A pool that holds itself, so that one pointer frees a bake. */
static re2d_pool *new_bake_memory(void)
{
    re2d_pool first = {0};
    re2d_pool *memory = RE2D_NEW(&first, re2d_pool, 1);
    *memory = first;
    return memory;
}

static void encode(const re2d_world_file *file, re2db_bake *bake)
{
    re2d_pool *memory = new_bake_memory();
    re2d_writer text = {.out.pool = memory};
    bake->memory = memory;
    if (!re2d_world_encode(file, &text))
        return;
    const re2d_bytes world = re2d_buffer_bytes(&text.out);
    const re2d_bytes tables = re2d_world_encode_tables(memory, file);
    bake->world = (re2db_bytes){world.at, world.size};
    bake->tables = (re2db_bytes){tables.at, tables.size};
    bake->checksum = file->checksum;
}

static void compile(re2db_context *context, const char *path, re2d_world_options options,
                    re2db_bake *bake)
{
    re2d_pool pool = {0};
    re2d_world_file *file = RE2D_NEW(&pool, re2d_world_file, 1);
    options.shadow_tables = true;
    options.skip_light_file = true;
    re2d_asset asset;
    const bool loaded =
        re2d_asset_open(&asset, path, false, &context->files, &context->diags) &&
        (asset.kind == RE2D_ASSET_WORLD || re2d_refuse_asset(context, &asset, "a map")) &&
        re2d_world_from_json(file, &asset.json, &options);
    re2d_asset_close(&asset);
    if (loaded && file->baked)
        re2d_report(&context->diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                    "this is a bake already; compile its source");
    else if (loaded && re2d_reach_stage(context, "writing", 0))
        encode(file, bake);
    re2d_world_file_free(file);
    re2d_pool_free(&pool);
}

re2db_status re2db_compile(re2db_context *context, re2db_source map,
                           const re2db_world_options *options, re2db_bake *bake)
{
    re2d_world_options taken;
    *bake = (re2db_bake){0};
    re2d_begin_job(context);
    if (re2d_take_world_options(context, options, &taken) && re2d_offer_source(context, map) &&
        re2d_reach_stage(context, "compiling", 0))
        compile(context, map.path, taken, bake);
    const re2db_status status = re2d_end_call(context);
    if (status != RE2DB_OK)
        re2db_bake_free(bake);
    return status;
}

void re2db_bake_free(re2db_bake *bake)
{
    if (!bake)
        return;
    if (bake->memory)
        re2d_pool_free(bake->memory);
    *bake = (re2db_bake){0};
}
