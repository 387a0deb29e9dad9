/* Reads a dataset's bands, and what it says of them, as our own readers would give them. */
#include "lib/landscape/gdal.h"

#include "landscape/heightmap_codes.h"
#include "lib/landscape/picture_file.h"
#include "lib/path.h"

#include <float.h>
#include <inttypes.h>

typedef struct {
    const re2d_gdal *gdal;
    re2d_gdal_session session;
    re2d_heightmap_reader *r;
    const char *format;
    void *dataset;
    const char *driver;
} dataset_reader;

typedef struct {
    const char *gdal_name;
    const char *name;
    double white;
} sample_type;

static const sample_type sample_types[] = {
    {"Byte", "u8", UINT8_MAX},   {"Int8", "i8", INT8_MAX},      {"UInt16", "u16", UINT16_MAX},
    {"Int16", "i16", INT16_MAX}, {"UInt32", "u32", UINT32_MAX}, {"Int32", "i32", INT32_MAX},
    {"UInt64", "u64", 0x1p64},   {"Int64", "i64", 0x1p63},      {"Float16", "f16", 1},
    {"Float32", "f32", 1},       {"Float64", "f64", 1}};

static bool fail(const dataset_reader *d)
{
    char *reason = re2d_text(d->r->pool, d->session.failure);
    reason[strcspn(reason, "\n")] = '\0';
    /* A read that met the end of the file sets no error, which GDAL then spells out. */
    if (re2d_ends_with(reason, ":success"))
        reason[strlen(reason) - strlen(":success")] = '\0';
    /* An address in memory would differ from run to run. */
    const bool tells = reason[0] && !strstr(reason, "0x");
    re2d_report(d->r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                "this seems to be %s, but is cut short or damaged%s%s", d->format,
                tells ? "; GDAL says: " : "", tells ? reason : "");
    re2d_hint(d->r->diags, "copy or export it again%s",
              d->dataset ? "" : "; if it is raw, pass --raw-size");
    return false;
}

static bool refuse_content(const dataset_reader *d, const char *what)
{
    re2d_report(d->r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "it holds %s, which are not heights",
                what);
    return re2d_hint(d->r->diags, "export it as grey, with 16 bits or floats");
}

static bool refuse_several(const dataset_reader *d)
{
    re2d_texts names = {0};
    const char *name = NULL;
    while ((name = d->gdal->GDALGetMetadataItem(
                d->dataset, re2d_format(d->r->pool, "SUBDATASET_%d_NAME", names.count + 1),
                "SUBDATASETS")))
        RE2D_PUSH(d->r->pool, names, re2d_text(d->r->pool, name));
    if (names.count == 0)
        return fail(d);
    RE2D_PUSH(d->r->pool, names, NULL);
    re2d_report(d->r->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "the heights could be %s",
                re2d_word_choices(d->r->pool, names.at));
    return re2d_hint(d->r->diags, "take one out: gdal_translate NAME heights.tif");
}

static float *read_band(dataset_reader *d, void *band, const re2d_raster *raster)
{
    float *plane = RE2D_NEW(d->r->pool, float, (size_t)raster->width *(size_t)raster->height);
    d->session.failure[0] = '\0';
    /* A source that a virtual raster fails to open is reported, but read as zeros. */
    const int status =
        d->gdal->GDALRasterIO(band, 0, 0, 0, raster->width, raster->height, plane, raster->width,
                              raster->height, RE2D_GDAL_FLOAT32, 0, 0);
    return status < RE2D_GDAL_FAILURE && !d->session.failure[0] ? plane : NULL;
}

/* A mask of the whole dataset counts as its alpha. */
static bool read_bands(dataset_reader *d, int32_t count, re2d_raster *raster)
{
    const re2d_gdal *gdal = d->gdal;
    void *first = gdal->GDALGetRasterBand(d->dataset, 1);
    void *alpha = gdal->GDALGetRasterBand(d->dataset, count);
    const bool last_is_alpha =
        count > 1 && gdal->GDALGetRasterColorInterpretation(alpha) == RE2D_GDAL_ALPHA_BAND;
    if (!last_is_alpha)
        alpha = gdal->GDALGetMaskFlags(first) == RE2D_GDAL_MASK_PER_DATASET
                    ? gdal->GDALGetMaskBand(first)
                    : NULL;
    raster->bands = RE2D_MIN(count - last_is_alpha, RE2D_MAX_BANDS);
    raster->has_alpha = alpha != NULL;
    raster->is_colour =
        raster->bands >= 3 && gdal->GDALGetRasterColorInterpretation(first) == RE2D_GDAL_RED_BAND;
    for (int32_t i = 0; i < raster->bands + raster->has_alpha; i++) {
        raster->planes[i] = read_band(
            d, i < raster->bands ? gdal->GDALGetRasterBand(d->dataset, i + 1) : alpha, raster);
        if (!raster->planes[i])
            return fail(d);
    }
    return true;
}

static void apply_palette(const dataset_reader *d, void *table, re2d_raster *raster)
{
    const int32_t count = d->gdal->GDALGetColorEntryCount(table);
    float(*colours)[3] = re2d_alloc(d->r->pool, (size_t)count, sizeof *colours);
    for (int32_t i = 0; i < count; i++) {
        const short *entry = d->gdal->GDALGetColorEntry(table, i);
        for (int32_t c = 0; c < 3; c++)
            colours[i][c] = entry[3] ? (float)entry[c] : NAN;
    }
    d->r->white = UINT8_MAX;
    re2d_expand_palette(d->r, raster, (const float(*)[3])colours, (size_t)count);
}

static void read_place(const dataset_reader *d)
{
    const re2d_gdal *gdal = d->gdal;
    re2d_georeference *g = &d->r->georeference;
    double numbers[6];
    if (gdal->GDALGetGeoTransform(d->dataset, numbers) == 0)
        re2d_set_geotransform(g, numbers);
    const char *projection = gdal->GDALGetProjectionRef(d->dataset);
    g->units = re2d_units_of_projection(projection ? projection : "");
    /* These drivers give the rows from the north, but say that they run toward it. */
    if (re2d_word_index(d->driver, (const char *const[]){"Terragen", "Leveller", "HF2", NULL}) >= 0)
        g->next_row.y = -fabs(g->next_row.y);
    const char *orientation = gdal->GDALGetMetadataItem(d->dataset, "EXIF_Orientation", NULL);
    if (orientation)
        d->r->map->turn = re2d_turn_of_orientation(orientation[0] - '0');
}

static const char *lower_case(re2d_pool *pool, const char *text)
{
    char *lower = re2d_text(pool, text);
    for (char *c = lower; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    return lower;
}

static bool describe_samples(const dataset_reader *d, void *band)
{
    const re2d_gdal *gdal = d->gdal;
    re2d_heightmap_reader *r = d->r;
    const char *name = gdal->GDALGetDataTypeName(gdal->GDALGetRasterDataType(band));
    const sample_type *type = NULL;
    for (int32_t i = 0; i < RE2D_COUNT(sample_types); i++)
        type = re2d_same(name, sample_types[i].gdal_name) ? &sample_types[i] : type;
    if (!type)
        return refuse_content(d, "complex numbers");
    if (gdal->GDALGetRasterColorInterpretation(band) == RE2D_GDAL_CYAN_BAND ||
        re2d_same(gdal->GDALGetMetadataItem(d->dataset, "SOURCE_COLOR_SPACE", "IMAGE_STRUCTURE"),
                  "CMYK"))
        return refuse_content(d, "CMYK inks");
    int has_nodata = 0;
    const double nodata = gdal->GDALGetRasterNoDataValue(band, &has_nodata);
    *r->map = (re2d_heightmap){.format = lower_case(r->pool, d->driver),
                               .sample_type = type->name,
                               .coarse = type->white <= UINT8_MAX && type->name[0] != 'f',
                               .in_metres = type->name[0] == 'i',
                               .has_nodata = has_nodata && !isnan(nodata),
                               .nodata = nodata};
    r->white = type->white;
    r->scale = gdal->GDALGetRasterScale(band, NULL);
    r->offset = gdal->GDALGetRasterOffset(band, NULL);
    return true;
}

/* Some releases of GDAL give the least positive float for every HF2 height that is not above 0. */
static void mend_lost_depths(const dataset_reader *d, const re2d_raster *raster)
{
    int64_t lost = 0;
    float *samples = raster->planes[0];
    for (size_t i = 0; i < (size_t)raster->width * (size_t)raster->height; i++) {
        lost += samples[i] == FLT_MIN;
        samples[i] = samples[i] == FLT_MIN ? 0 : samples[i];
    }
    if (!lost)
        return;
    re2d_report(d->r->diags, RE2D_D_HEIGHTMAP_VOIDS, RE2D_NOWHERE,
                "this GDAL cannot read HF2 heights below 0, so %" PRId64 " samples are taken as 0",
                lost);
    re2d_hint(d->r->diags, "export a TIFF or a BT file to keep the sea floor");
}

static bool read_dataset(dataset_reader *d)
{
    const re2d_gdal *gdal = d->gdal;
    d->driver = gdal->GDALGetDriverShortName(gdal->GDALGetDatasetDriver(d->dataset));
    /* An Erdas file opens even if it has lost the georeferencing at its end. */
    if (re2d_same(d->driver, "HFA") && strstr(d->session.failure, "HFAEntry"))
        return fail(d);
    const int32_t bands = gdal->GDALGetRasterCount(d->dataset);
    if (bands < 1)
        return refuse_several(d);
    void *band = gdal->GDALGetRasterBand(d->dataset, 1);
    re2d_raster raster = {.width = gdal->GDALGetRasterXSize(d->dataset),
                          .height = gdal->GDALGetRasterYSize(d->dataset),
                          .is_bytes = gdal->GDALGetRasterDataType(band) == RE2D_GDAL_BYTE};
    if (!re2d_heightmap_check_size(d->r->diags, raster.width, raster.height, SIZE_MAX) ||
        !describe_samples(d, band) ||
        !re2d_check_gdal_length(gdal, d->dataset, d->r->bytes, !isnan(d->r->options->nodata),
                                d->r->diags) ||
        !read_bands(d, bands, &raster))
        return false;
    if (re2d_same(d->driver, "HF2"))
        mend_lost_depths(d, &raster);
    void *table = gdal->GDALGetRasterColorTable(band);
    if (table && gdal->GDALGetRasterColorInterpretation(band) == RE2D_GDAL_PALETTE_BAND)
        apply_palette(d, table, &raster);
    read_place(d);
    return re2d_read_raster(d->r, &raster);
}

/* The sidecars that are absent count too: a later one would change the result. */
void re2d_list_gdal_files(const re2d_gdal *gdal, void *dataset, const char *path, re2d_files *files)
{
    re2d_pool pool = {0};
    char **list = gdal->GDALGetFileList(dataset);
    for (char **name = list; name && *name; name++)
        re2d_files_note(files, *name);
    gdal->CSLDestroy(list);
    re2d_files_note(files, re2d_format(&pool, "%s.aux.xml", path));
    re2d_files_note(files, re2d_format(&pool, "%s.msk", path));
    re2d_files_note(files, re2d_path_with_extension(&pool, path, ".prj"));
    re2d_files_note(files, re2d_path_with_extension(&pool, path, ".PRJ"));
    const re2d_texts world_files = re2d_world_file_names(&pool, path);
    RE2D_EACH (name, world_files)
        re2d_files_note(files, *name);
    re2d_files_note(files, re2d_path_with_extension(&pool, path, ".jpw"));
    re2d_files_note(files, re2d_path_with_extension(&pool, path, ".JPW"));
    re2d_pool_free(&pool);
}

static bool open_and_read(dataset_reader *d, re2d_files *files)
{
    re2d_heightmap_reader *r = d->r;
    if (!re2d_vet_virtual_raster(d->gdal, files, r))
        return false;
    d->session.failure[0] = '\0';
    /* An absolute path keeps a name from being taken for a driver's prefix. */
    const char *path = strchr(r->path, ':') ? re2d_path_real(r->pool, r->path) : r->path;
    d->dataset = d->gdal->GDALOpenEx(path, RE2D_GDAL_OPEN_RASTER | RE2D_GDAL_OPEN_VERBOSE,
                                     d->gdal->drivers, NULL, NULL);
    if (!d->dataset)
        return fail(d);
    re2d_list_gdal_files(d->gdal, d->dataset, r->path, files);
    const bool ok = read_dataset(d);
    d->gdal->GDALClose(d->dataset);
    return ok;
}

bool re2d_read_gdal_heights(re2d_heightmap_reader *r, re2d_files *files, const char *format)
{
    dataset_reader d = {.r = r, .format = format};
    d.gdal = re2d_files_on_disk(files) ? re2d_gdal_load() : NULL;
    if (!d.gdal) {
        re2d_report(r->diags, RE2D_D_UNSUPPORTED, RE2D_NOWHERE,
                    "this is %s, which needs GDAL, and %s", format,
                    re2d_files_on_disk(files) ? "GDAL is not installed"
                                              : "GDAL reads only the disk");
        return re2d_hint(
            r->diags, "install GDAL, or convert it: gdal_translate %s heights.tif%s", r->path,
            strstr(format, ".hdr") ? "; or pass --raw-size to read it without its .hdr" : "");
    }
    re2d_gdal_begin(&d.session, d.gdal);
    const bool ok = open_and_read(&d, files);
    re2d_gdal_end(&d.session);
    if (ok)
        re2d_heightmap_finish(r);
    return ok;
}
