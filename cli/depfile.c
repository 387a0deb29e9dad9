/* Writes the rule that --depfile asks for. */
#include "cli/depfile.h"

#include "cli/outputs.h"
#include "lib/landscape/folder.h"
#include "lib/os/file.h"
#include "lib/output.h"
#include "lib/path.h"

enum {
    SECONDS_A_DAY = 24 * 60 * 60
};

typedef struct {
    re2d_pool *pool;
    re2d_texts paths;
    re2d_table seen;
} prerequisites;

static void add(prerequisites *list, const char *path)
{
    if (re2d_table_put_text(list->pool, &list->seen, path, list->paths.count) == list->paths.count)
        RE2D_PUSH(list->pool, list->paths, path);
}

/* Make and Ninja have no way to write a line break in a name. */
static bool put_make_path(re2d_buffer *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        const size_t slashes = strspn(at, "\\");
        if (strchr(" #:", *at) || (slashes && at[slashes] && strchr(" #:", at[slashes])))
            re2d_put_text(out, "\\");
        if (*at == '$')
            re2d_put_text(out, "$");
        re2d_put(out, at, 1);
    }
    return !strpbrk(path, "\n\r\t;|");
}

/* Naming a file that was looked for in vain would make the rule run every time. Its folder's time
   changes when it appears; but one that we write to would always be newer than the target. */
static void add_absent(prerequisites *list, const char *path, const char *output,
                       const char *depfile)
{
    const char *folder = re2d_path_folder(list->pool, path);
    while (!re2d_path_is_folder(folder) && strchr(folder + 1, '/'))
        folder = re2d_path_folder(list->pool, folder);
    if (re2d_path_is_folder(folder) &&
        !re2d_same_file(folder, re2d_path_folder(list->pool, output)) &&
        !re2d_same_file(folder, re2d_path_folder(list->pool, depfile)))
        add(list, folder);
}

/* A folder's time says nothing of its content, so its manifest, written last, stands for it. The
   folders within are prerequisites, so that losing a file of theirs makes the rule run. Files are
   not: a build file may list them as outputs, and Ninja would then see a cycle. Nor may such an
   output be older than a prerequisite, so the folders are dated a day back. */
static const char *add_parts(prerequisites *list, const char *folder)
{
    const char *manifest = re2d_path_join(list->pool, folder, RE2D_MANIFEST);
    if (!re2d_path_exists(manifest))
        manifest = re2d_path_join(list->pool, folder, "scene.json");
    const int64_t day_before = re2d_os_status_of(manifest).modified_ns / 1000000000 - SECONDS_A_DAY;
    const re2d_texts names = re2d_list_folder(list->pool, folder);
    RE2D_EACH (name, names) {
        const char *path = re2d_path_join(list->pool, folder, *name);
        if (re2d_path_is_folder(path) && re2d_os_set_modified(path, day_before))
            add(list, path);
    }
    return manifest;
}

/* Only these absent files count. Many more are looked for, such as a heightmap's sidecars, and any
   new file beside them would make the rule run. */
static re2d_table files_warned_of(cli_run *run)
{
    re2d_table files = {0};
    RE2D_EACH (diag, run->diags.list)
        if (diag->file && diag->severity == RE2D_WARNING)
            re2d_table_put_text(&run->pool, &files, diag->file, 0);
    return files;
}

void cli_write_depfile(cli_run *run)
{
    const char *path = cli_text(run, CLI_OPT_DEPFILE);
    if (!path || !run->outputs.count || !cli_may_write(run) ||
        !cli_guard_late_output(run, CLI_OPT_DEPFILE))
        return;
    prerequisites list = {.pool = &run->pool};
    const char *target = run->outputs.at[0];
    const re2d_table missed = files_warned_of(run);
    RE2D_EACH (input, run->files.inputs) {
        if (input->state == RE2D_FILE_ABSENT && re2d_table_get_text(&missed, input->path) >= 0)
            add_absent(&list, input->path, target, path);
        else if (input->state == RE2D_FILE_FOUND)
            add(&list, input->path);
    }
    if (re2d_path_is_folder(target))
        target = add_parts(&list, target);
    re2d_buffer out = {.pool = &run->pool};
    bool ok = put_make_path(&out, target);
    re2d_put_text(&out, ":");
    RE2D_EACH (input, list.paths) {
        re2d_put_text(&out, " \\\n  ");
        ok &= put_make_path(&out, *input);
    }
    re2d_put_text(&out, "\n");
    /* With a rule of its own, an input that is gone makes the target stale instead of stopping
     * Make. */
    RE2D_EACH (input, list.paths) {
        put_make_path(&out, *input);
        re2d_put_text(&out, ":\n");
    }
    re2d_set_file(&run->diags, path);
    if (ok) {
        re2d_save(&run->files, path, re2d_buffer_bytes(&out), &run->diags);
        return;
    }
    re2d_report(&run->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                "a file's name has a line break, a tab, ';' or '|', which a depfile cannot hold");
    re2d_hint(&run->diags, "rename that file");
}
