/* Making a project's items, and `build`. */
#include "cli/codes.h"
#include "cli/print.h"
#include "cli/project/project.h"
#include "lib/path.h"

#include <omp.h>
#include <stdio.h>
#include <time.h>

enum {
    POLL_MS = 100
};

const char *cli_find_bake(const void *context, const char *path)
{
    const cli_project *project = context;
    re2d_pool pool = {0};
    const int32_t index = re2d_table_get_text(&project->bakes, re2d_path_real(&pool, path));
    re2d_pool_free(&pool);
    /* After a failed bake the old one is no picture of the source, so the source's errors are
     * shown. */
    return index < 0 || project->items.at[index].state == CLI_BROKEN
               ? path
               : project->items.at[index].output;
}

/* A wrong option value is the project's fault, not the command line's. */
static void make_item(const cli_run *parent, cli_project *project, cli_item *item)
{
    cli_run *run = item->run;
    const int64_t started = cli_file_clock();
    cli_start(run, item->args.command);
    RE2D_PUSH(&run->pool, run->args.operands,
              item->kind < CLI_ITEM_SCENE ? item->source : cli_find_bake(project, item->source));
    RE2D_EACH (setting, item->args.settings)
        RE2D_PUSH(&run->pool, run->args.settings, *setting);
    if (cli_has(parent, CLI_OPT_KERNEL))
        cli_set(&run->pool, &run->args, CLI_OPT_KERNEL, cli_text(parent, CLI_OPT_KERNEL),
                &run->diags);
    cli_set(&run->pool, &run->args, CLI_OPT_QUIET, NULL, &run->diags);
    run->finder = (re2d_world_finder){cli_find_bake, project};
    (item->args.command == CLI_BAKE ? cli_bake : cli_render)(run);
    RE2D_EACH (diag, run->diags.list) {
        if (diag->severity != RE2D_USAGE)
            continue;
        *diag = (re2d_diag){RE2D_D_PROJECT, RE2D_ERROR,
                            .message =
                                re2d_format(&run->pool, "for %s: %s", item->source, diag->message),
                            .hint = diag->hint, .file = project->json.path};
    }
    cli_record_item(item, started);
}

static void make_stale(cli_run *run, cli_project *project, const re2d_ints *stale)
{
    int32_t begun = 0;
/* Many items take a thread each; a few take turns with all the threads. */
#pragma omp parallel for schedule(dynamic) if (stale->count >= omp_get_max_threads())
    for (int32_t i = 0; i < stale->count; i++) {
        cli_item *item = &project->items.at[stale->at[i]];
#pragma omp critical
        cli_progress(run,
                     re2d_format(&run->pool, "[%d/%d] %s", ++begun, stale->count, item->source));
        make_item(run, project, item);
    }
    RE2D_EACH (index, *stale) {
        cli_item *item = &project->items.at[*index];
        item->state = item->run->outputs.count && cli_may_write(item->run) ? CLI_MADE : CLI_BROKEN;
        re2d_diags_append(&run->diags, &item->run->diags);
    }
}

/* Returns whether the cache has changed. */
static bool make_kinds(cli_run *run, cli_project *project, uint32_t kinds)
{
    re2d_ints stale = {0};
    bool changed = false;
    for (int32_t i = 0; i < project->items.count; i++) {
        cli_item *item = &project->items.at[i];
        if (!(kinds >> item->kind & 1))
            continue;
        item->state = cli_is_up_to_date(project, item, &changed) ? CLI_UP_TO_DATE : CLI_STALE;
        if (item->state == CLI_UP_TO_DATE)
            continue;
        item->run = RE2D_NEW(&project->pool, cli_run, 1);
        RE2D_PUSH(&project->pool, stale, i);
    }
    if (stale.count)
        make_stale(run, project, &stale);
    return changed || stale.count;
}

void cli_project_make(cli_run *run, cli_project *project, cli_item_kind pictures)
{
    const bool has_pictures =
        project->items.count && project->items.at[project->items.count - 1].kind >= CLI_ITEM_SCENE;
    for (int32_t i = 0;
         has_pictures && i < project->items.count && project->items.at[i].kind < CLI_ITEM_SCENE;
         i++)
        re2d_table_put_text(&project->pool, &project->bakes,
                            re2d_path_real(&project->pool, project->items.at[i].source), i);
    cli_cache_load(project);
    const bool baked = make_kinds(run, project, 1U << CLI_ITEM_WORLD | 1U << CLI_ITEM_LANDSCAPE);
    if (make_kinds(run, project, 1U << pictures) || baked)
        cli_cache_save(run, project);
}

static void report(cli_run *run, const cli_project *project)
{
    static const char *const states[] = {
        [CLI_UP_TO_DATE] = "unchanged", [CLI_MADE] = "built", [CLI_BROKEN] = "failed"};
    int32_t counts[CLI_BROKEN + 1] = {0};
    re2d_writer *w = &run->results;
    re2d_begin_array(w, "items");
    RE2D_EACH (item, project->items) {
        if (item->state == CLI_NOT_ASKED)
            continue;
        counts[item->state]++;
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "source", item->source);
        re2d_write_text(w, "output", item->output);
        re2d_write_text(w, "status", states[item->state]);
        re2d_end_object(w);
        if (item->state != CLI_UP_TO_DATE)
            cli_say(run, "%s %s", states[item->state], item->output);
    }
    re2d_end_array(w);
    re2d_write_named_ints(w,
                          (const re2d_named_int[]){{"built", counts[CLI_MADE]},
                                                   {"unchanged", counts[CLI_UP_TO_DATE]},
                                                   {"failed", counts[CLI_BROKEN]}},
                          3);
    cli_say(run, "%d built, %d unchanged, %d failed", counts[CLI_MADE], counts[CLI_UP_TO_DATE],
            counts[CLI_BROKEN]);
}

static void build_once(cli_run *run, cli_project *project)
{
    if (!cli_project_load(run, run->args.operands.count ? run->args.operands.at[0] : NULL, project))
        return;
    cli_project_make(run, project, CLI_ITEM_SCENE);
    report(run, project);
}

/* Of the project file and of the sources that it lists now, so that a new file is noticed too. */
static uint64_t listing_stamp(const cli_run *parent)
{
    cli_run run;
    cli_project project;
    cli_start(&run, CLI_BUILD);
    cli_project_load(&run, parent->args.operands.count ? parent->args.operands.at[0] : NULL,
                     &project);
    uint64_t stamp = cli_stamp(run.diags.inputs.at[0]);
    RE2D_EACH (item, project.items)
        stamp = stamp * 31 + cli_stamp(item->source);
    cli_project_free(&project);
    cli_end(&run);
    return stamp;
}

static bool inputs_changed(const cli_project *project)
{
    RE2D_EACH (item, project->items) {
        for (int32_t i = 0; item->state != CLI_NOT_ASKED && i < item->record.input_count; i++)
            if (!item->record.command_hash || cli_file_changed(&item->record.files.at[i]))
                return true;
    }
    return false;
}

/* Paths are polled, not files held open, so an editor that saves by renaming is seen like any. */
static void watch(const cli_run *parent)
{
    for (bool printing = true; printing;) {
        cli_run run;
        cli_project project;
        cli_start(&run, CLI_BUILD);
        run.args = parent->args;
        const uint64_t listing = listing_stamp(parent);
        build_once(&run, &project);
        cli_say(&run, "watching for changes; Ctrl-C stops");
        cli_finish(&run);
        printing = fflush(stdout) == 0;
        do {
            nanosleep(&(struct timespec){.tv_nsec = POLL_MS * 1000000L}, NULL);
        } while (printing && !inputs_changed(&project) && listing_stamp(parent) == listing);
        cli_project_free(&project);
        cli_end(&run);
    }
}

void cli_build(cli_run *run)
{
    cli_project project = {0};
    if (cli_has(run, CLI_OPT_WATCH))
        watch(run);
    else
        build_once(run, &project);
    cli_project_free(&project);
}
