/* Files as GIS tools and generators write them, which need no GDAL. The right values are GDAL's,
   ImageMagick's and those of OpenEXR's C++ library. */
#include "formats/heightmap/promises.h"
#include "formats/landscape/arrays.h"
#include "lib/landscape/source.h"
#include "tests/heightmaps/terrain.h"

HEIGHTMAP_SUITE(heightmaps);

Test(heightmaps, real_heights_come_after_scale_offset_and_encoding)
{
    const re2d_grid plain = load_heights("plain.tif").grid;
    expect_info("plain.tif", 48, 48, -71.8, 846.2, 0);
    for (const char *const *file = RE2D_WORDS("scale_offset.tif", "trgb.tif", "southup.tif"); *file;
         file++) {
        const re2d_heightmap map = load_heights(*file);
        expect_same_heights(&map.grid, &plain, 0.101, *file);
        cr_assert(map.in_metres);
    }
    expect_info("trgb.tif --encoding terrain-rgb", 48, 48, -71.8, 846.2, 0);
    expect_info("t_half.tif", 48, 48, -71.75, 846, 0);
    expect_same_island("southup.tif", "plain.tif");
}

Test(heightmaps, the_summit_is_where_a_viewer_shows_it)
{
    for (const char *const *file = RE2D_WORDS("miniswhite.tif", "palette.tif", "orient4.tif");
         *file; file++) {
        const re2d_grid grid = load_heights(*file).grid;
        cr_expect_eq(re2d_grid_row(&grid, 16)[18], re2d_measure_grid(&grid).max, "%s", *file);
    }
}

Test(heightmaps, a_probe_counts_rows_as_stored)
{
    for (const char *const *flags =
             RE2D_WORDS("southup.tif --probe 18,31", "plain.tif --flip-y --probe 18,16",
                        "southup.tif --crop 10,12,20,9 --flip-y --probe 18,31");
         *flags; flags++) {
        OK("re2dbake info --json %s", *flags);
        cr_expect_float_eq(result("probes/0"), 846.2, 0.05, "%s", *flags);
    }
    EXITS(2, "re2dbake info plain.tif --crop 10,12,20,9 --probe 9,12");
    OK("re2dbake info h64.pfm --json --probe 0,0");
    const re2d_grid grid = load_heights("h64.pfm").grid;
    float first = 0;
    memcpy(&first, load("h64.pfm").at + strlen("Pf\n64 64\n-1.0\n"), sizeof first);
    cr_assert(grid.width == 64 && grid.height == 64 && (float)result("probes/0") == first &&
              re2d_grid_row(&grid, 63)[0] == first);
}

Test(heightmaps, what_is_transparent_or_left_out_is_a_void)
{
    static const struct {
        const char *file;
        int32_t voids;
    } cases[] = {{"trns.png", 36},
                 {"alpha.tif", 36},
                 {"alpha_white.png", 12004},
                 {"sparse.tif", 256},
                 {"null.asc", 1}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        OK("re2dbake info %s --json", cases[i].file);
        cr_expect_eq(result("nodataCount"), cases[i].voids, "%s", out);
    }
}

/* Of the dry land, on the ground. */
static double width_over_height(const char *path)
{
    re2d_land_source source;
    re2d_files files = {0};
    re2d_diags diags = {0};
    cr_assert(re2d_land_source_bake(&source, &files, path, NULL, &diags));
    re2d_area dry = {0};
    for (size_t i = 0; i < source.land.count; i++)
        if (source.land.level[i] >= RE2D_SEA_LEVEL)
            re2d_area_add(&dry, 2 * re2d_x_of(&source.land, i) - re2d_y_of(&source.land, i),
                          re2d_y_of(&source.land, i));
    re2d_land_source_free(&source);
    re2d_files_free(&files);
    re2d_diags_free(&diags);
    return (dry.x1 - dry.x0) * RE2DL_EDGE / 2 / ((dry.y1 - dry.y0) * RE2DL_ROW);
}

Test(heightmaps, samples_in_degrees_are_narrower_toward_the_poles)
{
    cr_assert_float_eq(width_over_height("round_lat60.tif"), 1, 0.04);
    save("r.json", quoted("{'heightmap': {'file': 'round_lat60.tif', 'pixelSize': [1, 1]}}"));
    cr_assert_float_eq(width_over_height("r.json"), 2, 0.1);
    cr_assert_float_eq(load_heights("degrees60N.tif").aspect, 0.5, 0.001);
    save("a.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 59\ncellsize 1\n1 2\n3 4\n");
    cr_assert_eq(load_heights("a.asc").aspect, 0);
    save("a.prj", "GEOGCS[\"GCS_WGS_1984\"]");
    cr_assert_float_eq(load_heights("a.asc").aspect, 0.5, 0.001);
    save("b.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcorner -60\ncellsize 0.001\n1 2\n3 4\n");
    OK("re2dbake info b.asc --json --strict");
    HAS(out, "taken to be in degrees");
    cr_assert_float_eq(result("pixelAspect"), 0.5, 0.001);
    save("c.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ndx 30\ndy 10\n1 2\n3 4\n");
    cr_assert_eq(load_heights("c.asc").aspect, 3);
}

Test(heightmaps, an_srtm_tile_is_a_degree_square_at_the_latitude_of_its_name)
{
    OK("head -c %d /dev/zero >N60E010.hgt && head -c %d /dev/zero | tee s61w010.hgt >tile.hgt",
       1801 * 3601 * 2, 121 * 121 * 2);
    expect_info("N60E010.hgt", 1801, 3601, 0, 0, 0);
    cr_assert_float_eq(result("pixelAspect"), 2 * cos(60.5 * RE2D_PI / 180), 0.001);
    cr_assert_float_eq(load_heights("s61w010.hgt").aspect, cos(60.5 * RE2D_PI / 180), 0.001);
    OK("re2dbake info tile.hgt");
    HAS(err, "gives no latitude");
}

/* Orientation 6, in both byte orders. */
#define EXIF_MM "MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\6\0\0\0\0\0\0"
#define EXIF_II "II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0"

Test(heightmaps, an_orientation_that_is_not_followed_is_noted)
{
    static const char webp[] = "RIFF\0\0\0\0WEBPVP8L\1\0\0\0x\0EXIF\32\0\0\0" EXIF_II;
    cr_assert_eq(re2d_exif_orientation((re2d_bytes){(const uint8_t *)webp, sizeof webp - 1}), 6);
    static const char chunk[] = "\0\0\0\32eXIf" EXIF_MM "\326\147\113\151";
    save_bytes("chunk", chunk, sizeof chunk - 1);
    OK("(head -c 33 trns.png && cat chunk && tail -c +34 trns.png) >turned.png && re2dbake info "
       "turned.png --strict --json");
    HAS(out, "its Exif orientation, 6, is not followed");
}

Test(heightmaps, sidecars_are_honoured_and_listed)
{
    const re2d_grid plain = load_heights("tiles_whole.png").grid;
    save("tiles_whole.pgw", "10,0\r\n0\r\n0\r\n20\r\n500000\r\n4000000\r\n");
    save("tiles_whole.png.aux.xml",
         "<PAMDataset><PAMRasterBand band=\"1\"><Offset>-100</Offset><Scale>0.5</Scale>"
         "</PAMRasterBand></PAMDataset>");
    const re2d_heightmap map = load_heights("tiles_whole.png");
    cr_assert_eq(map.aspect, 0.5);
    cr_assert_eq(re2d_grid_row(&map.grid, 100)[50], re2d_grid_row(&plain, 28)[50] / 2 - 100);
    OK("mv tiles_whole.pgw tiles_whole.PNGW");
    cr_assert_eq(load_heights("tiles_whole.png").aspect, 0.5);
    OK("mv tiles_whole.PNGW tiles_whole.pgw && re2dbake bake tiles_whole.png -o l --depfile l.d");
    HAS(load_text("l.d"), "tiles_whole.pgw");
    HAS(load_text("l.d"), "tiles_whole.png.aux.xml");
}

Test(heightmaps, half_floats_are_read_when_named_and_suspected_when_not)
{
    expect_info("gaea_half.raw --raw-type f16", 64, 64, 0.000137, 0.9976, 0);
    OK("re2dbake info gaea_half.raw");
    HAS(err, "warning[HEIGHTMAP_HALF]");
    OK("re2dbake info gaea_half.raw --raw-type u16 --strict");
}

Test(heightmaps, a_spike_can_be_kept_or_dropped_unsaid)
{
    save("kept.json", quoted("{'heightmap': {'file': 'spike.tif', 'keepSpikes': true}}"));
    save("unsaid.json", quoted("{'heightmap': 'spike.tif', 'ignore': ['HEIGHTMAP_SPIKE']}"));
    OK("re2dbake bake spike.tif -o dropped && re2dbake bake unsaid.json -o unsaid --strict && "
       "diff -r dropped/client unsaid/client");
    OK("re2dbake bake spike.tif --keep-spikes -o flag --strict && re2dbake bake kept.json -o kept "
       "--strict && diff -r flag/client kept/client");
    EXITS(1, "diff -rq dropped/client kept/client");
}

Test(heightmaps, a_spike_is_a_void_and_does_not_set_the_scale)
{
    OK("re2dbake bake spike_clean.tif -o clean --strict && re2dbake bake spike.tif -o spiked");
    HAS(err, "warning[HEIGHTMAP_SPIKE]: the sample of 3000");
    const re2d_bytes clean = load("clean/client/client.const.landscape.binary");
    const re2d_bytes spiked = load("spiked/client/client.const.landscape.binary");
    int32_t off = 0;
    for (size_t i = 9; i < clean.size; i += 2) {
        cr_assert_leq(abs(clean.at[i] - spiked.at[i]), 1);
        off += clean.at[i] != spiked.at[i];
    }
    cr_assert_lt(off, 10);
}

Test(heightmaps, tiles_make_the_island_of_the_whole)
{
    save("r.json", quoted("{'heightmap': {'tiles': 'tile_x{x}_y{y}.png'}}"));
    expect_same_island("r.json --strict --size 128x128", "tiles_whole.png --size 128x128");
    expect_same_island("'tile_x{x}_y{y}.png' --overlap 1 --strict", "tiles_whole.png");
    OK("for x in 0 1; do for y in 0 1; do cp tile_x${x}_y$y.png t0$((x+1))-0$((2-y)).png; done; "
       "done");
    expect_same_island("tiles_whole.png", "'t{x}-{y}.png'");
    HAS(err, "numbered from the bottom up");
    OK("re2dbake info r.json --overlap 0 --json");
    cr_assert_eq(result("width"), 130);
    OK("re2dbake info r.json --overlap 20");
    HAS(err, "warning[HEIGHTMAP_SEAM]");
    EXITS(3, "rm tile_x1_y0.png && re2dbake bake r.json");
    HAS(err, "tile_x1_y0.png");
    EXITS(1, "cp plain.tif tile_x1_y0.png && re2dbake bake r.json");
    EXITS(3, "re2dbake bake 'none_{x}_{y}.png'");
    HAS(err, "no tile of this pattern");
}

Test(heightmaps, another_format_is_never_guessed_as_raw)
{
    static const char *const needs_gdal[][2] = {{"bt129_i16.bt", "Binary Terrain"},
                                                {"surfer.grd", "Surfer"},
                                                {"int32.bil", ".hdr"},
                                                {"nodata.flt", ".hdr"},
                                                {"g.tga", "TGA"},
                                                {"misnamed.raw", "Binary Terrain"}};
    OK("cp bt129_i16.bt misnamed.raw");
    for (int32_t i = 0; i < RE2D_COUNT(needs_gdal); i++) {
        EXITS(1, "RE2D_GDAL=./absent.so re2dbake info %s", needs_gdal[i][0]);
        HAS(err, needs_gdal[i][1]);
        HAS(err, re2d_format(&pool, "gdal_translate %s heights.tif", needs_gdal[i][0]));
    }
    for (const char *const *name = RE2D_WORDS("a.png", "a.psd", "a.hgt.zip", "a.npy"); *name;
         name++) {
        EXITS(1, "cp gaea_half.raw %s && re2dbake info %s", *name, *name);
        HAS(err, "error[FORMAT]");
    }
    OK("cp gaea_half.raw bare.bil && RE2D_GDAL=./absent.so re2dbake info bare.bil --json");
    HAS(out, "\"format\":\"raw\",\"width\":64");
    OK("RE2D_GDAL=./absent.so re2dbake info int32.bil --raw-size 90x60 --raw-type f32");
}

static bool stop_at_once(void *user, const char *stage, float done)
{
    (void)stage;
    (void)done;
    return ++*(int32_t *)user < 2;
}

Test(heightmaps, a_bake_can_be_cancelled_and_leaves_its_inputs)
{
    re2d_heightmap map = load_heights("sparse.tif");
    re2d_diags diags = {0};
    cr_assert(re2d_mend_heightmap(&map, false, &diags));
    const re2d_grid before = {48, 48, re2d_copy(&pool, map.grid.samples, sizeof(float[48][48]))};
    const re2d_recipe recipe = re2d_recipe_default();
    re2d_land land;
    int32_t calls = 0;
    cr_assert_not(re2d_bake_land(&recipe, &map, &(re2d_progress){stop_at_once, &calls}, &land,
                                 &(re2d_land_report){0}, &diags));
    cr_assert(calls == 2 && !land.light && diags.errors == 0);
    expect_same_heights(&map.grid, &before, 0, "the heightmap");
    re2d_land_free(&land);
    re2d_diags_free(&diags);
}
