/* Picks a project's items by the names on the command line. */
#include "cli/project/selection.h"

#include "base/pattern.h"
#include "cli/project/glob.h"
#include "lib/path.h"

static bool names_project(const char *path)
{
    re2d_diags ignored = {0};
    re2d_asset asset = {0};
    bool is_project = !re2d_path_exists(CLI_PROJECT_FILE) ||
                      re2d_same(re2d_path_name(path), CLI_PROJECT_FILE) ||
                      re2d_path_exists(re2d_path_join(&ignored.pool, path, CLI_PROJECT_FILE));
    if (!is_project && re2d_asset_open(&asset, path, false, NULL, &ignored))
        is_project = asset.kind == RE2D_ASSET_PROJECT;
    re2d_asset_close(&asset);
    re2d_diags_free(&ignored);
    return is_project;
}

cli_request cli_read_request(const cli_run *run)
{
    cli_request request = {.names = run->args.operands};
    if (request.names.count && names_project(request.names.at[0])) {
        request.project = request.names.at[0];
        request.names.at++;
        request.names.count--;
    }
    return request;
}

/* Whether the name is, or as a glob fits, a run of whole parts of the path. Slashes and dots part
   it, so "hall" is in scenes/hall.door.png and not in scenes/hallway.png. */
static bool is_in_path(const char *name, const char *path)
{
    re2d_pool pool = {0};
    bool found = false;
    for (const char *start = path; *start && !found; start++) {
        if (start > path && !strchr("/.", start[-1]))
            continue;
        for (size_t length = 1; !found && start[length - 1]; length++) {
            if (start[length] && !strchr("/.", start[length]))
                continue;
            const char *run = re2d_text_n(&pool, start, length);
            found = re2d_same(name, run) || (cli_has_wildcards(name) && re2d_matches(name, run));
        }
    }
    re2d_pool_free(&pool);
    return found;
}

/* A name may also be the path of the item's source, output or golden image, however it is spelt. */
static bool is_named(cli_project *project, const cli_item *item, const char *name, const char *real)
{
    re2d_pool *pool = &project->pool;
    if (is_in_path(name, item->name) || is_in_path(name, cli_in_project(project, item->source)))
        return true;
    const char *made = item->kind == CLI_ITEM_GOLDEN
                           ? re2d_path_join(pool, project->golden_folder, item->name)
                           : item->output;
    return re2d_same(real, re2d_path_real(pool, made)) ||
           re2d_same(real, re2d_path_real(pool, item->source));
}

/* `test` makes only what its pictures need. */
static bool is_offered(const cli_item *item, cli_item_kind pictures)
{
    return item->kind == pictures || (pictures == CLI_ITEM_SCENE && item->kind < CLI_ITEM_SCENE);
}

static void select_by_name(cli_run *run, cli_project *project, cli_item_kind pictures,
                           const char *word)
{
    char *name = re2d_text(&run->pool, word);
    while (name[0] && name[strlen(name) - 1] == '/')
        name[strlen(name) - 1] = '\0';
    const char *real = re2d_path_real(&run->pool, word);
    bool found = false;
    RE2D_EACH (item, project->items) {
        if (is_offered(item, pictures) && is_named(project, item, name, real)) {
            item->state = CLI_STALE;
            found = true;
        }
    }
    if (found)
        return;
    cli_usage(run, "\"%s\" names no project, and nothing in this one", word);
    re2d_hint(&run->diags, "\"re2dbake %s --list\" shows the names",
              cli_commands[run->args.command].name);
}

/* A selected item needs its bake, and is checked; a selected bake is checked through its scenes. */
static void add_what_is_needed(cli_project *project)
{
    re2d_table sources = {0};
    RE2D_EACH (item, project->items)
        if (item->state == CLI_STALE)
            re2d_table_put_text(&project->pool, &sources, item->source, 0);
    RE2D_EACH (item, project->items) {
        cli_item *bake = cli_bake_under(project, item->source);
        if (item->kind != CLI_ITEM_CHECK) {
            if (item->state == CLI_STALE && bake)
                bake->state = CLI_STALE;
        } else if (re2d_table_get_text(&sources, item->source) >= 0 ||
                   (bake &&
                    (re2d_table_get_text(&sources, bake->source) >= 0 ||
                     (bake->state == CLI_STALE && re2d_same(bake->source, item->source))))) {
            item->state = CLI_STALE;
        }
    }
}

bool cli_load_selection(cli_run *run, const cli_request *request, cli_item_kind pictures,
                        cli_project *project)
{
    if (!cli_project_load(run, request->project, project))
        return false;
    if (project->checks)
        cli_add_checks(project, false);
    RE2D_EACH (name, request->names)
        select_by_name(run, project, pictures, *name);
    if (request->names.count) {
        add_what_is_needed(project);
        return !run->diags.errors;
    }
    RE2D_EACH (item, project->items)
        if (is_offered(item, pictures) || cli_stage_of(item) != CLI_STAGE_DRAW)
            item->state = CLI_STALE;
    return true;
}
