/* Compiles the files of shaders/, which are built into the program. */
#include "embedded.h"
#include "lib/gpu/device.h"

#include <string.h>

/* OpenGL has no #include, so it is carried out here, and the line that asks for it dropped. */
static void put_source(re2d_buffer *out, const char *name)
{
    static const char include[] = "#include \"";
    static const char extension[] = "#extension GL_GOOGLE";
    for (const char *line = re2d_embedded_text(re2d_format(out->pool, "shaders/%s", name));
         *line;) {
        const size_t length = strcspn(line, "\n") + 1;
        const char *rest = line + sizeof include - 1;
        if (strncmp(line, include, sizeof include - 1) == 0)
            put_source(out, re2d_text_n(out->pool, rest, strcspn(rest, "\"")));
        else if (strncmp(line, extension, sizeof extension - 1) != 0)
            re2d_put(out, line, length);
        line += length;
    }
}

static GLuint compile(re2d_gpu *gpu, GLenum stage, const char *name)
{
    re2d_buffer source = {.pool = &gpu->pool};
    put_source(&source, name);
    const char *text = re2d_buffer_text(&source);
    const GLuint shader = gpu->gl.CreateShader(stage);
    gpu->gl.ShaderSource(shader, 1, &text, NULL);
    gpu->gl.CompileShader(shader);
    return shader;
}

static void report_logs(re2d_gpu *gpu, GLuint program, const GLuint shaders[2], const char *name)
{
    char logs[3][512] = {{0}};
    for (int32_t i = 0; i < 2; i++)
        gpu->gl.GetShaderInfoLog(shaders[i], sizeof logs[i], NULL, logs[i]);
    gpu->gl.GetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
    re2d_gpu_fail(
        gpu, re2d_format(&gpu->pool, "it refuses %s: %s%s%s", name, logs[0], logs[1], logs[2]));
}

GLuint re2d_gpu_program(re2d_gpu *gpu, re2d_pass pass, const char *vertex, const char *fragment)
{
    if (gpu->programs[pass])
        return gpu->programs[pass];
    const re2d_gl *gl = &gpu->gl;
    const GLuint program = gl->CreateProgram();
    const GLuint shaders[] = {compile(gpu, GL_VERTEX_SHADER, vertex),
                              compile(gpu, GL_FRAGMENT_SHADER, fragment)};
    gl->AttachShader(program, shaders[0]);
    gl->AttachShader(program, shaders[1]);
    gl->LinkProgram(program);
    GLint linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        report_logs(gpu, program, shaders, fragment);
    gl->DeleteShader(shaders[0]);
    gl->DeleteShader(shaders[1]);
    gpu->programs[pass] = program;
    return program;
}
