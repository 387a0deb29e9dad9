/* The ROOM section of a .re2dlight: what a world made from rooms knows beyond its payload. */
#ifndef RE2D_FORMATS_WORLD_ROOM_NAMES_H
#define RE2D_FORMATS_WORLD_ROOM_NAMES_H

#include "formats/bytes.h"
#include "world/world.h"

void re2d_put_room_names(re2d_buffer *out, const re2d_world *world);
/* Returns whether the section is whole. The world changes only with `apply`. */
bool re2d_take_room_names(re2d_cursor in, re2d_world *world, bool apply);

#endif
