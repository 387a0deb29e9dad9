/* `landscape`: a server's state, which is players' work and cannot be made again. */
#include "cli/run.h"
#include "formats/landscape/folder.h"
#include "landscape/codes.h"
#include "landscape/light.h"
#include "landscape/play.h"
#include "lib/path.h"

#include <inttypes.h>

typedef struct {
    cli_run *run;
    const char *const *paths;
    const char *output;
    re2d_land_folder folders[3];
} action;

static bool load(action *a, int32_t index, re2d_folder_kind kind)
{
    re2d_land_folder *folder = &a->folders[index];
    if (!re2d_land_folder_open(folder, &a->run->files, a->paths[index], &a->run->diags))
        return false;
    if (folder->kind == kind)
        return re2d_land_folder_load(folder);
    re2d_report(&a->run->diags, RE2D_D_FORMAT, RE2D_NOWHERE, "this is a %s, where a %s is needed",
                re2d_folder_kind_name(folder->kind), kind == RE2D_FOLDER_BAKE ? "bake" : "state");
    return re2d_hint(&a->run->diags,
                     "see \"re2dbake landscape --help\" for the order of the folders");
}

static void done(action *a, const char *path, const re2d_land *land, const char *what)
{
    re2d_write_text(&a->run->results, "output", path);
    re2d_write_land_counts(&a->run->results, land);
    cli_say(a->run, "%s: %s", path, what);
}

static void init(action *a)
{
    const re2d_land_folder *bake = &a->folders[0];
    if (load(a, 0, RE2D_FOLDER_BAKE) &&
        re2d_state_create(a->paths[1], &bake->land, bake->template_crc, bake->textures,
                          &a->run->diags))
        done(a, a->paths[1], &bake->land, "a new state");
}

static void edit(action *a)
{
    re2d_diags *diags = &a->run->diags;
    re2d_json patch = {0};
    if (load(a, 0, RE2D_FOLDER_STATE) &&
        re2d_files_json(&a->run->files, a->paths[1], &patch, diags)) {
        const re2d_edits edits = re2d_read_patch(&a->run->pool, (re2d_object){patch.root, diags});
        const bool applied = !diags->errors && re2d_patch_land(&a->folders[0].land, &edits, diags);
        re2d_json_locate(&patch);
        if (applied && cli_may_write(a->run) && re2d_state_update(&a->folders[0]))
            done(a, a->paths[0], &a->folders[0].land,
                 re2d_format(&a->run->pool, "%d edits applied", edits.count));
    }
    re2d_json_free(&patch);
}

static void publish(action *a)
{
    re2d_land *land = &a->folders[0].land;
    if (!load(a, 0, RE2D_FOLDER_STATE))
        return;
    re2d_light_land(land, re2d_find_relief(&land->pool, land));
    if (re2d_land_save(a->output, land, &(re2d_land_origin){.textures = a->folders[0].textures},
                       &a->run->diags))
        done(a, a->output, land, "the clients' files");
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

static void migrate(action *a)
{
    if (!load(a, 0, RE2D_FOLDER_STATE) || !load(a, 1, RE2D_FOLDER_BAKE) ||
        !load(a, 2, RE2D_FOLDER_BAKE) || !can_migrate(a))
        return;
    re2d_land_folder *fresh = &a->folders[2];
    re2d_play_counts carried;
    re2d_play_counts lost;
    re2d_migrate_land(&a->folders[0].land, &a->folders[1].land, &fresh->land, &carried, &lost,
                      &a->run->diags);
    if (cli_may_write(a->run) && re2d_state_create(a->output, &fresh->land, fresh->template_crc,
                                                   fresh->textures, &a->run->diags))
        done(a, a->output, &fresh->land, "the migrated state");
    report_play(a, "carried", &carried);
    report_play(a, "lost", &lost);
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

void cli_landscape(cli_run *run)
{
    static const char *const names[] = {"init", "edit", "publish", "migrate", "export", NULL};

    static const struct {
        void (*act)(action *);
        int32_t paths;
        bool has_output;
        const char *form;
    } actions[] = {{init, 2, false, "BAKE STATE"},
                   {edit, 2, false, "STATE PATCH"},
                   {publish, 1, true, "STATE -o DIR"},
                   {migrate, 3, true, "STATE OLD NEW -o STATE2"},
                   {export, 1, true, "FOLDER -o DIR"}};

    const char *name = run->args.operands.at[0];
    const int32_t index = re2d_word_index(name, names);
    if (index < 0) {
        cli_usage(run, "landscape has no action \"%s\"", name);
        re2d_suggest(&run->diags, name, names, RE2D_COUNT(actions));
        return;
    }
    if (run->args.operands.count != 1 + actions[index].paths ||
        cli_has(run, CLI_OPT_OUTPUT) != actions[index].has_output) {
        cli_usage(run, "write: landscape %s %s", name, actions[index].form);
        return;
    }
    action *a = RE2D_NEW(&run->pool, action, 1);
    a->run = run;
    a->paths = run->args.operands.at + 1;
    a->output = cli_text(run, CLI_OPT_OUTPUT);
    /* Held from reading to writing: two edits both count, and the last publish is of the last edit.
     */
    const char *first = a->paths[0];
    re2d_os_handle lock = RE2D_OS_NONE;
    if (re2d_folder_lock(re2d_path_is_file(first) ? re2d_path_folder(&run->pool, first) : first,
                         &lock, &run->diags))
        actions[index].act(a);
    re2d_os_unlock_folder(lock);
    for (int32_t i = 0; i < RE2D_COUNT(a->folders); i++)
        re2d_land_folder_close(&a->folders[i]);
}
