/* re2d-level.js under node, against the stand-in engine of engine.js. */
#include "tests/level/yard.h"

YARD_SUITE(loader);

#define PLAY "node $SOURCE/tests/level/play.js "

static void expect_played_as(const char *scene)
{
    OK("re2dbake render --strict played.json --camera all -o a.png && re2dbake render %s --camera "
       "all -o b.png && cmp a.png b.png",
       scene);
}

Test(loader, what_it_applies_draws_the_preview)
{
    vary_yard("plain.json", "'bakedLight': {",
              "'lighting': {'dynamic': true}, 'ignore': ['KEY_UNKNOWN'], 'off': {");
    OK("re2dbake bake -q yard.json -o game/lit && " PLAY
       "./game/../game/lit/ level.ids.walls.west");
    cr_assert_str_eq(out, "[2]\n");
    expect_played_as("yard.json");
    OK("re2dbake bake -q plain.json -o plain && " PLAY "plain 'level.bakedLightAt(50, 50, 20)'");
    cr_assert_str_eq(out, "null\n");
    expect_played_as("plain.json");
}

Test(loader, it_follows_a_new_bake)
{
    vary_yard("later.json", "'elevation': 40", "'elevation': 70");
    /* No call takes a material away, which this one needs. */
    vary_yard("bare.json", "{'cell': 'lift', 'kind': 'floor'}", "{'id': 'west'}");
    for (const char *const *next = RE2D_WORDS("later.json", "bare.json"); *next; next++) {
        OK("re2dbake bake -q yard.json -o a && re2dbake bake -q %s -o b && " PLAY
           "a 'level.update()' 'swap(\"b\")' 'level.update()' 'level.update()'",
           *next);
        cr_assert_str_eq(out, "false\nnull\ntrue\nfalse\n");
        expect_played_as(*next);
    }
}

Test(loader, it_refuses_bindings_of_another_bake)
{
    vary_yard("later.json", "'elevation': 40", "'elevation': 70");
    OK("re2dbake bake -q yard.json -o a && re2dbake bake -q later.json -o b && cp "
       "b/level.re2dworld a");
    EXITS(1, PLAY "a");
    HAS(err, "bake the level again");
}

Test(loader, an_update_that_failed_is_tried_again)
{
    vary_yard("later.json", "'elevation': 40", "'elevation': 70");
    OK("re2dbake bake -q yard.json -o a && re2dbake bake -q later.json -o b && cp -r b c && cp "
       "a/bindings.json b && " PLAY
       "a 'swap(\"b\")' '(() => { try { level.update(); } catch { return "
       "\"threw\"; } })()' 'fs.copyFileSync(\"c/bindings.json\", \"a/bindings.json\")' "
       "'level.update()'");
    cr_assert_str_eq(out, "null\n\"threw\"\nnull\ntrue\n");
    expect_played_as("later.json");
}

Test(loader, an_update_that_lacked_a_texture_is_tried_again)
{
    vary_yard("later.json", "'elevation': 40", "'elevation': 70");
    OK("re2dbake bake -q yard.json -o a && re2dbake bake -q later.json -o b && mv b/textures late "
       "&& " PLAY "a 'swap(\"b\")' '(() => { try { level.update(); } catch { return \"threw\"; } "
       "})()' 'fs.renameSync(\"late\", \"a/textures\")' 'level.update()' 'level.update()'");
    cr_assert_str_eq(out, "null\n\"threw\"\nnull\ntrue\nfalse\n");
    expect_played_as("later.json");
}

Test(loader, a_decal_goes_on_the_face_that_shows)
{
    OK("re2dbake bake -q yard.json -o a");
    for (int32_t inside = 0; inside < 2; inside++) {
        const int32_t x = inside ? 150 : 106;
        OK(PLAY "a 'void level.decal({surface: level.ids.skins[0].wall, material: \"glass\", u: 0, "
                "v: 0, width: 32, height: 10}, {x: %d, y: 9})'",
           x);
        for (int32_t from = 0; from < 2; from++)
            EXITS(from == inside ? 1 : 0,
                  "for s in played.json a; do re2dbake render $s --camera %d,16,5,%d,0 --fov 20 -o "
                  "$s.png "
                  "|| exit 9; done; cmp played.json.png a.png",
                  from ? 150 : 106, from ? 180 : 0);
    }
}

Test(loader, its_probes_agree_with_the_query)
{
    OK("re2dbake bake -q yard.json -o a && " PLAY "a '[level.bakedLightAt(160, 40, 20), "
       "level.bakedLightAt(160, 40, 60), level.tintAt(160, 40, 20)]'");
    const cJSON *answers = parse(out);
    OK("re2dbake query a bakedLightAt 160 40 20");
    cr_assert_float_eq(number(answers, "0/g") / number(parse(out), "g"), 1, 0.01);
    cr_assert(cJSON_IsNull(at(answers, "1")));
    cr_assert_float_eq(pow(number(answers, "2/g"), 2.2), number(answers, "0/g"), 1e-6);
}
