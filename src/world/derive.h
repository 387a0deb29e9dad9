/* The tables that follow from a valid authored world. */
#ifndef RE2D_WORLD_DERIVE_H
#define RE2D_WORLD_DERIVE_H

#include "world/world.h"

/* Bands are walls that fill a portal's plane above, below and between its openings. */
typedef enum {
    RE2D_BANDS,        /* left out behind any authored wall that covers the portal's length, in
                          other portals' openings, and in the sky over the walls */
    RE2D_ENGINE_BANDS, /* left out only behind walls with the portal's own ends, listed upward */
    RE2D_NO_BANDS,     /* the v2 target */
} re2d_bands;

/* Closures, bands, gaps, look-up tables and the cell tree. Fails only at the engine's limits. */
bool re2d_derive(re2d_world *world, re2d_bands bands, re2d_diags *diags);
/* Fills an empty `span_walls`. False past the engine's limit. */
bool re2d_list_span_walls(re2d_world *world);
void re2d_add_bands(re2d_world *world, re2d_bands bands);
void re2d_build_cell_bsp(re2d_world *world);
/* Sets what is open of an opening, from its portal and spans as they are now. */
void re2d_update_gap(re2d_world *world, int32_t opening);
/* A wall in the plane of a portal, coloured as the engine's own are. */
re2d_wall re2d_portal_wall(const re2d_portal *portal, float bottom, float top);

#endif
