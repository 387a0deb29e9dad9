/* Checks the sources of a project or a folder, and finds the project that a scene belongs to. */
#include "cli/project/sources.h"

#include "cli/codes.h"
#include "cli/project/make.h"
#include "cli/project/selection.h"
#include "lib/landscape/folder.h"
#include "lib/path.h"

static bool has_file(re2d_pool *pool, const char *folder, const char *name)
{
    return re2d_path_exists(re2d_path_join(pool, folder, name));
}

static bool is_landscape_folder(re2d_pool *pool, const char *folder)
{
    return has_file(pool, folder, RE2D_MANIFEST) || has_file(pool, folder, RE2D_STATE_MANIFEST);
}

/* CLI_ITEM_KINDS for a file that is not ours, or is only a part of scenes. One that does not parse
   may be anything, so it is checked. */
static cli_item_kind kind_of_source(cli_project *project, const char *path)
{
    if (re2d_ends_with(path, ".re2dmap"))
        return CLI_ITEM_WORLD;
    if (!re2d_ends_with(path, ".json"))
        return CLI_ITEM_KINDS;
    re2d_diags faults = {0};
    re2d_asset asset;
    cli_item_kind kind = CLI_ITEM_KINDS;
    if (!re2d_asset_open(&asset, path, false, NULL, &faults))
        kind = re2d_latest(&faults)->code == RE2D_D_FORMAT ? CLI_ITEM_KINDS : CLI_ITEM_SCENE;
    else if (asset.kind == RE2D_ASSET_WORLD)
        kind = CLI_ITEM_WORLD;
    else if (asset.kind == RE2D_ASSET_RECIPE)
        kind = CLI_ITEM_LANDSCAPE;
    else if (cli_outline_of(&project->outlines, path).subject)
        kind = CLI_ITEM_SCENE;
    re2d_asset_close(&asset);
    re2d_diags_free(&faults);
    return kind;
}

static bool is_in_hidden_folder(const char *name)
{
    return name[0] == '.' || strstr(name, "/.") || strstr(name, "node_modules/");
}

/* Whether a folder between the project's and this file is a project, which has its own list. */
static bool is_in_inner_project(cli_project *project, const char *name)
{
    re2d_pool *pool = &project->pool;
    while (strchr(name, '/')) {
        name = re2d_path_folder(pool, name);
        if (has_file(pool, re2d_path_join(pool, project->folder, name), CLI_PROJECT_FILE))
            return true;
    }
    return false;
}

/* Items with no outputs, which are there only to be checked. */
static void list_sources(cli_project *project)
{
    re2d_pool *pool = &project->pool;
    const re2d_texts names = re2d_list_files(pool, project->folder);
    RE2D_EACH (name, names) {
        const bool is_project = re2d_same(re2d_path_name(*name), CLI_PROJECT_FILE);
        if (is_in_hidden_folder(*name) || !re2d_is_named_json(*name) ||
            (!is_project && is_in_inner_project(project, *name)))
            continue;
        const char *path = re2d_path_join(pool, project->folder, *name);
        const cli_item_kind kind = is_project ? CLI_ITEM_SCENE : kind_of_source(project, path);
        if (kind != CLI_ITEM_KINDS)
            RE2D_PUSH(pool, project->items, (cli_item){kind, *name, .source = path});
    }
    cli_index_bakes(project);
}

static void check_all(cli_run *run, cli_project *project)
{
    re2d_write_int(&run->results, "items", project->items.count);
    cli_add_checks(project, true);
    RE2D_EACH (item, project->items)
        if (item->kind == CLI_ITEM_CHECK)
            item->state = CLI_STALE;
    cli_project_make_afresh(run, project);
    cli_settle_advice(run);
    cli_report_checks(run, project);
    RE2D_EACH (item, project->items)
        if (item->kind == CLI_ITEM_CHECK)
            cli_say(run, "%s %s", cli_is_sound(item) ? "checked" : "failed", item->source);
}

bool cli_check_sources(cli_run *run, const char *path)
{
    cli_project project = {.folder = path};
    const bool is_project =
        !re2d_path_is_folder(path) || has_file(&run->pool, path, CLI_PROJECT_FILE);
    if (!is_project && !is_landscape_folder(&run->pool, path))
        list_sources(&project);
    const bool has_sources = is_project || project.items.count;
    if (is_project ? cli_project_load(run, path, &project) : has_sources)
        check_all(run, &project);
    cli_project_free(&project);
    return has_sources;
}

/* NULL if no folder above the file has one. */
static const char *nearest_project(re2d_pool *pool, const char *file)
{
    for (const char *folder = re2d_path_folder(pool, file);;
         folder = re2d_path_join(pool, folder, "..")) {
        if (has_file(pool, folder, CLI_PROJECT_FILE)) {
            const char *path = re2d_path_join(pool, folder, CLI_PROJECT_FILE);
            return file[0] == '/' ? re2d_path_real(pool, path) : re2d_path_from(pool, ".", path);
        }
        if (!re2d_path_is_folder(folder) ||
            re2d_same_file(folder, re2d_path_join(pool, folder, "..")))
            return NULL;
    }
}

static void adopt(cli_run *run, const cli_project *project, cli_option_id id,
                  const cli_setting *setting)
{
    if (!setting || cli_find_setting(&run->args, id))
        return;
    cli_set(&run->pool, &run->args, id, re2d_text(&run->pool, setting->text), &run->diags);
    cli_say(run, "%s %s, from %s", cli_options[id].name, setting->text, project->json.path);
}

static bool is_listed(const cli_project *project, const char *source)
{
    RE2D_EACH (item, project->items)
        if (re2d_same_file(item->source, source))
            return true;
    return false;
}

void cli_adopt_project_engine(cli_run *run, const char *scene)
{
    const char *path = nearest_project(&run->pool, scene);
    if (!path)
        return;
    cli_run loading;
    cli_project project;
    cli_start(&loading, CLI_BUILD);
    const bool is_sound = cli_project_load(&loading, path, &project);
    const cli_item *bake = is_sound ? cli_bake_under(&project, scene) : NULL;
    if (!is_sound) {
        re2d_set_file(&run->diags, path);
        re2d_report(&run->diags, RE2D_D_PROJECT_UNREAD, RE2D_NOWHERE,
                    "this project has errors, so any target or runtime that it sets is not used");
    } else if (bake || is_listed(&project, scene)) {
        re2d_files_note(&run->files, path);
        adopt(run, &project, CLI_OPT_TARGET,
              bake ? cli_find_setting(&bake->args, CLI_OPT_TARGET) : NULL);
        adopt(run, &project, CLI_OPT_RUNTIME, cli_find_setting(&project.engine, CLI_OPT_RUNTIME));
    }
    cli_project_free(&project);
    cli_end(&loading);
}
