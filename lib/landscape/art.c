/* Loads the artist's images for a landscape. */
#include "lib/landscape/art.h"

#include "landscape/codes.h"
#include "lib/path.h"

static bool load_texture(void *context, const char *name, re2d_image *image)
{
    const re2d_art_folder *from = context;
    const char *path = re2d_path_join(from->pool, from->folder, name);
    if (re2d_files_exists(from->files, path))
        return re2d_files_image(from->files, from->pool, path, image, from->diags);
    re2d_files_note(from->files, path);
    re2d_set_file(from->diags, path);
    re2d_report(from->diags, RE2D_D_TEXTURE_MISSING, RE2D_NOWHERE,
                "the landscape uses this texture, but there is no such file");
    return re2d_files_suggest(from->files, path, from->diags);
}

void re2d_load_land_art(re2d_art_folder folder, const re2d_land *land, double zoom,
                        re2d_land_art *art)
{
    const re2d_art_source source = {folder.folder ? load_texture : NULL, &folder};
    re2d_gather_art(folder.pool, land, zoom, &source, art);
}
