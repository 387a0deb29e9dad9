#version 450
// Open sea over the whole target, as a strip of four vertices. It is drawn first.
#extension GL_GOOGLE_include_directive : require
#include "land_vertex.glsl"
#define SPOT out
#include "land_spot.glsl"

void main()
{
    vec2 pixels = strip_corner(VERTEX) * vec2(screen.size.x, screen.rows) + vec2(0, screen.top);
    corner_grounds = ivec3(0);
    shares = vec3(1, 0, 0);
    height = SEA_BOTTOM;
    game_pixel = corner + pixels / zoom;
    light = daylight(light_at(ivec2(0)).x, 1);
    gl_Position = vec4(to_clip(screen, pixels, 1), 0, 1);
}
