#version 450
// A strip of four vertices for each draw, clipped to its portal window.
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"
#include "images.glsl"
#include "world_tables.glsl"

// A visible surface, and the pixels that portals let it have: left, top, right, bottom.
struct Draw {
    vec4 window;
    int surface;
};

layout(STORAGE(7)) readonly buffer Draws { Draw draws[]; };
layout(location = 0) flat out int surface_index;
out float gl_ClipDistance[4];

vec3 corner_of(Surface surface, bvec2 at_end)
{
    if (surface.span < 0)
        return mix(surface.origin, surface.end, at_end.xxy);
    vec2 plan = mix(surface.origin.xy, surface.end.xy, at_end);
    float drop = dot(surface.normal.xy, plan - surface.origin.xy) / surface.normal.z;
    return vec3(plan, surface.origin.z - drop);
}

void main()
{
    Draw draw = draws[INSTANCE];
    vec3 offset = corner_of(surfaces[draw.surface], bvec2(strip_corner(VERTEX))) - eye;
    float depth = dot(offset, forward);
    float w = orthographic ? 1 : depth;
    vec2 pixels = screen.size / 2 * w + scale * vec2(dot(offset, right), -dot(offset, up));
    // This z only clips, at the near and far planes; the fragment shaders write their own.
    float z = (orthographic ? 1 : near_plane) * (FAR_PLANE - depth) / (FAR_PLANE - near_plane);
    gl_Position = vec4(to_clip(screen, pixels, w), z, w);
    gl_ClipDistance[0] = pixels.x - draw.window.x * w;
    gl_ClipDistance[1] = pixels.y - draw.window.y * w;
    gl_ClipDistance[2] = draw.window.z * w - pixels.x;
    gl_ClipDistance[3] = draw.window.w * w - pixels.y;
    surface_index = draw.surface;
}
