/* What some headers say that the libraries which read their files do not tell. */
#ifndef RE2D_FORMATS_HEIGHTMAP_PROMISES_H
#define RE2D_FORMATS_HEIGHTMAP_PROMISES_H

#include "formats/bytes.h"

/* The bytes that a TGA file must have at least, by its header and its runs. */
uint64_t re2d_length_of_tga(re2d_bytes bytes);
/* Likewise for classic netCDF; 0 for any other file. */
uint64_t re2d_length_of_netcdf(re2d_bytes bytes);
/* The lines of an XYZ file that start with a number. */
uint64_t re2d_count_xyz_points(re2d_bytes bytes);
/* The Exif orientation of a PNG or WebP file, from 1 to 8; 1 if it has none, or is neither. */
int32_t re2d_exif_orientation(re2d_bytes bytes);

#endif
