/* What `bake` does to the files that are in its way. */
#include "tests/support/support.h"

SCRATCH_SUITE(saving);

Test(saving, a_nested_baked_member_does_not_make_a_file_a_bake)
{
    const char *const works[] = {"{'editor':{'grid':8,'baked':{'version':3}},'cells':[]}",
                                 "{'note':'\\'}','editor':{'a':1,'baked':{'version':3}}}",
                                 "{/* ,'baked':{'version':3} */'cells':[]}"};
    save("m.re2dmap", sound_map());
    for (int32_t i = 0; i < RE2D_COUNT(works); i++) {
        save("work.json", quoted(works[i]));
        EXITS(1, "re2dbake bake m.re2dmap -o work.json");
        HAS(err, "OVERWRITE");
        cr_assert_str_eq(load_text("work.json"), quoted(works[i]));
    }
    OK("re2dbake bake m.re2dmap && re2dbake bake m.re2dmap");
}

Test(saving, a_bake_without_tables_removes_the_earlier_ones)
{
    save("m.re2dmap", sound_map());
    OK("re2dbake bake m.re2dmap && test -f m.re2dlight");
    save("m.re2dmap", replaced(sound_map(), "\"radius\": ", "\"radius\": 1"));
    OK("re2dbake bake m.re2dmap --no-tables && test ! -e m.re2dlight");
    OK("re2dbake check m.re2dworld --strict");
    save("m.re2dlight", "somebody's notes");
    OK("re2dbake bake m.re2dmap --no-tables");
    cr_assert_str_eq(load_text("m.re2dlight"), "somebody's notes");
}
