/* Records what a run read, wrote and reported, and removes what a record wrote. */
#include "cli/project/record.h"

#include "lib/os/file.h"
#include "lib/path.h"

static void record_inputs(re2d_pool *pool, const re2d_files *files, cli_record *record)
{
    RE2D_EACH (input, files->inputs) {
        re2d_file_record file = {re2d_text(pool, input->path), input->state, input->hash, 0};
        /* One that has changed since it was read keeps no stamp, so the next run finds it so. */
        re2d_file_changed(&file);
        RE2D_PUSH(pool, record->inputs, file);
        if (input->changed)
            record->options = 0;
    }
}

static re2d_diag copy_diagnostic(re2d_pool *pool, const re2d_diag *diag)
{
    re2d_diag copy = *diag;
    const char **texts[] = {&copy.message, &copy.hint, &copy.file,
                            &copy.pointer, &copy.id,   &copy.excerpt};
    for (int32_t i = 0; i < RE2D_COUNT(texts); i++)
        *texts[i] = re2d_text(pool, *texts[i]);
    copy.where = RE2D_NOWHERE;
    copy.facts = NULL;
    return copy;
}

void cli_record_run(re2d_pool *pool, cli_run *run, cli_record *record)
{
    record_inputs(pool, &run->files, record);
    RE2D_EACH (output, run->outputs) {
        const re2d_texts inside = re2d_list_files(&run->pool, *output);
        if (!inside.count)
            RE2D_PUSH(pool, record->outputs, re2d_record_file(re2d_text(pool, *output)));
        RE2D_EACH (name, inside)
            RE2D_PUSH(pool, record->outputs,
                      re2d_record_file(re2d_path_join(pool, *output, *name)));
    }
    RE2D_EACH (diag, run->diags.list)
        RE2D_PUSH(pool, record->diags, copy_diagnostic(pool, diag));
}

bool cli_has_errors(const cli_record *record)
{
    RE2D_EACH (diag, record->diags)
        if (diag->severity >= RE2D_ERROR)
            return true;
    return false;
}

static bool is_inside(re2d_pool *pool, const char *path, const char *root)
{
    const char *start = re2d_path_join(pool, re2d_path_real(pool, root), "");
    return strncmp(re2d_path_real(pool, path), start, strlen(start)) == 0;
}

re2d_texts cli_remove_outputs(re2d_pool *pool, cli_record *record, const char *root)
{
    re2d_texts removed = {0};
    RE2D_EACH (file, record->outputs) {
        if (file->state != RE2D_FILE_FOUND || !is_inside(pool, file->path, root) ||
            re2d_file_changed(file) || !re2d_os_remove(file->path))
            continue;
        RE2D_PUSH(pool, removed, file->path);
        const char *folder = re2d_path_folder(pool, file->path);
        while (is_inside(pool, folder, root) &&
               re2d_os_link_status(folder).kind == RE2D_OS_FOLDER && re2d_os_remove(folder))
            folder = re2d_path_folder(pool, folder);
    }
    return removed;
}
