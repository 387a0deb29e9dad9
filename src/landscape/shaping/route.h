/* The cheapest way over the lattice, for roads and rivers. */
#ifndef RE2D_LANDSCAPE_SHAPING_ROUTE_H
#define RE2D_LANDSCAPE_SHAPING_ROUTE_H

#include "landscape/land.h"

typedef struct {
    /* Of a step between neighbours: about 1 or more, and INFINITY for one that cannot be taken,
       which must include any onto the plane's edge. */
    float (*cost)(const void *context, size_t from, size_t to);
    const void *context;
    size_t start;
    size_t goal;          /* or, if this is 0, */
    const uint8_t *goals; /* any vertex that is set here */
} re2d_quest;

/* The vertices from the start to the goal; none if there is no way. */
re2d_ints re2d_find_route(re2d_pool *pool, const re2d_land *land, const re2d_quest *quest);

#endif
