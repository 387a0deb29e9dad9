/* `init`: copies fixtures/starter, which is built into the program. */
#include "cli/run.h"
#include "embedded.h"
#include "lib/output.h"
#include "lib/path.h"

#define STARTER "fixtures/starter/"

/* The golden images are made here, so that the new project's first `test` passes. */
static void make_goldens(cli_run *run, const char *folder)
{
    cli_run test;
    cli_start(&test, CLI_TEST);
    RE2D_PUSH(&test.pool, test.args.operands, folder);
    cli_set(&test.pool, &test.args, CLI_OPT_UPDATE, NULL, &test.diags);
    cli_test(&test);
    cli_settle_advice(&test);
    /* A code replayed from a cache lives only as long as that run. */
    RE2D_EACH (diag, test.diags.list) {
        re2d_code_info *code = re2d_copy(&run->pool, diag->code, sizeof *code);
        code->name = re2d_text(&run->pool, code->name);
        diag->code = code;
    }
    re2d_diags_append(&run->diags, &test.diags);
    cli_end(&test);
}

static const char *destination(cli_run *run, const char *folder, const re2d_embedded *file)
{
    return strncmp(file->path, STARTER, strlen(STARTER)) == 0
               ? re2d_path_join(&run->pool, folder, file->path + strlen(STARTER))
               : NULL;
}

static void refuse_if_there(cli_run *run, const char *path)
{
    if (!path || !re2d_path_exists(path))
        return;
    re2d_set_file(&run->diags, path);
    re2d_report(&run->diags, RE2D_D_OVERWRITE, RE2D_NOWHERE,
                "this is there already, so nothing is written");
    re2d_hint(&run->diags, "name a new folder: re2dbake init DIR");
}

void cli_init(cli_run *run)
{
    const char *folder = run->args.operands.count ? run->args.operands.at[0] : ".";
    refuse_if_there(run, re2d_path_join(&run->pool, folder, "goldens"));
    for (const re2d_embedded *file = re2d_embedded_files; file->path; file++)
        refuse_if_there(run, destination(run, folder, file));
    for (const re2d_embedded *file = re2d_embedded_files; file->path && !run->diags.errors;
         file++) {
        const char *path = destination(run, folder, file);
        if (!path ||
            !re2d_save(&run->files, path, (re2d_bytes){file->bytes, file->size}, &run->diags))
            continue;
        cli_wrote(run, path);
        cli_say(run, "wrote %s", path);
    }
    if (!run->diags.errors)
        make_goldens(run, folder);
    re2d_write_texts(&run->results, "files", &run->outputs);
    if (!run->diags.errors)
        cli_say(run, "in %s, run \"re2dbake build\" for bakes and previews, and \"re2dbake test\"",
                folder);
}
