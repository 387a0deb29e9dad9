#version 450
// The mean of the texels under a pixel, with premultiplied alpha.
#extension GL_GOOGLE_include_directive : require
#include "land_tables.glsl"

layout(location = 0) flat in int sprite_index;
layout(location = 1) flat in vec2 top_left;
layout(location = 2) flat in vec3 light;
layout(location = 0) out vec4 pixel;

// The sums are large and their differences small, so whole texels are added up as integers.
void add_corner(Sprite sprite, vec2 at, int weight, inout ivec4 whole, inout vec4 rest)
{
    at = clamp(at, vec2(0), vec2(sprite.size));
    ivec2 cell = min(ivec2(at), sprite.size - 1);
    vec2 share = at - cell;
    int upper = sprite.first + cell.y * (sprite.size.x + 1) + cell.x;
    int lower = upper + sprite.size.x + 1;
    ivec4 base = sums[upper];
    vec4 above = (sums[upper + 1] - base) * share.x;
    vec4 below = mix(vec4(sums[lower] - base), vec4(sums[lower + 1] - base), share.x);
    whole += weight * base;
    rest += weight * mix(above, below, share.y);
}

void main()
{
    Sprite sprite = sprites[sprite_index];
    float scale = zoom / sprite.texels;
    vec2 middle = (gl_FragCoord.xy + vec2(0, screen.top) - top_left) / scale;
    float side = max(1 / scale, 1.0);
    ivec4 whole = ivec4(0);
    vec4 rest = vec4(0);
    for (int i = 0; i < 4; i++)
        add_corner(sprite, middle + (strip_corner(i) - 0.5) * side, i % 3 == 0 ? 1 : -1, whole, rest);
    pixel = (whole + rest) / (side * side * 255) * vec4(light, 1);
}
