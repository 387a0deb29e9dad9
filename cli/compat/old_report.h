/* The old compiler's report: one line of JSON. */
#ifndef RE2D_CLI_OLD_REPORT_H
#define RE2D_CLI_OLD_REPORT_H

#include "formats/world/world_file.h"

typedef struct {
    const char *source;
    const char *output; /* NULL unless written */
    const char *world;  /* the output's text; NULL after a failure */
    bool renderer;
    bool pvs;
    double ms[3]; /* loading, compiling, regions */
    re2d_world_file *file;
    re2d_diags *diags;
} cli_old_result;

void cli_write_old_report(re2d_writer *w, const cli_old_result *result);
/* For a run that never got to a map. */
void cli_write_old_fatal(re2d_writer *w, const char *code, const char *message, const char *asset);

#endif
