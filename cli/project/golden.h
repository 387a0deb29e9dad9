/* The outcome of one golden image, and the reports made of them. */
#ifndef RE2D_CLI_PROJECT_GOLDEN_H
#define RE2D_CLI_PROJECT_GOLDEN_H

#include "cli/project/project.h"

typedef enum {
    CLI_PASSED,
    CLI_CHANGED,
    CLI_MISSING,
    CLI_UPDATED,
    CLI_ERRED,
    CLI_VERDICTS
} cli_verdict;

/* Also of a failed bake or check, and of a run that fails for a reason of its own. */
typedef struct {
    const cli_item *item; /* NULL for the run */
    const char *name;
    const char *source;
    const char *golden; /* its path; NULL unless the item is a golden */
    cli_verdict verdict;
    const char *message;
    re2d_difference difference;
    re2d_texts under; /* what lies under the changed pixels, most first */
    /* As PNG, unless it passed. One that there is not is empty. */
    re2d_bytes expected;
    re2d_bytes actual;
    re2d_bytes diff;
} cli_outcome;

typedef RE2D_LIST(cli_outcome) cli_outcomes;

const char *cli_verdict_name(cli_verdict verdict);
/* Names the surfaces, or the part of the landscape, under the pixels that differ. */
re2d_texts cli_name_changes(re2d_pool *pool, const cli_project *project, const cli_item *item,
                            const re2d_image *expected, const re2d_image *actual);
/* Whether --update may write there; reports it if not. `inputs` starts zeroed, and keeps what one
   call learns for the next. */
bool cli_may_update_golden(cli_run *run, cli_project *project, const cli_outcome *outcome,
                           re2d_table *inputs);
/* Warns of the golden images that no scene makes, or with --prune removes and returns them. */
re2d_texts cli_handle_orphans(cli_run *run, cli_project *project);
re2d_bytes cli_junit_report(re2d_pool *pool, const cli_outcomes *outcomes);
re2d_bytes cli_html_report(re2d_pool *pool, const cli_outcomes *outcomes);

#endif
