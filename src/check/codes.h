/* The diagnostics that checking a sound world raises. */
#ifndef RE2D_CHECK_CODES_H
#define RE2D_CHECK_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_CHECK_CODES(X) \
    X(LEAK, WARNING, "close it with a wall, or make the ceiling sky in a scene") \
    X(WALL_MISSING, ADVICE, "close it with a wall; a sky does not stop a player") \
    X(CELLS_UNJOINED, WARNING, "add a portal to open the edge, or a wall to close it") \
    X(WALL_ACROSS_PORTAL, WARNING, "split the wall around the opening, or set \"cutWalls\": true") \
    X(COPLANAR_OVERLAP, WARNING, "shorten one of them, or move it off the plane") \
    X(ROOM_UNREACHABLE, WARNING, "add a portal to it or a spawn in it") \
    X(SPAWN_OUTSIDE, WARNING, "move the spawn between a floor and its ceiling") \
    X(BURIED, ADVICE, "move it out into the room") \
    X(NOT_WALKABLE, WARNING, "add a door, stairs or a slope that leads there") \
    X(NO_WAY_BACK, WARNING, "add stairs or a slope out of it, or a railing around it") \
    X(FALLS_OUT, WARNING, "close the edge with a wall that is higher than the player's step") \
    X(NO_PLAYER_SPAWN, INFO, "add a spawn of the type \"player\" to start the walk there") \
    X(NARROW_PORTALS, INFO, "wall the slope's side off, or use \"version\": 2, which makes a few wide ones") \
    X(MIRROR, WARNING, "judge this portal in the game") \
    X(LAMP_OUTSIDE, WARNING, "move it inside a span; the ceiling and a cell's far edges are outside") \
    X(LAMP_DROPPED, WARNING, "shrink or remove lamps near it, or list this one earlier") \
    X(SHADOW_DROPPED, WARNING, "turn \"shadow\" off on another lamp, or list this one earlier") \
    X(LAMPS_JUMP, ADVICE, "list the strongest lamps first, or keep to 16") \
    X(SPRITE_OUTSIDE, ADVICE, "move it between a floor and its ceiling") \
    X(DECAL_OUTSIDE, ADVICE, "\"u\" and \"v\" count from the surface's own corner") \
    X(LIGHT_BLEED, ADVICE, "turn \"shadow\" on, or shrink the radius") \
    X(NEAR_LIMIT, WARNING, "split the map before it grows further")
// clang-format on

RE2D_CHECK_CODES(RE2D_DECLARE_CODE)

#endif
