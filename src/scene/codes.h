/* The diagnostics that editing, asking or drawing a scene raises. */
#ifndef RE2D_SCENE_CODES_H
#define RE2D_SCENE_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_SCENE_CODES(X) \
    X(UNKNOWN_ID, ERROR, "\"re2dbake render --view plan\" shows the ids") \
    X(EDIT_REFUSED, ERROR, "the engine refuses this edit too") \
    X(QUERY, ERROR, "see \"re2dbake query --help\"") \
    X(DECAL_EVICTED, WARNING, "remove some decals; the game's own need slots too") \
    X(OTHER_RUNTIME, WARNING, "set \"runtime\": \"current\"") \
    X(WALL_SHARED, WARNING, "give the two rooms different \"wallTag\"s, and each face is a wall of its own") \
    X(CAMERA_OUTSIDE, WARNING, "move the camera inside a span to see what a player sees") \
    X(PORTAL_TOO_NEAR, INFO, "move the camera a little, give it a smaller \"near\" in the scene, or use --runtime current")
// clang-format on

RE2D_SCENE_CODES(RE2D_DECLARE_CODE)

#endif
