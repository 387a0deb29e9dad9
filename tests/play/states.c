/* A state through the commands: what play warns of, and what is found in damaged or foreign files.
 */
#include "tests/play/support.h"

PLAY_SUITE(states);

#define RECORDS "server.state.landscape.binary"

static size_t vertex(int32_t x, int32_t y)
{
    const re2dl_lattice lattice = re2dl_lattice_of(128, 128, 16);
    return re2dl_index(&lattice, x, y);
}

static void ask_for_checks(void)
{
    OK("sed -i 's/\"version\": 1,/& \"check\": true,/' state/state.json");
}

Test(states, an_edit_reports_its_revision_its_changes_and_the_counts)
{
    start_state("woods.json");
    OK("re2dbake query state vertex 88 64");
    const double height = result("height");
    const char *const patches[] = {"{'circle': [88, 64, 1], 'lower': 4}",
                                   "{'circle': [88, 64, 6], 'lower': 2, 'decorator': 0}",
                                   "{'circle': [46, 64, 2], 'raise': 3}"};
    for (int32_t i = 0; i < RE2D_COUNT(patches); i++) {
        cr_assert_eq(edit_state(patches[i], "--json"), 0, "%s", out);
        cr_assert(result("revision") == i + 1 && (i > 0 || result("changed") == 7));
        const cJSON *counts = at(parse(out), "counts");
        OK("re2dbake check state --strict --json");
        cr_assert(cJSON_Compare(counts, at(parse(out), "counts"), true), "%d", i);
    }
    OK("re2dbake query state vertex 88 64");
    cr_assert_eq(result("height"), height - 6);
    OK("re2dbake info state --json");
    cr_assert_eq(result("revision"), 3);
}

Test(states, a_patch_flattens_within_the_range_of_a_change)
{
    start_state("base.json");
    cr_assert_eq(edit_state("{'circle': [70, 64, 2], 'flatten': 22}", "--strict"), 0, "%s", err);
    OK("for x in 68 70 72; do re2dbake query state vertex $x 64 | grep '\"height\":22,' || exit; "
       "done");
    cr_assert_eq(edit_state("{'circle': [70, 64, 2], 'flatten': 40}", ""), 1);
    HAS(err, "play allows -8 to 7");
    cr_assert_eq(edit_state("{'point': [70, 64], 'type': 'sand'}", ""), 1);
}

Test(states, a_path_that_crosses_itself_digs_once_and_is_blamed_at_its_line)
{
    start_state("base.json");
    const char *edits = "{'point': [60, 50], 'raise': 1},\n{'path': [[70, 64], [80, 64], [75, 60], "
                        "[75, 70]], 'lower': 5}";
    cr_assert_eq(edit_state(edits, "--strict"), 0, "%s", err);
    OK("re2dbake query state vertex 75 64");
    cr_assert_eq(result("change"), -5);
    cr_assert_eq(edit_state(edits, ""), 1);
    HAS(err, "patch.json:2:1: error[PATCH_REFUSED]");
}

Test(states, a_fire_is_clipped_at_the_border_and_a_dig_is_not)
{
    start_state("woods.json");
    cr_assert_eq(edit_state("{'circle': [60, 64, 40], 'burned': 2, 'decorator': 0}", "--strict"), 0,
                 "%s", err);
    OK("re2dbake check state --strict --quiet && re2dbake query state vertex 60 64");
    cr_assert_eq(result("modifier"), 7);
    cr_assert_eq(edit_state("{'circle': [60, 64, 40], 'lower': 1}", ""), 1);
    HAS(err, "enters the border");
}

Test(states, land_won_from_the_sea_is_sand_and_keeps_its_const_word)
{
    start_state("base.json");
    OK("re2dbake landscape edit state reclaim.json && re2dbake landscape publish state -o public "
       "&& "
       "cmp {bake,public}/client/client.const.landscape.binary");
    OK("re2dbake query public vertex 47 64");
    cr_assert(result("height") >= 0 && result("height") - result("change") < 0, "%s", out);
    HAS(out, "\"type\":\"sand\"");
}

Test(states, what_play_does_beside_its_aim_is_told)
{
    start_state("spawn.json");
    const char *const cases[][2] = {
        {"drown", "warning[OBJECT_LOST]: object \"spawn-1\" at vertex (50, 64) is now under water"},
        {"deco_unknown", "warning[DECORATOR_UNKNOWN]: decorator 200"},
        {"canal", "warning[SHORE_CUT]: the new water makes a shore of 6 vertices"}};
    OK("cp -r state kept");
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        EXITS(1, "re2dbake landscape edit state %s.json --strict", cases[i][0]);
        HAS(err, cases[i][1]);
    }
    cr_assert_eq(edit_state("{'point': [50, 64], 'decorator': 70}", "--strict"), 1);
    HAS(err, "is now under an impassable decorator");
    OK("diff -r state kept && re2dbake landscape edit state canal.json 2>/dev/null && re2dbake "
       "landscape edit state canal_undo.json");
    HAS(err, "warning[SHORE_CUT]: this edit fills in water");
}

Test(states, foreign_bytes_fail_strict_only_where_checks_are_asked_for)
{
    start_state("spawn.json");
    flip_record_bits("state", vertex(70, 60), 2, 5);
    OK("re2dbake check state --strict && re2dbake landscape publish state -o public --strict");
    HAS(err, "info[STATE_CHANGED]");
    ask_for_checks();
    OK("re2dbake landscape migrate state bake bake -o moved && re2dbake landscape restore moved -o "
       "restored");
    flip_record_bits("restored", vertex(71, 60), 2, 5);
    EXITS(1, "re2dbake check restored --strict");
    HAS(err, "warning[STATE_CHANGED]");
}

/* Three spawns on a cone, and `more` in the recipe's objects. */
static void start_with_spawns(const char *more)
{
    save("ways.json",
         quoted(re2d_format(&pool,
                            "{'heightmap': 'cone.png', 'size': [128, 128], 'seaLevel': 0, 'peak': "
                            "40, 'decorators': [], 'objects': [{'name': 'spawn-1', 'at': [70, "
                            "64]}, {'name': 'spawn-2', 'at': [80, 64]}, {'name': 'spawn-3', 'at': "
                            "[90, 64]}%s]}",
                            more)));
    start_state("ways.json");
    OK("re2dbake check state --strict");
    cr_assert_str_empty(err);
}

Test(states, a_spawn_that_play_has_shut_in_or_buried_is_found)
{
    start_with_spawns("");
    const char *const ring = "{'circle': [70, 64, 2], 'decorator': 70, 'ignore': "
                             "['DECORATOR_UNKNOWN']}, {'circle': [70, 64, 1], 'decorator': 0}";
    cr_assert_eq(edit_state(ring, "--strict"), 0, "%s", err);
    HAS(err, "info[OBJECT_CUT_OFF]: spawn \"spawn-1\" at vertex (70, 64) is now shut in");
    OK("re2dbake check state --strict");
    HAS(err, "info[SPAWNS_APART]");
    ask_for_checks();
    EXITS(1, "re2dbake check state --strict");
    HAS(err, "warning[SPAWNS_APART]: nobody can walk from \"spawn-2\" to \"spawn-1\"");
    HAS(err, "only 7 vertices");
    LACKS(err, "spawn-3");
    cr_assert_eq(
        edit_state("{'circle': [70, 64, 2], 'decorator': 70, 'ignore': ['DECORATOR_UNKNOWN']}", ""),
        0);
    EXITS(1, "re2dbake check state --strict");
    HAS(err, "warning[OBJECT_LOST]: object \"spawn-1\"");
    cr_assert_eq(edit_state("{'circle': [70, 64, 2], 'decorator': 0}", ""), 0);
    OK("re2dbake check state --strict");
}

Test(states, a_port_that_play_has_landlocked_is_found)
{
    start_with_spawns(", {'name': 'quay', 'kind': 'port', 'at': [128, 64]}");
    cr_assert_eq(edit_state("{'point': [127, 64], 'raise': 1}", "--strict"), 0, "%s", err);
    cr_assert_eq(edit_state("{'circle': [128, 64, 2], 'flatten': 0}", "--strict"), 1);
    HAS(err,
        "warning[OBJECT_CUT_OFF]: port \"quay\" at vertex (128, 64) no longer touches the ocean");
    cr_assert_eq(edit_state("{'circle': [128, 64, 2], 'flatten': 0}", ""), 0, "%s", err);
    cr_assert_eq(edit_state("{'point': [125, 64], 'raise': 1}", "--strict"), 0, "%s", err);
    EXITS(1, "re2dbake check state --strict");
    HAS(err, "warning[PORT_LANDLOCKED]: port \"quay\" does not touch the ocean");
    OK("sed -i 's/\"version\": 1,/& \"ignore\": [\"PORT_LANDLOCKED\"],/' state/state.json && "
       "re2dbake check state --strict");
}

Test(states, a_ring_with_a_gap_shuts_nobody_in_until_the_gap_is_closed)
{
    start_with_spawns("");
    ask_for_checks();
    cr_assert_eq(edit_state("{'circle': [70, 64, 5], 'decorator': 70}, {'circle': [70, 64, 3], "
                            "'decorator': 0}, {'path': [[70, 64], [77, 64]], 'decorator': 0}",
                            ""),
                 0, "%s", err);
    LACKS(err, "OBJECT_CUT_OFF");
    cr_assert_eq(edit_state("{'point': [74, 64], 'decorator': 70}", "--strict"), 1);
    HAS(err, "warning[OBJECT_CUT_OFF]: spawn \"spawn-1\"");
}

Test(states, no_hint_offers_a_patch_what_only_a_recipe_has)
{
    start_state("spawn.json");
    const char *const cases[][2] = {{"'type': 'lava'", "cannot set a type"},
                                    {"'space': 'pixels'", "cannot use any space but"},
                                    {"'flatten': 'mean'", "cannot flatten to the mean"},
                                    {"'typ': 'sand'", "means nothing here"},
                                    {"'space': 'vertex', 'ground': 1", "means nothing here"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        const char *edit = re2d_format(&pool, "{'point': [70, 60], 'snow': 1, %s}", cases[i][0]);
        cr_assert_eq(edit_state(edit, "--strict"), 1);
        HAS(err, cases[i][1]);
        const char *hint = strstr(err, "hint:");
        LACKS(hint + 1, "hint:");
        LACKS(hint, "type");
        LACKS(hint, i == 1 ? "heightmap" : "space");
    }
    cr_assert_eq(edit_state("{'point': [70, 60], 'snow': 1, 'space': 'vertex'}", "--strict"), 0);
}

Test(states, a_patch_that_does_nothing_is_noted)
{
    start_state("spawn.json");
    cr_assert_eq(edit_state("", "--strict"), 0, "%s", err);
    HAS(err, "info[PATCH_EMPTY]: this patch has no edits");
    cr_assert_eq(edit_state("{'point': [70, 60]}", "--strict"), 0, "%s", err);
    HAS(err, "info[PATCH_EMPTY]: this edit");
    cr_assert_eq(edit_state("{'point': [70, 60], 'decorator': 0}", "--strict"), 0);
    cr_assert_str_empty(err);
}

Test(states, records_that_are_cut_short_or_gone_point_at_restore)
{
    start_state("spawn.json");
    cr_assert_eq(edit_state("{'point': [70, 60], 'lower': 1}", ""), 0);
    OK("cp state/" RECORDS " whole && truncate -s 1000 state/" RECORDS);
    const char *const commands[] = {"check state", "landscape edit state drown.json",
                                    "landscape publish state -o public"};
    for (int32_t i = 0; i < RE2D_COUNT(commands); i++) {
        EXITS(1, "re2dbake %s", commands[i]);
        HAS(err, "landscape restore STATE");
    }
    EXITS(1, "rm state/" RECORDS " && re2dbake check state");
    HAS(err, "landscape restore STATE");
    OK("re2dbake landscape restore state -o again && cmp whole again/" RECORDS);
}

Test(states, a_clearing_stays_clear_through_two_migrations)
{
    start_state("woods.json");
    OK("re2dbake landscape edit state clear.json && for seed in 2 3; do re2dbake bake woods.json "
       "--seed $seed -o next && re2dbake landscape migrate state bake next -o moved --strict && rm "
       "-r "
       "state bake && mv moved state && mv next bake || exit; done");
    OK("re2dbake landscape edit state clear.json --json");
    cr_assert(result("changed") == 0 && result("revision") == 4);
    OK("re2dbake landscape init bake other --quiet && re2dbake landscape edit other clear.json "
       "--json");
    cr_assert_gt(result("changed"), 50);
    EXITS(1, "re2dbake landscape publish state --since 1 -o delta");
    HAS(err, "goes back to 3");
}

Test(states, every_flipped_bit_of_a_record_is_found)
{
    start_state("woods.json");
    ask_for_checks();
    cr_assert_eq(edit_state("{'circle': [70, 60, 3], 'lower': 1}", ""), 0);
    for (int32_t bit = 0; bit < 48; bit++) {
        const int32_t x = 60 + bit;
        const bool baked = bit >= 3 && bit < 16;
        flip_record_bits("state", vertex(x, 60), bit / 8, (uint8_t)(1 << bit % 8));
        EXITS(1, "re2dbake %s",
              baked ? "landscape publish state -o public" : "check state --strict");
        HAS(err, baked ? "error[STATE_DAMAGED]" : "warning[STATE_CHANGED]");
        HAS(err, re2d_format(&pool, "at vertex (%d, 60)", x));
        flip_record_bits("state", vertex(x, 60), bit / 8, (uint8_t)(1 << bit % 8));
    }
    OK("re2dbake check state --strict && test ! -e public");
}

Test(states, another_bakes_records_are_found_and_the_own_restored)
{
    start_state("woods.json");
    OK("re2dbake landscape edit state clear.json && cp state/" RECORDS " kept && re2dbake bake "
       "woods.json --seed 2 -o other && cp other/server/server.const.landscape.binary "
       "state/" RECORDS);
    EXITS(1, "re2dbake check state");
    HAS(err, "STATE_DAMAGED");
    EXITS(1, "re2dbake landscape accept state");
    EXITS(1, "re2dbake landscape edit state clear.json");
    OK("rm state/" RECORDS " && re2dbake landscape restore state -o mended && cmp kept "
       "mended/" RECORDS " && re2dbake check mended --strict");
}

Test(states, a_server_that_writes_the_records_itself_plays_on)
{
    start_state("base.json");
    OK("re2dbake landscape publish state -o public");
    flip_record_bits("state", vertex(70, 60), 2, 5);
    flip_record_bits("state", vertex(90, 66), 4, 1);
    flip_record_bits("state", vertex(80, 70), 3, 16);
    OK("re2dbake landscape publish state -o whole >said && re2dbake query whole vertex 70 60");
    cr_assert_eq(result("decorator"), 5);
    HAS(err, "3 vertices in the area from (70, 60) to (90, 70)");
    /* Play takes in only what it touches. */
    cr_assert_eq(edit_state("{'point': [70, 60], 'snow': 1}", "--strict"), 0, "%s", err);
    EXITS(1, "re2dbake landscape publish state --since 0 -o delta");
    HAS(err, "2 vertices in the area from (80, 66) to (90, 70)");
    OK("cp state/" RECORDS " kept && re2dbake landscape accept state --strict --json");
    cr_assert(result("revision") == 2 && result("changed") == 2);
    OK("cmp kept state/" RECORDS " && re2dbake landscape publish state --since 0 -o delta --strict "
       "&& re2dbake landscape apply public delta && re2dbake landscape publish state -o whole && "
       "diff -r public whole && re2dbake landscape accept state");
    HAS(out, "nothing to accept, 0 vertices changed, revision 2");
    flip_record_bits("state", vertex(70, 60), 2, 5);
    ask_for_checks();
    EXITS(1, "re2dbake check state --strict");
    OK("sed -i 's/\"version\": 1,/& \"ignore\": [\"STATE_CHANGED\"],/' state/state.json && "
       "re2dbake "
       "check state --strict");
}

Test(states, damage_to_the_history_is_found_and_loses_no_play)
{
    start_state("woods.json");
    OK("re2dbake landscape edit state clear.json && mv state sound");
    const char *const harms[] = {
        "rm state.head.binary",
        "rm state.journal.binary",
        "truncate -s -1 state.journal.binary",
        "printf xx | dd of=state.head.binary bs=1 seek=9 conv=notrunc",
        "printf xx | dd of=state.journal.binary bs=1 seek=900 conv=notrunc",
        "f=state.journal.binary; printf xx | dd of=$f bs=1 conv=notrunc seek=$(($(wc -c <$f)-99))"};
    for (int32_t i = 0; i < RE2D_COUNT(harms); i++) {
        OK("rm -rf state && cp -r sound state && cd state && %s", harms[i]);
        EXITS(1, "re2dbake check state # %s", harms[i]);
        HAS(err, "HISTORY_DAMAGED");
        OK("re2dbake query state vertex 75 70 && re2dbake landscape accept state && re2dbake check "
           "state --strict && cmp {sound,state}/" RECORDS);
    }
}

Test(states, a_released_state_has_nothing_to_restore_from)
{
    EXITS(1, "cp -r $SOURCE/fixtures/released/state old && re2dbake landscape restore old -o new");
    HAS(err, "has no history to restore it from");
}

Test(states, a_released_state_gains_a_history_and_plays_on)
{
    OK("cp -r $SOURCE/fixtures/released/{state,public,patch.json} . && chmod 600 state/* && "
       "re2dbake landscape edit state patch.json --json");
    cr_assert(result("revision") == 1 && result("changed") > 0, "%s", out);
    OK("cmp {.,$SOURCE/fixtures/released}/state/state.json && re2dbake check state --strict && "
       "re2dbake landscape publish state --since 0 -o delta && re2dbake landscape apply public "
       "delta "
       "&& re2dbake landscape publish state -o fresh && diff -r public fresh");
    OK("stat -c %%a state/* | uniq");
    cr_assert_str_eq(out, "600\n");
}

Test(states, a_stored_history_and_a_stored_delta_still_serve)
{
    OK("cp -r $SOURCE/fixtures/released/{journalled,public,1.delta} . && re2dbake check journalled "
       "--strict");
    OK("re2dbake landscape publish journalled --since 0 -o delta && cmp delta 1.delta && re2dbake "
       "landscape apply public 1.delta && re2dbake landscape publish journalled -o fresh && diff "
       "-r "
       "public fresh");
}

Test(states, a_backup_of_hard_links_does_not_change)
{
    start_state("woods.json");
    OK("cp -r state copy && cp -al state linked && re2dbake landscape edit state clear.json && "
       "diff "
       "-r copy linked && re2dbake landscape edit copy clear.json && diff -r copy state");
}

Test(states, settings_changed_by_hand_are_held_against_the_records)
{
    start_state("base.json");
    EXITS(1, "sed -i 's/\"shelf\": 6/\"shelf\": 1/' state/state.json && re2dbake landscape edit "
             "state clear.json");
    HAS(err, "LAND_RULE");
}

Test(states, the_journal_stays_bounded_and_keeps_where_players_acted)
{
    start_state("woods.json");
    OK("re2dbake landscape edit state clear.json");
    for (int32_t i = 0; i < 40; i++) {
        if (i == 38)
            OK("re2dbake landscape publish state -o public");
        cr_assert_eq(
            edit_state(re2d_format(&pool, "{'circle': [88, 64, 35], 'snow': %d}", i % 3), ""), 0);
    }
    cr_assert_lt(load("state/state.journal.binary").size, 1300000);
    EXITS(1, "re2dbake landscape publish state --since 1 -o delta");
    HAS(err, "NO_SUCH_REVISION");
    OK("re2dbake landscape publish state --since 39 -o delta --strict && re2dbake landscape apply "
       "public delta && re2dbake bake woods.json --seed 2 -o next && re2dbake landscape migrate "
       "state "
       "bake next -o moved");
    OK("re2dbake landscape edit moved clear.json --json");
    cr_assert_eq(result("changed"), 0);
}
