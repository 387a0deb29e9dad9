/* The engine's rules, pixel by pixel and surface by surface, in double precision. It shares only
   the scene's data with the renderer: no tiles, trees, tables, gaps or lamp lists. */
#ifndef RE2D_TESTS_SUPPORT_ORACLE_H
#define RE2D_TESTS_SUPPORT_ORACLE_H

#include "render/frame.h"

/* The fraction at which origin + t * direction meets a surface, or NaN. */
double oracle_hit(const re2d_world *world, int32_t surface, re2d_vec origin, re2d_vec direction);
int32_t oracle_span_at(const re2d_world *world, re2d_vec point);
re2d_image oracle_draw(re2d_pool *pool, const re2d_scene *scene, const re2d_shot *shot);

#endif
