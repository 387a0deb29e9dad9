/* TIFF and GeoTIFF, through libtiff: finds the picture and its mask, and what the tags say of it.
 */
#include "formats/heightmap/reader.h"
#include "landscape/heightmap_codes.h"

#ifdef RE2D_HAVE_LIBTIFF
#include "base/text.h"
#include "formats/heightmap/tiff_samples.h"

#include <stdio.h>

/* GeoTIFF's and GDAL's, which libtiff keeps as unknown ones. */
enum {
    PIXEL_SCALE_TAG = 33550,
    TIE_POINT_TAG = 33922,
    TRANSFORMATION_TAG = 34264,
    GEO_KEYS_TAG = 34735,
    METADATA_TAG = 42112,
    NODATA_TAG = 42113,
    MODEL_TYPE_KEY = 1024,
    GEOGRAPHIC_TYPE_KEY = 2048,
    PROJECTED_TYPE_KEY = 3072,
    GEOGRAPHIC_MODEL = 2,
    MOST_DIRECTORIES = 1024
};

typedef struct {
    re2d_bytes bytes;
    uint64_t at;
} stream;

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

/* Answering 1 keeps a message from the process's own handlers, which print. libtiff warns of every
   GeoTIFF tag, and its failures show in what its calls return. */
static int on_message(TIFF *tiff, void *user, const char *module, const char *format, va_list args)
{
    (void)tiff;
    (void)user;
    (void)module;
    (void)format;
    (void)args;
    return 1;
}

/* A tag's values, or NULL. How libtiff passes their count depends on whether something else in the
   process, such as GDAL, has told it of the tag. */
static const void *get_values(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t *count)
{
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    const void *values = NULL;
    uint16_t short_count = 0;
    *count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return NULL;
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(tiff, tag, &values) && values)
            *count = (uint32_t)strlen(values);
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(tiff, tag, count, &values);
    } else if (TIFFGetField(tiff, tag, &short_count, &values)) {
        *count = short_count;
    }
    *count = values ? *count : 0;
    return values;
}

static const char *get_text(re2d_pool *pool, TIFF *tiff, uint32_t tag)
{
    uint32_t length = 0;
    const char *text = get_values(tiff, tag, TIFF_ASCII, &length);
    return text ? re2d_text_n(pool, text, length) : "";
}

/* The keys come in fours: the key, where its value is, how many, and the value. */
static re2d_map_units read_units(TIFF *tiff)
{
    uint32_t count = 0;
    const uint16_t *keys = get_values(tiff, GEO_KEYS_TAG, TIFF_SHORT, &count);
    re2d_map_units units = RE2D_UNITS_UNSTATED;
    for (uint32_t i = 4; i + 4 <= count; i += 4) {
        if (keys[i] == MODEL_TYPE_KEY)
            return keys[i + 3] == GEOGRAPHIC_MODEL ? RE2D_UNITS_DEGREES : RE2D_UNITS_LENGTH;
        if (keys[i] == GEOGRAPHIC_TYPE_KEY || keys[i] == PROJECTED_TYPE_KEY)
            units = keys[i] == GEOGRAPHIC_TYPE_KEY ? RE2D_UNITS_DEGREES : RE2D_UNITS_LENGTH;
    }
    return units;
}

static void read_georeference(TIFF *tiff, re2d_georeference *g)
{
    enum {
        TIE_COLUMN,
        TIE_ROW,
        TIE_X = 3,
        TIE_Y,
        TIE_SIZE = 6
    };

    uint32_t scales = 0;
    uint32_t ties = 0;
    uint32_t cells = 0;
    const double *scale = get_values(tiff, PIXEL_SCALE_TAG, TIFF_DOUBLE, &scales);
    const double *tie = get_values(tiff, TIE_POINT_TAG, TIFF_DOUBLE, &ties);
    const double(*matrix)[4] = get_values(tiff, TRANSFORMATION_TAG, TIFF_DOUBLE, &cells);
    g->units = read_units(tiff);
    if (scales >= 2 && scale[0] != 0 && scale[1] != 0) {
        /* Those who write a negative scale down mean north up, and GDAL takes it so. */
        const double down = -fabs(scale[1]);
        const bool tied = ties >= TIE_SIZE;
        re2d_set_geotransform(
            g, (const double[]){tied ? tie[TIE_X] - tie[TIE_COLUMN] * scale[0] : 0, scale[0], 0,
                                tied ? tie[TIE_Y] - tie[TIE_ROW] * down : 0, 0, down});
    } else if (cells == 16) {
        re2d_set_geotransform(g, (const double[]){matrix[0][3], matrix[0][0], matrix[0][1],
                                                  matrix[1][3], matrix[1][0], matrix[1][1]});
    }
}

static void read_tags(re2d_heightmap_reader *r, TIFF *tiff)
{
    re2d_heightmap *map = r->map;
    const char *nodata = get_text(r->pool, tiff, NODATA_TAG);
    nodata += strspn(nodata, " ");
    map->has_nodata = re2d_scan_number(nodata, &map->nodata) > 0;
    uint16_t orientation = ORIENTATION_TOPLEFT;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation);
    map->turn = re2d_turn_of_orientation(orientation);
    re2d_read_gdal_metadata(r, get_text(r->pool, tiff, METADATA_TAG));
    read_georeference(tiff, &r->georeference);
}

/* The name of a way of holding colour from which no height follows, or NULL. */
static const char *unusable_colours(const re2d_tiff_layout *l)
{
    switch (l->photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_PALETTE:
    case PHOTOMETRIC_MASK:
    case PHOTOMETRIC_YCBCR:
        return l->format == SAMPLEFORMAT_COMPLEXINT || l->format == SAMPLEFORMAT_COMPLEXIEEEFP
                   ? "complex numbers"
                   : NULL;
    case PHOTOMETRIC_SEPARATED:
        return "CMYK inks";
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
        return "Lab colours";
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
        return "LogLuv colours";
    default:
        return "a camera's raw data, or colours of no known kind";
    }
}

static bool check_layout(re2d_heightmap_reader *r, const re2d_tiff_layout *l)
{
    if (unusable_colours(l)) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                    "this TIFF holds %s, which are not heights", unusable_colours(l));
        return re2d_hint(r->diags, "export it as grey, with 16 bits or floats");
    }
    if (!re2d_tiff_samples_are_known(l)) {
        re2d_report(r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                    "this TIFF has %d channels of %d-bit samples", l->channels, l->bits);
        return re2d_hint(r->diags, "export it as grey, with 16 bits or floats");
    }
    if (TIFFIsCODECConfigured(l->compression))
        return true;
    re2d_report(r->diags, RE2D_D_UNSUPPORTED, RE2D_NOWHERE,
                "this TIFF uses compression number %d, which libtiff lacks here", l->compression);
    return re2d_hint(r->diags, "export it with Deflate or LZW");
}

/* Tables have 16 bits. Most hold bytes, as the high one or, from old programs, the low one. */
static bool apply_palette(re2d_heightmap_reader *r, TIFF *tiff, int32_t bits, re2d_raster *raster)
{
    uint16_t *table[3] = {0};
    if (bits > 16 || !TIFFGetField(tiff, TIFFTAG_COLORMAP, &table[0], &table[1], &table[2]))
        return re2d_report(r->diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
                           "this TIFF's palette is missing");
    const size_t count = (size_t)1 << bits;
    bool low_bytes = true;
    bool high_bytes = true;
    for (size_t i = 0; i < 3 * count; i++) {
        const uint16_t value = table[i % 3][i / 3];
        low_bytes &= value < 256;
        high_bytes &= value % 256 == 0 || value % 257 == 0;
    }
    float(*colours)[3] = re2d_alloc(r->pool, count, sizeof *colours);
    for (size_t i = 0; i < 3 * count; i++)
        colours[i / 3][i % 3] = (float)(table[i % 3][i / 3] >> (high_bytes && !low_bytes ? 8 : 0));
    r->white = low_bytes || high_bytes ? UINT8_MAX : UINT16_MAX;
    re2d_expand_palette(r, raster, (const float(*)[3])colours, count);
    re2d_release(r->pool, colours);
    return true;
}

static uint32_t subfile_type(TIFF *tiff)
{
    uint32_t type = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SUBFILETYPE, &type);
    return type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
}

/* Thumbnails and overviews may come before the picture. */
static bool find_picture(TIFF *tiff)
{
    for (int32_t i = 0; subfile_type(tiff); i++)
        if (i == MOST_DIRECTORIES || !TIFFReadDirectory(tiff))
            return TIFFSetDirectory(tiff, 0);
    return true;
}

static bool apply_mask(re2d_heightmap_reader *r, TIFF *tiff)
{
    const re2d_tiff_layout l = re2d_tiff_layout_of(tiff);
    const re2d_grid *grid = &r->map->grid;
    re2d_raster mask;
    if (l.width != (uint32_t)grid->width || l.height != (uint32_t)grid->height)
        return true;
    if (!check_layout(r, &l) || !re2d_tiff_read_samples(r, tiff, &l, 0, &mask))
        return false;
    for (size_t i = 0; i < re2d_grid_count(grid); i++)
        grid->samples[i] = mask.planes[0][i] == 0 ? NAN : grid->samples[i];
    re2d_release(r->pool, mask.planes[0]);
    return true;
}

/* What follows the picture: its overviews, its mask, and perhaps further pages. */
static bool read_rest(re2d_heightmap_reader *r, TIFF *tiff)
{
    for (int32_t i = 0; i < MOST_DIRECTORIES && TIFFReadDirectory(tiff); i++) {
        if (subfile_type(tiff) == FILETYPE_MASK && !apply_mask(r, tiff))
            return false;
        if (subfile_type(tiff) == 0) {
            re2d_report(r->diags, RE2D_D_HEIGHTMAP_ASSUMED, RE2D_NOWHERE,
                        "it has several pages, and the first is read");
            break;
        }
    }
    return true;
}

static bool read_picture(re2d_heightmap_reader *r, TIFF *tiff)
{
    const re2d_tiff_layout l = re2d_tiff_layout_of(tiff);
    if (!check_layout(r, &l))
        return false;
    const bool real = l.format == SAMPLEFORMAT_IEEEFP;
    const bool is_signed = l.format == SAMPLEFORMAT_INT;
    const char letter = is_signed ? 'i' : 'u';
    re2d_heightmap *map = r->map;
    *map =
        (re2d_heightmap){.format = "tiff",
                         .sample_type = re2d_format(r->pool, "%c%d", real ? 'f' : letter, l.bits),
                         .byte_order = re2d_byte_order_names[TIFFIsBigEndian(tiff) != 0],
                         .coarse = l.bits <= 8,
                         .in_metres = is_signed};
    r->white = real ? 1 : ldexp(1, l.bits) - 1;
    r->white_is_low = l.photometric == PHOTOMETRIC_MINISWHITE;
    if (is_signed && r->white_is_low)
        r->white = -1;
    read_tags(r, tiff);
    /* A block that was left out holds nodata, or else 0. */
    const float absent = map->has_nodata ? NAN : 0;
    map->has_nodata &= !isnan(map->nodata);
    re2d_raster raster;
    return re2d_tiff_read_samples(r, tiff, &l, absent, &raster) &&
           (l.photometric != PHOTOMETRIC_PALETTE || apply_palette(r, tiff, l.bits, &raster)) &&
           re2d_read_raster(r, &raster) && read_rest(r, tiff);
}

bool re2d_read_tiff_heights(re2d_heightmap_reader *r)
{
    stream s = {r->bytes, 0};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        re2d_out_of_memory();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    TIFF *tiff = TIFFClientOpenExt(r->path, "rm", &s, on_read, on_read, on_seek, on_close, on_size,
                                   NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    const bool ok = tiff && find_picture(tiff)
                        ? read_picture(r, tiff)
                        : re2d_report(r->diags, RE2D_D_IMAGE_CORRUPT, RE2D_NOWHERE,
                                      "this TIFF's header is damaged");
    if (tiff)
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
