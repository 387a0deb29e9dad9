/* `test`: golden images. */
#include "cli/codes.h"
#include "cli/compare.h"
#include "cli/print.h"
#include "cli/project/golden.h"
#include "formats/image/png.h"
#include "lib/output.h"
#include "lib/path.h"

#include <errno.h>
#include <unistd.h>

const char *cli_verdict_name(cli_verdict verdict)
{
    static const char *const names[] = {"passed", "changed", "missing", "updated", "error"};
    return names[verdict];
}

static bool read_picture(re2d_pool *pool, const char *path, re2d_bytes *bytes, re2d_image *image,
                         re2d_diags *diags)
{
    re2d_png png;
    if (!re2d_file_read(pool, path, bytes, diags) || !re2d_png_decode(pool, *bytes, &png, diags))
        return false;
    *image = re2d_png_to_image(pool, &png);
    return true;
}

static void compare(cli_run *run, const cli_project *project, cli_outcome *o, re2d_pool *scratch)
{
    re2d_diags own = {0};
    re2d_bytes files[2] = {{0}};
    re2d_image images[2] = {{0}};
    const bool drawn = read_picture(scratch, o->item->output, &files[1], &images[1], &run->diags);
    const bool expected = drawn && read_picture(scratch, o->golden, &files[0], &images[0], &own);
    o->verdict = drawn ? CLI_MISSING : CLI_ERRED;
    o->message = re2d_path_exists(o->golden) && own.errors
                     ? re2d_text(&run->pool, own.list.at[0].message)
                     : "there is no golden image";
    re2d_diags_free(&own);
    if (expected) {
        o->difference = re2d_compare_images(&images[0], &images[1], &o->item->allowed);
        o->message = cli_describe_difference(&run->pool, &o->difference, &images[0], &images[1]);
        o->verdict = o->difference.passes ? CLI_PASSED : CLI_CHANGED;
    }
    for (int32_t i = !expected; i < 2 && drawn && o->verdict != CLI_PASSED; i++)
        o->pictures[i] =
            (re2d_bytes){re2d_copy(&run->pool, files[i].at, files[i].size), files[i].size};
    if (o->verdict != CLI_CHANGED)
        return;
    const re2d_image diff =
        re2d_difference_image(scratch, &images[0], &images[1], &o->item->allowed);
    const re2d_bytes encoded = re2d_png_encode(scratch, &diff);
    o->pictures[2] = (re2d_bytes){re2d_copy(&run->pool, encoded.at, encoded.size), encoded.size};
    if (o->difference.same_size)
        o->under = cli_name_changes(&run->pool, project, o->item, &images[0], &images[1]);
}

static const char *errors_of(re2d_pool *pool, const cli_item *item)
{
    re2d_buffer text = {.pool = pool};
    RE2D_EACH (diag, item->run->diags.list)
        cli_put_diagnostic(&text, diag, false);
    return re2d_buffer_text(&text);
}

/* An unchanged picture of an old bake says nothing of a source that no longer bakes. */
static const cli_item *broken_input(const cli_project *project, const cli_item *item)
{
    RE2D_EACH (bake, project->items) {
        for (int32_t i = 0; bake->state == CLI_BROKEN && i < item->record.input_count; i++)
            if (strncmp(item->record.files.at[i].path, bake->output, strlen(bake->output)) == 0)
                return bake;
    }
    return item->state == CLI_BROKEN ? item : NULL;
}

static cli_outcome judge(cli_run *run, const cli_project *project, const cli_item *item)
{
    cli_outcome o = {item, re2d_path_join(&run->pool, project->golden_folder, item->name),
                     .verdict = CLI_ERRED};
    const cli_item *broken = broken_input(project, item);
    if (broken) {
        o.message = errors_of(&run->pool, broken);
        return o;
    }
    re2d_pool scratch = {0};
    compare(run, project, &o, &scratch);
    re2d_pool_free(&scratch);
    if (o.verdict != CLI_CHANGED && o.verdict != CLI_MISSING)
        return o;
    if (cli_has(run, CLI_OPT_UPDATE)) {
        o.verdict =
            re2d_save(&run->files, o.golden, o.pictures[1], &run->diags) ? CLI_UPDATED : CLI_ERRED;
        return o;
    }
    const char *message = o.message;
    for (int32_t i = 0; i < o.under.count; i++)
        message =
            re2d_format(&run->pool, "%s%s%s", message, i ? ", " : "; under them: ", o.under.at[i]);
    re2d_set_file(&run->diags, o.golden);
    re2d_report(&run->diags,
                o.verdict == CLI_CHANGED ? RE2D_D_GOLDEN_CHANGED : RE2D_D_GOLDEN_MISSING,
                RE2D_NOWHERE, "%s", message);
    return o;
}

static bool is_needed(const cli_project *project, const char *path)
{
    RE2D_EACH (item, project->items) {
        if (re2d_same_file(item->source, path))
            return true;
        RE2D_EACH (file, item->record.files)
            if (re2d_same_file(file->path, path))
                return true;
    }
    return false;
}

/* An orphan is a PNG in the golden folder that no item makes or reads. After an error the list of
   goldens may be short, so nothing is removed. */
static void handle_orphans(cli_run *run, const cli_project *project)
{
    const bool prune = cli_has(run, CLI_OPT_PRUNE) && !run->diags.errors;
    const re2d_texts files = re2d_list_files(&run->pool, project->golden_folder);
    re2d_table wanted = {0};
    re2d_texts pruned = {0};
    RE2D_EACH (item, project->items)
        if (item->kind == CLI_ITEM_GOLDEN)
            re2d_table_put_text(&run->pool, &wanted, item->name, 0);
    RE2D_EACH (name, files) {
        const char *path = re2d_path_join(&run->pool, project->golden_folder, *name);
        if (!re2d_ends_with(*name, ".png") || re2d_table_get_text(&wanted, *name) >= 0 ||
            is_needed(project, path))
            continue;
        re2d_set_file(&run->diags, path);
        if (!prune)
            re2d_report(&run->diags, RE2D_D_GOLDEN_ORPHAN, RE2D_NOWHERE,
                        "no scene makes this golden image%s",
                        cli_has(run, CLI_OPT_PRUNE) ? "; it is kept, because there were errors"
                                                    : "");
        else if (unlink(path) != 0)
            re2d_report(&run->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE, "cannot remove it: %s",
                        strerror(errno));
        else
            RE2D_PUSH(&run->pool, pruned, path);
    }
    RE2D_EACH (path, pruned)
        cli_say(run, "pruned %s", *path);
    re2d_write_texts(&run->results, "pruned", &pruned);
}

static void report(cli_run *run, const cli_outcomes *outcomes)
{
    re2d_writer *w = &run->results;
    int32_t counts[CLI_ERRED + 1] = {0};
    re2d_begin_array(w, "goldens");
    RE2D_EACH (o, *outcomes) {
        counts[o->verdict]++;
        re2d_begin_object(w, NULL);
        re2d_write_text(w, "name", o->item->name);
        re2d_write_text(w, "status", cli_verdict_name(o->verdict));
        re2d_write_text(w, "golden", o->golden);
        re2d_write_text(w, "actual", o->item->output);
        cli_write_difference(w, &o->difference);
        re2d_write_texts(w, "under", &o->under);
        re2d_end_object(w);
        if (o->verdict != CLI_PASSED)
            cli_say(run, "%s %s", cli_verdict_name(o->verdict), o->item->name);
    }
    re2d_end_array(w);
    const int32_t failed = outcomes->count - counts[CLI_PASSED] - counts[CLI_UPDATED];
    re2d_write_named_ints(w,
                          (const re2d_named_int[]){{"passed", counts[CLI_PASSED]},
                                                   {"failed", failed},
                                                   {"updated", counts[CLI_UPDATED]}},
                          3);
    cli_say(run, "goldens: %d passed, %d failed, %d updated", counts[CLI_PASSED], failed,
            counts[CLI_UPDATED]);
    const char *junit = cli_text(run, CLI_OPT_JUNIT);
    const char *folder = cli_text(run, CLI_OPT_REPORT);
    if (junit)
        re2d_save(&run->files, junit, cli_junit_report(&run->pool, outcomes), &run->diags);
    const char *page = folder ? re2d_path_join(&run->pool, folder, "index.html") : NULL;
    if (page && re2d_save(&run->files, page, cli_html_report(&run->pool, outcomes), &run->diags))
        cli_say(run, "report: %s", page);
}

void cli_test(cli_run *run)
{
    cli_project project;
    if (cli_project_load(run, run->args.operands.count ? run->args.operands.at[0] : NULL,
                         &project)) {
        cli_outcomes outcomes = {0};
        if (!project.items.count ||
            project.items.at[project.items.count - 1].kind != CLI_ITEM_GOLDEN)
            re2d_report(&run->diags, RE2D_D_PROJECT, RE2D_AT(project.json.root, "goldens"),
                        "the project lists no \"goldens\", so there is nothing to test");
        cli_project_make(run, &project, CLI_ITEM_GOLDEN);
        RE2D_EACH (item, project.items) {
            /* A failed bake is a failed case of its own, so that no report is green while the run
             * is red. */
            if (item->kind == CLI_ITEM_GOLDEN || item->state == CLI_BROKEN)
                RE2D_PUSH(&run->pool, outcomes, judge(run, &project, item));
        }
        handle_orphans(run, &project);
        report(run, &outcomes);
    }
    cli_project_free(&project);
}
