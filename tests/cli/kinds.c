/* An input is taken for what it is, and a flag is judged under its own name. */
#include "tests/support/support.h"

SCRATCH_SUITE(kinds);

/* 47 is '/', so these begin as a JSON comment does, in UTF-8 and in UTF-16. */
Test(kinds, a_raw_heightmap_is_never_taken_for_json)
{
    uint8_t bytes[2 * 32 * 32];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = i % 2 ? 47 : 0;
    save_bytes("wide.r16", bytes, sizeof bytes);
    OK("re2dbake info wide.r16 --raw-size 32x32 --raw-type u16 --byte-order big --json");
    cr_assert_eq(result("max"), 47);
    memset(bytes, 47, sizeof bytes);
    save_bytes("narrow.r8", bytes, sizeof bytes / 2);
    save_bytes("nameless", bytes, sizeof bytes / 2);
    OK("re2dbake info narrow.r8 --raw-size 32x32 --json");
    cr_assert_eq(result("max"), 47);
    OK("re2dbake info nameless --raw-size 32x32 --raw-type u8 --json");
    cr_assert_eq(result("max"), 47);
}

Test(kinds, a_map_may_have_the_games_own_landscape_heightmap_and_include)
{
    OK("sed 's/\"version\"/\"landscape\": \"forest\", \"heightmap\": \"h\", \"include\": \"i\", "
       "&/' "
       "$SOURCE/fixtures/two-rooms.re2dmap | tee map.json >map.re2dmap && grep -c forest map.json");
    for (int32_t i = 0; i < 2; i++) {
        OK("re2dbake bake map.%s -o map.re2dworld", i ? "json" : "re2dmap");
        HAS(out, "checksum b7da025d31be4caa");
    }
}

Test(kinds, a_wrong_flag_is_named_even_where_it_is_not_used)
{
    OK("cp $SOURCE/fixtures/starter/islands/isle.png .");
    EXITS(2, "re2dbake check isle.png --sun-size 999");
    HAS(err, "--sun-size takes DEGREES, a number from 0 to 90, not \"999\"");
    EXITS(2, "re2dbake check isle.png --peak abc");
    HAS(err, "--peak takes STEPS");
    OK("re2dbake render isle.png -o a.png --size 16x16 --fov 900");
    HAS(err, "--fov is ignored");
    HAS(err, "from 1 to 179, not \"900\"");
}
