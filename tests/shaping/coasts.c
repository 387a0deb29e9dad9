/* Where the sea is and how land meets it, and that old ground stays. */
#include "tests/shaping/island.h"

ISLAND_SUITE(coasts);

/* Saves a 96 x 96 grid, with heights by the distance from its middle. */
static void save_round_grid(const char *path, double (*height_at_radius)(double))
{
    re2d_buffer text = {.pool = &pool};
    re2d_put_text(&text, "ncols 96\nnrows 96\nNODATA_value -1\n");
    for (int32_t y = 0; y < 96; y++)
        for (int32_t x = 0; x < 96; x++)
            re2d_put_text(&text,
                          re2d_format(&pool, "%.0f ", height_at_radius(hypot(x - 47.5, y - 47.5))));
    save(path, re2d_buffer_text(&text));
}

/* Hills down to a coast at 151, a wide shelf, then a slope that is cut off at 100. */
static double island_on_a_shelf(double radius)
{
    if (radius < 25)
        return 151 + (25 - radius) * 8;
    return radius < 50 ? 151 - (radius - 25) / 3 : RE2D_MAX(141 - (radius - 50) * 14, 100);
}

static double watershed(double radius)
{
    return radius < 38 ? 1000 + radius * radius : -1;
}

Test(coasts, a_sea_floor_is_not_taken_for_land_in_silence)
{
    save_round_grid("shelf.asc", island_on_a_shelf);
    expect_code("'heightmap': 'shelf.asc'", 1, "warning", "SEA_LEVEL_DOUBTFUL");
    HAS(out, "try --sea-level ");
    OK("re2dbake check shelf.asc --players 2 --json");
    cr_assert_float_eq(result("settings/seaLevel"), 151, 1.5);
    OK("re2dbake check shelf.asc --sea-level 100 --strict && re2dbake check cone.png --strict");
}

Test(coasts, those_of_iceland_and_britain_are_suggested)
{
    for (const char *const *name = RE2D_WORDS("iceland_500x289_g8.png", "britain_300x246_g8.png");
         *name; name++) {
        OK("re2dbake check %s --size 128x128",
           corpus(re2d_format(&pool, "data/heightmaps/%s", *name)));
        HAS(err, "--sea-level ");
        cr_assert_float_eq(strtod(strstr(err, "--sea-level ") + 12, NULL), 51, 1.5);
    }
}

Test(coasts, high_ground_along_nodata_is_no_wall)
{
    save_round_grid("watershed.asc", watershed);
    const re2d_land *land =
        bake_recipe("'heightmap': 'watershed.asc', 'seaLevel': 500, 'peak': 40");
    const uint8_t *to_water = re2d_shore_distance(&pool, land, true);
    int32_t highest = 0;
    for (size_t i = 0; i < land->count; i++)
        highest = to_water[i] == 2 ? RE2D_MAX(highest, land->level[i] - RE2D_SEA_LEVEL) : highest;
    cr_assert(highest > 0 && highest <= 6, "%d", highest);
}

Test(coasts, a_fitted_picture_has_room_for_shelf_and_clearance)
{
    const char *cone = "'heightmap': {'file': 'cone.png', 'crop': [20, 20, 88, 88]}, 'size': [128, "
                       "128], 'seaLevel': 0";
    expect_code(cone, 0, "info", "COAST_CRAMPED");
    const re2d_land *land = bake_recipe(re2d_format(&pool, "%s, 'edge': 'fit'", cone));
    const uint8_t *to_land = re2d_shore_distance(&pool, land, false);
    for (size_t i = 0; i < land->count; i++)
        cr_assert(!land->transit[i] || to_land[i] > land->settings.clearance);
    cr_assert_gt(re2d_count_land(land).land, 2000);
    expect_code("'heightmap': 'cone.png', 'size': [48, 64], 'edge': 'fit'", 1, "error",
                "LAND_SIZE");
}

/* Counts the vertices that differ further than six steps from any whose height does. */
static int32_t changes_far_away(const char *members)
{
    const re2d_land *one = bake_recipe(
        re2d_format(&pool, "'heightmap': 'export_v1.png', 'seaLevel': 4000, %s", members));
    const re2d_land *two = bake_recipe(
        re2d_format(&pool, "'heightmap': 'export_v2.png', 'seaLevel': 4000, %s", members));
    uint8_t *distance = RE2D_NEW(&pool, uint8_t, one->count);
    for (size_t i = 0; i < one->count; i++)
        distance[i] = one->level[i] == two->level[i] ? 255 : 0;
    re2d_spread_distance(&one->lattice, distance);
    int32_t changes = 0;
    for (size_t i = 0; i < one->count; i++)
        changes += distance[i] > 6 &&
                   (one->ground[i] != two->ground[i] || one->decorator[i] != two->decorator[i] ||
                    one->modifiers[i] != two->modifiers[i]);
    return changes;
}

Test(coasts, a_new_peak_leaves_old_ground_as_it_was)
{
    cr_assert_eq(changes_far_away("'unitsPerStep': 500"), 0);
    cr_assert_eq(changes_far_away("'unitsPerStep': 200, 'dressPeak': 90"), 0);
    expect_code("'heightmap': 'export_v1.png', 'seaLevel': 4000, 'unitsPerStep': 200", 0, "info",
                "DRESSING_UNPINNED");
}

Test(coasts, an_export_bakes_back_to_the_very_heights_and_ground)
{
    const re2d_land *first =
        bake_recipe("'heightmap': 'isle.png', 'seaLevel': '20%', 'peak': 120, 'edits': [{'circle': "
                    "[88, 64, 5], 'flatten': -2}]");
    OK("re2dbake bake r.json -o l && re2dbake landscape export l -o e && re2dbake bake "
       "e/recipe.json -o back --strict");
    const uint8_t *records =
        load("back/server/server.const.landscape.binary").at + RE2DL_ARRAY_HEADER;
    for (size_t i = 0; i < first->count; i++) {
        const re2dl_vertex back = re2dl_read_record(records + RE2DL_SERVER_RECORD * i);
        if (back.base != re2d_vertex_at(first, i).base ||
            back.type != re2d_vertex_at(first, i).type)
            cr_assert_fail("vertex %zu", i);
    }
}

/* The most that the mean green of two bands of four columns differs. */
static double banding_of(const char *path)
{
    const re2d_image image = load_png(path);
    double least = INFINITY;
    double most = 0;
    for (int32_t left = 0; left + 4 <= image.width; left += 4) {
        double mean = 0;
        for (int32_t i = 0; i < 4 * image.height; i++)
            mean +=
                re2d_channel(*re2d_pixel(&image, left + i % 4, i / 4), 1) / (4.0 * image.height);
        least = RE2D_MIN(least, mean);
        most = RE2D_MAX(most, mean);
    }
    return most - least;
}

Test(coasts, from_afar_the_sea_has_no_seams_and_the_ground_no_grid)
{
    save_recipe(BARE_CONE
                ", 'ground': [{'type': 'dry', 'height': [0, 9]}], 'modifiers': [{'grass': 1}], "
                "'edits': [{'circle': [88, 64, 44], 'flatten': 0, 'type': 'dry'}]");
    OK("re2dbake bake r.json -o l && re2dbake render l --zoom .15 --center 900,60 --size 320x308 "
       "-o "
       "sea.png && re2dbake render l --zoom .08 --center 88,64 --size 120x82 -o ground.png");
    cr_expect_lt(banding_of("sea.png"), 0.5, "%g", banding_of("sea.png"));
    cr_expect_lt(banding_of("ground.png"), 1, "%g", banding_of("ground.png"));
}
