/* The diagnostics that baking, loading or playing on a landscape raises. */
#ifndef RE2D_LANDSCAPE_CODES_H
#define RE2D_LANDSCAPE_CODES_H

#include "base/code.h"

// clang-format off
#define RE2D_LAND_CODES(X) \
    X(LAND_SIZE, ERROR, "use a width that is a multiple of the chunk, and a height of twice that") \
    X(LAND_AT_EDGE, ERROR, "raise the sea level, or use \"edge\": \"fade\"") \
    X(NO_LAND, WARNING, "lower the sea level") \
    X(LAND_TARGET, WARNING, "change \"size\", \"seaLevel\" or \"landTarget\"") \
    X(HEIGHTS_CLIPPED, WARNING, "raise \"unitsPerStep\"") \
    X(EDIT_OVERRIDDEN, WARNING, "move the edit away from the water and the border") \
    X(OBJECT_PLACE, ERROR, "move it onto passable ground, or clear its place with an edit") \
    X(SPAWNS_APART, WARNING, "move a spawn, or open a way with an edit") \
    X(LAND_RULE, ERROR, "bake or publish the landscape again") \
    X(LAND_CORRUPT, ERROR, "bake or publish it again; restore a state from its backup") \
    X(PATCH_REFUSED, ERROR, "make the edit smaller, or move it inland; the state is unchanged") \
    X(STATE_MISMATCH, ERROR, "name the bake that the state came from, and a new one of its size") \
    X(NOT_MIGRATED, WARNING, "the old state still holds this work") \
    X(TEXTURE_MISSING, WARNING, "add the file; the built-in one is drawn instead")
// clang-format on

RE2D_LAND_CODES(RE2D_DECLARE_CODE)

#endif
