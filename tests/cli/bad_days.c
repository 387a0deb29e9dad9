/* Whatever happens while an output is written, the old one or the new is left, whole. Each test
 * sets up the folder "old"; its command runs in copies of that, "new" with no fault and "try" with
 * each. */
#include "tests/support/support.h"

#include "base/text.h"

#include <signal.h>

SCRATCH_SUITE(bad_days);

#define SAME_AS(folder) "diff -r -x '.*.re2dtmp' " folder " try"
#define OLD_OR_NEW SAME_AS("old") " || " SAME_AS("new")
#define ISLAND "$SOURCE/fixtures/starter/islands/isle.png --size 64x64 --sea-level 20%"

typedef struct {
    const char *command;
    const char *is_whole; /* a shell test of "try" */
    const char *environment;
} job;

/* Returns whether the run got as far as that step. */
static bool try_fault(const job *j, const char *fault, int32_t step)
{
    const int32_t code = sh("rm -rf try && cp -r old try && cd try && %s FAULT=%s FAULT_AT=%d "
                            "$BUILD/tests/re2dbake-faulty %s --threads 1; exit",
                            j->environment ? j->environment : "", fault, step, j->command);
    const char *said = err;
    if (!strstr(said, "struck"))
        return false;
    if (re2d_same(fault, "kill") || re2d_same(fault, "int"))
        cr_assert_eq(code, 128 + (fault[0] == 'k' ? SIGKILL : SIGINT), "%s", said);
    else
        cr_assert(code == 0 || (code == 3 &&
                                strstr(said, fault[0] == 'm' ? "OUT_OF_MEMORY" : "WRITE_FAILED")),
                  "%s at %d gave %d: %s", fault, step, code, said);
    cr_assert_eq(sh("%s", code == 0 ? SAME_AS("new") : j->is_whole), 0, "%s at %d: %s%s", fault,
                 step, said, out);
    /* A command that must not replace its output may refuse now; it still clears up. */
    cr_assert_eq(sh("(cd try && re2dbake %s); diff -r new try", j->command), 0,
                 "after %s at %d: %s%s", fault, step, out, err);
    return true;
}

static void try_faults(job j, const char *const *faults)
{
    OK("cp -r old new && cd new && re2dbake %s", j.command);
    EXITS(1, "diff -rq old new");
    for (; *faults; faults++) {
        const bool memory = re2d_same(*faults, "memory");
        int32_t step = 1;
        /* Allocations are thousands, so they are sampled. */
        while (try_fault(&j, *faults, step))
            step += 1 + (memory ? step / 6 : 0);
        cr_assert_gt(step, 4, "%s", *faults);
    }
}

#define ALL_FAULTS RE2D_WORDS("fail", "full", "kill", "int", "memory")

static void set_up_rebake(void)
{
    OK("mkdir old && cp $SOURCE/fixtures/two-rooms.re2dmap m.re2dmap && re2dbake bake m.re2dmap -o "
       "old/m.re2dworld && sed -i 's/\"y\": 50/\"y\": 20/' m.re2dmap");
}

/* The two files may be of different bakes; the picture is then still that of the world's. */
Test(bad_days, a_worlds_bake)
{
    set_up_rebake();
    try_faults((job){"bake ../m.re2dmap -o m.re2dworld",
                     .is_whole = "draw() { re2dbake render $1/m.re2dworld --camera "
                                 "10,80,50,-20,-15 --size 64x40 -o $1.png; }\n"
                                 "for age in old new; do cmp $age/m.re2dworld try/m.re2dworld && "
                                 "draw $age && draw try && cmp $age.png try.png && "
                                 "{ cmp $age/m.re2dlight try/m.re2dlight || ! re2dbake check "
                                 "try/m.re2dworld; } && exit; done; exit 1"},
               ALL_FAULTS);
}

Test(bad_days, a_picture)
{
    OK("mkdir old && echo earlier >old/a.png && cp -r $SOURCE/fixtures/starter/textures "
       "$SOURCE/tests/cli/project/. .");
    try_faults((job){"render ../scenes/hall.json --size 64x40 -o a.png", .is_whole = OLD_OR_NEW},
               ALL_FAULTS);
}

Test(bad_days, a_landscapes_bake)
{
    OK("re2dbake bake %s --seed 2 -o old/isle", ISLAND);
    try_faults((job){"bake " ISLAND " -o isle", .is_whole = OLD_OR_NEW}, ALL_FAULTS);
}

Test(bad_days, a_landscapes_bake_where_folders_cannot_be_exchanged)
{
    OK("re2dbake bake %s --seed 2 -o old/isle", ISLAND);
    try_faults((job){"bake " ISLAND " -o isle", OLD_OR_NEW, "NO_EXCHANGE=1"}, RE2D_WORDS("fail"));
}

static void set_up_state(void)
{
    OK("re2dbake bake %s -o isle && re2dbake landscape init isle old/state", ISLAND);
    save("fire.json", "{\"edits\": [{\"circle\": [40, 32, 4], \"burned\": 2}]}");
}

Test(bad_days, a_migration)
{
    set_up_state();
    OK("re2dbake landscape edit old/state fire.json && re2dbake bake %s --seed 2 -o next", ISLAND);
    try_faults((job){"landscape migrate state ../isle ../next -o moved", .is_whole = OLD_OR_NEW},
               ALL_FAULTS);
}

Test(bad_days, a_publication)
{
    set_up_state();
    OK("re2dbake landscape publish old/state -o old/public && re2dbake landscape edit old/state "
       "fire.json");
    try_faults((job){"landscape publish state -o public", .is_whole = OLD_OR_NEW},
               RE2D_WORDS("full", "kill"));
}

Test(bad_days, a_killed_build_is_finished_by_the_next)
{
    OK("mkdir old && cp $SOURCE/fixtures/two-rooms.re2dmap old/m.re2dmap");
    save("old/re2dbake.json", "{\"worlds\": [\"m.re2dmap\"], \"scenes\": [{\"source\": "
                              "\"m.re2dmap\", \"size\": [64, 40]}]}");
    OK("re2dbake build old && sed -i 's/\"y\": 50/\"y\": 20/' old/m.re2dmap && cp -r old new && "
       "re2dbake build new");
    int32_t step = 1;
    while (sh("rm -rf try && cp -r old try && FAULT=kill FAULT_AT=%d $BUILD/tests/re2dbake-faulty "
              "build try; exit",
              step++))
        OK("re2dbake build try && diff -r -x .re2dbake-cache new try");
    cr_assert_gt(step, 15);
}

Test(bad_days, two_bakes_at_once_leave_one_of_them)
{
    set_up_rebake();
    OK("re2dbake bake m.re2dmap -o new/m.re2dworld");
    OK("for seed in 1 2; do re2dbake bake %s --seed $seed -o isle$seed; done", ISLAND);
    const char *both = "%s & first=$!; %s & wait $! && wait $first";
    for (int32_t round = 0; round < 15; round++) {
        OK(both, "re2dbake bake m.re2dmap -o try/m.re2dworld",
           "re2dbake bake $SOURCE/fixtures/two-rooms.re2dmap -o try/m.re2dworld");
        OK("diff -r old try || diff -r new try");
        OK(both, "re2dbake bake " ISLAND " --seed 1 -o race/isle",
           "re2dbake bake " ISLAND " --seed 2 -o race/isle");
        OK("test $(ls -A race) = isle && { diff -r isle1 race/isle || diff -r isle2 race/isle; }");
    }
}

Test(bad_days, output_that_goes_nowhere_is_a_failure)
{
    const char *const *commands = RE2D_WORDS("--version", "--help", "info m.re2dmap --json",
                                             "query m.re2dmap cellAt 1 1", "world-info m.re2dmap");
    OK("cp $SOURCE/fixtures/two-rooms.re2dmap m.re2dmap && mkfifo pipe");
    for (; *commands; commands++) {
        EXITS(3, "re2dbake %s >/dev/full", *commands);
        EXITS(3, "exec 3<>pipe 4>pipe 3<&-; re2dbake %s >&4", *commands);
    }
    EXITS(3, "re2dbake render m.re2dmap -o /dev/full");
    EXITS(3, "ulimit -f 1; re2dbake bake m.re2dmap");
    OK("ls -A | grep re2d");
    cr_assert_str_eq(out, "m.re2dmap\n");
}
