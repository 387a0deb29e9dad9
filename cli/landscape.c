/* `landscape`: a server's state, which is players' work and cannot be made again, and what its
   clients are given. */
#include "cli/run.h"
#include "landscape/codes.h"
#include "lib/landscape/art.h"
#include "lib/landscape/state/state.h"
#include "lib/path.h"

#include <inttypes.h>

typedef struct {
    cli_run *run;
    const char *const *paths;
    int32_t path_count;
    const char *output;
    re2d_land_folder folders[3];
    re2d_state state; /* of the first folder */
    re2d_os_handle lock;
} action;

static bool open_folder(action *a, int32_t index, re2d_folder_kind kind)
{
    re2d_land_folder *folder = &a->folders[index];
    return re2d_land_folder_open(folder, &a->run->files, a->paths[index], &a->run->diags) &&
           (re2d_land_folder_is(folder, kind) ||
            re2d_hint(&a->run->diags,
                      "see \"re2dbake landscape --help\" for the order of the folders"));
}

/* The lock is held from reading to writing: two edits both count, and the last publication is of
   the last edit. */
static bool open_locked(action *a, re2d_folder_kind kind)
{
    const char *path = a->paths[0];
    return re2d_folder_lock(re2d_path_is_file(path) ? re2d_path_folder(&a->run->pool, path) : path,
                            &a->lock, &a->run->diags) &&
           open_folder(a, 0, kind);
}

static bool load_state(action *a, re2d_state_purpose purpose)
{
    return open_locked(a, RE2D_FOLDER_STATE) && re2d_state_load(&a->state, &a->folders[0], purpose);
}

static bool load_bake(action *a, int32_t index)
{
    return open_folder(a, index, RE2D_FOLDER_BAKE) && re2d_land_folder_load(&a->folders[index]) &&
           re2d_land_folder_load_objects(&a->folders[index]);
}

static void done(action *a, const char *path, const re2d_land *land, const char *what)
{
    re2d_write_text(&a->run->results, "output", path);
    if (land == a->state.board.land)
        re2d_write_counts(&a->run->results, re2d_state_counts(&a->state));
    else
        re2d_write_land_counts(&a->run->results, land);
    cli_say(a->run, "%s: %s", path, what);
}

static void done_at(action *a, const char *path, const re2d_land *land, uint32_t revision,
                    const char *what)
{
    done(a, path, land, re2d_format(&a->run->pool, "%s, revision %u", what, revision));
    re2d_write_int(&a->run->results, "revision", revision);
}

static void create(action *a, const char *path, re2d_state_seed seed, const char *what)
{
    if (cli_may_write(a->run) && re2d_state_create(path, &seed, &a->run->diags))
        done_at(a, path, &seed.from->land, seed.revision, what);
}

static void init(action *a)
{
    if (load_bake(a, 0))
        create(a, a->paths[1], (re2d_state_seed){.from = &a->folders[0]}, "a new state");
}

static void commit(action *a, int32_t changed, const char *what)
{
    if (!cli_may_write(a->run) || !re2d_state_commit(&a->state))
        return;
    done_at(a, a->paths[0], &a->folders[0].land, a->state.revision,
            re2d_format(&a->run->pool, "%s, %d vertices changed", what, changed));
    re2d_write_int(&a->run->results, "changed", changed);
}

static void play(action *a, re2d_json *patch)
{
    re2d_pool *pool = &a->run->pool;
    re2d_diags *diags = &a->run->diags;
    const re2d_edits edits = re2d_read_patch(pool, (re2d_object){patch->root, diags});
    re2d_vertex_changes changes;
    if (diags->errors || !re2d_patch_land(pool, &a->state.board, &edits, &changes, diags))
        return;
    re2d_json_locate(patch);
    re2d_state_record(&a->state, &changes);
    int32_t changed = 0;
    RE2D_EACH (change, changes)
        changed += re2d_record_differs(change);
    commit(a, changed, re2d_format(pool, "%d edits applied", edits.count));
}

/* The patch is read first, so that a slow pipe does not hold the lock. */
static void edit(action *a)
{
    re2d_json patch = {0};
    if (re2d_files_json(&a->run->files, a->paths[1], &patch, &a->run->diags) &&
        open_locked(a, RE2D_FOLDER_STATE) && re2d_state_load_lazily(&a->state, &a->folders[0])) {
        re2d_set_file(&a->run->diags, a->paths[1]);
        play(a, &patch);
    }
    re2d_json_free(&patch);
}

static void accept_foreign(action *a)
{
    if (!load_state(a, RE2D_TO_ACCEPT))
        return;
    const bool had_history = a->state.has_history;
    const int32_t changed = re2d_state_accept(&a->state);
    const char *what = changed ? "accepted" : "nothing to accept";
    commit(a, changed, had_history ? what : "a new history begun");
}

static void restore(action *a)
{
    if (load_state(a, RE2D_TO_RESTORE))
        create(a, a->output, (re2d_state_seed){&a->folders[0], a->state.revision, a->state.acted},
               "the restored state");
}

static void publish_delta(action *a, uint32_t since)
{
    re2d_bytes delta;
    if (!re2d_state_delta(&a->run->pool, &a->state, since, &delta) || !cli_may_write(a->run) ||
        !re2d_save(&a->run->files, a->output, delta, &a->run->diags))
        return;
    done_at(a, a->output, &a->folders[0].land, a->state.revision,
            re2d_format(&a->run->pool, "a delta of %zu bytes since %u", delta.size, since));
    re2d_write_int(&a->run->results, "since", since);
    re2d_write_int(&a->run->results, "bytes", (int64_t)delta.size);
}

static void publish(action *a)
{
    const int32_t since = cli_int(a->run, CLI_OPT_SINCE, -1);
    if (a->run->diags.errors || !load_state(a, RE2D_TO_PUBLISH))
        return;
    if (since >= 0)
        publish_delta(a, (uint32_t)since);
    else if (cli_may_write(a->run) && re2d_state_publish(&a->state, &a->run->files, a->output))
        done_at(a, a->output, &a->folders[0].land, a->state.revision, "the clients' files");
}

static void apply(action *a)
{
    re2d_land_folder *folder = &a->folders[0];
    if (open_locked(a, RE2D_FOLDER_PUBLISHED) && re2d_apply_delta_to_folder(folder, a->paths[1]))
        done_at(a, a->paths[0], &folder->land, folder->revision, "the clients' files");
}

static bool can_migrate(action *a)
{
    const re2d_land_folder *f = a->folders;
    re2d_diags *diags = &a->run->diags;
    re2d_set_file(diags, a->paths[1]);
    if (f[0].template_crc != f[1].template_crc || f[0].land.count != f[1].land.count)
        return re2d_report(
            diags, RE2D_D_STATE_MISMATCH, RE2D_NOWHERE,
            "the state did not come from this bake: its template's CRC-32 is %08x, not %08x",
            f[0].template_crc, f[1].template_crc);
    re2d_set_file(diags, a->paths[2]);
    return memcmp(&f[0].land.lattice, &f[2].land.lattice, sizeof(re2dl_lattice)) == 0 ||
           re2d_report(diags, RE2D_D_STATE_MISMATCH, RE2D_NOWHERE,
                       "this bake is not %d x %d in chunks of %d, as the state is",
                       f[0].land.lattice.width, f[0].land.lattice.height, f[0].land.lattice.chunk);
}

static void report_play(action *a, const char *key, const re2d_play_counts *counts)
{
    const re2d_named_int values[] = {{"heights", counts->heights},
                                     {"decorators", counts->decorators},
                                     {"modifiers", counts->modifiers}};
    re2d_begin_object(&a->run->results, key);
    re2d_write_named_ints(&a->run->results, values, RE2D_COUNT(values));
    re2d_end_object(&a->run->results);
    cli_say(a->run, "  %s: %" PRId64 " heights, %" PRId64 " decorators, %" PRId64 " modifiers", key,
            counts->heights, counts->decorators, counts->modifiers);
}

/* Revisions count on, so that no client takes the new island for the old. */
static void migrate(action *a)
{
    if (!load_state(a, RE2D_TO_PLAY) || !load_bake(a, 1) || !load_bake(a, 2) || !can_migrate(a))
        return;
    const re2d_migration m = re2d_migrate_land(&a->folders[0].land, &a->folders[1].land,
                                               a->state.acted, &a->folders[2].land, &a->run->diags);
    a->folders[2].checks = a->folders[0].checks;
    create(a, a->output, (re2d_state_seed){&a->folders[2], a->state.revision + 1, a->state.acted},
           "the migrated state");
    report_play(a, "carried", &m.carried);
    report_play(a, "lost", &m.lost);
}

static void export(action *a)
{
    re2d_texts files = {0};
    if (!re2d_land_folder_open(&a->folders[0], &a->run->files, a->paths[0], &a->run->diags) ||
        !re2d_land_folder_load(&a->folders[0]) ||
        !re2d_land_export(a->output, &a->folders[0].land, &files, &a->run->diags))
        return;
    done(a, a->output, &a->folders[0].land, "height.png, its masks and recipe.json");
    re2d_write_texts(&a->run->results, "files", &files);
}

static void art(action *a)
{
    cli_run *run = a->run;
    re2d_texts files = {0};
    if ((a->path_count &&
         !re2d_land_folder_open(&a->folders[0], &run->files, a->paths[0], &run->diags)) ||
        !re2d_save_land_art(&run->pool, a->output,
                            a->path_count ? &a->folders[0].land.settings : NULL, &files,
                            &run->diags))
        return;
    re2d_write_text(&run->results, "output", a->output);
    re2d_write_texts(&run->results, "files", &files);
    cli_say(run, "%s: %d files of built-in art", a->output, files.count);
}

static const struct {
    const char *name;
    void (*act)(action *);
    int32_t least_paths;
    int32_t most_paths;
    bool has_output;
    const char *form;
} actions[] = {{"init", init, 2, 2, false, "BAKE STATE"},
               {"edit", edit, 2, 2, false, "STATE PATCH"},
               {"publish", publish, 1, 1, true, "STATE [--since REVISION] -o OUTPUT"},
               {"apply", apply, 2, 2, false, "FOLDER DELTA"},
               {"accept", accept_foreign, 1, 1, false, "STATE"},
               {"restore", restore, 1, 1, true, "STATE -o STATE2"},
               {"migrate", migrate, 3, 3, true, "STATE OLD NEW -o STATE2"},
               {"export", export, 1, 1, true, "FOLDER -o DIR"},
               {"art", art, 0, 1, true, "[FOLDER] -o DIR"}};

/* The action's place in the table, or -1. */
static int32_t choose_action(cli_run *run)
{
    const char *names[RE2D_COUNT(actions) + 1] = {0};
    for (int32_t i = 0; i < RE2D_COUNT(actions); i++)
        names[i] = actions[i].name;
    const char *name = run->args.operands.at[0];
    const int32_t index = re2d_word_index(name, names);
    const int32_t paths = run->args.operands.count - 1;
    if (index < 0) {
        cli_usage(run, "landscape has no action \"%s\"", name);
        re2d_suggest(&run->diags, name, names, RE2D_COUNT(actions));
        return -1;
    }
    if (paths >= actions[index].least_paths && paths <= actions[index].most_paths &&
        cli_has(run, CLI_OPT_OUTPUT) == actions[index].has_output &&
        (actions[index].act == publish || !cli_has(run, CLI_OPT_SINCE)))
        return index;
    cli_usage(run, "write: landscape %s %s", name, actions[index].form);
    return -1;
}

void cli_landscape(cli_run *run)
{
    const int32_t index = choose_action(run);
    if (index < 0)
        return;
    action *a = RE2D_NEW(&run->pool, action, 1);
    a->run = run;
    a->paths = run->args.operands.at + 1;
    a->path_count = run->args.operands.count - 1;
    a->output = cli_text(run, CLI_OPT_OUTPUT);
    a->lock = RE2D_OS_NONE;
    actions[index].act(a);
    re2d_os_unlock_folder(a->lock);
    re2d_state_close(&a->state);
    for (int32_t i = 0; i < RE2D_COUNT(a->folders); i++)
        re2d_land_folder_close(&a->folders[i]);
}
