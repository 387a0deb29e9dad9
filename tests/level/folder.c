/* The level folder, and the commands that take a lit scene. */
#include "tests/level/yard.h"

YARD_SUITE(level);

Test(level, its_scene_drawn_plainly_is_the_preview)
{
    OK("re2dbake bake --strict yard.json && re2dbake check --strict yard.level");
    LACKS(load_text("yard.level/scene.json"), "bakedLight");
    OK("re2dbake render yard.json --camera all -o a.png && re2dbake render yard.level/scene.json "
       "--camera all -o b.png && cmp a.png b.png");
    OK("re2dbake info --json yard.level");
    HAS(out, "\"kind\":\"level\"");
    cr_assert_gt(result("bakedLight/probes"), 0);
    save("bare.json", quoted("{'include': 'yard.json', 'cameras': {}}"));
    OK("re2dbake bake bare.json && re2dbake render bare.json -o a.png && re2dbake render "
       "bare.level "
       "-o b.png && cmp a.png b.png");
}

Test(level, init_starts_a_lit_project_that_builds_and_passes)
{
    OK("re2dbake init game && re2dbake build game --strict && re2dbake test game --strict && "
       "re2dbake check game --strict");
    OK("re2dbake info --json game/build/scenes/hall.level");
    cr_assert_gt(result("bakedLight/texels"), 0);
}

Test(level, under_the_current_runtime_any_lamp_is_baked_or_stays_live)
{
    re2d_buffer lamps = {.pool = &pool};
    for (int32_t i = 0; i < 200; i++)
        re2d_put_format(
            &lamps, "%s{'id': '%s%d', 'x': %d, 'y': %d, 'h': 9, 'radius': %d, 'intensity': 0.2}",
            i ? "," : "", i % 8 ? "baked" : "live", i, 4 + i % 20 * 9, 4 + i / 20 * 9,
            30 + i % 7 * 9);
    save("many.json",
         quoted(re2d_format(&pool,
                            "{'include': 'yard.json', 'runtime': 'current', 'lights': [%s], "
                            "'bakedLight': {'live': 'live*', 'quality': 'draft'}}",
                            re2d_buffer_text(&lamps))));
    OK("re2dbake bake many.json -o out --json");
    cr_assert(result("bakedLight/liveLamps") == 25 && result("bakedLight/bakedLamps") == 178);
    OK("re2dbake render many.json --camera all -o a.png && re2dbake render out --camera all -o "
       "b.png "
       "&& cmp a.png b.png && re2dbake render many.json --solo live192 -o a.png");
}

Test(level, a_lamp_that_has_gone_out_by_the_scenes_time_is_still_given_to_the_game)
{
    vary_yard("late.json", "'lights': [",
              "'time': 5, 'lights': [{'id': 'flash', 'x': 9, 'y': 9, 'h': 9, 'life': 1},");
    OK("re2dbake bake late.json -o out && re2dbake render late.json --camera all -o a.png && "
       "re2dbake render out --camera all -o b.png && cmp a.png b.png");
    HAS(load_text("out/bindings.json"), "flash");
}

Test(level, a_projects_runtime_reaches_its_levels)
{
    save("re2dbake.json",
         quoted("{'runtime': 'current', 'worlds': ['yard.re2dmap'], 'levels': ['yard.json']}"));
    OK("re2dbake build --strict");
    HAS(load_text("build/yard.level/scene.json"), "\"current\"");
}

Test(level, without_baked_light_it_holds_the_plain_bake_and_the_same_picture)
{
    vary_yard("plain.json", "'bakedLight': {", "'ignore': ['KEY_UNKNOWN'], 'off': {");
    OK("re2dbake bake plain.json -o out && re2dbake bake yard.re2dmap && cmp yard.re2dworld "
       "out/level.re2dworld && cmp yard.re2dlight out/level.re2dlight && re2dbake check out");
    OK("re2dbake render plain.json --camera all -o a.png && re2dbake render out --camera all -o "
       "b.png && cmp a.png b.png");
    EXITS(1, "re2dbake query out bakedLightAt 50 50 20");
    HAS(err, "no baked light");
}

Test(level, skins_keep_the_target_and_names_and_on_v6_stop_nothing)
{
    for (int32_t v6 = 0; v6 < 2; v6++) {
        OK("re2dbake bake yard.json -o out --json --target %s", v6 ? "v6" : "auto");
        cr_assert_eq(result("wireVersion"), v6 ? 5 : 2);
        const cJSON *ids = at(parse(load_text("out/bindings.json")), "ids");
        const double side = number(ids, "skins/0/normal/0");
        cr_assert_eq(fabs(side), 1);
        OK("re2dbake query out ray %g 10 10 128 10 10 --json", 128 + 10 * side);
        cr_assert_eq(result("answers/0/wall"), number(ids, v6 ? "skins/0/wall" : "skins/0/skin"));
    }
}

Test(level, a_bake_may_be_the_world_of_a_lit_scene)
{
    vary_yard("baked.json", "yard.re2dmap", "yard.re2dworld");
    OK("re2dbake bake yard.re2dmap && re2dbake bake yard.json -o a && re2dbake bake baked.json -o "
       "b "
       "&& cmp a/bindings.json b/bindings.json && re2dbake check b");
}

Test(level, only_an_earlier_level_is_replaced)
{
    OK("re2dbake bake yard.json -o out && touch out/.DS_Store && re2dbake bake yard.json -o out");
    OK("touch out/textures/mine.png");
    EXITS(1, "re2dbake bake yard.json -o out");
    HAS(err, "textures/mine.png");
    OK("rm out/textures/mine.png && mkdir mine && cp yard.json mine/scene.json");
    EXITS(1, "re2dbake bake yard.json -o mine");
    EXITS(1, "re2dbake bake yard.json -o yard.re2dmap");
    EXITS(1, "re2dbake bake out -o out");
    HAS(err, "OVERWRITE");
    OK("cmp yard.json mine/scene.json && re2dbake check out");
}

Test(level, a_folder_of_maps_is_no_level_for_one_of_them_being_called_so)
{
    OK("mkdir maps && cp yard.re2dmap maps/level.re2dmap && re2dbake bake maps/level.re2dmap && "
       "re2dbake check maps");
    HAS(out, "level.re2dmap");
}

Test(level, check_finds_files_that_are_missing_or_of_another_bake)
{
    static const char *const damages[] = {"rm c/re2d-level.js",
                                          "rm c/probes.json",
                                          "rm c/textures/page-00-????????????????.png",
                                          "cp b/bindings.json c",
                                          "cp b/level.re2dlight c",
                                          "cp b/probes.json c",
                                          "cp b/level.re2dworld b/level.re2dlight c",
                                          "truncate -s -9 c/level.re2dlight"};
    vary_yard("other.json", "'elevation': 40", "'elevation': 60");
    OK("re2dbake bake yard.json -o a && re2dbake bake other.json -o b");
    for (int32_t i = 0; i < RE2D_COUNT(damages); i++)
        cr_assert_neq(sh("rm -rf c && cp -r a c && %s && re2dbake check c || exit 1", damages[i]),
                      0, "%s", damages[i]);
    HAS(err, "LEVEL_BROKEN");
}

Test(level, what_the_game_cannot_take_is_said)
{
    vary_yard("sprite.json", "'decals'",
              "'sprites': [{'texture': 'flame.png', 'x': 50, 'y': 50}], 'decals'");
    OK("re2dbake bake sprite.json -o out");
    HAS(err, "NOT_IN_GAME");
    OK("re2dbake render sprite.json -o a.png && re2dbake render out -o b.png && cmp a.png b.png");
    vary_yard("name.json", "'banner': {", "'': {'albedo': 'banner.png'}, 'banner': {");
    EXITS(1, "re2dbake bake name.json -o out");
    HAS(err, "1 to 63");
    save("dark.json", quoted("{'world': 'yard.re2dmap', 'bakedLight': {'live': '*'}}"));
    OK("re2dbake check dark.json");
    HAS(err, "NO_BAKED_LIGHT");
}

Test(level, a_bad_value_is_a_located_error)
{
    static const char *const cases[][2] = {
        {"'texel': 0", "/bakedLight/texel"},
        {"'bounces': 1.5", "/bakedLight/bounces"},
        {"'sun': {'elevation': 91}", "/bakedLight/sun/elevation"},
        {"'sun': true", "/bakedLight/sun"},
        {"'sky': -1", "/bakedLight/sky"},
        {"'quality': 'best'", "/bakedLight/quality"},
        {"'pageMemory': 0", "/bakedLight/pageMemory"},
        {"'live': ['blub']", "/bakedLight/live"},
        {"'unbaked': [{'cell': 'loft'}]", "/bakedLight/unbaked/0"},
        {"'lamps': [{'x': 1, 'y': 1}]", "/bakedLight/lamps/0"},
        {"'lamps': [{'x': 1, 'y': 1, 'h': 1, 'spot': {'angle': 0}}]",
         "/bakedLight/lamps/0/spot/angle"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save("bad.json", quoted(re2d_format(&pool, "{'world': 'yard.re2dmap',\n'bakedLight': {%s}}",
                                            cases[i][0])));
        EXITS(1, "re2dbake bake bad.json -o out --json");
        HAS(out, cases[i][1]);
        cr_assert_eq(result("diagnostics/0/line"), 2);
    }
    save("vast.re2dmap",
         quoted("{'version': 1, 'cells': [{'id': 'a', 'rect': [0, 0, 900000, 900000], "
                "'spans': [{'bottom': 0, 'top': 9}]}]}"));
    save("vast.json", quoted("{'world': 'vast.re2dmap',\n'bakedLight': {'texel': 2}}"));
    EXITS(1, "re2dbake bake vast.json -o out --json");
    HAS(out, "/bakedLight/texel");
    EXITS(1, "test -e out");
}

Test(level, queries_answer_the_same_from_the_scene_and_from_its_level)
{
    static const char *const points[] = {"50 50 20", "160 50 20", "50 40 0 0 0 1",
                                         "128 20 20 -1 0 0", "128 20 20 1 0 0"};
    OK("re2dbake bake yard.json -o out");
    for (int32_t i = 0; i < RE2D_COUNT(points); i++) {
        OK("re2dbake query yard.json bakedLightAt %s", points[i]);
        const char *from_scene = out;
        cr_assert_gt(number(parse(out), "r"), 0);
        OK("re2dbake query out bakedLightAt %s", points[i]);
        cr_assert_str_eq(out, from_scene);
    }
    OK("re2dbake query out bakedLightAt 500 50 20 && re2dbake query out bakedLightAt 50 50 20 0 0 "
       "1");
    cr_assert_str_eq(out, "null\nnull\n");
    EXITS(2, "re2dbake query out bakedLightAt 50 50 20 0");
    EXITS(1, "re2dbake query out bakedLightAt 50 50 20 0 0 0");
}

Test(level, the_shares_of_a_pixel_add_up)
{
    OK("re2dbake query yard.json pixel 80 90 --camera in");
    const cJSON *light = at(parse(out), "bakedLight");
    double sum = 0;
    for (const char *const *key = RE2D_WORDS("sun/0", "sky/0", "glow/0", "ambient/0", "bounce/0");
         *key; key++)
        sum += number(light, *key);
    RE2D_JSON_EACH (lamp, at(light, "lamps"))
        sum += number(lamp, "adds/0");
    HAS(out, "\"id\":\"bulb\"");
    cr_assert(sum > 0 && fabs(sum / number(light, "total/0") - 1) < 0.01);
}

Test(level, bindings_hold_every_call_of_a_scene)
{
    vary_yard("plain.json", "'bakedLight': {",
              "'lighting': {'dynamic': true, 'distanceScale': 0.01}, 'ignore': ['KEY_UNKNOWN'], "
              "'off': {");
    save("plain.json", replaced(load_text("plain.json"), "\"closed\": false", "\"closed\": true"));
    save("bound.json",
         quoted("{'world': 'yard.re2dmap', 'include': 'b.json', 'size': [160, 100]}"));
    OK("re2dbake bindings plain.json -o b.json && for s in plain bound; do re2dbake render $s.json "
       "--camera 140,44,24,20,0 -o $s.png || exit; done; cmp plain.png bound.png");
    HAS(load_text("b.json"), "\"#ff8800\"");
    OK("re2dbake bindings yard.json -o b.json");
    HAS(err, "NOT_IN_GAME");
}

static const cJSON *gltf_document(const char *path)
{
    const re2d_bytes file = load(path);
    cr_assert(re2d_starts_with(file, "glTF", 4) && re2d_load_u32(file.at + 8) == file.size);
    return parse(re2d_text_n(&pool, (const char *)file.at + 20, re2d_load_u32(file.at + 12)));
}

Test(level, a_gltf_has_names_and_cameras_with_y_up_and_is_unlit_once_baked)
{
    OK("re2dbake export yard.json -o lit.glb && re2dbake export yard.re2dmap -o plain.glb");
    const cJSON *lit = gltf_document("lit.glb");
    cr_assert_str_eq(at(lit, "nodes/2/name")->valuestring, "west");
    /* The west wall's positions: 64 units high and 96 to the south. */
    const cJSON *bounds =
        at(lit, re2d_format(&pool, "accessors/%g/max",
                            number(lit, "meshes/2/primitives/0/attributes/POSITION")));
    cr_assert(number(bounds, "0") == 0 && number(bounds, "1") == 2 && number(bounds, "2") == 3);
    cr_assert_float_eq(number(lit, "cameras/0/perspective/yfov"), 70 * RE2D_PI / 180, 1e-6);
    RE2D_JSON_EACH (material, at(lit, "materials"))
        cr_assert(at(material, "extensions/KHR_materials_unlit"));
    cr_assert_null(cJSON_GetObjectItem(gltf_document("plain.glb"), "extensionsUsed"));
    EXITS(2, "re2dbake export yard.json -o yard.gltf");
}

Test(level, what_the_map_silences_stays_silent_in_its_level)
{
    save(
        "m.re2dmap",
        quoted("{'version': 2, 'rooms': ["
               "{'id': 'roof', 'rect': [0, 0, 64, 64], 'bottom': 0, 'top': 99, 'sky': true, "
               "'wallTop': 1, 'ignore': ['WALL_MISSING', 'ROOM_UNREACHABLE']},"
               "{'id': 'ledge', 'rect': [500, 0, 64, 64], 'bottom': 0, 'top': 99, 'sky': true, "
               "'wallTop': 1, 'ignore': ['ROOM_UNREACHABLE']}], 'walls': ["
               "{'id': 'a', 'from': [8, 32], 'to': [40, 32], 'bottom': 0, 'top': 9},"
               "{'id': 'b', 'from': [24, 32], 'to': [56, 32], 'bottom': 0, 'top': 9, "
               "'ignore': ['COPLANAR_OVERLAP']}], 'lights': ["
               "{'id': 'l', 'x': 250, 'y': 0, 'h': 9, 'radius': 9, 'ignore': ['LAMP_OUTSIDE']}]}"));
    save("plain.json", quoted("{'world': 'm.re2dmap'}"));
    save("lit.json", quoted("{'world': 'm.re2dmap', 'bakedLight': {'ambient': 1, 'live': 'l'}}"));
    save("again.json", quoted("{'include': 'plain.level/scene.json', 'bakedLight': "
                              "{'ambient': 1, 'live': 'l'}}"));
    static const char *const scenes[] = {"plain", "lit", "again"};
    for (int32_t i = 0; i < RE2D_COUNT(scenes); i++) {
        OK("re2dbake bake %s.json && re2dbake check --strict %s.level", scenes[i], scenes[i]);
        LACKS(err, "to [0, 64], heights");
        HAS(err, "to [500, 64], heights");
    }
}
