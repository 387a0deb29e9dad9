/* Which surfaces may be drawn where: the engine's portal windows, and its order of drawing. */
#ifndef RE2D_RENDER_VISIBILITY_H
#define RE2D_RENDER_VISIBILITY_H

#include "render/camera.h"

typedef struct {
    int32_t surface;
    re2d_area window;
} re2d_visible;

typedef struct {
    bool *span_is_visible;
    const re2d_window *windows;       /* by span; set only for the visible ones */
    re2d_ints spans;                  /* in the engine's order, from the eye outward */
    RE2D_LIST(re2d_visible) surfaces; /* in the order of drawing: on a tie, the later wins */
    int32_t eye_span;
    int32_t cells;
    int32_t nodes_visited;
    int32_t portals_tested;
    int32_t portals_passed;
} re2d_visibility;

re2d_visibility re2d_find_visible(re2d_pool *pool, const re2d_world *world, const re2d_lens *lens);

#endif
