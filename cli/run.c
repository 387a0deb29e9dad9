#include "cli/run.h"

#include "formats/file.h"
#include "formats/path.h"

#include <stdlib.h>
#include <time.h>

void cli_start(cli_run *run, cli_command command)
{
    *run = (cli_run){.args.command = command};
    run->results.out.pool = &run->pool;
    run->text.pool = &run->pool;
}

void cli_end(cli_run *run)
{
    re2d_diags_free(&run->diags);
    re2d_pool_free(&run->pool);
}

bool cli_may_write(const cli_run *run)
{
    return !run->diags.errors &&
           !(cli_has(run, "strict") && re2d_diags_count(&run->diags, RE2D_WARNING));
}

void cli_wrote(cli_run *run, const char *path)
{
    const char *copy = re2d_text(&run->pool, path);
    RE2D_PUSH(&run->pool, run->outputs, copy);
}

double cli_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool cli_usage(cli_run *run, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    re2d_report(&run->diags, RE2D_D_USAGE, RE2D_NOWHERE, "%s",
                re2d_vformat(&run->pool, format, args));
    va_end(args);
    re2d_latest(&run->diags)->file = NULL;
    return re2d_hint(&run->diags, "see \"re2dbake %s --help\"",
                     cli_commands[run->args.command].name);
}

int32_t cli_split_numbers(const char *text, double *values, int32_t most)
{
    for (int32_t count = 0; count < most;) {
        /* Copied out first, or strtod would read the 0x64 of a size as hexadecimal. */
        char token[64] = {0};
        const size_t length = strcspn(text, ",xX");
        char *end = token;
        memcpy(token, text, RE2D_MIN(length, sizeof token - 1));
        values[count] = strtod(token, &end);
        if (length == 0 || (size_t)(end - token) != length || !isfinite(values[count++]))
            return 0;
        if (!text[length])
            return count;
        text += length + 1;
    }
    return 0;
}

bool cli_numbers(cli_run *run, const char *name, int32_t count, re2d_limits limits, bool whole,
                 double *values)
{
    const char *text = cli_value(&run->args, name);
    if (!text)
        return false;
    bool ok = cli_split_numbers(text, values, count) == count;
    for (int32_t i = 0; ok && i < count; i++)
        ok = values[i] >= limits.low && values[i] <= limits.high &&
             (!whole || values[i] == floor(values[i]));
    return ok || cli_usage(run, "--%s takes %s, %s from %.10g to %.10g, not \"%s\"", name,
                           cli_find_option(run->args.command, name)->value,
                           whole ? "whole" : "each", limits.low, limits.high, text);
}

int32_t cli_int(cli_run *run, const char *name, re2d_limits limits, int32_t fallback)
{
    double value = 0;
    return cli_numbers(run, name, 1, limits, true, &value) ? (int32_t)value : fallback;
}

/* Make and Ninja have no way to write a line break in a name. */
static bool put_make_path(re2d_buffer *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        const size_t slashes = strspn(at, "\\");
        if (strchr(" #:", *at) || (slashes && at[slashes] && strchr(" #:", at[slashes])))
            re2d_put_text(out, "\\");
        if (*at == '$')
            re2d_put_text(out, "$");
        re2d_put(out, at, 1);
    }
    return !strpbrk(path, "\n\r\t;|");
}

static void write_depfile(cli_run *run)
{
    const char *path = cli_value(&run->args, "depfile");
    if (!path || !run->outputs.count || !cli_may_write(run))
        return;
    re2d_buffer out = {.pool = &run->pool};
    re2d_table seen = {0};
    const char *target = run->outputs.at[0];
    /* A folder's time says nothing of its content, so its manifest stands for it. */
    bool ok = put_make_path(&out, re2d_path_is_folder(target)
                                      ? re2d_path_join(&run->pool, target, "landscape.json")
                                      : target);
    re2d_put_text(&out, ":");
    for (int32_t i = 0; i < run->diags.inputs.count; i++) {
        const char *input = run->diags.inputs.at[i];
        if (!re2d_path_exists(input) || re2d_table_put_text(&run->pool, &seen, input, i) != i)
            continue;
        re2d_put_text(&out, " \\\n  ");
        ok &= put_make_path(&out, input);
    }
    re2d_put_text(&out, "\n");
    re2d_set_file(&run->diags, path);
    if (ok) {
        re2d_file_write(path, re2d_buffer_bytes(&out), &run->diags);
        return;
    }
    re2d_report(&run->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                "a file's name has a line break, a tab, ';' or '|', which a depfile cannot hold");
    re2d_hint(&run->diags, "rename that file");
}

/* A PNG under such a name would mislead, or replace a source. */
static bool check_picture_name(cli_run *run, const char *option)
{
    static const char *const others[] = {".jpg", ".jpeg", ".gif",  ".bmp", ".tga",
                                         ".tif", ".tiff", ".webp", ".exr", ".re2dlight"};
    const char *path = cli_value(&run->args, option);
    bool other = path && re2d_is_named_json(path);
    for (int32_t i = 0; path && i < RE2D_COUNT(others); i++)
        other |= re2d_ends_with(path, others[i]);
    return !other ||
           cli_usage(run, "pictures are written as PNG, and %s is named as something else", path);
}

void cli_carry_out(cli_run *run)
{
    static void (*const commands[CLI_COMMANDS])(cli_run *) = {
        cli_bake,    cli_check, cli_info,  cli_render, cli_query,     cli_bindings,
        cli_compare, cli_init,  cli_build, cli_test,   cli_landscape, cli_generate};
    if (!check_picture_name(run, "picture") || !check_picture_name(run, "diff") ||
        (run->args.command == CLI_RENDER && !check_picture_name(run, "output")))
        return;
    commands[run->args.command](run);
    write_depfile(run);
}
