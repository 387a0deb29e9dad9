/* The records of shaders/world_tables.glsl and shaders/sprite_tables.glsl, which explain them. */
#ifndef RE2D_GPU_WORLD_TABLES_H
#define RE2D_GPU_WORLD_TABLES_H

#include "lib/gpu/device.h"

enum {
    RE2D_BIND_SURFACES = RE2D_BIND_TEXELS + 1,
    RE2D_BIND_SECTIONS,
    RE2D_BIND_SPANS,
    RE2D_BIND_LIGHT_FILE,
    RE2D_BIND_ROWS,
    RE2D_BIND_DRAWS,
    RE2D_BIND_SPRITES
};

typedef struct {
    float at[3];
    float radius;
    float color[3];
    int32_t caster;
} re2d_gpu_lamp;

typedef struct {
    _Alignas(16) re2d_gpu_image albedo;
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
    _Alignas(16) float at[2];
    float size[2];
    int32_t material;
} re2d_gpu_decal;

typedef struct {
    float origin[3];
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
} re2d_gpu_surface;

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
    uint8_t lamps[RE2D_SPAN_LAMPS];
    int32_t lamp_count;
} re2d_gpu_span;

typedef struct {
    _Alignas(16) float window[4];
    int32_t surface;
} re2d_gpu_draw;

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
} re2d_gpu_view;

typedef struct {
    re2d_gpu_image sky;
    uint32_t sky_color;
    float sky_turn;
    float distance_scale;
    float orientation_strength;
    int32_t lighting;
    int32_t caster_count;
    _Alignas(16) re2d_gpu_lamp lamps[RE2D_LAMP_SLOTS];
    re2d_gpu_material materials[RE2D_MAX_MATERIALS];
    re2d_gpu_decal decals[RE2D_MAX_DECALS];
} re2d_gpu_scene;

RE2D_GPU_LAYOUT(re2d_gpu_lamp, 32, caster, 28);
RE2D_GPU_LAYOUT(re2d_gpu_material, 80, world_mapping, 72);
RE2D_GPU_LAYOUT(re2d_gpu_decal, 32, material, 16);
RE2D_GPU_LAYOUT(re2d_gpu_surface, 96, sections, 80);
RE2D_GPU_LAYOUT(re2d_gpu_section, 32, span, 24);
RE2D_GPU_LAYOUT(re2d_gpu_span, 64, lamp_count, 48);
RE2D_GPU_LAYOUT(re2d_gpu_draw, 32, surface, 16);
RE2D_GPU_LAYOUT(re2d_gpu_sprite, 96, span, 80);
RE2D_GPU_LAYOUT(re2d_gpu_view, 80, up, 64);
RE2D_GPU_LAYOUT(re2d_gpu_scene, 13360, lamps, 48);

/* Uploads all that does not depend on the camera, and fills in the device's `sprite_images`. */
void re2d_gpu_bind_scene(re2d_gpu *gpu, const re2d_scene *scene);

#endif
