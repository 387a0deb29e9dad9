/* The cache's bytes: a checksum, a format's name, the project's folder as it was spelt, and the
   records. Their paths are relative to that folder, so the project may be moved or named anew. */
#include "cli/project/cache.h"

#include "lib/output.h"
#include "lib/path.h"

#define FORMAT_NAME "re2dbake cache 2"

typedef struct {
    re2d_cursor in;
    cli_project *project;
    re2d_pool *codes;
} reader;

static const char *cache_path(cli_project *project)
{
    return re2d_path_join(&project->pool, project->output_folder, ".re2dbake-cache");
}

const char *cli_item_key(re2d_pool *pool, const cli_project *project, const cli_item *item)
{
    return item->output ? re2d_format(pool, "make %s", cli_in_project(project, item->output))
                        : re2d_format(pool, "check %s", item->name);
}

/* Unlike re2d_put_string(), it keeps NULL apart from empty text. */
static void put_text(re2d_buffer *out, const char *text)
{
    re2d_put_u32(out, text != NULL);
    re2d_put_string(out, text);
}

static const char *take_text(reader *r)
{
    const bool is_given = re2d_take_u32(&r->in);
    const re2d_bytes text = re2d_take_string(&r->in);
    return is_given ? re2d_text_n(&r->project->pool, (const char *)text.at, text.size) : NULL;
}

/* A cache with none here is damaged. */
static const char *take_needed_text(reader *r)
{
    const char *text = take_text(r);
    r->in.overrun |= !text;
    return text ? text : "";
}

static const char *take_path(reader *r)
{
    return re2d_path_join(&r->project->pool, r->project->folder, take_needed_text(r));
}

static void put_files(re2d_buffer *out, const cli_project *project, const re2d_file_records *files)
{
    re2d_put_i32(out, files->count);
    RE2D_EACH (file, *files) {
        put_text(out, cli_in_project(project, file->path));
        re2d_put_u32(out, file->state);
        re2d_put_u64(out, file->hash);
        re2d_put_u64(out, file->stamp);
    }
}

static re2d_file_records take_files(reader *r)
{
    re2d_file_records files = {0};
    for (uint32_t left = re2d_take_u32(&r->in); left > 0 && !r->in.overrun; left--) {
        re2d_file_record file = {.path = take_path(r)};
        file.state = (re2d_file_state)re2d_take_u32(&r->in);
        file.hash = re2d_take_u64(&r->in);
        file.stamp = re2d_take_u64(&r->in);
        RE2D_PUSH(&r->project->pool, files, file);
    }
    return files;
}

static void put_diagnostic(re2d_buffer *out, const cli_project *project, const re2d_diag *diag)
{
    put_text(out, diag->code->name);
    re2d_put_u32(out, diag->code->is_advice);
    re2d_put_u32(out, diag->severity == RE2D_WARNING);
    put_text(out, diag->message);
    put_text(out, diag->hint);
    put_text(out, diag->file ? cli_in_project(project, diag->file) : NULL);
    put_text(out, diag->pointer);
    put_text(out, diag->excerpt);
    re2d_put_i32(out, diag->line);
    re2d_put_i32(out, diag->column);
    re2d_put_i32(out, diag->mark);
    re2d_put_i32(out, diag->mark_length);
}

/* Only what succeeded is kept, so it is a note or a warning. */
static re2d_diag take_diagnostic(reader *r)
{
    re2d_code_info *code = RE2D_NEW(r->codes, re2d_code_info, 1);
    re2d_diag diag = {.code = code};
    code->name = re2d_text(r->codes, take_needed_text(r));
    code->is_advice = re2d_take_u32(&r->in);
    diag.severity = re2d_take_u32(&r->in) ? RE2D_WARNING : RE2D_INFO;
    diag.message = take_needed_text(r);
    diag.hint = take_needed_text(r);
    const char *file = take_text(r);
    diag.file = file ? re2d_path_join(&r->project->pool, r->project->folder, file) : NULL;
    diag.pointer = take_text(r);
    diag.excerpt = take_text(r);
    diag.line = re2d_take_i32(&r->in);
    diag.column = re2d_take_i32(&r->in);
    diag.mark = (int32_t)(re2d_take_u32(&r->in) & UINT16_MAX);
    diag.mark_length = (int32_t)(re2d_take_u32(&r->in) & UINT16_MAX);
    return diag;
}

static void put_record(re2d_buffer *out, const cli_project *project, const cli_record *record)
{
    put_text(out, record->key);
    re2d_put_u64(out, record->program);
    re2d_put_u64(out, record->options);
    put_files(out, project, &record->inputs);
    put_files(out, project, &record->outputs);
    re2d_put_i32(out, record->lookups.count);
    RE2D_EACH (lookup, record->lookups) {
        put_text(out, cli_in_project(project, lookup->named));
        put_text(out, cli_in_project(project, lookup->loaded));
    }
    re2d_put_i32(out, record->diags.count);
    RE2D_EACH (diag, record->diags)
        put_diagnostic(out, project, diag);
}

static cli_record take_record(reader *r)
{
    re2d_pool *pool = &r->project->pool;
    cli_record record = {.key = take_needed_text(r)};
    record.program = re2d_take_u64(&r->in);
    record.options = re2d_take_u64(&r->in);
    record.inputs = take_files(r);
    record.outputs = take_files(r);
    for (uint32_t left = re2d_take_u32(&r->in); left > 0 && !r->in.overrun; left--) {
        cli_lookup lookup = {.named = take_path(r)};
        lookup.loaded = take_path(r);
        RE2D_PUSH(pool, record.lookups, lookup);
    }
    for (uint32_t left = re2d_take_u32(&r->in); left > 0 && !r->in.overrun; left--)
        RE2D_PUSH(pool, record.diags, take_diagnostic(r));
    return record;
}

/* A path within a message cannot be spelt anew. */
static bool has_path_in_message(const cli_record *record)
{
    RE2D_EACH (diag, record->diags) {
        RE2D_EACH (input, record->inputs)
            if (strstr(diag->message, re2d_path_name(input->path)) ||
                strstr(diag->hint, re2d_path_name(input->path)))
                return true;
    }
    return false;
}

static bool take_header(reader *r)
{
    const uint64_t stated = re2d_take_u64(&r->in);
    return !r->in.overrun && stated == re2d_checksum(r->in.rest.at, r->in.rest.size) &&
           re2d_same(take_text(r), FORMAT_NAME);
}

cli_cache cli_cache_load(cli_project *project, re2d_pool *codes)
{
    re2d_pool *pool = &project->pool;
    re2d_diags ignored = {0};
    cli_cache cache = {0};
    re2d_files_read_optional(NULL, pool, cache_path(project), &cache.as_read, &ignored);
    re2d_diags_free(&ignored);
    reader r = {{.rest = cache.as_read}, project, codes};
    if (!take_header(&r))
        return cache;
    const bool is_respelt = !re2d_same(take_text(&r), project->folder);
    re2d_table items = {0};
    for (int32_t i = 0; i < project->items.count; i++)
        re2d_table_put_text(pool, &items, cli_item_key(pool, project, &project->items.at[i]), i);
    while (r.in.rest.size) {
        cli_record record = take_record(&r);
        if (r.in.overrun)
            break;
        if (is_respelt && has_path_in_message(&record))
            record.options = 0;
        const int32_t item = re2d_table_get_text(&items, record.key);
        if (item >= 0)
            project->items.at[item].record = record;
        else
            RE2D_PUSH(pool, cache.unclaimed, record);
    }
    return cache;
}

void cli_cache_save(cli_run *run, cli_project *project, const cli_cache *cache)
{
    re2d_buffer body = {.pool = &project->pool};
    put_text(&body, FORMAT_NAME);
    put_text(&body, project->folder);
    bool has_records = false;
    RE2D_EACH (item, project->items) {
        has_records |= item->record.key != NULL;
        if (item->record.key)
            put_record(&body, project, &item->record);
    }
    re2d_buffer out = {.pool = &project->pool};
    re2d_put_u64(&out, re2d_checksum(body.at, body.size));
    re2d_put(&out, body.at, body.size);
    const bool is_same =
        out.size == cache->as_read.size && memcmp(out.at, cache->as_read.at, out.size) == 0;
    if (!is_same && (has_records || cache->as_read.size))
        re2d_save(NULL, cache_path(project), re2d_buffer_bytes(&out), &run->diags);
}
