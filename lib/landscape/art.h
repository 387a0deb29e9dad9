/* A landscape's textures and sprites: the artist's where there is a folder of them. */
#ifndef RE2D_LIB_LANDSCAPE_ART_H
#define RE2D_LIB_LANDSCAPE_ART_H

#include "lib/files.h"
#include "render/land/art.h"

typedef struct {
    re2d_pool *pool; /* for the images */
    re2d_files *files;
    const char *folder; /* NULL for the built-in art alone */
    re2d_diags *diags;
} re2d_art_folder;

/* Gathers what `land` uses. A file that the folder lacks is a warning, and built-in art stands in.
 */
void re2d_load_land_art(re2d_art_folder folder, const re2d_land *land, double zoom,
                        re2d_land_art *art);

#endif
