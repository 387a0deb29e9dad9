#version 450
// A strip of four vertices for each card.
#extension GL_GOOGLE_include_directive : require
#include "sprite_tables.glsl"

layout(location = 0) flat out int card_index;

void main()
{
    vec4 bounds = cards[INSTANCE].bounds;
    vec2 pixels = ceil(mix(bounds.xy, bounds.zw, bvec2(strip_corner(VERTEX))) - 0.5);
    gl_Position = vec4(to_clip(screen, pixels, 1), 0, 1);
    card_index = INSTANCE;
}
