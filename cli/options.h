/* The one table of commands and options, from which parsing, help and project settings come. */
#ifndef RE2D_CLI_OPTIONS_H
#define RE2D_CLI_OPTIONS_H

#include "base/diag.h"

typedef enum {
    CLI_BAKE,
    CLI_CHECK,
    CLI_INFO,
    CLI_RENDER,
    CLI_QUERY,
    CLI_BINDINGS,
    CLI_COMPARE,
    CLI_INIT,
    CLI_BUILD,
    CLI_TEST,
    CLI_LANDSCAPE,
    CLI_GENERATE,
    CLI_COMMANDS
} cli_command;

typedef struct {
    const char *name;
    const char *operands;
    int32_t fewest;
    int32_t most;
    const char *summary;
    const char *details;
} cli_command_info;

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its placeholder; NULL for a switch; "a|b" lists all that it may be */
    uint32_t commands; /* a bit for each that takes it, and CLI_COMMANDS's if all do */
    const char *help;
    const char *recipe_key; /* the member of a recipe that it sets, such as "sun/size"; or NULL */
} cli_option;

extern const cli_command_info cli_commands[CLI_COMMANDS];
/* Ends in an option with no name. */
extern const cli_option cli_options[];

typedef struct {
    const cli_option *option;
    const char *value;
} cli_setting;

typedef struct {
    cli_command command;
    re2d_texts operands;
    RE2D_LIST(cli_setting) settings;
} cli_args;

/* NULL if that command has no such option. */
const cli_option *cli_find_option(cli_command command, const char *name);
/* Adds a setting, if its value is one that the option allows. */
bool cli_set(re2d_pool *pool, cli_args *args, const cli_option *option, const char *value,
             re2d_diags *diags);
/* `words` follow the command's name. */
bool cli_parse(re2d_pool *pool, cli_args *args, char **words, int32_t count, re2d_diags *diags);
/* The last value given, "" for a switch, or NULL. */
const char *cli_value(const cli_args *args, const char *name);
/* For one command, or with CLI_COMMANDS for all. */
void cli_print_help(cli_command command);

#endif
