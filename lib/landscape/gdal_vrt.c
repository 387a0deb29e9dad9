/* Follows a GDAL virtual raster to its sources before GDAL does. */
#include "formats/image/png.h"
#include "landscape/heightmap_codes.h"
#include "lib/landscape/gdal.h"
#include "lib/path.h"

enum {
    MOST_NESTED = 8,
    MOST_XML_DEPTH = 32,
    PNG_DEPTH_AT = 24,
    PNG_INTERLACE_AT = 28
};

typedef struct {
    const re2d_gdal *gdal;
    re2d_files *files;
    re2d_diags *diags;
    re2d_pool pool;
    re2d_table seen;
    int32_t nested;
    bool voids_are_meant;
} vetter;

static bool vet_file(vetter *v, const char *path, re2d_bytes bytes);

static bool refuse(const vetter *v, const char *path, const char *what, const char *why)
{
    re2d_set_file(v->diags, path);
    re2d_report(v->diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE, "it names %s, which %s", what, why);
    return re2d_hint(v->diags, "make one file of it: gdal_translate %s heights.tif", path);
}

/* GDAL's names ignore case. */
static bool is_named(const re2d_gdal_node *node, const char *name)
{
    return strlen(node->value) == strlen(name) && re2d_ends_with(node->value, name);
}

/* A colon after a drive letter's place starts a URL or a driver's own syntax. */
static bool is_plain_path(const char *name)
{
    const char *colon = strrchr(name, ':');
    return *name && !strstr(name, "/vsi") && !strchr(name, '<') && (!colon || colon == name + 1);
}

/* A virtual raster lists its sources, but not their headers and sidecars. */
static bool open_source(const vetter *v, const char *path, re2d_bytes bytes)
{
    void *dataset =
        v->gdal->GDALOpenEx(path, RE2D_GDAL_OPEN_RASTER, v->gdal->source_drivers, NULL, NULL);
    if (!dataset)
        return true;
    re2d_list_gdal_files(v->gdal, dataset, path, v->files);
    re2d_set_file(v->diags, path);
    const bool whole =
        re2d_check_gdal_length(v->gdal, dataset, bytes, v->voids_are_meant, v->diags);
    v->gdal->GDALClose(dataset);
    return whole;
}

static bool vet_source(vetter *v, const char *path, const re2d_gdal_node *node, bool is_raw)
{
    const char *name = v->gdal->CPLGetXMLValue(node, "", "");
    if (!is_plain_path(name))
        return refuse(v, path, name, "is not a plain local file");
    const char *relative = v->gdal->CPLGetXMLValue(node, "relativeToVRT", is_raw ? "1" : "0");
    const char *source = re2d_same(relative, "0") ? re2d_text(&v->pool, name)
                                                  : re2d_path_beside(&v->pool, path, name);
    const int32_t number = v->seen.count;
    if (re2d_table_put_text(&v->pool, &v->seen, source, number) != number)
        return true;
    re2d_pool scratch = {0};
    re2d_bytes bytes;
    bool ok = re2d_files_read(v->files, &scratch, source, &bytes, v->diags);
    if (ok && re2d_is_png(bytes) && bytes.size > PNG_INTERLACE_AT && bytes.at[PNG_DEPTH_AT] == 16 &&
        bytes.at[PNG_INTERLACE_AT])
        ok = refuse(v, path, name, "is an interlaced 16-bit PNG, whose bytes GDAL 3.6 swaps");
    if (ok && !is_raw &&
        !v->gdal->GDALIdentifyDriverEx(source, RE2D_GDAL_OPEN_RASTER, v->gdal->source_drivers,
                                       NULL))
        ok = refuse(v, path, name, "is in no format that re2dbake lets GDAL read");
    ok = ok && vet_file(v, source, bytes) && (is_raw || open_source(v, source, bytes));
    re2d_pool_free(&scratch);
    return ok;
}

static bool vet_nodes(vetter *v, const char *path, const re2d_gdal_node *parent, int32_t depth)
{
    if (depth > MOST_XML_DEPTH)
        return refuse(v, path, parent->value, "is nested too deeply");
    const bool is_raw =
        re2d_same(v->gdal->CPLGetXMLValue(parent, "subClass", ""), "VRTRawRasterBand");
    for (const re2d_gdal_node *node = parent->child; node; node = node->next) {
        if (node->type == RE2D_GDAL_TEXT)
            continue;
        if (is_named(node, "SourceFilename") || is_named(node, "SourceDataset")) {
            if (!vet_source(v, path, node, is_raw))
                return false;
        } else if (is_named(node, "RPCTransformer") || is_named(node, "GeoLocTransformer") ||
                   is_named(node, "VerticalShiftGrids") || is_named(node, "PixelFunctionCode") ||
                   is_named(node, "OpenOptions")) {
            return refuse(v, path, node->value, "could open other files or run code");
        } else if (!vet_nodes(v, path, node, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool vet_file(vetter *v, const char *path, re2d_bytes bytes)
{
    /* GDAL looks for the mark anywhere in a file's first kilobyte. */
    if (!strstr(re2d_text_n(&v->pool, (const char *)bytes.at, RE2D_MIN(bytes.size, 1024)),
                "<VRTDataset"))
        return true;
    if (++v->nested > MOST_NESTED)
        return refuse(v, path, "a virtual raster", "is nested too deeply");
    const re2d_gdal_node document = {.value = (char[]){""},
                                     .child = v->gdal->CPLParseXMLString(re2d_text_n(
                                         &v->pool, (const char *)bytes.at, bytes.size))};
    const bool ok = vet_nodes(v, path, &document, 0);
    v->gdal->CPLDestroyXMLNode(document.child);
    v->nested--;
    return ok;
}

bool re2d_vet_virtual_raster(const re2d_gdal *gdal, re2d_files *files,
                             const re2d_heightmap_reader *r)
{
    vetter v = {.gdal = gdal,
                .files = files,
                .diags = r->diags,
                .voids_are_meant = !isnan(r->options->nodata)};
    const bool ok = vet_file(&v, r->path, r->bytes);
    re2d_set_file(r->diags, r->path);
    re2d_pool_free(&v.pool);
    return ok;
}
