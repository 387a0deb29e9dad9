/* The engine's queries and edits, with its answers. */
#ifndef RE2D_WORLD_QUERY_H
#define RE2D_WORLD_QUERY_H

#include "world/world.h"

/* Makes, or after edits updates, the tree that re2d_blocked() and re2d_trace() need. */
void re2d_world_index(re2d_world *world);

int32_t re2d_cell_at(const re2d_world *world, const float point[2]);
int32_t re2d_span_at(const re2d_world *world, const float point[3]);

typedef struct {
    int32_t span;
    float height;
    float ceiling;
} re2d_support;

/* The highest floor that a body with its feet at `feet` can stand on. */
re2d_support re2d_find_support(const re2d_world *world, const float feet[3], float body,
                               float step);
bool re2d_blocked(const re2d_world *world, const float point[2], float radius, float low,
                  float high);

typedef struct {
    float from[3];
    float to[3];
    float first; /* the fractions of the way between which hits count */
    float last;
    uint32_t wall_flag; /* walls without it are passed */
} re2d_ray;

typedef struct {
    int32_t surface;
    float fraction;
} re2d_hit;

/* The nearest hit; of equals, the highest surface. */
re2d_hit re2d_trace(const re2d_world *world, const re2d_ray *ray);

void re2d_set_portal_closed(re2d_world *world, int32_t portal, bool closed);
/* Returns why the engine refuses, having changed nothing; or NULL. Index the world again after. */
const char *re2d_set_heights(re2d_world *world, int32_t span, float bottom, float top);

#endif
