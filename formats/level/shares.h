/* Answers about baked light, as JSON. */
#ifndef RE2D_FORMATS_LEVEL_SHARES_H
#define RE2D_FORMATS_LEVEL_SHARES_H

#include "formats/json/writer.h"
#include "lightmap/lightmap.h"

/* As {r, g, b}; NULL gives null. */
void re2d_write_baked_light(re2d_writer *w, const char *key, const float *light);
/* The member "bakedLight": the light at a point, and unless `shares` is NULL where it is from. */
void re2d_write_light_shares(re2d_writer *w, const float light[3], const re2d_light_shares *shares,
                             const re2d_light_settings *settings);

#endif
