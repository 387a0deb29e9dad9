/* fixtures/released holds files as releases wrote and read them. They are never made again. */
#include "tests/support/support.h"

static void set_up(void)
{
    enter_scratch();
    OK("cp -r $SOURCE/fixtures/released/* .");
}

TestSuite(old_files, .init = set_up, .fini = leave_scratch);

Test(old_files, every_wire_version_opens_with_its_tables)
{
    for (int32_t version = 1; version <= 6; version++) {
        OK("re2dbake check --strict --json wire-%d.re2dworld", version);
        cr_assert_eq(result("wireVersion"), version);
        OK("re2dbake info --json wire-%d.re2dworld", version);
        cr_assert_str_eq(cJSON_GetStringValue(at(parse(out), "tables/state")), "valid");
    }
}

Test(old_files, a_scene_draws_the_same_from_the_old_bake_and_the_old_source)
{
    OK("re2dbake render --strict scene.json -o now.png && re2dbake compare scene.png now.png");
    OK("re2dbake bake --strict rooms.re2dmap -o wire-2.re2dworld && re2dbake render scene.json -o "
       "now.png && re2dbake compare scene.png now.png");
    OK("re2dbake build --strict");
    HAS(out, "3 built");
}

Test(old_files, a_level_opens_with_its_light)
{
    OK("re2dbake check --strict lit.level && re2dbake render --strict lit.level -o now.png && "
       "re2dbake compare lit.png now.png");
    OK("re2dbake query lit.level bakedLightAt 150 40 0 0 0 1");
    cr_assert_float_eq(result("g"), 0.91444975, 1e-6);
    OK("re2dbake bake --strict lit.json -o lit.level");
}

Test(old_files, a_played_state_opens_whole)
{
    OK("for folder in island state public; do re2dbake check --strict $folder && re2dbake render "
       "$folder --size 64x64 -o a.png || exit; done");
    OK("re2dbake landscape publish state -o now && for words in const state; do cmp "
       "{public,now}/client/client.$words.landscape.binary || exit; done");
    EXITS(1, "cmp {island,now}/client/client.state.landscape.binary");
    OK("re2dbake landscape migrate state island island -o moved && cmp "
       "{state,moved}/server.state.landscape.binary");
    OK("re2dbake landscape edit state patch.json && re2dbake check state");
}
