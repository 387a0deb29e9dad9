/* The table of options, and the parsing of words into typed settings. */
#include "cli/options.h"

#include "base/image.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/heightmap/heightmap_file.h"
#include "lib/asset.h"
#include "lib/path.h"
#include "lib/world/world_file.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>

/* Shorthands for the rows: commands, */
#define ON(command) (1U << CLI_##command)
#define EVERY_COMMAND CLI_EVERY_COMMAND
#define READ_WORLDS                                                                                \
    (ON(BAKE) | ON(CHECK) | ON(INFO) | ON(RENDER) | ON(QUERY) | ON(BINDINGS) | ON(EXPORT) |        \
     ON(COMPARE))
#define DRAW (ON(RENDER) | ON(QUERY))
#define BAKE_LAND (ON(BAKE) | ON(CHECK))
#define READ_HEIGHTS (BAKE_LAND | ON(INFO))

/* kinds of input, */
#define FOR(kind) (1U << RE2D_ASSET_##kind)
#define ANY_INPUT CLI_ANY_INPUT
#define WORLDS (FOR(WORLD) | FOR(SCENE) | FOR(LIGHT_TABLES))
#define HEIGHTS (FOR(HEIGHTMAP) | FOR(RECIPE) | FOR(LAND_SCENE))
#define LANDSCAPES (HEIGHTS | FOR(LAND_FOLDER))
#define PICTURES FOR(HEIGHTMAP)

/* and types. */
#define SWITCH .type = CLI_SWITCH
#define TEXT(word) .type = CLI_TEXT, .placeholder = (word)
#define PATH(word) .type = CLI_PATH, .placeholder = (word)
#define PICTURE_PATH .type = CLI_PICTURE_PATH, .placeholder = "OUT.png"
#define CHOICE(words) .type = CLI_CHOICE, .choices = (words)
#define NUMERIC(kind, word, n, ...)                                                                \
    .type = (kind), .placeholder = (word), .count = (n), .limits = {__VA_ARGS__}
#define INTEGERS(word, n, low, high) NUMERIC(CLI_INTEGERS, word, n, low, high, false)
#define INTEGER(word, low, high) INTEGERS(word, 1, low, high)
#define NUMBERS(word, n, low, high) NUMERIC(CLI_NUMBERS, word, n, low, high, false)
#define NUMBER(word, low, high) NUMBERS(word, 1, low, high)
#define POSITIVE(word, high) NUMERIC(CLI_NUMBERS, word, 1, 0, high, true)
#define NUMBER_OR_PERCENT(word, low, high) NUMERIC(CLI_NUMBER_OR_PERCENT, word, 1, low, high, false)
#define NAME_OR_NUMBERS(word) .type = CLI_NAME_OR_NUMBERS, .placeholder = (word)

#define OPTION_ROW(id, ...) {__VA_ARGS__},

const cli_option cli_options[CLI_OPTIONS] = {CLI_OPTION_LIST(OPTION_ROW)};

const char *cli_placeholder(re2d_pool *pool, const cli_option *option)
{
    if (option->type != CLI_CHOICE)
        return option->placeholder ? option->placeholder : "";
    re2d_buffer out = {.pool = pool};
    for (const char *const *choice = option->choices; *choice; choice++)
        re2d_put_format(&out, "%s%s", out.size ? "|" : "", *choice);
    return re2d_buffer_text(&out);
}

const char *cli_describe_fault(re2d_pool *pool, const cli_setting *setting)
{
    const cli_option *option = &cli_options[setting->id];
    const re2d_limits *limits = &option->limits;
    const char *each = option->count > 1 ? "each " : "";
    const char *number = option->type == CLI_INTEGERS ? "a whole number" : "a number";
    const char *range = "";
    if (limits->high < DBL_MAX)
        range = re2d_format(
            pool, limits->above_low ? " above %.10g and up to %.10g" : " from %.10g to %.10g",
            limits->low, limits->high);
    if (option->type == CLI_NUMBER_OR_PERCENT)
        range = " or from 0% to 100%";
    return re2d_format(pool, "--%s takes %s, %s%s%s, not \"%s\"", option->name, option->placeholder,
                       each, number, range, setting->text);
}

int32_t cli_split_numbers(const char *text, double *values, int32_t most)
{
    for (int32_t count = 0; count < most;) {
        /* Copied out first, or strtod would read the 0x64 of a size as hexadecimal. */
        char token[64] = {0};
        const size_t length = strcspn(text, ",xX");
        char *end = token;
        memcpy(token, text, RE2D_MIN(length, sizeof token - 1));
        values[count] = re2d_read_number(token, &end);
        if (length == 0 || (size_t)(end - token) != length || !isfinite(values[count++]))
            return 0;
        if (!text[length])
            return count;
        text += length + 1;
    }
    return 0;
}

static bool parse_numbers(const cli_option *option, cli_setting *setting)
{
    const re2d_limits *limits = &option->limits;
    setting->count = cli_split_numbers(setting->text, setting->numbers, option->count);
    for (int32_t i = 0; i < setting->count; i++) {
        const double value = setting->numbers[i];
        if (value < limits->low || value > limits->high ||
            (limits->above_low && value == limits->low) ||
            (option->type == CLI_INTEGERS && value != floor(value)))
            return false;
    }
    return setting->count == option->count;
}

static bool parse_percent(cli_setting *setting)
{
    char *end = NULL;
    const double value = re2d_read_number(setting->text, &end);
    setting->numbers[0] = value;
    setting->count = 1;
    setting->is_percent = true;
    return end != setting->text && (re2d_same(end, "%") || re2d_same(end, " %")) && value >= 0 &&
           value <= 100;
}

/* Returns whether the text is a value of the option. */
static bool parse_value(const cli_option *option, cli_setting *setting)
{
    switch (option->type) {
    case CLI_CHOICE:
        setting->choice = re2d_word_index(setting->text, option->choices);
        return setting->choice >= 0;
    case CLI_INTEGERS:
    case CLI_NUMBERS:
        return parse_numbers(option, setting);
    case CLI_NUMBER_OR_PERCENT:
        return parse_numbers(option, setting) || parse_percent(setting);
    case CLI_NAME_OR_NUMBERS:
        setting->count = cli_split_numbers(setting->text, setting->numbers, CLI_MOST_NUMBERS);
        return true;
    default:
        return true;
    }
}

bool cli_set(re2d_pool *pool, cli_args *args, cli_option_id id, const char *text, re2d_diags *diags)
{
    const cli_option *option = &cli_options[id];
    if (option->type == CLI_SWITCH && text)
        return re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "--%s takes no value", option->name);
    if (option->type != CLI_SWITCH && (!text || !text[0]))
        return re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "--%s needs a value: %s",
                           option->name, cli_placeholder(pool, option));
    cli_setting setting = {.id = id, .text = text ? text : ""};
    if (option->type == CLI_PATH || option->type == CLI_PICTURE_PATH)
        setting.text = re2d_path_typed(pool, text);
    setting.is_wrong = !parse_value(option, &setting);
    if (setting.is_wrong && option->type == CLI_CHOICE)
        return re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "--%s takes %s, not \"%s\"",
                           option->name, cli_placeholder(pool, option), text);
    RE2D_PUSH(pool, args->settings, setting);
    return true;
}

/* CLI_OPTIONS, which is reported, if the command has no such option. */
static cli_option_id find_option(re2d_pool *pool, cli_command command, const char *name,
                                 re2d_diags *diags)
{
    re2d_texts names = {0};
    for (cli_option_id id = 0; id < CLI_OPTIONS; id++) {
        if (!cli_takes(command, &cli_options[id]))
            continue;
        if (re2d_same(cli_options[id].name, name))
            return id;
        RE2D_PUSH(pool, names, re2d_format(pool, "--%s", cli_options[id].name));
    }
    re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "%s has no option --%s",
                cli_commands[command].name, name);
    re2d_hint(diags, "see \"re2dbake %s --help\"", cli_commands[command].name);
    re2d_suggest(diags, re2d_format(pool, "--%s", name), names.at, names.count);
    return CLI_OPTIONS;
}

/* A negative number is an operand. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((uint8_t)word[1]);
}

static const char *option_name(re2d_pool *pool, const char *word)
{
    static const struct {
        const char *word;
        cli_option_id id;
    } shorts[] = {{"-o", CLI_OPT_OUTPUT}, {"-h", CLI_OPT_HELP}, {"-q", CLI_OPT_QUIET}};

    const char *name = re2d_text_n(pool, word, strcspn(word, "="));
    for (int32_t i = 0; i < RE2D_COUNT(shorts); i++)
        if (re2d_same(name, shorts[i].word))
            return cli_options[shorts[i].id].name;
    return name + strspn(name, "-");
}

bool cli_parse(re2d_pool *pool, cli_args *args, char **words, int32_t count, re2d_diags *diags)
{
    bool only_operands = false;
    for (int32_t i = 0; i < count; i++) {
        if (only_operands || !is_option(words[i])) {
            RE2D_PUSH(pool, args->operands, re2d_path_typed(pool, words[i]));
            continue;
        }
        only_operands = re2d_same(words[i], "--");
        if (only_operands)
            continue;
        const cli_option_id id =
            find_option(pool, args->command, option_name(pool, words[i]), diags);
        if (id == CLI_OPTIONS)
            continue;
        const char *equals = strchr(words[i], '=');
        const char *value = equals ? equals + 1 : NULL;
        if (cli_options[id].type != CLI_SWITCH && !value && i + 1 < count &&
            !is_option(words[i + 1]))
            value = words[++i];
        cli_set(pool, args, id, value, diags);
    }
    const cli_command_info *info = &cli_commands[args->command];
    if (!diags->errors && !cli_find_setting(args, CLI_OPT_HELP) &&
        (args->operands.count < info->fewest || args->operands.count > info->most)) {
        re2d_report(diags, RE2D_D_USAGE, RE2D_NOWHERE, "too %s arguments",
                    args->operands.count < info->fewest ? "few" : "many");
        re2d_hint(diags, "re2dbake %s %s", info->name, info->operands);
    }
    return !diags->errors;
}

cli_setting *cli_find_setting(const cli_args *args, cli_option_id id)
{
    for (int32_t i = args->settings.count - 1; i >= 0; i--)
        if (args->settings.at[i].id == id)
            return &args->settings.at[i];
    return NULL;
}

bool cli_is_in_force(const cli_args *args, const cli_setting *setting)
{
    return !setting->is_dropped &&
           (cli_options[setting->id].repeats || cli_find_setting(args, setting->id) == setting);
}
