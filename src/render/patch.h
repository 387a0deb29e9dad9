/* The inside of a frame, shared by its set-up, the kernels and the GPU back end. */
#ifndef RE2D_RENDER_PATCH_H
#define RE2D_RENDER_PATCH_H

#include "light/lamps.h"
#include "render/frame.h"

enum {
    RE2D_TILE = 32,
    RE2D_TILE_PIXELS = RE2D_TILE * RE2D_TILE,
    RE2D_NEAR_EDGE = 4, /* after the four sides */
    RE2D_FAR_EDGE,
    RE2D_PATCH_EDGES
};

/* A height along a wall: base + slope * s. */
typedef struct {
    float base;
    float slope;
} re2d_height_line;

/* A wall pixel is lit by the span just in front of it. A section is where that is one span:
   first <= s < last and floor(s) <= r < ceiling(s). */
typedef struct {
    int32_t span;
    float first;
    float last;
    re2d_height_line floor;
    re2d_height_line ceiling;
} re2d_wall_section;

typedef RE2D_LIST(re2d_wall_section) re2d_wall_sections;

/* One blocker's shadow on a patch: where a * s + b * r + c >= 0 for every side. */
typedef struct {
    int32_t count;
    float sides[RE2D_SHADOW_SIDES][3];
} re2d_shadow_shape;

/* One caster's shadows on a patch. */
typedef struct {
    bool dark;
    RE2D_LIST(re2d_shadow_shape) shapes;
} re2d_lamp_shadows;

/* A solid part of a visible surface, as functions of column and row. */
typedef struct {
    int32_t surface;
    int32_t span; /* -1 for a wall */
    re2d_area area;
    re2d_linear edges[RE2D_PATCH_EDGES]; /* in pixels */
    re2d_linear key; /* greater is nearer: 1 / depth, or -depth if orthographic */
    re2d_linear s;   /* the face's coordinates; in perspective, times the key */
    re2d_linear r;
    re2d_face face;
    float side; /* the shading normal is the face's times this */
    uint32_t color;
    const re2d_material *material;
    re2d_wall_sections sections;
    re2d_lamp_shadows *shadows; /* by place among the casters; NULL if it has no shadows */
} re2d_patch;

/* A sprite on the screen. */
typedef struct {
    const re2d_sprite *sprite;
    re2d_area area;
    re2d_window bounds;
    double depth;
    int32_t span;
    re2d_vec normal;
    float lamplight[3];
} re2d_screen_sprite;

/* The dark ellipse that the current runtime paints under a sprite, in pixels. */
typedef struct {
    float centre[2];
    float radii[2];
    float alpha; /* at the centre */
} re2d_contact_shadow;

/* The share of the radius over which one fades out, and its colour as bytes. */
#define RE2D_CONTACT_FADE 0.45
#define RE2D_CONTACT_GREY 5.1
#define RE2D_CONTACT_BLUE 6.375

/* Texture coordinates as a * s + b * r + c, and the signs that turn a normal map's red and green
   into the face's tangent and across. */
typedef struct {
    float u[3];
    float v[3];
    float red;
    float green;
} re2d_mapping;

struct re2d_frame {
    re2d_pool pool;
    RE2D_LIST(re2d_pool) thread_pools;
    const re2d_scene *scene;
    re2d_shot shot;
    re2d_lens lens;
    re2d_visibility visibility;
    RE2D_LIST(re2d_patch) patches; /* in the order of drawing: solid ones, then blended */
    re2d_area *areas;              /* of the patches, packed for the scan that finds a tile's */
    RE2D_LIST(re2d_screen_sprite) sprites;
    RE2D_LIST(re2d_contact_shadow) contact_shadows;
    int32_t casters[RE2D_CASTERS];
    int32_t caster_count;
    int32_t *caster_place;   /* by slot; -1 for a lamp that casts no shadow */
    float (*lamp_colors)[3]; /* by slot; times intensity and flicker */
    int32_t *cell_nodes;     /* for the bsp view */
};

/* A patch in one tile, with functions of the column and row within the tile. */
typedef struct {
    const re2d_patch *patch;
    int32_t index;
    re2d_area area;
    int32_t edge_count; /* only those that cross the area */
    float edges[RE2D_PATCH_EDGES][3];
    float key[3];
} re2d_tile_patch;

enum {
    RE2D_NO_OWNER = -1,
    RE2D_FIRST_SPRITE = -2
};

typedef struct {
    _Alignas(32) float key[RE2D_TILE_PIXELS];
    _Alignas(32) int32_t owner[RE2D_TILE_PIXELS]; /* a patch, none, or RE2D_FIRST_SPRITE - sprite */
    _Alignas(32) int32_t span[RE2D_TILE_PIXELS];
    _Alignas(32) uint32_t color[RE2D_TILE_PIXELS];
    const re2d_frame *frame;
    int32_t x;
    int32_t y;
    RE2D_LIST(re2d_tile_patch) patches;
    bool covered; /* some solid patch hides all of the background */
} re2d_tile;

static inline void re2d_tile_function(const re2d_tile *tile, re2d_linear f, float local[3])
{
    local[0] = (float)f.a;
    local[1] = (float)f.b;
    local[2] = (float)re2d_linear_at(f, tile->x, tile->y);
}

/* Sets up `patch`, whose surface and area are given. False if it covers no pixel. */
bool re2d_place_patch(const re2d_frame *frame, const re2d_vec corners[4], re2d_patch *patch);
/* `nearby` is scratch from the same pool. */
re2d_wall_sections re2d_find_sections(re2d_pool *pool, const re2d_scene *scene,
                                      const re2d_face *face, float side, re2d_ints *nearby);
/* Turns the shadow tables' rows for the patch into shadows on it. */
void re2d_find_shadows(re2d_pool *pool, const re2d_frame *frame, re2d_patch *patch);
/* NULL if the surface is lit. */
const re2d_shadow_row *re2d_find_row(const re2d_shadow_table *table, int32_t surface);
/* A material's mapping on a patch, or with `decal` that decal's, which runs from 0 to 1 over it. */
re2d_mapping re2d_mapping_of(const re2d_patch *patch, const re2d_material *material,
                             const re2d_decal *decal);

void re2d_place_sprites(re2d_frame *frame);
void re2d_draw_sprites(re2d_tile *tile);
void re2d_place_contact_shadow(re2d_frame *frame, const re2d_sprite *sprite);
void re2d_draw_contact_shadows(re2d_tile *tile);
/* Replaces the tile's colours for the views that are made from its owners. */
void re2d_apply_view(re2d_tile *tile);
re2d_sample re2d_tile_sample(const re2d_tile *tile, int32_t pixel);
void re2d_draw_portal_frames(const re2d_frame *frame, re2d_area area, uint32_t *pixels);

/* The kernels: each turns a tile's patches into its pixels. */
void re2d_draw_tile_portable(re2d_tile *tile);
void re2d_draw_tile_avx2(re2d_tile *tile);

#endif
