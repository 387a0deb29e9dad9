/* The commands, as made from the rows of command_list.h. */
#ifndef RE2D_CLI_COMMANDS_H
#define RE2D_CLI_COMMANDS_H

#include "cli/command_list.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct cli_run cli_run;

#define CLI_COMMAND_CONSTANT(id, ...) CLI_##id,

typedef enum {
    CLI_COMMAND_LIST(CLI_COMMAND_CONSTANT) CLI_COMMANDS
} cli_command;

typedef struct {
    void (*carry_out)(cli_run *run);
    const char *name;
    const char *operands;
    int32_t fewest;
    int32_t most;
    const char *summary;
    const char *details; /* more lines of help, or NULL */
    const char *actions; /* the words that the first operand may be; NULL if it is a path */
    bool answers;        /* what it prints is its result, which --quiet keeps */
} cli_command_info;

extern const cli_command_info cli_commands[CLI_COMMANDS];

#define CLI_DECLARE_COMMAND(id, function, ...) void function(cli_run *run);
CLI_COMMAND_LIST(CLI_DECLARE_COMMAND)

/* Carries out the command that the run's arguments hold, and writes its depfile. */
void cli_carry_out(cli_run *run);
/* world-compile, or without `write` world-info. Returns the exit code. */
int32_t cli_world_compile(char **words, int32_t count, bool write);

#endif
