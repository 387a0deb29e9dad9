/* What the engine shows of pages is texture times baked light. */
#include "formats/image/png.h"
#include "lib/level/lit_scene.h"
#include "tests/level/yard.h"

YARD_SUITE(pages);

static void expect_same_picture(const char *a, const char *b, int32_t tolerance)
{
    OK("re2dbake render %s -o a.png && re2dbake render %s -o b.png", a, b);
    const re2d_image first = load_png("a.png");
    const re2d_image second = load_png("b.png");
    cr_assert_eq(pixels_off(&first, &second, tolerance), 0, "%s against %s: %ld pixels", a, b,
                 (long)pixels_off(&first, &second, tolerance));
}

/* How far a pixel is from its surface's colour times the lightmap's light, in levels. */
static double error_at(re2d_lit_scene *lit, const re2d_lens *lens, re2d_sample sample,
                       int32_t column, int32_t row, uint32_t shown)
{
    const re2d_world *world = lit->file->scene.world;
    const int32_t surface = re2d_source_surface(&lit->level, sample.surface);
    const re2d_face face = re2d_surface_face(world, surface);
    const re2d_side side = {surface, re2d_dot(face.normal, re2d_sub(lens->eye, face.origin)) < 0};
    float light[3];
    double worst = 0;
    const re2d_light_row point = {side, re2d_unproject(lens, column, row, sample.depth), .count = 1,
                                  .rounded = true};
    re2d_light_along(&lit->map, &point, &light, NULL);
    for (int32_t c = 0; c < 3; c++) {
        const double wanted = re2d_channel(re2d_surface_color(world, surface), c) *
                              pow(light[c] * pow(2, lit->settings.exposure), 1 / 2.2);
        worst = fmax(worst, fabs(fmin(wanted, 255) - re2d_channel(shown, c)));
    }
    return worst;
}

/* The north wall crosses spans of different light, and the front one has two faces. */
static void expect_colour_times_light(const char *keys)
{
    enum {
        WIDTH = 200,
        HEIGHT = 120
    };

    save("plain.json",
         quoted(re2d_format(&pool, "{'world': 'yard.re2dmap', 'sky': {'color': '#90b0e0'}, %s}",
                            keys)));
    re2d_lit_scene *lit = RE2D_NEW(&pool, re2d_lit_scene, 1);
    lit->file = load_scene("plain.json");
    re2d_scene *scene = re2d_shown_scene(lit);
    cr_assert(scene && lit->level.facts.skins > 0 && lit->level.facts.live_lamps == 0);
    re2d_scene_prepare(scene);
    uint32_t *pixels = RE2D_NEW(&pool, uint32_t, WIDTH * HEIGHT);
    re2d_sample *samples = RE2D_NEW(&pool, re2d_sample, WIDTH * HEIGHT);
    for (int32_t view = 0; view < 6; view++) {
        re2d_shot shot = {.camera = re2d_camera_default(), .width = WIDTH, .height = HEIGHT};
        shot.camera =
            (re2d_camera){{view % 2 ? 170 : 50, 45, 25}, 65.0F * (float)view, -8, 80, 1, 0};
        const re2d_lens lens = re2d_lens_of(&shot.camera, WIDTH, HEIGHT);
        re2d_frame *frame = re2d_frame_new(scene, &shot);
        re2d_frame_draw(frame, (re2d_area){0, 0, WIDTH, HEIGHT}, pixels, samples);
        re2d_frame_free(frame);
        int32_t seen = 0;
        int32_t off = 0;
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            seen += samples[i].surface >= 0;
            off += samples[i].surface >= 0 &&
                   error_at(lit, &lens, samples[i], i % WIDTH, i / WIDTH, pixels[i]) > 2;
        }
        /* Only the texel beside a crease may be off: it has the darker side's light. */
        cr_assert(seen > WIDTH * HEIGHT / 2 && off < seen / 100, "view %d: %d of %d", view, off,
                  seen);
    }
    re2d_lit_scene_free(lit);
    re2d_scene_file_free(lit->file);
}

#define YARD_SKY "{'cell': 'yard', 'kind': 'ceiling', 'sky': true}"

Test(pages, the_picture_is_colour_times_light_on_both_faces_and_across_spans)
{
    expect_colour_times_light("'surfaces': [" YARD_SKY "], 'bakedLight': {'sun': {'size': 20}, "
                              "'exposure': 0.5, 'pageTexel': 0.25}");
}

/* Its texels end exactly where the spans do. */
Test(pages, so_it_is_under_an_unfiltered_texture)
{
    const re2d_image white = re2d_image_new(&pool, 2, 2);
    memset(white.pixels, 0xFF, 4 * sizeof *white.pixels);
    const re2d_bytes png = re2d_png_encode(&pool, &white);
    save_bytes("white.png", png.at, png.size);
    expect_colour_times_light("'materials': {'m': {'albedo': 'white.png', 'mapping': 'world', "
                              "'uScale': 2.5, 'vScale': 2.5}}, "
                              "'surfaces': [{'box': [0, 0, 300, 99], 'material': 'm'}, " YARD_SKY
                              "], "
                              "'bakedLight': {'sun': {'size': 20}, 'exposure': 0.5}");
}

/* Open ground under a white sky has a light of 1, so baking must change nothing. */
Test(pages, textures_are_exactly_as_sharp_as_unlit)
{
    static const char *const mappings[] = {"'mapping': 'world', 'filter': 'linear'",
                                           "'mapping': 'world'", "'filter': 'linear'",
                                           "'opacity': 1"};
    save("field.re2dmap",
         quoted("{'version': 1, 'cells': [{'id': 'a', 'rect': [-96, -48, 150, 120], "
                "'spans': [{'bottom': 0, 'top': 99}]}]}"));
    for (int32_t i = 0; i < RE2D_COUNT(mappings); i++)
        for (int32_t lit = 0; lit < 2; lit++) {
            save(lit ? "lit.json" : "unlit.json",
                 quoted(re2d_format(
                     &pool,
                     "{'world': 'field.re2dmap', 'sky': {}, 'materials': {'m': {'albedo': "
                     "'bricks.png', 'uScale': 0.0078125, 'vScale': 0.015625, %s}}, 'surfaces': "
                     "[{'kind': 'floor', 'material': 'm'}, {'kind': 'ceiling', 'sky': true}], "
                     "'camera': {'x': -20.13, 'y': 10.07, 'h': 30, 'pitch': -89, 'projection': "
                     "'orthographic', 'orthoHeight': 41.3}, 'size': [97, 61]%s}",
                     mappings[i], lit ? ", 'bakedLight': {}" : "")));
            if (lit)
                expect_same_picture("lit.json", "unlit.json", 2);
        }
}

Test(pages, a_sealed_room_beside_a_sunlit_one_is_black_from_inside)
{
    save("sealed.re2dmap",
         quoted("{'version': 1, 'cells': [{'id': 'a', 'rect': [0, 0, 200, 100], 'spans': "
                "[{'bottom': 0, 'top': 60}]}], 'walls': ["
                "{'id': 'n', 'from': [0, 0], 'to': [200, 0], 'bottom': 0, 'top': 60},"
                "{'id': 's', 'from': [0, 100], 'to': [200, 100], 'bottom': 0, 'top': 60},"
                "{'id': 'w', 'from': [0, 0], 'to': [0, 100], 'bottom': 0, 'top': 60},"
                "{'id': 'e', 'from': [200, 0], 'to': [200, 100], 'bottom': 0, 'top': 60},"
                "{'id': 'cut', 'from': [83.3, 0], 'to': [121.7, 100], 'bottom': 0, 'top': 60}]}"));
    save("sealed.json", quoted("{'world': 'sealed.re2dmap', 'sky': {'color': '#000'}, "
                               "'bakedLight': {'lamps': [{'x': 70, "
                               "'y': 50, 'h': 30, 'radius': 400, 'intensity': 2}]}}"));
    for (int32_t yaw = 130; yaw <= 230; yaw += 50) {
        OK("re2dbake render sealed.json --camera 150,50,30,%d,0 --fov 100 -o a.png", yaw);
        const re2d_image picture = load_png("a.png");
        for (int32_t i = 0; i < picture.width * picture.height; i++)
            cr_assert_eq(picture.pixels[i], RE2D_BLACK, "pixel %d at yaw %d", i, yaw);
    }
    OK("re2dbake render sealed.json --camera 20,50,30,0,0 -o a.png");
    const re2d_image picture = load_png("a.png");
    cr_assert_gt(re2d_channel(*re2d_pixel(&picture, 160, 90), 0), 200);
}

/* The post is open at the top, so its inside has a little light. */
Test(pages, a_hollow_post_draws_no_dark_line_around_its_foot)
{
    save("post.re2dmap",
         quoted("{'version': 1, 'cells': [{'id': 'a', 'rect': [0, 0, 100, 100], 'spans': "
                "[{'bottom': 0, 'top': 60, 'floorColor': '#fff'}]}], 'walls': ["
                "{'id': 'n', 'from': [41, 41], 'to': [61, 41], 'bottom': 0, 'top': 50},"
                "{'id': 's', 'from': [41, 61], 'to': [61, 61], 'bottom': 0, 'top': 50},"
                "{'id': 'w', 'from': [41, 41], 'to': [41, 61], 'bottom': 0, 'top': 50},"
                "{'id': 'e', 'from': [61, 41], 'to': [61, 61], 'bottom': 0, 'top': 50}]}"));
    save("post.json", quoted("{'world': 'post.re2dmap', 'sky': {'color': '#fff'}, 'surfaces': "
                             "[{'kind': 'ceiling', 'sky': true}], 'bakedLight': {}}"));
    OK("re2dbake render post.json --camera 40.8,51,2,0,-89 --fov 2 --size 1x1 -o foot.png");
    cr_assert_gt(re2d_channel(*load_png("foot.png").pixels, 1), 180);
}

Test(pages, lamps_that_change_stay_live_and_the_rest_free_their_slots)
{
    OK("re2dbake bake yard.json -o out --json");
    cr_assert(result("bakedLight/bakedLamps") == 3 && result("bakedLight/liveLamps") == 1);
    const cJSON *bindings = parse(load_text("out/bindings.json"));
    cr_assert_eq(cJSON_GetArraySize(at(bindings, "lights")), 1);
    cr_assert_str_eq(at(bindings, "lights/0/id")->valuestring, "torch");
    OK("re2dbake info --json out/level.re2dworld");
    cr_assert_eq(result("lights"), 0);
    vary_yard("live.json", "'unbaked'", "'live': ['bu*', 'glim'], 'unbaked'");
    OK("re2dbake bake live.json -o out --json && re2dbake info --json out/level.re2dworld");
    HAS(out, "\"liveLamps\":2");
    HAS(out, "\"lights\":1");
    save("all.json", quoted("{'include': 'yard.json', 'lights': [{'x': 9, 'y': 9, 'h': 9}], "
                            "'bakedLight': {'live': '*'}}"));
    OK("re2dbake check all.json --json");
    cr_assert(result("bakedLight/liveLamps") == 4 && result("bakedLight/bakedLamps") == 0);
    OK("re2dbake query live.json pixel 80 95 --camera in");
    HAS(out, "\"id\":\"bulb\",\"status\":\"lights\"");
}

Test(pages, what_moves_keeps_its_material)
{
    vary_yard("moving.json", "{'cell': 'lift', 'kind': 'floor'}", "{'tag': 'brick'}");
    OK("re2dbake bake moving.json -o out");
    const cJSON *bindings = parse(load_text("out/bindings.json"));
    cr_assert_str_eq(at(bindings, "surfaces/1/material")->valuestring, "brick");
    cr_assert(at(bindings, "materials/brick/normal") && at(bindings, "materials/glass"));
    cr_assert_null(cJSON_GetObjectItem(at(bindings, "materials"), "fence"));
}

Test(pages, every_loss_is_reported)
{
    vary_yard("tight.json", "'uScale': 0.004, 'vScale': 0.004", "'uScale': 0.02, 'vScale': 0.02");
    OK("re2dbake bake tight.json -o out --json");
    LACKS(out, "PAGES_COARSENED");
    cr_assert_gt(result("bakedLight/pageBytes"), 1 << 20);
    save("tight.json",
         replaced(load_text("tight.json"), "\"unbaked\"", "\"pageMemory\": 1, \"unbaked\""));
    OK("re2dbake bake tight.json -o out --json");
    HAS(out, "PAGES_COARSENED");
    cr_assert(result("bakedLight/pageBytes") <= 1 << 20 && result("bakedLight/coarsenedFaces") > 0);

    /* Parallel walls have the same (u, v), so each face needs a page to itself. */
    re2d_buffer walls = {.pool = &pool};
    for (int32_t i = 0; i < 40; i++)
        re2d_put_format(&walls,
                        "%s{'id': 'w%d', 'from': [0, %d], 'to': [%d, %d], 'bottom': 0, 'top': 8}",
                        i ? "," : "", i, 4 + 8 * i, 64 - i, 4 + 8 * i);
    save(
        "combs.re2dmap",
        quoted(re2d_format(&pool,
                           "{'version': 1, 'cells': [{'id': 'a', 'rect': [0, 0, 64, 330], 'spans': "
                           "[{'bottom': 0, 'top': 9}]}], 'walls': [%s]}",
                           re2d_buffer_text(&walls))));
    save("combs.json",
         quoted("{'world': 'combs.re2dmap', 'sky': {}, 'surfaces': [{'kind': 'ceiling', "
                "'sky': true}], 'bakedLight': {'quality': 'draft'}}"));
    OK("re2dbake bake combs.json -o out --json");
    HAS(out, "PAGES_EXHAUSTED");
    cr_assert(result("materials") == 64 && result("bakedLight/flatFaces") >= 16);
    OK("re2dbake query out pixel 0 0 --size 1x1 --camera 5,0.5,4,90,0 >/dev/null");
    EXITS(1, "re2dbake bake combs.json -o out --strict");
    save("now.json", quoted("{'include': 'combs.json', 'runtime': 'current'}"));
    OK("re2dbake bake now.json -o out --strict --json");
    cr_assert(result("materials") > 64 && result("bakedLight/flatFaces") == 0);
    OK("re2dbake check out");
}

Test(pages, bytes_do_not_depend_on_threads_or_kernel)
{
    OK("re2dbake bake yard.json -o a --threads 1 && re2dbake bake yard.json -o b --threads 5 "
       "--kernel portable && diff -r a b");
}

Test(pages, the_lighting_view_and_solo_work_with_and_without_a_bake)
{
    vary_yard("plain.json", "'bakedLight': {", "'ignore': ['KEY_UNKNOWN'], 'off': {");
    for (int32_t baked = 0; baked < 2; baked++) {
        const char *scene = baked ? "yard.json" : "plain.json";
        /* The red west wall, far from the only lamp that shines. */
        OK("re2dbake render %s --view lighting --camera 60,40,30,180,0 --size 1x1 -o white.png && "
           "re2dbake render %s --solo glim --camera 20,60,20,90,0 --size 1x1 -o lit.png && "
           "re2dbake render %s --solo torch --camera 20,60,20,90,0 --size 1x1 -o dark.png",
           scene, scene, scene);
        const uint32_t white = *load_png("white.png").pixels;
        cr_assert_geq(re2d_channel(white, 2), re2d_channel(white, 0) * 0.8, "%08x", white);
        cr_assert_gt(re2d_channel(*load_png("lit.png").pixels, 0), 10);
        cr_assert_eq(*load_png("dark.png").pixels, RE2D_BLACK);
        EXITS(1, "re2dbake render %s --solo blub -o a.png", scene);
        HAS(err, "bulb");
        EXITS(baked ? 0 : 1, "re2dbake render %s --solo sun -o a.png", scene);
    }
}
