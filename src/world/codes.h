/* The diagnostics that compiling or loading a world raises. */
#ifndef RE2D_WORLD_CODES_H
#define RE2D_WORLD_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_WORLD_CODES(X) \
    X(CELL_SIZE, ERROR, "give the rectangle a width and height above 0") \
    X(CELL_NO_SPANS, ERROR, "add a span with \"bottom\" and \"top\", or remove the cell") \
    X(SPAN_HEIGHT, ERROR, "raise \"top\" or lower \"bottom\"") \
    X(SPAN_OVERLAP, ERROR, "move one of them, or change its heights") \
    X(RENDERER_XY_OVERLAP, ERROR, "cut the cells so that storeys share exactly the same rectangle") \
    X(RENDERER_BAKE, ERROR, "run \"re2dbake check\" on the map") \
    X(WALL_DEGENERATE, ERROR, "move \"from\" or \"to\", or remove the wall") \
    X(WALL_HEIGHT, ERROR, "raise \"top\" or lower \"bottom\"") \
    X(ID_DUPLICATE, ERROR, "give each its own id") \
    X(PORTAL_CELL, ERROR, "name a cell from \"cells\"") \
    X(PORTAL_SELF, ERROR, "a portal joins two different cells") \
    X(PORTAL_NO_OPENING, ERROR, "add an opening with \"bottom\" and \"top\"") \
    X(PORTAL_EDGE, ERROR, "put \"from\" and \"to\" on the edge that the two cells share") \
    X(PORTAL_OPENING, ERROR, "keep each opening between one floor and its ceiling on both sides") \
    X(POLYGON, ERROR, "use a simple outline whose edges run along x or y") \
    X(BRUSH_COMPILE, ERROR, "use convex outlines, with holes inside them and apart") \
    X(BRUSH_BOUNDS_DERIVED, WARNING, "add a \"world\" box") \
    X(BRUSH_CARVED_AWAY, ADVICE, "cut the subtracting brush into parts that leave this one standing") \
    X(WALL_CUT_AWAY, ADVICE, "keep it with \"cut\": false, or remove it") \
    X(KEY_IDLE, ADVICE, "remove it") \
    X(ROOM_OVERLAP, ERROR, "move one of them, or change its heights; rooms may touch") \
    X(DOOR, ERROR, "put the door on an edge where the two touch") \
    X(DOOR_NEEDLESS, INFO, "remove the door") \
    X(DOOR_BLOCKED, WARNING, "move the door with \"at\", raise it with \"sill\", or move what stands in it") \
    X(DOOR_SPLIT, INFO, "move the door, or that edge") \
    X(SOLID_OUTSIDE, WARNING, "move it into a room, or remove it") \
    X(SOLID_IN_SLOPE, ERROR, "end the solid wholly above or below the slope, or move it off") \
    X(SLOPE_SEAM, INFO, "move that edge to the slope's side, or use stairs") \
    X(GROUP, ERROR, "include a map of version 1 or 2") \
    X(ENTITY_LOST, WARNING, "give the game its volume in another way") \
    X(ENGINE_COMPILER, INFO, "bake the file with re2dbake") \
    X(REGION_PARTITION, ERROR, "raise \"regionSize\"") \
    X(TARGET, ERROR, "use --target v6 or auto, or remove that data") \
    X(TARGET_CHANGED, WARNING, "pin \"target\" in the map, or make the game's bindings again") \
    X(BAKE_CORRUPT, ERROR, "bake it again from its source") \
    X(BAKE_NOT_PORTABLE, WARNING, "bake it again from its source with re2dbake") \
    X(TABLES_STALE, WARNING, "bake the world again, and ship both files together") \
    X(TABLES_CORRUPT, ERROR, "bake the world again, and ship both files together")
// clang-format on

RE2D_WORLD_CODES(RE2D_DECLARE_CODE)

#endif
