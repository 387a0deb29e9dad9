/* Which releases of the engine a bake is for. */
#ifndef RE2D_COMPILE_TARGET_H
#define RE2D_COMPILE_TARGET_H

#include "world/world.h"

typedef enum {
    RE2D_TARGET_AUTO,
    RE2D_TARGET_V2,
    RE2D_TARGET_V6
} re2d_target;

/* In the order of re2d_target, ending in NULL. */
extern const char *const re2d_target_names[];

/* Something that only the v6 target can carry; nothing if `name` is NULL. */
typedef struct {
    const char *name;
    re2d_where where;
} re2d_v6_feature;

typedef RE2D_LIST(re2d_v6_feature) re2d_v6_features;

/* Adds a world's tags and flags, once for each place where they are written, until there are
 * `most`. */
void re2d_find_v6_features(re2d_pool *pool, const re2d_world *world, int32_t most,
                           re2d_v6_features *features);

#endif
