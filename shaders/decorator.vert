#version 450
// A strip of four vertices for each decorator, from north to south.
#extension GL_GOOGLE_include_directive : require
#include "land_vertex.glsl"

// Ground up to this many rows in front of a decorator still lies under its shadow.
const float FOOTING = 0.7;

layout(location = 0) flat out int sprite_index;
layout(location = 1) flat out vec2 top_left;
layout(location = 2) flat out vec3 light;

void main()
{
    ivec2 at = places[INSTANCE];
    Vertex vertex = vertex_at(at);
    sprite_index = vertex.decorator * 16 + vertex.variation;
    Sprite sprite = sprites[sprite_index];
    float scale = zoom / sprite.texels;
    top_left = pixel_of(at, vertex.height) - vec2(0.5 * sprite.size.x, sprite.foot) * scale;
    // It stands upright, so the ground's own tilt to the sun counts for only a part.
    vec3 parts = light_at(at);
    light = daylight((0.36 + 0.4 * parts.x) * parts.y, parts.z);
    vec2 bottom_right = ceil(top_left + sprite.size * scale);
    vec2 pixels = mix(floor(top_left), bottom_right, bvec2(strip_corner(VERTEX)));
    gl_Position = vec4(to_clip(screen, pixels, 1), depth_of(at.y + FOOTING), 1);
}
