/* The rooms, doors, solids and groups of a world, by their ids. */
#ifndef RE2D_SCENE_PLACES_H
#define RE2D_SCENE_PLACES_H

#include "world/world.h"

/* A camera that is placed or aimed by name. */
typedef struct {
    const char *inside; /* the place whose low corner the camera and a point are relative to */
    bool is_aimed;
    const char *target; /* the place whose middle it looks at; NULL for `point` */
    float point[3];
} re2d_aim;

/* Moves `at`, and sets the angles if it is aimed. `camera` is where the errors go. */
void re2d_take_aim(const re2d_world *world, const re2d_aim *aim, float at[3], float *yaw_deg,
                   float *pitch_deg, const void *camera, re2d_diags *diags);

#endif
