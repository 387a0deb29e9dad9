/* What the tests of the public library share. */
#include "tests/library/support.h"

re2db_context *context;

void enter_library(void)
{
    enter_scratch();
    context = re2db_context_new(NULL);
}

void leave_library(void)
{
    re2db_context_free(context);
    leave_scratch();
}

void use_options(re2db_context_options options)
{
    re2db_context_free(context);
    context = re2db_context_new(&options);
    cr_assert(context);
}

re2db_diagnostic said(void)
{
    re2db_diagnostic found = {.code = "", .message = ""};
    for (int32_t i = 0; re2db_diagnostic_at(context, i, &found); i++)
        if (found.severity == RE2DB_ERROR)
            return found;
    re2db_diagnostic_at(context, 0, &found);
    return found;
}

re2db_world *open_world(const char *path)
{
    re2db_world *world = NULL;
    WORKS(re2db_world_open(context, re2db_file(path), NULL, &world));
    return world;
}

re2db_image image_of(const re2d_image *image)
{
    return (re2db_image){image->pixels, image->width, image->height, 0};
}

re2d_image draw_world(re2db_world *world, int32_t width, int32_t height)
{
    const re2d_image image = re2d_image_new(&pool, width, height);
    const re2db_image target = image_of(&image);
    const re2db_camera camera = re2db_world_camera(world, 0);
    WORKS(re2db_world_draw(world, &camera, NULL, &target));
    return image;
}

void expect_png(const re2d_image *image, const char *path)
{
    const re2d_image expected = load_png(path);
    cr_assert_eq(pixels_off(image, &expected, 0), 0, "differs from %s", path);
}

void expect_file(re2db_bytes bytes, const char *path)
{
    const re2d_bytes expected = load(path);
    cr_assert_eq(bytes.size, expected.size, "differs from %s", path);
    cr_assert_eq(memcmp(bytes.data, expected.at, bytes.size), 0, "differs from %s", path);
}
