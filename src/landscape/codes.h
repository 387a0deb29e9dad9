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
    X(EDIT_IDLE, ADVICE, "give it an action, such as \"raise\", \"flatten\", \"type\" or \"decorator\"") \
    X(OBJECT_PLACE, ERROR, "move it onto passable ground, or clear its place with an edit") \
    X(SPAWNS_APART, WARNING, "move a spawn, join them with a road, or give each a port") \
    X(PORT_LANDLOCKED, ADVICE, "put it on the ocean's shore, and lead a road to it") \
    X(PORT_FAR, INFO, "try another \"seed\" or fewer players, or place spawns and ports in \"objects\"") \
    X(UNFAIR, ADVICE, "see render --view territory; move a spawn, or let \"players\" place them") \
    X(NO_ROOM_FOR_PLAYERS, ERROR, "raise \"size\" or \"maxClimb\", lower \"seaLevel\", or have fewer players") \
    X(NO_SUCH_OBJECT, ERROR, "name one of \"objects\", or with \"players\" spawn-1, port-1 and so on") \
    X(ROAD_BLOCKED, WARNING, "a road crosses no water: raise a causeway with a \"path\" edit") \
    X(RIVER_DRY, WARNING, "start it on land; check \"space\"") \
    X(TOO_FEW_PLACED, WARNING, "widen \"within\", lower \"spacing\", or ease the rule's conditions") \
    X(SEA_LEVEL_DOUBTFUL, WARNING, "give the sea level") \
    X(COAST_CRAMPED, ADVICE, "use \"edge\": \"fit\", which leaves room for shelf and clearance") \
    X(DRESSING_UNPINNED, ADVICE, "set \"dressPeak\"") \
    X(LAND_RULE, ERROR, "bake or publish the landscape again") \
    X(LAND_CORRUPT, ERROR, "bake or publish it again; restore a state from its backup") \
    X(PATCH_REFUSED, ERROR, "ask for less height or depth, and keep within the border; the state is unchanged") \
    X(STATE_MISMATCH, ERROR, "name the bake that the state came from, from a backup if it was baked over, and a new one of its size") \
    X(NOT_MIGRATED, WARNING, "the old state still holds this work") \
    X(TEXTURE_MISSING, WARNING, "add the file; the built-in one is drawn instead")
// clang-format on

RE2D_LAND_CODES(RE2D_DECLARE_CODE)

#endif
