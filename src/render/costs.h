/* What a view costs the game: an estimate of its draw calls, and the engine's counters of lamps
   and tree nodes. No picture is drawn, so the scene need only be settled. */
#ifndef RE2D_RENDER_COSTS_H
#define RE2D_RENDER_COSTS_H

#include "render/visibility.h"
#include "scene/scene.h"

typedef struct {
    /* One for each floor, ceiling and sprite. A wall takes one, and one more for each visible span
       that it touches. A decal takes one on a plane, and on a wall one for each of those spans. */
    int32_t draw_calls;
    int32_t light_span_pairs; /* the lamps that the visible spans have selected, summed */
    int32_t light_overflow;   /* likewise those that reach one but are past its budget */
    int32_t bsp_nodes_visited;
} re2d_view_cost;

re2d_view_cost re2d_cost_of(const re2d_scene *scene, const re2d_visibility *visibility);

/* Over level views from eye height, four ways from the middle of spans spread over the world. */
typedef struct {
    int32_t views; /* 0 for a world without spans */
    int32_t median_draw_calls;
    re2d_view_cost most;   /* each counter's greatest in any view */
    re2d_camera costliest; /* the first view with the most draw calls */
} re2d_cost_survey;

re2d_cost_survey re2d_survey_costs(const re2d_scene *scene);

#endif
