/* Selectors and their patterns. */
#include "base/pattern.h"
#include "scene/selector.h"
#include "tests/scene/drawing.h"
#include "tests/support/random_map.h"

#include <fnmatch.h>

SCRATCH_SUITE(selectors);

static const char *random_text(dice *d, const char *const *pieces, int32_t most)
{
    const char *text = "";
    for (int32_t left = (int32_t)roll(d, 0, most + 1); left > 0; left--)
        text = re2d_format(&pool, "%s%s", text, pieces[(int)roll(d, 0, re2d_word_count(pieces))]);
    return text;
}

Test(selectors, patterns_match_as_the_shell_does)
{
    const char *const *items =
        RE2D_WORDS("a", "b", "1", "-", "]", "/", ".", "*", "*", "?", "[ab]", "[!a]", "[^1]",
                   "[a-c1]", "[]a]", "[a-]", "[[:digit:]b]", "\\*", "\\[", "[\\]]");
    const char *const *letters = RE2D_WORDS("a", "a", "b", "1", "-", "]", "[", "/", ".", "*");
    dice d = {7, 0};
    int32_t matches = 0;
    for (int32_t i = 0; i < 40000; i++) {
        const char *pattern = random_text(&d, items, 4);
        const char *text = random_text(&d, letters, 4);
        const bool expected = fnmatch(pattern, text, 0) == 0;
        if (re2d_matches(pattern, text) != expected)
            cr_assert_fail("\"%s\" on \"%s\"", pattern, text);
        matches += expected;
    }
    cr_assert_gt(matches, 2000);
    cr_assert(re2d_matches("a[b*", "a[bc") && !re2d_matches("a\\", "a\\"));
}

static void expect_chosen(const char *selector, const char *surfaces)
{
    re2d_scene_file *file = two_rooms_with(re2d_format(&pool,
                                                       "'materials': {'m': {'albedo': '" SOURCE_ROOT
                                                       "/fixtures/starter/textures/bricks.png'}},"
                                                       "'surfaces': [{%s, 'material': 'm'}]",
                                                       selector));
    const char *chosen = "";
    for (int32_t i = 0; i < re2d_surface_count(file->scene.world); i++)
        if (file->scene.styles[i].material)
            chosen = re2d_format(&pool, "%s%s%d", chosen, *chosen ? " " : "", i);
    cr_expect_str_eq(chosen, surfaces, "%s gives %s", selector, chosen);
    re2d_scene_file_free(file);
}

Test(selectors, each_member_narrows_what_the_others_find)
{
    expect_chosen("'id': 'jamb.*'", "4 5");
    expect_chosen("'id': ['l*', 'left', 0, '*t']", "0 2 3 6 8 9 10 11");
    expect_chosen("'id': 'door'", "7");
    expect_chosen("'id': '*', 'tag': 'out?r', 'color': '#aa8866'", "0");
    expect_chosen("'cell': 'east', 'kind': 'ceiling'", "11");
    expect_chosen("'kind': ['closure', 'floor']", "7 8 10");
    expect_chosen("'box': [90, 20, 20, 60]", "6 7");
    expect_chosen("'box': [0, 0, 100, 100, 50, 100]", "6 9");
}

Test(selectors, a_sprites_image_is_decoded_once)
{
    const char *sprite = "{'texture': '" SOURCE_ROOT "/fixtures/starter/textures/bricks.png', "
                         "'x': 50, 'y': 50}";
    re2d_scene_file *file =
        two_rooms_with(re2d_format(&pool, "'sprites': [%s, %s]", sprite, sprite));
    cr_assert_not_null(file->scene.sprites.at[0].image.pixels);
    cr_assert_eq(file->scene.sprites.at[0].image.pixels, file->scene.sprites.at[1].image.pixels);
    re2d_scene_file_free(file);
}
