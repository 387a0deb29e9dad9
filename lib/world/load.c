/* Loads a bake with its tables, or reads a source and compiles it. */
#include "formats/world/silenced.h"
#include "lib/path.h"
#include "lib/world/source.h"
#include "lib/world/world_file.h"
#include "world/codes.h"

const char *re2d_light_path(re2d_pool *pool, const char *world_path)
{
    return re2d_path_with_extension(pool, world_path, ".re2dlight");
}

const char *re2d_world_form(const re2d_world_file *file)
{
    if (file->baked)
        return "baked";
    return file->map.native ? "native" : "map";
}

float re2d_world_region_size(const re2d_world_file *file)
{
    if (!file->baked && !file->map.native)
        return file->target == RE2D_TARGET_V6 ? file->report.regions.size : 0;
    const cJSON *compiler = re2d_json_get(file->json.root, "compiler");
    const cJSON *grid = re2d_json_get(compiler ? compiler : file->json.root, "regionGrid");
    const cJSON *size = re2d_json_get(grid, "size");
    return cJSON_IsNumber(size) ? (float)RE2D_CLAMP(size->valuedouble, 0.0, 1e9) : 0;
}

static void keep_payload(re2d_world_file *file, re2d_payload payload)
{
    file->payload = payload.bytes;
    file->wire_version = payload.version;
    file->checksum = payload.checksum;
}

/* Tables that are broken or belong to another bake are never used; whoever needs them makes new. */
static void load_tables(re2d_world_file *file, re2d_files *files)
{
    re2d_diags *diags = file->json.diags;
    re2d_pool pool = {0};
    const char *path = re2d_light_path(&pool, file->json.path);
    const char *problem = NULL;
    re2d_bytes bytes = {0};
    const re2d_file_state state = re2d_files_read_optional(files, &pool, path, &bytes, diags);
    if (state == RE2D_FILE_FOUND)
        file->light_state =
            re2d_light_decode(bytes, &file->world, file->checksum, &file->shadows, &problem);
    if (file->light_state == RE2D_LIGHT_OTHER_WORLD)
        re2d_report(diags, RE2D_D_TABLES_STALE, RE2D_NOWHERE,
                    "these tables belong to another bake of the world, and are not used");
    if (file->light_state == RE2D_LIGHT_CORRUPT) {
        re2d_report(diags, RE2D_D_TABLES_CORRUPT, RE2D_NOWHERE, "these tables are not used: %s",
                    problem);
        re2d_set_severity(diags, re2d_latest(diags), RE2D_WARNING);
    }
    diags->file = file->json.path;
    re2d_pool_free(&pool);
}

static bool load_bake(re2d_world_file *file, const re2d_world_options *options, re2d_files *files)
{
    re2d_payload payload;
    if (!re2d_read_bake(&file->json, &file->world, &payload))
        return false;
    keep_payload(file, payload);
    file->target = file->wire_version > 2 ? RE2D_TARGET_V6 : RE2D_TARGET_V2;
    if (!options->skip_light_file)
        load_tables(file, files);
    /* Last, since the tables' names replace the labels. */
    re2d_read_silenced(file->json.root, &file->world);
    return true;
}

static bool compile_source(re2d_world_file *file, const re2d_world_options *options)
{
    re2d_compile_options asked = {.target = options->target,
                                  .region_size = options->region_size,
                                  .shadow_tables = options->shadow_tables,
                                  .any_doors = options->any_doors,
                                  .compat = options->compat};
    re2d_bake bake;
    re2d_read_source(&file->json, options->files, &options->compat, &file->map);
    /* The current runtime gives native JSON the bands that only this target has. */
    if (options->runtime == RE2D_RUNTIME_CURRENT && file->map.native &&
        asked.target == RE2D_TARGET_AUTO && file->map.target == RE2D_TARGET_AUTO)
        asked.target = RE2D_TARGET_V6;
    const bool ok = re2d_compile(&file->map, &asked, &bake, file->json.diags);
    file->report = bake.report;
    file->world = bake.world;
    file->shadows = bake.shadows;
    file->target = bake.target;
    file->target_reason = bake.target_reason;
    if (bake.target != RE2D_TARGET_AUTO)
        re2d_check_map_settings(&file->json, bake.target);
    if (ok && !options->compat.stepped)
        keep_payload(file, re2d_make_payload(&file->json.pool, &file->world, file->target));
    return ok;
}

bool re2d_world_from_json(re2d_world_file *file, re2d_json *json, const re2d_world_options *options)
{
    re2d_diags *diags = json->diags;
    const int32_t errors = diags->errors;
    re2d_files unlisted = {0};
    re2d_files *files = options->files ? options->files : &unlisted;
    *file = (re2d_world_file){.json = *json,
                              .files = options->files,
                              .baked = re2d_is_bake(json),
                              .light_state = RE2D_LIGHT_ABSENT};
    *json = (re2d_json){0};
    const bool ok = file->baked ? load_bake(file, options, files) : compile_source(file, options);
    re2d_json_locate(&file->json);
    re2d_files_free(&unlisted);
    return ok && diags->errors == errors;
}

bool re2d_world_from_bytes(re2d_world_file *file, const char *name, re2d_bytes bytes,
                           const re2d_world_options *options, re2d_diags *diags)
{
    re2d_json json;
    *file = (re2d_world_file){0};
    const bool ok =
        re2d_json_parse(&json, name, bytes, diags) && re2d_world_from_json(file, &json, options);
    re2d_json_free(&json);
    return ok;
}

bool re2d_world_load(re2d_world_file *file, const char *path, const re2d_world_options *options,
                     re2d_diags *diags)
{
    re2d_files unlisted = {0};
    re2d_json json;
    *file = (re2d_world_file){0};
    const bool ok =
        re2d_files_json(options->files ? options->files : &unlisted, path, &json, diags) &&
        re2d_world_from_json(file, &json, options);
    re2d_json_free(&json);
    re2d_files_free(&unlisted);
    return ok;
}

void re2d_world_file_free(re2d_world_file *file)
{
    re2d_json_free(&file->json);
    re2d_shadows_free(&file->shadows);
    re2d_world_free(&file->world);
    re2d_world_free(&file->report.draft);
    re2d_map_free(&file->map);
}
