/* Options as typed values: their table, made from the rows of option_list.h, and the parsing of a
   command line. run.h has the calls that read a value. */
#ifndef RE2D_CLI_OPTIONS_H
#define RE2D_CLI_OPTIONS_H

#include "base/diag.h"
#include "cli/commands.h"
#include "cli/option_list.h"
#include "formats/json/fields.h"

#define CLI_OPTION_CONSTANT(id, ...) CLI_OPT_##id,

typedef enum {
    CLI_OPTION_LIST(CLI_OPTION_CONSTANT) CLI_OPTIONS
} cli_option_id;

typedef enum {
    CLI_SWITCH,
    CLI_TEXT,
    CLI_PATH,
    CLI_PICTURE_PATH, /* of a PNG to write */
    CLI_CHOICE,
    CLI_INTEGERS,
    CLI_NUMBERS,
    CLI_NUMBER_OR_PERCENT,
    CLI_NAME_OR_NUMBERS
} cli_option_type;

enum {
    CLI_MOST_NUMBERS = 6
};

#define CLI_EVERY_COMMAND UINT32_MAX
#define CLI_ANY_INPUT UINT32_MAX

typedef struct {
    const char *name;  /* without the dashes */
    uint32_t commands; /* a bit for each that takes it */
    uint32_t inputs;   /* a bit for each re2d_asset_kind that it applies to */
    const char *help;
    cli_option_type type;
    int32_t count;              /* of its numbers */
    const char *placeholder;    /* for its value, in help */
    const char *const *choices; /* ends in NULL */
    re2d_limits limits;         /* of each number */
    uint32_t refused_by; /* the commands for which another kind of input is an error, not a note */
    bool repeats;        /* every value counts, not only the last */
    bool per_run;        /* it is no key of a project */
} cli_option;

extern const cli_option cli_options[CLI_OPTIONS];

/* An option that was given, with its value. */
typedef struct {
    cli_option_id id;
    const char *text; /* as it was written; empty for a switch */
    double numbers[CLI_MOST_NUMBERS];
    int32_t count;
    int32_t choice;
    bool is_percent;
    bool is_wrong;  /* an error if the value is used, and a note if not */
    bool is_shared; /* given for many inputs at once, so it need not apply to this one */
    bool was_read;
    bool is_dropped; /* it does not apply, or its fault has been reported */
} cli_setting;

typedef struct {
    cli_command command;
    re2d_texts operands;
    RE2D_LIST(cli_setting) settings;
} cli_args;

static inline bool cli_takes(cli_command command, const cli_option *option)
{
    return option->commands >> command & 1;
}

/* "N", "cpu|gpu" or the like; empty for a switch. */
const char *cli_placeholder(re2d_pool *pool, const cli_option *option);
/* Says what the option takes, and that the setting is not that. */
const char *cli_describe_fault(re2d_pool *pool, const cli_setting *setting);
/* Numbers parted by commas or an x. Returns how many, or 0 unless that is all there is. */
int32_t cli_split_numbers(const char *text, double *values, int32_t most);
/* Parses `text`, which is NULL for a switch, and adds the setting. A missing value or an unknown
   choice is reported now; a wrong number only when it is used. */
bool cli_set(re2d_pool *pool, cli_args *args, cli_option_id id, const char *text,
             re2d_diags *diags);
/* `words` follow the command's name. */
bool cli_parse(re2d_pool *pool, cli_args *args, char **words, int32_t count, re2d_diags *diags);
/* The last setting of that option, right or wrong, or NULL. */
cli_setting *cli_find_setting(const cli_args *args, cli_option_id id);
/* False if it was dropped, or a later one replaces it. */
bool cli_is_in_force(const cli_args *args, const cli_setting *setting);

#endif
