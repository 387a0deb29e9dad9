/* What a CI job asks of a project: checks, names, versions, and reports that tell the truth. */
#include "tests/support/support.h"

static void set_up(void)
{
    enter_scratch();
    start_project();
}

TestSuite(ci, .init = set_up, .fini = leave_scratch);

#define CHANGE_BOTH                                                                                \
    "sed -i s/0.45/0.9/ maps/hall.re2dmap && sed -i 's/: 56/: 30/' islands/isle.json"
#define LFS_POINTER                                                                                \
    "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:00\\nsize 9\\n'"

/* One cell with no walls. */
static const char leaking_map[] =
    "{\"version\": 1, \"cells\": [{\"id\": \"a\", \"rect\": [0, 0, 99, 99], "
    "\"spans\": [{\"bottom\": 0, \"top\": 64}]}]}";

Test(ci, check_finds_the_faults_of_every_source_of_a_project_or_folder)
{
    OK("rm -r build && re2dbake check . --strict && re2dbake check re2dbake.json --json && ! test "
       "-e build");
    cr_assert_str_eq(at(parse(strchr(out, '{')), "checks/0/source")->valuestring,
                     "scenes/hall.json");
    save("maps/open.re2dmap", leaking_map);
    EXITS(1, "re2dbake check re2dbake.json --strict");
    HAS(err, "maps/open.re2dmap:1:");
    HAS(err, "[LEAK]");
    EXITS(1, "head -c 99 maps/hall.re2dmap >maps/open.re2dmap && re2dbake check maps");
    HAS(out, "checked maps/hall.re2dmap\nfailed maps/open.re2dmap");
    HAS(err, "JSON_PARSE");
    save("re2dbake.json", "{\"worlds\": [\"maps/absent.re2dmap\"]}");
    EXITS(3, "re2dbake check re2dbake.json");
    HAS(err, "maps/absent.re2dmap: error[FILE_NOT_FOUND]");
}

Test(ci, a_project_with_check_is_checked_by_build_and_test)
{
    save("maps/open.re2dmap", leaking_map);
    EXITS(1, "re2dbake build --strict");
    HAS(err, "[LEAK]");
    EXITS(1, "re2dbake test --strict --junit j.xml");
    HAS(load_text("j.xml"), "[LEAK]");
    OK("sed -i /check/d re2dbake.json && re2dbake build --strict && re2dbake test --strict");
}

Test(ci, one_golden_is_accepted_alone)
{
    OK(CHANGE_BOTH " && re2dbake test --update hall");
    HAS(out, "0 passed, 0 failed, 1 updated");
    EXITS(1, "re2dbake test");
    HAS(out, "changed scenes/isle.png\ngoldens: 1 passed, 1 failed");
    OK("re2dbake test . goldens/scenes/hall.png && re2dbake test 'h*' scenes/hall.json");
    EXITS(2, "re2dbake test hal");
    HAS(err, "\"hal\" names no project, and nothing in this one");
    EXITS(2, "re2dbake test hall --prune");
}

Test(ci, list_and_explain_say_what_would_be_made_and_why)
{
    OK("re2dbake build --quiet && sed -i s/0.45/0.9/ maps/hall.re2dmap && re2dbake build --list "
       "--explain");
    cr_assert_str_eq(out, "maps/hall.re2dworld: maps/hall.re2dmap changed\n"
                          "islands/isle.landscape: up to date\n"
                          "scenes/hall.png: build/maps/hall.re2dworld is stale\n"
                          "scenes/isle.png: up to date\n");
    OK("re2dbake build maps --explain");
    cr_assert_str_eq(out, "built build/maps/hall.re2dworld: maps/hall.re2dmap changed\n"
                          "1 built, 0 unchanged, 0 failed\n");
}

Test(ci, requires_pins_the_version)
{
    static const struct {
        const char *conditions;
        const char *code;
    } cases[] = {{RE2D_VERSION, NULL}, {">=0.1.0 <99", NULL}, {">0.0.9, <=99.1", NULL},
                 {"99", "REQUIRES"},   {"<0.1", "REQUIRES"},  {"0.0", "REQUIRES"},
                 {"^0.1", "FIELD"},    {"", "FIELD"}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save("re2dbake.json",
             re2d_format(&pool, "{\"requires\": \"%s\", \"worlds\": []}", cases[i].conditions));
        EXITS(cases[i].code != NULL, "re2dbake build");
        HAS(err, cases[i].code ? cases[i].code : "");
    }
    OK("re2dbake --version");
    HAS(out, "re2dbake " RE2D_VERSION "\nbuild ");
    HAS(out, "\nfeatures:");
    OK("re2dbake --version --json");
    cr_assert_eq(strlen(at(parse(out), "build")->valuestring), 16);
}

static void expect_red_reports(int32_t code, const char *change, const char *cause)
{
    OK("re2dbake test --strict --junit j.xml --report r && grep 'failures=\"0\" errors=\"0\"' "
       "j.xml");
    EXITS(code, "%s && re2dbake test --strict --junit j.xml --report r", change);
    HAS(load_text("j.xml"), "errors=\"1\"");
    HAS(load_text("j.xml"), cause);
    HAS(load_text("r/index.html"), "<h1>Failed: ");
    HAS(load_text("r/index.html"), cause);
}

Test(ci, reports_are_red_for_an_orphan_under_strict)
{
    expect_red_reports(1, "cp goldens/scenes/{hall,old}.png", "GOLDEN_ORPHAN");
}

Test(ci, reports_are_red_for_a_broken_project)
{
    expect_red_reports(1, "echo '{' >re2dbake.json", "JSON_PARSE");
}

Test(ci, a_git_lfs_pointer_is_named_and_never_overwritten)
{
    EXITS(1, LFS_POINTER " >goldens/scenes/hall.png && re2dbake test --update");
    HAS(err, "git lfs pull");
    LACKS(err, "--update");
    HAS(load_text("goldens/scenes/hall.png"), "git-lfs");
    EXITS(1, "mv goldens/scenes/hall.png textures/bricks.png && re2dbake test");
    HAS(err, "textures/bricks.png");
    HAS(err, "git lfs pull");
    LACKS(err, "--update");
}

Test(ci, bindings_use_the_target_of_the_scenes_project)
{
    OK("cp -r $SOURCE/fixtures/pinned-target p && re2dbake build p && re2dbake bindings p/s.json "
       "-o b.json "
       "&& re2dbake info p/build/m.re2dworld --json >info.json");
    const cJSON *bindings = parse(load_text("b.json"));
    const cJSON *bake = parse(load_text("info.json"));
    cr_assert_str_eq(at(bindings, "checksum")->valuestring, at(bake, "checksum")->valuestring);
    cr_assert_eq(number(bindings, "ids/firstFloor"), number(bake, "walls"));
    OK("re2dbake bindings p/s.json -o v2.json --target v2 && ! cmp b.json v2.json");
}

Test(ci, checks_and_bindings_follow_the_projects_runtime)
{
    re2d_buffer lamps = {.pool = &pool};
    for (int32_t i = 0; i < 130; i++)
        re2d_put_format(&lamps, "%s{'x': 64, 'y': 64, 'h': 40}", i ? ", " : "");
    save("scenes/hall.json",
         quoted(re2d_format(&pool, "{'world': '../maps/hall.re2dmap', 'lights': [%s]}",
                            re2d_buffer_text(&lamps))));
    EXITS(1, "re2dbake check .");
    EXITS(1, "re2dbake bindings scenes/hall.json -o b.json");
    OK("sed -i 's/\"target\"/\"runtime\": \"current\", &/' re2dbake.json && re2dbake check . && "
       "re2dbake bindings scenes/hall.json -o b.json");
    HAS(out, "runtime current, from re2dbake.json");
}

Test(ci, make_follows_a_renamed_input_and_a_texture_that_appears)
{
    OK("cp $SOURCE/docs/examples/Makefile . && make && mv textures/{bricks,wall}.png && sed -i "
       "s/bricks.png/wall.png/ scenes/hall.json && make && grep wall.png out/*.d");
    save("isle.mk", "out/isle.png:\n\tre2dbake render islands/isle.json --textures ground -o $@ "
                    "--size 64x40 --depfile out/isle.d\n-include out/isle.d\n");
    OK("mkdir ground && make -f isle.mk && make -qf isle.mk && cp out/isle.png first.png && sleep "
       "0.05 && "
       "cp textures/wall.png ground/sand.default.0.png && make -f isle.mk && ! cmp first.png "
       "out/isle.png");
}

Test(ci, a_depfile_makes_no_cycle_and_no_needless_bake)
{
    save("build.ninja",
         "rule bake\n  command = re2dbake bake $in -o out/isle --depfile out/isle.d\n"
         "  depfile = out/isle.d\n"
         "build out/isle/landscape.json | out/isle/landscape.mask.binary "
         "out/isle/client/client.const.landscape.binary: bake islands/isle.json\n"
         "build islands: phony out/isle/landscape.json\n");
    OK("ninja && sleep 0.05 && touch islands/notes.txt && ninja");
    HAS(out, "no work to do");
}

Test(ci, ninja_bakes_again_when_a_file_of_a_landscape_is_lost)
{
    save("build.ninja",
         "rule bake\n  command = re2dbake bake $in -o out/isle --depfile out/isle.d\n"
         "  depfile = out/isle.d\nbuild out/isle/landscape.json: bake islands/isle.json\n");
    OK("ninja && ninja");
    HAS(out, "no work to do");
    OK("rm out/isle/client/client.minimap.png && ninja && test -f "
       "out/isle/client/client.minimap.png");
}
