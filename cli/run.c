/* The life of a run, and what it gathers. */
#include "cli/run.h"

#include "cli/print.h"

#include <time.h>

void cli_start(cli_run *run, cli_command command)
{
    *run = (cli_run){.args.command = command};
    run->results.out.pool = &run->pool;
    run->text.pool = &run->pool;
}

void cli_end(cli_run *run)
{
    re2d_diags_free(&run->diags);
    re2d_files_free(&run->files);
    re2d_pool_free(&run->pool);
}

bool cli_is_warning(const re2d_diag *diag, bool advice_warns)
{
    return diag->severity == RE2D_WARNING ||
           (diag->severity == RE2D_INFO && advice_warns && diag->code->is_advice);
}

void cli_settle_advice(cli_run *run)
{
    RE2D_EACH (diag, run->diags.list)
        if (cli_is_warning(diag, run->advice_warns))
            re2d_set_severity(&run->diags, diag, RE2D_WARNING);
}

bool cli_may_write(const cli_run *run)
{
    if (run->diags.errors || !cli_has(run, CLI_OPT_STRICT))
        return !run->diags.errors;
    RE2D_EACH (diag, run->diags.list)
        if (cli_is_warning(diag, run->advice_warns))
            return false;
    return true;
}

void cli_wrote(cli_run *run, const char *path)
{
    const char *copy = re2d_text(&run->pool, path);
    RE2D_PUSH(&run->pool, run->outputs, copy);
}

double cli_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool cli_usage(cli_run *run, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    re2d_report(&run->diags, RE2D_D_USAGE, RE2D_NOWHERE, "%s",
                re2d_vformat(&run->pool, format, args));
    va_end(args);
    re2d_latest(&run->diags)->file = NULL;
    return re2d_hint(&run->diags, "see \"re2dbake %s --help\"",
                     cli_commands[run->args.command].name);
}

void cli_say(cli_run *run, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    re2d_put_format(&run->text, "%s\n",
                    cli_printable(&run->pool, re2d_vformat(&run->pool, format, args)));
    va_end(args);
}

int32_t cli_exit_code(const cli_run *run)
{
    if (re2d_diags_count(&run->diags, RE2D_USAGE))
        return CLI_USAGE;
    if (re2d_diags_count(&run->diags, RE2D_FATAL))
        return CLI_SYSTEM;
    return cli_may_write(run) ? CLI_OK : CLI_FAILED;
}
