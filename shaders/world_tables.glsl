// All that the world's shaders read. lib/gpu/world_tables.h has the same records in C.
// Points are x (east), y (south) and h (up).

#include "constants.glsl"

struct Lamp {
    vec3 at;
    float radius;
    vec3 color; // times intensity and flicker
    int caster; // its place among those that cast shadows, or -1
};

struct Material {
    Image albedo;
    Image normal;
    Image emissive;
    vec2 scale;
    float emissive_strength;
    float opacity;
    int blend;
    bool linear;
    bool world_mapping;
};

struct Decal {
    vec2 at;
    vec2 size;
    int material;
};

struct Surface {
    vec3 origin;
    int span; // -1 for a wall
    vec3 end; // the opposite corner
    uint color;
    vec3 tangent;
    int material; // or -1
    vec3 normal;  // up, or to the right of a wall's tangent
    float facing; // -1 for a ceiling
    vec2 gap;     // what is open of a door, from its bottom; empty unless x < y
    ivec2 decals; // first and end
    ivec4 sections;  // first and end in front, then behind
};

// Where one span lights a wall. Heights are x + y * (the distance along the wall).
struct Section {
    vec2 run;
    vec2 floor;
    vec2 ceiling;
    int span;
};

struct Span {
    vec3 ambient;
    float fog_density;
    vec3 fog_color;
    float fog_start;
    uvec4 lamps; // a slot a byte
    int lamp_count;
};

// A visible surface, and the pixels that portals let it have: left, top, right, bottom.
struct Draw {
    vec4 window;
    int surface;
};

layout(std140, BINDING(0)) uniform Frame {
    Screen screen;
    vec3 eye;
    float near_plane;
    vec3 forward;
    float scale; // pixels a unit: at depth 1, or at any depth if orthographic
    vec3 right;
    bool orthographic;
    vec3 up;
};

layout(std140, BINDING(1)) uniform Scene {
    Image sky;
    uint sky_color;
    float sky_turn;
    float distance_scale;
    float orientation_strength;
    bool lighting;
    int caster_count;
    Lamp lamps[LAMP_SLOTS];
    Material materials[MAX_MATERIALS];
    Decal decals[MAX_DECALS];
};

// What a pixel reads many times is in texture buffers, which are the faster kind on llvmpipe.
layout(BINDING(3)) uniform isamplerBuffer surfaces;
layout(std430, BINDING(4)) readonly buffer Sections { Section sections[]; };
layout(std430, BINDING(5)) readonly buffer Spans { Span spans[]; };
layout(BINDING(6)) uniform isamplerBuffer light_file;
// By surface and caster: the word of `light_file` where its blockers start, and their count.
layout(BINDING(7)) uniform isamplerBuffer rows;
layout(std430, BINDING(8)) readonly buffer Draws { Draw draws[]; };

Surface surface_at(int index)
{
    ivec4 words[6];
    for (int i = 0; i < 6; i++)
        words[i] = texelFetch(surfaces, 6 * index + i);
    return Surface(intBitsToFloat(words[0].xyz), words[0].w,
                   intBitsToFloat(words[1].xyz), words[1].w,
                   intBitsToFloat(words[2].xyz), words[2].w,
                   intBitsToFloat(words[3].xyz), intBitsToFloat(words[3].w),
                   intBitsToFloat(words[4].xy), words[4].zw, words[5]);
}
