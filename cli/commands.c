/* The table of commands, and what is done around each. */
#include "cli/commands.h"

#include "cli/depfile.h"
#include "cli/outputs.h"

#define COMMAND_ROW(id, function, ...) {.carry_out = function, __VA_ARGS__},

const cli_command_info cli_commands[CLI_COMMANDS] = {CLI_COMMAND_LIST(COMMAND_ROW)};

void cli_carry_out(cli_run *run)
{
    /* A test goes on, so that its other report does not stay as the last run left it. */
    if (run->diags.errors || (!cli_guard_outputs(run) && run->args.command != CLI_TEST))
        return;
    cli_commands[run->args.command].carry_out(run);
    cli_note_unused_options(run);
    cli_write_depfile(run);
}
