/* Files past the limits, and headers that promise more than is there: refused, in little memory. */
#include "tests/support/support.h"

#include "base/text.h"
#include "formats/deflate.h"

#include <stdlib.h>

SCRATCH_SUITE(bad_files);

/* AddressSanitizer needs terabytes of addresses, so it has a cap of its own. */
#if defined(__SANITIZE_ADDRESS__)
#define CAPPED "ASAN_OPTIONS=$ASAN_OPTIONS:max_allocation_size_mb=96 "
#else
#define CAPPED "ulimit -v 131072; "
#endif

static void expect_refusal(const char *command, const char *code)
{
    EXITS(1, CAPPED "re2dbake %s --threads 1", command);
    HAS(err, re2d_format(&pool, "error[%s]", code));
}

static void save_png_header(const char *path, uint32_t side)
{
    const re2d_bytes sound = load(SOURCE_ROOT "/fixtures/starter/textures/bricks.png");
    uint8_t *bytes = re2d_copy(&pool, sound.at, sound.size);
    re2d_store_u32(bytes + 16, __builtin_bswap32(side));
    re2d_store_u32(bytes + 20, __builtin_bswap32(side));
    re2d_store_u32(bytes + 29, __builtin_bswap32(re2d_crc32(0, (re2d_bytes){bytes + 12, 17})));
    save_bytes(path, bytes, sound.size);
}

/* One strip of 16-bit samples, which would start at the file's end. */
static void save_tiff_header(const char *path, uint32_t side, uint32_t compression)
{
    const uint32_t tags[][2] = {{256, side}, {257, side}, {258, 16},   {259, compression}, {262, 1},
                                {273, 122},  {277, 1},    {278, side}, {279, 16}};
    re2d_buffer file = {.pool = &pool};
    re2d_put(&file, "II*\0\x08\0\0\0\x09\0", 10);
    for (int32_t i = 0; i < RE2D_COUNT(tags); i++) {
        re2d_put_u32(&file, tags[i][0] | 4U << 16);
        re2d_put_u32(&file, 1);
        re2d_put_u32(&file, tags[i][1]);
    }
    re2d_put(&file, (const uint8_t[20]){0}, 20);
    save_bytes(path, file.at, file.size);
}

Test(bad_files, image_headers_are_not_believed)
{
    save_png_header("a.png", 16000);
    expect_refusal("info a.png", "IMAGE_CORRUPT");
    expect_refusal("compare a.png a.png", "IMAGE_CORRUPT");
    save_png_header("a.png", 100000);
    expect_refusal("bake a.png", "LIMIT");
    save("a.pgm", "P5 16000 16000 65535\nabcd");
    expect_refusal("bake a.pgm", "HEIGHTMAP");
    save("a.asc", "ncols 16000\nnrows 16000\n1 2 3\n");
    expect_refusal("bake a.asc", "HEIGHTMAP");
    save("a.asc", "ncols 2000000000\nnrows 2000000000\n1 2 3\n");
    expect_refusal("bake a.asc", "LIMIT");
    save("a.raw", "abcd");
    expect_refusal("bake a.raw --raw-size 16000x16000 --raw-type f32", "HEIGHTMAP");
    for (uint32_t compression = 1; compression <= 8; compression += 7) {
        save_tiff_header("a.tif", 16000, compression);
        expect_refusal("bake a.tif", "HEIGHTMAP");
    }
}

Test(bad_files, json_has_limits_of_depth_count_and_size)
{
    OK("{ printf '{\"cells\":'; head -c 1000000 /dev/zero | tr '\\0' '['; } >deep.re2dmap");
    expect_refusal("bake deep.re2dmap", "JSON_PARSE");
    HAS(err, "deep.re2dmap:1:");
    OK("{ printf '{\"version\":1,\"walls\":['; yes '{},' | head -65536; echo '{}]}'; } "
       ">many.re2dmap");
    expect_refusal("bake many.re2dmap", "LIMIT");
    OK("truncate -s 2G huge.png && echo '{\"a' >huge.json && truncate -s 300M huge.json");
    expect_refusal("info huge.png", "LIMIT");
    expect_refusal("info huge.json", "LIMIT");
}

Test(bad_files, a_small_map_cannot_ask_for_a_huge_world)
{
    re2d_buffer map = {.pool = &pool};
    re2d_put_text(&map, "{\"version\": 1, \"stairs\": [");
    for (int32_t i = 0; i < 5000; i++)
        re2d_put_format(&map,
                        "{\"id\": \"s%d\", \"rect\": [0, %d, 256, 8], \"steps\": 256, \"base\": 0, "
                        "\"rise\": 1, \"top\": 999},",
                        i, 10 * i);
    save("stairs.re2dmap", re2d_format(&pool, "%s]}", re2d_buffer_text(&map)));
    expect_refusal("bake stairs.re2dmap", "LIMIT");
}

Test(bad_files, counts_in_a_bake_are_not_believed)
{
    uint8_t payload[64] = {0};
    re2d_buffer hex = {.pool = &pool};
    const char *sound = load_text(SOURCE_ROOT "/fixtures/released/wire-2.re2dworld");
    const char *data = strstr(sound, "\"data\":\"") + 8;
    for (size_t i = 0; i < sizeof payload; i++) {
        /* After the magic and the version, every word is the engine's limit. */
        payload[i] =
            i < 8 ? (uint8_t)strtol(re2d_text_n(&pool, data + 2 * i, 2), NULL, 16) : i % 4 == 2;
        re2d_put_format(&hex, "%02x", payload[i]);
    }
    save("a.re2dworld", re2d_format(&pool,
                                    "{\"version\":1,\"baked\":{\"version\":2,\"encoding\":\"le32-"
                                    "hex\",\"checksum\":\"%016lx\",\"data\":\"%s\"}}",
                                    (unsigned long)re2d_checksum(payload, sizeof payload),
                                    re2d_buffer_text(&hex)));
    expect_refusal("check a.re2dworld", "BAKE_CORRUPT");
    LACKS(err, "checksum does not");
    OK("cp -r $SOURCE/fixtures/released/{island,state} . && sed -i 's/64, 64/8192, 8192/' "
       "island/landscape.json state/state.json");
    expect_refusal("check island", "LAND_CORRUPT");
    expect_refusal("landscape publish state -o out", "LAND_CORRUPT");
}

#if !defined(__SANITIZE_ADDRESS__)
Test(bad_files, sound_work_that_is_too_large_says_that_memory_ran_out)
{
    EXITS(3, CAPPED
          "re2dbake bake $DEMO/island.png --size 8192x8192 --max-size 8192 --threads 1 -o isle");
    HAS(err, "OUT_OF_MEMORY");
}
#endif

Test(bad_files, json_from_chats_and_scripts_is_refused_by_its_cause)
{
    const char *const cases[][2] = {{"```json\n{'version': 1}\n```", "Markdown fence"},
                                    {"{'version': 1, 'meta': NaN}", "no NaN or Infinity"},
                                    {"{'version': 1, 'meta': Infinity}", "no NaN or Infinity"},
                                    {"{'version': '1', 'cells': []}", "without quotes"},
                                    {"{'version': '2', 'rooms': []}", "without quotes"}};
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save("m.re2dmap", quoted(cases[i][0]));
        EXITS(1, "re2dbake check m.re2dmap");
        HAS(err, cases[i][1]);
    }
}

Test(bad_files, overlong_numbers_are_refused)
{
    const char *digits = "1111111111111111111111111111111111111111111111111111111111111111111111";
    save("a.asc", re2d_format(&pool, "ncols 1\nnrows 1\n%s\n", digits));
    expect_refusal("info a.asc", "HEIGHTMAP");
    EXITS(2, "re2dbake info $DEMO/island.png --probe %s,1", digits);
}
