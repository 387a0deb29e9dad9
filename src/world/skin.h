/* Both faces of a wall share a material and its texels. A skin is a second wall just in front of
   one face, which gives that face a material of its own. */
#ifndef RE2D_WORLD_SKIN_H
#define RE2D_WORLD_SKIN_H

#include "world/world.h"

/* How far a skin stands from its wall. Less z-fights, and more shows at jambs. */
float re2d_skin_gap(const re2d_wall *wall);
/* A copy of `wall` moved toward its normal (-dy, dx), or with `back` away from it. Its ends keep
   their order, so local texture coordinates and decals fall as on the wall. It has no wire name.
   With `flags`, which only the v6 target stores, it is only drawn; otherwise it also collides. */
re2d_wall re2d_skin_of(const re2d_wall *wall, bool back, bool flags);

#endif
