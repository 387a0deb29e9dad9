/* A map of one storey from above, north up: cells, walls, portals, lamps and their ids. */
#ifndef RE2D_RENDER_PLAN_H
#define RE2D_RENDER_PLAN_H

#include "base/polygon.h"
#include "render/camera.h"

/* A stretch to draw attention to, such as a leak. */
typedef struct {
    float from[2];
    float to[2];
    const char *text; /* with none, it is drawn thin */
} re2d_plan_mark;

/* A convex part of a span's floor to colour, such as where a player can walk. */
typedef struct {
    const re2d_polygon *outline;
    int32_t span;
    bool is_bad;
} re2d_plan_patch;

typedef struct {
    const re2d_world *world;
    int32_t width;
    int32_t height;
    int32_t storey;            /* as storeys.h counts them */
    const re2d_camera *camera; /* or NULL */
    const re2d_plan_mark *marks;
    int32_t mark_count;
    const re2d_plan_patch *patches;
    int32_t patch_count;
} re2d_plan;

re2d_picture re2d_plan_picture(re2d_pool *pool, const re2d_plan *plan);

#endif
