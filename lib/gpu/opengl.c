/* The driver for OpenGL 4.5. It asks the device before it goes past what that version guarantees.
 */
#include "lib/gpu/opengl.h"

#include <inttypes.h>

enum {
    WINDOW_SIDES = 4
};

const char *re2d_driver_open(re2d_gpu *gpu)
{
    struct re2d_driver *d = gpu->driver = RE2D_NEW(&gpu->pool, struct re2d_driver, 1);
    const char *missing = re2d_egl_open(gpu);
    if (missing)
        return missing;
    const re2d_gl *gl = &d->gl;
    gpu->device = re2d_text(&gpu->pool, (const char *)gl->GetString(GL_RENDERER));
    GLuint no_attributes = 0;
    gl->CreateVertexArrays(1, &no_attributes);
    gl->BindVertexArray(no_attributes);
    gl->CreateBuffers(RE2D_STORAGE_BUFFERS, d->storage);
    gl->CreateBuffers(1, &d->uniforms);
    gl->CreateBuffers(1, &d->readback);
    gl->CreateFramebuffers(2, d->framebuffers);
    gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl->DepthFunc(GL_GEQUAL);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->Disable(GL_DITHER);
    return NULL;
}

void re2d_driver_close(re2d_gpu *gpu)
{
    re2d_egl_close(gpu);
}

static bool is_within(re2d_gpu *gpu, GLenum limit, int64_t value, const char *what)
{
    GLint64 most = 0;
    gpu->driver->gl.GetInteger64v(limit, &most);
    if (value > most)
        re2d_gpu_fail(gpu, re2d_format(&gpu->pool,
                                       "it needs %" PRId64 " %s, and %" PRId64 " is the most",
                                       value, what, (int64_t)most));
    return !gpu->failed;
}

void re2d_driver_set_uniforms(re2d_gpu *gpu, const void *bytes, size_t size)
{
    const struct re2d_driver *d = gpu->driver;
    d->gl.NamedBufferData(d->uniforms, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    d->gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, d->uniforms);
}

void re2d_driver_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size)
{
    const struct re2d_driver *d = gpu->driver;
    if (!is_within(gpu, GL_MAX_SHADER_STORAGE_BLOCK_SIZE, (int64_t)size, "bytes in one buffer"))
        return;
    d->gl.NamedBufferData(d->storage[binding], (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    d->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, d->storage[binding]);
}

static void unmap(struct re2d_driver *d)
{
    if (d->mapped)
        d->gl.UnmapNamedBuffer(d->readback);
    d->mapped = false;
}

/* OpenGL guarantees no storage buffer to a vertex shader, and eight to all stages together. */
static bool has_room_for_buffers(re2d_gpu *gpu)
{
    return is_within(gpu, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, RE2D_STORAGE_BUFFERS,
                     "storage buffers in a vertex shader") &&
           is_within(gpu, GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS, (int64_t)2 * RE2D_STORAGE_BUFFERS,
                     "storage buffers in one program");
}

void re2d_driver_size_target(re2d_gpu *gpu)
{
    static const GLenum formats[] = {[RE2D_GL_COLOR] = GL_RGBA8,
                                     [RE2D_GL_OWNERS] = GL_R32F,
                                     [RE2D_GL_DEPTH] = GL_DEPTH_COMPONENT32F};
    struct re2d_driver *d = gpu->driver;
    const re2d_gl *gl = &d->gl;
    const re2d_gpu_target *t = &gpu->target;
    if (!has_room_for_buffers(gpu) ||
        !is_within(gpu, GL_MAX_TEXTURE_SIZE, t->width, "pixels a row"))
        return;
    gl->DeleteTextures(RE2D_GL_TEXTURES, d->textures);
    gl->CreateTextures(GL_TEXTURE_2D, RE2D_GL_TEXTURES, d->textures);
    for (int32_t i = 0; i < RE2D_GL_TEXTURES; i++)
        gl->TextureStorage2D(d->textures[i], 1, formats[i], t->width, t->rows);
    for (int32_t i = RE2D_GL_COLOR; i <= RE2D_GL_OWNERS; i++) {
        gl->NamedFramebufferTexture(d->framebuffers[i], GL_COLOR_ATTACHMENT0, d->textures[i], 0);
        gl->NamedFramebufferTexture(d->framebuffers[i], GL_DEPTH_ATTACHMENT,
                                    d->textures[RE2D_GL_DEPTH], 0);
    }
    gl->BindTextureUnit(0, d->textures[RE2D_GL_OWNERS]);
    gl->BindImageTexture(0, d->textures[RE2D_GL_COLOR], 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    gl->Viewport(0, 0, t->width, t->rows);
    unmap(d);
    gl->NamedBufferData(d->readback, (GLsizeiptr)t->width * t->rows * 4, NULL, GL_STREAM_READ);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, d->readback);
}

void re2d_driver_clear(re2d_gpu *gpu)
{
    struct re2d_driver *d = gpu->driver;
    const GLuint owners = d->framebuffers[RE2D_GL_OWNERS];
    unmap(d);
    d->gl.DepthMask(GL_TRUE);
    d->gl.ClearNamedFramebufferfv(owners, GL_COLOR, 0, (const GLfloat[4]){-1});
    d->gl.ClearNamedFramebufferfv(owners, GL_DEPTH, 0, (const GLfloat[]){0});
}

static void turn(const re2d_gl *gl, GLenum feature, bool on)
{
    if (on)
        gl->Enable(feature);
    else
        gl->Disable(feature);
}

void re2d_driver_draw(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances)
{
    const struct re2d_driver *d = gpu->driver;
    const re2d_gl *gl = &d->gl;
    const uint32_t state = re2d_passes[pass].state;
    gl->BindFramebuffer(GL_FRAMEBUFFER,
                        d->framebuffers[state & RE2D_TO_OWNERS ? RE2D_GL_OWNERS : RE2D_GL_COLOR]);
    turn(gl, GL_DEPTH_TEST, state & RE2D_TESTS_DEPTH);
    turn(gl, GL_BLEND, state & RE2D_BLENDS);
    for (GLenum side = 0; side < WINDOW_SIDES; side++)
        turn(gl, GL_CLIP_DISTANCE0 + side, state & RE2D_CLIPS);
    gl->DepthMask((state & RE2D_WRITES_DEPTH) != 0);
    gl->UseProgram(re2d_gl_program(gpu, pass));
    gl->DrawArraysInstanced(state & RE2D_TRIANGLES ? GL_TRIANGLES : GL_TRIANGLE_STRIP, 0, vertices,
                            instances);
}

void re2d_driver_compute(re2d_gpu *gpu, re2d_pass pass, int32_t columns, int32_t rows)
{
    const re2d_gl *gl = &gpu->driver->gl;
    gl->UseProgram(re2d_gl_program(gpu, pass));
    gl->DispatchCompute((GLuint)columns, (GLuint)rows, 1);
    gl->MemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
}

const uint32_t *re2d_driver_read(re2d_gpu *gpu)
{
    struct re2d_driver *d = gpu->driver;
    d->gl.BindFramebuffer(GL_FRAMEBUFFER, d->framebuffers[RE2D_GL_COLOR]);
    d->gl.ReadPixels(0, 0, gpu->target.width, gpu->target.rows, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    const uint32_t *pixels = d->gl.MapNamedBuffer(d->readback, GL_READ_ONLY);
    d->mapped = pixels != NULL;
    const GLenum error = d->gl.GetError();
    if (error || !pixels)
        re2d_gpu_fail(gpu, re2d_format(&gpu->pool, "OpenGL gives error 0x%04X", error));
    return gpu->failed ? NULL : pixels;
}
