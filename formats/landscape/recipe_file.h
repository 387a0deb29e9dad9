/* Recipes and patches. */
#ifndef RE2D_FORMATS_LANDSCAPE_RECIPE_FILE_H
#define RE2D_FORMATS_LANDSCAPE_RECIPE_FILE_H

#include "formats/heightmap/heightmap_file.h"
#include "formats/json/fields.h"
#include "landscape/recipe.h"

enum {
    RE2D_MAX_LAND_EDITS = 1 << 20 /* in one list; and objects */
};

/* A file of edits that a recipe names, for the caller to load. */
typedef struct {
    const char *name; /* as written */
    const char *path; /* left to the caller */
    re2d_where place;
    int32_t before; /* how many of the recipe's own edits come before it */
    re2d_json json;
} re2d_edit_file;

/* A picture that a recipe names, for the caller to load into `mask`. */
typedef struct {
    const char *name;   /* as written */
    const char *beside; /* the file that the name is relative to; left to the caller */
    re2d_where place;
    re2d_mask *mask;
    re2d_sample_use use;
    int32_t channel;
    bool may_lack; /* the channel; then the mask stays empty */
    re2d_where color_place;
} re2d_mask_request;

/* It points into the documents that it was read from, and into itself. Reading gives the names of
   files as written; lib/landscape/source.h finds their paths and loads them. */
typedef struct {
    re2d_pool pool;
    re2d_recipe recipe;
    const char *heightmap_name;
    const char *heightmap_path;
    bool is_tiled; /* then those are a pattern */
    re2d_where heightmap_place;
    re2d_heightmap_options heightmap;
    const char *textures_name;
    const char *textures; /* a folder, or NULL */
    RE2D_LIST(re2d_mask_request) masks;
    RE2D_LIST(re2d_edit_file) edit_files;
} re2d_recipe_file;

re2d_recipe_file re2d_recipe_file_default(void);
bool re2d_is_recipe(const re2d_json *json);
void re2d_read_recipe(re2d_recipe_file *file, re2d_object root);
/* The members that a landscape keeps: border, shelf, clearance, stepHeight, sun and horizon. */
void re2d_read_land_settings(re2d_object object, re2d_land_settings *settings);
/* Notes a decorator's id, name and looks in the catalogue. Returns the id. */
int32_t re2d_read_decorator_kind(re2d_object object, re2d_land_settings *settings);
/* Asks for the mask under `key`, a path or an object, if there is one. Returns it, or NULL. */
const re2d_mask *re2d_read_mask(re2d_recipe_file *file, re2d_object holder, const char *key);
/* Has `name` loaded as the recipe's land mask. */
void re2d_request_land_mask(re2d_recipe_file *file, const char *name, re2d_where place);
/* "ground", "modifiers", "decorators" and "splat". */
void re2d_read_rules(re2d_recipe_file *file, re2d_object root);
/* Reads grass, snow and burned. */
void re2d_read_modifiers(re2d_object object, re2d_dressing *dressing);
/* Of a named point. */
bool re2d_is_spawn(const cJSON *object);
bool re2d_is_port(const cJSON *object);
/* Whether "space" says pixels; `in_pixels` if it is absent. */
bool re2d_read_space(re2d_object object, bool in_pixels);
/* A recipe's "edits", and the names of the files among them. */
void re2d_read_edits(re2d_recipe_file *file, re2d_object root);
/* Adds those of such a file to `edits`. */
void re2d_read_edit_file(re2d_recipe_file *file, re2d_object root, re2d_edits *edits);
/* A server's patch: edits that play can make. */
re2d_edits re2d_read_patch(re2d_pool *pool, re2d_object root);

#endif
