/* The library bakes, saves, loads and draws the command's landscapes. */
#include "tests/library/support.h"

LIBRARY_SUITE(library_landscapes);

static re2db_landscape *open_landscape(re2db_source source)
{
    re2db_landscape *landscape = NULL;
    WORKS(re2db_landscape_open(context, source, &landscape));
    return landscape;
}

Test(library_landscapes, a_recipe_saves_as_the_command_bakes_it)
{
    OK("re2dbake bake " PINNED "/isle.json -o command");
    re2db_landscape *baked = open_landscape(re2db_file(PINNED "/isle.json"));
    WORKS(re2db_landscape_save(baked, "library"));
    OK("diff -r command library");
    OK("mkdir work && echo precious >work/notes.txt");
    GIVES(RE2DB_BAD_INPUT, re2db_landscape_save(baked, "work"));
    OK("test -s work/notes.txt");

    re2db_landscape *loaded = open_landscape(re2db_file("command"));
    const re2dl_lattice lattice = re2db_landscape_lattice(loaded);
    re2dl_vertex vertex;
    const int32_t x = lattice.columns / 2, y = lattice.rows / 2;
    cr_assert(re2db_landscape_vertex(loaded, x, y, &vertex));
    OK("re2dbake query command vertex %d %d", x, y);
    cr_assert_gt(re2dl_height(&vertex), 0);
    cr_assert_eq(re2dl_height(&vertex), result("height"));
    cr_assert_not(re2db_landscape_vertex(loaded, -1, y, &vertex));
    GIVES(RE2DB_BAD_ARGUMENT, re2db_landscape_save(loaded, "again"));
    re2db_landscape_free(baked);
    re2db_landscape_free(loaded);
}

Test(library_landscapes, a_heightmap_in_memory_draws_as_the_command_draws_it)
{
    const re2d_bytes png = load(PINNED "/isle.png");
    re2db_landscape *landscape = open_landscape(re2db_memory("none.png", png.at, png.size));
    const re2d_image image = re2d_image_new(&pool, 120, 80);
    const re2db_image target = image_of(&image);
    re2db_landscape_shot shot = re2db_landscape_shot_default();
    WORKS(re2db_landscape_draw(landscape, &shot, &target));
    OK("re2dbake render " PINNED "/isle.png --size 120x80 -o a.png");
    expect_png(&image, "a.png");
    shot.center = (re2dl_point){90, 60};
    shot.zoom = 0.25;
    WORKS(re2db_landscape_draw(landscape, &shot, &target));
    OK("re2dbake render " PINNED "/isle.png --size 120x80 --center 90,60 --zoom 0.25 -o a.png");
    expect_png(&image, "a.png");
    shot.zoom = -1;
    GIVES(RE2DB_BAD_ARGUMENT, re2db_landscape_draw(landscape, &shot, &target));
    re2db_landscape_free(landscape);
}

Test(library_landscapes, another_kind_of_file_is_named)
{
    re2db_landscape *landscape = NULL;
    re2db_world *world = NULL;
    GIVES(RE2DB_BAD_INPUT,
          re2db_landscape_open(context, re2db_file(PINNED "/hall.re2dmap"), &landscape));
    HAS(said().message, "a world");
    GIVES(RE2DB_BAD_INPUT,
          re2db_world_open(context, re2db_file(PINNED "/isle.json"), NULL, &world));
    HAS(said().message, "a recipe");
    cr_assert(!landscape && !world);
}
