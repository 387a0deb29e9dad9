/* A world and all that a game puts on it at run time. */
#ifndef RE2D_SCENE_SCENE_H
#define RE2D_SCENE_SCENE_H

#include "light/shadows.h"

enum {
    RE2D_MAX_MATERIALS = 64,
    RE2D_MAX_DECALS = 128,
    RE2D_MAX_TEXTURE = 2048
};

typedef enum {
    RE2D_BLEND_OPAQUE,
    RE2D_BLEND_MASKED,
    RE2D_BLEND_TRANSLUCENT,
    RE2D_BLEND_ADDITIVE
} re2d_blend;

/* The normal and emissive images have no pixels if absent. */
typedef struct {
    const char *name;
    re2d_image albedo;
    re2d_image normal;
    re2d_image emissive;
    float emissive_strength;
    float scale[2];
    float opacity;
    re2d_blend blend; /* "masked" is stored as opaque where the albedo has no hole */
    bool linear;
    bool world_mapping;
} re2d_material;

/* Without an image it is `color`; exposure is already in the image. */
typedef struct {
    re2d_image image;
    uint32_t color;
    float yaw_deg;
} re2d_sky;

typedef struct {
    int32_t surface;
    const re2d_material *material;
    float at[2];
    float size[2];
} re2d_decal;

/* With a depth map, `at` is its centre; otherwise the middle of its lower edge. */
typedef struct {
    re2d_image image;
    re2d_image depth;
    float at[3];
    float size[2];
} re2d_sprite;

typedef struct {
    const re2d_material *material;
    bool sky;
} re2d_surface_look;

typedef struct {
    re2d_world *world;
    re2d_shadows *shadows;
    re2d_surface_look *looks; /* by surface */
    re2d_sky sky;
    RE2D_LIST(re2d_decal) decals;
    RE2D_LIST(re2d_sprite) sprites;
    re2d_box_tree cell_tree;
} re2d_scene;

/* The world with no materials, under the engine's background. */
re2d_scene re2d_scene_of(re2d_pool *pool, re2d_world *world, re2d_shadows *shadows);
/* Brings the index and the shadow tables up to date. Call it after the last edit. */
void re2d_scene_prepare(re2d_scene *scene);
/* Rewrites sRGB bytes as if lit 2^stops times as brightly. */
void re2d_expose(const re2d_image *image, float stops);
/* Linear light as an sRGB byte. */
uint8_t re2d_srgb_byte(double linear);

static inline bool re2d_is_blended(const re2d_material *material)
{
    return material && material->blend >= RE2D_BLEND_TRANSLUCENT;
}

#endif
