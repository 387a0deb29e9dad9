/* bench [GROUP...]: prints the rows that docs/performance.md is drawn from. */
#include "tests/bench/bench.h"

#include "lib/path.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const names[] = {
    "embree",       "llvmpipe",      "engine",  "png",    "bake",    "landscape",
    "play",         "build",         "threads", "growth", "awkward", "light",
    "light-growth", "light-threads", "level",   "viewer", NULL};
static void (*const groups[])(void) = {
    bench_embree,       bench_llvmpipe,      bench_engine,  bench_png,
    bench_bake,         bench_landscape,     bench_play,    bench_build,
    bench_threads,      bench_growth,        bench_awkward, bench_light,
    bench_light_growth, bench_light_threads, bench_level,   bench_viewer};

static void enter_scratch(void)
{
    const char *given = getenv("RE2DBAKE_CORPUS");
    const char *corpus = re2d_path_real(&pool, given ? given : SOURCE_ROOT "/../shared");
    const char *scratch = BUILD_ROOT "/scratch";
    insist(re2d_path_is_folder(corpus), "the reference data is absent; set RE2DBAKE_CORPUS");
    re2d_remove_tree(scratch);
    insist(re2d_make_folders(scratch) && chdir(scratch) == 0 && symlink(corpus, "corpus") == 0 &&
               symlink(SOURCE_ROOT "/fixtures", "fixtures") == 0,
           "cannot set up %s", scratch);
    setenv("PATH", re2d_format(&pool, "%s:%s", BUILD_ROOT, getenv("PATH")), 1);
    /* One thread each, but where a row says otherwise. */
    omp_set_num_threads(1);
    setenv("OMP_NUM_THREADS", "1", 1);
    setenv("LP_NUM_THREADS", "1", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
}

int main(int argc, char **argv)
{
    for (int32_t i = 1; i < argc; i++)
        insist(re2d_word_index(argv[i], names) >= 0, "the groups are %s",
               re2d_word_choices(&pool, names));
    enter_scratch();
    save_scenes();
    printf("| Job | Peer | Ours | Peer's | Ratio | Aim |\n| --- | --- | --: | --: | --- | --- |\n");
    for (int32_t i = 0; names[i]; i++)
        if (argc == 1 || re2d_word_index(names[i], (const char *const *)argv + 1) >= 0)
            groups[i]();
    return 0;
}
