/* The rules by which the engine's loader accepts or rejects a decoded bake. */
#ifndef RE2D_WORLD_LOADER_RULES_H
#define RE2D_WORLD_LOADER_RULES_H

#include "world/world.h"

typedef struct {
    const char *rule; /* the loader's name for the broken rule, or NULL */
    const char *problem;
    int32_t index;           /* of the thing at fault */
    bool one_processor_only; /* it loads with fused or unfused arithmetic, but not with both */
} re2d_verdict;

/* Safe on any decoded tables: every index is checked before it is followed. */
re2d_verdict re2d_apply_loader_rules(const re2d_world *world);

#endif
