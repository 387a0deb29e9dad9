/* Opening a file or folder of any kind, and telling which kind it is. */
#ifndef RE2D_LIB_ASSET_H
#define RE2D_LIB_ASSET_H

#include "lib/files.h"

typedef enum {
    RE2D_ASSET_WORLD, /* source, native or baked */
    RE2D_ASSET_SCENE,
    RE2D_ASSET_LAND_SCENE,
    RE2D_ASSET_RECIPE,
    RE2D_ASSET_HEIGHTMAP, /* and anything else that is not JSON */
    RE2D_ASSET_LAND_FOLDER,
    RE2D_ASSET_LIGHT_TABLES,
    RE2D_ASSET_PROJECT,
} re2d_asset_kind;

/* A zeroed one may be closed. */
typedef struct {
    re2d_pool pool;
    re2d_asset_kind kind;
    const char *path;
    const char *level_folder; /* if that was named: then this is the scene in it */
    re2d_bytes bytes;         /* unless it is JSON */
    re2d_json json;
} re2d_asset;

/* The extension decides first, then `is_raw`, which says that the user described a headerless
   heightmap; a file of any other name is JSON if it parses. Close it whatever the result. */
bool re2d_asset_open(re2d_asset *input, const char *path, bool is_raw, re2d_files *files,
                     re2d_diags *diags);
void re2d_asset_close(re2d_asset *input);
/* "a world", "a recipe" and so on. */
const char *re2d_asset_name(re2d_asset_kind kind);
bool re2d_asset_is_landscape(const re2d_asset *input);

#endif
