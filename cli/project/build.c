/* `build`, once or on every save. */
#include "cli/print.h"
#include "cli/project/make.h"
#include "cli/project/selection.h"
#include "lib/os/system.h"

#include <stdio.h>

enum {
    POLL_MS = 100
};

static void report_totals(cli_run *run, const cli_project *project)
{
    int32_t counts[CLI_ITEM_STATES] = {0};
    RE2D_EACH (item, project->items) {
        if (item->output)
            counts[item->state]++;
        else if (item->state == CLI_BROKEN)
            cli_say(run, "failed the check of %s", item->source);
    }
    const re2d_named_int totals[] = {{"built", counts[CLI_MADE]},
                                     {"unchanged", counts[CLI_UP_TO_DATE]},
                                     {"failed", counts[CLI_BROKEN]}};
    re2d_write_named_ints(&run->results, totals, RE2D_COUNT(totals));
    cli_say(run, "%d built, %d unchanged, %d failed", counts[CLI_MADE], counts[CLI_UP_TO_DATE],
            counts[CLI_BROKEN]);
}

static void build_once(cli_run *run, const cli_request *request, cli_project *project)
{
    if (!cli_load_selection(run, request, CLI_ITEM_SCENE, project))
        return;
    if (cli_has(run, CLI_OPT_LIST)) {
        cli_list_items(run, project, CLI_ITEM_SCENE);
        return;
    }
    const re2d_texts removed = cli_project_make(run, project);
    cli_report_items(run, project, &removed);
    report_totals(run, project);
    cli_report_checks(run, project);
}

/* Of the project file and of the sources that it lists now, so that a new file is noticed too. */
static uint64_t listing_stamp(const cli_request *request)
{
    cli_run run;
    cli_project project;
    cli_start(&run, CLI_BUILD);
    cli_project_load(&run, request->project, &project);
    uint64_t stamp = re2d_file_stamp(run.files.inputs.at[0].path);
    RE2D_EACH (item, project.items)
        stamp = stamp * 31 + re2d_file_stamp(item->source) +
                re2d_checksum(item->name, strlen(item->name));
    cli_project_free(&project);
    cli_end(&run);
    return stamp;
}

static bool inputs_changed(cli_project *project)
{
    RE2D_EACH (item, project->items) {
        cli_record *record = cli_latest_record(item);
        if (item->state == CLI_NOT_ASKED || !record->key)
            continue;
        RE2D_EACH (input, record->inputs)
            if (!record->options || re2d_file_changed(input))
                return true;
    }
    return false;
}

/* Paths are polled, not files held open, so an editor that saves by renaming is seen like any. */
static void watch(const cli_run *parent, const cli_request *request)
{
    for (bool printing = true; printing;) {
        cli_run run;
        cli_project project;
        cli_start(&run, CLI_BUILD);
        run.args = parent->args;
        const uint64_t listing = listing_stamp(request);
        build_once(&run, request, &project);
        cli_say(&run, "watching for changes; Ctrl-C stops");
        cli_finish(&run);
        printing = fflush(stdout) == 0;
        do {
            re2d_os_sleep_ms(POLL_MS);
        } while (printing && !inputs_changed(&project) && listing_stamp(request) == listing);
        cli_project_free(&project);
        cli_end(&run);
    }
}

void cli_build(cli_run *run)
{
    const cli_request request = cli_read_request(run);
    cli_project project = {0};
    if (cli_has(run, CLI_OPT_WATCH) && !cli_has(run, CLI_OPT_LIST))
        watch(run, &request);
    else
        build_once(run, &request, &project);
    cli_project_free(&project);
}
