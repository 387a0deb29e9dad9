/* A payload has no "ignore" lists, so a level's world keeps its map's beside it, by index. */
#ifndef RE2D_FORMATS_WORLD_SILENCED_H
#define RE2D_FORMATS_WORLD_SILENCED_H

#include "formats/world/bake_file.h"

/* The members "ignore" and "silenced", where there is anything to say. The origins of the world's
   labels are in `source`. */
void re2d_write_silenced(re2d_writer *w, const re2d_world *world, re2d_json *source);
/* Makes each entry the origin of what it names. The loader passes over them, so a faulty one is
   passed over too. */
void re2d_read_silenced(const cJSON *root, re2d_world *world);

#endif
