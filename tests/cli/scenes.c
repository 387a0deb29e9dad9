/* Scenes, pictures and questions. */
#include "formats/image/png.h"
#include "lib/output.h"
#include "tests/support/support.h"

static void set_up(void)
{
    enter_scratch();
    save("m.re2dmap", sound_map());
    OK("cp $DEMO/textures/{bricks,glass}.png .");
}

TestSuite(scenes, .init = set_up, .fini = leave_scratch);

#define STYLES                                                                                     \
    "\"materials\": {\"stone\": {\"albedo\": \"bricks.png\"}, \"glass\": {\"albedo\": "            \
    "\"glass.png\", \"blend\": \"additive\"}}"
#define CAMERA "\"size\": [64, 40], \"camera\": {\"x\": 20, \"y\": 50, \"h\": 50}"

static void save_scene(const char *members)
{
    save("s.json", re2d_format(&pool, "{\"world\": \"m.re2dmap\",\n%s}", members));
}

Test(scenes, mistakes_are_located_errors)
{
    static const struct {
        int32_t exit;
        const char *members;
        const char *message;
    } cases[] = {
        {3, "\"sky\": {\"texture\": \"none.png\"}", "s.json:2:20: error[FILE_NOT_FOUND]: none.png"},
        {1, "\"sky\": {\"texture\": \"m.re2dmap\"}", "s.json:2:20: error[IMAGE_CORRUPT]"},
        {1, "\"view\": \"dept\"", "did you mean \"depth\"?"},
        {1, "\"portalClosed\": [{\"id\": \"dor\"}]", "did you mean \"door\"?"},
        {1, "\"portalClosed\": [{\"id\": [\"door\", \"gate\"]}]", "s.json:2:34: error[UNKNOWN_ID]"},
        {1, "\"spans\": [{\"id\": 2}]", "the world has 2"},
        {1, "\"spans\": [{\"id\": 0, \"heights\": [9, 9]}]", "error[EDIT_REFUSED]"},
        {1, STYLES ", \"surfaces\": [{\"id\": 0, \"material\": \"stne\"}]",
         "did you mean \"stone\"?"},
        {1,
         STYLES
         ", \"surfaces\": [{\"id\": 0, \"material\": \"glass\"}], \"decals\": [{\"surface\": "
         "0, \"material\": \"stone\"}]",
         "cannot take a decal"},
        {1, "\"camera\": {\"fov\": 180}", "s.json:2:19: error[FIELD]"},
        {1, "\"include\": \"s.json\"", "includes itself"},
        {0, "\"camera\": {\"x\": -50}", "s.json:2:11: warning[CAMERA_OUTSIDE]"},
        {0, "\"camra\": {}", "rename it to \"camera\""},
    };

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save_scene(cases[i].members);
        EXITS(cases[i].exit, "re2dbake render s.json -o s.png # %d", i);
        HAS(err, cases[i].message);
    }
    const re2d_image wide = re2d_image_new(&pool, 2049, 1);
    const re2d_bytes png = re2d_png_encode(&pool, &wide);
    save_bytes("bricks.png", png.at, png.size);
    save_scene(STYLES);
    EXITS(1, "re2dbake render s.json -o s.png");
    HAS(err, "the engine takes at most 2048 x 2048");
}

/* The crate cuts the hall's floor along y = 200 and y = 232. */
Test(scenes, a_portal_within_near_is_noted_just_when_the_picture_loses_by_it)
{
    static const struct {
        const char *camera;
        bool is_blank;
    } cases[] = {
        {"100,234,48,-90,0", true}, {"100,232,48,-90,0", true},  {"100,232,48,0,0", true},
        {"100,234,48,-45,0", true}, {"100,230,48,90,30", true},  {"100,234,48,90,0", false},
        {"100,232,48,90,0", false}, {"100,237,48,-90,0", false}, {"100,240,48,0,0", false}};

    save("m.re2dmap",
         quoted("{'version': 2, 'rooms': [{'id': 'hall', 'rect': [0, 0, 480, 480], 'bottom': 0, "
                "'top': 128}], 'solids': [{'id': 'crate', 'rect': [400, 200, 32, 32], 'bottom': 0, "
                "'top': 32}]}"));
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        const char *render = re2d_format(
            &pool, "re2dbake render m.re2dmap --strict --size 64x36 --camera %s", cases[i].camera);
        OK("%s -o whole.png --runtime current", render);
        LACKS(err, "PORTAL_TOO_NEAR");
        OK("%s -o a.png", render);
        cr_assert_eq(strstr(err, "info[PORTAL_TOO_NEAR]") != NULL, cases[i].is_blank, "%s", render);
        EXITS(cases[i].is_blank, "cmp a.png whole.png # %d", i);
    }
    save_scene("\"cameras\": {\"a\": {\"x\": 100, \"y\": 234, \"yaw\": -90, \"near\": 1},\n"
               "\"b\": {\"x\": 90, \"y\": 234, \"yaw\": -90}}");
    OK("re2dbake render s.json -o a.png --camera all --view all --size 32x18 2>&1 | grep TOO_NEAR");
    cr_assert_str_eq(
        out,
        "s.json:3:6: info[PORTAL_TOO_NEAR]: the camera at (90, 234, 48) is within its \"near\" of "
        "4 from a cut between two cells, so what lies beyond may be blank, as in the engine\n");
}

/* A crate in line with both doors has the compiler cut the gate in two. */
static void save_gate(const char *solids)
{
    save("m.re2dmap",
         quoted(re2d_format(
             &pool,
             "{'version': 2, 'solids': [%s], 'rooms': ["
             "{'id': 'a', 'rect': [0, 0, 300, 200], 'bottom': 10, 'top': 138},"
             "{'id': 'b', 'rect': [0, 200, 300, 200], 'bottom': 10, 'top': 138},"
             "{'id': 'c', 'rect': [300, 0, 200, 200], 'bottom': 10, 'top': 138}], 'doors': ["
             "{'id': 'gate', 'between': ['a', 'b'], 'width': 64, 'height': 96},"
             "{'id': 'side', 'between': ['a', 'c'], 'width': 64, 'height': 96}]}",
             solids)));
}

Test(scenes, a_decal_covers_a_shut_door_once_however_it_is_cut)
{
    save_scene(quoted(
        STYLES ", 'decals': [{'surface': 'gate', 'material': 'stone', 'width': 64, 'height': 96}], "
               "'portalClosed': [{'id': 'gate'}], 'camera': {'x': 150.3, 'y': 100, 'h': 58.3, "
               "'yaw': 90}"));
    save_gate("");
    OK("re2dbake render s.json -o whole.png && re2dbake bindings s.json -o b.json");
    HAS(out, " 1 decals");
    save_gate("{'id': 'crate', 'rect': [140, 20, 20, 70], 'bottom': 10, 'top': 30}");
    OK("re2dbake render s.json -o cut.png && re2dbake bindings s.json -o b.json");
    HAS(out, " 2 decals");
    OK("cmp whole.png cut.png");
}

Test(scenes, selectors_survive_a_rebake_and_bindings_give_the_same_picture)
{
    save("styles.json",
         "{" STYLES
         ", \"surfaces\": [{\"tag\": \"outer\", \"material\": \"stone\"}, {\"id\": \"jamb.*\", "
         "\"material\": \"glass\"}, {\"color\": \"#806040\", \"material\": \"stone\"}, {\"kind\": "
         "\"ceiling\", \"box\": [0, 0, 100, 100], \"sky\": true}], \"decals\": [{\"surface\": "
         "\"right\", \"material\": \"stone\", \"u\": 40, \"v\": 40}]}");
    save("s.json", "{\"world\": \"m.re2dworld\", \"include\": \"styles.json\", " CAMERA "}");
    OK("re2dbake bake m.re2dmap && re2dbake render s.json -o a.png && re2dbake bindings s.json -o "
       "out/b.json");
    const cJSON *bindings = parse(load_text("out/b.json"));
    cr_assert(cJSON_GetArraySize(at(bindings, "surfaces")) == 6 &&
              number(bindings, "surfaces/4/id") == 8 && number(bindings, "decals/0/surface") == 3 &&
              number(bindings, "ids/walls/lintel/0") == 6);
    save("t.json", "{\"world\": \"m.re2dworld\", \"include\": \"out/b.json\", " CAMERA "}");
    OK("re2dbake render t.json -o b.png --strict && cmp a.png b.png");
    save("m.re2dmap", replaced(sound_map(), "\"walls\": [",
                               "\"walls\": [{\"id\": \"unseen\", \"from\": [900, 0], \"to\": [901, "
                               "0], \"bottom\": 0, \"top\": 1},"));
    OK("re2dbake bake m.re2dmap && re2dbake render s.json -o b.png && cmp a.png b.png");
    EXITS(1, "re2dbake bindings s.json -o t.json");
}

Test(scenes, a_pixel_is_explained)
{
    save_scene("\"size\": [101, 101], \"camera\": {\"x\": 50, \"y\": 20, \"h\": 50, \"yaw\": -90}, "
               "\"lights\": [{\"x\": 50, \"y\": 30, \"h\": 50, \"radius\": 60}, {\"x\": 50, \"y\": "
               "-9, \"h\": 50}]");
    OK("re2dbake query s.json pixel 50 50");
    cr_assert(result("surface/line") == 8 && result("span/index") == 0 &&
              result("lamps/1/adds/0") == 0.25);
    HAS(out, "\"id\":\"north\"");
    HAS(out, "\"status\":\"shadowed\",\"adds\":[0,0,0],\"by\":{\"index\":4,\"kind\":\"wall\","
             "\"name\":\"wall \\\"jamb.a\\\"\"");
    HAS(out, "the lamp is in no span");
    save("t.json", "{\"include\": \"s.json\", \"portalClosed\": [{\"id\": \"door\"}]}");
    OK("re2dbake query t.json pixel 50 50");
    HAS(out, "not reached through portals");
    EXITS(1, "re2dbake query s.json pixel 101 0");
    EXITS(1, "re2dbake query m.re2dmap support 5 5 0 0");
    EXITS(2, "re2dbake query m.re2dmap cellAt 5");
    OK("re2dbake query m.re2dmap cellAt -5 5 && re2dbake query m.re2dmap portalClosed door true");
    cr_assert_str_eq(out, "null\n\"ok\"\n");
}

Test(scenes, sprites_stand_on_their_point_and_depth_maps_bulge)
{
    OK("re2dbake render m.re2dmap --view light-level --size 1x1 --camera 20,50,50,180,0 -o "
       "white.png");
    const char *scene =
        "\"lighting\": {\"enabled\": false}, \"size\": [100, 100], \"camera\": {\"x\": 20, \"y\": "
        "50, \"h\": 50, \"fov\": 90}, \"sprites\": [{\"texture\": \"white.png\", \"x\": 70, \"y\": "
        "50, \"h\": 50, \"width\": 20, \"height\": 10}]";
    save_scene(scene);
    static const int32_t pixels[][3] = {{40, 40, 1}, {59, 49, 1}, {39, 45, 0},
                                        {60, 45, 0}, {50, 39, 0}, {50, 50, 0}};
    for (int32_t i = 0; i < RE2D_COUNT(pixels); i++) {
        OK("re2dbake query s.json pixel %d %d", pixels[i][0], pixels[i][1]);
        cr_assert_eq(strstr(out, "\"depth\":50,\"surface\":null,\"sprite\":0") != NULL,
                     pixels[i][2], "%s", out);
    }
    save_scene(replaced(scene, "\"texture\"", "\"depth\": \"white.png\", \"texture\""));
    OK("re2dbake query s.json pixel 50 54");
    cr_assert_float_eq(result("depth"), 40, 1e-4);
}

Test(scenes, overdraw_counts_every_layer)
{
    /* Through the jamb: it, twice as a lit wall, and behind it the far wall, twice. */
    OK("re2dbake render m.re2dmap --view overdraw --size 200x200 --camera 60,50,50,0,0 -o o.png");
    const re2d_image image = load_png("o.png");
    cr_assert_eq(*re2d_pixel(&image, 100, 100), RE2D_RGB(64, 16, 0));
    cr_assert_eq(*re2d_pixel(&image, 20, 100), RE2D_RGB(128, 32, 0));
}

Test(scenes, scale_and_supersample_are_exact)
{
    save_scene(CAMERA);
    OK("re2dbake render s.json -o 1.png && re2dbake render s.json --scale 3 -o 3.png && re2dbake "
       "render s.json --size 128x80 -o fine.png && re2dbake render s.json --supersample=2 -o "
       "smooth.png --json");
    const re2d_image images[] = {load_png("1.png"), load_png("3.png"), load_png("fine.png"),
                                 load_png("smooth.png")};
    for (int32_t i = 0; i < 64 * 40; i++) {
        const int32_t x = i % 64;
        const int32_t y = i / 64;
        int32_t sum = 2;
        for (int32_t k = 0; k < 4; k++)
            sum += re2d_channel(*re2d_pixel(&images[2], 2 * x + k % 2, 2 * y + k / 2), 1);
        if (*re2d_pixel(&images[1], 3 * x + 2, 3 * y + 1) != images[0].pixels[i] ||
            re2d_channel(images[3].pixels[i], 1) != sum / 4)
            cr_assert_fail("pixel %d", i);
    }
    OK("re2dbake render s.json -o 1.png --json --repeat 3");
    cr_assert(result("visibleCells") == 2 && result("shadowedLights") == 1 &&
              result("spans/1") == 1 && result("frameMs") > 0);
}

Test(scenes, huge_pictures_are_streamed_and_right)
{
    OK("re2dbake render m.re2dmap --size 16384x520 --view owner --camera 20,50,50,0,0 -o wide.png "
       "&& re2dbake render m.re2dmap --size 200x520 --view owner --camera 20,50,50,0,0 -o "
       "narrow.png");
    const re2d_image wide = load_png("wide.png");
    const re2d_image narrow = load_png("narrow.png");
    for (int32_t y = 0; y < 520; y++)
        cr_assert_eq(*re2d_pixel(&wide, 8192, y), *re2d_pixel(&narrow, 100, y));
    EXITS(2, "re2dbake render m.re2dmap --size 16385x1 -o wide.png");
}

Test(scenes, the_chosen_camera_is_a_spawn_or_inside)
{
    OK("re2dbake render m.re2dmap -o a.png --json --strict");
    cr_assert(result("visibleCells") == 2 && result("camera/h") == 48);
    OK("re2dbake render $SOURCE/tests/cli/project/maps/hall.re2dmap -o a.png --json");
    cr_assert(result("camera/x") == 60 && result("camera/yaw") == -15);
}

Test(scenes, the_command_line_keeps_its_exit_codes)
{
    EXITS(2, "re2dbake bkae m.re2dmap");
    HAS(err, "did you mean \"bake\"?");
    EXITS(2, "re2dbake bake m.re2dmap --no-table --json");
    HAS(out, "did you mean \\\"--no-tables\\\"?");
    EXITS(2, "re2dbake bake m.re2dmap --target v3");
    EXITS(2, "re2dbake render m.re2dmap");
    EXITS(3, "re2dbake info absent.png");
    EXITS(3, "re2dbake bake m.re2dmap -o m.re2dmap/x.re2dworld");
    EXITS(3, "re2dbake info m.re2dmap >/dev/full");
    OK("re2dbake bake m.re2dmap --quiet && re2dbake render --help | grep -q supersample");
    cr_assert_str_eq(out, "");
}

Test(scenes, an_output_with_the_wrong_kind_of_name_is_refused)
{
    OK("cp m.re2dmap other.re2dmap && mkdir there && ls -AR >.before");
    EXITS(2, "re2dbake render m.re2dmap -o a.JPG");
    EXITS(2, "re2dbake check m.re2dmap --picture other.re2dmap");
    EXITS(2, "re2dbake compare bricks.png bricks.png --diff other.re2dmap");
    EXITS(3, "re2dbake bake m.re2dmap -o absent/");
    HAS(err, "names a folder");
    EXITS(3, "re2dbake render m.re2dmap -o there");
    HAS(err, "names a folder");
    OK("cmp m.re2dmap other.re2dmap && ls -AR | cmp .before");
}

Test(scenes, a_picture_can_be_piped)
{
    OK("re2dbake render m.re2dmap -o a.png && re2dbake render m.re2dmap -o /dev/stdout | cmp "
       "a.png");
}

Test(scenes, help_takes_a_command)
{
    OK("re2dbake help render");
    HAS(out, "--supersample");
}

Test(scenes, compare_is_exact_unless_told_otherwise)
{
    re2d_diags diags = {0};
    const re2d_image image = load_png("bricks.png");
    const re2d_picture picture = re2d_picture_of(&pool, &image);
    OK("cp bricks.png a.png");
    cr_assert(re2d_save_picture(NULL, "b.png", &picture, false, &diags));
    OK("re2dbake compare a.png b.png");
    *re2d_pixel(&image, 10, 20) ^= 1;
    *re2d_pixel(&image, 13, 21) ^= 0x200;
    cr_assert(re2d_save_picture(NULL, "b.png", &picture, false, &diags));
    EXITS(1, "re2dbake compare a.png b.png --json --diff d.png");
    HAS(out, "\"differentPixels\":2,\"maxDifference\":2,\"boundingBox\":[10,20,4,2]");
    const re2d_image diff = load_png("d.png");
    cr_assert_lt(re2d_channel(*re2d_pixel(&diff, 10, 20), 1), 140);
    EXITS(1, "re2dbake compare a.png b.png --tolerance 1");
    OK("re2dbake compare a.png b.png --tolerance 2 && re2dbake compare a.png b.png --max-pixels 2 "
       "&& re2dbake compare a.png b.png --tolerance 1 --ignore 13,21,1,1");
    *re2d_pixel(&image, 0, 0) ^= 0x01000000;
    cr_assert(re2d_save_picture(NULL, "b.png", &picture, true, &diags));
    EXITS(1, "re2dbake compare a.png b.png --tolerance 9 --max-pixels 9");
    EXITS(1, "re2dbake compare a.png glass.png --tolerance 255");
    re2d_diags_free(&diags);
}
