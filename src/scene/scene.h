/* A world and all that a game puts on it at run time. Change one only through scene/edit.h. */
#ifndef RE2D_SCENE_SCENE_H
#define RE2D_SCENE_SCENE_H

#include "base/text.h"
#include "light/shadows.h"

enum {
    RE2D_MAX_MATERIALS = 64,
    RE2D_MAX_DECALS = 128,
    RE2D_MAX_TEXTURE = 2048,
    RE2D_MAX_SKY_WIDTH = 4096,
    RE2D_MAX_SPRITES = 4096,
    RE2D_SOLID_ALPHA = 128 /* a masked texel or a sprite's is drawn from this alpha up */
};

typedef enum {
    RE2D_BLEND_OPAQUE,
    RE2D_BLEND_MASKED,
    RE2D_BLEND_TRANSLUCENT,
    RE2D_BLEND_ADDITIVE
} re2d_blend;

/* In that order, ending in NULL. */
extern const char *const re2d_blend_names[];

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
    bool present; /* otherwise it is the engine's background, which gives no light */
} re2d_sky;

typedef struct {
    int32_t surface;
    const re2d_material *material;
    float at[2];
    float size[2];
    float life; /* the seconds left; 0 for ever */
    int32_t slot;
    uint64_t added;     /* later ones have greater numbers */
    const void *origin; /* its value in the source document, or NULL */
} re2d_decal;

/* With a depth map, `at` is its centre; otherwise the middle of its lower edge. */
typedef struct {
    re2d_image image;
    re2d_image depth;
    float at[3];
    float size[2];
    const void *origin;
} re2d_sprite;

/* What a surface is drawn with. */
typedef struct {
    const re2d_material *material;
    bool sky;
} re2d_surface_style;

/* What edits have left for the next re2d_scene_prepare() to work out. */
typedef struct {
    bool index;
    bool lamps; /* the reach of those that are stale, and any ranking */
} re2d_scene_backlog;

typedef struct re2d_name_index re2d_name_index;

typedef struct {
    re2d_pool *pool;
    re2d_world *world;
    re2d_shadows *shadows;

    re2d_surface_style *styles;           /* by surface */
    RE2D_LIST(re2d_material *) materials; /* in the order first given; they never move */
    re2d_table material_places;
    re2d_sky sky;
    RE2D_LIST(re2d_decal) decals; /* by rising slot, which is the order of drawing */
    RE2D_LIST(re2d_sprite) sprites;
    re2d_box_tree cell_tree;
    re2d_scene_backlog backlog;
    int32_t taken_slots;    /* no lamp slot below this is free */
    re2d_name_index *names; /* for selectors; made when first needed */
    uint64_t revision;      /* no two states of any scenes share one, so caches may go by it */
} re2d_scene;

/* The world with no materials, under the engine's background. Its lamps' reach is trusted. All
   three arguments must outlive the scene, whose memory is the pool's. */
re2d_scene re2d_scene_of(re2d_pool *pool, re2d_world *world, re2d_shadows *shadows);
/* Brings the world's index and the lamps' reach up to date: all that queries and checks need. */
void re2d_scene_settle(re2d_scene *scene);
/* That, and the shadow tables, for drawing. Both cost little when nothing was edited. */
void re2d_scene_prepare(re2d_scene *scene);
bool re2d_scene_is_settled(const re2d_scene *scene);
/* Gives the scene a new revision. Every edit does so. */
void re2d_scene_touch(re2d_scene *scene);

/* The span that holds its centre, or -1: it is drawn only while that span is visible. */
int32_t re2d_sprite_span(const re2d_world *world, const re2d_sprite *sprite);
/* The engine's defaults, with no name and no images. */
re2d_material re2d_material_default(void);
/* Rewrites sRGB bytes as if lit 2^stops times as brightly. */
void re2d_expose(const re2d_image *image, float stops);
/* Linear light as an sRGB byte, and the reverse. */
uint8_t re2d_srgb_byte(double linear);
double re2d_srgb_linear(uint32_t byte);

static inline bool re2d_is_blended(const re2d_material *material)
{
    return material && material->blend >= RE2D_BLEND_TRANSLUCENT;
}

#endif
