/* What the tests of heightmaps share. */
#include "tests/heightmaps/terrain.h"

#include "lib/landscape/picture_file.h"

void enter_heightmaps(void)
{
    enter_scratch();
    OK("cp $SOURCE/fixtures/heightmaps/* .");
}

re2d_heightmap load_heights(const char *path)
{
    re2d_files files = {0};
    re2d_diags diags = {0};
    re2d_heightmap map;
    const bool ok =
        re2d_load_picture(&pool, &files, path, NULL, &RE2D_HEIGHTMAP_AUTO, &map, &diags);
    cr_assert(ok, "%s: %s", path, ok ? "" : re2d_latest(&diags)->message);
    re2d_diags_free(&diags);
    re2d_files_free(&files);
    return map;
}

void expect_same_heights(const re2d_grid *found, const re2d_grid *expected, double tolerance,
                         const char *what)
{
    cr_assert(found->width == expected->width && found->height == expected->height, "%s is %d x %d",
              what, found->width, found->height);
    for (size_t i = 0; i < re2d_grid_count(found); i++) {
        const float a = found->samples[i];
        const float b = expected->samples[i];
        if (!isnan(a) != !isnan(b) || fabsf(a - b) > tolerance)
            cr_assert_fail("%s: sample %zu is %g, not %g", what, i, a, b);
    }
}

void expect_info(const char *arguments, int32_t width, int32_t height, double min, double max,
                 int32_t voids)
{
    OK("re2dbake info --json %s", arguments);
    const double tolerance = (max - min) / 5000;
    cr_assert(result("width") == width && result("height") == height &&
                  fabs(result("min") - min) <= tolerance &&
                  fabs(result("max") - max) <= tolerance && result("nodataCount") == voids,
              "%s: %s", arguments, out);
}

void expect_same_island(const char *one, const char *other)
{
    OK("re2dbake bake %s -o one && re2dbake bake %s -o other && cmp "
       "{one,other}/server/server.const.landscape.binary",
       one, other);
}

const cJSON *at_object(const char *folder, const char *name, const char *member)
{
    const char *path = re2d_format(&pool, "%s/server/landscape.objects.json", folder);
    const cJSON *objects = at(parse(load_text(path)), "objects");
    RE2D_JSON_EACH (object, objects) {
        if (!re2d_same(re2d_json_text(object, "name"), name))
            continue;
        OK("re2dbake query %s vertex %g %g", folder, number(object, "at/0"),
           number(object, "at/1"));
        return at(parse(out), member);
    }
    cr_assert_fail("no object %s", name);
    return NULL;
}
