// The colour of a place on a surface.
#include "prelude.glsl"
#include "images.glsl"
#include "world_tables.glsl"
#include "world_geometry.glsl"
#include "world_material.glsl"
#include "world_light.glsl"

// In bytes, with the albedo's alpha.
vec4 shade(Surface surface, Hit hit, uint shadows, Layer layer)
{
    bool behind = surface.span < 0 && dot(surface.normal, eye - surface.origin) < 0;
    float side = behind ? -1 : surface.facing;
    vec4 albedo = albedo_of(layer);
    vec3 color = albedo.rgb * layer.tint / 255;
    vec3 glow = glow_of(layer);
    int span = lighting ? lighting_span(surface, side, hit.place) : -1;
    if (span < 0)
        return to_bytes(vec4(color + glow, albedo.a));
    vec3 normal = normal_of(layer, surface, side);
    vec3 light = classic_light(span, normal, hit.depth) + lamplight(span, shadows, hit.point, normal);
    return to_bytes(vec4(fogged(span, color * light + glow, hit.depth), albedo.a));
}
