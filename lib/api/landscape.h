/* What stands behind a public landscape. */
#ifndef RE2D_LIB_API_LANDSCAPE_H
#define RE2D_LIB_API_LANDSCAPE_H

#include "lib/api/context.h"
#include "lib/landscape/folder.h"
#include "lib/landscape/source.h"
#include "render/land/view.h"

/* Kept from one picture to the next, for as long as the zoom and the landscape stay. */
typedef struct {
    re2d_pool pool;
    double zoom; /* 0 until there is some */
    re2d_land_art art;
} re2d_kept_art;

struct re2db_landscape {
    re2d_pool pool; /* holds this struct too */
    re2db_context *context;
    re2d_land_source source; /* one of these two has the landscape */
    re2d_land_folder folder;
    re2d_land *land;
    const char *textures; /* the artist's folder, or NULL */
    re2d_land_shot shot;  /* its scene's */
    bool sun_moved;
    re2d_kept_art kept;
};

/* False, with the reason reported, if `shot` is wrong. */
bool re2d_take_land_shot(re2db_context *context, const re2db_landscape_shot *shot, int32_t width,
                         int32_t height, re2d_land_shot *taken);

#endif
