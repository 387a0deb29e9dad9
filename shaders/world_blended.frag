#version 450
// Last pass: translucent and additive surfaces, from far to near, with premultiplied alpha.
#extension GL_GOOGLE_include_directive : require
#include "world_shade.glsl"

layout(location = 0) flat in int surface_index;
layout(location = 0) out vec4 pixel;

void main()
{
    Surface surface = surfaces[surface_index];
    Hit hit = hit_of(surface, gl_FragCoord.xy);
    if (in_gap(surface, hit.place))
        discard;
    vec4 color = shade(surface, hit, shadows_at(surface, hit), own_layer(surface, hit.place));
    vec2 shares = blend_shares(materials[surface.material], color.a);
    gl_FragDepth = near_plane / hit.depth;
    pixel = vec4(color.rgb / 255 * shares.x, shares.y);
}
