/* Where a decal goes when its selector finds several surfaces. */
#ifndef RE2D_SCENE_DECAL_PLACES_H
#define RE2D_SCENE_DECAL_PLACES_H

#include "scene/scene.h"

typedef RE2D_LIST(re2d_decal) re2d_decals;

/* A copy of `decal` for each surface. But walls with one id in one plane are the pieces of one
   wall, which gets one decal: it counts from the whole wall's corner, and is put on the pieces that
   it overlaps, or on the first if it misses them all. */
re2d_decals re2d_place_decal(re2d_pool *pool, const re2d_world *world, const re2d_ints *surfaces,
                             re2d_decal decal);
/* Whether any of it is on its surface. */
bool re2d_decal_shows(const re2d_world *world, const re2d_decal *decal);

#endif
