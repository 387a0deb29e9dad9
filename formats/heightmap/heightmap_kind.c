/* The marks by which formats are known. Nearly any bytes can be read as raw heights, so every
   format that a heightmap might come in is listed, whether or not it can be read. */
#include "formats/heightmap/heightmap_kind.h"

#include "base/text.h"
#include "formats/heightmap/reader.h"
#include "formats/image/exr.h"

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define MAGIC(text) .magic = (text), .magic_size = sizeof(text) - 1
#define EXPORT "export it as a 16-bit PNG or a TIFF"
#define UNPACK "unpack it first"
#define MISNAMED "export it again; if it is raw, pass --raw-size"

/* GDAL reads it, unless there is advice. */
typedef struct {
    const char *name;
    const char *const *extensions;
    const char *magic;
    size_t magic_size;
    const char *advice;
} known_format;

static const known_format formats[] = {
    {"a Binary Terrain file", EXTENSIONS(".bt"), MAGIC("binterr1.")},
    {"a Terragen file", EXTENSIONS(".ter"), MAGIC("TERRAGEN")},
    {"a Leveller file", MAGIC("trrn")},
    {"an HF2 file", EXTENSIONS(".hf2", ".hfz", ".hf2.gz"), MAGIC("HF2\0")},
    {"a Surfer grid", MAGIC("DSAA")},
    {"a Surfer grid", MAGIC("DSBB")},
    {"a Surfer grid", MAGIC("DSRB")},
    {"a netCDF file", EXTENSIONS(".nc", ".nc4"), MAGIC("CDF\1")},
    {"a netCDF file", MAGIC("CDF\2")},
    {"an HDF5 or netCDF file", EXTENSIONS(".h5", ".bag"), MAGIC("\x89HDF")},
    {"a Surfer or GMT grid", .extensions = EXTENSIONS(".grd")},
    {"a GDAL virtual raster", EXTENSIONS(".vrt"), MAGIC("<VRTDataset")},
    {"an Erdas Imagine file", MAGIC("EHFA_HEADER")},
    {"an Arc/Info grid", .extensions = EXTENSIONS(".adf")},
    {"a DTED file", EXTENSIONS(".dt0", ".dt1", ".dt2"), MAGIC("UHL1")},
    {"a SAGA grid", .extensions = EXTENSIONS(".sdat")},
    {"an Idrisi raster", .extensions = EXTENSIONS(".rst")},
    {"an R raster", .extensions = EXTENSIONS(".gri")},
    {"a PCRaster map", MAGIC("RUU CROSS")},
    {"a SIGDEM file", EXTENSIONS(".sigdem"), MAGIC("SIGDEM")},
    {"a GeoPackage", EXTENSIONS(".gpkg"), MAGIC("SQLite format"),
     .advice = "convert it: gdal_translate FILE heights.tif"},
    {"a FITS file", EXTENSIONS(".fits"), MAGIC("SIMPLE  =")},
    {"an XYZ grid", .extensions = EXTENSIONS(".xyz", ".csv")},
    {"a JPEG", EXTENSIONS(".jpg", ".jpeg"), MAGIC("\xFF\xD8\xFF")},
    {"a JPEG 2000 file", EXTENSIONS(".jp2", ".j2k"), MAGIC("\0\0\0\x0CjP  ")},
    {"a GIF", EXTENSIONS(".gif"), MAGIC("GIF8")},
    {"a WebP file", EXTENSIONS(".webp"), MAGIC("RIFF")},
    {"a BMP file", .extensions = EXTENSIONS(".bmp")},
    {"a TGA file", .extensions = EXTENSIONS(".tga")},
    {"a PPM file", .extensions = EXTENSIONS(".ppm", ".pnm")},
    {"a Photoshop file", EXTENSIONS(".psd", ".psb"), MAGIC("8BPS"), EXPORT},
    {"a GIMP file", EXTENSIONS(".xcf"), MAGIC("gimp xcf"), EXPORT},
    {"a DDS texture", EXTENSIONS(".dds"), MAGIC("DDS |"), EXPORT},
    {"a KTX texture", EXTENSIONS(".ktx", ".ktx2"), MAGIC("\xABKTX "), EXPORT},
    {"a Radiance picture", MAGIC("#?RADIANCE"), EXPORT},
    {"a HEIF or AVIF picture", EXTENSIONS(".heic", ".avif"), .advice = EXPORT},
    {"a NumPy array", EXTENSIONS(".npy"), MAGIC("\x93NUMPY"),
     "write it with array.tofile(), and pass its layout"},
    {"a point cloud", EXTENSIONS(".las", ".laz"), MAGIC("LASF"), "make a grid of it first"},
    {"a mesh", EXTENSIONS(".obj", ".fbx", ".glb", ".stl", ".ply"), .advice = EXPORT},
    {"a header or sidecar", EXTENSIONS(".hdr", ".prj", ".sgrd", ".rdc", ".tfw", ".aux.xml"),
     .advice = "name the file of samples beside it"},
    {"a ZIP archive", EXTENSIONS(".zip"), MAGIC("PK\3\4"), UNPACK},
    {"a compressed archive", EXTENSIONS(".gz", ".xz", ".bz2", ".zst", ".7z", ".rar", ".tar"),
     .advice = UNPACK},
    {"a file that is named as a PNG but is none", EXTENSIONS(".png"), .advice = MISNAMED},
    {"a file that is named as a TIFF but is none", EXTENSIONS(".tif", ".tiff"), .advice = MISNAMED},
    {"a file that is named as an EXR but is none", EXTENSIONS(".exr"), .advice = MISNAMED},
    {"a file that is named as a PGM or PFM but is none", EXTENSIONS(".pgm", ".pfm"),
     .advice = MISNAMED},
};

static const char *const raw_extensions[] = {".raw", ".r8",  ".r16", ".r32", ".f32", ".f16",
                                             ".hgt", ".bil", ".bip", ".bsq", ".flt", NULL};

static bool has_extension(const char *path, const char *const *extensions)
{
    for (; extensions && *extensions; extensions++)
        if (re2d_ends_with(path, *extensions))
            return true;
    return false;
}

bool re2d_is_named_heightmap(const char *path)
{
    for (int32_t i = 0; i < RE2D_COUNT(formats); i++)
        if (has_extension(path, formats[i].extensions))
            return true;
    return has_extension(path, raw_extensions) || has_extension(path, EXTENSIONS(".asc", ".dem"));
}

static bool is_tiff(re2d_bytes bytes)
{
    return re2d_starts_with(bytes, "II*\0", 4) || re2d_starts_with(bytes, "MM\0*", 4) ||
           re2d_starts_with(bytes, "II+\0", 4) || re2d_starts_with(bytes, "MM\0+", 4);
}

/* Two letters are too weak a mark, so the length that follows them must be right too. */
static bool is_bmp(re2d_bytes bytes)
{
    return re2d_starts_with(bytes, "BM", 2) && bytes.size > 6 &&
           re2d_load_u32(bytes.at + 2) == bytes.size;
}

/* Printable, with digits and spaces in plenty: 8-bit terrain may be the first, but not both. */
static bool is_text_with_numbers(re2d_bytes bytes)
{
    const size_t size = RE2D_MIN(bytes.size, 4096);
    size_t digits = 0;
    size_t gaps = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = bytes.at[i];
        const bool gap = byte && strchr(" \t\r\n,;", byte);
        if (!gap && (byte < ' ' || byte > '~'))
            return false;
        digits += byte >= '0' && byte <= '9';
        gaps += gap && i > 0 && bytes.at[i - 1] >= '0' && bytes.at[i - 1] <= '9';
    }
    return digits * 8 > size && gaps * 50 > size;
}

static re2d_heightmap_kind kind_of_format(const known_format *format)
{
    return (re2d_heightmap_kind){format->advice ? RE2D_READ_BY_NOBODY : RE2D_READ_BY_GDAL,
                                 format->name, format->advice};
}

static re2d_heightmap_kind foreign_kind_of(const char *path, re2d_bytes bytes)
{
    if (re2d_starts_with(bytes, "version https://git-lfs", 23))
        return (re2d_heightmap_kind){RE2D_READ_BY_NOBODY, "a Git LFS pointer", "run git lfs pull"};
    for (const known_format *f = formats; f < formats + RE2D_COUNT(formats); f++)
        if (f->magic && re2d_starts_with(bytes, f->magic, f->magic_size))
            return kind_of_format(f);
    if (is_bmp(bytes))
        return (re2d_heightmap_kind){RE2D_READ_BY_GDAL, "a BMP file", NULL};
    for (const known_format *f = formats; f < formats + RE2D_COUNT(formats); f++)
        if (has_extension(path, f->extensions))
            return kind_of_format(f);
    if (!has_extension(path, raw_extensions) && is_text_with_numbers(bytes))
        return (re2d_heightmap_kind){RE2D_READ_BY_GDAL, "a grid in text", NULL};
    return (re2d_heightmap_kind){.route = RE2D_READ_AS_RAW};
}

re2d_heightmap_kind re2d_heightmap_kind_of(const char *path, re2d_bytes bytes, bool size_given)
{
    if (re2d_is_png(bytes))
        return (re2d_heightmap_kind){.route = RE2D_READ_AS_PNG};
    if (re2d_is_exr(bytes))
        return (re2d_heightmap_kind){.route = RE2D_READ_AS_EXR};
    if (is_tiff(bytes))
        return (re2d_heightmap_kind){.route = RE2D_READ_AS_TIFF};
    if (re2d_is_text_heightmap(bytes))
        return (re2d_heightmap_kind){.route = RE2D_READ_AS_TEXT};
    if (size_given || bytes.size == 0)
        return (re2d_heightmap_kind){.route = RE2D_READ_AS_RAW};
    return foreign_kind_of(path, bytes);
}
