/* An output replaces only what is absent or ours, keeps who may use it, and works on the mounts
   that containers have. */
#include "tests/support/support.h"

#include <png.h>
#include <unistd.h>

SCRATCH_SUITE(outputs);

#define ISLAND "$SOURCE/fixtures/starter/islands/isle.png --size 64x64 --sea-level 20%"
#define SCENE "$SOURCE/fixtures/starter/scenes/hall.json"
#define MAP "$SOURCE/fixtures/two-rooms.re2dmap"

static void skip_unless(bool possible, const char *reason)
{
    if (possible)
        return;
    leave_scratch();
    cr_skip_test("%s", reason);
}

/* `command` takes the target's name. */
static void expect_spared(const char *command, const char *name)
{
    OK("rm -rf before && cp -r %s before", name);
    EXITS(1, "re2dbake %s %s", command, name);
    HAS(err, "error[OVERWRITE]");
    OK("diff -r before %s", name);
}

/* 8-bit RGB, as our own pictures are. */
static void save_with_libpng(const char *path)
{
    const uint8_t pixels[2 * 2 * 3] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGB};
    cr_assert(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

Test(outputs, bindings_spare_all_that_is_not_bindings)
{
    save("draft.json", quoted("{'world': 'hall.re2dmap' 'size': [64, 40]}"));
    save("ids.json", quoted("{'ids': {'sword': 1}}"));
    OK("cp $SOURCE/fixtures/starter/textures/bricks.png %s .", SCENE);
    const char *const *names = RE2D_WORDS("draft.json", "ids.json", "bricks.png", "hall.json");
    for (; *names; names++)
        expect_spared("bindings " SCENE " -o", *names);
    OK(": >b.json && re2dbake bindings %s -o b.json && re2dbake bindings %s -o b.json", MAP, SCENE);
    HAS(load_text("b.json"), "bricks.png");
}

Test(outputs, pictures_spare_heightmaps_textures_and_all_else)
{
    OK("cp $SOURCE/fixtures/starter/*/*.png . && echo 'all: ; true' >Makefile");
    save_with_libpng("photo.png");
    save("jpeg.png", "\xFF\xD8\xFF\xE0 JFIF");
    save("lfs.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    const char *const *names =
        RE2D_WORDS("isle.png", "bricks.png", "photo.png", "jpeg.png", "lfs.png", "Makefile");
    for (; *names; names++)
        expect_spared("render " MAP " --size 16x16 -o", *names);
    expect_spared("check " MAP " --picture", "photo.png");
    expect_spared("compare isle.png isle.png --diff", "photo.png");
    for (int32_t side = 8; side <= 9; side++) {
        OK("re2dbake render %s --size %dx%d -o frame.0001", MAP, side, side);
        cr_assert_eq(load_png("frame.0001").width, side);
    }
}

Test(outputs, pictures_of_the_release_are_known_again)
{
    OK("cp $SOURCE/fixtures/released/{scene.png,large.png.start} . && mv large.png{.start,}");
    OK("for name in scene large; do re2dbake render %s --size 8x8 -o $name.png || exit; done", MAP);
    cr_assert_eq(load_png("large.png").width, 8);
}

Test(outputs, a_picture_is_not_written_under_another_formats_name)
{
    for (const char *const *name = RE2D_WORDS("x.glb", "x.svg", "x.HTML", "x.jpg"); *name; name++) {
        EXITS(2, "re2dbake render %s -o %s", MAP, *name);
        HAS(err, "pictures are written as PNG");
    }
    OK("test -z \"$(ls)\"");
}

Test(outputs, models_depfiles_and_engine_bakes_spare_others)
{
    save("Makefile", "all: \\\n  one\n\ttrue\n");
    save("other.glb", "glTF, by a modeller and not by us");
    OK("cp %s .", SCENE);
    expect_spared("bake " MAP " -o m.re2dworld --depfile", "Makefile");
    expect_spared("export " MAP " -o", "other.glb");
    EXITS(1, "re2dbake world-compile %s --output hall.json", MAP);
    OK("cmp hall.json %s", SCENE);
    for (int32_t round = 0; round < 2; round++) {
        OK("re2dbake bake %s -o m.re2dworld --depfile m.d", MAP);
        OK("re2dbake export %s -o m.glb && re2dbake world-compile %s --output m.out", MAP, MAP);
    }
}

Test(outputs, reports_spare_others_and_still_agree_with_the_exit_code)
{
    OK("cp %s m.re2dmap && mkdir site && echo '<h1>Our game</h1>' >site/index.html", MAP);
    save("re2dbake.json", quoted("{'goldens': [{'source': 'm.re2dmap', 'size': [16, 16]}]}"));
    save("unit.xml", "<testsuites>\n<testsuite name=\"game\" tests=\"0\"/></testsuites>\n");
    OK("re2dbake test --update --junit j.xml --report r && re2dbake test --junit j.xml --report r");
    expect_spared("test --junit j.xml --report", "site");
    HAS(load_text("j.xml"), "errors=\"1\"");
    expect_spared("test --junit", "unit.xml");
}

Test(outputs, an_exported_map_is_spared_once_it_is_edited)
{
    OK("re2dbake export %s -o plain.re2dmap && cp plain.re2dmap first", MAP);
    OK("sed -i 's/$/\\r/' plain.re2dmap && re2dbake export %s -o plain.re2dmap", MAP);
    OK("cmp first plain.re2dmap");
    const char *const *edits = RE2D_WORDS("1s/^/ /", "s/false/true/", "$a// mine");
    for (; *edits; edits++) {
        OK("sed '%s' first >plain.re2dmap", *edits);
        expect_spared("export " MAP " -o", "plain.re2dmap");
        EXITS(1, "re2dbake export %s -o plain.re2dmap", MAP);
        HAS(err, "edited since it was exported");
    }
}

Test(outputs, a_links_name_does_not_make_its_target_ours)
{
    OK("cp %s work.re2dmap && for name in a.png a.compiled.json a.re2dlight; do ln -s "
       "work.re2dmap $name; done",
       MAP);
    const char *const *commands =
        RE2D_WORDS("render " MAP " -o a.png", "bake " MAP " -o a.re2dworld",
                   "world-compile " MAP " --output a.compiled.json");
    for (; *commands; commands++) {
        EXITS(1, "re2dbake %s", *commands);
        OK("cmp %s work.re2dmap", MAP);
    }
}

Test(outputs, two_outputs_of_a_command_cannot_share_a_name)
{
    OK("cp %s m.re2dmap && ln -s . here", MAP);
    save("re2dbake.json", quoted("{'goldens': [{'source': 'm.re2dmap', 'size': [16, 16]}]}"));
    const char *const *commands = RE2D_WORDS(
        "bake m.re2dmap -o x --depfile x", "render m.re2dmap -o x --depfile here/x",
        "bindings m.re2dmap -o x --depfile ./x", "export m.re2dmap -o x/a.glb --depfile x",
        "test --report r --junit r/index.html", "test --report r --junit r");
    for (; *commands; commands++) {
        EXITS(2, "re2dbake %s", *commands);
        HAS(err, "would both write");
        OK("! test -e x");
    }
    HAS(load_text("r/index.html"), "<h1>Failed: ");
    OK("re2dbake render m.re2dmap --size 8x8 -o /dev/null --depfile /dev/null");
}

Test(outputs, a_late_output_spares_one_that_no_option_names)
{
    OK("cp %s m.re2dmap", MAP);
    save("re2dbake.json", quoted("{'goldens': [{'source': 'm.re2dmap', 'size': [16, 16]}]}"));
    const char *const cases[][2] = {{"bake m.re2dmap --depfile", "m.re2dworld"},
                                    {"bake m.re2dmap -o a.re2dworld --depfile", "a.re2dlight"},
                                    {"bake " ISLAND " -o isle --depfile", "isle/landscape.json"},
                                    {"test --update --junit", "goldens/m.png"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        EXITS(1, "re2dbake %s %s", cases[i][0], cases[i][1]);
        HAS(err, "names another of this run's outputs");
        OK("re2dbake info %s", cases[i][1]);
    }
}

Test(outputs, prune_spares_pictures_that_are_not_ours)
{
    start_project();
    OK("cp goldens/scenes/{hall,old}.png && echo notes >goldens/text.png");
    save_with_libpng("goldens/scenes/photo.png");
    OK("re2dbake test --prune --strict");
    HAS(err, "goldens/scenes/photo.png: info[GOLDEN_ORPHAN]");
    OK("find goldens -type f | sort");
    cr_assert_str_eq(out, "goldens/scenes/hall.png\ngoldens/scenes/isle.png\n"
                          "goldens/scenes/photo.png\ngoldens/text.png\n");
    EXITS(1, "re2dbake test --strict");
    HAS(err, "hint: delete it, or move it out");
}

Test(outputs, a_project_writes_through_no_link_onto_others_files)
{
    start_project();
    save_with_libpng("photo.png");
    OK("mkdir -p build/scenes && cp goldens/scenes/isle.png textures/bricks.png");
    const char *const *targets =
        RE2D_WORDS("textures/bricks.png", "islands/isle.png", "maps/hall.re2dmap", "photo.png");
    for (const char *const *target = targets; *target; target++) {
        OK("cp %s before && ln -sf ../../%s goldens/scenes/hall.png", *target, *target);
        EXITS(1, "re2dbake test --update hall --junit j.xml");
        HAS(err, "hint: remove the link");
        HAS(load_text("j.xml"), "it is left as it is");
        OK("cmp before %s", *target);
    }
    for (const char *const *target = targets; *target; target++) {
        OK("cp %s before && ln -sf ../../%s build/scenes/hall.png", *target, *target);
        EXITS(1, "re2dbake build");
        OK("cmp before %s", *target);
    }
    /* A golden may be kept elsewhere, or have been through an optimiser. */
    OK("cp goldens/scenes/isle.png kept.png && ln -sf ../../kept.png goldens/scenes/hall.png && cp "
       "photo.png goldens/scenes/isle.png && re2dbake test --update");
    HAS(out, "0 failed, 2 updated");
    OK("test -L goldens/scenes/hall.png && re2dbake test");
}

Test(outputs, a_stray_file_is_named_with_what_to_do)
{
    const char *const *commands = RE2D_WORDS("bake " ISLAND " -o", "bake " SCENE " -o");
    for (; *commands; commands++) {
        OK("rm -rf own docs && re2dbake %s own && mkdir docs && touch {own,docs}/notes.txt",
           *commands);
        EXITS(1, "re2dbake %s own", *commands);
        HAS(err, "move notes.txt out of it");
        EXITS(1, "re2dbake %s docs", *commands);
        HAS(err, "name a new or empty one");
    }
}

Test(outputs, quiet_prints_only_what_fails_the_run)
{
    OK("re2dbake render %s --size 8x8 --textures . -o a.png", MAP);
    HAS(err, "info[");
    OK("re2dbake render %s --size 8x8 --textures . -o a.png --strict -q", MAP);
    cr_assert_str_eq(err, "");
    save("s.json", quoted("{'world': 'm.re2dmap', 'sise': 1}"));
    EXITS(1, "cp %s m.re2dmap && re2dbake render s.json --textures . -o a.png --strict -q", MAP);
    HAS(err, "warning[");
    LACKS(err, "info[");
}

Test(outputs, a_bake_spares_a_publication)
{
    OK("re2dbake bake %s -o isle && re2dbake landscape init isle state", ISLAND);
    OK("re2dbake landscape publish state -o public");
    expect_spared("bake " ISLAND " -o", "public");
    EXITS(1, "re2dbake bake %s -o public", ISLAND);
    HAS(err, "published to clients");
    /* A bake that has lost files is still a bake. */
    OK("cp -r isle whole && rm -r isle/server && re2dbake bake %s -o isle", ISLAND);
    OK("rm isle/landscape.json && re2dbake bake %s -o isle && diff -r isle whole", ISLAND);
}

static void set_up_state(void)
{
    OK("re2dbake bake %s -o isle && re2dbake landscape init isle state", ISLAND);
    save("fire.json", quoted("{'edits': [{'circle': [40, 32, 4], 'burned': 2}]}"));
}

Test(outputs, a_delta_replaces_only_a_delta)
{
    set_up_state();
    OK("cp %s work.re2dmap && re2dbake landscape edit state fire.json", MAP);
    const char *const *names = RE2D_WORDS("work.re2dmap", "fire.json", "isle/landscape.json");
    for (; *names; names++)
        expect_spared("landscape publish state --since 0 -o", *names);
    OK("for since in 1 0; do re2dbake landscape publish state --since $since -o d || exit; done");
    OK("re2dbake landscape publish state --since 0 -o fresh && cmp d fresh");
}

Test(outputs, what_is_replaced_keeps_its_mode)
{
    OK("re2dbake bake %s -o m.re2dworld && re2dbake bake %s -o isle", MAP, ISLAND);
    OK("chmod 640 m.re2dworld && chmod 750 isle && chmod 700 isle/server && chmod 600 "
       "isle/server/*");
    OK("re2dbake bake %s -o m.re2dworld && re2dbake bake %s --seed 2 -o isle", MAP, ISLAND);
    OK("stat -c %%a m.re2dworld isle isle/server isle/server/*.binary");
    cr_assert_str_eq(out, "640\n750\n700\n600\n");
}

Test(outputs, root_leaves_a_users_files_theirs)
{
    skip_unless(geteuid() == 0, "only root can make another user's files");
    set_up_state();
    OK("cp -r state before && re2dbake landscape publish state -o public");
    OK("chown -R 1234:567 state public && find state public -type f -exec chmod 600 {} +");
    OK("re2dbake landscape edit state fire.json && re2dbake landscape publish state -o public");
    EXITS(1, "diff -rq before state");
    OK("find state public -not -uid 1234 -o -not -gid 567 -o -type f -not -perm 600");
    cr_assert_str_eq(out, "");
}

Test(outputs, a_lock_that_cannot_be_taken_is_an_error)
{
    set_up_state();
    OK("re2dbake bake %s -o m.re2dworld && mkdir before && cp -r isle state m.re2d* before", MAP);
    const char *const *commands =
        RE2D_WORDS("landscape edit state fire.json", "bake " ISLAND " --seed 2 -o isle",
                   "bake " MAP " --target v6 -o m.re2dworld");
    for (; *commands; commands++) {
        EXITS(3, "NO_LOCKS=1 $BUILD/tests/re2dbake-faulty %s", *commands);
        HAS(err, "cannot lock");
    }
    OK("for name in $(ls before); do diff -r before/$name $name || exit; done");
}

/* The mounts are the test's own, in a namespace that ends with the script. */
static void with_mounts(const char *mounts, const char *script)
{
    save("mounts.sh", mounts);
    skip_unless(sh("unshare -Urm sh -e mounts.sh") == 0, "this system allows no private mounts");
    save("script.sh", re2d_format(&pool, "%s\n%s\n", mounts, script));
    OK("unshare -Urm sh -e script.sh");
}

static void bake_two_islands(void)
{
    OK("re2dbake bake %s --horizon --seed 2 -o old && re2dbake bake %s -o new", ISLAND, ISLAND);
}

Test(outputs, a_folder_may_be_a_bind_mount)
{
    bake_two_islands();
    OK("mkdir empty first second");
    with_mounts("mount --bind empty first; mount --bind old second",
                "for folder in first second; do re2dbake bake " ISLAND " -o $folder; done");
    OK("diff -r new empty && diff -r new old && test -z \"$(find . -name '*re2dtmp')\"");
}

Test(outputs, a_folder_may_lie_in_an_overlays_lower_layer)
{
    bake_two_islands();
    OK("mkdir lower layers merged && mv old lower/isle");
    with_mounts("mount -t tmpfs none layers; mkdir layers/upper layers/work\n"
                "mount -t overlay none -o lowerdir=lower,upperdir=layers/upper,workdir=layers/work "
                "merged",
                "re2dbake bake " ISLAND " -o merged/isle; diff -r new merged/isle\n"
                "test $(ls -A merged) = isle");
}

Test(outputs, a_file_may_be_mounted_in_a_read_only_folder)
{
    OK("re2dbake render %s --size 16x16 -o new.png && mkdir fixed", MAP);
    OK("touch one.png two.png plain.png fixed/a.png");
    with_mounts("mount --bind fixed fixed; mount -o remount,bind,ro fixed\n"
                "mount --bind one.png fixed/a.png; mount --bind two.png plain.png",
                "for file in fixed/a.png plain.png; do re2dbake render " MAP
                " --size 16x16 -o $file; done");
    OK("cmp new.png one.png && cmp new.png two.png");
}
