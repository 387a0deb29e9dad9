/* The scenes on which baked light is judged, in the tests and in the benchmark. */
#ifndef RE2D_TESTS_LIGHTMAP_SUBJECTS_H
#define RE2D_TESTS_LIGHTMAP_SUBJECTS_H

#include "lightmap/lightmap.h"

/* The keys of a scene of Dust2, but for its world: a pale sky in place of the high ceilings. */
#define DUST2_SKY                                                                                  \
    "\"sky\":{\"color\":\"#9db4d9\"},\"surfaces\":[{\"kind\":\"ceiling\",\"sky\":true,"            \
    "\"box\":[0,0,99999,99999,1024,1024]}]"

/* The defaults, with the default sun. */
re2d_light_settings by_day(void);
/* Adds the world's lamps, and then others at random in its spans until there are `count`. */
void add_lamps(re2d_pool *pool, const re2d_world *world, int32_t count,
               re2d_light_settings *settings);

#endif
