#include "formats/heightmap/heightmap_file.h"
#include "landscape/heightmap_codes.h"

#ifdef RE2D_HAVE_LIBTIFF
#include <stdio.h>
#include <stdlib.h>
#include <tiffio.h>

/* GDAL's tag, which libtiff keeps as an unknown one. No TIFF compression does better than this. */
enum {
    NODATA_TAG = 42113,
    BEST_RATIO = 40000
};

typedef struct {
    re2d_bytes bytes;
    uint64_t at;
} stream;

/* A strip is a tile as wide as the picture. */
typedef struct {
    uint32_t width;
    uint32_t height;
    uint32_t block[2];
    uint16_t bits;
    uint16_t format;
    uint16_t channels;
    uint16_t planar;
} layout;

static tmsize_t on_read(thandle_t handle, void *buffer, tmsize_t wanted)
{
    stream *s = handle;
    const uint64_t size =
        s->at < s->bytes.size ? RE2D_MIN((uint64_t)wanted, s->bytes.size - s->at) : 0;
    if (size)
        memcpy(buffer, s->bytes.at + s->at, size);
    s->at += size;
    return (tmsize_t)size;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    stream *s = handle;
    if (whence != SEEK_CUR)
        s->at = whence == SEEK_END ? s->bytes.size : 0;
    s->at += offset;
    return s->at;
}

static int on_close(thandle_t handle)
{
    (void)handle;
    return 0;
}

static toff_t on_size(thandle_t handle)
{
    return ((const stream *)handle)->bytes.size;
}

static float sample_at(const uint8_t *block, const layout *l, size_t index)
{
    union {
        uint8_t u8;
        int8_t i8;
        uint16_t u16;
        int16_t i16;
        uint32_t u32;
        int32_t i32;
        float f32;
        double f64;
    } v = {0};

    memcpy(&v, block + index * (l->bits / 8), l->bits / 8);
    const bool is_signed = l->format == SAMPLEFORMAT_INT;
    if (l->bits == 64)
        return fabs(v.f64) < 3e38 ? (float)v.f64 : NAN;
    if (l->format == SAMPLEFORMAT_IEEEFP)
        return v.f32;
    if (l->bits == 32)
        return is_signed ? (float)v.i32 : (float)v.u32;
    if (l->bits == 16)
        return is_signed ? (float)v.i16 : (float)v.u16;
    return is_signed ? (float)v.i8 : (float)v.u8;
}

static bool read_blocks(re2d_heightmap_reader *r, TIFF *tiff, const layout *l)
{
    const bool tiled = TIFFIsTiled(tiff);
    const size_t stride = l->planar == PLANARCONFIG_CONTIG ? l->channels : 1;
    const uint16_t channel = (uint16_t)RE2D_MIN(r->options->channel, l->channels - 1);
    const size_t row_bytes = l->block[0] * stride * (l->bits / 8);
    if (row_bytes * l->block[1] / BEST_RATIO > r->bytes.size)
        return false;
    uint8_t *block = re2d_alloc(r->pool, l->block[1], row_bytes);
    for (uint32_t top = 0; top < l->height; top += l->block[1]) {
        const uint32_t rows = RE2D_MIN(l->block[1], l->height - top);
        for (uint32_t left = 0; left < l->width; left += l->block[0]) {
            const tmsize_t room = (tmsize_t)(row_bytes * l->block[1]);
            const tmsize_t got =
                tiled
                    ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, channel), block,
                                          room)
                    : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, channel), block, room);
            if (got < (tmsize_t)(row_bytes * rows))
                return false;
            for (uint32_t y = 0; y < rows; y++)
                for (uint32_t x = 0; x < RE2D_MIN(l->block[0], l->width - left); x++)
                    re2d_grid_row(&r->map->grid, (int32_t)(top + y))[left + x] = sample_at(
                        block, l,
                        ((size_t)y * l->block[0] + x) * stride + (stride > 1 ? channel : 0));
        }
    }
    re2d_release(r->pool, block);
    return true;
}

static void read_nodata(re2d_heightmap_reader *r, TIFF *tiff)
{
    const TIFFField *field = TIFFFindField(tiff, NODATA_TAG, TIFF_ANY);
    uint32_t length = 0;
    const char *text = NULL;
    if (!field || TIFFFieldDataType(field) != TIFF_ASCII)
        return;
    if (!TIFFFieldPassCount(field) && TIFFGetField(tiff, NODATA_TAG, &text) && text)
        length = (uint32_t)strlen(text);
    else if (!TIFFFieldPassCount(field) || !TIFFGetField(tiff, NODATA_TAG, &length, &text) || !text)
        return;
    const char *copy = re2d_text_n(r->pool, text, length);
    char *end = NULL;
    r->map->nodata = strtod(copy, &end);
    r->map->has_nodata = end != copy && !isnan(r->map->nodata);
}

static layout read_layout(TIFF *tiff)
{
    layout l = {0};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &l.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &l.height);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &l.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &l.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &l.channels);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &l.planar);
    l.block[0] = l.width;
    if (TIFFIsTiled(tiff))
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &l.block[0]);
    TIFFGetFieldDefaulted(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                          &l.block[1]);
    if (!TIFFIsTiled(tiff))
        l.block[1] = RE2D_MIN(l.block[1], l.height);
    return l;
}

static bool read_image(re2d_heightmap_reader *r, TIFF *tiff)
{
    const layout l = read_layout(tiff);
    const bool real = l.format == SAMPLEFORMAT_IEEEFP;
    const bool known =
        real ? l.bits == 32 || l.bits == 64
             : l.format <= SAMPLEFORMAT_INT && (l.bits == 8 || l.bits == 16 || l.bits == 32);
    if (!known || l.channels < 1 || l.channels > 16) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                    "this TIFF has %d channels of %d-bit samples", l.channels, l.bits);
        return re2d_hint(r->diags, "export 8-, 16- or 32-bit integers, or 32- or 64-bit floats");
    }
    const char letter = l.format == SAMPLEFORMAT_INT ? 'i' : 'u';
    *r->map =
        (re2d_heightmap){.format = "tiff",
                         .sample_type = re2d_format(r->pool, "%c%d", real ? 'f' : letter, l.bits),
                         .byte_order = re2d_byte_order_names[TIFFIsBigEndian(tiff) != 0],
                         .coarse = l.bits == 8,
                         .in_metres = l.format == SAMPLEFORMAT_INT};
    r->full_scale = real ? 1 : ldexp(1, l.bits) - 1;
    read_nodata(r, tiff);
    uint16_t compression = COMPRESSION_NONE;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    if (!re2d_heightmap_allocate(
            r, l.width, l.height,
            r->bytes.size * (compression == COMPRESSION_NONE ? 1 : BEST_RATIO) / (l.bits / 8)))
        return false;
    return (l.block[0] && l.block[1] && l.block[0] < 1 << 21 && l.block[1] < 1 << 21 &&
            read_blocks(r, tiff, &l)) ||
           re2d_report(
               r->diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
               "this TIFF's samples are damaged, cut short or in a compression that libtiff lacks");
}

/* libtiff prints unless told not to, and warns of every GeoTIFF tag. */
__attribute__((constructor)) static void silence_libtiff(void)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
}

bool re2d_read_tiff_heights(re2d_heightmap_reader *r)
{
    stream s = {r->bytes, 0};
    TIFF *tiff =
        TIFFClientOpen(r->path, "rm", &s, on_read, on_read, on_seek, on_close, on_size, NULL, NULL);
    if (!tiff)
        return re2d_report(r->diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
                           "this TIFF's header is damaged");
    const bool ok = read_image(r, tiff);
    TIFFClose(tiff);
    return ok;
}
#else
bool re2d_read_tiff_heights(re2d_heightmap_reader *r)
{
    return re2d_report(r->diags, RE2D_D_UNSUPPORTED, RE2D_NOWHERE,
                       "this is a TIFF file, and this re2dbake was built without libtiff");
}
#endif
