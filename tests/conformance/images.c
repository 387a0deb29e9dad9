/* Against other people's heightmaps, and PngSuite. */
#include "formats/deflate.h"
#include "formats/image/png.h"
#include "lib/path.h"
#include "tests/support/support.h"

#include <stdlib.h>

SCRATCH_SUITE(images);

static void expect_close(const cJSON *expected, const cJSON *found, const char *file)
{
    cr_assert_eq(expected->type, found->type, "%s: %s", file, expected->string);
    cr_expect_float_eq(found->valuedouble, expected->valuedouble,
                       fmax(1e-6, 1e-6 * fabs(expected->valuedouble)), "%s: %s", file,
                       expected->string);
}

Test(images, every_heightmap_decodes_bakes_and_passes_check)
{
    const cJSON *maps = at(parse(load_text(corpus("data/heightmaps/expected.json"))), "heightmaps");
    cr_assert_eq(cJSON_GetArraySize(maps), 30);
    RE2D_JSON_EACH (map, maps) {
        const char *file = re2d_json_text(map, "file");
        const cJSON *probes = at(map, "probes");
        const char *flags = "";
        RE2D_JSON_EACH (probe, probes)
            flags = re2d_format(&pool, "%s --probe %g,%g", flags, number(probe, "x"),
                                number(probe, "y"));
        OK("re2dbake info $CORPUS/data/heightmaps/%s --json %s", file, flags);
        const cJSON *info = parse(out);
        for (const char *const *key = RE2D_WORDS("width", "height", "min", "max", "mean"); *key;
             key++)
            expect_close(at(map, *key), at(info, *key), file);
        expect_close(at(map, "nodata_count"), at(info, "nodataCount"), file);
        const cJSON *value = at(info, "probes")->child;
        RE2D_JSON_EACH (probe, probes) {
            expect_close(at(probe, "value"), value, file);
            value = value->next;
        }
        OK("re2dbake bake $CORPUS/data/heightmaps/%s -o land && re2dbake check land --json", file);
        cr_expect_gt(number(parse(load_text("land/landscape.json")), "counts/land"), 1000, "%s",
                     file);
    }
}

Test(images, ireland_is_west_of_britain)
{
    corpus("data/heightmaps");
    /* The middles of Ireland and England, as pixels of the heightmap. */
    save("b.json",
         re2d_format(
             &pool,
             "{\"heightmap\":\"%s\",\"seaLevel\":51,\"space\":\"heightmap\",\"objects\":[{\"name\":"
             "\"ireland\",\"at\":[95,152]},{\"name\":\"britain\",\"at\":[185,180]}]}",
             corpus("data/heightmaps/britain_300x246_g8.png")));
    OK("re2dbake bake b.json -o land");
    const cJSON *objects = at(parse(load_text("land/server/landscape.objects.json")), "objects");
    cr_assert_lt(2 * number(objects, "0/at/0") - number(objects, "0/at/1") + 100,
                 2 * number(objects, "1/at/0") - number(objects, "1/at/1"));
}

Test(images, pngsuite_gives_the_right_samples_and_corrupt_files_are_refused)
{
    const cJSON *expected = parse(load_text(corpus("data/pngsuite/expected.json")));
    const cJSON *valid = at(expected, "valid");
    re2d_diags diags = {0};
    cr_assert_eq(cJSON_GetArraySize(valid), 161);
    RE2D_JSON_EACH (file, valid) {
        const char *path =
            re2d_path_join(&pool, corpus("data/pngsuite"), re2d_json_text(file, "file"));
        re2d_png png;
        cr_assert(re2d_png_decode(&pool, load(path), &png, &diags), "%s", path);
        const re2d_image image = re2d_png_to_image(&pool, &png);
        const int32_t channels = (int32_t)number(file, "channels");
        uint32_t crc = 0;
        for (int32_t i = 0; i < png.width * png.height * channels; i++) {
            const uint32_t sample = re2d_png_sample(&png, (size_t)(i / channels), i % channels);
            const int32_t channel = channels == 2 && i % 2 ? 3 : i % channels;
            crc = re2d_crc32(
                crc, (re2d_bytes){(const uint8_t[]){(uint8_t)(sample >> 8), (uint8_t)sample}, 2});
            if (re2d_channel(image.pixels[i / channels], channel) !=
                (png.depth == 16 ? sample >> 8 : sample * 255 / ((1U << png.depth) - 1)))
                cr_assert_fail("%s", path);
        }
        cr_expect_eq(crc, strtoul(re2d_json_text(file, "crc32"), NULL, 16), "%s", path);
    }
    save("map.re2dmap", sound_map());
    OK("cd $CORPUS/data/pngsuite && ls x*.png | wc -l");
    cr_assert_str_eq(out, "14\n");
    OK("for f in $CORPUS/data/pngsuite/x*.png; do echo "
       "\"{\\\"world\\\":\\\"map.re2dmap\\\",\\\"sky\\\":{\\\"texture\\\":\\\"$f\\\"}}\" >s.json; "
       "re2dbake render s.json -o s.png; [ $? = 1 ] || exit 9; done");
    HAS(err, "s.json:1:41: error[IMAGE_CORRUPT]");
}

Test(images, an_exr_is_a_sky)
{
    save("map.re2dmap", sound_map());
    save("s.json", re2d_format(&pool,
                               "{\"world\":\"map.re2dmap\",\"surfaces\":[{\"kind\":\"ceiling\","
                               "\"sky\":true}],\"sky\":{\"texture\":\"%s\",\"exposure\":-1},"
                               "\"size\":[1,1],\"camera\":{\"x\":50,\"y\":50,\"h\":150}}",
                               corpus("data/heightmaps/terrain3d_mountain_256_f32.exr")));
    OK("re2dbake info $CORPUS/data/heightmaps/terrain3d_mountain_256_f32.exr --json --probe "
       "128,128");
    const double linear = result("probes/0") / 2;
    OK("re2dbake render s.json -o s.png");
    cr_assert_float_eq(re2d_channel(load_png("s.png").pixels[0], 0),
                       255 * (1.055 * pow(linear, 1 / 2.4) - 0.055), 3);
}
