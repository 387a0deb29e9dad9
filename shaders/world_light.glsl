// The engine's classic light and fog, and lamps with shadows from the .re2dlight tables.

// No light comes through the seam between two blockers.
const float SEAM = 0.0005;

// The engine's ray test, with its margin at both ends.
bool blocks(Surface blocker, vec3 lamp, vec3 point)
{
    vec3 start = lamp - blocker.origin;
    vec3 way = point - lamp;
    float share = -dot(start, blocker.normal) / dot(way, blocker.normal);
    if (!(share >= SHADOW_FIRST && share <= SHADOW_LAST))
        return false;
    vec2 place = place_on(blocker, start + way * share);
    bool inside = all(greaterThanEqual(place, vec2(-SEAM))) &&
                  all(lessThanEqual(place, size_of(blocker) + SEAM));
    return inside && !in_gap(blocker, place);
}

bool is_shadowed(Lamp lamp, int surface, vec3 point)
{
    if (lamp.caster < 0)
        return false;
    ivec2 row = texelFetch(rows, surface * caster_count + lamp.caster).xy;
    for (int i = 0; i < row.y; i++)
        if (blocks(surface_at(texelFetch(light_file, row.x + i).x & ~DOOR_BIT), lamp.at, point))
            return true;
    return row.y == DARK;
}

vec3 lamplight(Span span, int surface, vec3 point, vec3 normal)
{
    vec3 sum = vec3(0);
    for (int i = 0; i < span.lamp_count; i++) {
        Lamp lamp = lamps[span.lamps[i >> 2] >> (8 * (i & 3)) & 255u];
        vec3 to_lamp = lamp.at - point;
        float away = max(length(to_lamp), 1e-10);
        float falloff = 1 - away / lamp.radius;
        float response = dot(normal, to_lamp) / away;
        if (falloff > 0 && response > 0 && !is_shadowed(lamp, surface, point))
            sum += lamp.color * (falloff * falloff * response);
    }
    return sum;
}

vec3 classic_light(Span span, vec3 normal, float depth)
{
    float contrast = 1 + orientation_strength * (abs(normal.x) - abs(normal.y));
    return span.ambient * (contrast / (1 + depth * distance_scale));
}

vec3 fogged(Span span, vec3 color, float depth)
{
    float clear = exp(-span.fog_density * max(depth - span.fog_start, 0.0));
    return mix(255 * span.fog_color, color, clear);
}

// A wall is lit by the span just in front of it. -1 if there is none.
int lighting_span(Surface surface, float side, vec2 place)
{
    ivec2 range = side > 0 ? surface.sections.xy : surface.sections.zw;
    vec2 along = vec2(1, place.x);
    for (int i = range.x; i < range.y; i++) {
        Section section = sections[i];
        if (place.x >= section.run.x && place.x < section.run.y && place.y >= dot(section.floor, along) &&
            place.y < dot(section.ceiling, along))
            return section.span;
    }
    return surface.span;
}
