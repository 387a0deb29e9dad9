/* --depfile: the files that a command read, as a rule for Make and Ninja. */
#ifndef RE2D_CLI_DEPFILE_H
#define RE2D_CLI_DEPFILE_H

#include "cli/run.h"

/* Does nothing unless it was asked for and the command wrote something. */
void cli_write_depfile(cli_run *run);

#endif
