/* Builds, golden images, and other build systems. */
#include "tests/support/support.h"

static void set_up(void)
{
    enter_scratch();
    start_project();
}

TestSuite(projects, .init = set_up, .fini = leave_scratch);

#define NEW_TEXTURE "cp $DEMO/textures/planks.png textures/bricks.png"

Test(projects, only_what_changed_is_built_and_equals_a_clean_build)
{
    OK("re2dbake build && re2dbake build");
    HAS(out, "\n0 built, 4 unchanged, 0 failed");
    OK("find build -type f | xargs stat -c '%%n %%y' | grep -v cache >before && touch "
       "textures/bricks.png maps/* && re2dbake build && find build -type f | xargs stat -c '%%n "
       "%%y' | grep -v cache | cmp before");
    OK(NEW_TEXTURE " && re2dbake build");
    cr_assert_str_eq(out, "built build/scenes/hall.png\n1 built, 3 unchanged, 0 failed\n");
    OK("sed -i 's/\"peak\": 56/\"peak\": 57/' islands/isle.json && rm build/maps/hall.re2dlight && "
       "re2dbake build");
    HAS(out, "3 built, 1 unchanged");
    OK("sed -i 's/\"target\"/\"settings\": {\"scenes\": {\"scale\": 2}}, &/' re2dbake.json && "
       "re2dbake build");
    HAS(out, "2 built, 2 unchanged");
    OK("mv build old && re2dbake build --threads 1 && diff -r -x '.*' old build");
    EXITS(1, "re2dbake init");
}

Test(projects, one_failure_does_not_stop_the_others)
{
    OK("re2dbake build && cp build/maps/hall.re2dworld kept");
    EXITS(1, "echo '{' >maps/hall.re2dmap && cp $SOURCE/fixtures/two-rooms.re2dmap maps && "
             "re2dbake build");
    HAS(out, "failed build/maps/hall.re2dworld\nbuilt build/maps/two-rooms.re2dworld");
    EXITS(1, "re2dbake build");
    EXITS(1, "re2dbake test --junit j.xml");
    HAS(load_text("j.xml"), "errors=\"3\"");
    OK("cmp kept build/maps/hall.re2dworld");
}

Test(projects, a_wrong_value_is_told_at_its_entry)
{
    save("re2dbake.json", quoted("{'scenes': ['scenes/isle.json',\n"
                                 "  {'source': 'scenes/hall.json', 'fov': 'n/a'}]}"));
    EXITS(1, "re2dbake build");
    HAS(err, "re2dbake.json:2:3: error[PROJECT]: for scenes/hall.json: --fov takes");
    HAS(out, "1 built, 0 unchanged, 1 failed");
}

Test(projects, watch_follows_saves_by_rename_and_keeps_the_last_good_output)
{
    OK("seen() { for i in $(seq 600); do [ $(grep -c watching log) -ge $1 ] && return; sleep 0.1; "
       "done; return 1; }\n"
       "touch log; re2dbake build --watch >log 2>&1 & trap 'kill $!' EXIT\n"
       "seen 1 && cp build/scenes/hall.png first.png && cp maps/hall.re2dmap good &&\n"
       "echo '{' >t && mv t maps/hall.re2dmap && seen 2 && grep JSON_PARSE log && cmp first.png "
       "build/scenes/hall.png &&\n"
       "sed s/0.45/0.9/ good >t && mv t maps/hall.re2dmap && seen 3 && ! cmp first.png "
       "build/scenes/hall.png &&\n" NEW_TEXTURE " && seen 4");
}

Test(projects, a_changed_golden_sums_the_pieces_of_one_name)
{
    save("r.re2dmap",
         quoted("{'version': 2, 'rooms': [{'id': 'hall', 'rect': [0, 0, 480, 480], 'bottom': 0, "
                "'top': 128, 'floorColor': '#406040'}], 'solids': [{'id': 'crate', 'rect': [200, "
                "200, 32, 32], 'bottom': 0, 'top': 32}]}"));
    save("s.json",
         quoted("{'world': 'r.re2dmap', 'camera': {'x': 40, 'y': 100, 'h': 90, 'yaw': 30}}"));
    save("re2dbake.json", quoted("{'goldens': ['s.json']}"));
    OK("re2dbake test --update && sed -i s/406040/a04040/ r.re2dmap");
    OK("re2dbake render s.json -o after.png");
    EXITS(1, "re2dbake test");
    const re2d_image before = load_png("goldens/s.png");
    const re2d_image after = load_png("after.png");
    int32_t changed = 0;
    for (int32_t i = 0; i < before.width * before.height; i++)
        changed += before.pixels[i] != after.pixels[i];
    HAS(err,
        re2d_format(&pool, "under them: floor of room \"hall\" at r.re2dmap:1 (%d px)\n", changed));
}

Test(projects, a_changed_golden_fails_and_names_what_changed)
{
    OK("re2dbake test");
    EXITS(1, "sed -i 's/#7890a0/#7890a4/' maps/hall.re2dmap && sed -i 's/\"peak\"/\"edits\": "
             "[{\"circle\": [80, 70, 2], \"burned\": 2}], &/' islands/isle.json && re2dbake test "
             "--report r --junit j.xml");
    HAS(err, "under them: floor of span 0 of cell \"study\"");
    HAS(err, "under them: the vertices x 7");
    HAS(load_text("j.xml"), "tests=\"2\" failures=\"2\"");
    HAS(load_text("r/index.html"), "class=\"diff\" alt=\"diff\" src=\"data:image/png;base64,iVBOR");
    OK("cp $SOURCE/fixtures/starter/islands/isle.json islands && stat -c %%y "
       "goldens/scenes/isle.png >time && re2dbake test --update && stat -c %%y "
       "goldens/scenes/isle.png | cmp time && re2dbake test");
    HAS(out, "goldens: 1 passed, 0 failed, 1 updated");
    EXITS(1, "rm goldens/scenes/hall.png && re2dbake test");
    HAS(err, "GOLDEN_MISSING");
}

Test(projects, prune_removes_only_orphans_and_nothing_after_an_error)
{
    OK("cp goldens/scenes/{hall,old}.png && echo mine >goldens/notes.txt && cp scenes/hall.json "
       "kept && echo '{' >scenes/hall.json");
    EXITS(1, "re2dbake test --prune --update");
    OK("test -f goldens/scenes/old.png && cp kept scenes/hall.json && re2dbake test --prune "
       "--quiet && find goldens -type f | sort");
    cr_assert_str_eq(out, "goldens/notes.txt\ngoldens/scenes/hall.png\ngoldens/scenes/isle.png\n");
}

Test(projects, users_names_stay_text_and_inside_their_folder)
{
    save("scenes/a<b>&\033[2J.json", "{\"world\": \"../maps/hall.re2dmap\", \"cameras\": "
                                     "{\"../../../<script>\": {\"x\": 9, \"y\": 9}}}");
    EXITS(1, "re2dbake test --report r --junit j.xml 2>&1");
    LACKS(out, "\033");
    LACKS(load_text("r/index.html"), "a<b>");
    OK("python3 -c \"import xml.dom.minidom as x; x.parse('j.xml')\" && re2dbake test --update "
       "--quiet && ls goldens/scenes");
    HAS(out, "._________"
             "_script_.png");
    save("re2dbake.json", "{\"worlds\": [\"../*.re2dmap\"], \"output\": \"/tmp\"}");
    EXITS(1, "re2dbake build");
    HAS(err, "is not inside the project's folder");
    OK("cp maps/hall.re2dmap 'a b#$.re2dmap' && re2dbake bake 'a b#$.re2dmap' -o o.re2dworld "
       "--depfile d --quiet && cat d");
    cr_assert_str_eq(out, "o.re2dworld: \\\n  a\\ b\\#$$.re2dmap\na\\ b\\#$$.re2dmap:\n");
}

/* Each recipe must build, then do nothing, then redraw when a texture changes. */
static void expect_recipe(const char *file, const char *set_up_command, const char *build)
{
    OK("rm -r build && cp $SOURCE/docs/examples/%s . && %s && %s && cp -p out/hall.png first.png "
       "&& test -f out/hall.re2dworld",
       file, set_up_command, build);
    OK("%s && ! test out/hall.png -nt first.png", build);
    OK("sleep 0.05 && " NEW_TEXTURE " && %s && ! cmp out/hall.png first.png", build);
}

Test(projects, the_ninja_recipe_works)
{
    expect_recipe("build.ninja", "true", "ninja");
}

Test(projects, the_make_recipe_works)
{
    expect_recipe("Makefile", "true", "make");
}

Test(projects, the_meson_recipe_works)
{
    expect_recipe("meson.build", "meson setup out", "ninja -C out");
}

Test(projects, the_cmake_recipe_works)
{
    expect_recipe("CMakeLists.txt", "cmake -B out -G Ninja", "cmake --build out");
}
