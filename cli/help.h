/* What --help prints. */
#ifndef RE2D_CLI_HELP_H
#define RE2D_CLI_HELP_H

#include "cli/commands.h"

/* For one command, or with CLI_COMMANDS for all. */
void cli_print_help(cli_command command);

#endif
