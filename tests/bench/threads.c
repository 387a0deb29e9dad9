/* The rows that race all the machine's cores, or 16 of them, against one. */
#include "tests/bench/bench.h"

#include <omp.h>

int32_t scaling_threads(void)
{
    return RE2D_MIN(omp_get_num_procs(), 16);
}

void report_scaling(const char *job, medians m, double reach_on_16)
{
    const int32_t threads = scaling_threads();
    const double reach_on_fewer = threads == 2 ? 1.7 : 0;
    report_faster(re2d_format(&pool, "%d threads, %s", threads, job), "one thread", m,
                  threads == 16 ? reach_on_16 : reach_on_fewer);
}

static void race_threads(const char *job, runner one, double reach_on_16)
{
    const runner all = {one.run, re2d_format(&pool, "%s --threads %d", (const char *)one.context,
                                             scaling_threads())};
    report_scaling(job, race(all, one, 7), reach_on_16);
}

void bench_threads(void)
{
    race_threads("Dust2 frame", frame_command("re2dbake render club.json -o cpu.png --repeat 15"),
                 0);
    race_threads("landscape bake", command("re2dbake bake " PANDA " --size 2048x2048 -o panda"), 8);
    race_threads("landscape picture, drawing alone",
                 frame_command("re2dbake render panda -o cpu.png"), 10);
    race_threads("landscape picture, with its files", command("re2dbake render panda -o cpu.png"),
                 10);
}
