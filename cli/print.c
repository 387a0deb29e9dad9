/* All that a command prints. */
#include "cli/print.h"

#include "lib/os/program.h"

#include "lib/path.h"

#include <stdio.h>
#include <stdlib.h>

/* Of one code, on the terminal; --json has them all. */
enum {
    SHOWN_OF_A_KIND = 10
};

const char *cli_printable(re2d_pool *pool, const char *text)
{
    re2d_buffer out = {.pool = pool};
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        const int32_t length = re2d_utf8_length((const char *)at);
        /* U+0080 to U+009F steer terminals too. */
        const bool unsafe =
            length == 0 || *at < ' ' || *at == 0x7F || (*at == 0xC2 && at[1] < 0xA0);
        if (unsafe)
            re2d_put_format(&out, *at == '\t' ? " " : "\\x%02x", *at);
        else
            re2d_put(&out, at, (size_t)length);
        at += unsafe ? 1 : length;
    }
    return re2d_buffer_text(&out);
}

static void say_members(cli_run *run, const cJSON *object, int32_t indent)
{
    RE2D_JSON_EACH (member, object) {
        re2d_writer w = {.out.pool = &run->pool};
        re2d_write_node(&w, NULL, member);
        const bool nested = cJSON_IsObject(member) && member->child;
        const char *value = cJSON_IsString(member) ? member->valuestring : re2d_buffer_text(&w.out);
        if (!cJSON_IsNull(member))
            cli_say(run, "%*s%s:%s%s", indent, "", member->string, nested ? "" : " ",
                    nested ? "" : value);
        if (nested)
            say_members(run, member, indent + 2);
    }
}

void cli_say_results(cli_run *run)
{
    re2d_diags ignored = {0};
    re2d_json json;
    const char *text = re2d_format(&run->pool, "{%s}", re2d_buffer_text(&run->results.out));
    if (re2d_json_parse(&json, "", (re2d_bytes){(const uint8_t *)text, strlen(text)}, &ignored))
        say_members(run, json.root, 0);
    re2d_json_free(&json);
    re2d_diags_free(&ignored);
}

void cli_put_diagnostic(re2d_buffer *out, const re2d_diag *diag, bool color)
{
    re2d_pool pool = {0};
    const char *tint = diag->severity >= RE2D_ERROR ? "\033[1;31m" : "\033[1;33m";
    const char *on = color ? tint : "";
    const char *off = color ? "\033[0m" : "";
    re2d_put_text(out, cli_printable(&pool, diag->file ? diag->file : "re2dbake"));
    if (diag->line)
        re2d_put_format(out, ":%d:%d", diag->line, diag->column);
    re2d_put_format(out, ": %s%s[%s]%s: %s\n", on, re2d_severity_name(diag->severity),
                    re2d_code_name(diag->code), off, cli_printable(&pool, diag->message));
    if (diag->excerpt) {
        re2d_put_format(out, "%5d | %s\n      | %*s%s^", diag->line,
                        cli_printable(&pool, diag->excerpt), diag->mark, "", on);
        for (int32_t i = 1; i < diag->mark_length; i++)
            re2d_put_text(out, "~");
        re2d_put_format(out, "%s\n", off);
    }
    re2d_put_format(out, "  hint: %s\n", cli_printable(&pool, diag->hint));
    re2d_pool_free(&pool);
}

typedef struct {
    re2d_code code;
    int32_t count;
} tally;

typedef RE2D_LIST(tally) tallies;

/* Returns how many of that code there have been. */
static int32_t count_one(re2d_pool *pool, tallies *kinds, re2d_code code)
{
    RE2D_EACH (kind, *kinds)
        if (re2d_same(kind->code->name, code->name))
            return ++kind->count;
    RE2D_PUSH(pool, *kinds, (tally){code, 1});
    return 1;
}

/* --quiet keeps what fails the run. */
static bool is_shown(const cli_run *run, const re2d_diag *diag)
{
    return !cli_has(run, CLI_OPT_QUIET) ||
           diag->severity >= (cli_has(run, CLI_OPT_STRICT) ? RE2D_WARNING : RE2D_ERROR);
}

static void print_diagnostics(cli_run *run)
{
    const char *no_color = getenv("NO_COLOR");
    const bool color = re2d_os_is_terminal(RE2D_OS_STDERR) && !(no_color && no_color[0]);
    re2d_buffer out = {.pool = &run->pool};
    tallies kinds = {0};
    RE2D_EACH (diag, run->diags.list)
        if (is_shown(run, diag) && count_one(&run->pool, &kinds, diag->code) <= SHOWN_OF_A_KIND)
            cli_put_diagnostic(&out, diag, color);
    RE2D_EACH (kind, kinds)
        if (kind->count > SHOWN_OF_A_KIND)
            re2d_put_format(&out, "... and %d more [%s]; --json lists them all\n",
                            kind->count - SHOWN_OF_A_KIND, re2d_code_name(kind->code));
    if (!run->diags.errors && !cli_may_write(run))
        re2d_put_text(&out, "re2dbake: failed, because --strict makes warnings errors\n");
    (void)fputs(re2d_buffer_text(&out), stderr);
    (void)fflush(stderr);
}

static void write_diagnostic(re2d_writer *w, const re2d_diag *diag)
{
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "severity", re2d_severity_name(diag->severity));
    re2d_write_text(w, "code", re2d_code_name(diag->code));
    re2d_write_text(w, "message", diag->message);
    re2d_write_text(w, "file", diag->file);
    re2d_write_double(w, "line", diag->line ? (double)diag->line : NAN);
    re2d_write_double(w, "column", diag->line ? (double)diag->column : NAN);
    re2d_write_text(w, "pointer", diag->pointer);
    re2d_write_text(w, "hint", diag->hint);
    re2d_end_object(w);
}

static void print_json(cli_run *run, bool ok)
{
    re2d_writer w = {.out.pool = &run->pool};
    re2d_begin_object(&w, NULL);
    re2d_write_bool(&w, "ok", ok);
    re2d_begin_array(&w, "diagnostics");
    RE2D_EACH (diag, run->diags.list)
        write_diagnostic(&w, diag);
    re2d_end_array(&w);
    if (run->results.out.size)
        re2d_write_raw(&w, NULL, re2d_buffer_text(&run->results.out));
    re2d_end_object(&w);
    (void)puts(re2d_buffer_text(&w.out));
}

/* Then a word for people would spoil the file. */
static bool wrote_to_stdout(const cli_run *run)
{
    RE2D_EACH (output, run->outputs)
        if (re2d_same_file(*output, "/dev/stdout"))
            return true;
    return false;
}

int32_t cli_finish(cli_run *run)
{
    cli_settle_advice(run);
    const int32_t code = cli_exit_code(run);
    const bool answers = run->answers || cli_commands[run->args.command].answers;
    cli_progress(run, NULL);
    if (cli_has(run, CLI_OPT_JSON)) {
        print_json(run, code == CLI_OK);
        return code;
    }
    print_diagnostics(run);
    if (answers || (!cli_has(run, CLI_OPT_QUIET) && !wrote_to_stdout(run)))
        (void)fputs(re2d_buffer_text(&run->text), stdout);
    return code;
}

void cli_progress(const cli_run *run, const char *text)
{
    if (cli_has(run, CLI_OPT_QUIET) || !re2d_os_is_terminal(RE2D_OS_STDERR))
        return;
    re2d_pool pool = {0};
    (void)fprintf(stderr, "\r\033[K%.76s", text ? cli_printable(&pool, text) : "");
    (void)fflush(stderr);
    re2d_pool_free(&pool);
}
