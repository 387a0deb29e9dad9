/* One command being carried out. It gathers results and diagnostics; only cli_finish() prints, so
   a project can do many at once. */
#ifndef RE2D_CLI_RUN_H
#define RE2D_CLI_RUN_H

#include "base/text.h"
#include "cli/options.h"
#include "formats/scene/scene_file.h"

enum {
    CLI_OK,
    CLI_FAILED,
    CLI_USAGE,
    CLI_SYSTEM
};

/* Set up by cli_start(), and then kept in one place. */
typedef struct {
    re2d_pool pool;
    cli_args args;
    re2d_diags diags;
    re2d_writer results; /* members of the --json object */
    re2d_buffer text;    /* the same for people */
    re2d_texts outputs;  /* the files and folders written */
    re2d_world_finder finder;
} cli_run;

void cli_start(cli_run *run, cli_command command);
/* Prints, and returns the exit code. */
int32_t cli_finish(cli_run *run);
void cli_end(cli_run *run);
/* Whether to go on and write: nothing has failed, and with --strict nothing has warned. */
bool cli_may_write(const cli_run *run);
/* Adds a line for people. Control characters in it are shown as escapes. */
void cli_say(cli_run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds the results so far as lines for people. */
void cli_say_results(cli_run *run);
void cli_wrote(cli_run *run, const char *path);
/* Text that is safe on a terminal, and valid UTF-8. */
const char *cli_printable(re2d_pool *pool, const char *text);
/* As the terminal shows it, without colour. */
void cli_put_diagnostic(re2d_buffer *out, const re2d_diag *diag, bool color);
/* A line that the next overwrites, only on a terminal; NULL clears it. */
void cli_progress(const cli_run *run, const char *text);
double cli_now_ms(void);

static inline bool cli_has(const cli_run *run, const char *name)
{
    return cli_value(&run->args, name) != NULL;
}

/* Numbers parted by commas or an x. Returns how many, or 0 unless that is all there is. */
int32_t cli_split_numbers(const char *text, double *values, int32_t most);
/* False if the option is absent, or wrong, which is reported. */
bool cli_numbers(cli_run *run, const char *name, int32_t count, re2d_limits limits, bool whole,
                 double *values);
int32_t cli_int(cli_run *run, const char *name, re2d_limits limits, int32_t fallback);
bool cli_usage(cli_run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Carries out the command that `args` hold. */
void cli_carry_out(cli_run *run);
/* The commands. */
void cli_bake(cli_run *run);
void cli_check(cli_run *run);
void cli_info(cli_run *run);
void cli_render(cli_run *run);
void cli_query(cli_run *run);
void cli_bindings(cli_run *run);
void cli_compare(cli_run *run);
void cli_init(cli_run *run);
void cli_build(cli_run *run);
void cli_test(cli_run *run);
void cli_landscape(cli_run *run);
void cli_generate(cli_run *run);
/* world-compile, or without `write` world-info. Returns the exit code. */
int32_t cli_old_compiler(char **words, int32_t count, bool write);

#endif
