/* What a graphics interface has to do for the shaders. opengl.c is the program's own driver; the
   tests link one for SDL_GPU in its place. Failures go to re2d_gpu_fail(). */
#ifndef RE2D_GPU_DRIVER_H
#define RE2D_GPU_DRIVER_H

#include "lib/gpu/device.h"

enum {
    RE2D_TESTS_DEPTH = 1, /* greater or equal passes */
    RE2D_WRITES_DEPTH = 2,
    RE2D_BLENDS = 4,     /* ONE, ONE_MINUS_SRC_ALPHA */
    RE2D_CLIPS = 8,      /* four clip distances */
    RE2D_TO_OWNERS = 16, /* in place of the colours */
    RE2D_TRIANGLES = 32, /* in place of strips */
    RE2D_GROUP_SIDE = 8  /* of a compute shader's pixels */
};

/* The files of shaders/. A pass has the first two, or the third. */
typedef struct {
    const char *vertex;
    const char *fragment;
    const char *compute;
    uint32_t state;
} re2d_pass_info;

extern const re2d_pass_info re2d_passes[RE2D_PASSES];

/* Sets the `driver` and the `device` of `gpu`. Returns what is missing, or NULL. */
const char *re2d_driver_open(re2d_gpu *gpu);
/* Also after a failure to open. */
void re2d_driver_close(re2d_gpu *gpu);
/* Makes the colours, owners and depths of the target's width and rows. */
void re2d_driver_size_target(re2d_gpu *gpu);
/* No owner is -1, and the farthest depth 0. */
void re2d_driver_clear(re2d_gpu *gpu);
void re2d_driver_set_uniforms(re2d_gpu *gpu, const void *bytes, size_t size);
/* The size is above 0. */
void re2d_driver_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size);
void re2d_driver_draw(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances);
/* Reads the owners and writes the colours. */
void re2d_driver_compute(re2d_gpu *gpu, re2d_pass pass, int32_t columns, int32_t rows);
/* The target's colours, valid until it is cleared or sized; NULL after a failure. */
const uint32_t *re2d_driver_read(re2d_gpu *gpu);

#endif
