/* Against GDAL: its own tools write each file, and say what is in it. `./dev gdal` runs these. */
#include "tests/heightmaps/terrain.h"

#include <netinet/in.h>
#include <sys/socket.h>

HEIGHTMAP_SUITE(gdal);

static void need_gdal(void)
{
    if (!getenv("RE2D_TEST_GDAL"))
        cr_skip_test("./dev gdal runs it");
}

typedef struct {
    const char *file;
    const char *flags;
    double tolerance;
} conversion;

/* Each is made from plain.tif, and must give its heights with north up. */
static void expect_conversions(const conversion *list, int32_t count)
{
    need_gdal();
    const re2d_grid plain = load_heights("plain.tif").grid;
    for (const conversion *c = list; c < list + count; c++) {
        OK("gdal_translate -q %s plain.tif %s", c->flags, c->file);
        const re2d_heightmap map = load_heights(c->file);
        expect_same_heights(&map.grid, &plain, c->tolerance, c->file);
        cr_expect(map.in_metres && map.aspect == 0, "%s", c->file);
    }
}

#define SCALED "-ot UInt16 -scale -1000 5553.5 0 65535 -a_scale 0.1 -a_offset -1000"

Test(gdal, formats_that_it_reads_for_us)
{
    static const conversion list[] = {
        {"a.bt", "-of BT", 0},
        {"b.ter", "-of Terragen -co MINUSERPIXELVALUE=-72 -co MAXUSERPIXELVALUE=847", 1},
        {"d.bil", "-of EHdr -ot Int16", 0.5},
        {"e.dat", "-of ENVI -ot Float64", 0},
        {"f.grd", "-of GSAG", 0.001},
        {"g.grd", "-of GS7BG", 0},
        {"h.nc", "-of netCDF " SCALED, 0.06},
        {"i.vrt", "-of VRT", 0},
        {"j.xyz", "-of XYZ", 0.001},
        {"k.img", "-of HFA", 0},
        {"l.sdat", "-of SAGA", 0}};
    expect_conversions(list, RE2D_COUNT(list));
}

Test(gdal, the_depths_of_an_hf2_file_are_read_or_their_loss_is_told)
{
    need_gdal();
    OK("gdal_translate -q -of HF2 plain.tif a.hf2 && re2dbake info a.hf2 --json");
    const bool lost = result("min") > -71;
    cr_assert_eq(strstr(out, "cannot read HF2 heights below 0") != NULL, lost);
    const re2d_grid plain = load_heights("plain.tif").grid;
    for (size_t i = 0; lost && i < re2d_grid_count(&plain); i++)
        plain.samples[i] = RE2D_MAX(plain.samples[i], 0);
    const re2d_grid read = load_heights("a.hf2").grid;
    expect_same_heights(&read, &plain, 0.02, "a.hf2");
}

Test(gdal, formats_that_we_read_as_it_writes_them)
{
    static const conversion list[] = {
        {"a.tif", "-co TILED=YES -co COMPRESS=ZSTD -co PREDICTOR=3 -co BIGTIFF=YES", 0},
        {"b.tif", "-co ENDIANNESS=BIG -co NBITS=16", 0.5},
        {"c.tif", "-of COG -co OVERVIEW_COUNT=1 " SCALED, 0.06},
        {"d.tif", "-co NBITS=15 " SCALED, 0.06},
        {"e.tif", "-co PROFILE=BASELINE -co TFW=YES " SCALED, 0.06},
        {"f.png", "-co WORLDFILE=YES " SCALED, 0.06},
        {"g.asc", "", 0.001}};
    expect_conversions(list, RE2D_COUNT(list));
}

Test(gdal, degrees_voids_and_south_up_survive_each_route)
{
    need_gdal();
    OK("gdal_translate -q -a_srs EPSG:4326 -a_ullr 10 59.5 11 60.5 sparse.tif source.tif");
    re2d_grid expected = load_heights("sparse.tif").grid;
    re2d_flip_grid(&expected);
    OK("gdal_translate -q source.tif a.vrt && gdalwarp -q source.tif b.nc && gdal_translate -q -of "
       "ENVI b.nc c.dat && gdal_translate -q -mask mask -a_nodata none --config "
       "GDAL_TIFF_INTERNAL_MASK YES source.tif d.tif");
    for (const char *const *file = RE2D_WORDS("source.tif", "a.vrt", "b.nc", "c.dat", "d.tif");
         *file; file++) {
        const re2d_heightmap map = load_heights(*file);
        expect_same_heights(&map.grid, &expected, 0, *file);
        cr_expect_float_eq(map.aspect, 0.5, 0.001, "%s", *file);
    }
}

Test(gdal, files_of_generators_and_paint_programs)
{
    need_gdal();
    expect_info("bt129_i16.bt", 129, 129, -72, 846, 0);
    OK("re2dbake info surfer.grd --json");
    cr_assert(result("width") == 64 && result("height") == 64 && round(result("min")) == -72 &&
              round(result("max")) == 846);
    re2d_heightmap map = load_heights("int32.bil");
    cr_assert(map.grid.width == 90 && map.grid.height == 60 && re2d_same(map.sample_type, "i32"));
    map = load_heights("nodata.flt");
    cr_assert(map.grid.width == 90 && re2d_measure_grid(&map.grid).missing == 1080);
    /* Its header says that the first row stored is the bottom one. */
    map = load_heights("g.tga");
    cr_assert(map.grid.width == 48 &&
              re2d_grid_row(&map.grid, 31)[18] == re2d_measure_grid(&map.grid).max);
    OK("gdal_translate -q palette.tif a.bmp && gdal_translate -q -co QUALITY=100 -expand gray "
       "palette.tif b.jpg");
    const re2d_grid expected = load_heights("palette.tif").grid;
    for (const char *const *file = RE2D_WORDS("a.bmp", "b.jpg"); *file; file++) {
        map = load_heights(*file);
        expect_same_heights(&map.grid, &expected, 2, *file);
    }
}

Test(gdal, what_it_read_is_listed_and_what_is_cut_short_is_refused)
{
    need_gdal();
    OK("gdalbuildvrt -q inner.vrt int32.bil && gdalbuildvrt -q outer.vrt inner.vrt && re2dbake "
       "bake "
       "outer.vrt -o l --depfile l.d");
    HAS(load_text("l.d"), "int32.bil");
    HAS(load_text("l.d"), "int32.hdr");
    for (const char *const *file = RE2D_WORDS("int32.bil", "bt129_i16.bt", "surfer.grd", "g.tga");
         *file; file++)
        EXITS(1, "truncate -s -700 %s && re2dbake info %s", *file, *file);
    EXITS(1, "re2dbake info outer.vrt");
}

Test(gdal, what_it_would_fill_with_zeros_is_refused_in_a_virtual_raster_too)
{
    need_gdal();
    OK("gdal_translate -q -of ENVI plain.tif e.dat && gdal_translate -q plain.tif n.nc && "
       "gdal_translate -q -co FORMAT=NC2 plain.tif wide.nc && gdal_translate -q plain.tif p.xyz");
    for (const char *const *file = RE2D_WORDS("e.dat", "n.nc", "wide.nc", "p.xyz"); *file; file++) {
        OK("gdal_translate -q %s v.vrt && re2dbake info v.vrt --strict", *file);
        OK(re2d_same(*file, "p.xyz") ? "sed -i '$d' %s && truncate -s -3 p.xyz"
                                     : "truncate -s -1 %s",
           *file);
        for (const char *const *given = RE2D_WORDS(*file, "v.vrt"); *given; given++) {
            EXITS(1, "re2dbake info %s", *given);
            HAS(err, "it is cut short");
            HAS(err, *file);
        }
    }
}

Test(gdal, points_that_an_xyz_file_lacks_are_told)
{
    need_gdal();
    OK("gdal_translate -q -co ADD_HEADER_LINE=YES plain.tif a.xyz && re2dbake info a.xyz --strict");
    EXITS(1, "head -n -30 a.xyz >b.xyz && re2dbake info b.xyz --strict");
    HAS(err, "it lists 2274 of its grid's 2304 points");
    OK("re2dbake info b.xyz --strict --nodata -32768 --json");
    cr_assert_eq(result("nodataCount"), 30);
}

Test(gdal, its_reasons_are_given_only_where_they_tell_something)
{
    need_gdal();
    EXITS(1, "truncate -s -700 bt129_i16.bt && re2dbake info bt129_i16.bt");
    HAS(err, "is cut short or damaged; GDAL says: .bt Read failed");
    cr_assert_null(strstr(err, "Success"));
    EXITS(1, "gdal_translate -q plain.tif a.img && truncate -s 20000 a.img && re2dbake info a.img");
    cr_assert_null(strstr(err, "0x"));
}

Test(gdal, a_world_file_that_appears_makes_a_build_stale)
{
    need_gdal();
    save("re2dbake.json", "{\"landscapes\": [\"a.jpg\"]}");
    OK("gdal_translate -q --config GDAL_PAM_ENABLED NO -expand gray palette.tif a.jpg && re2dbake "
       "build");
    save("a.jgw", "1\n0\n0\n1\n1000\n1000\n");
    OK("re2dbake build");
    HAS(out, "1 built");
}

Test(gdal, a_virtual_raster_reaches_no_server)
{
    need_gdal();
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    cr_assert(bind(server, (struct sockaddr *)&address, size) == 0 && listen(server, 8) == 0 &&
              getsockname(server, (struct sockaddr *)&address, &size) == 0);
    const char *url = re2d_format(&pool, "http://127.0.0.1:%d/a.tif", ntohs(address.sin_port));
    const char *raster =
        "<VRTDataset rasterXSize=\"48\" rasterYSize=\"48\"><VRTRasterBand band=\"1\" "
        "dataType=\"Float32\"><SimpleSource><SourceFilename>NAME</SourceFilename>"
        "</SimpleSource></VRTRasterBand></VRTDataset>";
    save("outer.vrt", replaced(raster, "NAME", "inner.vrt"));
    for (const char *const *prefix = RE2D_WORDS("", "/vsicurl/", "NETCDF:"); *prefix; prefix++) {
        save("inner.vrt", replaced(raster, "NAME", re2d_format(&pool, "%s%s", *prefix, url)));
        EXITS(1, "timeout 20 re2dbake info outer.vrt");
        HAS(err, "is not a plain local file");
    }
    cr_assert_lt(accept(server, NULL, NULL), 0);
    save("inner.vrt", replaced(raster, "NAME", "plain.tif"));
    expect_info("outer.vrt", 48, 48, -71.8, 846.2, 0);
}
