/* One picture of a scene. Setting a frame up finds what is visible; drawing goes tile by tile. */
#ifndef RE2D_RENDER_FRAME_H
#define RE2D_RENDER_FRAME_H

#include "render/visibility.h"
#include "scene/scene.h"

typedef enum {
    RE2D_VIEW_FINAL,
    RE2D_VIEW_CELL_ID,
    RE2D_VIEW_SPAN_ID,
    RE2D_VIEW_BSP,
    RE2D_VIEW_OWNER,
    RE2D_VIEW_DEPTH,
    RE2D_VIEW_LIGHT_LEVEL,
    RE2D_VIEW_LIGHT_COUNT,
    RE2D_VIEW_NORMAL,
    RE2D_VIEW_EMISSIVE,
    RE2D_VIEW_SHADOW_MASK,
    RE2D_VIEW_PORTALS,
    RE2D_VIEW_OVERDRAW,
    RE2D_VIEW_PLAN,     /* ours, and not a frame: see render/plan.h */
    RE2D_VIEW_LIGHTING, /* nor this: the final view of a whitened scene, see level/views.h */
} re2d_view;

/* In the order of re2d_view, ending in NULL. */
extern const char *const re2d_view_names[];

typedef struct {
    re2d_camera camera;
    int32_t width;
    int32_t height;
    re2d_view view;
    bool portable; /* keep to the baseline kernel */
    bool for_gpu;  /* shaders will light it, so the frame only finds what is visible */
} re2d_shot;

/* What owns a pixel. Sprite n is surface count + n; the background is -1. */
typedef struct {
    int32_t surface;
    int32_t span;
    float depth;
} re2d_sample;

typedef struct {
    int32_t visible_cells;
    int32_t visible_spans;
    int32_t visible_surfaces;
    int32_t portals_tested;
    int32_t portals_passed;
    int32_t relevant_lights; /* selected by a visible span */
    int32_t shadowed_lights; /* those of them that cast shadows */
    int32_t sprites;
} re2d_counters;

typedef struct re2d_frame re2d_frame;

/* re2d_scene_prepare(), less the shadow tables if the view or the lighting has no use for them. */
void re2d_prepare_view(re2d_scene *scene, re2d_view view);
/* The scene must be prepared, and outlive the frame unchanged. */
re2d_frame *re2d_frame_new(const re2d_scene *scene, const re2d_shot *shot);
void re2d_frame_free(re2d_frame *frame);
/* Fills an area's worth of `pixels` and, unless NULL, `samples`. The result does not depend on
   the area, the threads or the kernel. */
void re2d_frame_draw(const re2d_frame *frame, re2d_area area, uint32_t *pixels,
                     re2d_sample *samples);
re2d_picture re2d_frame_picture(re2d_frame *frame);
const re2d_visibility *re2d_frame_visibility(const re2d_frame *frame);
re2d_counters re2d_frame_counters(const re2d_frame *frame);
/* Whether the engine draws a visible surface at all: not sky, an open closure or a hidden wall. */
bool re2d_is_drawn(const re2d_scene *scene, int32_t surface);
/* 1 or -1: times the face's normal, the normal that the engine shades with. A wall's faces the eye,
   even in an orthographic view. */
float re2d_shaded_side(const re2d_world *world, int32_t surface, const re2d_face *face,
                       re2d_vec eye);
/* "avx2" or "portable". */
const char *re2d_kernel_name(bool portable);

#endif
