// What lets one source serve OpenGL 4.5 and Vulkan. In both, row 0 is the top of the picture,
// depth runs from 0 to 1, and greater is nearer.

#ifdef VULKAN
#define BINDING(n) set = 0, binding = n
#define VERTEX gl_VertexIndex
#define INSTANCE gl_InstanceIndex
#else
#define BINDING(n) binding = n
#define VERTEX gl_VertexID
#define INSTANCE gl_InstanceID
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
    return vec2(2 * pixels.x / screen.size.x, 2 * (pixels.y - screen.top * w) / screen.rows) - w;
}

// Of a strip of four vertices.
vec2 strip_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1);
}
