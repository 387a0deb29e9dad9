/* Contexts: the host's callbacks, and the diagnostics and inputs of the latest call. */
#include "lib/api/context.h"

#include "base/threads.h"
#include "lib/api/codes.h"
#include "world/world.h"

#include <float.h>
#include <stdlib.h>

const char *re2db_version(void)
{
    return RE2D_VERSION;
}

re2db_context_options re2db_context_options_default(void)
{
    return (re2db_context_options){0};
}

static re2d_file_state read_from_host(void *user, const char *path, re2d_buffer *content)
{
    const re2db_context_options *options = user;
    re2db_bytes bytes = {0};
    const re2db_file_state state = options->read(options->user, path, &bytes);
    if (state == RE2DB_FILE_ABSENT)
        return RE2D_FILE_ABSENT;
    if (state != RE2DB_FILE_FOUND || (bytes.size && !bytes.data))
        return RE2D_FILE_UNREADABLE;
    if (bytes.size)
        re2d_put(content, bytes.data, bytes.size);
    return RE2D_FILE_FOUND;
}

static bool tell_host(void *user, const char *stage, float done)
{
    re2db_context *context = user;
    if (!context->cancelled && context->options.progress)
        context->cancelled = !context->options.progress(context->options.user, stage, done);
    return !context->cancelled;
}

re2db_context *re2db_context_new(const re2db_context_options *options)
{
    const re2db_context_options chosen = options ? *options : re2db_context_options_default();
    if (chosen.threads < 0 || chosen.threads > RE2D_MAX_THREADS)
        return NULL;
    re2db_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    context->options = chosen;
    context->progress = (re2d_progress){tell_host, context};
    context->files =
        (re2d_files){.read = chosen.read ? read_from_host : NULL, .user = &context->options};
    return context;
}

void re2db_context_free(re2db_context *context)
{
    if (!context)
        return;
    re2d_diags_free(&context->diags);
    re2d_files_free(&context->files);
    free(context);
}

static re2d_memory_rescue rescue_of(const re2db_context *context)
{
    return (re2d_memory_rescue){context->options.out_of_memory, context->options.user};
}

void re2d_begin_call(re2db_context *context)
{
    re2d_diags_free(&context->diags);
    re2d_files_free(&context->files);
    context->cancelled = false;
    re2d_set_memory_rescue(rescue_of(context));
}

/* OpenMP keeps the same threads for a caller from one parallel region to the next. */
static void give_threads_rescue(re2d_memory_rescue rescue)
{
#pragma omp parallel
    re2d_set_memory_rescue(rescue);
}

void re2d_begin_job(re2db_context *context)
{
    re2d_begin_call(context);
    context->host_threads = re2d_thread_count();
    if (context->options.threads)
        re2d_set_thread_count(context->options.threads);
    if (context->options.out_of_memory)
        give_threads_rescue(rescue_of(context));
}

static void end_job(re2db_context *context)
{
    if (context->options.out_of_memory)
        give_threads_rescue((re2d_memory_rescue){0});
    re2d_set_thread_count(context->host_threads);
    context->host_threads = 0;
}

static re2db_status status_of(re2d_diags *diags)
{
    if (re2d_diags_count(diags, RE2D_USAGE))
        return RE2DB_BAD_ARGUMENT;
    if (re2d_diags_count(diags, RE2D_FATAL))
        return RE2DB_SYSTEM;
    return diags->errors ? RE2DB_BAD_INPUT : RE2DB_OK;
}

re2db_status re2d_end_call(re2db_context *context)
{
    if (context->cancelled) {
        re2d_diags_free(&context->diags);
        re2d_report(&context->diags, RE2D_D_CANCELLED, RE2D_NOWHERE,
                    "the progress callback cancelled the call");
    }
    if (context->host_threads)
        end_job(context);
    re2d_set_memory_rescue((re2d_memory_rescue){0});
    return context->cancelled ? RE2DB_CANCELLED : status_of(&context->diags);
}

static re2db_severity public_severity(re2d_severity severity)
{
    if (severity == RE2D_INFO)
        return RE2DB_NOTE;
    return severity == RE2D_WARNING ? RE2DB_WARNING : RE2DB_ERROR;
}

bool re2db_diagnostic_at(const re2db_context *context, int32_t index, re2db_diagnostic *diagnostic)
{
    if (index < 0 || index >= context->diags.list.count)
        return false;
    const re2d_diag *diag = &context->diags.list.at[index];
    *diagnostic = (re2db_diagnostic){.severity = public_severity(diag->severity),
                                     .code = re2d_code_name(diag->code),
                                     .message = diag->message,
                                     .hint = diag->hint,
                                     .file = diag->file,
                                     .pointer = diag->pointer,
                                     .line = diag->line,
                                     .column = diag->column};
    return true;
}

const char *re2db_input_at(const re2db_context *context, int32_t index)
{
    const bool listed = index >= 0 && index < context->files.inputs.count;
    return listed ? context->files.inputs.at[index].path : NULL;
}

re2db_source re2db_file(const char *path)
{
    return (re2db_source){.path = path};
}

re2db_source re2db_memory(const char *path, const void *data, size_t size)
{
    /* An empty file in memory must not send us to the disk. */
    return (re2db_source){path, {data ? data : "", data ? size : 0}};
}

bool re2d_offer_source(re2db_context *context, re2db_source source)
{
    if (!source.path || !source.path[0])
        return re2d_refuse_argument(context, "a source needs a path, even if it is in memory");
    if (source.bytes.data)
        re2d_files_give(&context->files, source.path,
                        (re2d_bytes){source.bytes.data, source.bytes.size});
    return true;
}

bool re2d_refuse_asset(re2db_context *context, const re2d_asset *asset, const char *wanted)
{
    re2d_set_file(&context->diags, asset->path);
    if (asset->kind == RE2D_ASSET_HEIGHTMAP && !asset->bytes.size) {
        re2d_report(&context->diags, RE2D_D_FORMAT, RE2D_NOWHERE,
                    "this is empty, and the call takes %s", wanted);
        return re2d_hint(&context->diags,
                         "a read callback has no folders: name a level by its scene.json");
    }
    re2d_report(&context->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "this is %s, and the call takes %s",
                re2d_asset_name(asset->kind), wanted);
    return re2d_hint(&context->diags, "%s", RE2D_D_ARGUMENT->hint);
}

bool re2d_reach_stage(re2db_context *context, const char *stage, float done)
{
    return re2d_tell_progress(&context->progress, stage, done);
}

bool re2d_refuse_argument(re2db_context *context, const char *format, ...)
{
    re2d_diags *diags = &context->diags;
    va_list args;
    va_start(args, format);
    const char *message = re2d_vformat(&diags->pool, format, args);
    va_end(args);
    diags->file = NULL;
    return re2d_report(diags, RE2D_D_ARGUMENT, RE2D_NOWHERE, "%s", message);
}

bool re2d_check_argument(re2db_context *context, const char *name, double value, double low,
                         double high)
{
    if (value >= low && value <= high)
        return true;
    if (low == FLT_MIN)
        return re2d_refuse_argument(context, "%s must be above 0 and at most %.10g, not %.10g",
                                    name, high, value);
    return re2d_refuse_argument(context, "%s must be from %.10g to %.10g, not %.10g", name, low,
                                high, value);
}

bool re2d_check_point(re2db_context *context, re2db_point point)
{
    return re2d_check_argument(context, "x", point.x, -RE2D_MAX_REAL, RE2D_MAX_REAL) &&
           re2d_check_argument(context, "y", point.y, -RE2D_MAX_REAL, RE2D_MAX_REAL) &&
           re2d_check_argument(context, "h", point.h, -RE2D_MAX_REAL, RE2D_MAX_REAL);
}
