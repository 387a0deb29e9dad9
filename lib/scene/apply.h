/* Makes the calls that a scene's description lists. */
#ifndef RE2D_LIB_SCENE_APPLY_H
#define RE2D_LIB_SCENE_APPLY_H

#include "lib/scene/scene_file.h"

/* Edits `file->scene` and notes its entries. What is refused is reported, and the rest goes on. */
void re2d_apply_scene(re2d_scene_file *file, const re2d_scene_description *description,
                      re2d_files *files);

#endif
