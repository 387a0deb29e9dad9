/* The records of shaders/world_tables.glsl and of the passes, which explain them. */
#ifndef RE2D_GPU_WORLD_TABLES_H
#define RE2D_GPU_WORLD_TABLES_H

#include "lib/gpu/device.h"

enum {
    RE2D_BIND_SURFACES = RE2D_BIND_TEXELS + 1,
    RE2D_BIND_SECTIONS,
    RE2D_BIND_SPANS,
    RE2D_BIND_LAMPS,
    RE2D_BIND_BLOCKERS,
    RE2D_BIND_SCENE
};

typedef struct {
    float at[3];
    float radius;
    float color[3];
    uint32_t bit;
} re2d_gpu_lamp;

typedef struct {
    _Alignas(8) re2d_gpu_image albedo;
    re2d_gpu_image normal;
    re2d_gpu_image emissive;
    float scale[2];
    float emissive_strength;
    float opacity;
    int32_t blend;
    int32_t linear;
    int32_t world_mapping;
} re2d_gpu_material;

typedef struct {
    _Alignas(8) float at[2];
    float size[2];
    int32_t material;
} re2d_gpu_decal;

typedef struct {
    _Alignas(16) float origin[3];
    int32_t span;
    float end[3];
    uint32_t color;
    float tangent[3];
    int32_t material;
    float normal[3];
    float facing;
    float gap[2];
    int32_t decals[2];
    int32_t sections[4];
    int32_t blockers[2];
    uint32_t dark;
} re2d_gpu_surface;

typedef struct {
    _Alignas(16) float bounds[4];
    int32_t surface;
    int32_t lamp;
    uint32_t bit;
} re2d_gpu_blocker;

typedef RE2D_LIST(re2d_gpu_blocker) re2d_gpu_blockers;

typedef struct {
    _Alignas(8) float run[2];
    float floor[2];
    float ceiling[2];
    int32_t span;
} re2d_gpu_section;

typedef struct {
    _Alignas(16) float ambient[3];
    float fog_density;
    float fog_color[3];
    float fog_start;
    int32_t lamp_count;
    int32_t lamps[RE2D_SPAN_LAMPS];
} re2d_gpu_span;

typedef struct {
    _Alignas(16) float window[4];
    int32_t surface;
} re2d_gpu_draw;

typedef struct {
    _Alignas(8) float centre[2];
    float radii[2];
    float alpha;
} re2d_gpu_contact;

typedef struct {
    _Alignas(16) float bounds[4];
    re2d_gpu_image image;
    re2d_gpu_image relief;
    float lamplight[3];
    float depth;
    float normal[3];
    float thickness;
    int32_t span;
} re2d_gpu_sprite;

typedef struct {
    _Alignas(16) re2d_gpu_screen screen;
    float eye[3];
    float near_plane;
    float forward[3];
    float scale;
    float right[3];
    int32_t orthographic;
    float up[3];
    int32_t contact_count;
} re2d_gpu_view;

typedef struct {
    re2d_gpu_image sky;
    uint32_t sky_color;
    float sky_turn;
    float distance_scale;
    float orientation_strength;
    int32_t lighting;
    re2d_gpu_decal decals[RE2D_MAX_DECALS];
    re2d_gpu_material materials[];
} re2d_gpu_scene;

RE2D_GPU_LAYOUT(re2d_gpu_lamp, 32, bit, 28);
RE2D_GPU_LAYOUT(re2d_gpu_material, 80, world_mapping, 72);
RE2D_GPU_LAYOUT(re2d_gpu_decal, 24, material, 16);
RE2D_GPU_LAYOUT(re2d_gpu_surface, 112, dark, 104);
RE2D_GPU_LAYOUT(re2d_gpu_blocker, 32, bit, 24);
RE2D_GPU_LAYOUT(re2d_gpu_contact, 24, alpha, 16);
RE2D_GPU_LAYOUT(re2d_gpu_section, 32, span, 24);
RE2D_GPU_LAYOUT(re2d_gpu_span, 112, lamps, 36);
RE2D_GPU_LAYOUT(re2d_gpu_draw, 32, surface, 16);
RE2D_GPU_LAYOUT(re2d_gpu_sprite, 96, span, 80);
RE2D_GPU_LAYOUT(re2d_gpu_view, 80, contact_count, 76);
RE2D_GPU_LAYOUT(re2d_gpu_scene, 3112, decals, 40);

/* Appends a surface's blockers, for the doors as they are, and sets its `blockers` and `dark`. A
   caster's bit is that of its place. */
void re2d_gpu_add_blockers(re2d_pool *pool, const re2d_scene *scene, int32_t index,
                           re2d_gpu_surface *surface, re2d_gpu_blockers *blockers);
/* Uploads all that does not depend on the camera, and fills in the device's `sprite_images`. */
void re2d_gpu_bind_scene(re2d_gpu *gpu, const re2d_scene *scene);

#endif
