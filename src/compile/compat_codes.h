/* The diagnostics that the engine's compiler raises, and so world-compile. */
#ifndef RE2D_COMPILE_COMPAT_CODES_H
#define RE2D_COMPILE_COMPAT_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_COMPAT_CODES(X) \
    X(SLOPE_STEPPED, INFO, "pass --renderer for a true slope") \
    X(PORTALS_NOT_IN_RUNTIME, INFO, "pass --renderer to bake the portals") \
    X(CELL_ISOLATED, INFO, "join it to another cell with a portal") \
    X(OPEN_EDGE, WARNING, "close the side with a wall or a portal") \
    X(SKY_LEAK, WARNING, "\"re2dbake check\" finds the real leaks") \
    X(GIANT_REGION, WARNING, "lower \"regionSize\"") \
    X(TOO_MANY_REGIONS, WARNING, "raise \"regionSize\"") \
    X(UNREACHABLE_REGION, WARNING, "join the regions with portals") \
    X(UNREACHABLE_CELL, WARNING, "join the cells with portals") \
    X(BAD_AREAPORTAL, WARNING, "put the brush across a passage") \
    X(USELESS_HINT, WARNING, "put the brush across a passage") \
    X(TOO_MANY_SURFACES, WARNING, "simplify or split the map") \
    X(TOO_MANY_LIGHTS, WARNING, "remove lamps") \
    X(GIANT_SURFACE, WARNING, "split the wall") \
    X(GIANT_TRANSPARENT, WARNING, "split the wall") \
    X(MATERIAL_REPETITION, WARNING, "vary the walls' colours") \
    X(BRUSH_PLAIN, INFO, "give a brush a \"tool\" to change what it does")
// clang-format on

RE2D_COMPAT_CODES(RE2D_DECLARE_CODE)

#endif
