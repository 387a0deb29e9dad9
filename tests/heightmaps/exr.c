/* Which channel of an EXR is read, from files written here byte by byte. */
#include "tests/heightmaps/terrain.h"

HEIGHTMAP_SUITE(exr);

enum {
    WIDTH = 5,
    HEIGHT = 3,
    TOP = -7 /* of the data window */
};

static void put_attribute(re2d_buffer *file, const char *name, const char *type, const void *value,
                          size_t size)
{
    re2d_put(file, name, strlen(name) + 1);
    re2d_put(file, type, strlen(type) + 1);
    re2d_put_u32(file, (uint32_t)size);
    re2d_put(file, value, size);
}

/* Uncompressed floats. Sample (x, y) of channel c is 100 c + 10 y + x. The names must be sorted. */
static void write_exr(const char *const *names)
{
    re2d_buffer list = {.pool = &pool};
    const int32_t count = re2d_word_count(names);
    for (int32_t c = 0; c < count; c++) {
        re2d_put(&list, names[c], strlen(names[c]) + 1);
        re2d_put(&list, (const int32_t[]){2, 0, 1, 1}, 16);
    }
    re2d_put(&list, "", 1);
    const int32_t window[] = {4, TOP, 4 + WIDTH - 1, TOP + HEIGHT - 1};
    re2d_buffer file = {.pool = &pool};
    re2d_put(&file, "\x76\x2F\x31\x01\2\0\0\0", 8);
    put_attribute(&file, "channels", "chlist", list.at, list.size);
    put_attribute(&file, "compression", "compression", "", 1);
    put_attribute(&file, "dataWindow", "box2i", window, sizeof window);
    put_attribute(&file, "displayWindow", "box2i", window, sizeof window);
    put_attribute(&file, "lineOrder", "lineOrder", "", 1);
    put_attribute(&file, "pixelAspectRatio", "float", &(float){1}, 4);
    put_attribute(&file, "screenWindowCenter", "v2f", (const float[]){0, 0}, 8);
    put_attribute(&file, "screenWindowWidth", "float", &(float){1}, 4);
    re2d_put(&file, "", 1);
    const size_t row_bytes = (size_t)count * WIDTH * sizeof(float);
    for (size_t y = 0, first = file.size + HEIGHT * sizeof(uint64_t); y < HEIGHT; y++)
        re2d_put_u64(&file, first + y * (row_bytes + 8));
    for (int32_t y = 0; y < HEIGHT; y++) {
        re2d_put_i32(&file, TOP + y);
        re2d_put_u32(&file, (uint32_t)row_bytes);
        for (int32_t c = 0; c < count; c++)
            for (int32_t x = 0; x < WIDTH; x++)
                re2d_put_f32(&file, (float)(100 * c + 10 * y + x));
    }
    save_bytes("h.exr", file.at, file.size);
}

Test(exr, the_channel_read_is_red_grey_or_the_only_one)
{
    const struct {
        const char *const *names;
        int32_t chosen;
    } cases[] = {{RE2D_WORDS("A", "B", "G", "R"), 3},
                 {RE2D_WORDS("Y", "Z"), 0},
                 {RE2D_WORDS("A", "Z"), 1},
                 {RE2D_WORDS("A"), 0},
                 {RE2D_WORDS("flow", "height", "wear"), 1},
                 {RE2D_WORDS("L.AO.R", "L.Combined.R", "L.Depth.Z"), 1}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        write_exr(cases[i].names);
        const re2d_grid grid = load_heights("h.exr").grid;
        cr_assert(grid.width == WIDTH && grid.height == HEIGHT);
        cr_expect_eq(re2d_grid_row(&grid, 2)[3], 100 * cases[i].chosen + 23, "case %d", i);
    }
    OK("re2dbake info multilayer.exr --json");
    cr_assert_float_eq(result("mean"), 0.132, 0.001);
}

Test(exr, a_doubt_or_a_known_fault_of_the_library_is_an_error)
{
    write_exr(RE2D_WORDS("flow", "wear"));
    EXITS(1, "re2dbake info h.exr");
    HAS(err, "could be flow or wear");
    EXITS(1, "re2dbake info b44_float_rgb.exr");
    HAS(err, "B44");
    write_exr(RE2D_WORDS("Y"));
    EXITS(1, "truncate -s -9 h.exr && re2dbake info h.exr");
    HAS(err, "cut short");
}
