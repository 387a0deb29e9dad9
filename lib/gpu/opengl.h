/* The OpenGL driver's inside: its functions, its context and its programs. */
#ifndef RE2D_GPU_OPENGL_H
#define RE2D_GPU_OPENGL_H

#include "lib/gpu/driver.h"

#include <GL/glcorearb.h>

// clang-format off
#define RE2D_GL_FUNCTIONS(X) \
    X(ATTACHSHADER, AttachShader) \
    X(BINDBUFFER, BindBuffer) \
    X(BINDBUFFERBASE, BindBufferBase) \
    X(BINDFRAMEBUFFER, BindFramebuffer) \
    X(BINDIMAGETEXTURE, BindImageTexture) \
    X(BINDTEXTUREUNIT, BindTextureUnit) \
    X(BINDVERTEXARRAY, BindVertexArray) \
    X(BLENDFUNC, BlendFunc) \
    X(CLEARNAMEDFRAMEBUFFERFV, ClearNamedFramebufferfv) \
    X(CLIPCONTROL, ClipControl) \
    X(COMPILESHADER, CompileShader) \
    X(CREATEBUFFERS, CreateBuffers) \
    X(CREATEFRAMEBUFFERS, CreateFramebuffers) \
    X(CREATEPROGRAM, CreateProgram) \
    X(CREATESHADER, CreateShader) \
    X(CREATETEXTURES, CreateTextures) \
    X(CREATEVERTEXARRAYS, CreateVertexArrays) \
    X(DELETESHADER, DeleteShader) \
    X(DELETETEXTURES, DeleteTextures) \
    X(DEPTHFUNC, DepthFunc) \
    X(DEPTHMASK, DepthMask) \
    X(DISABLE, Disable) \
    X(DISPATCHCOMPUTE, DispatchCompute) \
    X(DRAWARRAYSINSTANCED, DrawArraysInstanced) \
    X(ENABLE, Enable) \
    X(GETERROR, GetError) \
    X(GETINTEGER64V, GetInteger64v) \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog) \
    X(GETPROGRAMIV, GetProgramiv) \
    X(GETSHADERINFOLOG, GetShaderInfoLog) \
    X(GETSTRING, GetString) \
    X(LINKPROGRAM, LinkProgram) \
    X(MAPNAMEDBUFFER, MapNamedBuffer) \
    X(MEMORYBARRIER, MemoryBarrier) \
    X(NAMEDBUFFERDATA, NamedBufferData) \
    X(NAMEDFRAMEBUFFERTEXTURE, NamedFramebufferTexture) \
    X(READPIXELS, ReadPixels) \
    X(SHADERSOURCE, ShaderSource) \
    X(TEXTURESTORAGE2D, TextureStorage2D) \
    X(UNMAPNAMEDBUFFER, UnmapNamedBuffer) \
    X(USEPROGRAM, UseProgram) \
    X(VIEWPORT, Viewport)
// clang-format on

#define RE2D_GL_MEMBER(upper, name) PFNGL##upper##PROC name;

typedef struct {
    RE2D_GL_FUNCTIONS(RE2D_GL_MEMBER)
} re2d_gl;

enum {
    RE2D_GL_COLOR,
    RE2D_GL_OWNERS,
    RE2D_GL_DEPTH,
    RE2D_GL_TEXTURES
};

struct re2d_driver {
    re2d_gl gl;
    struct re2d_egl *egl;
    GLuint programs[RE2D_PASSES];
    GLuint storage[RE2D_STORAGE_BUFFERS];
    GLuint uniforms;
    GLuint readback;
    bool mapped;
    GLuint textures[RE2D_GL_TEXTURES];
    GLuint framebuffers[2]; /* of the colour and of the owners; they share the depth */
};

/* Makes a context current and fills in `gl`. Returns what is missing, or NULL. */
const char *re2d_egl_open(re2d_gpu *gpu);
void re2d_egl_close(re2d_gpu *gpu);
/* Compiles on first use. */
GLuint re2d_gl_program(re2d_gpu *gpu, re2d_pass pass);

#endif
