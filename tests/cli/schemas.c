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

/* The hint for an unknown key lists every key that the tool knows at that place. */
static void expect_keys(const char *schema, const char *place, const char *document)
{
    save("keys.json", document);
    sh("re2dbake check keys.json 2>&1 | grep -A3 KEY_UNKNOWN | sed -n 's/.*hint: use //p' | sed "
       "'s/,\\| or / /g' | xargs -n1");
    const cJSON *properties =
        at(at(parse(load_text(re2d_format(&pool, SOURCE_ROOT "/formats/schema/%s.json", schema))),
              place),
           "properties");
    cr_assert_gt(strlen(out), 10, "%s", document);
    for (const char *key = out; *key; key += strcspn(key, "\n") + 1)
        at(properties, re2d_text_n(&pool, key, strcspn(key, "\n")));
}

Test(schemas, every_key_of_the_tool_is_listed)
{
    OK("cp $SOURCE/fixtures/two-rooms.re2dmap m.re2dmap");
    expect_keys("scene", "", "{\"world\": \"m.re2dmap\", \"qqqqq\": 1}");
    expect_keys("scene", "", "{\"landscape\": \"a.png\", \"qqqqq\": 1}");
    expect_keys("scene", "definitions/camera",
                "{\"world\": \"m.re2dmap\", \"camera\": {\"qqqqq\": 1}}");
    expect_keys("scene", "definitions/material",
                "{\"world\": \"m.re2dmap\", \"materials\": {\"a\": {\"qqqqq\": 1}}}");
    expect_keys("recipe", "", "{\"heightmap\": \"a.png\", \"qqqqq\": 1}");
    expect_keys("recipe", "properties/edits/items",
                "{\"heightmap\": \"a.png\", \"edits\": [{\"qqqqq\": 1}]}");
    expect_keys("recipe", "properties/decorators/items",
                "{\"heightmap\": \"a.png\", \"decorators\": [{\"qqqqq\": 1}]}");
    expect_keys("project", "", "{\"worlds\": [], \"qqqqq\": 1}");
    for (const char *const *list = RE2D_WORDS("worlds", "landscapes", "scenes", "goldens"); *list;
         list++)
        expect_keys("project", re2d_format(&pool, "definitions/%s", *list),
                    re2d_format(&pool, "{\"%s\": [{\"qqqqq\": 1}]}", *list));
}
