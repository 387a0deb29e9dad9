/* A map source, and the stages that lower it to a world. */
#ifndef RE2D_COMPILE_MAP_H
#define RE2D_COMPILE_MAP_H

#include "world/world.h"

/* Stairs or a slope. */
typedef struct {
    re2d_cell cell;
    re2d_span span; /* colours, light, tags and the ceiling's height */
    bool is_slope;
    int32_t axis;
    int32_t direction;
    int32_t steps; /* for a slope, only in the stepped output */
    float base;    /* a slope's "from" */
    float rise;    /* a slope's "to" */
    uint32_t odd_floor_color;
    uint32_t riser_color;
} re2d_flight;

/* A zeroed map is empty and may be freed. */
typedef struct {
    re2d_world
        draft; /* what is written out already, polygons and brushes included; owns the pool */
    RE2D_LIST(re2d_flight) flights;
    bool cut_walls;
} re2d_map;

/* Adds a tile, with copies of `spans`, for each rectangle of an outline whose edges run along the
   axes. The outline's walls go to `outlines`, since they follow all authored walls. */
bool re2d_add_polygon_cell(re2d_world *draft, re2d_world *outlines, const re2d_label *label,
                           const float (*points)[2], int32_t point_count, const re2d_span *spans,
                           int32_t span_count, re2d_diags *diags);
/* Whether a point is inside an outline, by the even-odd rule. */
bool re2d_outline_holds(const float (*points)[2], int32_t count, double x, double y);

typedef enum {
    RE2D_LOWER_WORLD,
    RE2D_LOWER_STEPPED, /* the older API's form: slopes as steps, nothing merged or joined */
} re2d_lowering;

/* Lowers and validates. `world` refers to the map's strings, so the map must outlive it. */
bool re2d_lower(const re2d_map *map, re2d_lowering lowering, re2d_world *world, re2d_diags *diags);

/* The stages of re2d_lower(). */
void re2d_add_flight(re2d_world *world, const re2d_flight *flight, re2d_lowering lowering);
void re2d_cut_walls(re2d_world *world);
void re2d_weld_edges(re2d_world *world);
void re2d_trim_openings(re2d_world *world);
/* Only the first `blockers` walls keep a portal from being made. */
void re2d_add_automatic_portals(re2d_world *world, int32_t blockers, bool six_digits);
/* The value after the old compiler has printed it with %g and read it back. */
float re2d_six_digits(float value);

#endif
