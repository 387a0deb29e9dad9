/* Baked light through the library is the command's. */
#include "tests/library/support.h"

LIBRARY_SUITE(library_light);

static re2db_world *open_yard(const char *path, re2db_light light)
{
    re2db_world *world = NULL;
    WORKS(re2db_world_open(context, re2db_file(path), &(re2db_world_options){.light = light},
                           &world));
    return world;
}

static void copy_yard(void)
{
    OK("cp $SOURCE/tests/level/yard/* $DEMO/textures/*.png .");
}

Test(library_light, each_choice_of_light_draws_as_the_command_does)
{
    static const char *const twins[] = {"yard.json", "draft.json", "unlit.json"};
    copy_yard();
    save("draft.json",
         replaced(load_text("yard.json"), "\"unbaked\"", "\"quality\": \"draft\", \"unbaked\""));
    save("unlit.json", quoted("{'include': 'yard.json', 'bakedLight': null}"));
    for (re2db_light light = RE2DB_LIGHT_AS_WRITTEN; light <= RE2DB_LIGHT_NONE; light++) {
        re2db_world *world = open_yard("yard.json", light);
        const re2d_image image = draw_world(world, 160, 100);
        OK("re2dbake render %s -o a.png", twins[light]);
        expect_png(&image, "a.png");
        cr_assert(re2db_world_bakes_light(world));
        re2db_world_free(world);
    }
}

Test(library_light, a_scene_and_its_level_answer_as_the_query_does)
{
    const re2db_point floor = {50, 40, 0};
    const re2db_point up = {0, 0, 1};
    float light[3];
    bool found = false;
    copy_yard();
    OK("re2dbake bake -q yard.json -o out && re2dbake query out bakedLightAt 50 40 0 0 0 1");
    for (const char *const *path = RE2D_WORDS("yard.json", "out"); *path; path++) {
        re2db_world *world = open_yard(*path, RE2DB_LIGHT_AS_WRITTEN);
        WORKS(re2db_baked_light_at(world, floor, &up, light, &found));
        cr_assert(found && light[1] == (float)result("g"));
        WORKS(re2db_baked_light_at(world, (re2db_point){50, 40, 20}, NULL, light, &found));
        cr_assert(found && light[1] > 0);
        WORKS(re2db_baked_light_at(world, (re2db_point){-50, 40, 20}, NULL, light, &found));
        cr_assert(!found && light[1] == 0);
        GIVES(RE2DB_BAD_ARGUMENT,
              re2db_baked_light_at(world, floor, &(re2db_point){0, 0, 0}, light, &found));
        re2db_world_free(world);
    }
    re2db_world *unlit = open_yard("yard.re2dmap", RE2DB_LIGHT_AS_WRITTEN);
    cr_assert(!re2db_world_bakes_light(unlit));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_baked_light_at(unlit, floor, NULL, light, &found));
    re2db_world_free(unlit);
}

static bool count_down(void *left, const char *stage, float done)
{
    cr_assert(stage && done >= 0 && done <= 1);
    return (*(int32_t *)left)-- > 0;
}

Test(library_light, a_bake_can_be_cancelled_at_any_stage)
{
    int32_t left = INT32_MAX;
    copy_yard();
    use_options((re2db_context_options){.progress = count_down, .user = &left, .threads = 1});
    re2db_world_free(open_yard("yard.json", RE2DB_LIGHT_DRAFT));
    const int32_t calls = INT32_MAX - left;
    cr_assert_gt(calls, 8);
    for (int32_t part = 0; part < 8; part++) {
        re2db_world *world = NULL;
        left = part * (calls - 1) / 7;
        GIVES(RE2DB_CANCELLED,
              re2db_world_open(context, re2db_file("yard.json"),
                               &(re2db_world_options){.light = RE2DB_LIGHT_DRAFT}, &world));
        cr_assert_null(world);
    }
}
