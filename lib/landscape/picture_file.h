/* Loading a heightmap, or a picture that lies over one, in any format and with its sidecars. */
#ifndef RE2D_LIB_LANDSCAPE_PICTURE_FILE_H
#define RE2D_LIB_LANDSCAPE_PICTURE_FILE_H

#include "formats/heightmap/heightmap_file.h"
#include "lib/files.h"

/* One file, not yet framed. `bytes` are its content if that has been read, and otherwise NULL. */
bool re2d_load_picture(re2d_pool *pool, re2d_files *files, const char *path,
                       const re2d_bytes *bytes, const re2d_heightmap_options *options,
                       re2d_heightmap *map, re2d_diags *diags);

/* Whether the path has {x} or {y} in it. */
bool re2d_is_tile_pattern(const char *path);
/* All the tiles of a pattern, joined and not yet framed. */
bool re2d_load_tiles(re2d_pool *pool, re2d_files *files, const char *pattern,
                     const re2d_heightmap_options *options, re2d_heightmap *map, re2d_diags *diags);
/* The paths at which a picture's world file may lie, in the order in which GDAL looks. */
re2d_texts re2d_world_file_names(re2d_pool *pool, const char *path);

#endif
