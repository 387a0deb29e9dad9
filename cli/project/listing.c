/* Tells of a project's items: what there is to make, what was made, and why. */
#include "cli/project/make.h"
#include "cli/project/selection.h"

static const char *const state_names[CLI_ITEM_STATES] = {[CLI_STALE] = "stale",
                                                         [CLI_UP_TO_DATE] = "unchanged",
                                                         [CLI_MADE] = "built",
                                                         [CLI_BROKEN] = "failed"};

static void write_item(cli_run *run, const cli_item *item)
{
    re2d_writer *w = &run->results;
    re2d_begin_object(w, NULL);
    re2d_write_text(w, "source", item->source);
    re2d_write_text(w, "output", item->output);
    re2d_write_text(w, "status", state_names[item->state]);
    if (item->baked_light)
        re2d_write_bool(w, "bakedLight", true);
    if (cli_has(run, CLI_OPT_LIST))
        re2d_write_text(w, "name", item->name);
    if (cli_has(run, CLI_OPT_EXPLAIN))
        re2d_write_text(w, "reason", item->reason);
    re2d_end_object(w);
}

void cli_list_items(cli_run *run, cli_project *project, cli_item_kind pictures)
{
    cli_project_survey(run, project);
    run->answers = true;
    re2d_begin_array(&run->results, "items");
    RE2D_EACH (item, project->items) {
        if (item->state == CLI_NOT_ASKED || !item->output ||
            (pictures == CLI_ITEM_GOLDEN && item->kind != pictures))
            continue;
        write_item(run, item);
        if (cli_has(run, CLI_OPT_EXPLAIN))
            cli_say(run, "%s: %s", item->name, item->reason ? item->reason : "up to date");
        else
            cli_say(run, "%s", item->name);
    }
    re2d_end_array(&run->results);
}

void cli_report_items(cli_run *run, const cli_project *project, const re2d_texts *removed)
{
    RE2D_EACH (path, *removed)
        cli_say(run, "removed %s", *path);
    if (removed->count)
        re2d_write_texts(&run->results, "removed", removed);
    re2d_begin_array(&run->results, "items");
    RE2D_EACH (item, project->items) {
        if (item->state == CLI_NOT_ASKED || !item->output)
            continue;
        write_item(run, item);
        if (item->state == CLI_UP_TO_DATE)
            continue;
        if (cli_has(run, CLI_OPT_EXPLAIN))
            cli_say(run, "%s %s: %s", state_names[item->state], item->output, item->reason);
        else
            cli_say(run, "%s %s", state_names[item->state], item->output);
        if (item->baked_light)
            cli_say(run, "  baked the light of %s", item->source);
    }
    re2d_end_array(&run->results);
}

void cli_report_checks(cli_run *run, const cli_project *project)
{
    re2d_writer *w = &run->results;
    bool is_begun = false;
    RE2D_EACH (item, project->items) {
        if (item->kind != CLI_ITEM_CHECK || item->state == CLI_NOT_ASKED)
            continue;
        if (!is_begun)
            re2d_begin_array(w, "checks");
        is_begun = true;
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "source", item->source);
        re2d_write_text(w, "status", cli_is_sound(item) ? "passed" : "failed");
        re2d_end_object(w);
    }
    if (is_begun)
        re2d_end_array(w);
}
