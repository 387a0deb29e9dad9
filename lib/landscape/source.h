/* From a recipe or a heightmap to a landscape in memory: loading what a recipe names, and baking.
 */
#ifndef RE2D_LIB_LANDSCAPE_SOURCE_H
#define RE2D_LIB_LANDSCAPE_SOURCE_H

#include "formats/landscape/manifest.h"
#include "lib/files.h"

/* A zeroed one may be freed. It points into itself, so it must not move. */
typedef struct {
    re2d_json json; /* the recipe, if re2d_land_source_bake() read one */
    re2d_recipe_file file;
    re2d_heightmap heightmap;
    re2d_land land;
    re2d_land_report report;
} re2d_land_source;

/* Bakes a recipe, which is a path named as JSON, or else a heightmap with the default recipe.
   Diagnostics come back located. Free `source` in any case. `progress` may be NULL. */
bool re2d_land_source_bake(re2d_land_source *source, re2d_files *files, const char *path,
                           const re2d_progress *progress, re2d_diags *diags);
/* What re2d_land_save() needs besides the landscape. */
re2d_land_origin re2d_land_source_origin(const re2d_land_source *source);
void re2d_land_source_free(re2d_land_source *source);

/* The three steps, for a caller that changes the recipe after the first. */

/* Starts from the recipe at `path`, whose document is `recipe`; with NULL, from the heightmap
   there. */
bool re2d_land_source_start(re2d_land_source *source, re2d_files *files, const char *path,
                            const cJSON *recipe, re2d_diags *diags);
/* Loads the heightmap and the masks. `bytes` are the heightmap's if they have been read, and
   otherwise NULL. A file's faults are blamed on the place that named it. */
bool re2d_land_source_load(re2d_land_source *source, re2d_files *files, const re2d_bytes *bytes,
                           re2d_diags *diags);
/* Mends the heightmap, and bakes. */
bool re2d_land_source_finish(re2d_land_source *source, const re2d_progress *progress,
                             re2d_diags *diags);

/* Loads and forgets the masks that `file` asks for. */
void re2d_load_masks(re2d_recipe_file *file, re2d_files *files, re2d_diags *diags);

#endif
