/* The images of a level folder. A packed game finds a file by its bare name, and keeps a texture
   that it has loaded, so each name ends in a hash of the pixels. */
#ifndef RE2D_LIB_LEVEL_TEXTURES_H
#define RE2D_LIB_LEVEL_TEXTURES_H

#include "formats/level/documents.h"
#include "lib/output.h"

/* Each image that the scene shows, once. */
re2d_level_images re2d_name_level_images(re2d_pool *pool, const re2d_scene *scene);
bool re2d_is_level_image_path(const char *path);
bool re2d_put_level_images(const re2d_output *folder, const re2d_level_images *images,
                           const re2d_progress *progress, re2d_diags *diags);

#endif
