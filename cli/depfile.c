/* Writes the rule that --depfile asks for. */
#include "cli/depfile.h"
#include "lib/output.h"

#include "lib/path.h"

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

void cli_write_depfile(cli_run *run)
{
    const char *path = cli_text(run, CLI_OPT_DEPFILE);
    if (!path || !run->outputs.count || !cli_may_write(run))
        return;
    re2d_buffer out = {.pool = &run->pool};
    re2d_table seen = {0};
    const char *target = run->outputs.at[0];
    /* A folder's time says nothing of its content, so its manifest stands for it. */
    bool ok = put_make_path(&out, re2d_path_is_folder(target)
                                      ? re2d_path_join(&run->pool, target, "landscape.json")
                                      : target);
    re2d_put_text(&out, ":");
    for (int32_t i = 0; i < run->diags.inputs.count; i++) {
        const char *input = run->diags.inputs.at[i];
        if (!re2d_path_exists(input) || re2d_table_put_text(&run->pool, &seen, input, i) != i)
            continue;
        re2d_put_text(&out, " \\\n  ");
        ok &= put_make_path(&out, input);
    }
    re2d_put_text(&out, "\n");
    re2d_set_file(&run->diags, path);
    if (ok) {
        re2d_save(&run->files, path, re2d_buffer_bytes(&out), &run->diags);
        return;
    }
    re2d_report(&run->diags, RE2D_D_WRITE_FAILED, RE2D_NOWHERE,
                "a file's name has a line break, a tab, ';' or '|', which a depfile cannot hold");
    re2d_hint(&run->diags, "rename that file");
}
