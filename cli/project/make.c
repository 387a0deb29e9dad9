/* Decides which items are stale, makes them stage by stage, and gathers what they report. */
#include "cli/project/make.h"

#include "base/threads.h"
#include "cli/codes.h"
#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/project/cache.h"
#include "cli/project/light_store.h"
#include "cli/version.h"
#include "lib/path.h"
#include "world/codes.h"

/* What an item loads for a path that it names. A picture is drawn from the bake that ships; after a
   failed bake it loads the source, whose errors then show. A check always reads the source. NULL
   for the last good output of a failed bake, which a clean build would not have. */
static const char *path_to_load(const cli_project *project, const cli_item *item, const char *path)
{
    const cli_item *bake = cli_bake_at(project, path);
    if (!bake || cli_stage_of(item) == CLI_STAGE_BAKE)
        return path;
    const bool names_source = re2d_same_file(path, bake->source);
    if (item->kind == CLI_ITEM_CHECK)
        return names_source ? path : bake->source;
    if (cli_is_sound(bake))
        return names_source ? bake->output : path;
    return names_source || !re2d_same_file(path, bake->output) ? path : NULL;
}

static const char *find_bake(const void *context, const char *path)
{
    cli_item_run *job = (cli_item_run *)context;
    cli_run *run = &job->run;
    const char *loaded = path_to_load(job->project, job->item, path);
    if (!loaded) {
        re2d_report(&run->diags, RE2D_D_FILE_NOT_FOUND, RE2D_NOWHERE,
                    "%s is left from an earlier build, and now fails to bake", path);
        re2d_hint(&run->diags, "mend its source");
        return path;
    }
    RE2D_PUSH(&run->pool, job->lookups,
              (cli_lookup){re2d_text(&run->pool, path), re2d_text(&run->pool, loaded)});
    return loaded;
}

static bool find_light(cli_run *run, const re2d_scene_file *file,
                       const re2d_light_settings *settings, re2d_lightmap *map)
{
    return cli_stored_light((cli_item_run *)run, file, settings, map);
}

void cli_start_item(cli_item_run *job, const cli_project *project, const cli_item *item)
{
    *job = (cli_item_run){.project = project, .item = item};
    cli_run *run = &job->run;
    cli_start(run, item->args.command);
    run->finder = (re2d_world_finder){find_bake, job};
    run->is_item = true;
    run->find_light = project->keeps_light ? find_light : NULL;
    run->advice_warns = project->checks;
    const char *source = find_bake(job, item->source);
    RE2D_PUSH(&run->pool, run->args.operands, source);
    RE2D_EACH (setting, item->args.settings)
        RE2D_PUSH(&run->pool, run->args.settings, *setting);
    cli_set(&run->pool, &run->args, CLI_OPT_QUIET, NULL, &run->diags);
}

static uint64_t program_hash(const cli_run *run)
{
    re2d_pool pool = {0};
    const char *text =
        re2d_format(&pool, "%s %d", cli_build_id, cli_choice(run, CLI_OPT_KERNEL, 0));
    const uint64_t hash = re2d_checksum(text, strlen(text));
    re2d_pool_free(&pool);
    return hash;
}

/* --strict changes no output, only whether there is one. */
static uint64_t options_hash(const cli_project *project, const cli_item *item)
{
    re2d_pool pool = {0};
    re2d_buffer text = {.pool = &pool};
    re2d_put_string(&text, cli_in_project(project, item->source));
    RE2D_EACH (setting, item->args.settings) {
        const cli_option *option = &cli_options[setting->id];
        if (setting->id == CLI_OPT_STRICT)
            continue;
        re2d_put_string(&text, option->name);
        re2d_put_string(&text, option->type == CLI_PATH ? cli_in_project(project, setting->text)
                                                        : setting->text);
        re2d_put_u32(&text, setting->is_shared);
    }
    const uint64_t hash = re2d_checksum(text.at, text.size) | 1;
    re2d_pool_free(&pool);
    return hash;
}

static bool is_strict(const cli_run *run, const cli_item *item)
{
    return cli_has(run, CLI_OPT_STRICT) || cli_find_setting(&item->args, CLI_OPT_STRICT);
}

static const char *changed_file(re2d_pool *pool, re2d_file_records *files)
{
    RE2D_EACH (file, *files) {
        if (!re2d_file_changed(file))
            continue;
        if (!re2d_path_exists(file->path))
            return re2d_format(pool, "%s is gone", file->path);
        return re2d_format(pool, file->state == RE2D_FILE_ABSENT ? "%s is new" : "%s changed",
                           file->path);
    }
    return NULL;
}

static const char *changed_lookup(cli_project *project, const cli_item *item)
{
    RE2D_EACH (lookup, item->record.lookups) {
        const cli_item *bake = cli_bake_at(project, lookup->named);
        if (cli_stage_of(item) == CLI_STAGE_DRAW && bake && bake->state == CLI_STALE)
            return re2d_format(&project->pool, "%s is stale", bake->output);
        if (!re2d_same(path_to_load(project, item, lookup->named), lookup->loaded))
            return re2d_format(&project->pool, "%s leads to another file", lookup->named);
    }
    return NULL;
}

/* NULL if making the item would give what its record holds. */
static const char *why_stale(const cli_run *run, cli_project *project, cli_item *item)
{
    cli_record *record = &item->record;
    if (!record->key)
        return "there is no record of it";
    if (record->program != program_hash(run))
        return "another build or kernel of re2dbake made it";
    if (!record->options)
        return "its record cannot be used";
    if (record->options != options_hash(project, item))
        return "its source or options are others";
    RE2D_EACH (diag, record->diags)
        if (is_strict(run, item) && cli_is_warning(diag, project->checks))
            return "it has warnings, and the run is strict";
    const char *reason = changed_lookup(project, item);
    if (!reason)
        reason = changed_file(&project->pool, &record->inputs);
    return reason ? reason : changed_file(&project->pool, &record->outputs);
}

/* A wrong value or a needless option is the project's fault, not the command line's. */
static void blame_project(cli_run *run, const cli_project *project, const cli_item *item)
{
    RE2D_EACH (diag, run->diags.list) {
        if (diag->severity != RE2D_USAGE && diag->code != RE2D_D_OPTION_IGNORED)
            continue;
        diag->message = re2d_format(&run->pool, "for %s: %s", item->source, diag->message);
        diag->file = project->json.path;
        if (diag->severity == RE2D_USAGE)
            *diag = (re2d_diag){RE2D_D_PROJECT, RE2D_ERROR, .message = diag->message,
                                .hint = diag->hint, .file = diag->file};
    }
}

/* A project owns its output folder, and mends whatever lies there; but not what a link leads to. */
static bool may_draw(cli_run *run, const cli_project *project, const cli_item *item)
{
    return run->args.command != CLI_RENDER ||
           re2d_path_is_within(item->output, project->output_folder) ||
           cli_may_replace_picture(run, item->output) ||
           re2d_hint(&run->diags, "remove the link that leads out of %s", project->output_folder);
}

static void make_item(const cli_run *parent, const cli_project *project, cli_item *item)
{
    cli_item_run job;
    cli_run *run = &job.run;
    cli_start_item(&job, project, item);
    RE2D_EACH (setting, parent->args.settings)
        if (setting->id == CLI_OPT_KERNEL || setting->id == CLI_OPT_STRICT)
            RE2D_PUSH(&run->pool, run->args.settings, *setting);
    if (!run->diags.errors && may_draw(run, project, item))
        cli_commands[run->args.command].carry_out(run);
    blame_project(run, project, item);
    item->state =
        cli_may_write(run) && (run->outputs.count || !item->output) ? CLI_MADE : CLI_BROKEN;
    item->baked_light = job.baked_light;
    cli_record *record = cli_latest_record(item);
    *record = (cli_record){cli_item_key(&item->pool, project, item), program_hash(run),
                           .options = options_hash(project, item)};
    RE2D_EACH (lookup, job.lookups)
        RE2D_PUSH(&item->pool, record->lookups,
                  (cli_lookup){re2d_text(&item->pool, lookup->named),
                               re2d_text(&item->pool, lookup->loaded)});
    cli_record_run(&item->pool, run, record);
    cli_end(run);
}

/* What is left of a folder would not pass for a bake, and so could not be replaced. */
static void clear_remains(cli_project *project, cli_item *item)
{
    if (!item->output || !re2d_path_is_folder(item->output))
        return;
    RE2D_EACH (file, item->record.outputs) {
        if (!re2d_path_exists(file->path)) {
            cli_remove_outputs(&project->pool, &item->record, project->output_folder);
            return;
        }
    }
}

/* Returns those that are still stale. */
static re2d_ints survey_stage(const cli_run *run, cli_project *project, cli_stage stage)
{
    re2d_ints stale = {0};
    for (int32_t i = 0; i < project->items.count; i++) {
        cli_item *item = &project->items.at[i];
        if (item->state != CLI_STALE || cli_stage_of(item) != stage)
            continue;
        item->reason = why_stale(run, project, item);
        if (item->reason)
            RE2D_PUSH(&project->pool, stale, i);
        else
            item->state = CLI_UP_TO_DATE;
    }
    return stale;
}

/* Many items take a thread each; a few take turns with all the threads. */
static void make_items(cli_run *run, cli_project *project, const re2d_ints *stale, bool in_turn)
{
    int32_t begun = 0;
#pragma omp parallel for schedule(dynamic) if (!in_turn && stale->count >= re2d_thread_count())
    for (int32_t i = 0; i < stale->count; i++) {
        cli_item *item = &project->items.at[stale->at[i]];
#pragma omp critical
        cli_progress(run,
                     re2d_format(&run->pool, "[%d/%d] %s", ++begun, stale->count, item->source));
        make_item(run, project, item);
    }
}

/* Lit scenes always take turns: each finds the light of the one before, and their pages are large.
 */
static void make_stage(cli_run *run, cli_project *project, cli_stage stage)
{
    const re2d_ints stale = survey_stage(run, project, stage);
    re2d_ints lit = {0};
    re2d_ints others = {0};
    RE2D_EACH (index, stale) {
        clear_remains(project, &project->items.at[*index]);
        if (cli_bakes_light(project, &project->items.at[*index]))
            RE2D_PUSH(&project->pool, lit, *index);
        else
            RE2D_PUSH(&project->pool, others, *index);
    }
    make_items(run, project, &others, false);
    make_items(run, project, &lit, true);
}

/* Whether a file under the output folder belongs to a bake, which is made before any picture. */
static bool is_baked(cli_project *project, const char *real, size_t root_length)
{
    re2d_pool *pool = &project->pool;
    if (re2d_ends_with(real, ".re2dlight"))
        real = re2d_path_with_extension(pool, real, ".re2dworld");
    for (; strlen(real) > root_length; real = re2d_path_folder(pool, real))
        if (re2d_table_get_text(&project->bake_outputs, real) >= 0)
            return true;
    return false;
}

static void note_unbaked_inputs(cli_run *run, cli_project *project, cli_item *item)
{
    re2d_pool *pool = &project->pool;
    RE2D_EACH (input, cli_latest_record(item)->inputs) {
        if (input->state != RE2D_FILE_FOUND ||
            !strstr(input->path, re2d_path_name(project->output_folder)))
            continue;
        const char *root = re2d_path_join(pool, re2d_path_real(pool, project->output_folder), "");
        const char *real = re2d_path_real(pool, input->path);
        if (strncmp(real, root, strlen(root)) != 0 ||
            (cli_stage_of(item) != CLI_STAGE_BAKE && is_baked(project, real, strlen(root))))
            continue;
        re2d_set_file(&run->diags, item->source);
        re2d_report(&run->diags, RE2D_D_READS_OUTPUT, RE2D_NOWHERE,
                    "it reads %s, which a clean build would not have made by then", input->path);
        return;
    }
}

/* Not in blame_project(), since a record keeps no nodes, and its thread may not search the file. */
static void point_at_entry(re2d_diags *diags, int32_t first, const cli_project *project,
                           const cli_item *item)
{
    for (int32_t i = first; i < diags->list.count; i++) {
        re2d_diag *diag = &diags->list.at[i];
        if (diag->code == RE2D_D_PROJECT && !diag->line &&
            re2d_same(diag->file, project->json.path))
            diag->where = RE2D_AT(item->origin, NULL);
    }
}

/* A map's fault is met by its bake, its check and each of its scenes, and is told once. */
static void gather_diagnostics(cli_run *run, cli_project *project)
{
    re2d_pool *pool = &project->pool;
    re2d_table told = {0};
    for (int32_t i = 0; i < project->items.count; i++) {
        cli_item *item = &project->items.at[i];
        if (item->state == CLI_NOT_ASKED)
            continue;
        re2d_diags fresh = {0};
        RE2D_EACH (diag, cli_latest_record(item)->diags) {
            const char *key =
                re2d_format(pool, "%s %d %s:%d:%d %s", diag->code->name, diag->severity,
                            diag->file ? re2d_path_real(pool, diag->file) : "", diag->line,
                            diag->column, diag->message);
            if (re2d_table_put_text(pool, &told, key, i) == i)
                RE2D_PUSH(pool, fresh.list, *diag);
        }
        const int32_t first = run->diags.list.count;
        re2d_diags_append(&run->diags, &fresh);
        point_at_entry(&run->diags, first, project, item);
        if (item->output)
            note_unbaked_inputs(run, project, item);
        /* An entry's own "strict" fails the run too, and must say why. */
        if (item->state == CLI_BROKEN && !cli_has(run, CLI_OPT_STRICT) &&
            !cli_has_errors(&item->failure)) {
            re2d_set_file(&run->diags, item->source);
            re2d_report(&run->diags, RE2D_D_PROJECT, RE2D_NOWHERE,
                        "it has warnings, and its entry in the project is \"strict\"");
            re2d_hint(&run->diags, "mend them, or take \"strict\" out");
        }
    }
}

void cli_project_make_afresh(cli_run *run, cli_project *project)
{
    for (cli_stage stage = 0; stage < CLI_STAGES; stage++)
        make_stage(run, project, stage);
    gather_diagnostics(run, project);
    re2d_json_locate(&project->json);
}

/* That a bake differs from the one before it is news only once. */
static void forget_news(cli_record *record)
{
    int32_t kept = 0;
    RE2D_EACH (diag, record->diags)
        if (diag->code != RE2D_D_TARGET_CHANGED)
            record->diags.at[kept++] = *diag;
    record->diags.count = kept;
}

re2d_texts cli_project_make(cli_run *run, cli_project *project)
{
    const cli_cache cache = cli_cache_load(project, &run->diags.pool);
    re2d_texts removed = {0};
    RE2D_EACH (record, cache.unclaimed) {
        const re2d_texts paths = cli_remove_outputs(&project->pool, record, project->output_folder);
        RE2D_EACH (path, paths)
            RE2D_PUSH(&project->pool, removed, *path);
    }
    project->keeps_light = true;
    cli_project_make_afresh(run, project);
    cli_sweep_light_store(project);
    RE2D_EACH (item, project->items)
        forget_news(&item->record);
    cli_cache_save(run, project, &cache);
    return removed;
}

void cli_project_survey(cli_run *run, cli_project *project)
{
    cli_cache_load(project, &run->diags.pool);
    for (cli_stage stage = 0; stage < CLI_STAGES; stage++)
        survey_stage(run, project, stage);
}
