#include "tests/viewer/support.h"

#include "lib/path.h"

void enter_viewer(void)
{
    if (!re2d_path_exists(BUILD_ROOT "/re2dbake-view"))
        cr_skip_test("this build has no viewer");
    enter_scratch();
    OK("cp -r $SOURCE/fixtures/starter/. . && cp -r $SOURCE/tests/cli/project/. .");
}

/* Of an X window dump's header, which is big-endian. */
static int32_t header_word(re2d_bytes dump, size_t index)
{
    const uint8_t *at = dump.at + 4 * index;
    return at[1] << 16 | at[2] << 8 | at[3];
}

re2d_image load_screen(const char *path)
{
    enum {
        HEADER_SIZE = 0,
        WIDTH = 4,
        HEIGHT = 5,
        ROW_BYTES = 12,
        COLORS = 19,
        COLOR_BYTES = 12
    };

    const re2d_bytes dump = load(path);
    const re2d_image image =
        re2d_image_new(&pool, header_word(dump, WIDTH), header_word(dump, HEIGHT));
    const uint8_t *row = dump.at + header_word(dump, HEADER_SIZE) +
                         (ptrdiff_t)COLOR_BYTES * header_word(dump, COLORS);
    for (int32_t y = 0; y < image.height; y++, row += header_word(dump, ROW_BYTES))
        for (int32_t x = 0; x < image.width; x++) {
            const uint8_t *bgr = row + (ptrdiff_t)4 * x;
            *re2d_pixel(&image, x, y) = RE2D_RGB(bgr[2], bgr[1], bgr[0]);
        }
    return image;
}

int64_t rows_off(const re2d_image *a, const re2d_image *b, int32_t top, int32_t bottom)
{
    int64_t count = 0;
    cr_assert(a->width == b->width && a->height == b->height);
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = 0; x < a->width; x++)
            count += *re2d_pixel(a, x, y) != *re2d_pixel(b, x, y);
    return count;
}

double copied(const char *file, const char *key)
{
    return number(parse(load_text(file)), key);
}
