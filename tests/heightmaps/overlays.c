/* Crops, and the pictures and positions that lie over a heightmap. */
#include "formats/image/png.h"
#include "lib/landscape/source.h"
#include "lib/output.h"
#include "tests/heightmaps/terrain.h"

HEIGHTMAP_SUITE(overlays);

static void save_picture(const char *path, int32_t width, int32_t height, uint32_t *pixels)
{
    const re2d_bytes png = re2d_png_encode(&pool, &(re2d_image){width, height, pixels});
    save_bytes(path, png.at, png.size);
}

/* Its objects stand on the summit, and south-east of it. */
static void bake(const char *heightmap, const char *members)
{
    save("r.json", quoted(re2d_format(
                       &pool,
                       "{'heightmap': {'file': 'plain.tif' %s}, 'size': [256, 256], 'peak': 60, "
                       "'seaLevel': 0, 'space': 'heightmap', 'objects': [{'name': 'summit', 'at': "
                       "[18, 16]}, {'name': 'slope', 'at': [26, 26]}], %s}",
                       heightmap, members)));
    OK("re2dbake bake r.json -o l");
}

static const char *type_at(const char *object)
{
    return at_object("l", object, "type")->valuestring;
}

Test(overlays, masks_and_positions_follow_the_flip_and_the_crop)
{
    save("north-west.asc", "ncols 2\nnrows 2\n1 0\n0 0\n");
    for (const char *const *framing =
             RE2D_WORDS("", ", 'flipY': true", ", 'crop': [2, 0, 44, 40]",
                        ", 'crop': [0, 0, 48, 38], 'flipY': true, 'pixelSize': [2, 3]");
         *framing; framing++) {
        bake(*framing,
             "'ground': [{'type': 'stone', 'mask': 'north-west.asc'}], 'edits': [{'rect': "
             "[25, 25, 3, 3], 'type': 'sand'}]");
        cr_expect_geq(at_object("l", "summit", "height")->valuedouble, 58, "%s", *framing);
        cr_expect_str_eq(type_at("summit"), "stone", "%s", *framing);
        cr_expect_str_eq(type_at("slope"), "sand", "%s", *framing);
    }
    EXITS(1, "re2dbake bake plain.tif --crop 40,0,9,9");
    HAS(err, "does not lie within its 48 x 48 samples");
}

Test(overlays, the_strongest_channel_of_a_splat_map_gives_the_ground)
{
    const uint32_t green = RE2D_HEX(0x405020);
    const uint32_t blue = RE2D_HEX(0x102030);
    save_picture("s.png", 2, 2, (uint32_t[]){green, blue, blue, blue});
    bake("", "'splat': {'file': 's.png', 'types': ['stone', 'sand', 'dirt', null]}");
    cr_assert_str_eq(type_at("summit"), "sand");
    cr_assert_str_eq(type_at("slope"), "dirt");
    bake("", "'splat': {'file': 's.png', 'types': ['stone', null, 'dirt']}, 'ground': [{'type': "
             "'dry'}]");
    cr_assert_str_eq(type_at("summit"), "dry");
    cr_assert_str_eq(type_at("slope"), "dirt");
}

Test(overlays, a_biome_map_may_be_any_format)
{
    save("b.pgm", "P2 2 2 255 128 0 0 0");
    bake("", "'ground': [{'type': 'dirt', 'biome': {'file': 'b.pgm', 'color': '#808080'}}]");
    cr_assert_str_eq(type_at("summit"), "dirt");
    cr_assert_str_eq(type_at("slope"), "soft");
}

Test(overlays, a_land_mask_decides_whatever_the_height)
{
    re2d_buffer mask = {.pool = &pool};
    re2d_put_text(&mask, "P2 48 48 255\n");
    for (int32_t i = 0; i < 48 * 48; i++)
        re2d_put_text(&mask,
                      i % 48 >= 21 && i % 48 < 43 && i / 48 >= 5 && i / 48 < 43 ? "1 " : "0 ");
    save("land.pgm", re2d_buffer_text(&mask));
    save("r.json", quoted("{'heightmap': 'plain.tif', 'size': [256, 256], 'landMask': 'land.pgm', "
                          "'seaLevel': 100}"));
    re2d_land_source source;
    re2d_files files = {0};
    re2d_diags diags = {0};
    cr_assert(re2d_land_source_bake(&source, &files, "r.json", NULL, &diags));
    const re2d_land *land = &source.land;
    const re2d_placement *place = &source.report.place;
    int32_t steepest = 0;
    for (size_t i = 0; i < land->count; i++) {
        const re2dl_point g = re2dl_to_ground(re2d_x_of(land, i), re2d_y_of(land, i));
        const double inside = 11 - fmax(fabs((g.x - place->low.x) / place->scale - 32),
                                        fabs((g.y - place->low.y) / place->scale - 24) - 8);
        if (fabs(inside) > 0.5 && (land->level[i] >= RE2D_SEA_LEVEL) != (inside > 0))
            cr_assert_fail("vertex %zu", i);
        if (land->level[i] == RE2D_SEA_LEVEL)
            steepest = RE2D_MAX(steepest, land->level[i + 1] - RE2D_SEA_LEVEL);
    }
    cr_assert(steepest >= 1 && steepest <= 3, "%d", steepest);
    re2d_land_source_free(&source);
    re2d_files_free(&files);
    re2d_diags_free(&diags);
    OK("re2dbake bake plain.tif --land-mask land.pgm -o l 2>&1");
    HAS(out, "the land mask's coast");
}

Test(overlays, rules_on_one_picture_share_its_samples)
{
    save_picture("s.png", 2, 1, (uint32_t[]){RE2D_HEX(0xFF0000), RE2D_HEX(0x00FF00)});
    const cJSON *recipe = parse(quoted(
        "{'heightmap': 'plain.tif', 'modifiers': [{'grass': 1, 'mask': 's.png'}, {'grass': 2, "
        "'mask': "
        "{'file': 's.png', 'range': [0, 0.2]}}, {'snow': 1, 'biome': {'file': 's.png', 'color': "
        "'#f00'}}, {'snow': 2, 'biome': {'file': 's.png', 'color': '#0f0'}}]}"));
    re2d_land_source source = {0};
    re2d_files files = {0};
    re2d_diags diags = {0};
    cr_assert(re2d_land_source_start(&source, &files, "r.json", recipe, &diags) &&
              re2d_land_source_load(&source, &files, NULL, &diags));
    const re2d_rule *rules = source.file.recipe.modifiers.list.at;
    cr_assert(rules[0].mask->grid.samples == rules[1].mask->grid.samples &&
              rules[2].biome->grid.samples == rules[3].biome->grid.samples);
    re2d_land_source_free(&source);
    re2d_files_free(&files);
    re2d_diags_free(&diags);
}
