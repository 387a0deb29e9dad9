/* Facts that are stated twice, each held to its twin. */
#include "light/equations.h"
#include "render/explain.h"
#include "render/land/view.h"
#include "render/patch.h"
#include "tests/scene/drawing.h"

#include <stdlib.h>

SCRATCH_SUITE(twins);

static uint32_t by_the_equations(const re2d_scene *scene, const re2d_shot *shot,
                                 const re2d_explanation *e)
{
    const re2d_world *world = scene->world;
    const re2d_face face = re2d_surface_face(world, e->surface);
    const float side = re2d_shaded_side(world, e->surface, &face, re2d_vec_of(shot->camera.at));
    const re2d_vec normal = re2d_scale(face.normal, side);
    float lamplight[3];
    re2d_lamplight(world, e->span, e->point, normal, lamplight);
    return re2d_lit_color(&world->lighting, &world->spans.at[e->span].ambient,
                          re2d_surface_color(world, e->surface), normal, e->depth, lamplight);
}

Test(twins, every_pixel_of_both_kernels_follows_the_light_equations)
{
    re2d_scene_file *file = two_rooms_with(
        "'lighting': {'dynamic': true, 'distanceScale': 0.004, 'orientationStrength': 0.3},"
        "'spans': [{'id': '*', 'lighting': {'level': 0.3, 'color': '#c0e0ff'}},"
        "          {'id': 'east', 'fog': {'density': 0.01, 'start': 90, 'color': '#402060'}}],"
        "'lights': [{'x': 70, 'y': 20, 'h': 30, 'radius': 70, 'color': '#ff8040'}]");
    re2d_shot shot = shot_from(12, 57, 41, -13);
    shot.width = 48;
    shot.height = 32;
    for (int32_t i = 0; i < 2 * shot.width * shot.height; i++) {
        shot.portable = i % 2;
        const re2d_explanation e =
            re2d_explain_pixel(&pool, &file->scene, &shot, i / 2 % shot.width, i / 2 / shot.width);
        cr_assert(e.surface >= 0 && e.span >= 0);
        const uint32_t expected = by_the_equations(&file->scene, &shot, &e);
        for (int32_t c = 0; c < 3; c++)
            if (abs(re2d_channel(expected, c) - re2d_channel(e.color, c)) > 1)
                cr_assert_fail("pixel %d: %08x for %08x", i / 2, e.color, expected);
    }
    re2d_scene_file_free(file);
}

Test(twins, the_shaders_constants_are_those_of_the_code)
{
    // clang-format off
#define TWIN(name) {#name, RE2D_##name}

    // clang-format on
    static const struct {
        const char *name;
        double value;
    } twins[] = {TWIN(BLEND_OPAQUE),   TWIN(BLEND_MASKED), TWIN(BLEND_TRANSLUCENT),
                 TWIN(BLEND_ADDITIVE), TWIN(SOLID_ALPHA),  TWIN(SPAN_LAMPS),
                 TWIN(MAX_DECALS),     TWIN(SHADOW_FIRST), TWIN(SHADOW_LAST),
                 TWIN(FAR_PLANE),      TWIN(CONTACT_FADE), TWIN(CONTACT_GREY),
                 TWIN(CONTACT_BLUE)};

    const char *text = load_text(SOURCE_ROOT "/shaders/constants.glsl");
    for (int32_t i = 0; i < RE2D_COUNT(twins); i++) {
        const char *start = re2d_format(&pool, " %s = ", twins[i].name);
        HAS(text, start);
        cr_expect_eq(strtod(strstr(text, start) + strlen(start), NULL), twins[i].value, "%s",
                     start);
    }
    OK("grep -c ^const $SOURCE/shaders/constants.glsl");
    cr_assert_eq(strtol(out, NULL, 10), RE2D_COUNT(twins));
}

/* The numbers that follow `start` in a file of the checkout. */
static void read_numbers(const char *path, const char *start, int32_t count, double *numbers)
{
    const char *text = load_text(re2d_format(&pool, "%s/%s", SOURCE_ROOT, path));
    HAS(text, start);
    const char *rest = strstr(text, start) + strlen(start);
    for (int32_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(rest + strcspn(rest, "-0123456789"), &end);
        rest = end;
    }
}

Test(twins, the_landscape_shaders_have_the_lattice_of_the_header)
{
    static const struct {
        const char *start;
        double value;
    } twins[] = {{" EDGE =", RE2DL_EDGE},
                 {" ROW =", RE2DL_ROW},
                 {" SCREEN_ROW =", RE2DL_SCREEN_ROW},
                 {" SEA_BOTTOM =", RE2DL_SEA_BOTTOM},
                 {" HEADER =", RE2DL_ARRAY_HEADER}};

    for (int32_t i = 0; i < RE2D_COUNT(twins); i++) {
        double value = 0;
        read_numbers("shaders/land_tables.glsl", twins[i].start, 1, &value);
        cr_expect_eq((float)value, (float)twins[i].value, "%s", twins[i].start);
    }
}

Test(twins, the_shaders_have_the_numbers_that_are_private_to_a_file_of_c)
{
    enum {
        MOST_NUMBERS = 3
    };

    static const struct {
        int32_t count;
        const char *shader[2];
        const char *code[2];
    } twins[] = {
        {3, {"land.frag", "SHALLOW = vec3"}, {"src/render/land/shade.c", "shallow_water ="}},
        {3, {"land.frag", "DEEP = vec3"}, {"src/render/land/shade.c", "deep_water ="}},
        {1, {"land.frag", "CLEAR_DEPTH ="}, {"src/render/land/shade.c", ".height > -"}},
        {3, {"land_tables.glsl", "sun * vec3"}, {"src/render/land/rgba.h", "sun * (vfloat)"}},
        {3, {"land_tables.glsl", "sky * vec3"}, {"src/render/land/rgba.h", "sky * (vfloat)"}},
        {1, {"decorator.vert", "FOOTING ="}, {"src/render/land/decorators.c", "define FOOTING"}},
        {1, {"world_solid.comp", "local_size_x ="}, {"lib/gpu/driver.h", "RE2D_GROUP_SIDE ="}},
        {1, {"world_solid.comp", "local_size_y ="}, {"lib/gpu/driver.h", "RE2D_GROUP_SIDE ="}}};

    for (int32_t i = 0; i < RE2D_COUNT(twins); i++) {
        double in_shader[MOST_NUMBERS];
        double in_code[MOST_NUMBERS];
        read_numbers(re2d_format(&pool, "shaders/%s", twins[i].shader[0]), twins[i].shader[1],
                     twins[i].count, in_shader);
        read_numbers(twins[i].code[0], twins[i].code[1], twins[i].count, in_code);
        for (int32_t k = 0; k < twins[i].count; k++)
            cr_expect_eq(in_shader[k], in_code[k], "%s", twins[i].shader[1]);
    }
}

static void expect_listed(const char *const *names, const char *path)
{
    const char *text = load_text(path);
    for (; *names; names++)
        HAS(text, re2d_format(&pool, re2d_ends_with(path, ".md") ? "`%s`" : "\"%s\"", *names));
}

Test(twins, the_schema_and_the_manual_know_every_view)
{
    cr_assert_eq(re2d_word_count(re2d_view_names), RE2D_VIEW_LIGHTING + 1);
    expect_listed(re2d_view_names, SOURCE_ROOT "/formats/schema/scene.json");
    expect_listed(re2d_view_names, SOURCE_ROOT "/docs/scenes.md");
    expect_listed(re2d_land_view_names, SOURCE_ROOT "/formats/schema/scene.json");
    expect_listed(re2d_land_view_names, SOURCE_ROOT "/docs/landscapes.md");
}
