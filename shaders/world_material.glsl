// How a material lies on a surface.

// `red` is -1 where the texture runs against the surface's tangent.
struct Layer {
    int material; // or -1
    vec2 uv;
    float red;
    vec3 tint;
};

Layer own_layer(Surface surface, vec2 place)
{
    Layer layer = Layer(surface.material, vec2(0), 1, unpack_color(surface.color).rgb);
    if (surface.material < 0)
        return layer;
    Material material = materials[surface.material];
    if (material.world_mapping) {
        vec2 tangent = surface.tangent.xy;
        bool turned = surface.span < 0 && (tangent.x < 0 || (tangent.x == 0 && tangent.y < 0));
        layer.red = turned ? -1 : 1;
        place = (place + place_on(surface, surface.origin)) * vec2(layer.red, 1);
    }
    layer.uv = fract(place * material.scale);
    return layer;
}

vec4 sample_layer(Layer layer, Image image)
{
    if (materials[layer.material].linear)
        return to_bytes(sample_linear(image, layer.uv, true));
    return sample_nearest(image, layer.uv);
}

vec4 albedo_of(Layer layer)
{
    return layer.material < 0 ? vec4(255) : sample_layer(layer, materials[layer.material].albedo);
}

vec3 glow_of(Layer layer)
{
    if (layer.material < 0 || materials[layer.material].emissive.size.x == 0)
        return vec3(0);
    Material material = materials[layer.material];
    return sample_layer(layer, material.emissive).rgb * material.emissive_strength;
}

vec3 normal_of(Layer layer, Surface surface, float side)
{
    if (layer.material < 0 || materials[layer.material].normal.size.x == 0)
        return surface.normal * side;
    vec3 bump = normalize(sample_layer(layer, materials[layer.material].normal).rgb - 127.5);
    // On a wall this points down, and on a floor south.
    vec3 across = cross(surface.normal, surface.tangent);
    return (surface.tangent * bump.x + across * (bump.y * side)) * layer.red +
           surface.normal * (bump.z * side);
}

// The share of the new colour, and that of the old which it takes away.
vec2 blend_shares(Material material, float alpha)
{
    if (material.blend <= BLEND_MASKED)
        return vec2(material.blend == BLEND_OPAQUE || alpha >= SOLID_ALPHA ? 1 : 0);
    float share = floor(alpha * material.opacity + 0.5) / 255;
    return vec2(share, material.blend == BLEND_ADDITIVE ? 0 : share);
}
