/* What the files of the tile kernel share. Each stage is a short loop over a batch of pixels that
   lie on one plane, so decisions are made once a batch and the loops have no branches. */
#ifndef RE2D_RENDER_KERNEL_KERNEL_H
#define RE2D_RENDER_KERNEL_KERNEL_H

#include "base/simd.h"
#include "render/patch.h"

enum {
    TILE_VECTORS = RE2D_TILE_PIXELS / RE2D_LANES,
    /* Arrays exactly 4 kB apart would fall on the same few lines of the cache. */
    PADDED_VECTORS = TILE_VECTORS + 10,
    ROW_VECTORS = RE2D_TILE / RE2D_LANES
};

/* The vectors of a tile in which a patch has pixels to shade. */
typedef struct {
    vint mask[PADDED_VECTORS];
    vfloat depth[PADDED_VECTORS];
    vfloat s[PADDED_VECTORS];
    vfloat r[PADDED_VECTORS];
    int32_t place[TILE_VECTORS]; /* which vector of the tile */
    int32_t count;
    float low[2]; /* of s and r, over the pixels in the masks */
    float high[2];
} batch;

/* What a batch is being drawn as. */
typedef struct {
    re2d_tile *tile;
    const re2d_patch *patch;
    const re2d_material *material; /* or NULL */
    re2d_mapping mapping;
    uint32_t color;
    bool overlay; /* a decal or blended surface, which stores colour only */
} layer;

/* Along the face's tangent, across and normal. */
typedef struct {
    vfloat axis[3][PADDED_VECTORS];
} normals;

typedef struct {
    vfloat channel[3][PADDED_VECTORS];
} lights;

/* The four texels around each of a vector's pixels. */
typedef struct {
    vuint left[2]; /* in the upper row and in the lower */
    vint to_right; /* 1, but where the image wraps */
    vfloat across;
    vfloat down;
} footprint;

/* A batch's footprints in the image that was sampled last, which serve any other of its size. */
typedef struct {
    int32_t width;
    int32_t height;
    footprint footprints[TILE_VECTORS];
} sampler;

/* For each batch and layer. */
static inline void start_sampler(sampler *known)
{
    known->width = 0;
    known->height = 0;
}

#define bound_batch RE2D_KERNEL(re2d_bound_batch)
#define sample_image RE2D_KERNEL(re2d_sample_image)
#define map_normals RE2D_KERNEL(re2d_map_normals)
#define draw_sky RE2D_KERNEL(re2d_draw_sky)
#define light_batch RE2D_KERNEL(re2d_light_batch)
#define show_shadows RE2D_KERNEL(re2d_show_shadows)
#define paint_batch RE2D_KERNEL(re2d_paint_batch)

/* Sets `low` and `high`. */
void bound_batch(batch *b);
void sample_image(const layer *c, const re2d_image *image, const batch *b, sampler *known,
                  vint *texels);
void map_normals(const layer *c, const batch *b, sampler *known, normals *n);
/* Fills the pixels that nothing owns. */
void draw_sky(re2d_tile *tile);
/* The span's own light and its lamps. `n` is NULL for the patch's plain normal. */
void light_batch(const layer *c, const batch *b, int32_t span, const normals *n, lights *light);
/* The shadow-mask view's grey. */
void show_shadows(const layer *c, const batch *b, int32_t span, vint *colors);
/* Shades the batch and stores it in the tile. Its masks are used up. */
void paint_batch(const layer *c, batch *b);

static inline vfloat v_linear(const float f[3], vfloat x, vfloat y)
{
    return f[0] * x + (f[1] * y + f[2]);
}

static inline vfloat columns_of(int32_t place)
{
    return v_lane_numbers() + (float)(place % ROW_VECTORS * RE2D_LANES);
}

static inline vfloat row_of(int32_t place)
{
    const int32_t row = place / ROW_VECTORS;
    return v_splat((float)row);
}

/* One of a normal's world coordinates, from its parts along the face's axes. */
static inline vfloat in_world(const normals *n, int32_t i, double tangent, double across,
                              double normal)
{
    return n->axis[0][i] * (float)tangent + n->axis[1][i] * (float)across +
           n->axis[2][i] * (float)normal;
}

#endif
