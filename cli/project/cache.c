/* An output is up to date if its command and the content of every file it read or wrote are as
   recorded. A file is read again only when its size or times have changed. */
#include "cli/project/project.h"
#include "lib/output.h"
#include "lib/path.h"

#include <sys/stat.h>
#include <time.h>

enum {
    ABSENT = 1
};

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return nanoseconds(now);
}

int64_t cli_file_clock(void)
{
    return read_clock(CLOCK_REALTIME);
}

static uint64_t stamp_and_time(const char *path, int64_t *changed)
{
    struct stat status;
    *changed = 0;
    if (stat(path, &status) != 0)
        return ABSENT;
    *changed = nanoseconds(status.st_ctim);
    const int64_t facts[] = {status.st_size, nanoseconds(status.st_mtim), *changed,
                             (int64_t)status.st_ino};
    return re2d_checksum(facts, sizeof facts);
}

uint64_t cli_stamp(const char *path)
{
    return stamp_and_time(path, &(int64_t){0});
}

static uint64_t content_hash(const char *path)
{
    re2d_diags ignored = {0};
    re2d_bytes bytes = {0};
    const uint64_t hash = re2d_file_read(&ignored.pool, path, &bytes, &ignored)
                              ? re2d_checksum(bytes.at, bytes.size)
                              : ABSENT;
    re2d_diags_free(&ignored);
    return hash;
}

/* A file changed in this very tick could change again and keep its stamp, so it gets none. */
static cli_file_record record_file(const char *path, int64_t *changed)
{
    const int64_t now = read_clock(CLOCK_REALTIME_COARSE);
    const uint64_t stamp = stamp_and_time(path, changed);
    return (cli_file_record){path, *changed >= now ? 0 : stamp, content_hash(path)};
}

static uint64_t command_hash(re2d_pool *pool, const cli_item *item)
{
    re2d_buffer text = {.pool = pool};
    re2d_put_format(&text, "%s %d %s", RE2D_VERSION, item->args.command, item->source);
    RE2D_EACH (setting, item->args.settings) {
        re2d_put_string(&text, cli_options[setting->id].name);
        re2d_put_string(&text, setting->text);
    }
    return re2d_checksum(text.at, text.size);
}

void cli_record_item(cli_item *item, int64_t started)
{
    cli_run *run = item->run;
    cli_record *record = &item->record;
    int64_t changed = 0;
    *record =
        (cli_record){item->output, command_hash(&run->pool, item), run->diags.inputs.count, {0}};
    RE2D_EACH (input, run->diags.inputs) {
        RE2D_PUSH(&run->pool, record->files, record_file(*input, &changed));
        /* Saved while the item was being made: what is there now may not be what was read. */
        if (changed > started)
            record->command_hash = 0;
    }
    RE2D_EACH (output, run->outputs) {
        const re2d_texts inside = re2d_list_files(&run->pool, *output);
        if (!inside.count)
            RE2D_PUSH(&run->pool, record->files, record_file(*output, &changed));
        RE2D_EACH (name, inside)
            RE2D_PUSH(&run->pool, record->files,
                      record_file(re2d_path_join(&run->pool, *output, *name), &changed));
    }
}

/* A picture must have been drawn from the project's bake of a source, if and only if it has one. */
static bool read_the_right_file(const cli_project *project, const cli_item *item, const char *path)
{
    if (item->kind < CLI_ITEM_SCENE || re2d_ends_with(path, ".re2dlight"))
        return true;
    const bool is_output =
        strncmp(path, project->output_folder, strlen(project->output_folder)) == 0 &&
        path[strlen(project->output_folder)] == '/';
    if (!is_output)
        return re2d_ends_with(path, ".png") || cli_find_bake(project, path) == path;
    RE2D_EACH (bake, project->items)
        if (bake->kind < CLI_ITEM_SCENE && strncmp(path, bake->output, strlen(bake->output)) == 0)
            return true;
    return false;
}

bool cli_is_up_to_date(cli_project *project, cli_item *item, bool *refreshed)
{
    cli_record *record = &item->record;
    if (!record->output || record->command_hash != command_hash(&project->pool, item))
        return false;
    for (int32_t i = 0; i < record->files.count; i++) {
        cli_file_record *file = &record->files.at[i];
        if (i < record->input_count && !read_the_right_file(project, item, file->path))
            return false;
        const uint64_t stamp = file->stamp;
        if (cli_file_changed(file))
            return false;
        *refreshed |= file->stamp != stamp;
    }
    return true;
}

static const char *cache_path(cli_project *project)
{
    return re2d_path_join(&project->pool, project->output_folder, ".re2dbake-cache");
}

static const char *take_path(re2d_pool *pool, re2d_cursor *in)
{
    const re2d_bytes text = re2d_take_string(in);
    return re2d_text_n(pool, (const char *)text.at, text.size);
}

static cli_record take_record(re2d_pool *pool, re2d_cursor *in)
{
    cli_record record = {.output = take_path(pool, in)};
    record.command_hash = re2d_take_u64(in);
    record.input_count = re2d_take_i32(in);
    for (uint32_t left = re2d_take_u32(in); left > 0 && !in->overrun; left--) {
        cli_file_record file = {.path = take_path(pool, in)};
        file.stamp = re2d_take_u64(in);
        file.hash = re2d_take_u64(in);
        RE2D_PUSH(pool, record.files, file);
    }
    return record;
}

/* A cache that is missing or damaged only means that everything is made again. */
void cli_cache_load(cli_project *project)
{
    re2d_diags ignored = {0};
    re2d_cursor in = {0};
    re2d_table outputs = {0};
    const bool found = re2d_file_read(&ignored.pool, cache_path(project), &in.rest, &ignored);
    const uint64_t stated = found ? re2d_take_u64(&in) : 0;
    const bool sound = found && stated == re2d_checksum(in.rest.at, in.rest.size);
    for (int32_t i = 0; i < project->items.count; i++)
        re2d_table_put_text(&ignored.pool, &outputs, project->items.at[i].output, i);
    while (sound && in.rest.size && !in.overrun) {
        const cli_record record = take_record(&project->pool, &in);
        const int32_t item = re2d_table_get_text(&outputs, record.output);
        if (item >= 0 && !in.overrun)
            project->items.at[item].record = record;
    }
    re2d_diags_free(&ignored);
}

void cli_cache_save(cli_run *run, cli_project *project)
{
    re2d_buffer out = {.pool = &project->pool};
    re2d_put_u64(&out, 0);
    RE2D_EACH (item, project->items) {
        if (!item->record.output || item->state == CLI_BROKEN)
            continue;
        re2d_put_string(&out, item->record.output);
        re2d_put_u64(&out, item->record.command_hash);
        re2d_put_i32(&out, item->record.input_count);
        re2d_put_i32(&out, item->record.files.count);
        RE2D_EACH (file, item->record.files) {
            re2d_put_string(&out, file->path);
            re2d_put_u64(&out, file->stamp);
            re2d_put_u64(&out, file->hash);
        }
    }
    const uint64_t sum = re2d_checksum(out.at + 8, out.size - 8);
    re2d_store_u32(out.at, (uint32_t)sum);
    re2d_store_u32(out.at + 4, (uint32_t)(sum >> 32));
    re2d_save(&run->files, cache_path(project), re2d_buffer_bytes(&out), &run->diags);
}

bool cli_file_changed(cli_file_record *file)
{
    if (file->stamp == cli_stamp(file->path))
        return false;
    const cli_file_record now = record_file(file->path, &(int64_t){0});
    if (now.hash != file->hash)
        return true;
    *file = now;
    return false;
}
