/* A state through the library. */
#include "tests/play/support.h"

PLAY_SUITE(server);

static re2db_land_edit dig_at(double x, double y, int32_t depth)
{
    re2db_land_edit edit = re2db_land_edit_default();
    edit.shape = RE2DB_CIRCLE;
    edit.x = x;
    edit.y = y;
    edit.radius = 1;
    edit.raise = -depth;
    return edit;
}

static int32_t change_at(const re2db_state *state, int32_t x, int32_t y)
{
    re2dl_vertex vertex;
    cr_assert(re2db_state_vertex(state, x, y, &vertex));
    return vertex.change;
}

Test(server, play_in_memory_saves_what_the_commands_would)
{
    start_state("woods.json");
    WORKS(re2db_state_create(context, "bake", "own"));
    GIVES(RE2DB_BAD_INPUT, re2db_state_create(context, "bake", "own"));
    re2db_state *state = open_state("own");
    const re2db_land_edit dig = dig_at(80, 64, 2);
    re2db_changes changes;
    WORKS(re2db_state_edit(state, &dig, 1, &changes));
    const re2db_vertex_change *middle = &changes.vertices[3];
    cr_assert(changes.count == 7 && middle->x == 80 && middle->y == 64 &&
              middle->before.change == 0 && middle->after.change == -2);
    WORKS(re2db_state_patch(state, re2db_file("clear.json"), &changes));
    cr_assert(re2db_state_revision(state) == 2 && change_at(state, 80, 64) == -2);
    OK("diff -r state own");
    WORKS(re2db_state_save(state));
    WORKS(re2db_state_publish(state, "own-public"));
    re2db_state_free(state);
    cr_assert_eq(edit_state("{'circle': [80, 64, 1], 'lower': 2}", ""), 0);
    OK("re2dbake landscape edit state clear.json && re2dbake landscape publish state -o public && "
       "diff -r state own && diff -r public own-public");
}

Test(server, a_refused_patch_changes_nothing)
{
    start_state("spawn.json");
    re2db_state *state = NULL;
    WORKS(re2db_state_open(context, "state", &(re2db_state_options){.strict = true}, &state));
    re2db_object spawn;
    cr_assert(re2db_state_object(state, 0, &spawn) && !re2db_state_object(state, 1, &spawn));
    cr_assert_str_eq(spawn.name, "spawn-1");
    re2db_land_edit edits[] = {dig_at(80, 64, 2), dig_at(spawn.x, spawn.y, 5)};
    re2db_changes changes;
    GIVES(RE2DB_BAD_INPUT, re2db_state_edit(state, edits, 2, &changes));
    edits[1] = dig_at(90, 64, 9);
    GIVES(RE2DB_BAD_INPUT, re2db_state_edit(state, edits, 2, &changes));
    cr_assert_str_eq(said().code, "PATCH_REFUSED");
    edits[1] = dig_at(NAN, 64, 1);
    GIVES(RE2DB_BAD_ARGUMENT, re2db_state_edit(state, edits, 2, &changes));
    GIVES(RE2DB_BAD_INPUT,
          re2db_state_patch(state, re2db_memory("p", "{\"edits\": 1}", 12), &changes));
    cr_assert(changes.count == 0 && re2db_state_revision(state) == 0);
    cr_assert(change_at(state, 80, 64) == 0 && change_at(state, spawn.x, spawn.y) == 0);
    GIVES(RE2DB_BAD_INPUT, re2db_state_delta(state, 1, &(re2db_bytes){0}));
    re2db_state_free(state);
    GIVES(RE2DB_BAD_INPUT, re2db_state_open(context, "bake", NULL, &state));
    cr_assert_null(state);
}

Test(server, saving_never_overwrites_another_writer)
{
    start_state("base.json");
    const re2db_land_edit dig = dig_at(80, 64, 1);
    for (int32_t round = 0; round < 2; round++) {
        re2db_state *state = open_state("state");
        WORKS(re2db_state_edit(state, &dig, 1, &(re2db_changes){0}));
        OK("chmod g+w state/* && re2dbake check state");
        WORKS(re2db_state_save(state));
        WORKS(re2db_state_edit(state, &dig, 1, &(re2db_changes){0}));
        if (round == 0)
            cr_assert_eq(edit_state("{'point': [70, 64], 'snow': 1}", ""), 0);
        else
            flip_record_bits("state", 64 * 193 + 70, 2, 1);
        OK("rm -rf kept && cp -r state kept");
        GIVES(RE2DB_BAD_INPUT, re2db_state_save(state));
        cr_assert_str_eq(said().code, "STATE_MISMATCH");
        OK("diff -r state kept");
        re2db_state_free(state);
    }
}

Test(server, a_save_that_failed_can_be_tried_again)
{
    start_state("base.json");
    re2db_state *state = open_state("state");
    const re2db_land_edit dig = dig_at(80, 64, 1);
    WORKS(re2db_state_edit(state, &dig, 1, &(re2db_changes){0}));
    /* In the way of the head's temporary file. */
    OK("cp -r state kept && mkdir state/.state.head.binary.re2dtmp");
    GIVES(RE2DB_SYSTEM, re2db_state_save(state));
    OK("rmdir state/.state.head.binary.re2dtmp && diff -r state kept");
    WORKS(re2db_state_edit(state, &dig, 1, &(re2db_changes){0}));
    WORKS(re2db_state_save(state));
    re2db_state_free(state);
    OK("re2dbake check state --strict --quiet && re2dbake query state vertex 80 64");
    cr_assert_eq(result("change"), -2);
}

Test(server, the_example_server_and_client_play_a_round)
{
    start_state("woods.json");
    OK("re2dbake landscape publish state -o public && mkfifo orders && set -o pipefail && "
       "$BUILD/tests/island-server state <orders | $BUILD/tests/island-client public 128 128 16 0 "
       ">orders");
    HAS(err, "server: fell changed 1 vertices");
    HAS(err, "client: burn: revision 3");
    OK("re2dbake landscape publish state -o fresh --strict && diff -r -x '*.z' -x '*.png' -x "
       "'*.json' public fresh");
}
