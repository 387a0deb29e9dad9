/* The kinds of item, how items depend on each other, and the checks that follow from them. */
#include "cli/project/project.h"
#include "lib/path.h"

const cli_item_kind_info cli_item_kinds[CLI_ITEM_KINDS] = {
    [CLI_ITEM_WORLD] = {"worlds", CLI_BAKE, CLI_STAGE_BAKE, ".re2dworld", RE2D_ASSET_WORLD},
    [CLI_ITEM_LANDSCAPE] = {"landscapes", CLI_BAKE, CLI_STAGE_BAKE, ".landscape",
                            RE2D_ASSET_RECIPE},
    [CLI_ITEM_LEVEL] = {"levels", CLI_BAKE, CLI_STAGE_DRAW, ".level", RE2D_ASSET_SCENE},
    [CLI_ITEM_SCENE] = {"scenes", CLI_RENDER, CLI_STAGE_DRAW, .extension = ".png"},
    [CLI_ITEM_GOLDEN] = {"goldens", CLI_RENDER, CLI_STAGE_DRAW, .extension = ".png"},
    [CLI_ITEM_CHECK] = {.command = CLI_CHECK, .stage = CLI_STAGE_CHECK}};

void cli_project_free(cli_project *project)
{
    RE2D_EACH (item, project->items)
        re2d_pool_free(&item->pool);
    re2d_json_free(&project->json);
    re2d_pool_free(&project->outlines.pool);
    re2d_pool_free(&project->pool);
}

const char *cli_in_project(const cli_project *project, const char *path)
{
    const size_t length = strlen(project->folder);
    if (re2d_same(project->folder, ".") || strncmp(path, project->folder, length) != 0)
        return path;
    if (project->folder[length - 1] == '/')
        return path + length;
    return path[length] == '/' ? path + length + 1 : path;
}

void cli_index_bakes(cli_project *project)
{
    re2d_pool *pool = &project->pool;
    for (int32_t i = 0; i < project->items.count; i++) {
        const cli_item *item = &project->items.at[i];
        if (cli_stage_of(item) != CLI_STAGE_BAKE)
            continue;
        re2d_table_put_text(pool, &project->bake_sources, re2d_path_real(pool, item->source), i);
        if (item->output)
            re2d_table_put_text(pool, &project->bake_outputs, re2d_path_real(pool, item->output),
                                i);
    }
}

cli_item *cli_bake_at(const cli_project *project, const char *path)
{
    re2d_pool pool = {0};
    const char *real = re2d_path_real(&pool, path);
    int32_t index = re2d_table_get_text(&project->bake_sources, real);
    if (index < 0)
        index = re2d_table_get_text(&project->bake_outputs, real);
    re2d_pool_free(&pool);
    return index < 0 ? NULL : &project->items.at[index];
}

cli_item *cli_bake_under(cli_project *project, const char *source)
{
    cli_item *bake = cli_bake_at(project, source);
    const char *subject = bake ? NULL : cli_outline_of(&project->outlines, source).subject;
    return subject ? cli_bake_at(project, subject) : bake;
}

bool cli_bakes_light(cli_project *project, const cli_item *item)
{
    return cli_stage_of(item) == CLI_STAGE_DRAW &&
           cli_outline_of(&project->outlines, item->source).has_baked_light;
}

/* Those that a check takes, and does not have yet. */
static void add_settings(re2d_pool *pool, cli_item *check, const cli_args *args)
{
    RE2D_EACH (setting, args->settings) {
        cli_setting copy = *setting;
        copy.is_shared = true;
        if (cli_takes(CLI_CHECK, &cli_options[setting->id]) &&
            !cli_find_setting(&check->args, setting->id))
            RE2D_PUSH(pool, check->args.settings, copy);
    }
}

/* It has the options with which `model` reads its source, and the project's runtime. */
static void add_check(cli_project *project, const char *source, const cli_item *model)
{
    cli_item check = {CLI_ITEM_CHECK, cli_in_project(project, source), source,
                      .args.command = CLI_CHECK};
    add_settings(&project->pool, &check, &model->args);
    add_settings(&project->pool, &check, &project->engine);
    RE2D_PUSH(&project->pool, project->items, check);
}

void cli_add_checks(cli_project *project, bool landscapes)
{
    const int32_t count = project->items.count;
    bool *is_covered = RE2D_NEW(&project->pool, bool, count);
    re2d_table seen = {0};
    for (int32_t i = 0; i < count; i++) {
        const cli_item *item = &project->items.at[i];
        if (cli_stage_of(item) == CLI_STAGE_BAKE || cli_bake_at(project, item->source) ||
            re2d_table_put_text(&project->pool, &seen, item->source, i) != i)
            continue;
        if (!landscapes && cli_outline_of(&project->outlines, item->source).is_landscape)
            continue;
        const cli_item *bake = cli_bake_under(project, item->source);
        if (bake)
            is_covered[bake - project->items.at] = true;
        add_check(project, item->source, bake ? bake : item);
    }
    for (int32_t i = 0; i < count; i++) {
        const cli_item *item = &project->items.at[i];
        if (cli_stage_of(item) == CLI_STAGE_BAKE && !is_covered[i] &&
            (landscapes || item->kind != CLI_ITEM_LANDSCAPE))
            add_check(project, item->source, item);
    }
}
