/* Unpacks a TIFF's strips or tiles into planes of floats. */
#include "landscape/heightmap_codes.h"

#ifdef RE2D_HAVE_LIBTIFF
#include "formats/heightmap/tiff_samples.h"

#include <float.h>

enum {
    BEST_RATIO = 40000, /* no TIFF compression does better */
    MAX_BLOCK_SIDE = 1 << 21,
    MAX_CHANNELS = 256
};

/* One block's place in the picture, and its bytes; NULL if the file leaves it out. */
typedef struct {
    uint32_t left;
    uint32_t top;
    const uint8_t *bytes;
    size_t row_bytes;
} block;

re2d_tiff_layout re2d_tiff_layout_of(TIFF *tiff)
{
    re2d_tiff_layout l = {.photometric = PHOTOMETRIC_MINISBLACK, .alpha = -1};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &l.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &l.height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &l.photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &l.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &l.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &l.channels);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &l.planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &l.compression);
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &l.block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &l.block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &l.block_height);
        l.block_width = l.width;
        l.block_height = RE2D_MIN(l.block_height, l.height);
    }
    uint16_t extras = 0;
    const uint16_t *kinds = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    for (int32_t i = 0; kinds && i < extras && l.alpha < 1; i++) {
        l.premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        if ((l.premultiplied || kinds[i] == EXTRASAMPLE_UNASSALPHA) && l.channels - extras + i > 0)
            l.alpha = l.channels - extras + i;
    }
    return l;
}

bool re2d_tiff_samples_are_known(const re2d_tiff_layout *l)
{
    if (l->channels < 1 || l->channels > MAX_CHANNELS)
        return false;
    if (l->format == SAMPLEFORMAT_IEEEFP)
        return l->bits == 16 || l->bits == 24 || l->bits == 32 || l->bits == 64;
    return (l->bits >= 1 && l->bits <= 32) || l->bits == 64;
}

/* libtiff gives whole bytes in the machine's order, which is little-endian wherever this runs.
   Other depths are packed from the highest bit down. */
static inline uint64_t bits_at(const uint8_t *row, int32_t bits, size_t index)
{
    uint64_t value = 0;
    if (bits % 8 == 0) {
        const uint8_t *bytes = row + index * (size_t)(bits / 8);
        for (int32_t i = 0; i < bits / 8; i++)
            value |= (uint64_t)bytes[i] << (8 * i);
        return value;
    }
    for (size_t bit = index * (size_t)bits; bit < (index + 1) * (size_t)bits; bit++)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

static inline float sample_at(const uint8_t *row, const re2d_tiff_layout *l, size_t index)
{
    const uint64_t value = bits_at(row, l->bits, index);
    if (l->format == SAMPLEFORMAT_INT) {
        const uint64_t sign = (uint64_t)1 << (l->bits - 1);
        return (float)(int64_t)((value ^ sign) - sign);
    }
    if (l->format != SAMPLEFORMAT_IEEEFP)
        return (float)value;
    if (l->bits < 32)
        return re2d_small_float((uint32_t)value, l->bits);
    if (l->bits == 32) {
        float single = 0;
        memcpy(&single, &(uint32_t){(uint32_t)value}, sizeof single);
        return single;
    }
    double wide = 0;
    memcpy(&wide, &value, sizeof wide);
    return fabs(wide) <= FLT_MAX ? (float)wide : NAN;
}

static void unpack(const re2d_tiff_layout *l, const block *b, int32_t channel, float absent,
                   float *plane)
{
    const bool interleaved = l->planar == PLANARCONFIG_CONTIG;
    const size_t stride = interleaved ? l->channels : 1;
    const size_t first = interleaved ? (size_t)channel : 0;
    const uint32_t columns = RE2D_MIN(l->block_width, l->width - b->left);
    for (uint32_t y = 0; y < RE2D_MIN(l->block_height, l->height - b->top); y++) {
        float *to = plane + (size_t)(b->top + y) * l->width + b->left;
        for (uint32_t x = 0; x < columns; x++)
            to[x] =
                b->bytes ? sample_at(b->bytes + y * b->row_bytes, l, x * stride + first) : absent;
    }
}

static bool is_left_out(TIFF *tiff, uint32_t index)
{
    int failed = 0;
    return TIFFGetStrileByteCountWithErr(tiff, index, &failed) == 0 && !failed &&
           TIFFGetStrileOffset(tiff, index) == 0;
}

static bool fetch(TIFF *tiff, const re2d_tiff_layout *l, int32_t channel, uint8_t *room, block *b)
{
    const bool tiled = TIFFIsTiled(tiff);
    const uint32_t index = tiled ? TIFFComputeTile(tiff, b->left, b->top, 0, (uint16_t)channel)
                                 : TIFFComputeStrip(tiff, b->top, (uint16_t)channel);
    b->bytes = is_left_out(tiff, index) ? NULL : room;
    if (!b->bytes)
        return true;
    const tmsize_t size = (tmsize_t)(b->row_bytes * l->block_height);
    const tmsize_t got = tiled ? TIFFReadEncodedTile(tiff, index, room, size)
                               : TIFFReadEncodedStrip(tiff, index, room, size);
    return got >= (tmsize_t)(b->row_bytes * RE2D_MIN(l->block_height, l->height - b->top));
}

static bool read_blocks(re2d_heightmap_reader *r, TIFF *tiff, const re2d_tiff_layout *l,
                        float absent, const re2d_raster *raster)
{
    const bool interleaved = l->planar == PLANARCONFIG_CONTIG;
    block b = {.row_bytes =
                   ((size_t)l->block_width * (interleaved ? l->channels : 1) * l->bits + 7) / 8};
    if (!l->block_width || !l->block_height || l->block_width >= MAX_BLOCK_SIDE ||
        l->block_height >= MAX_BLOCK_SIDE ||
        b.row_bytes * l->block_height / BEST_RATIO > r->bytes.size)
        return false;
    uint8_t *room = re2d_alloc(r->pool, l->block_height, b.row_bytes);
    for (b.top = 0; b.top < l->height; b.top += l->block_height) {
        for (b.left = 0; b.left < l->width; b.left += l->block_width) {
            for (int32_t band = 0; band < raster->bands + raster->has_alpha; band++) {
                const int32_t channel = band < raster->bands ? band : l->alpha;
                if ((band == 0 || !interleaved) && !fetch(tiff, l, channel, room, &b))
                    return false;
                unpack(l, &b, channel, absent, raster->planes[band]);
            }
        }
    }
    re2d_release(r->pool, room);
    return true;
}

/* libtiff undoes YCbCr and its subsampling only on the way to RGBA. Asking for the file's own
   orientation leaves the rows as stored. */
static bool read_as_rgb(re2d_pool *pool, TIFF *tiff, const re2d_tiff_layout *l,
                        const re2d_raster *raster)
{
    const size_t count = (size_t)l->width * l->height;
    uint32_t *pixels = RE2D_NEW(pool, uint32_t, count);
    uint16_t orientation = ORIENTATION_TOPLEFT;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation);
    const bool ok = TIFFReadRGBAImageOriented(tiff, l->width, l->height, pixels, orientation, 1);
    for (int32_t band = 0; band < raster->bands; band++)
        for (size_t i = 0; i < count; i++)
            raster->planes[band][i] = re2d_channel(pixels[i], band);
    re2d_release(pool, pixels);
    return ok;
}

static void divide_by_alpha(const re2d_raster *raster, float white)
{
    const float *alpha = raster->planes[raster->bands];
    for (int32_t band = 0; band < raster->bands; band++)
        for (size_t i = 0; i < (size_t)raster->width * (size_t)raster->height; i++)
            if (alpha[i] > 0 && alpha[i] < white)
                raster->planes[band][i] *= white / alpha[i];
}

static size_t most_samples(const re2d_heightmap_reader *r, TIFF *tiff, const re2d_tiff_layout *l)
{
    const uint32_t blocks = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    bool shrinks = l->compression != COMPRESSION_NONE;
    for (uint32_t i = 0; !shrinks && i < RE2D_MIN(blocks, r->bytes.size); i++)
        shrinks = is_left_out(tiff, i);
    return r->bytes.size * (shrinks ? BEST_RATIO : 1) * 8 / l->bits;
}

bool re2d_tiff_read_samples(re2d_heightmap_reader *r, TIFF *tiff, const re2d_tiff_layout *l,
                            float absent, re2d_raster *raster)
{
    if (!re2d_heightmap_check_size(r->diags, l->width, l->height, most_samples(r, tiff, l)))
        return false;
    const bool ycbcr = l->photometric == PHOTOMETRIC_YCBCR && l->channels >= 3;
    const int32_t bands = l->alpha > 0 ? l->alpha : l->channels;
    *raster = (re2d_raster){.width = (int32_t)l->width,
                            .height = (int32_t)l->height,
                            .bands = RE2D_MIN(bands, RE2D_MAX_BANDS),
                            .has_alpha = l->alpha > 0 && !ycbcr,
                            .is_colour = ycbcr || (l->photometric == PHOTOMETRIC_RGB && bands >= 3),
                            .is_bytes = l->bits == 8 && l->format != SAMPLEFORMAT_INT};
    for (int32_t band = 0; band < raster->bands + raster->has_alpha; band++)
        raster->planes[band] = RE2D_NEW(r->pool, float, (size_t)l->width * l->height);
    if (!(ycbcr ? read_as_rgb(r->pool, tiff, l, raster) : read_blocks(r, tiff, l, absent, raster)))
        return re2d_report(r->diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
                           "this TIFF's samples are damaged or cut short");
    if (raster->has_alpha && l->premultiplied && r->options->use == RE2D_AS_HEIGHTS)
        divide_by_alpha(raster, (float)r->white);
    return true;
}
#endif
