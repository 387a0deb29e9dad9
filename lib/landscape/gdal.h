/* Heightmaps in the formats that GDAL reads for us. */
#ifndef RE2D_LIB_LANDSCAPE_GDAL_H
#define RE2D_LIB_LANDSCAPE_GDAL_H

#include "formats/heightmap/reader.h"
#include "lib/files.h"
#include "lib/landscape/gdal_api.h"

/* `format` names the file's kind in messages. All that GDAL reads is listed in `files`. Without
   GDAL, or with a host's callback in place of the disk, the file is refused. */
bool re2d_read_gdal_heights(re2d_heightmap_reader *r, re2d_files *files, const char *format);

/* If the file is a virtual raster, checks that all it leads to is a local file that an allowed
   driver reads, and lists those. GDAL would otherwise open whatever it names. */
bool re2d_vet_virtual_raster(const re2d_gdal *gdal, re2d_files *files,
                             const re2d_heightmap_reader *r);
/* False, with an error, if the dataset's file, `bytes`, is cut short where GDAL would not say so.
 */
bool re2d_check_gdal_length(const re2d_gdal *gdal, void *dataset, re2d_bytes bytes,
                            bool voids_are_meant, re2d_diags *diags);
/* Notes the files that the dataset opened from `path` is made of. */
void re2d_list_gdal_files(const re2d_gdal *gdal, void *dataset, const char *path,
                          re2d_files *files);

#endif
