/* Turns a scene's "bakedLight" into settings for one world. */
#ifndef RE2D_LIB_LEVEL_REQUEST_H
#define RE2D_LIB_LEVEL_REQUEST_H

#include "lib/scene/scene_file.h"

/* Selects its live lamps and unbaked surfaces in `file->scene`, which has had all its edits. */
re2d_level_settings re2d_resolve_baked_light(re2d_scene_file *file,
                                             const re2d_baked_light_entry *entry);

#endif
