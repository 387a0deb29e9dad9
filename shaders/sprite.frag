#version 450
// Third pass: sprites, tested and written in depth.
#extension GL_GOOGLE_include_directive : require
#include "sprite_tables.glsl"

layout(location = 0) flat in int sprite_index;
layout(location = 0) out vec4 pixel;

void main()
{
    Sprite placed = sprites[sprite_index];
    vec2 fragment = gl_FragCoord.xy + vec2(0, screen.top);
    vec2 uv = (fragment - placed.bounds.xy) / (placed.bounds.zw - placed.bounds.xy);
    vec4 albedo = sample_nearest(placed.image, uv);
    float depth = placed.depth;
    if (placed.relief.size.x > 0)
        depth -= sample_nearest(placed.relief, uv).r / 255 * placed.thickness;
    if (albedo.a < SOLID_ALPHA || depth < near_plane)
        discard;
    vec3 color = albedo.rgb;
    if (lighting && placed.span >= 0) {
        color *= classic_light(placed.span, placed.normal, depth) + placed.lamplight;
        color = fogged(placed.span, color, depth);
    }
    gl_FragDepth = near_plane / depth;
    pixel = vec4(color / 255, 1);
}
