/* Draws with the files in shaders/ through headless EGL, which is loaded only when asked for. */
#ifndef RE2D_LIB_GPU_GPU_H
#define RE2D_LIB_GPU_GPU_H

#include "render/frame.h"
#include "render/land/view.h"

typedef struct re2d_gpu re2d_gpu;

/* NULL, with an error, if there is no driver. It belongs to the calling thread. Failures while
   drawing are reported to `diags` too. */
re2d_gpu *re2d_gpu_open(re2d_diags *diags);
const char *re2d_gpu_device(const re2d_gpu *gpu);
/* NULL is harmless. */
void re2d_gpu_close(re2d_gpu *gpu);
/* The final view. The frame must outlive the picture, and one picture replaces the one before. */
re2d_picture re2d_gpu_world_picture(re2d_gpu *gpu, re2d_frame *frame);
re2d_picture re2d_gpu_land_picture(re2d_gpu *gpu, re2d_land_frame *frame, bool moving_sun);

#endif
