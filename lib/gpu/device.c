/* Buffers, passes and the target: what worlds and landscapes are both drawn with. */
#include "lib/gpu/device.h"

#include <inttypes.h>
#include <string.h>

enum {
    SLAB_PIXELS = 1 << 24,
    COLOR = 0,
    OWNERS = 1,
    DEPTH = 2,
    OWNERS_UNIT = RE2D_BINDINGS,
    WINDOW_SIDES = 4
};

enum {
    TESTS_DEPTH = 1,
    WRITES_DEPTH = 2,
    BLENDS = 4,
    CLIPS = 8,
    SOLID = TESTS_DEPTH | WRITES_DEPTH
};

static const struct {
    const char *vertex;
    const char *fragment;
    uint32_t state;
} passes[RE2D_PASSES] = {
    [RE2D_PASS_OWNERS] = {"world.vert", "world_owner.frag", SOLID | CLIPS},
    [RE2D_PASS_SOLIDS] = {"screen.vert", "world_solid.frag", 0},
    [RE2D_PASS_SPRITES] = {"sprite.vert", "sprite.frag", SOLID},
    [RE2D_PASS_BLENDED] = {"world.vert", "world_blended.frag", TESTS_DEPTH | BLENDS | CLIPS},
    [RE2D_PASS_SEA] = {"sea.vert", "land.frag", 0},
    [RE2D_PASS_CHUNKS] = {"land.vert", "land.frag", SOLID},
    [RE2D_PASS_DECORATORS] = {"decorator.vert", "decorator.frag", TESTS_DEPTH | BLENDS},
};

re2d_gpu *re2d_gpu_open(re2d_diags *diags)
{
    re2d_pool pool = {0};
    re2d_gpu *gpu = RE2D_NEW(&pool, re2d_gpu, 1);
    gpu->pool = pool;
    gpu->diags = diags;
    const char *missing = re2d_egl_open(gpu);
    if (missing) {
        re2d_report(diags, RE2D_D_GPU_UNAVAILABLE, RE2D_NOWHERE, "%s", missing);
        re2d_latest(diags)->file = NULL;
        re2d_gpu_close(gpu);
        return NULL;
    }
    const re2d_gl *gl = &gpu->gl;
    gpu->device = re2d_text(&gpu->pool, (const char *)gl->GetString(GL_RENDERER));
    GLuint no_attributes = 0;
    gl->CreateVertexArrays(1, &no_attributes);
    gl->BindVertexArray(no_attributes);
    gl->CreateBuffers(RE2D_BINDINGS, gpu->buffers);
    gl->CreateTextures(GL_TEXTURE_BUFFER, RE2D_BINDINGS, gpu->buffer_textures);
    gl->CreateFramebuffers(2, gpu->target.framebuffers);
    gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl->DepthFunc(GL_GEQUAL);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->Disable(GL_DITHER);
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
    re2d_egl_close(gpu);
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

static bool is_within(re2d_gpu *gpu, GLenum limit, int64_t value, const char *what)
{
    GLint64 most = 0;
    gpu->gl.GetInteger64v(limit, &most);
    if (value > most)
        re2d_gpu_fail(gpu, re2d_format(&gpu->pool,
                                       "it needs %" PRId64 " %s, and %" PRId64 " is the most",
                                       value, what, (int64_t)most));
    return !gpu->failed;
}

void re2d_gpu_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size)
{
    /* An empty buffer cannot be bound. */
    static const uint8_t nothing[128];
    if (!is_within(gpu, GL_MAX_SHADER_STORAGE_BLOCK_SIZE, (int64_t)size, "bytes in one buffer"))
        return;
    gpu->gl.NamedBufferData(gpu->buffers[binding], (GLsizeiptr)(size ? size : sizeof nothing),
                            size ? bytes : nothing, GL_STATIC_DRAW);
    gpu->gl.BindBufferBase(binding <= RE2D_BIND_SCENE ? GL_UNIFORM_BUFFER
                                                      : GL_SHADER_STORAGE_BUFFER,
                           (GLuint)binding, gpu->buffers[binding]);
}

void re2d_gpu_upload_words(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size,
                           int32_t words)
{
    static const GLenum formats[] = {[1] = GL_R32I, [2] = GL_RG32I, [4] = GL_RGBA32I};
    is_within(gpu, GL_MAX_TEXTURE_BUFFER_SIZE, (int64_t)size / 4 / words, "texels in one buffer");
    re2d_gpu_upload(gpu, binding, bytes, size);
    gpu->gl.TextureBuffer(gpu->buffer_textures[binding], formats[words], gpu->buffers[binding]);
    gpu->gl.BindTextureUnit((GLuint)binding, gpu->buffer_textures[binding]);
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

static void turn(const re2d_gl *gl, GLenum feature, bool on)
{
    if (on)
        gl->Enable(feature);
    else
        gl->Disable(feature);
}

void re2d_gpu_run(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances)
{
    if (instances == 0 || gpu->failed)
        return;
    const re2d_gl *gl = &gpu->gl;
    const uint32_t state = passes[pass].state;
    gl->BindFramebuffer(GL_FRAMEBUFFER,
                        gpu->target.framebuffers[pass == RE2D_PASS_OWNERS ? OWNERS : COLOR]);
    turn(gl, GL_DEPTH_TEST, state & TESTS_DEPTH);
    turn(gl, GL_BLEND, state & BLENDS);
    for (GLenum side = 0; side < WINDOW_SIDES; side++)
        turn(gl, GL_CLIP_DISTANCE0 + side, state & CLIPS);
    gl->DepthMask((state & WRITES_DEPTH) != 0);
    gl->UseProgram(re2d_gpu_program(gpu, pass, passes[pass].vertex, passes[pass].fragment));
    gl->DrawArraysInstanced(vertices == 4 ? GL_TRIANGLE_STRIP : GL_TRIANGLES, 0, vertices,
                            instances);
}

static void size_target(re2d_gpu *gpu, int32_t width, int32_t rows)
{
    static const GLenum formats[] = {
        [COLOR] = GL_RGBA8, [OWNERS] = GL_R32I, [DEPTH] = GL_DEPTH_COMPONENT32F};
    const re2d_gl *gl = &gpu->gl;
    re2d_gpu_target *t = &gpu->target;
    if ((t->width == width && t->rows == rows) ||
        !is_within(gpu, GL_MAX_TEXTURE_SIZE, width, "pixels a row"))
        return;
    t->width = width;
    t->rows = rows;
    gl->DeleteTextures(3, t->textures);
    gl->CreateTextures(GL_TEXTURE_2D, 3, t->textures);
    for (int32_t i = 0; i < 3; i++)
        gl->TextureStorage2D(t->textures[i], 1, formats[i], width, rows);
    for (int32_t i = COLOR; i <= OWNERS; i++) {
        gl->NamedFramebufferTexture(t->framebuffers[i], GL_COLOR_ATTACHMENT0, t->textures[i], 0);
        gl->NamedFramebufferTexture(t->framebuffers[i], GL_DEPTH_ATTACHMENT, t->textures[DEPTH], 0);
    }
    /* An integer texture is incomplete under any other filter. */
    gl->TextureParameteri(t->textures[OWNERS], GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TextureParameteri(t->textures[OWNERS], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->BindTextureUnit(OWNERS_UNIT, t->textures[OWNERS]);
    gl->Viewport(0, 0, width, rows);
}

static void draw_slab(re2d_gpu *gpu, int32_t top)
{
    const re2d_gl *gl = &gpu->gl;
    re2d_gpu_target *t = &gpu->target;
    t->top = top;
    gl->DepthMask(GL_TRUE);
    gl->ClearNamedFramebufferiv(t->framebuffers[OWNERS], GL_COLOR, 0, (const GLint[4]){-1});
    gl->ClearNamedFramebufferfv(t->framebuffers[OWNERS], GL_DEPTH, 0, (const GLfloat[]){0});
    t->draw(gpu,
            (re2d_gpu_screen){{(float)t->width, (float)t->height}, (float)top, (float)t->rows});
    gl->BindFramebuffer(GL_FRAMEBUFFER, t->framebuffers[COLOR]);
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
        gpu->gl.ReadPixels(0, y - t->top, t->width, count, GL_RGBA, GL_UNSIGNED_BYTE,
                           pixels + (ptrdiff_t)(y - top) * t->width);
        const GLenum error = gpu->gl.GetError();
        if (error)
            re2d_gpu_fail(gpu, re2d_format(&gpu->pool, "OpenGL gives error 0x%04X", error));
        y += count;
    }
}

re2d_picture re2d_gpu_picture(re2d_gpu *gpu, int32_t width, int32_t height,
                              void (*draw)(re2d_gpu *, re2d_gpu_screen))
{
    const int32_t most_rows = RE2D_MIN(SLAB_PIXELS / width, 8192);
    size_target(gpu, width, RE2D_MIN(height, most_rows));
    gpu->target.height = height;
    gpu->target.top = INT32_MAX;
    gpu->target.draw = draw;
    return (re2d_picture){width, height, read_rows, gpu};
}
