/* One command being carried out. It gathers results and diagnostics; only cli_finish() prints, so
   a project can do many at once. */
#ifndef RE2D_CLI_RUN_H
#define RE2D_CLI_RUN_H

#include "base/text.h"
#include "cli/options.h"
#include "lib/output.h"
#include "lib/scene/scene_file.h"

enum {
    CLI_OK,
    CLI_FAILED,
    CLI_USAGE,
    CLI_SYSTEM
};

/* Set up by cli_start(), and then kept in one place. */
struct cli_run {
    re2d_pool pool;
    cli_args args;
    re2d_diags diags;
    re2d_files files;
    re2d_writer results; /* members of the --json object */
    re2d_buffer text;    /* the same for people */
    re2d_texts outputs;  /* the files and folders written */
    re2d_world_finder finder;
    /* If set, it stands in for re2d_bake_light(). */
    bool (*find_light)(cli_run *run, const re2d_scene_file *file,
                       const re2d_light_settings *settings, re2d_lightmap *map);
    bool answers;      /* its text is its result, which --quiet keeps */
    bool is_item;      /* of a project */
    bool advice_warns; /* a project has "check" */
};

void cli_start(cli_run *run, cli_command command);
void cli_end(cli_run *run);
/* Whether to go on and write: nothing has failed, and with --strict nothing has warned. */
bool cli_may_write(const cli_run *run);
bool cli_is_warning(const re2d_diag *diag, bool advice_warns);
/* Turns advice into warnings, if the run asks for that. */
void cli_settle_advice(cli_run *run);
int32_t cli_exit_code(const cli_run *run);
/* Adds a line for people. Control characters in it are shown as escapes. */
void cli_say(cli_run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cli_wrote(cli_run *run, const char *path);
/* Reports a fault of the command line. Returns false. */
bool cli_usage(cli_run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));
double cli_now_ms(void);

/* Reading options. One that is absent gives the fallback, NULL or false. So does one whose value
   is wrong, which is then reported: read options before any long work, and check for errors. */
bool cli_has(const cli_run *run, cli_option_id id);
const char *cli_text(const cli_run *run, cli_option_id id);
/* The place of the value among the option's choices. */
int32_t cli_choice(const cli_run *run, cli_option_id id, int32_t fallback);
bool cli_chose(const cli_run *run, cli_option_id id, const char *word);
int32_t cli_int(cli_run *run, cli_option_id id, int32_t fallback);
double cli_number(cli_run *run, cli_option_id id, double fallback);
/* These fill as many values as the option has. */
bool cli_ints(cli_run *run, cli_option_id id, int32_t *values);
bool cli_numbers(cli_run *run, cli_option_id id, double *values);
const cli_setting *cli_get(cli_run *run, cli_option_id id);
/* For an option that repeats: its first setting after `last`, which is NULL at the start. */
const cli_setting *cli_next(cli_run *run, cli_option_id id, const cli_setting *last);

/* Drops the options that do not apply to this re2d_asset_kind, each with a note or an error. */
bool cli_fit_options(cli_run *run, int32_t kind, const char *path);
/* After a command: a note for each option that it had no use for. */
void cli_note_unused_options(cli_run *run);

#endif
