/* `test`: golden images. */
#include "cli/codes.h"
#include "cli/compare.h"
#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/project/golden.h"
#include "cli/project/make.h"
#include "cli/project/selection.h"
#include "formats/image/png.h"
#include "lib/output.h"
#include "lib/path.h"

typedef struct {
    re2d_bytes bytes;
    re2d_image image;
} picture;

const char *cli_verdict_name(cli_verdict verdict)
{
    static const char *const names[CLI_VERDICTS] = {"passed", "changed", "missing", "updated",
                                                    "error"};
    return names[verdict];
}

static bool is_failure(cli_verdict verdict)
{
    return verdict != CLI_PASSED && verdict != CLI_UPDATED;
}

static bool read_picture(re2d_pool *pool, const char *path, picture *p, re2d_diags *diags)
{
    re2d_png png;
    if (!re2d_files_read(NULL, pool, path, &p->bytes, diags) ||
        !re2d_png_decode(pool, p->bytes, &png, diags))
        return false;
    p->image = re2d_png_to_image(pool, &png);
    return true;
}

static re2d_bytes keep(cli_run *run, re2d_bytes bytes)
{
    return (re2d_bytes){re2d_copy(&run->pool, bytes.at, bytes.size), bytes.size};
}

/* Returns whether there is a picture to compare with. The true golden is in a store that was not
   fetched, so --update must not write over a pointer to it. */
static bool read_golden(cli_run *run, cli_outcome *o, picture *golden, re2d_pool *scratch)
{
    re2d_diags own = {0};
    const bool ok = read_picture(scratch, o->golden, golden, &own);
    o->verdict = CLI_MISSING;
    o->message = !ok && re2d_path_exists(o->golden) ? re2d_text(&run->pool, own.list.at[0].message)
                                                    : "there is no golden image";
    re2d_diags_free(&own);
    if (!re2d_is_lfs_pointer(golden->bytes))
        return ok;
    o->verdict = CLI_ERRED;
    o->message = "this is a Git LFS pointer, not the golden image";
    re2d_set_file(&run->diags, o->golden);
    return re2d_refuse_lfs_pointer(golden->bytes, RE2D_D_IMAGE_CORRUPT, &run->diags);
}

static void compare(cli_run *run, const cli_project *project, cli_outcome *o, re2d_pool *scratch)
{
    picture actual = {0};
    picture golden = {0};
    o->message = "the picture that was drawn cannot be read";
    if (!read_picture(scratch, o->item->output, &actual, &run->diags))
        return;
    if (read_golden(run, o, &golden, scratch)) {
        o->difference = re2d_compare_images(&golden.image, &actual.image, &o->item->allowed);
        o->message =
            cli_describe_difference(&run->pool, &o->difference, &golden.image, &actual.image);
        o->verdict = o->difference.passes ? CLI_PASSED : CLI_CHANGED;
    }
    if (o->verdict != CLI_PASSED)
        o->actual = keep(run, actual.bytes);
    if (o->verdict != CLI_CHANGED)
        return;
    const re2d_image diff =
        re2d_difference_image(scratch, &golden.image, &actual.image, &o->item->allowed);
    o->expected = keep(run, golden.bytes);
    o->diff = keep(run, re2d_png_encode(scratch, &diff));
    if (o->difference.same_size)
        o->under = cli_name_changes(&run->pool, project, o->item, &golden.image, &actual.image);
}

static void report_change(cli_run *run, const cli_outcome *o)
{
    const char *message = o->message;
    for (int32_t i = 0; i < o->under.count; i++)
        message =
            re2d_format(&run->pool, "%s%s%s", message, i ? ", " : "; under them: ", o->under.at[i]);
    re2d_set_file(&run->diags, o->golden);
    re2d_report(&run->diags,
                o->verdict == CLI_CHANGED ? RE2D_D_GOLDEN_CHANGED : RE2D_D_GOLDEN_MISSING,
                RE2D_NOWHERE, "%s", message);
}

static void update(cli_run *run, cli_project *project, cli_outcome *o, re2d_table *inputs)
{
    const bool saved = cli_may_update_golden(run, project, o, inputs) &&
                       re2d_save(&run->files, o->golden, o->actual, &run->diags);
    o->verdict = saved ? CLI_UPDATED : CLI_ERRED;
    if (!saved)
        o->message = re2d_latest(&run->diags)->message;
}

static cli_outcome judge(cli_run *run, cli_project *project, const cli_item *item,
                         re2d_table *inputs)
{
    cli_outcome o = {item, item->name, item->source, .verdict = CLI_ERRED};
    if (item->kind == CLI_ITEM_GOLDEN)
        o.golden = re2d_path_join(&run->pool, project->golden_folder, item->name);
    if (item->state == CLI_BROKEN) {
        re2d_buffer text = {.pool = &run->pool};
        RE2D_EACH (diag, item->failure.diags)
            cli_put_diagnostic(&text, diag, false);
        o.message = re2d_buffer_text(&text);
        return o;
    }
    re2d_pool scratch = {0};
    compare(run, project, &o, &scratch);
    re2d_pool_free(&scratch);
    if (o.verdict != CLI_CHANGED && o.verdict != CLI_MISSING)
        return o;
    if (cli_has(run, CLI_OPT_UPDATE))
        update(run, project, &o, inputs);
    else
        report_change(run, &o);
    return o;
}

static void report(cli_run *run, const cli_outcomes *outcomes)
{
    re2d_writer *w = &run->results;
    int32_t counts[CLI_VERDICTS] = {0};
    re2d_begin_array(w, "goldens");
    RE2D_EACH (o, *outcomes) {
        if (o->verdict != CLI_PASSED)
            cli_say(run, "%s %s", cli_verdict_name(o->verdict), o->name);
        if (o->item->kind == CLI_ITEM_CHECK)
            continue;
        counts[o->verdict]++;
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "name", o->name);
        re2d_write_text(w, "status", cli_verdict_name(o->verdict));
        re2d_write_text(w, "golden", o->golden);
        re2d_write_text(w, "actual", o->item->output);
        cli_write_difference(w, &o->difference);
        re2d_write_texts(w, "under", &o->under);
        re2d_end_object(w);
    }
    re2d_end_array(w);
    const int32_t failed = counts[CLI_CHANGED] + counts[CLI_MISSING] + counts[CLI_ERRED];
    const re2d_named_int totals[] = {
        {"passed", counts[CLI_PASSED]}, {"failed", failed}, {"updated", counts[CLI_UPDATED]}};
    re2d_write_named_ints(w, totals, RE2D_COUNT(totals));
    cli_say(run, "goldens: %d passed, %d failed, %d updated", counts[CLI_PASSED], failed,
            counts[CLI_UPDATED]);
}

static void add_failed_run(cli_run *run, cli_outcomes *outcomes, const char *message)
{
    RE2D_PUSH(&run->pool, *outcomes,
              (cli_outcome){.name = "project",
                            .source = CLI_PROJECT_FILE,
                            .verdict = CLI_ERRED,
                            .message = message});
}

/* No report may be green while the run is red. */
static void add_other_failures(cli_run *run, cli_outcomes *outcomes)
{
    RE2D_EACH (o, *outcomes)
        if (is_failure(o->verdict))
            return;
    re2d_buffer text = {.pool = &run->pool};
    cli_settle_advice(run);
    RE2D_EACH (diag, run->diags.list)
        if (diag->severity >= (cli_has(run, CLI_OPT_STRICT) ? RE2D_WARNING : RE2D_ERROR))
            cli_put_diagnostic(&text, diag, false);
    if (text.size)
        add_failed_run(run, outcomes, re2d_buffer_text(&text));
}

typedef struct {
    cli_option_id option;
    const char *path; /* NULL if it was not asked for, or cannot be written */
    re2d_bytes (*encode)(re2d_pool *pool, const cli_outcomes *outcomes);
} report_file;

/* Returns whether it was written, or need not be. */
static bool write_report(cli_run *run, report_file *file, const cli_outcomes *outcomes)
{
    if (!file->path ||
        (cli_guard_late_output(run, file->option) &&
         re2d_save(&run->files, file->path, file->encode(&run->pool, outcomes), &run->diags)))
        return true;
    file->path = NULL;
    return false;
}

/* A run that is killed must not leave the last one's reports. A pipe can be written only once. */
static void mark_unfinished(cli_run *run, report_file *file)
{
    cli_outcomes outcomes = {0};
    add_failed_run(run, &outcomes, "the run did not finish");
    if (file->path && re2d_path_exists(file->path) &&
        (re2d_ends_with(file->path, ".xml") || re2d_ends_with(file->path, ".html")))
        write_report(run, file, &outcomes);
}

static void write_reports(cli_run *run, report_file *page, report_file *junit,
                          cli_outcomes *outcomes)
{
    add_other_failures(run, outcomes);
    if (!write_report(run, page, outcomes))
        add_other_failures(run, outcomes);
    if (!write_report(run, junit, outcomes)) {
        add_other_failures(run, outcomes);
        write_report(run, page, outcomes);
    }
    if (page->path)
        cli_say(run, "report: %s", page->path);
}

static bool has_goldens(const cli_project *project)
{
    RE2D_EACH (item, project->items)
        if (item->kind == CLI_ITEM_GOLDEN)
            return true;
    return false;
}

static cli_outcomes test_project(cli_run *run, cli_project *project, bool is_whole)
{
    if (!has_goldens(project))
        re2d_report(&run->diags, RE2D_D_PROJECT, RE2D_AT(project->json.root, "goldens"),
                    "the project lists no \"goldens\", so there is nothing to test");
    re2d_json_locate(&project->json);
    const re2d_texts removed = cli_project_make(run, project);
    if (cli_has(run, CLI_OPT_EXPLAIN))
        cli_report_items(run, project, &removed);
    cli_report_checks(run, project);
    cli_outcomes outcomes = {0};
    re2d_table inputs = {0};
    RE2D_EACH (item, project->items)
        if (item->state == CLI_BROKEN ||
            (item->kind == CLI_ITEM_GOLDEN && item->state != CLI_NOT_ASKED))
            RE2D_PUSH(&run->pool, outcomes, judge(run, project, item, &inputs));
    const re2d_texts pruned = is_whole ? cli_handle_orphans(run, project) : (re2d_texts){0};
    RE2D_EACH (path, pruned)
        cli_say(run, "pruned %s", *path);
    re2d_write_texts(&run->results, "pruned", &pruned);
    report(run, &outcomes);
    return outcomes;
}

void cli_test(cli_run *run)
{
    const cli_request request = cli_read_request(run);
    const char *folder = cli_text(run, CLI_OPT_REPORT);
    report_file page = {CLI_OPT_REPORT,
                        folder ? re2d_path_join(&run->pool, folder, "index.html") : NULL,
                        cli_html_report};
    report_file junit = {CLI_OPT_JUNIT, cli_text(run, CLI_OPT_JUNIT), cli_junit_report};
    cli_project project;
    cli_outcomes outcomes = {0};
    bool ok = cli_load_selection(run, &request, CLI_ITEM_GOLDEN, &project);
    if (ok && request.names.count && cli_has(run, CLI_OPT_PRUNE))
        ok = cli_usage(run, "--prune needs the whole project, so it takes no names");
    if (!cli_has(run, CLI_OPT_LIST)) {
        mark_unfinished(run, &page);
        mark_unfinished(run, &junit);
        if (ok)
            outcomes = test_project(run, &project, request.names.count == 0);
        write_reports(run, &page, &junit, &outcomes);
    } else if (ok) {
        cli_list_items(run, &project, CLI_ITEM_GOLDEN);
    }
    cli_project_free(&project);
}
