/* Compiles the files of shaders/, which are built into the program. */
#include "embedded.h"
#include "lib/gpu/opengl.h"

#include <string.h>

enum {
    LOG_SIZE = 512
};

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

/* Returns the compiler's log. A pass has no `name` for a stage that it lacks. */
static const char *attach(re2d_gpu *gpu, GLuint program, GLenum stage, const char *name)
{
    if (!name)
        return "";
    const re2d_gl *gl = &gpu->driver->gl;
    re2d_buffer source = {.pool = &gpu->pool};
    put_source(&source, name);
    const char *text = re2d_buffer_text(&source);
    char *log = RE2D_NEW(&gpu->pool, char, LOG_SIZE);
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    gl->GetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return log;
}

GLuint re2d_gl_program(re2d_gpu *gpu, re2d_pass pass)
{
    if (gpu->driver->programs[pass])
        return gpu->driver->programs[pass];
    const re2d_gl *gl = &gpu->driver->gl;
    const re2d_pass_info *info = &re2d_passes[pass];
    const GLuint program = gl->CreateProgram();
    const char *vertex_log = attach(gpu, program, GL_VERTEX_SHADER, info->vertex);
    const char *fragment_log = attach(gpu, program, GL_FRAGMENT_SHADER, info->fragment);
    const char *compute_log = attach(gpu, program, GL_COMPUTE_SHADER, info->compute);
    gl->LinkProgram(program);
    GLint linked = 0;
    char log[LOG_SIZE] = {0};
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, LOG_SIZE, NULL, log);
    if (!linked)
        re2d_gpu_fail(gpu, re2d_format(&gpu->pool, "it refuses %s: %s%s%s%s",
                                       info->compute ? info->compute : info->fragment, vertex_log,
                                       fragment_log, compute_log, log));
    gpu->driver->programs[pass] = program;
    return program;
}
