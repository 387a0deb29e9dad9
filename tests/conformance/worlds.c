/* Against the engine's own maps, bakes, pictures and answers. */
#include "formats/deflate.h"
#include "formats/image/png.h"
#include "lib/path.h"
#include "tests/support/random_map.h"
#include "tests/support/support.h"

SCRATCH_SUITE(engine);

#define LOADS "python3 $CORPUS/tools/check_baked.py"

static const cJSON *expected_maps(void)
{
    return at(parse(load_text(corpus("data/re2d/expected.json"))), "files");
}

Test(engine, every_source_gives_its_outcome_and_codes)
{
    int32_t count = 0;
    const cJSON *files = expected_maps();
    RE2D_JSON_EACH (file, files) {
        if (!re2d_json_get(file, "outcome"))
            continue;
        count++;
        for (int32_t renderer = 0; renderer < 2; renderer++) {
            const bool accepted = re2d_same(re2d_json_text(file, "outcome"), "accepted");
            /* Without --renderer, slopes need "segments", which Dust2's lack. */
            if (!renderer && (re2d_same(file->string, "dust2.re2dmap") ||
                              re2d_same(file->string, "acceptance.re2dmap")))
                continue;
            EXITS(!accepted, "re2dbake world-info $CORPUS/data/re2d/%s %s", file->string,
                  renderer ? "--renderer" : "");
            const char *diagnostics = strstr(out, "\"diagnostics\"");
            const cJSON *lists[] = {at(file, "codes"), re2d_json_get(file, "absentCodes")};
            RE2D_JSON_EACH (code, lists[0])
                HAS(diagnostics, code->valuestring);
            RE2D_JSON_EACH (code, lists[1])
                LACKS(diagnostics, code->valuestring);
        }
    }
    cr_assert_eq(count, 22);
}

Test(engine, published_checksums_are_reproduced)
{
    static const char *const bakes[][3] = {{"acceptance", "auto", "c2e8279dfbde8d2e"},
                                           {"align", "v6", "a5b6a23c36906aa2"},
                                           {"sky", "v6", "05e06c793c083927"},
                                           {"orbital_garden", "v6", "82e3a3c87e5a6810"}};
    corpus("data/re2d");
    for (int32_t i = 0; i < RE2D_COUNT(bakes); i++) {
        OK("re2dbake bake $CORPUS/data/re2d/%s.re2dmap --target %s -o %d.re2dworld", bakes[i][0],
           bakes[i][1], i);
        HAS(load_text(re2d_format(&pool, "%d.re2dworld", i)), bakes[i][2]);
        OK("re2dbake compare %d.re2dworld $CORPUS/data/re2d/%s.re2dworld", i, bakes[i][0]);
        if (i == 0)
            continue;
        OK("re2dbake world-compile $CORPUS/data/re2d/%s.re2dmap --renderer --out old.re2dworld",
           bakes[i][0]);
        HAS(load_text("old.re2dworld"), bakes[i][2]);
    }
}

Test(engine, dust2_has_the_published_counts_and_loads_on_both_processors)
{
    const cJSON *header = at(re2d_json_get(expected_maps(), "dust2.re2dmap"), "published/header");
    OK("re2dbake bake $CORPUS/data/re2d/dust2.re2dmap -o d.re2dworld --json");
    RE2D_JSON_EACH (count, header)
        if (cJSON_IsNumber(count))
            cr_expect_eq(result(count->string), count->valuedouble, "%s", count->string);
    OK(LOADS " --contract d.re2dworld && " LOADS " --contract --fused d.re2dworld");
    OK("re2dbake world-info $CORPUS/data/re2d/dust2.re2dmap --renderer | grep -o "
       "SDK_WORLD_OPEN_EDGE | wc -l");
    cr_assert_str_eq(out, "79\n");
}

Test(engine, brush_maps_have_the_published_cells_and_portals)
{
    const cJSON *header =
        at(re2d_json_get(expected_maps(), "openworld.re2dmap"), "published/header");
    OK("re2dbake bake $CORPUS/data/re2d/openworld.re2dmap -o w.re2dworld --json");
    for (const char *const *key = RE2D_WORDS("cells", "spans", "portals", "openings", "bspNodes");
         *key; key++)
        cr_expect_eq(result(*key), number(header, *key), "%s", *key);
}

Test(engine, every_bake_passes_the_loader)
{
    const cJSON *files = expected_maps();
    int32_t count = 0;
    RE2D_JSON_EACH (file, files)
        for (int32_t v6 = 0; v6 < 2 && re2d_same(re2d_json_text(file, "outcome"), "accepted");
             v6++) {
            count++;
            OK("re2dbake bake $CORPUS/data/re2d/%s --target %s -o a%d.re2dworld", file->string,
               v6 ? "v6" : "auto", count);
        }
    for (uint32_t seed = 0; seed < 60; seed++) {
        save("map.re2dmap", random_map(&pool, seed));
        OK("re2dbake bake map.re2dmap --target %s -o r%u.re2dworld", seed % 2 ? "v2" : "v6", seed);
    }
    OK(LOADS " *.re2dworld && " LOADS " --fused *.re2dworld");
}

/* A copy of the reference folder in which each world is its bake. */
static void make_baked_copy(void)
{
    corpus("reference/render");
    OK("cp -r $CORPUS/reference/render baked && chmod -R u+w baked && cd baked/worlds && for w in "
       "atrium gallery lab ruin swarm; do mv $w.re2dworld $w.json && re2dbake bake $w.json || "
       "exit; done");
}

Test(engine, all_pictures_match_native_and_baked)
{
    make_baked_copy();
    int32_t count = 0;
    const re2d_texts names = re2d_list_folder(&pool, "baked/pictures");
    RE2D_EACH (name, names) {
        if (!re2d_ends_with(*name, ".json"))
            continue;
        OK("re2dbake render $CORPUS/reference/render/pictures/%s -o native.png && re2dbake render "
           "baked/pictures/%s -o baked.png",
           *name, *name);
        const re2d_image images[] = {
            load_png(re2d_path_with_extension(&pool, re2d_path_join(&pool, "baked/pictures", *name),
                                              ".png")),
            load_png("native.png"), load_png("baked.png")};
        cr_expect_leq(pixels_off(&images[0], &images[1], 1) * 1000,
                      (int64_t)images[0].width * images[0].height, "%s", *name);
        cr_expect_eq(pixels_off(&images[1], &images[2], 0), 0, "%s", *name);
        count++;
    }
    cr_assert_eq(count, 28);
}

static bool same_answer(const cJSON *expected, const cJSON *found)
{
    if (!found || expected->type != found->type)
        return false;
    RE2D_JSON_EACH (member, expected)
        if (!same_answer(member, re2d_json_get(found, member->string)))
            return false;
    const bool position =
        cJSON_IsNumber(expected) &&
        re2d_word_index(expected->string, RE2D_WORDS("x", "y", "height", "ceiling")) >= 0;
    return cJSON_IsString(expected)
               ? re2d_same(expected->valuestring, found->valuestring)
               : fabs(expected->valuedouble - found->valuedouble) <= (position ? 1e-3 : 1e-4);
}

Test(engine, all_queries_match_native_and_baked)
{
    make_baked_copy();
    int32_t count = 0;
    const re2d_texts names = re2d_list_folder(&pool, "baked/queries");
    for (int32_t i = 0; i < 2 * names.count; i++) {
        const char *path = re2d_path_join(
            &pool, i % 2 ? "baked/queries" : corpus("reference/render/queries"), names.at[i / 2]);
        OK("re2dbake query %s --json", path);
        const cJSON *found = at(parse(out), "answers")->child;
        const cJSON *queries = at(parse(load_text(path)), "queries");
        RE2D_JSON_EACH (query, queries) {
            cr_assert(same_answer(at(query, "answer"), found), "%s, query %d", path, count);
            found = found->next;
            count++;
        }
    }
    cr_assert_eq(count, 2 * 3069);
}

Test(engine, dust2_is_textured_by_its_tags_in_a_dozen_lines)
{
    const char *textures = SOURCE_ROOT "/fixtures/demo/textures";
    save("d.json", re2d_format(&pool,
                               "{\"world\":\"%s\",\"materials\":{\"stone\":{\"albedo\":\"%s/"
                               "bricks.png\"},\"wood\":{\"albedo\":\"%s/"
                               "planks.png\"}},\"surfaces\":[{\"tag\":[\"boundary\",\"ramp-side\"],"
                               "\"material\":\"stone\"},{\"tag\":[\"crate\",\"club-*\"],"
                               "\"material\":\"wood\"},{\"kind\":\"ceiling\",\"sky\":true}]}",
                               corpus("data/re2d/dust2.re2dmap"), textures, textures));
    OK("re2dbake bindings d.json -o b.json && grep -c '\"material\": \"stone\"' b.json && grep -c "
       "'\"material\": \"wood\"' b.json");
    HAS(out, "\n264\n55\n");
}
