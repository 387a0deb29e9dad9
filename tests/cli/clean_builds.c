/* `build` and `test` give what they would give with build/ deleted. */
#include "tests/support/support.h"

static void set_up(void)
{
    enter_scratch();
    start_project();
}

TestSuite(clean_builds, .init = set_up, .fini = leave_scratch);

#define DARK_MAP "sed s/0.45/0.1/ maps/hall.re2dmap"
#define UNKNOWN_KEY "sed -i 's/\"size\"/\"sise\": 1, &/' scenes/hall.json"

Test(clean_builds, another_build_or_kernel_makes_everything_again)
{
    /* A copy of the program whose id differs, as it does after any change to the source. */
    OK("id=$(re2dbake --version | sed -n 's/^build //p') && [ ${#id} = 16 ] && re2dbake build && "
       "LC_ALL=C sed \"s/$id/0123456789abcdef/\" $(command -v re2dbake) >other && chmod +x other "
       "&& ./other build --explain");
    HAS(out, "built build/scenes/hall.png: another build or kernel of re2dbake made it");
    HAS(out, "4 built, 0 unchanged");
    OK("./other build --kernel portable | tail -1");
    HAS(out, "4 built, 0 unchanged");
}

Test(clean_builds, the_build_id_follows_the_source_and_not_its_place)
{
    OK("for copy in a b c; do mkdir -p $copy/src && echo 'int x;' >$copy/src/x.c && touch "
       "$copy/meson.build; done && echo 'int y;' >c/src/x.c && for copy in a b c; do "
       "$SOURCE/tools/build_id.py $PWD/$copy $copy.c $copy.d tiff; done && cmp a.c b.c && ! cmp "
       "a.c c.c && grep c/src/x.c c.d");
}

Test(clean_builds, a_link_that_is_pointed_at_another_map_is_followed)
{
    OK(DARK_MAP " >maps/dark.re2dmap && ln -s maps/hall.re2dmap now.re2dmap && sed -i "
                "s,maps/hall,now, scenes/hall.json && re2dbake test");
    EXITS(1, "ln -sf maps/dark.re2dmap now.re2dmap && re2dbake test");
    HAS(out, "changed scenes/hall.png");
}

Test(clean_builds, a_scene_is_drawn_again_when_the_project_comes_to_bake_its_heightmap)
{
    OK("sed -i s/isle.json/isle.png/ scenes/isle.json && sed -i '/\"landscapes\"/d' re2dbake.json "
       "&& re2dbake test --update");
    EXITS(1, "sed -i 's,\"worlds\",\"landscapes\": [{\"source\": \"islands/isle.png\"\\, \"peak\": "
             "20}]\\, &,' re2dbake.json && re2dbake test");
    HAS(out, "changed scenes/isle.png");
}

Test(clean_builds, the_outputs_of_a_deleted_source_go_and_the_users_files_stay)
{
    OK("cp maps/hall.re2dmap maps/other.re2dmap && sed -i "
       "s,maps/hall.re2dmap,build/maps/hall.re2dworld, scenes/hall.json && re2dbake test && echo "
       "mine >build/maps/notes.txt");
    EXITS(3, "rm maps/hall.re2dmap && re2dbake test");
    HAS(err, "FILE_NOT_FOUND");
    OK("ls build/maps");
    cr_assert_str_eq(out, "notes.txt\nother.re2dlight\nother.re2dworld\n");
}

/* The recipe is read first. The heightmap is a pipe, which holds the bake until the folders have
   been swapped. */
Test(clean_builds, an_input_replaced_during_a_bake_is_baked_again)
{
    save("re2dbake.json", "{\"landscapes\": [\"islands/isle.json\"]}");
    OK("cp -r islands next && sed -i 's/: 56/: 30/' next/isle.json && mv islands/isle.png . && "
       "mkfifo islands/isle.png && { re2dbake build & } && { mv islands old && mv next islands && "
       "cat isle.png; } >islands/isle.png && wait $! && re2dbake build --explain");
    HAS(out, "islands/isle.json changed");
    OK("mv build first && re2dbake build && diff -r -x '.*' first build");
}

Test(clean_builds, no_tables_takes_the_old_tables_away_and_says_why_tags_are_lost)
{
    OK("re2dbake build && test -f build/maps/hall.re2dlight");
    EXITS(1, "sed -i 's/\"target\"/\"settings\": {\"worlds\": {\"noTables\": true}}, &/' "
             "re2dbake.json && re2dbake build");
    HAS(err, ".re2dlight");
    OK("! test -e build/maps/hall.re2dlight");
}

#define SCENE_WITH(cameras)                                                                        \
    quoted("{'world': '../maps/hall.re2dmap', 'size': [32, 18], " cameras "}")
#define AT_THE_DOOR "{'x': 64, 'y': 64}"

Test(clean_builds, every_camera_has_a_golden_of_its_own)
{
    save("scenes/hall.json",
         SCENE_WITH("'cameras': {'door 1': " AT_THE_DOOR ", 'door_1': " AT_THE_DOOR "}"));
    EXITS(1, "re2dbake test --update");
    HAS(err, "camera \"door 1\" of scenes/hall.json and camera \"door_1\" of scenes/hall.json "
             "would both make");
    save("scenes/hall.json",
         SCENE_WITH("'cameras': {'Door': " AT_THE_DOOR ", 'door': " AT_THE_DOOR "}"));
    EXITS(1, "re2dbake test --update --strict");
    HAS(err, "warning[NAME_CASE]");
    save("cameras.json", quoted("{'cameras': {'east': " AT_THE_DOOR ", 'west': " AT_THE_DOOR "}}"));
    save("scenes/hall.json", SCENE_WITH("'include': ['../cameras.json']"));
    OK("re2dbake test --list");
    cr_assert_str_eq(out, "scenes/hall.east.png\nscenes/hall.west.png\nscenes/isle.png\n");
}

Test(clean_builds, warnings_are_told_again_and_nothing_is_made_again)
{
    OK(UNKNOWN_KEY " && re2dbake build 2>first && re2dbake build 2>second && grep sise first && "
                   "cmp first second");
    HAS(out, "\n0 built, 4 unchanged");
    EXITS(1, "re2dbake build --strict");
    HAS(out, "0 built, 3 unchanged, 1 failed");
    OK("cp $SOURCE/tests/cli/project/scenes/hall.json scenes && re2dbake build --quiet && re2dbake "
       "build --strict && re2dbake build && re2dbake build $PWD && cd maps && re2dbake build ..");
    cr_assert_str_eq(out, "0 built, 4 unchanged, 0 failed\n0 built, 4 unchanged, 0 failed\n"
                          "0 built, 4 unchanged, 0 failed\n0 built, 4 unchanged, 0 failed\n");
}

Test(clean_builds, a_glob_does_not_go_round_a_loop_of_links)
{
    OK("ln -s .. maps/up && ln -s . maps/here && sed -i 's,maps/\\*,**/*,' re2dbake.json && "
       "re2dbake build --list");
    cr_assert_str_eq(
        out, "maps/hall.re2dworld\nislands/isle.landscape\nscenes/hall.png\nscenes/isle.png\n");
}

Test(clean_builds, a_damaged_cache_only_costs_time)
{
    OK("re2dbake build --quiet && truncate -s -9 build/.re2dbake-cache && re2dbake build");
    HAS(out, "4 built, 0 unchanged");
}

#define LIT_SCENE(x, sun)                                                                          \
    quoted("{'world': '../maps/hall.re2dmap', 'size': [64, 36], 'include': 'look.txt', "           \
           "'cameras': {'a': {'x': " x ", 'y': 64}, 'b': " AT_THE_DOOR                             \
           "}, 'bakedLight': {'texel': 32, 'pageTexel': 4, 'sun': {'azimuth': " sun "}}}")

static int32_t light_bakes(void)
{
    OK("re2dbake build >log && re2dbake test --update --explain >>log; grep -c 'baked the light' "
       "log || true");
    return (int32_t)result("");
}

Test(clean_builds, light_is_baked_once_and_not_again_for_a_camera)
{
    OK("rm scenes/isle.json goldens/scenes/* && sed -i 's,\"scenes\",\"levels\": "
       "[\"scenes/hall.json\"]\\, &,' re2dbake.json");
    save("scenes/look.txt", quoted("{'materials': {'m': {'albedo': '../textures/bricks.png'}}, "
                                   "'surfaces': [{'tag': 'brick', 'material': 'm'}, "
                                   "{'cell': 'hall', 'kind': 'ceiling', 'sky': true}]}"));
    save("scenes/hall.json", LIT_SCENE("64", "90"));
    cr_assert_eq(light_bakes(), 1);
    OK("cp build/scenes/hall.png first.png");
    save("scenes/hall.json", LIT_SCENE("99", "90"));
    cr_assert_eq(light_bakes(), 0);
    OK("! cmp first.png build/scenes/hall.png && re2dbake render scenes/hall.json --target v6 -o "
       "alone.png && cmp alone.png "
       "build/scenes/hall.png && re2dbake bake scenes/hall.json --target v6 -o alone && diff -r "
       "alone build/scenes/hall.level");
    save("scenes/hall.json", LIT_SCENE("99", "200"));
    cr_assert_eq(light_bakes(), 1);
    OK("cp $DEMO/textures/planks.png textures/bricks.png");
    cr_assert_eq(light_bakes(), 1);
    OK("sed -i 's/\"sky\": true/\"sky\": false/' scenes/look.txt");
    cr_assert_eq(light_bakes(), 1);
    OK("cp $SOURCE/tests/cli/project/scenes/hall.json scenes && re2dbake build --quiet && ls "
       "build/.light");
    cr_assert_str_empty(out);
}

/* Each step is made in one copy, and may do nothing if an earlier one took its file away. */
static const char *const steps[] = {
    "sed -i 's/0.45/0.9/;t;s/0.9\\b/0.45/' maps/hall.re2dmap",
    "cp $SOURCE/tests/cli/project/maps/hall.re2dmap maps",
    "cp $SOURCE/tests/cli/project/maps/hall.re2dmap maps",
    "echo '{' >maps/hall.re2dmap",
    "rm -f maps/hall.re2dmap",
    "sed s/0.45/0.2/ $SOURCE/tests/cli/project/maps/hall.re2dmap >maps/dark.re2dmap",
    "mv maps/dark.re2dmap maps/dim.re2dmap",
    "mv maps/hall.re2dmap t && mv maps/dark.re2dmap maps/hall.re2dmap; mv t maps/dark.re2dmap",
    "ln -sf maps/dark.re2dmap now.re2dmap",
    "ln -sf maps/hall.re2dmap now.re2dmap",
    "sed -i 's,\"world\": [^ ]*,\"world\": \"../now.re2dmap\"\\,,' scenes/hall.json",
    "sed -i 's,\"world\": [^ ]*,\"world\": \"../build/maps/hall.re2dworld\"\\,,' scenes/hall.json",
    "sed -i 's,\"world\": [^ ]*,\"world\": \"../maps/hall.re2dmap\"\\,,' scenes/hall.json",
    "sed -i '/sise/d;2s/^/\"sise\": 1,\\n/' scenes/hall.json",
    "cp scenes/hall.json scenes/again.json",
    "rm -f scenes/again.json",
    "sed -i '/bakedLight/d;2s/^/\"bakedLight\": {\"texel\": 64, \"pageTexel\": 8},\\n/' scenes/h*",
    "sed -i '/camera/d;2s/^/\"camera\": {\"x\": 70, \"y\": 70},\\n/' scenes/hall.json",
    "sed -i '/levels/d;2s,^,\"levels\": [\"scenes/hall.json\"]\\,\\n,' re2dbake.json",
    "cp $DEMO/textures/planks.png textures/bricks.png",
    "cp -p $SOURCE/fixtures/starter/textures/bricks.png textures",
    "mv textures/bricks.png textures/old.png",
    "sed -i 's/: 56/: 30/;t;s/: 30/: 56/' islands/isle.json",
    "sed -i 's/isle.json/isle.png/;t;s/isle.png/isle.json/' scenes/isle.json",
    "sed -i 's/v6/auto/;t;s/auto/v6/' re2dbake.json",
    "sed -i '/\"check\"/{s/true/false/;t;s/false/true/}' re2dbake.json",
    "sed -i 's/Tables\": true/Tables\": false/;t;s/Tables\": false/Tables\": true/' re2dbake.json",
    "sed -i 's/\"scale\": 1/\"scale\": 2/;t;s/\"scale\": 2/\"scale\": 1/' re2dbake.json",
    "sed -i 's,islands/\\*.json,islands/*.png,;t;s,islands/\\*.png,islands/*.json,' re2dbake.json",
    "rm -f build/maps/hall.re2dlight build/islands/isle.landscape/client/client.minimap.png",
    "echo spoilt >build/scenes/hall.png",
    "re2dbake test --update hall",
    "re2dbake build isle",
};

/* The exit code, the diagnostics, the verdicts, and the bytes of every item that did not fail. One
   that failed keeps its last good output, and a note that the target changed is news only once. */
static const char *outcome(const char *folder, const char *command)
{
    const int32_t code = sh("cd %s && re2dbake %s --json", folder, command);
    const cJSON *json = parse(out);
    const cJSON *items = cJSON_GetObjectItem(json, "items");
    const cJSON *goldens = cJSON_GetObjectItem(json, "goldens");
    const cJSON *diagnostics = at(json, "diagnostics");
    re2d_buffer text = {.pool = &pool};
    re2d_buffer outputs = {.pool = &pool};
    re2d_put_format(&text, "exit %d\n", code);
    RE2D_JSON_EACH (diag, diagnostics)
        if (!re2d_same(re2d_json_text(diag, "code"), "TARGET_CHANGED"))
            re2d_put_format(&text, "%s %s %s: %s\n", re2d_json_text(diag, "severity"),
                            re2d_json_text(diag, "code"), re2d_json_text(diag, "file"),
                            re2d_json_text(diag, "message"));
    RE2D_JSON_EACH (golden, goldens)
        re2d_put_format(&text, "%s %s\n", re2d_json_text(golden, "name"),
                        re2d_json_text(golden, "status"));
    RE2D_JSON_EACH (item, items)
        if (!re2d_same(re2d_json_text(item, "status"), "failed"))
            re2d_put_format(&outputs, " %s", re2d_json_text(item, "output"));
    /* When all is well, nothing else may be there. */
    if (items && (outputs.size || !code))
        OK("cd %s && find %s -name '.*' -prune -o -type f -print | sort | xargs -r cksum", folder,
           code ? re2d_buffer_text(&outputs) : "build");
    else
        out = "";
    return re2d_format(&pool, "%s%s", re2d_buffer_text(&text), out);
}

static void walk(uint64_t seed, int32_t length)
{
    OK("rm -rf kept clean && mkdir kept && cp -r maps islands scenes textures re2dbake.json kept "
       "&& cd "
       "kept && ln -s maps/hall.re2dmap now.re2dmap && sed -i 's/640, [0-9]*/48, 30/' scenes/* && "
       "sed -i "
       "'s/\"target\"/\"settings\": {\"worlds\": {\"noTables\": false},\\n\"landscapes\": "
       "{\"size\": [64, 64]},\\n"
       "\"scenes\": {\"scale\": 1}},\\n&/' re2dbake.json && re2dbake test --update");
    const char *history = "";
    for (int32_t i = 0; i < length; i++) {
        const uint64_t key[] = {seed, (uint64_t)i};
        const uint64_t dice =
            re2d_content_hash((re2d_bytes){(const uint8_t *)key, sizeof key}) >> 8;
        const char *step = steps[dice % RE2D_COUNT(steps)];
        const char *strict = (dice >> 32) % 4 ? "" : " --strict";
        history = re2d_format(&pool, "%s%s%s\n", history, step, strict);
        sh("cd kept && { %s; }", step);
        OK("rm -rf clean && cp -a kept clean && rm -rf clean/build");
        for (int32_t turn = 0; turn < 2; turn++) {
            const char *command =
                re2d_format(&pool, "%s%s --threads 1",
                            (dice >> 40) % 2 == (uint64_t)turn ? "test" : "build", strict);
            const char *kept = outcome("kept", command);
            const char *clean = outcome("clean", command);
            cr_assert_str_eq(kept, clean, "seed %d, %s, after\n%skept:\n%s\nclean:\n%s", (int)seed,
                             command, history, kept, clean);
        }
    }
}

/* RE2D_WALKS asks for more seeds. */
Test(clean_builds, random_changes_give_what_a_clean_build_gives, .timeout = 3000)
{
    const char *asked = getenv("RE2D_WALKS");
    const uint64_t walks = asked ? strtoul(asked, NULL, 10) : 3;
    for (uint64_t seed = 1; seed <= walks; seed++)
        walk(seed, 12);
}
