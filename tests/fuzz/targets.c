/* libFuzzer targets, chosen by $FUZZ_TARGET. Each saves its input in the current folder, a copy of
 * fixtures/released, and runs real commands on it, so what a parser accepts is also baked and
 * drawn. Checksums are put right first, or nothing would get past them. */
#include "base/text.h"
#include "check/codes.h"
#include "cli/print.h"
#include "formats/deflate.h"
#include "formats/heightmap/promises.h"
#include "formats/landscape/history.h"
#include "formats/landscape/manifest.h"
#include "lib/output.h"
#include "lib/path.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static re2d_pool pool;
static re2d_diags diags;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "this does not hold: %s\n", what);
    abort();
}

static void save(const char *path, re2d_bytes bytes)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes.at, 1, bytes.size, file) == bytes.size && fclose(file) == 0, path);
}

static re2d_bytes load(const char *path)
{
    re2d_bytes bytes = {0};
    require(re2d_files_read(NULL, &pool, path, &bytes, &diags), path);
    return bytes;
}

static re2d_bytes bytes_of(const char *text)
{
    return (re2d_bytes){(const uint8_t *)text, strlen(text)};
}

static bool leaked; /* in the last run */

/* Words are parted by spaces. Returns whether it succeeds. */
static bool run(cli_command command, const char *line)
{
    RE2D_LIST(char *) words = {0};
    for (char *word = strtok(re2d_text(&pool, line), " "); word; word = strtok(NULL, " "))
        RE2D_PUSH(&pool, words, word);
    cli_run r;
    cli_start(&r, command);
    if (cli_parse(&r.pool, &r.args, words.at, words.count, &r.diags))
        cli_carry_out(&r);
    leaked = false;
    RE2D_EACH (diag, r.diags.list) {
        cli_put_diagnostic(&r.text, diag, false);
        leaked |= diag->code == RE2D_D_LEAK || diag->code == RE2D_D_CELLS_UNJOINED ||
                  diag->code == RE2D_D_COPLANAR_OVERLAP;
    }
    const bool ok = cli_may_write(&r);
    cli_end(&r);
    return ok;
}

/* What is read and written again must read as the same, with no leniency needed. */
static void fuzz_json(re2d_bytes input)
{
    re2d_writer written[2] = {{.out.pool = &pool}, {.out.pool = &pool}};
    for (int32_t i = 0; i < 2; i++) {
        re2d_json json;
        const bool ok =
            re2d_json_parse(&json, "input", i ? re2d_buffer_bytes(&written[0].out) : input, &diags);
        require(!i || (ok && !json.leniency), "what is written is plain JSON");
        if (ok)
            re2d_write_node(&written[i], NULL, json.root);
        RE2D_JSON_EACH (member, ok ? json.root : NULL)
            re2d_report(&diags, RE2D_D_KEY_UNKNOWN, RE2D_AT(member, NULL), "a key");
        re2d_json_free(&json);
        if (!ok)
            return;
    }
    require(re2d_same(re2d_buffer_text(&written[0].out), re2d_buffer_text(&written[1].out)),
            "JSON round-trips");
}

static void use_bake(void)
{
    run(CLI_RENDER, "out.re2dworld --size 24x16 -o /dev/null");
    run(CLI_QUERY, "out.re2dworld ray 5 5 5 150 60 40");
    run(CLI_COMPARE, "out.re2dworld wire-2.re2dworld");
}

static bool is_only_rooms(re2d_bytes input)
{
    re2d_json json;
    bool only = re2d_json_parse(&json, "input", input, &diags) &&
                cJSON_GetNumberValue(re2d_json_get(json.root, "version")) == 2;
    const char *const *others = RE2D_WORDS("cells", "walls", "brushes", "groups");
    for (; only && *others; others++)
        only = !re2d_json_get(json.root, *others);
    re2d_json_free(&json);
    return only;
}

static void fuzz_map(re2d_bytes input)
{
    save("in.re2dmap", input);
    if (!run(CLI_BAKE, "in.re2dmap -o out.re2dworld"))
        return;
    require(run(CLI_CHECK, "out.re2dworld"), "a bake passes check");
    require(!leaked || !is_only_rooms(input), "rooms are sealed, and do not flicker");
    use_bake();
    (void)remove("plain.re2dmap");
    require(run(CLI_EXPORT, "in.re2dmap -o plain.re2dmap") &&
                run(CLI_BAKE, "plain.re2dmap -o out.re2dworld"),
            "a map that bakes has an export that bakes");
}

static void fuzz_wire(re2d_bytes input)
{
    re2d_buffer text = {.pool = &pool};
    re2d_put_format(&text,
                    "{\"version\":1,\"baked\":{\"version\":%d,\"encoding\":\"le32-hex\","
                    "\"checksum\":\"%016" PRIx64 "\",\"data\":\"",
                    input.size > 4 ? input.at[4] : 0, re2d_checksum(input.at, input.size));
    for (size_t i = 0; i < 2 * input.size; i++)
        re2d_put(&text, &"0123456789abcdef"[input.at[i / 2] >> (i % 2 ? 0 : 4) & 15], 1);
    re2d_put_text(&text, "\"}}");
    save("out.re2dworld", re2d_buffer_bytes(&text));
    if (run(CLI_CHECK, "out.re2dworld"))
        use_bake();
}

static void save_light_file(const char *path, re2d_bytes input)
{
    uint8_t *bytes = re2d_copy(&pool, input.at, input.size);
    if (input.size >= 16)
        re2d_store_u32(bytes + 12, re2d_crc32(0, (re2d_bytes){bytes + 16, input.size - 16}));
    save(path, (re2d_bytes){bytes, input.size});
}

static void fuzz_level(re2d_bytes input)
{
    save_light_file("lit.level/level.re2dlight", input);
    if (!run(CLI_QUERY, "lit.level bakedLightAt 50 50 50"))
        return;
    run(CLI_QUERY, "lit.level bakedLightAt 199 1 99");
    run(CLI_QUERY, "lit.level bakedLightAt 150 40 0 0 0 1");
    run(CLI_QUERY, "lit.level bakedLightAt 100 10 50 -1 0 0");
    run(CLI_INFO, "lit.level");
}

static void fuzz_light(re2d_bytes input)
{
    save_light_file("wire-2.re2dlight", input);
    run(CLI_INFO, "wire-2.re2dlight");
    run(CLI_RENDER, "scene.json --size 24x16 -o /dev/null");
    run(CLI_BINDINGS, "scene.json -o /dev/null");
}

static void fuzz_scene(re2d_bytes input)
{
    save("in.json", input);
    if (!run(CLI_RENDER, "in.json --size 24x16 -o /dev/null"))
        return;
    run(CLI_QUERY, "in.json");
    run(CLI_QUERY, "in.json pixel 12 8 --size 24x16");
    run(CLI_BINDINGS, "in.json -o /dev/null");
    if (run(CLI_BAKE, "in.json -o out.level"))
        require(run(CLI_INFO, "out.level"), "a level's files belong together");
}

static void bake_island(const char *source)
{
    re2d_remove_tree("out");
    if (run(CLI_BAKE, re2d_format(&pool, "%s --size 32x32 --chunk 4 -o out", source)))
        require(run(CLI_CHECK, "out"), "a bake passes check");
}

static void fuzz_heights(re2d_bytes input)
{
    /* A bake reaches these only after a library has accepted the file. */
    re2d_length_of_tga(input);
    re2d_length_of_netcdf(input);
    re2d_count_xyz_points(input);
    re2d_exif_orientation(input);
    save("in.bin", input);
    if (run(CLI_INFO, "in.bin"))
        bake_island("in.bin");
}

static void fuzz_recipe(re2d_bytes input)
{
    save("in.json", input);
    bake_island("in.json");
}

static void forget_history(void)
{
    re2d_remove_tree("state/" RE2D_STATE_HEAD);
    re2d_remove_tree("state/" RE2D_STATE_JOURNAL);
}

/* The first byte says which file of a bake or a state the rest replaces. */
static void fuzz_folder(re2d_bytes input)
{
    static const char *const files[] = {"island/landscape.json",
                                        "state/state.json",
                                        "patch.json",
                                        "island/server/landscape.objects.json",
                                        "state/server.state.landscape.binary",
                                        "island/client/client.state.landscape.binary.z"};
    if (input.size == 0)
        return;
    const int32_t chosen = input.at[0] % RE2D_COUNT(files);
    const re2d_bytes kept[] = {load(files[chosen]), load(files[4])};
    save(files[chosen], (re2d_bytes){input.at + 1, input.size - 1});
    const bool of_bake = files[chosen][0] == 'i';
    if (!of_bake && run(CLI_LANDSCAPE, "edit state patch.json"))
        require(run(CLI_CHECK, "state"), "an edited state passes check");
    if (run(CLI_CHECK, of_bake ? "island" : "state") && chosen != 2)
        run(CLI_RENDER, of_bake ? "island --view ground --size 24x16 -o /dev/null"
                                : "state --view ground --size 24x16 -o /dev/null");
    save(files[chosen], kept[0]);
    save(files[4], kept[1]);
    forget_history();
}

static re2d_bytes with_crc(re2d_bytes bytes)
{
    re2d_buffer out = {.pool = &pool};
    re2d_put(&out, bytes.at, bytes.size);
    re2d_put_u32(&out, re2d_crc32(0, bytes));
    return re2d_buffer_bytes(&out);
}

/* With the hashes that the released folder's files call for. */
static re2d_bytes sealed_delta(re2d_bytes input)
{
    if (input.size < RE2DL_DELTA_RUNS)
        return input;
    uint8_t *delta = re2d_copy(&pool, input.at, input.size);
    for (int32_t file = 0; file < RE2DL_CLIENT_FILES; file++) {
        const re2d_bytes old = load(re2d_path_join(&pool, "public", re2dl_file_name(file)));
        uint32_t hash = RE2DL_HASH_START;
        for (re2dl_run r = {0}; re2dl_next_run(delta, input.size, &r);)
            if (r.file == file && r.offset + r.size <= old.size)
                hash = re2dl_hash(hash, old.at + r.offset, r.size);
        re2d_store_u32(delta + RE2DL_DELTA_REPLACED + 4 * (size_t)file, hash);
    }
    re2d_store_u32(delta + RE2DL_DELTA_HASH, re2dl_hash(RE2DL_HASH_START, delta + RE2DL_DELTA_SIZE,
                                                        input.size - RE2DL_DELTA_SIZE));
    return (re2d_bytes){delta, input.size};
}

static void fuzz_delta(re2d_bytes input)
{
    save("in.delta", sealed_delta(input));
    re2d_remove_tree("client");
    const re2d_texts names = re2d_list_files(&pool, "public");
    require(re2d_make_folders("client/client"), "a folder can be made");
    RE2D_EACH (name, names)
        save(re2d_path_join(&pool, "client", *name), load(re2d_path_join(&pool, "public", *name)));
    run(CLI_LANDSCAPE, "apply client in.delta");
}

/* The first byte says what the rest is: a state's head, its journal, the journal's tail, a delta.
 */
static void fuzz_play(re2d_bytes input)
{
    if (input.size == 0)
        return;
    const re2d_bytes rest = {input.at + 1, input.size - 1};
    const int32_t chosen = input.at[0] % 4;
    if (chosen == 3) {
        fuzz_delta(rest);
        return;
    }
    const re2d_bytes records = load("state/" RE2D_STATE_RECORDS);
    require(run(CLI_LANDSCAPE, "edit state patch.json"), "the released state takes its patch");
    re2d_buffer file = {.pool = &pool};
    const re2d_bytes start = chosen == 2 ? load("state/" RE2D_STATE_JOURNAL) : (re2d_bytes){0};
    const re2d_bytes end = chosen == 1 ? rest : with_crc(rest);
    re2d_put(&file, start.at, start.size);
    re2d_put(&file, end.at, end.size);
    save(chosen ? "state/" RE2D_STATE_JOURNAL : "state/" RE2D_STATE_HEAD,
         (re2d_bytes){(const uint8_t *)re2d_buffer_text(&file), file.size});
    run(CLI_LANDSCAPE, "publish state --since 0 -o /dev/null");
    run(CLI_LANDSCAPE, "edit state patch.json");
    if (run(CLI_LANDSCAPE, "accept state"))
        require(run(CLI_CHECK, "state --strict"), "an accepted state passes check");
    save("state/" RE2D_STATE_RECORDS, records);
    forget_history();
}

/* A project file, the build's cache or a command line. Only the cache's runs may write. */
static void fuzz_project(re2d_bytes input)
{
    if (re2d_starts_with(input, "{", 1)) {
        save("in.json", input);
        run(CLI_CHECK, "in.json");
    } else if (re2d_starts_with(input, "-", 1)) {
        const char *line = re2d_text_n(&pool, (const char *)input.at, input.size);
        run(CLI_QUERY, re2d_format(&pool, "scene.json %s", line));
        run(CLI_INFO, re2d_format(&pool, "height.png %s", line));
    } else {
        re2d_buffer cache = {.pool = &pool};
        re2d_put_u64(&cache, re2d_checksum(input.at, input.size));
        re2d_put(&cache, input.at, input.size);
        re2d_make_folders("build");
        save("build/.re2dbake-cache", re2d_buffer_bytes(&cache));
        save("re2dbake.json", bytes_of("{\"worlds\": [\"rooms.re2dmap\"]}"));
        require(run(CLI_BUILD, ""), "no cache stops a build");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const targets[])(re2d_bytes) = {
        fuzz_json,   fuzz_map,    fuzz_wire, fuzz_light,   fuzz_scene, fuzz_heights,
        fuzz_recipe, fuzz_folder, fuzz_play, fuzz_project, fuzz_level};
    const int32_t index = re2d_word_index(
        getenv("FUZZ_TARGET"), RE2D_WORDS("json", "map", "wire", "light", "scene", "heights",
                                          "recipe", "folder", "play", "project", "level"));
    require(index >= 0, "FUZZ_TARGET names a target");
    targets[RE2D_MAX(index, 0)]((re2d_bytes){data, size});
    re2d_diags_free(&diags);
    diags = (re2d_diags){0};
    re2d_pool_free(&pool);
    return 0;
}
