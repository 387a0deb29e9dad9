/* The shaders: that they compile for Vulkan, and under llvmpipe draw what the CPU draws. */
#include "tests/support/support.h"

#include "lib/path.h"

#include <stdlib.h>

static void set_up(void)
{
    enter_scratch();
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
}

TestSuite(shaders, .init = set_up, .fini = leave_scratch);

static void expect_match(const char *arguments)
{
    OK("re2dbake render %s -o cpu.png", arguments);
    OK("re2dbake render %s -o gpu.png --backend gpu --json", arguments);
    HAS(cJSON_GetStringValue(at(parse(out), "device")), "llvmpipe");
    const re2d_image cpu = load_png("cpu.png");
    const re2d_image gpu = load_png("gpu.png");
    const int64_t off = pixels_off(&cpu, &gpu, 2);
    cr_assert_leq(off * 200, (int64_t)cpu.width * cpu.height, "%s: %ld pixels", arguments,
                  (long)off);
}

Test(shaders, compile_and_link_to_spirv)
{
    OK("cd $SOURCE/shaders && for file in *.vert *.frag *.comp; do glslangValidator -V $file -o "
       "$OLDPWD/$file.spv || exit; done");
    OK("ls *.spv | wc -l");
    cr_assert_str_eq(out, "11\n");
}

Test(shaders, draw_the_reference_scenes)
{
    const char *folder = corpus("reference/render/pictures");
    const re2d_texts names = re2d_list_folder(&pool, folder);
    int32_t scenes = 0;
    RE2D_EACH (name, names) {
        if (!re2d_ends_with(*name, ".json") || (*name)[0] == 'v')
            continue;
        expect_match(re2d_format(&pool, "'%s/%s'", folder, *name));
        scenes++;
    }
    cr_assert_eq(scenes, 17);
}

Test(shaders, draw_the_showcase)
{
    expect_match("$DEMO/courtyard.json --size 640x360");
    expect_match("$DEMO/courtyard.json --size 320x180 --camera all");
}

Test(shaders, read_a_bakes_tables_and_follow_its_doors)
{
    OK("re2dbake bake $SOURCE/fixtures/two-rooms.re2dmap -o rooms.re2dworld");
    expect_match("rooms.re2dworld --camera 10,80,50,-20,-15 --size 320x200");
    const re2d_image open = load_png("gpu.png");
    save("shut.json", "{\"world\": \"rooms.re2dworld\", \"portalClosed\": [{\"id\": \"door\"}]}");
    expect_match("shut.json --camera 10,80,50,-20,-15 --size 320x200");
    const re2d_image shut = load_png("gpu.png");
    cr_assert_gt(pixels_off(&open, &shut, 2), 3000);
}

Test(shaders, follow_the_current_runtime_past_the_contracts_limits)
{
    re2d_buffer materials = {.pool = &pool};
    re2d_buffer lamps = {.pool = &pool};
    for (int32_t i = 0; i < 200; i++) {
        re2d_put_format(&materials, "'%d': {'albedo': 'bricks.png'}, ", i);
        re2d_put_format(&lamps, "{'x': 90, 'y': %d.5, 'h': 9, 'radius': 9, 'shadow': true}, ",
                        i / 2);
    }
    OK("cp $DEMO/textures/bricks.png $SOURCE/fixtures/two-rooms.re2dmap .");
    save("s.json", quoted(re2d_format(
                       &pool,
                       "{'world': 'two-rooms.re2dmap', 'runtime': 'current', 'size': [320, 200],"
                       "'materials': {%s 'last': {'albedo': 'bricks.png'}}, 'surfaces': [{'kind': "
                       "'wall', 'material': 'last'}],"
                       "'lights': [%s {'x': 150, 'y': 30, 'h': 30, 'radius': 200, 'shadow': true}],"
                       "'sprites': [{'texture': 'bricks.png', 'x': 60, 'y': 60, 'h': 0, 'width': "
                       "4, 'height': 40}],"
                       "'camera': {'x': 10, 'y': 80, 'h': 50, 'yaw': -20, 'pitch': -25}}",
                       re2d_buffer_text(&materials), re2d_buffer_text(&lamps))));
    expect_match("s.json");
}

Test(shaders, draw_a_picture_larger_than_one_target)
{
    expect_match("$DEMO/courtyard.json --size 48x16000");
}

Test(shaders, draw_an_island_under_the_baked_sun_and_a_moving_one)
{
    OK("re2dbake bake $DEMO/island.json -o island");
    expect_match("island --size 640x400");
    expect_match("island --size 480x300 --center 318,236 --zoom 1 --supersample 1");
    expect_match("island --size 640x400 --sun 100,12");
    const re2d_image morning = load_png("gpu.png");
    expect_match("island --size 640x400 --sun 345,12");
    const re2d_image night = load_png("gpu.png");
    cr_assert_gt(pixels_off(&morning, &night, 20), 10000);
}

Test(shaders, without_a_driver_it_fails_and_the_cpu_needs_none)
{
    EXITS(3, "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null re2dbake render $DEMO/courtyard.json -o "
             "a.png --backend gpu");
    HAS(err, "GPU_UNAVAILABLE");
    cr_assert(!re2d_path_exists("a.png"));
    OK("ldd $BUILD/re2dbake");
    LACKS(out, "libEGL");
    LACKS(out, "libGL");
}

Test(shaders, what_the_device_cannot_draw_leaves_the_old_picture)
{
    save("a.png", "old");
    EXITS(3, "re2dbake render $DEMO/courtyard.json -o a.png --backend gpu --size 16384x8 "
             "--supersample 4");
    HAS(err, "65536 pixels a row");
    cr_assert_str_eq(load_text("a.png"), "old");
}
