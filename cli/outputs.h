/* What a command's options may name as an output: nothing, an empty file, a device or pipe, or a
   file of the same kind that re2dbake wrote. Bakes and folders are guarded where they are saved. */
#ifndef RE2D_CLI_OUTPUTS_H
#define RE2D_CLI_OUTPUTS_H

#include "cli/run.h"

/* Reports each output that has a misleading name, shares it with another, or would cost somebody a
   file, and drops its option. Returns whether there was none. */
bool cli_guard_outputs(cli_run *run);
/* For an output that is written after others, whose names may not have been known at the start.
   False, having said so, if its place is taken by now. */
bool cli_guard_late_output(cli_run *run, cli_option_id id);
/* Whether it is a PNG as we encode our pictures. */
bool cli_is_our_picture(const char *path);
/* Reports a file that is not known to be a picture of ours. */
bool cli_may_replace_picture(cli_run *run, const char *path);

#endif
