// What lets one source serve OpenGL 4.5 and SDL_GPU. In both, row 0 is the top of the picture,
// depth runs from 0 to 1, and greater is nearer.
//
// Every shader has one small uniform block and eight storage buffers, which is the most that both
// guarantee. SDL_GPU gives each stage its own sets, and numbers textures before buffers.

#ifdef VULKAN
#if defined(GL_VERTEX_SHADER)
#define STORAGE(n) std430, set = 0, binding = n
#define UNIFORM std140, set = 1, binding = 0
#elif defined(GL_FRAGMENT_SHADER)
#define STORAGE(n) std430, set = 2, binding = n
#define UNIFORM std140, set = 3, binding = 0
#else
#define TEXTURE set = 0, binding = 0
#define STORAGE(n) std430, set = 0, binding = n + 1
#define TARGET set = 1, binding = 0
#define UNIFORM std140, set = 2, binding = 0
#endif
#define VERTEX gl_VertexIndex
#define INSTANCE gl_InstanceIndex
#define DOWN -1
#else
#define TEXTURE binding = 0
#define STORAGE(n) std430, binding = n
#define TARGET binding = 0
#define UNIFORM std140, binding = 0
#define VERTEX gl_VertexID
#define INSTANCE gl_InstanceID
#define DOWN 1
#endif

// The target may hold only some rows of the picture.
struct Screen {
    vec2 size;
    float top;
    float rows;
};

// From pixels times `w` to clip space.
vec2 to_clip(Screen screen, vec2 pixels, float w)
{
    vec2 share = vec2(pixels.x / screen.size.x, (pixels.y - screen.top * w) / screen.rows);
    return (2 * share - w) * vec2(1, DOWN);
}

// Of a strip of four vertices.
vec2 strip_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1);
}
