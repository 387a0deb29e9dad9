/* The images that a scene names. Each file is decoded once, however often it is used. */
#ifndef RE2D_LIB_SCENE_IMAGES_H
#define RE2D_LIB_SCENE_IMAGES_H

#include "formats/scene/description.h"
#include "lib/files.h"

/* Starts with its first three members; all that it makes is in `pool`. */
typedef struct {
    re2d_pool *pool;
    re2d_files *files;
    re2d_diags *diags;
    int32_t texture_side; /* the most that the runtime takes */
    re2d_table places;    /* by path */
    RE2D_LIST(re2d_image) decoded;
} re2d_image_store;

/* With no name, or after an error, the image has no pixels. It is shared: do not change it. */
re2d_image re2d_load_texture(re2d_image_store *store, re2d_file_name name);
/* A sky may be wider, and EXR. It comes `stops` brighter. */
re2d_image re2d_load_sky(re2d_image_store *store, re2d_file_name name, float stops);

#endif
