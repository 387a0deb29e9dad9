#version 450
// Second pass, over the whole target: each pixel is shaded once, with its decals, or is sky.
#extension GL_GOOGLE_include_directive : require
#include "world_shade.glsl"

const float PI = 3.14159265;

layout(BINDING(10)) uniform isampler2D owners;
layout(location = 0) out vec4 pixel;

vec3 sky_at(vec3 ray)
{
    vec3 tint = unpack_color(sky_color).rgb;
    if (sky.size.x == 0)
        return tint;
    float u = fract(atan(ray.y, ray.x) / (2 * PI) + 0.5 + sky_turn);
    float v = clamp(0.5 - atan(ray.z, length(ray.xy)) / PI, 0.0, 1.0);
    return to_bytes(sample_linear(sky, vec2(u, v), false)).rgb * tint / 255;
}

vec3 solid_at(int index)
{
    Surface surface = surface_at(index);
    Hit hit = hit_of(surface, gl_FragCoord.xy);
    vec3 color = vec3(0);
    // The surface's own layer comes first, and then its decals.
    for (int i = surface.decals.x - 1; i < surface.decals.y; i++) {
        bool own = i < surface.decals.x;
        Decal decal = decals[max(i, 0)];
        vec2 uv = (hit.place - decal.at) / decal.size;
        if (!own && (any(lessThan(uv, vec2(0))) || any(greaterThanEqual(uv, vec2(1)))))
            continue;
        Layer layer = own ? own_layer(surface, hit.place) : Layer(decal.material, uv, 1, vec3(255));
        vec4 over = shade(index, surface, hit, layer);
        vec2 shares = own ? vec2(1) : blend_shares(materials[decal.material], over.a);
        color = to_bytes(vec4(over.rgb * shares.x + color * (1 - shares.y), 0)).rgb;
    }
    return color;
}

void main()
{
    int owner = texelFetch(owners, ivec2(gl_FragCoord.xy), 0).r;
    vec3 color;
    if (owner < 0)
        color = sky_at(ray_of(gl_FragCoord.xy));
    else
        color = solid_at(owner);
    pixel = vec4(color / 255, 1);
}
