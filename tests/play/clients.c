/* What clients get: deltas, and the header's calls on their files. */
#include "lib/landscape/folder.h"
#include "tests/play/support.h"
#include "tests/support/random_map.h"

PLAY_SUITE(clients);

#define CONE re2dl_lattice_of(128, 128, 16)

static void expect_same_files(const re2dl_client *a, const re2dl_client *b)
{
    cr_assert(a->revision == b->revision && a->stamp == b->stamp);
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++)
        cr_assert(!a->files[file] || memcmp(a->files[file], b->files[file], a->sizes[file]) == 0,
                  "%s at revision %u", re2dl_file_name(file), a->revision);
}

static void catch_up(re2db_state *state, re2dl_client *client)
{
    re2db_bytes delta;
    WORKS(re2db_state_delta(state, client->revision, &delta));
    cr_assert_eq(re2dl_apply_delta(client, delta.data, delta.size), RE2DL_APPLIED);
}

static re2db_land_edit random_edit(dice *d)
{
    re2db_land_edit edit = re2db_land_edit_default();
    const int32_t kind = (int32_t)roll(d, 0, 12);
    edit.shape = RE2DB_CIRCLE;
    edit.y = roll(d, 14, 50);
    edit.x = roll(d, 8, 40) + edit.y / 2;
    edit.radius = roll(d, 1, 3);
    edit.raise = kind < 2 ? (int32_t)floor(roll(d, -3, 4)) : 0;
    edit.decorator = kind % 2 ? (int32_t)roll(d, 0, 100) : -1;
    *(kind % 3 ? &edit.burned : &edit.snow) = (int32_t)roll(d, 0, 3);
    return edit;
}

/* One client takes every delta, and one catches up now and then with the words alone. */
Test(clients, one_that_applied_every_delta_has_a_fresh_publication)
{
    save("r.json", quoted("{'heightmap': 'isle.png', 'size': [64, 64], 'seaLevel': '25%', 'peak': "
                          "9, 'horizon': true, 'border': 3, 'shelf': 3, 'clearance': 3, "
                          "'objects': []}"));
    start_state("r.json");
    OK("sed -i 's/\"horizon\": true/&, \"ocean\": true/' state/state.json && re2dbake landscape "
       "publish state -o fresh");
    use_options((re2db_context_options){.threads = 1});
    re2db_state *state = open_state("state");
    const re2dl_lattice lattice = re2db_state_lattice(state);
    re2dl_client eager = load_client("fresh", lattice, 0);
    re2dl_client late = load_client("fresh", lattice, 0);
    late.files[RE2DL_FILE_MASK] = late.files[RE2DL_FILE_LIGHT] = NULL;
    dice d = {.seed = 1};
    for (int32_t i = 1; i <= 2000; i++) {
        const re2db_land_edit edit = random_edit(&d);
        if (re2db_state_edit(state, &edit, 1, &(re2db_changes){0}) == RE2DB_OK)
            catch_up(state, &eager);
        if (i % 250)
            continue;
        WORKS(re2db_state_save(state));
        re2db_state_free(state);
        state = open_state("state");
        catch_up(state, &late);
        OK("re2dbake landscape publish state -o fresh --strict --json");
        const re2dl_client fresh = load_client("fresh", lattice, (uint32_t)result("revision"));
        expect_same_files(&eager, &fresh);
        expect_same_files(&late, &fresh);
    }
    cr_assert_gt(eager.revision, 1500);
    re2db_state_free(state);
}

Test(clients, the_commands_bring_a_folder_to_the_bytes_of_a_fresh_one)
{
    start_state("woods.json");
    OK("re2dbake landscape publish state -o public && cp -r public first");
    const char *const patches[] = {
        "{'point': [75, 70], 'decorator': 96}", "{'point': [75, 70], 'decorator': 0}",
        "{'circle': [80, 60, 2], 'lower': 3}", "", "{'circle': [46, 64, 2], 'raise': 3}"};
    for (int32_t i = 0; i < RE2D_COUNT(patches); i++) {
        cr_assert_eq(edit_state(patches[i], ""), 0, "%s", err);
        OK("re2dbake landscape publish state --since %d -o delta --json", i);
        cr_assert(result("revision") == i + 1 && result("bytes") == (double)load("delta").size);
        cr_assert_lt(result("bytes"), i == 2 || i == 4 ? 20000 : 200);
        OK("re2dbake landscape apply public delta && re2dbake landscape publish state -o fresh && "
           "diff -r public fresh");
    }
    EXITS(1, "re2dbake landscape apply public delta");
    HAS(err, "it leads from revision 4 to 5, but the folder is at 5");
    EXITS(1, "re2dbake landscape apply bake delta");
    EXITS(1, "re2dbake landscape apply public woods.json");
    EXITS(1, "re2dbake landscape publish state --since 6 -o delta");
    EXITS(1, "re2dbake landscape publish state --since 1 -o state/state.journal.binary");
    EXITS(2, "re2dbake landscape edit state patch.json --since 1");
    OK("re2dbake landscape publish state --since 0 -o delta && re2dbake landscape apply first "
       "delta "
       "&& diff -r first fresh && diff -r public fresh");
}

/* As after a server's backup is restored, and played on differently. */
Test(clients, a_delta_of_another_history_or_a_damaged_one_changes_nothing)
{
    start_state("base.json");
    OK("cp -r state backup");
    cr_assert_eq(edit_state("{'point': [70, 64], 'snow': 1}", ""), 0);
    OK("re2dbake landscape publish state -o public && rm -r state && mv backup state");
    cr_assert_eq(edit_state("{'point': [90, 64], 'snow': 1}", ""), 0);
    OK("re2dbake landscape publish state -o fresh");
    cr_assert_eq(edit_state("{'point': [80, 64], 'raise': 1}", ""), 0);
    OK("re2dbake landscape publish state --since 1 -o delta");
    const re2d_bytes delta = load("delta");
    re2dl_client client = load_client("public", CONE, 1);
    cr_assert_eq(re2dl_apply_delta(&client, delta.at, delta.size), RE2DL_OTHER_WORLD);
    client = load_client("bake", CONE, 0);
    cr_assert_eq(re2dl_apply_delta(&client, delta.at, delta.size), RE2DL_OTHER_REVISION);
    client = load_client("fresh", CONE, 1);
    for (size_t i = 0; i < delta.size; i++) {
        uint8_t *copy = re2d_copy(&pool, delta.at, delta.size);
        copy[i] ^= (uint8_t)(1 << i % 8);
        cr_assert(re2dl_apply_delta(&client, copy, delta.size) == RE2DL_DELTA_DAMAGED &&
                  re2dl_apply_delta(&client, delta.at, i) == RE2DL_DELTA_DAMAGED);
    }
    const re2dl_client untouched = load_client("fresh", CONE, 1);
    expect_same_files(&client, &untouched);
    memset(client.files[RE2DL_FILE_LIGHT] + RE2DL_ARRAY_HEADER, 7,
           client.sizes[RE2DL_FILE_LIGHT] - RE2DL_ARRAY_HEADER);
    cr_assert_eq(re2dl_apply_delta(&client, delta.at, delta.size), RE2DL_OTHER_WORLD);
}

Test(clients, chunk_records_bound_their_vertices)
{
    OK("re2dbake bake base.json -o bake");
    const re2dl_client client = load_client("bake", CONE, 0);
    int32_t dry = 0;
    for (size_t i = 0; i < re2dl_chunk_pairs(&client.lattice); i++) {
        const re2dl_chunk_pair pair = re2dl_read_chunk_pair(client.files[RE2DL_FILE_CHUNKS], i);
        int32_t highest[2] = {-8, -8};
        for (int32_t k = 0; k < 17 * 17; k++) {
            const re2dl_vertex v = re2dl_client_vertex(&client, pair.x + k % 17, pair.y + k / 17);
            for (int32_t green = 0; green < 2; green++)
                if (green ? k % 17 <= k / 17 : k % 17 >= k / 17)
                    highest[green] = RE2D_MAX(highest[green], re2dl_height(&v));
        }
        cr_assert(pair.red.highest == highest[0] && pair.green.highest == highest[1]);
        cr_assert_eq(!(pair.red.flags & RE2DL_CHUNK_HAS_WATER), pair.red.lowest >= 0);
        cr_assert_eq(!(pair.green.flags & RE2DL_CHUNK_OPEN_SEA), highest[1] > -8);
        dry += pair.red.lowest >= 0;
    }
    cr_assert_gt(dry, 3);
}

/* The first point from the front, by small steps. */
static double picked_row(const re2dl_client *client, double x, double y)
{
    for (int32_t step = 128 * 200; step > 0; step--) {
        const double row = step / 200.0;
        const double across = x / RE2DL_EDGE + row / 2;
        if (re2dl_to_screen(across, row, 8 * re2dl_surface(client, across, row)).y <= y)
            return row;
    }
    return 0;
}

Test(clients, picking_finds_the_hill_in_front)
{
    save("r.json", replaced(load_text("base.json"), "\"decorators\"",
                            quoted("'edits': [{'circle': [88, 70, 2], 'flatten': 120}], "
                                   "'decorators'")));
    OK("re2dbake bake r.json -o bake");
    const re2dl_client client = load_client("bake", CONE, 0);
    dice d = {.seed = 3};
    for (int32_t i = 0; i < 150; i++) {
        const double x = i % 2 ? roll(&d, 2400, 2700) : roll(&d, 0, 5400);
        const double y = i % 2 ? roll(&d, 1300, 2200) : roll(&d, 10, 3800);
        const re2dl_point at = re2dl_pick(&client, 8, x, y);
        const re2dl_point back =
            re2dl_to_screen(at.x, at.y, 8 * re2dl_surface(&client, at.x, at.y));
        cr_assert(fabs(back.x - x) < 1e-6 && fabs(back.y - y) < 1e-6, "%g, %g", x, y);
        cr_assert_float_eq(at.y, picked_row(&client, x, y), 0.006, "%g, %g", x, y);
    }
    const re2dl_point top = re2dl_to_screen(88, 70, 8 * 120);
    const re2dl_point at = re2dl_pick(&client, 8, top.x, top.y);
    cr_assert(fabs(at.x - 88) < 1e-6 && fabs(at.y - 70) < 1e-6);
    cr_assert_lt(re2dl_from_screen(top.x, top.y).y, 50);
    cr_assert_float_eq(re2dl_pick(&client, 8, -500, 9000).y, 300, 1e-9);
    cr_assert(isnan(re2dl_pick(&client, 8, NAN, NAN).x));
}

Test(clients, the_written_art_draws_what_the_built_in_art_does)
{
    const char *draw =
        "re2dbake render woods.json --size 200x150 --zoom .4 --center 52,64 --strict";
    OK("re2dbake landscape art -o art && %s -o a.png && %s --textures art -o b.png && cmp a.png "
       "b.png",
       draw, draw);
    OK("cp art/sand.default.0.png art/water.png && %s --textures art -o b.png && ! cmp a.png b.png",
       draw);
    EXITS(1, "re2dbake landscape art -o art");
    save("r.json", replaced(load_text("base.json"), "[]",
                            quoted("[{'id': 70, 'name': 'statue', 'looks': 2}]")));
    OK("re2dbake bake r.json -o bake && re2dbake landscape art bake -o own && ls own");
    HAS(out, "statue.1.png");
    LACKS(out, "pine");
    EXITS(1, "sed -i 's|statue|../up|' bake/landscape.json && re2dbake landscape art bake -o bad");
}
