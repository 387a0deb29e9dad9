/* What `build` and `test` share: which items a command line asks for, and telling of them. */
#ifndef RE2D_CLI_PROJECT_SELECTION_H
#define RE2D_CLI_PROJECT_SELECTION_H

#include "cli/project/project.h"

typedef struct {
    const char *project; /* NULL for the one here */
    re2d_texts names;    /* none for every item */
} cli_request;

/* Splits the operands into [PROJECT] [NAME...]. */
cli_request cli_read_request(const cli_run *run);
/* Loads the project and asks for the items that the names select, with the bakes and checks that
   those need. `pictures` is the kind to draw. Free the project whatever the result. */
bool cli_load_selection(cli_run *run, const cli_request *request, cli_item_kind pictures,
                        cli_project *project);

/* --list: the items asked for; of a test, only the goldens. Nothing is made. */
void cli_list_items(cli_run *run, cli_project *project, cli_item_kind pictures);
/* What became of each item with an output, with --explain why, and what was removed. */
void cli_report_items(cli_run *run, const cli_project *project, const re2d_texts *removed);
/* Adds "checks" to the results, if there were any. */
void cli_report_checks(cli_run *run, const cli_project *project);

#endif
