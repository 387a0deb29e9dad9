/* The inside of the back end: passes, buffers and the target, whatever the driver. */
#ifndef RE2D_GPU_DEVICE_H
#define RE2D_GPU_DEVICE_H

#include "base/text.h"
#include "formats/bytes.h"
#include "lib/gpu/gpu.h"

typedef enum {
    RE2D_PASS_OWNERS,
    RE2D_PASS_SOLIDS,
    RE2D_PASS_SPRITES,
    RE2D_PASS_BLENDED,
    RE2D_PASS_SEA,
    RE2D_PASS_CHUNKS,
    RE2D_PASS_DECORATORS,
    RE2D_PASSES
} re2d_pass;

/* The storage buffers that worlds and landscapes share. */
enum {
    RE2D_BIND_TEXELS = 0,
    RE2D_BIND_ITEMS = 7, /* what one pass draws */
    RE2D_STORAGE_BUFFERS
};

/* These two are shaders/prelude.glsl's Screen and shaders/images.glsl's Image. */
typedef struct {
    float size[2];
    float top;
    float rows;
} re2d_gpu_screen;

typedef struct {
    int32_t size[2];
    int32_t first;
    int32_t unused;
} re2d_gpu_image;

/* Holds a record to the size, and one of its members to the offset, that GLSL's layout gives. */
#define RE2D_GPU_LAYOUT(type, size, member, offset)                                                \
    _Static_assert(sizeof(type) == (size) && offsetof(type, member) == (offset),                   \
                   #type " is not laid out as its shaders read it")

RE2D_GPU_LAYOUT(re2d_gpu_screen, 16, rows, 12);
RE2D_GPU_LAYOUT(re2d_gpu_image, 16, first, 8);

/* A picture too large for one target is drawn a slab of rows at a time. */
typedef struct {
    int32_t width;
    int32_t height;
    int32_t rows;
    int32_t top;
    const uint32_t *pixels; /* of the slab from `top` */
    void (*draw)(re2d_gpu *gpu, re2d_gpu_screen screen);
} re2d_gpu_target;

struct re2d_gpu {
    re2d_pool pool;
    re2d_diags *diags;
    struct re2d_driver *driver;
    const char *device;
    bool failed;
    re2d_gpu_target target;
    uint64_t scene_revision;            /* of the scene whose tables are bound; 0 for none */
    re2d_gpu_image (*sprite_images)[2]; /* each sprite's colours and depths */
    void *frame;                        /* what is being drawn: a world's or a landscape's */
    bool moving_sun;
};

/* Reports the first failure; nothing is drawn after it. */
void re2d_gpu_fail(re2d_gpu *gpu, const char *problem);
/* Replaces what is bound at `binding`. */
void re2d_gpu_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size);
/* Replaces the uniform block. */
void re2d_gpu_set_frame(re2d_gpu *gpu, const void *bytes, size_t size);
/* Draws with a pass's shaders and state. */
void re2d_gpu_run(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances);
/* Runs a pass's compute shader on every pixel of the target. */
void re2d_gpu_shade(re2d_gpu *gpu, re2d_pass pass);
/* `draw` is called for each slab, with the target cleared. */
re2d_picture re2d_gpu_picture(re2d_gpu *gpu, int32_t width, int32_t height,
                              void (*draw)(re2d_gpu *, re2d_gpu_screen));

/* The texel buffer being put together. An image that is added twice is stored once. */
typedef struct {
    re2d_buffer bytes;
    re2d_table known;
} re2d_gpu_texels;

re2d_gpu_image re2d_gpu_add_image(re2d_gpu_texels *texels, const re2d_image *image);

// clang-format off
#define RE2D_GPU_VEC(v) {(float)(v).x, (float)(v).y, (float)(v).h}
// clang-format on

#endif
