/* What a command's options may name as an output: nothing, an empty file, a device or pipe, or a
   file of the same kind that re2dbake wrote. Bakes and folders are guarded where they are saved. */
#ifndef RE2D_CLI_OUTPUTS_H
#define RE2D_CLI_OUTPUTS_H

#include "cli/run.h"

/* Reports each output that has a misleading name or would cost somebody a file, and drops its
   option. Returns whether there was none. */
bool cli_guard_outputs(cli_run *run);

#endif
