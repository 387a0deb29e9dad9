/* A body that walks by the engine's `blocked` and `support`, as `check --player` has it. */
#ifndef RE2D_CLI_VIEW_WALK_H
#define RE2D_CLI_VIEW_WALK_H

#include "re2d/editor.h"

typedef struct {
    re2db_point feet;
    float fall_speed;
} view_body;

/* Puts the body under an eye, from where it falls to the floor. False if there is no floor below.
 */
bool view_stand_under(re2db_world *world, re2db_point eye, view_body *body);
/* Moves it as far as walls let it, sliding along them. It stops at the world's edge. */
void view_walk(re2db_world *world, view_body *body, float dx, float dy);
/* Returns whether it is falling. */
bool view_fall(re2db_world *world, view_body *body, float seconds);
re2db_point view_eye_of(const re2db_world *world, const view_body *body);

#endif
