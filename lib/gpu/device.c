/* Passes, buffers and the target: what worlds and landscapes are both drawn with. */
#include "lib/gpu/driver.h"

#include <string.h>

enum {
    SLAB_PIXELS = 1 << 24,
    MOST_ROWS = 8192,
    SOLID = RE2D_TESTS_DEPTH | RE2D_WRITES_DEPTH,
    OVERLAY = RE2D_TESTS_DEPTH | RE2D_BLENDS
};

const re2d_pass_info re2d_passes[RE2D_PASSES] = {
    [RE2D_PASS_OWNERS] = {"world.vert", "world_owner.frag",
                          .state = SOLID | RE2D_CLIPS | RE2D_TO_OWNERS},
    [RE2D_PASS_SOLIDS] = {.compute = "world_solid.comp"},
    [RE2D_PASS_SPRITES] = {"sprite.vert", "sprite.frag", .state = SOLID},
    [RE2D_PASS_BLENDED] = {"world.vert", "world_blended.frag", .state = OVERLAY | RE2D_CLIPS},
    [RE2D_PASS_SEA] = {"sea.vert", "land.frag", .state = 0},
    [RE2D_PASS_CHUNKS] = {"land.vert", "land.frag", .state = SOLID | RE2D_TRIANGLES},
    [RE2D_PASS_DECORATORS] = {"decorator.vert", "decorator.frag", .state = OVERLAY},
};

re2d_gpu *re2d_gpu_open(re2d_diags *diags)
{
    re2d_pool pool = {0};
    re2d_gpu *gpu = RE2D_NEW(&pool, re2d_gpu, 1);
    gpu->pool = pool;
    gpu->diags = diags;
    const char *missing = re2d_driver_open(gpu);
    if (missing) {
        re2d_report(diags, RE2D_D_GPU_UNAVAILABLE, RE2D_NOWHERE, "%s", missing);
        re2d_latest(diags)->file = NULL;
        re2d_gpu_close(gpu);
        return NULL;
    }
    return gpu;
}

const char *re2d_gpu_device(const re2d_gpu *gpu)
{
    return gpu->device;
}

void re2d_gpu_close(re2d_gpu *gpu)
{
    if (!gpu)
        return;
    re2d_driver_close(gpu);
    re2d_pool pool = gpu->pool;
    re2d_pool_free(&pool);
}

void re2d_gpu_fail(re2d_gpu *gpu, const char *problem)
{
    if (gpu->failed)
        return;
    gpu->failed = true;
    re2d_report(gpu->diags, RE2D_D_GPU_UNAVAILABLE, RE2D_NOWHERE, "%s cannot draw this: %s",
                gpu->device, problem);
    re2d_hint(gpu->diags, "use --backend cpu");
}

void re2d_gpu_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size)
{
    /* An empty buffer cannot be bound. */
    static const uint8_t nothing[128];
    if (!gpu->failed)
        re2d_driver_upload(gpu, binding, size ? bytes : nothing, size ? size : sizeof nothing);
}

void re2d_gpu_set_frame(re2d_gpu *gpu, const void *bytes, size_t size)
{
    re2d_driver_set_uniforms(gpu, bytes, size);
}

re2d_gpu_image re2d_gpu_add_image(re2d_gpu_texels *texels, const re2d_image *image)
{
    if (!image->pixels)
        return (re2d_gpu_image){0};
    const int32_t end = (int32_t)RE2D_MIN(texels->bytes.size / 4, INT32_MAX);
    const int32_t first = re2d_table_put(texels->bytes.pool, &texels->known, &image->pixels,
                                         sizeof image->pixels, end);
    if (first == end)
        re2d_put(&texels->bytes, image->pixels, (size_t)image->width * (size_t)image->height * 4);
    return (re2d_gpu_image){{image->width, image->height}, first, 0};
}

void re2d_gpu_run(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances)
{
    if (instances > 0 && !gpu->failed)
        re2d_driver_draw(gpu, pass, vertices, instances);
}

void re2d_gpu_shade(re2d_gpu *gpu, re2d_pass pass)
{
    if (!gpu->failed)
        re2d_driver_compute(gpu, pass, (gpu->target.width - 1) / RE2D_GROUP_SIDE + 1,
                            (gpu->target.rows - 1) / RE2D_GROUP_SIDE + 1);
}

static void draw_slab(re2d_gpu *gpu, int32_t top)
{
    re2d_gpu_target *t = &gpu->target;
    t->top = top;
    re2d_driver_clear(gpu);
    t->draw(gpu,
            (re2d_gpu_screen){{(float)t->width, (float)t->height}, (float)top, (float)t->rows});
    t->pixels = gpu->failed ? NULL : re2d_driver_read(gpu);
}

static void read_rows(void *context, int32_t top, int32_t rows, uint32_t *pixels)
{
    re2d_gpu *gpu = context;
    const re2d_gpu_target *t = &gpu->target;
    for (int32_t y = top; y < top + rows && !gpu->failed;) {
        /* Asking for the first row again starts a new frame. */
        if (y == 0 || y < t->top || y >= t->top + t->rows)
            draw_slab(gpu, y - y % t->rows);
        const int32_t count = RE2D_MIN(top + rows, t->top + t->rows) - y;
        if (t->pixels)
            memcpy(pixels + (ptrdiff_t)(y - top) * t->width,
                   t->pixels + (ptrdiff_t)(y - t->top) * t->width,
                   (size_t)count * (size_t)t->width * sizeof *pixels);
        y += count;
    }
}

re2d_picture re2d_gpu_picture(re2d_gpu *gpu, int32_t width, int32_t height,
                              void (*draw)(re2d_gpu *, re2d_gpu_screen))
{
    const int32_t most_rows = RE2D_MIN(SLAB_PIXELS / width, MOST_ROWS);
    const int32_t rows = RE2D_MIN(height, most_rows);
    const bool resized = gpu->target.width != width || gpu->target.rows != rows;
    gpu->target = (re2d_gpu_target){
        .width = width, .height = height, .rows = rows, .top = INT32_MAX, .draw = draw};
    if (resized && !gpu->failed)
        re2d_driver_size_target(gpu);
    return (re2d_picture){width, height, read_rows, gpu};
}
