#version 450
// First pass: which solid surface owns each pixel.
#extension GL_GOOGLE_include_directive : require
#include "world_shade.glsl"

layout(location = 0) flat in int surface_index;
layout(location = 0) out float owner; // since every device can draw to and sample floats

void main()
{
    Surface surface = surfaces[surface_index];
    Hit hit = hit_of(surface, gl_FragCoord.xy);
    if (in_gap(surface, hit.place))
        discard;
    if (surface.material >= 0 && materials[surface.material].blend == BLEND_MASKED)
        if (albedo_of(own_layer(surface, hit.place)).a < SOLID_ALPHA)
            discard;
    gl_FragDepth = near_plane / hit.depth;
    owner = surface_index;
}
