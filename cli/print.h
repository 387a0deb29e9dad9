/* All that a command prints. */
#ifndef RE2D_CLI_PRINT_H
#define RE2D_CLI_PRINT_H

#include "cli/run.h"

/* Prints the diagnostics and the results, and returns the exit code. */
int32_t cli_finish(cli_run *run);
/* Adds the results so far as lines for people. */
void cli_say_results(cli_run *run);
/* Text that is safe on a terminal, and valid UTF-8. */
const char *cli_printable(re2d_pool *pool, const char *text);
/* As the terminal shows it. */
void cli_put_diagnostic(re2d_buffer *out, const re2d_diag *diag, bool color);
/* A line that the next overwrites, only on a terminal; NULL clears it. */
void cli_progress(const cli_run *run, const char *text);

#endif
