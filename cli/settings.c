/* A run's options: reading their values, and telling of those that have no effect. */
#include "cli/codes.h"
#include "cli/run.h"
#include "lib/asset.h"

#include <assert.h>

static cli_setting *find(const cli_run *run, cli_option_id id)
{
    cli_setting *setting = cli_find_setting(&run->args, id);
    if (!setting || setting->is_dropped)
        return NULL;
    setting->was_read = true;
    return setting;
}

static const cli_setting *if_right(cli_run *run, cli_setting *setting)
{
    if (!setting || !setting->is_wrong)
        return setting;
    cli_usage(run, "%s", cli_describe_fault(&run->pool, setting));
    setting->is_dropped = true;
    return NULL;
}

const cli_setting *cli_get(cli_run *run, cli_option_id id)
{
    return if_right(run, find(run, id));
}

const cli_setting *cli_next(cli_run *run, cli_option_id id, const cli_setting *last)
{
    assert(cli_options[id].repeats);
    for (int32_t i = last ? (int32_t)(last - run->args.settings.at) + 1 : 0;
         i < run->args.settings.count; i++) {
        cli_setting *setting = &run->args.settings.at[i];
        if (setting->id != id || setting->is_dropped)
            continue;
        setting->was_read = true;
        if (if_right(run, setting))
            return setting;
    }
    return NULL;
}

bool cli_has(const cli_run *run, cli_option_id id)
{
    return find(run, id) != NULL;
}

const char *cli_text(const cli_run *run, cli_option_id id)
{
    assert(cli_options[id].count == 0);
    const cli_setting *setting = find(run, id);
    return setting ? setting->text : NULL;
}

int32_t cli_choice(const cli_run *run, cli_option_id id, int32_t fallback)
{
    assert(cli_options[id].type == CLI_CHOICE);
    const cli_setting *setting = find(run, id);
    return setting ? setting->choice : fallback;
}

bool cli_chose(const cli_run *run, cli_option_id id, const char *word)
{
    assert(cli_options[id].type != CLI_CHOICE ||
           re2d_word_index(word, cli_options[id].choices) >= 0);
    return re2d_same(cli_text(run, id), word);
}

bool cli_numbers(cli_run *run, cli_option_id id, double *values)
{
    assert(cli_options[id].count > 0);
    const cli_setting *setting = cli_get(run, id);
    for (int32_t i = 0; setting && i < setting->count; i++)
        values[i] = setting->numbers[i];
    return setting != NULL;
}

bool cli_ints(cli_run *run, cli_option_id id, int32_t *values)
{
    assert(cli_options[id].type == CLI_INTEGERS && cli_options[id].limits.high <= INT32_MAX);
    const cli_setting *setting = cli_get(run, id);
    for (int32_t i = 0; setting && i < setting->count; i++)
        values[i] = (int32_t)setting->numbers[i];
    return setting != NULL;
}

double cli_number(cli_run *run, cli_option_id id, double fallback)
{
    assert(cli_options[id].count == 1);
    const cli_setting *setting = cli_get(run, id);
    return setting ? setting->numbers[0] : fallback;
}

int32_t cli_int(cli_run *run, cli_option_id id, int32_t fallback)
{
    assert(cli_options[id].type == CLI_INTEGERS && cli_options[id].limits.high <= INT32_MAX);
    return (int32_t)cli_number(run, id, fallback);
}

static void note_ignored(cli_run *run, const cli_setting *setting, const char *reason)
{
    if (setting->is_shared)
        return;
    re2d_report(&run->diags, RE2D_D_OPTION_IGNORED, RE2D_NOWHERE, "--%s is ignored: %s",
                cli_options[setting->id].name, reason);
    re2d_latest(&run->diags)->file = NULL;
    if (setting->is_wrong)
        re2d_hint(&run->diags, "leave it out; besides, %s",
                  cli_describe_fault(&run->pool, setting));
}

bool cli_fit_options(cli_run *run, int32_t kind, const char *path)
{
    RE2D_EACH (setting, run->args.settings) {
        const cli_option *option = &cli_options[setting->id];
        if (setting->is_dropped || option->inputs >> kind & 1)
            continue;
        const char *reason =
            re2d_format(&run->pool, "%s is %s", path, re2d_asset_name((re2d_asset_kind)kind));
        const bool is_for_worlds = option->inputs >> RE2D_ASSET_WORLD & 1;
        if (option->refused_by >> run->args.command & 1)
            cli_usage(run, "--%s is for %s, and %s", option->name,
                      is_for_worlds ? "worlds" : "landscapes", reason);
        else
            note_ignored(run, setting, reason);
        setting->is_dropped = true;
    }
    return !run->diags.errors;
}

void cli_note_unused_options(cli_run *run)
{
    RE2D_EACH (setting, run->args.settings) {
        if (run->diags.errors || setting->is_dropped || setting->was_read)
            continue;
        if (!cli_is_in_force(&run->args, setting)) {
            if (setting->is_wrong)
                note_ignored(run, setting, "a later value replaces this one");
        } else if (setting->is_wrong || cli_options[setting->id].inputs != CLI_ANY_INPUT) {
            note_ignored(run, setting, "nothing here depends on it");
        }
    }
}
