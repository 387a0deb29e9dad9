/* Changes to a scene that show its light apart from its looks. */
#ifndef RE2D_LEVEL_VIEWS_H
#define RE2D_LEVEL_VIEWS_H

#include "render/frame.h"

/* The other views are of ids and shapes, and need no bake. */
bool re2d_view_shows_light(re2d_view view);

/* The view that a frame takes for one that the user names. */
static inline re2d_view re2d_frame_view(re2d_view view)
{
    return view == RE2D_VIEW_LIGHTING ? RE2D_VIEW_FINAL : view;
}

/* Makes every surface white and drops decals, sprites and glow. Holes and normal maps stay. */
void re2d_whiten(re2d_scene *scene);
/* Puts out all lamps but the one in `slot`, which may be -1, and all span light and glow. */
void re2d_keep_one_lamp(re2d_scene *scene, int32_t slot);

#endif
