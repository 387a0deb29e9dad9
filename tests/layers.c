/* Includes keep to the layers, and the check notices each way of breaking them. */
#include "tests/support/support.h"

SCRATCH_SUITE(layers);

Test(layers, no_include_goes_against_them)
{
    OK("$SOURCE/tools/layers.sh");
}

Test(layers, a_planted_include_is_found)
{
    static const char *const cases[][2] = {{"src/base/a.c", "\"world/world.h\""},
                                           {"src/world/a.c", "\"landscape/land.h\""},
                                           {"src/render/a.c", "\"formats/bytes.h\""},
                                           {"formats/a.c", "\"lib/files.h\""},
                                           {"lib/a.c", "\"cli/run.h\""},
                                           {"src/world/a.c", "\"../../cli/run.h\""},
                                           {"src/compile/a.c", "<cjson/cJSON.h>"},
                                           {"cli/a.c", "<unistd.h>"},
                                           {"src/new/a.c", "<stdio.h>"}};
    OK("mkdir -p include cli lib formats src/{base,world,landscape,render,compile,new} && touch "
       "src/world/world.h src/landscape/land.h formats/bytes.h lib/files.h cli/run.h");
    save("cli/sound.c", "#include \"world/world.h\"\n");
    OK("$SOURCE/tools/layers.sh .");
    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        save(cases[i][0], re2d_format(&pool, "#include %s\n", cases[i][1]));
        cr_assert_neq(sh("$SOURCE/tools/layers.sh ."), 0, "%s passes", cases[i][1]);
        HAS(err, re2d_format(&pool, "%s:1: error", cases[i][0]));
        OK("rm %s", cases[i][0]);
    }
}
