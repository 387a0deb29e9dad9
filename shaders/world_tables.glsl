// All that the world's shaders read. lib/gpu/world_tables.h has the same records in C.
// Points are x (east), y (south) and h (up).

#include "constants.glsl"

struct Lamp {
    vec3 at;
    float radius;
    vec3 color; // times intensity and flicker
    uint bit;   // one of its own if it casts shadows; else 0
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
    ivec4 sections; // first and end in front, then behind
    ivec2 blockers; // first and end
    uint dark;      // the bits of the lamps that light none of it
};

// A surface that may come between a lamp and the one that lists it. No open door is listed.
struct Blocker {
    vec4 bounds; // the least and the greatest place that its shadow falls on
    int surface;
    int lamp;
    uint bit; // the lamp's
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
    int lamp_count;
    int lamps[SPAN_LAMPS];
};

layout(UNIFORM) uniform Frame {
    Screen screen;
    vec3 eye;
    float near_plane;
    vec3 forward;
    float scale; // pixels a unit: at depth 1, or at any depth if orthographic
    vec3 right;
    bool orthographic;
    vec3 up;
    int contact_count;
};

layout(STORAGE(1)) readonly buffer Surfaces { Surface surfaces[]; };
layout(STORAGE(2)) readonly buffer Sections { Section sections[]; };
layout(STORAGE(3)) readonly buffer Spans { Span spans[]; };
layout(STORAGE(4)) readonly buffer Lamps { Lamp lamps[]; };
layout(STORAGE(5)) readonly buffer Blockers { Blocker blockers[]; };
layout(STORAGE(6)) readonly buffer Scene {
    Image sky;
    uint sky_color;
    float sky_turn;
    float distance_scale;
    float orientation_strength;
    bool lighting;
    Decal decals[MAX_DECALS];
    Material materials[];
};
// The last buffer holds what a pass draws, so each pass declares it.
