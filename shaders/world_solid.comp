#version 450
// Second pass, over the whole target: each pixel is shaded once, with its decals, or is sky.
// It needs no triangles, and as a compute shader it has all the cores of a card made for computing.
#extension GL_GOOGLE_include_directive : require
#include "world_shade.glsl"

const float PI = 3.14159265;

// The ellipse under a sprite, in pixels.
struct Contact {
    vec2 centre;
    vec2 radii;
    float alpha;
};

layout(local_size_x = 8, local_size_y = 8) in;
layout(STORAGE(7)) readonly buffer Contacts { Contact contacts[]; };
layout(TEXTURE) uniform sampler2D owners;
layout(TARGET, rgba8) writeonly uniform image2D target;

vec3 sky_at(vec3 ray)
{
    vec3 tint = unpack_color(sky_color).rgb;
    if (sky.size.x == 0)
        return tint;
    float u = fract(atan(ray.y, ray.x) / (2 * PI) + 0.5 + sky_turn);
    float v = clamp(0.5 - atan(ray.z, length(ray.xy)) / PI, 0.0, 1.0);
    return to_bytes(sample_linear(sky, vec2(u, v), false)).rgb * tint / 255;
}

vec3 with_contact_shadows(vec3 color, vec2 fragment)
{
    const vec3 shadow = vec3(CONTACT_GREY, CONTACT_GREY, CONTACT_BLUE);
    for (int i = 0; i < contact_count; i++) {
        Contact contact = contacts[i];
        float out_from = length((fragment + vec2(0, screen.top) - contact.centre) / contact.radii);
        float alpha = contact.alpha * smoothstep(0.0, CONTACT_FADE, 1 - out_from);
        color = to_bytes(vec4(mix(color, shadow, alpha), 0)).rgb;
    }
    return color;
}

vec3 solid_at(Surface surface, vec2 fragment)
{
    Hit hit = hit_of(surface, fragment);
    uint shadows = shadows_at(surface, hit);
    vec3 color = vec3(0);
    // The surface's own layer comes first, and then its decals.
    for (int i = surface.decals.x - 1; i < surface.decals.y; i++) {
        bool own = i < surface.decals.x;
        Decal decal = decals[max(i, 0)];
        vec2 uv = (hit.place - decal.at) / decal.size;
        if (!own && (any(lessThan(uv, vec2(0))) || any(greaterThanEqual(uv, vec2(1)))))
            continue;
        Layer layer = own ? own_layer(surface, hit.place) : Layer(decal.material, uv, 1, vec3(255));
        vec4 over = shade(surface, hit, shadows, layer);
        vec2 shares = own ? vec2(1) : blend_shares(materials[decal.material], over.a);
        color = to_bytes(vec4(over.rgb * shares.x + color * (1 - shares.y), 0)).rgb;
        if (own)
            color = with_contact_shadows(color, fragment);
    }
    return color;
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 fragment = pixel + 0.5;
    if (fragment.x > screen.size.x || fragment.y > screen.rows)
        return;
    int owner = int(texelFetch(owners, pixel, 0).r);
    vec3 color;
    if (owner < 0)
        color = with_contact_shadows(sky_at(ray_of(fragment)), fragment);
    else
        color = solid_at(surfaces[owner], fragment);
    imageStore(target, pixel, vec4(color / 255, 1));
}
