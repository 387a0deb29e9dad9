/* Bringing a project's items up to date. The rule: the outputs, the diagnostics and the exit code
   are those of a run with no output folder, but that a failed item leaves its last good output. */
#ifndef RE2D_CLI_PROJECT_MAKE_H
#define RE2D_CLI_PROJECT_MAKE_H

#include "cli/project/project.h"

/* Makes the stale among the items that were asked for, adds every one's diagnostics to the run,
   and removes the outputs of items that are gone. Returns the paths removed. */
re2d_texts cli_project_make(cli_run *run, cli_project *project);
/* The same with no cache, for items that write nothing. */
void cli_project_make_afresh(cli_run *run, cli_project *project);
/* Only finds which are stale, and why. */
void cli_project_survey(cli_run *run, cli_project *project);

/* An item's command, set up to read the project's bakes. Keep it in one place. */
typedef struct {
    cli_run run;
    const cli_project *project;
    const cli_item *item;
    RE2D_LIST(cli_lookup) lookups;
    bool baked_light;
} cli_item_run;

/* End it with cli_end(). */
void cli_start_item(cli_item_run *job, const cli_project *project, const cli_item *item);

#endif
