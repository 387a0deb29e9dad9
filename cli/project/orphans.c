/* Which files of the golden folder may go: orphans to --prune, and goldens to --update. */
#include "cli/codes.h"
#include "cli/outputs.h"
#include "cli/project/golden.h"
#include "cli/project/make.h"
#include "lib/os/file.h"
#include "lib/path.h"

#include <errno.h>

static void add_real_path(re2d_pool *pool, re2d_table *paths, const char *path)
{
    re2d_table_put_text(pool, paths, re2d_path_real(pool, path), 0);
}

/* `test` does not draw the "scenes", so each is loaded to learn what it reads. */
static void add_inputs_of_scene(re2d_pool *pool, re2d_table *paths, const cli_project *project,
                                const cli_item *item)
{
    cli_item_run job;
    cli_start_item(&job, project, item);
    job.run.args.command = CLI_INFO;
    job.run.args.settings.count = 0;
    cli_info(&job.run);
    RE2D_EACH (input, job.run.files.inputs)
        add_real_path(pool, paths, input->path);
    cli_end(&job.run);
}

/* The real paths of all that the project's items read. */
static re2d_table find_inputs(re2d_pool *pool, cli_project *project)
{
    re2d_table paths = {0};
    RE2D_EACH (item, project->items) {
        add_real_path(pool, &paths, item->source);
        if (item->state == CLI_NOT_ASKED) {
            add_inputs_of_scene(pool, &paths, project, item);
            continue;
        }
        RE2D_EACH (input, cli_latest_record(item)->inputs)
            add_real_path(pool, &paths, input->path);
    }
    return paths;
}

/* A golden may have been through an optimiser, so being foreign does not alone protect a file. */
bool cli_may_update_golden(cli_run *run, cli_project *project, const cli_outcome *outcome,
                           re2d_table *inputs)
{
    re2d_pool *pool = &run->pool;
    const char *path = outcome->golden;
    const char *real = re2d_path_real(pool, path);
    const bool is_linked = !re2d_same(
        real, re2d_path_join(pool, re2d_path_real(pool, project->golden_folder), outcome->name));
    if (!re2d_path_exists(path) || (!is_linked && cli_is_our_picture(path)))
        return true;
    if (!inputs->count)
        *inputs = find_inputs(pool, project);
    if (re2d_table_get_text(inputs, real) >= 0) {
        re2d_set_file(&run->diags, path);
        re2d_report(&run->diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
                    "this golden is %s, one of the project's inputs; it is left as it is",
                    re2d_path_from(pool, project->folder, real));
    } else if (!is_linked || cli_may_replace_picture(run, path)) {
        return true;
    }
    return re2d_hint(&run->diags, is_linked ? "remove the link that leads there"
                                            : "keep inputs out of the \"goldenFolder\"");
}

/* The PNG files in the golden folder that no item makes or reads. */
static re2d_texts find_orphans(re2d_pool *pool, cli_project *project)
{
    const re2d_texts files = re2d_list_files(pool, project->golden_folder);
    re2d_table wanted = {0};
    re2d_table inputs = {0};
    re2d_texts orphans = {0};
    RE2D_EACH (item, project->items)
        if (item->kind == CLI_ITEM_GOLDEN)
            add_real_path(pool, &wanted, re2d_path_join(pool, project->golden_folder, item->name));
    RE2D_EACH (name, files) {
        const char *path = re2d_path_join(pool, project->golden_folder, *name);
        const char *real = re2d_path_real(pool, path);
        if (!re2d_ends_with(*name, ".png") || re2d_table_get_text(&wanted, real) >= 0)
            continue;
        if (!inputs.count)
            inputs = find_inputs(pool, project);
        if (re2d_table_get_text(&inputs, real) < 0)
            RE2D_PUSH(pool, orphans, path);
    }
    return orphans;
}

static void report_foreign(cli_run *run)
{
    re2d_report(&run->diags, RE2D_D_GOLDEN_ORPHAN, RE2D_NOWHERE,
                "no scene makes this picture, and re2dbake did not write it, so --prune keeps it");
    re2d_hint(&run->diags, "delete it, or move it out of the folder");
    if (cli_has(run, CLI_OPT_PRUNE))
        re2d_set_severity(&run->diags, re2d_latest(&run->diags), RE2D_INFO);
}

re2d_texts cli_handle_orphans(cli_run *run, cli_project *project)
{
    /* After an error the list of goldens may be short. */
    const bool prune = cli_has(run, CLI_OPT_PRUNE) && !run->diags.errors;
    const re2d_texts orphans = find_orphans(&run->pool, project);
    re2d_texts pruned = {0};
    RE2D_EACH (path, orphans) {
        re2d_set_file(&run->diags, *path);
        if (!cli_is_our_picture(*path))
            report_foreign(run);
        else if (!prune)
            re2d_report(&run->diags, RE2D_D_GOLDEN_ORPHAN, RE2D_NOWHERE,
                        "no scene makes this golden image%s",
                        cli_has(run, CLI_OPT_PRUNE) ? "; it is kept, because there were errors"
                                                    : "");
        else if (!re2d_os_remove(*path))
            re2d_report(&run->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE, "cannot remove it: %s",
                        re2d_os_reason(errno));
        else
            RE2D_PUSH(&run->pool, pruned, *path);
    }
    return pruned;
}
