/* TIFFs in every layout, written here with libtiff. */
#include "tests/heightmaps/terrain.h"

#if __has_include(<tiffio.h>)
#include <tiffio.h>

SCRATCH_SUITE(tiff);

enum {
    WIDTH = 37,
    HEIGHT = 21,
    TILE = 16
};

typedef struct {
    int32_t bits;
    int32_t format;
    int32_t channels;
    int32_t photometric;
    int32_t compression;
    int32_t orientation;
    int32_t subfile;
    bool tiled;
    bool planar;
} form;

static double height_at(const form *f, int32_t x, int32_t y, int32_t channel)
{
    const int32_t value = x * 5 + y * 3 + channel;
    if (f->format == SAMPLEFORMAT_IEEEFP)
        return value / 4.0 - 20;
    const int32_t fitted = f->bits < 8 ? value % (1 << f->bits) : value;
    return f->format == SAMPLEFORMAT_INT ? fitted - 128 : fitted;
}

static void put_sample(const form *f, uint8_t *row, size_t index, double value)
{
    uint64_t bits = (uint64_t)(int64_t)value;
    if (f->format == SAMPLEFORMAT_IEEEFP && f->bits == 32)
        memcpy(&bits, &(float){(float)value}, sizeof(float));
    else if (f->format == SAMPLEFORMAT_IEEEFP)
        memcpy(&bits, &value, sizeof value);
    if (f->bits % 8 == 0) {
        memcpy(row + index * (size_t)f->bits / 8, &bits, (size_t)f->bits / 8);
        return;
    }
    for (size_t i = 0, bit = index * (size_t)f->bits; i < (size_t)f->bits; i++, bit++)
        row[bit / 8] |= (uint8_t)((bits >> ((size_t)f->bits - 1 - i) & 1) << (7 - bit % 8));
}

static void write_block(TIFF *tiff, const form *f, int32_t left, int32_t top, int32_t plane)
{
    const int32_t width = f->tiled ? TILE : WIDTH;
    const int32_t rows = f->tiled ? TILE : RE2D_MIN(TILE, HEIGHT - top);
    const int32_t stride = f->planar ? 1 : f->channels;
    const size_t row_bytes = ((size_t)(width * stride * f->bits) + 7) / 8;
    uint8_t *bytes = re2d_alloc(&pool, (size_t)rows, row_bytes);
    for (int32_t y = 0; y < rows; y++)
        for (int32_t i = 0; i < width * stride; i++)
            put_sample(f, bytes + (size_t)y * row_bytes, (size_t)i,
                       height_at(f, left + i / stride, top + y, plane + i % stride));
    const tmsize_t size = (tmsize_t)row_bytes * rows;
    cr_assert_gt(
        f->tiled
            ? TIFFWriteEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), bytes, size)
            : TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), bytes, size),
        0);
}

/* `mode` is libtiff's: "a" adds a directory. */
static void write_tiff(const char *mode, form f)
{
    f.channels = RE2D_MAX(f.channels, 1);
    TIFF *tiff = TIFFOpen("h.tif", mode);
    const int32_t fields[][2] = {
        {TIFFTAG_SUBFILETYPE, f.subfile},
        {TIFFTAG_IMAGEWIDTH, WIDTH},
        {TIFFTAG_IMAGELENGTH, HEIGHT},
        {TIFFTAG_BITSPERSAMPLE, f.bits},
        {TIFFTAG_SAMPLEFORMAT, RE2D_MAX(f.format, SAMPLEFORMAT_UINT)},
        {TIFFTAG_SAMPLESPERPIXEL, f.channels},
        {TIFFTAG_PHOTOMETRIC, RE2D_MAX(f.photometric, PHOTOMETRIC_MINISBLACK)},
        {TIFFTAG_COMPRESSION, RE2D_MAX(f.compression, COMPRESSION_NONE)},
        {TIFFTAG_ORIENTATION, RE2D_MAX(f.orientation, ORIENTATION_TOPLEFT)},
        {TIFFTAG_PLANARCONFIG, f.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {f.tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, TILE},
        {f.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE}};
    for (int32_t i = 0; i < RE2D_COUNT(fields); i++)
        cr_assert(TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]));
    for (int32_t plane = 0; plane < (f.planar ? f.channels : 1); plane++)
        for (int32_t top = 0; top < HEIGHT; top += TILE)
            for (int32_t left = 0; left < WIDTH; left += f.tiled ? TILE : WIDTH)
                write_block(tiff, &f, left, top, plane);
    TIFFClose(tiff);
}

static re2d_grid expected_of(const form *f)
{
    const re2d_grid grid = {WIDTH, HEIGHT, RE2D_NEW(&pool, float, WIDTH *HEIGHT)};
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            re2d_grid_row(&grid, y)[x] = (float)height_at(f, x, y, 0);
    return grid;
}

Test(tiff, every_depth_reads_the_same_in_every_layout)
{
    static const int32_t types[][2] = {{1, 1},  {2, 1},  {4, 1},  {8, 1}, {12, 1}, {16, 1},
                                       {24, 1}, {32, 1}, {64, 1}, {8, 2}, {12, 2}, {16, 2},
                                       {32, 2}, {64, 2}, {32, 3}, {64, 3}};
    static const int32_t codecs[] = {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE};
    for (int32_t t = 0; t < RE2D_COUNT(types); t++) {
        for (int32_t v = 0; v < 12; v++) {
            const form f = {types[t][0],
                            types[t][1],
                            .channels = v % 4 < 2 ? 1 : 3,
                            .compression = codecs[v % 3],
                            .tiled = v % 2,
                            .planar = v >= 6};
            write_tiff(RE2D_WORDS("wl", "wb", "w8")[v / 4], f);
            const re2d_grid found = load_heights("h.tif").grid;
            const re2d_grid expected = expected_of(&f);
            expect_same_heights(&found, &expected, 0,
                                re2d_format(&pool, "type %d, layout %d", t, v));
        }
    }
}

Test(tiff, each_orientation_puts_the_first_row_and_column_where_it_says)
{
    /* Where the second sample of the first row belongs; -1 is the last column or row. */
    static const int32_t places[][2] = {{1, 0}, {-2, 0}, {-2, -1}, {1, -1},
                                        {0, 1}, {-1, 1}, {-1, -2}, {0, -2}};
    for (int32_t i = 0; i < 8; i++) {
        write_tiff("w", (form){16, .orientation = i + 1});
        const re2d_heightmap map = load_heights("h.tif");
        const re2d_grid *g = &map.grid;
        cr_assert_eq(g->width, i < 4 ? WIDTH : HEIGHT);
        cr_assert_eq(re2d_grid_row(g, (places[i][1] + g->height) %
                                          g->height)[(places[i][0] + g->width) % g->width],
                     5, "%d", i + 1);
        cr_assert_eq(*re2d_stored_sample(&map, 2, 7), 31);
    }
}

Test(tiff, overviews_are_passed_over_and_a_mask_makes_voids)
{
    const form picture = {.bits = 16};
    const form mask = {1, .photometric = PHOTOMETRIC_MASK, .subfile = FILETYPE_MASK};
    write_tiff("w", (form){4, .subfile = FILETYPE_REDUCEDIMAGE});
    write_tiff("a", picture);
    write_tiff("a", mask);
    const re2d_grid expected = expected_of(&picture);
    const re2d_grid kept = expected_of(&mask);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        expected.samples[i] = kept.samples[i] == 0 ? NAN : expected.samples[i];
    re2d_grid found = load_heights("h.tif").grid;
    expect_same_heights(&found, &expected, 0, "with a mask inside");
    write_tiff("w", (form){.bits = 1});
    OK("mv h.tif h.tif.msk");
    write_tiff("w", picture);
    found = load_heights("h.tif").grid;
    expect_same_heights(&found, &expected, 0, "with a mask beside");
    write_tiff("a", picture);
    OK("re2dbake info h.tif --strict");
    HAS(err, "several pages");
}

Test(tiff, what_cannot_be_heights_is_refused_by_name)
{
    static const struct {
        form form;
        const char *name;
    } cases[] = {{{8, .channels = 4, .photometric = PHOTOMETRIC_SEPARATED}, "CMYK"},
                 {{8, .channels = 3, .photometric = PHOTOMETRIC_CIELAB}, "Lab"},
                 {{32, .format = SAMPLEFORMAT_COMPLEXINT}, "complex"}};

    for (int32_t i = 0; i < RE2D_COUNT(cases); i++) {
        write_tiff("w", cases[i].form);
        EXITS(1, "re2dbake info h.tif");
        HAS(err, cases[i].name);
    }
    write_tiff("w", (form){8, .channels = 3, .photometric = PHOTOMETRIC_RGB});
    OK("re2dbake info h.tif");
    HAS(err, "warning[HEIGHTMAP_COLOUR]");
    EXITS(1, "head -c 5000 $SOURCE/fixtures/heightmaps/plain.tif >h.tif && re2dbake info h.tif");
    LACKS(err, "TIFFRead");
}

static int32_t host_messages;

static void count_message(const char *module, const char *format, va_list args)
{
    (void)module;
    (void)format;
    (void)args;
    host_messages++;
}

Test(tiff, the_hosts_handlers_are_neither_replaced_nor_called)
{
    cr_assert_not_null(TIFFSetWarningHandler(count_message));
    load_heights(SOURCE_ROOT "/fixtures/heightmaps/plain.tif");
    cr_assert(TIFFSetWarningHandler(NULL) == count_message && host_messages == 0);
}
#endif
