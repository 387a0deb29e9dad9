#version 450
// A strip of four vertices for each sprite.
#extension GL_GOOGLE_include_directive : require
#include "sprite_tables.glsl"

layout(location = 0) flat out int sprite_index;

void main()
{
    vec4 bounds = sprites[INSTANCE].bounds;
    vec2 pixels = ceil(mix(bounds.xy, bounds.zw, bvec2(strip_corner(VERTEX))) - 0.5);
    gl_Position = vec4(to_clip(screen, pixels, 1), 0, 1);
    sprite_index = INSTANCE;
}
