/* The JSON Schemas accept what re2dbake accepts, refuse what it refuses, and know its keys. */
#include "tests/support/support.h"

#include "base/text.h"

SCRATCH_SUITE(schemas);

/* Debian's own Python is the one that has its jsonschema package. */
static int32_t validate(const char *schema, const char *files)
{
    return sh(
        "/usr/bin/python3 -m jsonschema $(printf -- '-i %%s ' %s) $SOURCE/formats/schema/%s.json",
        files, schema);
}

static void expect_valid(const char *schema, const char *files)
{
    cr_assert_eq(validate(schema, files), 0, "%s: %.2000s", files, err);
}

Test(schemas, the_fixtures_are_valid)
{
    OK("cp -r $SOURCE/fixtures/* . && re2dbake bindings demo/courtyard.json -o bound.json && "
       "re2dbake bake two-rooms.re2dmap");
    expect_valid("map", "*.re2dmap *.re2dworld demo/*.re2dmap starter/maps/*");
    expect_valid("scene", "demo/{courtyard,look,island-*}.json starter/scenes/* bound.json");
    expect_valid("recipe", "demo/island.json starter/islands/*.json");
    expect_valid("patch", "released/patch.json");
    expect_valid("project", "{demo,starter}/re2dbake.json");
}

Test(schemas, the_engines_own_files_are_valid)
{
    corpus("reference/render");
    expect_valid("scene", "$CORPUS/reference/render/{pictures,queries}/*.json");
    OK("for map in $CORPUS/data/re2d/*.re2dmap; do re2dbake bake $map -o o.re2dworld -q && cp $map "
       ".; done; ls *.re2dmap | wc -l");
    cr_assert_geq(result(""), 5);
    expect_valid("map", "*.re2dmap");
}

Test(schemas, what_the_tool_refuses_is_invalid)
{
    static const char *const cases[][4] = {
        {"map", "maps/hall.re2dmap", "\"radius\": 260", "\"radius\": 0"},
        {"map", "maps/hall.re2dmap", "#9a8c78", "brown"},
        {"map", "maps/hall.re2dmap", "\"rect\"", "\"rectangle\""},
        {"scene", "scenes/hall.json", "\"linear\"", "\"smooth\""},
        {"scene", "scenes/hall.json", "\"size\"", "\"sise\""},
        {"recipe", "islands/isle.json", "\"peak\": 56", "\"peak\": 300"},
        {"recipe", "islands/isle.json", "20%", "high"},
        {"project", "re2dbake.json", "\"v6\"", "\"v7\""},
        {"project", "re2dbake.json", "\"scenes/*.json\"", "{\"scale\": 2}"}};
    OK("re2dbake init");
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        const char *sound = load_text(cases[i][1]);
        save(cases[i][1], replaced(sound, cases[i][2], cases[i][3]));
        EXITS(1, "re2dbake check --strict %s", cases[i][1]);
        cr_assert_eq(validate(cases[i][0], cases[i][1]), 1, "%s", cases[i][3]);
        LACKS(err, "Traceback");
        save(cases[i][1], sound);
    }
}

Test(schemas, they_and_the_readers_agree_on_every_key)
{
    OK("/usr/bin/python3 $SOURCE/tests/schemas/keys.py $BUILD/tests/re2dbake-traced");
    cr_assert_gt(result(""), 450);
}
