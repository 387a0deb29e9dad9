/* Reads re2dbake.json. An entry's members are the options of its command, in camelCase. */
#include "cli/codes.h"
#include "cli/compare.h"
#include "cli/project/glob.h"
#include "cli/project/project.h"
#include "cli/project/requires.h"
#include "lib/path.h"

#include <ctype.h>

enum {
    MOST_ENTRIES = 1 << 16
};

typedef struct {
    cli_run *run;
    cli_project *project;
    cli_item_kind kind;
    re2d_table outputs;        /* items by their outputs */
    re2d_table folded_outputs; /* the same in lower case */
} loader;

static const char *camel_case(re2d_pool *pool, const char *flag)
{
    char *key = re2d_text(pool, flag);
    for (char *dash = strchr(key, '-'); dash; dash = strchr(dash, '-')) {
        memmove(dash, dash + 1, strlen(dash));
        *dash = (char)toupper((uint8_t)*dash);
    }
    return key;
}

/* Options that name other outputs or concern one run are not a project's to set. */
static bool suits(const cli_option *option, cli_item_kind kind)
{
    const bool of_tables =
        option == &cli_options[CLI_OPT_NO_TABLES] || option == &cli_options[CLI_OPT_ANY_DOORS];
    if (option->per_run || (kind == CLI_ITEM_LEVEL && of_tables))
        return false;
    const cli_item_kind_info *info = &cli_item_kinds[kind];
    return cli_takes(info->command, option) &&
           (info->command == CLI_RENDER || option->inputs >> info->source & 1);
}

static const char *option_text(const loader *l, const cli_option *option, const cJSON *value)
{
    re2d_pool *pool = &l->project->pool;
    if (cJSON_IsString(value))
        return option->type == CLI_PATH
                   ? re2d_path_beside(pool, l->project->json.path, value->valuestring)
                   : value->valuestring;
    re2d_writer w = {.out.pool = pool};
    if (!cJSON_IsArray(value))
        re2d_write_node(&w, NULL, value);
    RE2D_JSON_EACH (part, value)
        re2d_write_node(&w, NULL, part);
    return re2d_buffer_text(&w.out);
}

static void set_option(const loader *l, cli_item *item, cli_option_id id, re2d_object object,
                       const char *key)
{
    re2d_diags *diags = &l->run->diags;
    const cli_option *option = &cli_options[id];
    const cJSON *value = re2d_json_get(object.node, key);
    int32_t kept = 0;
    RE2D_EACH (setting, item->args.settings)
        if (setting->id != id)
            item->args.settings.at[kept++] = *setting;
    item->args.settings.count = kept;
    if (option->type == CLI_SWITCH && !re2d_get_bool(object, key, false))
        return;
    if (cli_set(&l->project->pool, &item->args, id,
                option->type != CLI_SWITCH ? option_text(l, option, value) : NULL, diags))
        return;
    re2d_diag *diag = re2d_latest(diags);
    diag->code = RE2D_D_PROJECT;
    diag->where = RE2D_AT(value, NULL);
    re2d_set_severity(diags, diag, RE2D_ERROR);
}

static void read_tolerance(re2d_pool *pool, re2d_object object, re2d_tolerance *allowed)
{
    allowed->tolerance =
        re2d_get_int(object, "tolerance", RE2D_BETWEEN(0, 255), allowed->tolerance);
    allowed->max_pixels =
        re2d_get_int(object, "maxPixels", RE2D_BETWEEN(0, INT32_MAX), allowed->max_pixels);
    const cJSON *regions = re2d_get_array(object, "ignoreRegions", 1024);
    double rect[4];
    if (regions)
        *allowed = (re2d_tolerance){allowed->tolerance, allowed->max_pixels, {0}};
    RE2D_JSON_EACH (region, regions)
        if (re2d_as_numbers(region, "ignoreRegions", 4, rect, object.diags))
            RE2D_PUSH(pool, allowed->ignored, cli_region(rect));
}

static void read_options(const loader *l, re2d_object object, cli_item *item)
{
    re2d_pool *pool = &l->project->pool;
    if (!object.node)
        return;
    re2d_texts keys = {0};
    for (cli_option_id id = 0; id < CLI_OPTIONS; id++) {
        const cli_option *option = &cli_options[id];
        if (!suits(option, l->kind))
            continue;
        const char *key = camel_case(pool, option->name);
        RE2D_PUSH(pool, keys, key);
        if (re2d_has(object, key))
            set_option(l, item, id, object, key);
    }
    RE2D_PUSH(pool, keys, "source");
    if (l->kind == CLI_ITEM_GOLDEN) {
        RE2D_PUSH(pool, keys, "tolerance");
        RE2D_PUSH(pool, keys, "maxPixels");
        RE2D_PUSH(pool, keys, "ignoreRegions");
    }
    RE2D_PUSH(pool, keys, NULL);
    re2d_check_keys(object, keys.at);
    if (l->kind == CLI_ITEM_GOLDEN)
        read_tolerance(pool, object, &item->allowed);
}

/* Whatever a camera is called, its picture stays in the folder. */
static const char *name_part(re2d_pool *pool, const cli_setting *setting)
{
    const char *text = setting ? setting->text : NULL;
    char *part = re2d_format(pool, "%s%.64s", text ? "." : "", text ? text : "");
    for (char *at = part + (text != NULL); *at; at++)
        if (!isalnum((uint8_t)*at) && !strchr("-_", *at) && (uint8_t)*at < 0x80)
            *at = '_';
    return part;
}

static cli_item copy_of(re2d_pool *pool, const cli_item *item)
{
    cli_item copy = *item;
    copy.args = (cli_args){.command = item->args.command};
    RE2D_EACH (setting, item->args.settings)
        RE2D_PUSH(pool, copy.args.settings, *setting);
    return copy;
}

/* Its source, and its camera, which may be all that tells two pictures apart. */
static const char *describe_item(re2d_pool *pool, const cli_item *item)
{
    const cli_setting *camera = cli_find_setting(&item->args, CLI_OPT_CAMERA);
    return camera ? re2d_format(pool, "camera \"%s\" of %s", camera->text, item->source)
                  : item->source;
}

static void note_case_clash(loader *l, const cli_item *item)
{
    cli_project *project = l->project;
    char *folded = re2d_text(&project->pool, item->output);
    for (char *at = folded; *at; at++)
        *at = (char)tolower((uint8_t)*at);
    const int32_t index =
        re2d_table_put_text(&project->pool, &l->folded_outputs, folded, project->items.count);
    if (index != project->items.count)
        re2d_report(&l->run->diags, RE2D_D_NAME_CASE, RE2D_AT(item->origin, NULL),
                    "%s and %s make %s and %s, which are one file on Windows and macOS",
                    describe_item(&project->pool, &project->items.at[index]),
                    describe_item(&project->pool, item), project->items.at[index].name, item->name);
}

/* A later entry for the same source replaces the earlier, which is how one file leaves a glob. */
static void place_item(loader *l, const cli_item *item)
{
    cli_project *project = l->project;
    re2d_pool *pool = &project->pool;
    const int32_t index =
        re2d_table_put_text(pool, &l->outputs, item->output, project->items.count);
    if (index == project->items.count) {
        note_case_clash(l, item);
        RE2D_PUSH(pool, project->items, *item);
        return;
    }
    const char *earlier = describe_item(pool, &project->items.at[index]);
    if (re2d_same(earlier, describe_item(pool, item))) {
        project->items.at[index] = *item;
        return;
    }
    re2d_report(&l->run->diags, RE2D_D_PROJECT, RE2D_AT(item->origin, NULL),
                "%s and %s would both make %s", earlier, describe_item(pool, item), item->output);
    re2d_hint(&l->run->diags, "rename one of them");
}

static void add_item(loader *l, const cli_item *template, const char *relative, const char *camera)
{
    cli_project *project = l->project;
    re2d_pool *pool = &project->pool;
    cli_item item = copy_of(pool, template);
    if (camera)
        cli_set(pool, &item.args, CLI_OPT_CAMERA, camera, &l->run->diags);
    const char *suffix =
        re2d_format(pool, "%s%s%s", name_part(pool, cli_find_setting(&item.args, CLI_OPT_CAMERA)),
                    name_part(pool, cli_find_setting(&item.args, CLI_OPT_VIEW)),
                    cli_item_kinds[l->kind].extension);
    item.source = re2d_path_join(pool, project->folder, relative);
    item.name = re2d_path_with_extension(pool, relative, suffix);
    item.output = re2d_path_join(
        pool, project->output_folder,
        l->kind == CLI_ITEM_GOLDEN ? re2d_path_join(pool, ".actual", item.name) : item.name);
    cli_set(pool, &item.args, CLI_OPT_OUTPUT, item.output, &l->run->diags);
    place_item(l, &item);
}

/* A golden scene with named cameras has a picture for each. If it is broken, rendering says so. */
static void add_source(loader *l, const cli_item *template, const char *relative)
{
    cli_project *project = l->project;
    cli_outline scene = {0};
    if (l->kind == CLI_ITEM_GOLDEN && !cli_find_setting(&template->args, CLI_OPT_CAMERA))
        scene = cli_outline_of(&project->outlines,
                               re2d_path_join(&project->pool, project->folder, relative));
    if (scene.has_camera || !scene.cameras.count)
        add_item(l, template, relative, NULL);
    RE2D_EACH (camera, scene.cameras)
        add_item(l, template, relative, *camera);
}

static bool stays_inside(const loader *l, const char *path, const cJSON *place)
{
    const char *bounded = re2d_format(&l->project->pool, "/%s/", path);
    if (path[0] && path[0] != '/' && !strstr(bounded, "/../"))
        return true;
    re2d_report(&l->run->diags, RE2D_D_PROJECT, RE2D_AT(place, NULL),
                "\"%s\" is not inside the project's folder", path);
    return re2d_hint(&l->run->diags, "outputs mirror their sources' paths, so write a path with no "
                                     "\"..\"; a link may lead elsewhere");
}

static void read_entry(loader *l, const cli_item *shared, const cJSON *entry)
{
    re2d_diags *diags = &l->run->diags;
    cli_item template = copy_of(&l->project->pool, shared);
    const re2d_object object =
        cJSON_IsString(entry) ? (re2d_object){NULL, diags} : re2d_as_object(entry, diags);
    const char *written = re2d_require(object, "source") ? re2d_get_text(object, "source", NULL)
                                                         : cJSON_GetStringValue(entry);
    const char *pattern = written ? re2d_path_beside(&l->project->pool, "", written) : NULL;
    template.origin = entry;
    read_options(l, object, &template);
    if (!pattern || !stays_inside(l, pattern, entry))
        return;
    re2d_texts found =
        cli_glob(&l->project->pool, l->project->folder, pattern, l->project->output_folder);
    /* A plain name that is missing fails as an item, so that the others are still made. */
    if (!found.count && !cli_has_wildcards(pattern))
        RE2D_PUSH(&l->project->pool, found, pattern);
    if (!found.count)
        re2d_report(diags, RE2D_D_PROJECT, RE2D_AT(entry, NULL), "\"%s\" matches no file", pattern);
    RE2D_EACH (relative, found)
        add_source(l, &template, *relative);
}

static const char *read_folder(const loader *l, re2d_object root, const char *key,
                               const char *fallback)
{
    cli_project *project = l->project;
    const char *name = re2d_get_text(root, key, fallback);
    const char *path = re2d_path_beside(&project->pool, project->json.path, name);
    if (stays_inside(l, name, re2d_json_get(root.node, key)) &&
        re2d_same_file(path, project->folder))
        re2d_report(root.diags, RE2D_D_PROJECT, RE2D_AT(root.node, key),
                    "\"%s\" must be a folder of its own", key);
    return path;
}

/* The keys of the lists, and then `others`, ending in NULL. */
static const char *const *keys_with_lists(re2d_pool *pool, const char *const *others)
{
    re2d_texts keys = {0};
    for (cli_item_kind kind = 0; kind < CLI_ITEM_KINDS; kind++)
        if (cli_item_kinds[kind].list)
            RE2D_PUSH(pool, keys, cli_item_kinds[kind].list);
    for (; others && *others; others++)
        RE2D_PUSH(pool, keys, *others);
    RE2D_PUSH(pool, keys, NULL);
    return keys.at;
}

static void read_list(loader *l, re2d_object root, re2d_object settings)
{
    const cli_item_kind_info *info = &cli_item_kinds[l->kind];
    cli_item shared = {.kind = l->kind, .args.command = info->command};
    const cli_option_id for_all_lists[] = {CLI_OPT_TARGET, CLI_OPT_RUNTIME, CLI_OPT_LEVEL_RUNTIME};
    for (int32_t i = 0; i < RE2D_COUNT(for_all_lists); i++) {
        const cli_option *option = &cli_options[for_all_lists[i]];
        if (suits(option, l->kind) && re2d_has(root, option->name) && !root.diags->errors)
            set_option(l, &shared, for_all_lists[i], root, option->name);
    }
    read_options(l, re2d_get_object(settings, info->list), &shared);
    RE2D_EACH (setting, shared.args.settings)
        setting->is_shared = true;
    const cJSON *entries = re2d_get_array(root, info->list, MOST_ENTRIES);
    RE2D_JSON_EACH (entry, entries)
        read_entry(l, &shared, entry);
}

static void read_runtime(const loader *l, re2d_object root)
{
    cli_item any = {.args.command = CLI_CHECK};
    if (re2d_has(root, "runtime"))
        set_option(l, &any, CLI_OPT_RUNTIME, root, "runtime");
    l->project->engine = any.args;
}

static void read_project(loader *l, re2d_object root)
{
    cli_project *project = l->project;
    re2d_check_version(root, false);
    re2d_check_keys(root,
                    keys_with_lists(&project->pool,
                                    RE2D_WORDS("version", "requires", "check", "output",
                                               "goldenFolder", "target", "runtime", "settings")));
    project->checks = re2d_get_bool(root, "check", false);
    project->output_folder = read_folder(l, root, "output", "build");
    project->golden_folder = read_folder(l, root, "goldenFolder", "goldens");
    if (root.diags->errors)
        return;
    read_runtime(l, root);
    const re2d_object settings = re2d_get_object(root, "settings");
    re2d_check_keys(settings, keys_with_lists(&project->pool, NULL));
    for (l->kind = 0; l->kind < CLI_ITEM_KINDS; l->kind++)
        if (cli_item_kinds[l->kind].list)
            read_list(l, root, settings);
    cli_index_bakes(project);
}

bool cli_project_load(cli_run *run, const char *path, cli_project *project)
{
    *project = (cli_project){0};
    if (!path || re2d_path_is_folder(path))
        path = re2d_path_join(&project->pool, path ? path : ".", CLI_PROJECT_FILE);
    project->folder = re2d_path_folder(&project->pool, path);
    if (!re2d_files_json(&run->files, path, &project->json, &run->diags))
        return !re2d_path_exists(path) &&
               re2d_hint(&run->diags, "\"re2dbake init\" starts a project");
    const re2d_object root = {project->json.root, &run->diags};
    /* First, because the keys of a later version would only be complained of. */
    if (cli_check_requires(root, RE2D_VERSION))
        read_project(&(loader){.run = run, .project = project}, root);
    run->advice_warns |= project->checks;
    re2d_json_locate(&project->json);
    return !run->diags.errors;
}
