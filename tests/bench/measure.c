/* Timing, and the rows of the table. */
#include "tests/bench/bench.h"

#include "base/sort.h"
#include "lib/output.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

re2d_pool pool;
re2d_diags diags;

void insist(bool holds, const char *format, ...)
{
    if (holds)
        return;
    va_list args;
    va_start(args, format);
    (void)fprintf(stderr, "bench: %s\n", re2d_vformat(&pool, format, args));
    va_end(args);
    exit(1);
}

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void save(const char *path, const char *text)
{
    insist(re2d_save(NULL, path, (re2d_bytes){(const uint8_t *)text, strlen(text)}, &diags),
           "cannot write %s", path);
}

re2d_bytes load(const char *path)
{
    re2d_bytes bytes = {0};
    insist(re2d_files_read(NULL, &pool, path, &bytes, &diags), "cannot read %s", path);
    return bytes;
}

const char *load_text(const char *path)
{
    const re2d_bytes bytes = load(path);
    return re2d_text_n(&pool, (const char *)bytes.at, bytes.size);
}

re2d_scene_file *load_scene(const char *path)
{
    re2d_scene_file *scene = RE2D_NEW(&pool, re2d_scene_file, 1);
    insist(re2d_scene_load(scene, path, &(re2d_world_options){0}, NULL, &diags), "cannot load %s",
           path);
    re2d_scene_prepare(&scene->scene);
    return scene;
}

static double run_command(const void *line)
{
    RE2D_LIST(char *) words = {0};
    for (char *word = strtok(re2d_text(&pool, line), " "); word; word = strtok(NULL, " "))
        RE2D_PUSH(&pool, words, word);
    RE2D_PUSH(&pool, words, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "printed",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int status = 1;
    const double start = now_ms();
    if (words.at[0] && posix_spawnp(&child, words.at[0], &actions, NULL, words.at, environ) == 0)
        waitpid(child, &status, 0);
    const double ms = now_ms() - start;
    posix_spawn_file_actions_destroy(&actions);
    insist(status == 0, "this failed: %s\n%s", (const char *)line, load_text("printed"));
    return ms;
}

static double run_frames(const void *line)
{
    run_command(line);
    const char *place = strstr(load_text("printed"), "\"frameMs\":");
    return place ? strtod(strchr(place, ':') + 1, NULL) : NAN;
}

runner command(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const runner r = {run_command, re2d_vformat(&pool, format, args)};
    va_end(args);
    return r;
}

runner frame_command(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const runner r = {run_frames,
                      re2d_format(&pool, "%s --json", re2d_vformat(&pool, format, args))};
    va_end(args);
    return r;
}

const char *once(runner r)
{
    r.run(r.context);
    return load_text("printed");
}

/* A child of this process would start with its peak, so a small program stands between. */
double peak_megabytes(runner r)
{
    once(command("time -f %%M -o peak %s", (const char *)r.context));
    return strtod(load_text("peak"), NULL) * 1024 / 1e6;
}

medians race(runner ours, runner peer, int32_t rounds)
{
    const runner sides[] = {ours, peer};
    re2d_floats times[2] = {{0}};
    for (int32_t i = 0; i < 2 * (rounds + 1); i++) {
        const double ms = sides[i % 2].run(sides[i % 2].context);
        if (i >= 2)
            RE2D_PUSH(&pool, times[i % 2], (float)ms);
    }
    re2d_sort_floats(&times[0]);
    re2d_sort_floats(&times[1]);
    return rounds > 0 && times[0].at && times[1].at
               ? (medians){times[0].at[rounds / 2], times[1].at[rounds / 2]}
               : (medians){NAN, NAN};
}

static void print_row(const char *job, const char *peer, medians m, const char *unit,
                      const char *ratio, double reach, bool met)
{
    printf("| %s | %s | %.1f %s | %.1f %s | %s | %s |\n", job, peer, m.ours, unit, m.peer, unit,
           ratio, reach > 0 ? re2d_format(&pool, "%g×%s", reach, met ? "" : ", **missed**") : "");
    (void)fflush(stdout);
}

void report_faster(const char *job, const char *peer, medians m, double reach)
{
    print_row(job, peer, m, "ms", re2d_format(&pool, "%.2f× as fast", m.peer / m.ours), reach,
              m.peer / m.ours >= reach);
}

void report_at_most(const char *job, const char *peer, medians m, const char *unit, double reach)
{
    print_row(job, peer, m, unit, re2d_format(&pool, "%.2f× as much", m.ours / m.peer), reach,
              m.ours / m.peer <= reach);
}

void report_growth(const char *what, runner small, runner large, double factor)
{
    const char *peer = "a tenth of it";
    report_at_most(re2d_format(&pool, "%s, time", what), peer, race(large, small, 5), "ms", factor);
    report_at_most(re2d_format(&pool, "%s, memory", what), peer,
                   (medians){peak_megabytes(large), peak_megabytes(small)}, "MB", factor);
}

typedef struct {
    const awkward_job *job;
    const char *folder;
    double *megabytes;
} awkward_run;

/* Returns the CPU time, which other work on the machine disturbs least. */
static double run_awkward(const void *context)
{
    const awkward_run *run = context;
    const char *line = re2d_format(&pool, "exec time -q -f %%M -o peak re2dbake %s >printed 2>&1",
                                   run->job->arguments);
    const pid_t child = fork();
    if (child == 0) {
        if (chdir(run->folder) == 0)
            execlp("sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    struct rusage used = {0};
    insist(child > 0 && wait4(child, &status, 0, &used) == child && WIFEXITED(status) &&
               WEXITSTATUS(status) == run->job->exit_code,
           "this did not exit with %d in %s: %s", run->job->exit_code, run->folder, line);
    *run->megabytes =
        strtod(load_text(re2d_format(&pool, "%s/peak", run->folder)), NULL) * 1024 / 1e6;
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1e3 +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e3;
}

static void save_in(const char *folder, const awkward_job *job, int32_t count)
{
    once(command("rm -rf %s", folder));
    insist(mkdir(folder, 0777) == 0 && chdir(folder) == 0, "cannot enter %s", folder);
    job->save(count);
    insist(chdir("..") == 0, "cannot leave %s", folder);
}

void report_awkward(const awkward_job *job)
{
    enum {
        MOST_GROWTH = 13
    };

    medians memory = {0};
    save_in("whole", job, job->count);
    save_in("tenth", job, job->count / 10);
    const awkward_run whole = {job, "whole", &memory.ours};
    const awkward_run tenth = {job, "tenth", &memory.peer};
    const medians time = race((runner){run_awkward, &whole}, (runner){run_awkward, &tenth}, 3);
    insist(memory.ours <= job->most_megabytes, "%s takes %.0f MB, and may take %.0f", job->what,
           memory.ours, job->most_megabytes);
    report_at_most(re2d_format(&pool, "%s, time", job->what), "a tenth of it", time, "ms",
                   MOST_GROWTH);
    report_at_most(re2d_format(&pool, "its memory, capped at %.0f MB", job->most_megabytes),
                   "a tenth of it", memory, "MB", MOST_GROWTH);
}
