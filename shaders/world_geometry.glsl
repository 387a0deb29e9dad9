// From a pixel to a place on a surface.

struct Hit {
    vec3 point;
    float depth;
    vec2 place; // see place_on()
};

// From the surface's origin: along a wall and up it, or east and south.
vec2 place_on(Surface surface, vec3 offset)
{
    return surface.span < 0 ? vec2(dot(offset.xy, surface.tangent.xy), offset.z) : offset.xy;
}

vec2 size_of(Surface surface)
{
    return place_on(surface, surface.end - surface.origin);
}

bool in_gap(Surface surface, vec2 place)
{
    return place.y > surface.gap.x && place.y < surface.gap.y;
}

vec3 across_screen(vec2 fragment)
{
    vec2 offset = (fragment + vec2(0, screen.top) - screen.size / 2) / scale;
    return right * offset.x - up * offset.y;
}

vec3 ray_of(vec2 fragment)
{
    return orthographic ? forward : forward + across_screen(fragment);
}

// Depth comes from the plane and not from the triangle, so that coplanar surfaces tie exactly
// and the order of drawing decides between them, as in the engine.
Hit hit_of(Surface surface, vec2 fragment)
{
    vec3 start = eye - surface.origin + (orthographic ? across_screen(fragment) : vec3(0));
    vec3 ray = ray_of(fragment);
    float depth = -dot(start, surface.normal) / dot(ray, surface.normal);
    vec3 offset = start + ray * depth;
    // The rasteriser may hand over a pixel whose centre is just off the edge.
    vec2 place = clamp(place_on(surface, offset), vec2(0), size_of(surface));
    return Hit(surface.origin + offset, depth, place);
}
