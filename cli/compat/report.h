/* The report of the engine's compiler: one line of JSON. */
#ifndef RE2D_CLI_COMPAT_REPORT_H
#define RE2D_CLI_COMPAT_REPORT_H

#include "lib/world/world_file.h"

typedef struct {
    const char *source;
    const char *output; /* NULL unless written */
    const char *world;  /* the output's text; NULL after a failure */
    bool renderer;
    bool pvs;
    double load_ms;
    double compile_ms;
    double region_ms; /* here, the time for the warnings */
    re2d_world_file *file;
    re2d_diags *diags;
} cli_compat_result;

void cli_write_compat_report(re2d_writer *w, const cli_compat_result *result);
/* For a run that never got to a map. */
void cli_write_compat_fatal(re2d_writer *w, const char *code, const char *message,
                            const char *asset);

#endif
