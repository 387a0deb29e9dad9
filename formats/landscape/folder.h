/* The earlier signatures, for callers that have yet to include lib/landscape/ themselves. */
#ifndef RE2D_FORMATS_LANDSCAPE_FOLDER_H
#define RE2D_FORMATS_LANDSCAPE_FOLDER_H

#include "lib/landscape/folder.h"
#include "lib/landscape/source.h"

static inline bool re2d_land_save_noted(const char *path, const re2d_land *land,
                                        const re2d_land_origin *origin, re2d_diags *diags)
{
    re2d_files files = {0};
    re2d_files_add_noted(&files, diags);
    const bool ok = re2d_land_save(&files, path, land, origin, diags);
    re2d_files_free(&files);
    return ok;
}

#define re2d_land_save re2d_land_save_noted

#endif
