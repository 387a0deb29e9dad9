// Images lie in one buffer and are filtered here, so that every GPU rounds as the engine does.
// Colours run from 0 to 255.

// One that is absent has no size.
struct Image {
    ivec2 size;
    int first;
    int unused;
};

layout(STORAGE(0)) readonly buffer Texels { uint texels[]; };

vec4 unpack_color(uint color)
{
    return vec4(uvec4(color, color >> 8, color >> 16, color >> 24) & 255u);
}

vec4 to_bytes(vec4 color)
{
    return floor(clamp(color, 0.0, 255.0) + 0.5);
}

vec4 texel_at(Image image, ivec2 at)
{
    return unpack_color(texels[image.first + at.y * image.size.x + at.x]);
}

// For `uv` from 0 to 1.
vec4 sample_nearest(Image image, vec2 uv)
{
    return texel_at(image, clamp(ivec2(uv * image.size), ivec2(0), image.size - 1));
}

vec4 sample_linear(Image image, vec2 uv, bool wrap_rows)
{
    vec2 position = uv * image.size + 0.5;
    ivec2 second = ivec2(position);
    vec2 share = position - second;
    bvec2 wraps = bvec2(true, wrap_rows);
    ivec2 last = image.size - 1;
    ivec2 a = mix(second - 1, mix(ivec2(0), last, wraps), equal(second, ivec2(0)));
    ivec2 b = mix(second, mix(last, ivec2(0), wraps), greaterThan(second, last));
    vec4 upper = mix(texel_at(image, a), texel_at(image, ivec2(b.x, a.y)), share.x);
    vec4 lower = mix(texel_at(image, ivec2(a.x, b.y)), texel_at(image, b), share.x);
    return mix(upper, lower, share.y);
}
