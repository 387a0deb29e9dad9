/* Reads a map with those that its groups include. */
#ifndef RE2D_LIB_WORLD_SOURCE_H
#define RE2D_LIB_WORLD_SOURCE_H

#include "compile/compile.h"
#include "lib/files.h"

/* The included documents are chained to `json`, which must outlive the map. */
bool re2d_read_source(re2d_json *json, re2d_files *files, const re2d_compat_options *compat,
                      re2d_map *map);

#endif
