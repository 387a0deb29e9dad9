/* The back end of a build without EGL's headers: it can only say so. */
#include "lib/gpu/gpu.h"

re2d_gpu *re2d_gpu_open(re2d_diags *diags)
{
    re2d_report(diags, RE2D_D_GPU_UNAVAILABLE, RE2D_NOWHERE,
                "this re2dbake was built without the GPU back end");
    re2d_hint(diags, "build it with -Dgpu=enabled, or use --backend cpu");
    return NULL;
}

const char *re2d_gpu_device(const re2d_gpu *gpu)
{
    (void)gpu;
    return NULL;
}

void re2d_gpu_close(re2d_gpu *gpu)
{
    (void)gpu;
}

re2d_picture re2d_gpu_world_picture(re2d_gpu *gpu, re2d_frame *frame)
{
    (void)gpu;
    (void)frame;
    return (re2d_picture){0};
}

re2d_picture re2d_gpu_land_picture(re2d_gpu *gpu, re2d_land_frame *frame, bool moving_sun)
{
    (void)gpu;
    (void)frame;
    (void)moving_sun;
    return (re2d_picture){0};
}
