/* The viewer, on an X server of its own: a frame, and the way from a save to its draft. */
#include "tests/bench/bench.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t id;
    FILE *output;
} process;

static process start(char *const *words)
{
    int ends[2];
    process p = {0};
    posix_spawn_file_actions_t actions;
    insist(pipe(ends) == 0, "there is no pipe for %s", words[0]);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    insist(posix_spawnp(&p.id, words[0], &actions, NULL, words, environ) == 0, "%s does not start",
           words[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    p.output = fdopen(ends[0], "r");
    return p;
}

static void stop(process p)
{
    kill(p.id, SIGTERM);
    waitpid(p.id, NULL, 0);
    (void)fclose(p.output);
}

/* The next line that it prints with `part` in it. */
static const char *await(const process *p, const char *part)
{
    char line[256] = "";
    do
        insist(fgets(line, sizeof line, p->output) != NULL, "it ended before printing \"%s\"",
               part);
    while (!strstr(line, part));
    return re2d_text_n(&pool, line, strcspn(line, "\n"));
}

/* The showcase, with a lamp that moves at each save. */
static void save_scene(void)
{
    static int32_t saves;
    save("live.json", re2d_format(&pool,
                                  "{\"include\":\"fixtures/demo/courtyard-lit.json\","
                                  "\"lights\":[{\"x\":%d,\"y\":300,\"h\":40,\"radius\":60}]}",
                                  300 + saves++));
}

static double save_to_draft(const void *viewer)
{
    const double start_ms = now_ms();
    save_scene();
    await(viewer, "showing draft light");
    const double ms = now_ms() - start_ms;
    await(viewer, "showing final light");
    return ms;
}

static void race_frames(const char *job, const char *scene)
{
    report_at_most(
        job, "the bare frame, from `render`",
        race(frame_command("re2dbake view %s --size 1280x720 --repeat 15", scene),
             frame_command("re2dbake render %s --size 1280x720 --repeat 15 -o frame.png", scene),
             5),
        "ms", 1.3);
}

void bench_viewer(void)
{
    const process server = start((char *[]){"Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                            "-noreset", "-screen", "0", "1280x720x24", NULL});
    setenv("DISPLAY", re2d_format(&pool, ":%s", await(&server, "")), 1);
    save_scene();
    const runner bake = command("re2dbake bake live.json -o live.level");
    once(bake);
    race_frames("A 720p frame of the showcase in the viewer", "fixtures/demo/courtyard.json");
    race_frames("The same with baked light", "live.level");
    const process viewer = start((char *[]){"re2dbake", "view", "live.json", NULL});
    await(&viewer, "showing final light");
    report_at_most("From saving the lit showcase to its draft on the screen",
                   "its final bake to a level", race((runner){save_to_draft, &viewer}, bake, 3),
                   "ms", 0.2);
    stop(viewer);
    stop(server);
    unsetenv("DISPLAY");
}
