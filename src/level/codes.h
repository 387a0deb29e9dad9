/* The diagnostics that making a level raises. */
#ifndef RE2D_LEVEL_CODES_H
#define RE2D_LEVEL_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_LEVEL_CODES(X) \
    X(PAGES_COARSENED, INFO, "raise \"pageMemory\", or split faces that are over 2,040 texels long") \
    X(PAGES_EXHAUSTED, WARNING, "set \"runtime\": \"current\", which allows more materials, or split the level") \
    X(NO_BAKED_LIGHT, WARNING, "add a \"sun\", lamps, a \"sky\" with sky ceilings, or some \"ambient\"") \
    X(LIGHT_IDLE, WARNING, "move the lamp into the open, or raise its \"radius\"") \
    X(LEVEL_BROKEN, ERROR, "bake the level again, and do not edit its files") \
    X(NOT_IN_GAME, WARNING, "the game must add it itself")
// clang-format on

RE2D_LEVEL_CODES(RE2D_DECLARE_CODE)

#endif
