/* `generate`: the man page and the shells' completions, from the table that --help prints. */
#include "base/text.h"
#include "cli/run.h"
#include "render/frame.h"
#include "render/land/view.h"

#define EACH_OPTION(option, command)                                                               \
    for (const cli_option *option = cli_options; option < cli_options + CLI_OPTIONS; option++)     \
        if (cli_takes(command, option))

#define COMPATIBLE_COMMANDS "world-compile world-info"

/* Writes each of `special` with a backslash before it. */
static const char *escaped(re2d_pool *pool, const char *text, const char *special)
{
    re2d_buffer out = {.pool = pool};
    for (; *text; text++) {
        if (strchr(special, *text))
            re2d_put_text(&out, "\\");
        re2d_put(&out, text, 1);
    }
    return re2d_buffer_text(&out);
}

static void put_words(re2d_buffer *out, const char *const *words)
{
    for (; *words; words++)
        re2d_put_format(out, "%s ", *words);
}

/* What an option's value may be, parted by spaces; empty if it is free. */
static const char *choices_of(re2d_pool *pool, const cli_option *option)
{
    re2d_buffer out = {.pool = pool};
    if (option == &cli_options[CLI_OPT_VIEW]) {
        put_words(&out, re2d_view_names);
        put_words(&out, re2d_land_view_names + 1);
        re2d_put_text(&out, "all");
    }
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        re2d_put_format(&out, "%s%s", out.size ? " " : "", *choice);
    return re2d_buffer_text(&out);
}

static bool takes_path(const cli_option *option)
{
    return option->type == CLI_PATH || option->type == CLI_PICTURE_PATH;
}

static void put_man_options(re2d_buffer *out, cli_command command)
{
    re2d_pool *pool = out->pool;
    EACH_OPTION (option, command)
        if (command == CLI_COMMANDS || option->commands != CLI_EVERY_COMMAND)
            re2d_put_format(out, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n%s\n",
                            escaped(pool, option->name, "-"),
                            escaped(pool, cli_placeholder(pool, option), "-"),
                            escaped(pool, option->help, "-"));
}

static void put_man(re2d_buffer *out)
{
    re2d_put_text(out,
                  ".TH RE2DBAKE 1 \"\" \"re2dbake " RE2D_VERSION "\"\n"
                  ".SH NAME\nre2dbake \\- bake and draw worlds and landscapes for the Re2D engine\n"
                  ".SH SYNOPSIS\n.B re2dbake\n.I COMMAND\n[\\fIOPTION\\fR...]\n.SH COMMANDS\n");
    for (cli_command i = 0; i < CLI_COMMANDS; i++) {
        const cli_command_info *info = &cli_commands[i];
        re2d_put_format(out, ".SS %s %s\n%s\n", info->name, escaped(out->pool, info->operands, "-"),
                        info->summary);
        if (info->details)
            re2d_put_format(out, ".PP\n.nf\n%s.fi\n", escaped(out->pool, info->details, "-"));
        put_man_options(out, i);
    }
    re2d_put_text(out, ".SS world\\-compile, world\\-info\nthe engine compiler's command line and "
                       "report\n.SH OPTIONS\nEvery command takes these.\n");
    put_man_options(out, CLI_COMMANDS);
    re2d_put_text(out, ".SH EXIT STATUS\n.TP\n0\ndone, perhaps with warnings\n"
                       ".TP\n1\nthe input is wrong, a check failed, or the compared things differ\n"
                       ".TP\n2\nthe command line is wrong\n"
                       ".TP\n3\na file could not be read or written, or memory ran out\n");
}

static void put_bash_command(re2d_buffer *out, cli_command command)
{
    re2d_buffer flags = {.pool = out->pool};
    const char *name = cli_commands[command].name;
    if (cli_commands[command].actions)
        re2d_put_format(out, "    %s:%s:) words='%s' ;;\n", name, name,
                        cli_commands[command].actions);
    EACH_OPTION (option, command) {
        const char *choices = choices_of(out->pool, option);
        re2d_put_format(&flags, "--%s ", option->name);
        if (choices[0])
            re2d_put_format(out, "    %s:--%s:) words='%s' ;;\n", name, option->name, choices);
    }
    re2d_put_format(out, "    %s:*:-) words='%s' ;;\n", name, re2d_buffer_text(&flags));
}

static void put_bash(re2d_buffer *out)
{
    re2d_put_text(out, "_re2dbake() {\n"
                       "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - "
                       "1]} words='' dash=''\n"
                       "    [[ $word != -* ]] || dash=-\n"
                       "    case ${COMP_WORDS[1]}:$before:$dash in\n");
    for (cli_command i = 0; i < CLI_COMMANDS; i++)
        put_bash_command(out, i);
    re2d_put_text(out, "    esac\n    ((COMP_CWORD > 1)) || words='");
    for (cli_command i = 0; i < CLI_COMMANDS; i++)
        re2d_put_format(out, "%s ", cli_commands[i].name);
    re2d_put_text(out, COMPATIBLE_COMMANDS
                  " --help --version'\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                  "}\ncomplete -o default -F _re2dbake re2dbake\n");
}

static void put_zsh_command(re2d_buffer *out, cli_command command)
{
    re2d_pool *pool = out->pool;
    re2d_put_format(out, "%s) _arguments \\\n", cli_commands[command].name);
    EACH_OPTION (option, command) {
        const char *choices = choices_of(pool, option);
        re2d_put_format(out, "    \"*--%s%s[%s]", option->name,
                        option->type != CLI_SWITCH ? "=" : "", escaped(pool, option->help, "\""));
        if (choices[0])
            re2d_put_format(out, ":value:(%s)", choices);
        else if (option->type != CLI_SWITCH)
            re2d_put_format(out, ":%s:%s", option->placeholder,
                            takes_path(option) ? "_files" : " ");
        re2d_put_text(out, "\" \\\n");
    }
    if (cli_commands[command].actions)
        re2d_put_format(out, "    '1:action:(%s)' \\\n", cli_commands[command].actions);
    re2d_put_text(out, "    '*:file:_files' ;;\n");
}

static void put_zsh(re2d_buffer *out)
{
    re2d_put_text(out, "#compdef re2dbake\nif ((CURRENT == 2)); then\n    local -a names=(\n");
    for (cli_command i = 0; i < CLI_COMMANDS; i++)
        re2d_put_format(out, "        \"%s:%s\"\n", cli_commands[i].name, cli_commands[i].summary);
    re2d_put_text(out, "        " COMPATIBLE_COMMANDS
                       ")\n    _describe command names\n    return\nfi\nshift "
                       "words\n((CURRENT--))\ncase $words[1] in\n");
    for (cli_command i = 0; i < CLI_COMMANDS; i++)
        put_zsh_command(out, i);
    re2d_put_text(out, "*) _files ;;\nesac\n");
}

static void put_fish(re2d_buffer *out)
{
    re2d_pool *pool = out->pool;
    const char *first = "complete -c re2dbake -f -n __fish_use_subcommand -a";
    re2d_put_format(out, "%s '" COMPATIBLE_COMMANDS "'\n", first);
    for (cli_command i = 0; i < CLI_COMMANDS; i++) {
        const char *within =
            re2d_format(pool, "complete -c re2dbake -n 'contains -- %s (commandline -opc)[2]'",
                        cli_commands[i].name);
        re2d_put_format(out, "%s %s -d \"%s\"\n", first, cli_commands[i].name,
                        cli_commands[i].summary);
        if (cli_commands[i].actions)
            re2d_put_format(out, "%s -n 'test (count (commandline -opc)) = 2' -f -a '%s'\n", within,
                            cli_commands[i].actions);
        EACH_OPTION (option, i) {
            re2d_put_format(out, "%s -l %s -d \"%s\"", within, option->name,
                            escaped(pool, option->help, "\""));
            if (option->type != CLI_SWITCH)
                re2d_put_format(out, takes_path(option) ? " -r" : " -x -a '%s'",
                                choices_of(pool, option));
            re2d_put_text(out, "\n");
        }
    }
}

void cli_generate(cli_run *run)
{
    static void (*const writers[])(re2d_buffer *) = {put_man, put_bash, put_zsh, put_fish};
    const int32_t index =
        re2d_word_index(run->args.operands.at[0], RE2D_WORDS("man", "bash", "zsh", "fish"));
    if (index < 0) {
        cli_usage(run, "generate takes man, bash, zsh or fish");
        return;
    }
    writers[index](&run->text);
    re2d_write_text(&run->results, "text", re2d_buffer_text(&run->text));
}
