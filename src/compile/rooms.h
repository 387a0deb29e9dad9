/* What version 2 adds to a map. Groups and repeats are spelt out already: every place is absolute,
   and every id has its prefix. */
#ifndef RE2D_COMPILE_ROOMS_H
#define RE2D_COMPILE_ROOMS_H

#include "compile/outline.h"
#include "world/world.h"

/* The walls that are made around a room, stairs or a slope. */
typedef struct {
    const char *tag;
    uint32_t color;
    bool has_color;
    bool has_top;
    float top; /* where they stop under a sky */
} re2d_walling;

/* A rectangle or an outline in plan, from a bottom to a top. */
typedef struct {
    re2d_box box;
    re2d_plan_outline outline; /* with points, it fills only part of the box */
} re2d_prism;

typedef struct {
    re2d_label label;
    re2d_prism shape;
    re2d_span span; /* its planes start at the box's low corner */
    re2d_walling walls;
} re2d_room;

typedef struct {
    re2d_label label;
    re2d_prism shape;
    re2d_plane upper; /* the finish of its top */
    re2d_plane lower;
    uint32_t side_color;
} re2d_solid;

typedef struct {
    re2d_label label;
    const char *between[2];
    bool has_at;
    float at[2];
    float width; /* 0 for all there is */
    float height;
    float sill;
    bool closed;
    uint32_t flags;
    uint32_t color; /* of what closes it */
} re2d_door;

#endif
