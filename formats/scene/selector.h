/* Selectors: the members of a scene's entry that say which things it is about. They name things
   by what the author wrote, so they survive a rebake. All members given must match. */
#ifndef RE2D_FORMATS_SCENE_SELECTOR_H
#define RE2D_FORMATS_SCENE_SELECTOR_H

#include "formats/json/fields.h"
#include "world/world.h"

typedef enum {
    RE2D_SELECT_SURFACES,
    RE2D_SELECT_SPANS,
    RE2D_SELECT_PORTALS
} re2d_selectable;

#define RE2D_SELECTOR_KEYS "id", "cell", "tag", "kind", "color", "box"

/* Ascending. An entry that matches nothing is an error. */
re2d_ints re2d_select(re2d_pool *pool, const re2d_world *world, re2d_selectable what,
                      re2d_object entry);
/* The same for one index, id or glob. */
re2d_ints re2d_select_by_id(re2d_pool *pool, const re2d_world *world, re2d_selectable what,
                            const cJSON *id, re2d_diags *diags);

#endif
