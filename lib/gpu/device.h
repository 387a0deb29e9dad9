/* The inside of the back end: OpenGL's functions, programs, buffers and the target. */
#ifndef RE2D_GPU_DEVICE_H
#define RE2D_GPU_DEVICE_H

#include "base/text.h"
#include "formats/bytes.h"
#include "lib/gpu/gpu.h"

#include <GL/glcorearb.h>

// clang-format off
#define RE2D_GL_FUNCTIONS(X) \
    X(ATTACHSHADER, AttachShader) \
    X(BINDBUFFERBASE, BindBufferBase) \
    X(BINDFRAMEBUFFER, BindFramebuffer) \
    X(BINDTEXTUREUNIT, BindTextureUnit) \
    X(BINDVERTEXARRAY, BindVertexArray) \
    X(BLENDFUNC, BlendFunc) \
    X(CLEARNAMEDFRAMEBUFFERFV, ClearNamedFramebufferfv) \
    X(CLEARNAMEDFRAMEBUFFERIV, ClearNamedFramebufferiv) \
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
    X(DRAWARRAYSINSTANCED, DrawArraysInstanced) \
    X(ENABLE, Enable) \
    X(GETERROR, GetError) \
    X(GETINTEGER64V, GetInteger64v) \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog) \
    X(GETPROGRAMIV, GetProgramiv) \
    X(GETSHADERINFOLOG, GetShaderInfoLog) \
    X(GETSTRING, GetString) \
    X(LINKPROGRAM, LinkProgram) \
    X(NAMEDBUFFERDATA, NamedBufferData) \
    X(NAMEDFRAMEBUFFERTEXTURE, NamedFramebufferTexture) \
    X(READPIXELS, ReadPixels) \
    X(SHADERSOURCE, ShaderSource) \
    X(TEXTUREBUFFER, TextureBuffer) \
    X(TEXTUREPARAMETERI, TextureParameteri) \
    X(TEXTURESTORAGE2D, TextureStorage2D) \
    X(USEPROGRAM, UseProgram) \
    X(VIEWPORT, Viewport)
// clang-format on

#define RE2D_GL_MEMBER(upper, name) PFNGL##upper##PROC name;

typedef struct {
    RE2D_GL_FUNCTIONS(RE2D_GL_MEMBER)
} re2d_gl;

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

/* The bindings that worlds and landscapes share. The first two are uniform blocks. */
enum {
    RE2D_BIND_FRAME,
    RE2D_BIND_SCENE,
    RE2D_BIND_TEXELS,
    RE2D_BINDINGS = 10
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
    GLuint framebuffers[2]; /* colour, and owners; they share the depth */
    GLuint textures[3];
    int32_t width;
    int32_t height;
    int32_t rows;
    int32_t top;
    void (*draw)(re2d_gpu *gpu, re2d_gpu_screen screen);
} re2d_gpu_target;

struct re2d_gpu {
    re2d_pool pool;
    re2d_diags *diags;
    re2d_gl gl;
    struct re2d_egl *egl;
    const char *device;
    bool failed;
    GLuint programs[RE2D_PASSES];
    GLuint buffers[RE2D_BINDINGS];
    GLuint buffer_textures[RE2D_BINDINGS];
    re2d_gpu_target target;
    uint64_t scene_revision;            /* of the scene whose tables are bound; 0 for none */
    re2d_gpu_image (*sprite_images)[2]; /* each sprite's colours and depths */
    void *frame;                        /* what is being drawn: a world's or a landscape's */
    bool moving_sun;
};

/* Makes a context current and fills in `gl`. Returns what is missing, or NULL. */
const char *re2d_egl_open(re2d_gpu *gpu);
void re2d_egl_close(re2d_gpu *gpu);

/* Reports the first failure; nothing is drawn after it. */
void re2d_gpu_fail(re2d_gpu *gpu, const char *problem);
/* Replaces what is bound at `binding`. */
void re2d_gpu_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size);
/* The same for a texture buffer whose texels are 1, 2 or 4 signed words. */
void re2d_gpu_upload_words(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size,
                           int32_t words);
/* Draws with a pass's shaders and state. Four vertices make a strip; more make triangles. */
void re2d_gpu_run(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances);
/* Compiles on first use. */
GLuint re2d_gpu_program(re2d_gpu *gpu, re2d_pass pass, const char *vertex, const char *fragment);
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
