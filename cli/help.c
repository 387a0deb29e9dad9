/* What --help prints, from the tables of commands and options. */
#include "cli/help.h"

#include "cli/options.h"

#include <stdio.h>

void cli_print_help(cli_command command)
{
    if (command == CLI_COMMANDS) {
        printf("re2dbake bakes worlds and landscapes for the Re2D engine, and draws them.\n\n");
        for (int32_t i = 0; i < CLI_COMMANDS; i++)
            printf("  %-10s%-19s%s\n", cli_commands[i].name, cli_commands[i].operands,
                   cli_commands[i].summary);
        printf("  %-29s%s\n\n", "world-compile, world-info",
               "the engine compiler's command line and report");
        printf("\"re2dbake COMMAND --help\" lists a command's options; --version prints the "
               "version.\n");
    } else {
        const cli_command_info *info = &cli_commands[command];
        printf("re2dbake %s %s: %s\n%s%s\n", info->name, info->operands, info->summary,
               info->details ? "\n" : "", info->details ? info->details : "");
    }
    re2d_pool pool = {0};
    for (const cli_option *option = cli_options; option < cli_options + CLI_OPTIONS; option++)
        if (cli_takes(command, option))
            printf("  --%s %-*s %s\n", option->name, 33 - (int)strlen(option->name),
                   cli_placeholder(&pool, option), option->help);
    re2d_pool_free(&pool);
}
