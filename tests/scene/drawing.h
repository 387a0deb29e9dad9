/* What the tests of scenes share. */
#ifndef RE2D_TESTS_SCENE_DRAWING_H
#define RE2D_TESTS_SCENE_DRAWING_H

#include "tests/support/support.h"

/* A scene of the two rooms with more members, in which single quotes stand for double ones. */
re2d_scene_file *two_rooms_with(const char *members);
/* A small final view. */
re2d_shot shot_from(float x, float y, float h, float yaw_deg);
/* Prepares the scene first. */
re2d_image picture_of(re2d_scene *scene, const re2d_shot *shot);

#endif
