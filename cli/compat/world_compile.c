/* `world-compile` and `world-info`, compatible with the engine's compiler. As there, unknown flags
   are ignored and --flag=value is not understood. */
#include "cli/compat/report.h"
#include "cli/run.h"
#include "compile/compat_warnings.h"
#include "lib/output.h"
#include "lib/path.h"

#include <stdio.h>

typedef struct {
    cli_compat_result result;
    const char *output;
    const char *region_size;
} request;

static request parse(char **words, int32_t count)
{
    request r = {0};
    for (int32_t i = 0; i < count; i++) {
        const bool has_next = i + 1 < count;
        r.result.renderer |= re2d_same(words[i], "--renderer");
        r.result.pvs |= re2d_same(words[i], "--pvs");
        if (has_next && (re2d_same(words[i], "--output") || re2d_same(words[i], "--out")))
            r.output = words[++i];
        else if (has_next && re2d_same(words[i], "--region-size"))
            r.region_size = words[++i];
        else if (words[i][0] != '-' && !r.result.source)
            r.result.source = words[i];
    }
    return r;
}

static bool encode(cli_compat_result *result, re2d_writer *text)
{
    if (result->renderer)
        return re2d_world_encode(result->file, text);
    re2d_begin_object(text, NULL);
    re2d_write_walls_and_cells(text, &result->file->world, result->file->world.walls.count, false);
    re2d_end_object(text);
    re2d_put_text(&text->out, "\n");
    return true;
}

static const char *output_path(re2d_pool *pool, const request *r)
{
    const char *extension = r->result.renderer ? ".re2dworld" : ".compiled.json";
    return r->output ? r->output : re2d_path_with_extension(pool, r->result.source, extension);
}

/* The output for the 2D API, ours or the engine compiler's, has no mark: only walls and cells. */
static bool is_2d_output(re2d_pool *pool, const char *name)
{
    const char *path = re2d_path_real(pool, name);
    if (re2d_ends_with(path, ".re2dworld") || re2d_ends_with(path, ".re2dmap") ||
        !re2d_path_is_file(path))
        return false;
    re2d_diags ignored = {0};
    re2d_json json;
    const bool is_2d = re2d_files_json(NULL, path, &json, &ignored) &&
                       re2d_json_get(json.root, "walls") && re2d_json_get(json.root, "cells") &&
                       !re2d_json_get(json.root, "version");
    re2d_json_free(&json);
    re2d_diags_free(&ignored);
    return is_2d || re2d_ends_with(path, ".compiled.json");
}

static void save(cli_compat_result *result, const char *path, re2d_bytes text, bool tables)
{
    int32_t version = 0;
    if ((is_2d_output(&result->diags->pool, path) ||
         re2d_may_replace_world(path, &version, result->diags)) &&
        re2d_world_save(result->file, text, path, tables))
        result->output = path;
}

static void compile(re2d_pool *pool, request *r, bool write)
{
    cli_compat_result *result = &r->result;
    re2d_world_file *file = result->file;
    double region_size = 0;
    if (r->region_size && (!cli_split_numbers(r->region_size, &region_size, 1) ||
                           region_size < 16 || region_size > 1e6)) {
        re2d_report(result->diags, RE2D_D_RANGE, RE2D_NOWHERE,
                    "--region-size takes a number from 16 to 1000000");
        return;
    }
    const char *path = output_path(pool, r);
    /* Tables left by an earlier bake are kept in step; none are made unasked. */
    const bool tables = write && result->renderer && re2d_path_exists(re2d_light_path(pool, path));
    const re2d_world_options options = {.target = RE2D_TARGET_V6,
                                        .region_size = (float)region_size,
                                        .shadow_tables = tables,
                                        .compat = {.rounding = RE2D_ENGINE_ROUNDING,
                                                   .bands = RE2D_ENGINE_BANDS,
                                                   .stepped = !result->renderer,
                                                   .engine_source = true,
                                                   .stop_at_field_errors = true}};
    const double start = cli_now_ms();
    re2d_json json;
    bool ok = re2d_files_json(NULL, result->source, &json, result->diags);
    result->load_ms = cli_now_ms() - start;
    ok = ok &&
         (!re2d_is_bake(&json) ||
          re2d_report(result->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "this world is baked already")) &&
         re2d_world_from_json(file, &json, &options);
    re2d_json_free(&json);
    result->compile_ms = cli_now_ms() - start - result->load_ms;
    if (ok && !file->map.native)
        re2d_give_compat_warnings(&(re2d_compat_input){&file->map, &file->report, &file->world,
                                                       options.compat.stepped, result->diags});
    result->region_ms = cli_now_ms() - start - result->load_ms - result->compile_ms;
    re2d_writer text = {.out.pool = pool};
    if (ok && encode(result, &text) && write)
        save(result, path, re2d_buffer_bytes(&text.out), tables);
    if (!result->diags->errors)
        result->world = re2d_text_n(pool, re2d_buffer_text(&text.out), text.out.size - 1);
    re2d_json_locate(&file->json);
}

int32_t cli_world_compile(char **words, int32_t count, bool write)
{
    re2d_pool pool = {0};
    re2d_diags diags = {0};
    re2d_writer w = {.out.pool = &pool};
    request r = parse(words, count);
    int32_t code = CLI_USAGE;
    r.result.diags = &diags;
    r.result.file = RE2D_NEW(&pool, re2d_world_file, 1);
    if (!r.result.source) {
        cli_write_compat_fatal(
            &w, "SDK_USAGE",
            "usage: re2dbake world-compile|world-info MAP [--renderer] [--output "
            "FILE] [--pvs] [--region-size N]",
            NULL);
    } else if (!re2d_path_exists(r.result.source) || re2d_path_is_folder(r.result.source)) {
        cli_write_compat_fatal(&w, "SDK_FILE_NOT_FOUND", "no such file", r.result.source);
    } else {
        compile(&pool, &r, write);
        cli_write_compat_report(&w, &r.result);
        code = diags.errors ? CLI_FAILED : CLI_OK;
    }
    (void)puts(re2d_buffer_text(&w.out));
    re2d_world_file_free(r.result.file);
    re2d_diags_free(&diags);
    re2d_pool_free(&pool);
    return code;
}
