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
/* Writes the built-in art into a new folder, and lists its files. The sprites are those of the
   settings' catalogue, or with NULL of the built-in rules. */
bool re2d_save_land_art(re2d_pool *pool, const char *path, const re2d_land_settings *settings,
                        re2d_texts *written, re2d_diags *diags);

#endif
