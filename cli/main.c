/* The program: finds the command, runs it and prints what it gathered. */
#include "base/threads.h"
#include "cli/help.h"
#include "cli/print.h"
#include "cli/version.h"
#include "lib/os/program.h"
#include "lib/os/system.h"

#include <stdio.h>
#include <stdlib.h>

static bool wants_json;
static bool has_finished;

static void out_of_memory(void)
{
    static const char json[] = "{\"ok\":false,\"diagnostics\":[{\"severity\":\"error\",\"code\":"
                               "\"OUT_OF_MEMORY\",\"message\":\"memory ran "
                               "out\",\"file\":null,\"line\":null,\"column\":null,\"pointer\":null,"
                               "\"hint\":\"ask for a smaller size\"}]}\n";
    static const char text[] = "re2dbake: error[OUT_OF_MEMORY]: memory ran out; earlier outputs "
                               "are as they were\n  hint: ask for a smaller size\n";
    re2d_os_exit_now(wants_json ? RE2D_OS_STDOUT : RE2D_OS_STDERR, wants_json ? json : text,
                     CLI_SYSTEM);
}

/* OpenMP's runtime calls exit(1) when it cannot have memory or a thread, and 1 means bad input. */
static void on_any_exit(void)
{
    if (!has_finished)
        out_of_memory();
}

/* Before that runtime starts, which is before main(). */
__attribute__((constructor(101))) static void watch_exits(void)
{
    (void)atexit(on_any_exit);
}

static cli_command find_command(cli_run *run, const char *name)
{
    const char *names[CLI_COMMANDS + 2] = {[CLI_COMMANDS] = "world-compile", "world-info"};
    for (int32_t i = 0; i < CLI_COMMANDS; i++) {
        names[i] = cli_commands[i].name;
        if (re2d_same(name, names[i]))
            return (cli_command)i;
    }
    re2d_report(&run->diags, RE2D_D_USAGE, RE2D_NOWHERE, "there is no command \"%s\"", name);
    re2d_suggest(&run->diags, name, names, RE2D_COUNT(names));
    return CLI_COMMANDS;
}

static void carry_out(cli_run *run)
{
    if (cli_has(run, CLI_OPT_HELP)) {
        cli_print_help(run->args.command);
        return;
    }
    if (cli_has(run, CLI_OPT_THREADS))
        re2d_set_thread_count(cli_int(run, CLI_OPT_THREADS, 1));
    if (!run->diags.errors)
        cli_carry_out(run);
}

static int32_t run_command(char **words, int32_t count)
{
    cli_run run;
    cli_start(&run, CLI_BAKE);
    const cli_command command = find_command(&run, words[0]);
    for (int32_t i = 1; i < count; i++)
        wants_json |= re2d_same(words[i], "--json");
    if (command != CLI_COMMANDS) {
        run.args.command = command;
        if (cli_parse(&run.pool, &run.args, words + 1, count - 1, &run.diags))
            carry_out(&run);
    } else if (wants_json) {
        cli_set(&run.pool, &run.args, CLI_OPT_JSON, NULL, &run.diags);
    }
    const int32_t code =
        cli_has(&run, CLI_OPT_HELP) && !run.diags.errors ? CLI_OK : cli_finish(&run);
    cli_end(&run);
    return code;
}

static int32_t dispatch(char **words, int32_t count)
{
    if (count > 1 && re2d_same(words[0], "help"))
        return run_command((char *[]){words[1], "--help"}, 2);
    if (count == 0 || re2d_word_index(words[0], RE2D_WORDS("--help", "-h", "help")) >= 0) {
        cli_print_help(CLI_COMMANDS);
        return count ? CLI_OK : CLI_USAGE;
    }
    if (re2d_same(words[0], "--version")) {
        cli_print_version(count > 1 && re2d_same(words[1], "--json"));
        return CLI_OK;
    }
    if (re2d_same(words[0], "world-compile") || re2d_same(words[0], "world-info"))
        return cli_world_compile(words + 1, count - 1, re2d_same(words[0], "world-compile"));
    const int32_t action =
        count > 1 && re2d_same(words[0], "world")
            ? re2d_word_index(words[1], RE2D_WORDS("compile", "info", "validate"))
            : -1;
    return action >= 0 ? cli_world_compile(words + 2, count - 2, action == 0)
                       : run_command(words, count);
}

int main(int argc, char **argv)
{
    re2d_on_out_of_memory(out_of_memory);
    re2d_os_start_program(&argc, &argv);
    /* OpenMP knows nothing of a container's quota. */
    if (!getenv("OMP_NUM_THREADS"))
        re2d_set_thread_count(RE2D_MIN(re2d_os_cpu_count(), RE2D_MAX_THREADS));
    const int32_t code = dispatch(argv + 1, argc - 1);
    has_finished = true;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    (void)fputs("re2dbake: error[WRITE_FAILED]: cannot write to standard output\n", stderr);
    return CLI_SYSTEM;
}
