/* A landscape's scene: which landscape to draw, and what part of it. */
#ifndef RE2D_FORMATS_SCENE_LAND_SCENE_H
#define RE2D_FORMATS_SCENE_LAND_SCENE_H

#include "formats/scene/description.h"
#include "render/land/view.h"

typedef struct {
    re2d_file_name landscape;
    re2d_file_name textures;
    re2d_land_shot shot; /* what is not given is left for re2d_frame_land() to choose */
} re2d_land_scene;

/* For a document with a "landscape" path. Faults go to its diagnostics. */
re2d_land_scene re2d_read_land_scene(const re2d_json *json);

#endif
