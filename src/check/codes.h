/* The diagnostics that checking a sound world raises. */
#ifndef RE2D_CHECK_CODES_H
#define RE2D_CHECK_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_CHECK_CODES(X) \
    X(LEAK, WARNING, "close it with a wall, or add \"ignore\": [\"LEAK\"] where sky is meant") \
    X(CELLS_UNJOINED, WARNING, "add a portal to open the edge, or a wall to close it") \
    X(WALL_ACROSS_PORTAL, WARNING, "split the wall around the opening, or set \"cutWalls\": true") \
    X(COPLANAR_OVERLAP, WARNING, "shorten one of them, or move it off the plane") \
    X(ROOM_UNREACHABLE, WARNING, "add a portal to it or a spawn in it") \
    X(SPAWN_OUTSIDE, WARNING, "move the spawn between a floor and its ceiling") \
    X(MIRROR, WARNING, "judge this portal in the game") \
    X(LAMP_OUTSIDE, WARNING, "move it inside a span; the ceiling and a cell's far edges are outside") \
    X(LAMP_DROPPED, WARNING, "shrink or remove lamps near it, or list this one earlier") \
    X(SHADOW_DROPPED, WARNING, "turn \"shadow\" off on another lamp, or list this one earlier") \
    X(NEAR_LIMIT, WARNING, "split the map before it grows further")
// clang-format on

RE2D_CHECK_CODES(RE2D_DECLARE_CODE)

#endif
