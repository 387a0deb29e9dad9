/* Refuses the files that GDAL would read although they are cut short: some of its drivers take what
   is missing as zeros. */
#include "formats/heightmap/promises.h"
#include "landscape/heightmap_codes.h"
#include "lib/landscape/gdal.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t length_of_envi(const re2d_gdal *gdal, void *dataset, uint64_t pixels)
{
    const int32_t bands = gdal->GDALGetRasterCount(dataset);
    if (!bands || re2d_same(gdal->GDALGetMetadataItem(dataset, "file_compression", "ENVI"), "1"))
        return 0;
    const char *offset = gdal->GDALGetMetadataItem(dataset, "header_offset", "ENVI");
    const int32_t size = gdal->GDALGetDataTypeSizeBytes(
        gdal->GDALGetRasterDataType(gdal->GDALGetRasterBand(dataset, 1)));
    return (offset ? strtoull(offset, NULL, 10) : 0) + pixels * (uint64_t)bands * (uint64_t)size;
}

/* XYZ has no header, and may leave its voids out. Only a broken last line is sure to be a cut. */
static bool check_points(re2d_bytes bytes, uint64_t pixels, bool voids_are_meant, re2d_diags *diags)
{
    const uint64_t points = re2d_count_xyz_points(bytes);
    if (!points || points >= pixels || voids_are_meant)
        return true;
    const bool cut = bytes.at[bytes.size - 1] != '\n' && bytes.at[bytes.size - 1] != '\r';
    re2d_report(diags, cut ? RE2D_D_HEIGHTMAP : RE2D_D_HEIGHTMAP_VOIDS, RE2D_NOWHERE,
                "it %s cut short: it lists %" PRIu64 " of its grid's %" PRIu64 " points",
                cut ? "is" : "may be", points, pixels);
    re2d_hint(diags, "export it again; if the rest are voids, pass --nodata -32768");
    return !cut;
}

bool re2d_check_gdal_length(const re2d_gdal *gdal, void *dataset, re2d_bytes bytes,
                            bool voids_are_meant, re2d_diags *diags)
{
    const char *driver = gdal->GDALGetDriverShortName(gdal->GDALGetDatasetDriver(dataset));
    const uint64_t pixels =
        (uint64_t)gdal->GDALGetRasterXSize(dataset) * (uint64_t)gdal->GDALGetRasterYSize(dataset);
    if (re2d_same(driver, "XYZ"))
        return check_points(bytes, pixels, voids_are_meant, diags);
    const uint64_t needed = re2d_same(driver, "TGA")      ? re2d_length_of_tga(bytes)
                            : re2d_same(driver, "ENVI")   ? length_of_envi(gdal, dataset, pixels)
                            : re2d_same(driver, "netCDF") ? re2d_length_of_netcdf(bytes)
                                                          : 0;
    return bytes.size >= needed ||
           re2d_report(diags, RE2D_D_HEIGHTMAP, RE2D_NOWHERE,
                       "it is cut short: it has %zu bytes, and needs at least %" PRIu64, bytes.size,
                       needed);
}
