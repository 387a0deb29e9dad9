/* Whatever happens during an edit, the state is at the old revision or the new one. */
#include "tests/play/support.h"

PLAY_SUITE(crashes);

#define EDIT "landscape edit try dig.json --threads 1"

static const char *seen_in(const char *state)
{
    OK("re2dbake check %s --strict --quiet && re2dbake landscape publish %s --since 0 -o delta "
       "--quiet && cksum <delta && re2dbake query %s vertex 40 32",
       state, state, state);
    return out;
}

/* Returns whether the run got as far as that step. */
static bool try_fault(const char *fault, int32_t step, const char *const ages[2], int32_t counts[2])
{
    const int32_t code = sh("rm -rf try && cp -r old try && FAULT=%s FAULT_AT=%d "
                            "$BUILD/tests/re2dbake-faulty " EDIT "; exit",
                            fault, step);
    if (!strstr(err, "struck"))
        return false;
    const char *seen = seen_in("try");
    const bool is_new = re2d_same(seen, ages[1]);
    cr_assert(is_new || re2d_same(seen, ages[0]), "%s at %d: %s", fault, step, seen);
    counts[is_new]++;
    /* A run that lives to report a failure has not made the revision. */
    if (re2d_same(fault, "fail") || re2d_same(fault, "full"))
        cr_assert_eq(code, is_new ? 0 : 3, "%s at %d", fault, step);
    /* The next edit, which is elsewhere, clears up. */
    OK("re2dbake landscape edit try snow.json && diff -r try %s-snowed # %s at %d",
       is_new ? "new" : "old", fault, step);
    return true;
}

static void try_faults(const char *const *faults)
{
    save("dig.json", quoted("{'edits': [{'circle': [40, 32, 1], 'lower': 1, 'burned': 2}]}"));
    save("snow.json", quoted("{'edits': [{'point': [44, 36], 'snow': 2}]}"));
    OK("cp -r old new && re2dbake landscape edit new dig.json && for age in old new; do cp -r $age "
       "$age-snowed && re2dbake landscape edit $age-snowed snow.json || exit; done");
    const char *const ages[] = {seen_in("old"), seen_in("new")};
    cr_assert_str_neq(ages[0], ages[1]);
    for (; *faults; faults++) {
        const bool memory = re2d_same(*faults, "memory");
        int32_t counts[2] = {0};
        for (int32_t step = 1; try_fault(*faults, step, ages, counts);)
            step += 1 + (memory ? step / 6 : 0);
        cr_assert(counts[0] > 6 && (memory || counts[1] > 0), "%s: %d, %d", *faults, counts[0],
                  counts[1]);
    }
}

static void start_old(void)
{
    start_state("isle.png --size 64x64 --sea-level 20%");
    OK("mv state old");
}

Test(crashes, an_edit)
{
    start_old();
    try_faults(RE2D_WORDS("fail", "full", "kill", "memory"));
}

Test(crashes, the_first_edit_of_a_released_state)
{
    start_old();
    OK("rm old/state.{head,journal}.binary");
    try_faults(RE2D_WORDS("full", "kill"));
}

Test(crashes, an_edit_that_trims_the_journal)
{
    start_old();
    re2db_state *state = open_state("old");
    re2db_land_edit fire = re2db_land_edit_default();
    fire.shape = RE2DB_RECT;
    fire.width = fire.height = 64;
    fire.grass = 1;
    while (load("old/state.journal.binary").size < (1 << 20) + 20000) {
        for (int32_t i = 0; i < 200; i++)
            WORKS(re2db_state_edit(state, &fire, 1, &(re2db_changes){0}));
        WORKS(re2db_state_save(state));
    }
    re2db_state_free(state);
    save("dig.json", quoted("{'edits': [{'circle': [40, 32, 1], 'lower': 1}]}"));
    OK("cp -r old new && re2dbake landscape edit new dig.json");
    cr_assert_lt(load("new/state.journal.binary").size, 600000);
    int32_t step = 1;
    while (sh(
        "rm -rf try && cp -r old try && FAULT=kill FAULT_AT=%d $BUILD/tests/re2dbake-faulty " EDIT
        "; exit",
        step++))
        OK("re2dbake check try --strict && { cmp {new,try}/state.head.binary || re2dbake " EDIT
           "; } && diff -r new try");
    cr_assert_gt(step, 12);
}

Test(crashes, edits_at_once_all_land_and_no_reader_sees_half_of_one)
{
    start_old();
    OK("cp -r old new && for x in $(seq 34 45); do echo \"{\\\"edits\\\": [{\\\"circle\\\": [$x, "
       "32, 4], "
       "\\\"burned\\\": 1}]}\" >$x.json; re2dbake landscape edit new $x.json || exit; done");
    OK("for x in $(seq 34 45); do re2dbake landscape edit old $x.json & jobs+=\" $!\"; re2dbake "
       "check "
       "old --strict & jobs+=\" $!\"; done; for job in $jobs; do wait $job || exit; done; cmp "
       "{old,new}/server.state.landscape.binary");
    OK("re2dbake landscape accept old --json");
    cr_assert(result("revision") == 12 && result("changed") == 0);
}
