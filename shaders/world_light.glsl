// The engine's classic light and fog, and lamps with their shadows.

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

// The bits of the lamps whose light does not get there.
uint shadows_at(Surface surface, Hit hit)
{
    uint shadows = surface.dark;
    for (int i = surface.blockers.x; i < surface.blockers.y; i++) {
        vec4 bounds = blockers[i].bounds;
        if (any(lessThan(hit.place, bounds.xy)) || any(greaterThan(hit.place, bounds.zw)))
            continue;
        Blocker blocker = blockers[i];
        if ((shadows & blocker.bit) == 0 &&
            blocks(surfaces[blocker.surface], lamps[blocker.lamp].at, hit.point))
            shadows |= blocker.bit;
    }
    return shadows;
}

vec3 lamplight(int span, uint shadows, vec3 point, vec3 normal)
{
    vec3 sum = vec3(0);
    for (int i = 0, count = spans[span].lamp_count; i < count; i++) {
        Lamp lamp = lamps[spans[span].lamps[i]];
        vec3 to_lamp = lamp.at - point;
        float away = max(length(to_lamp), 1e-10);
        float falloff = 1 - away / lamp.radius;
        float response = dot(normal, to_lamp) / away;
        if (falloff > 0 && response > 0 && (shadows & lamp.bit) == 0)
            sum += lamp.color * (falloff * falloff * response);
    }
    return sum;
}

vec3 classic_light(int span, vec3 normal, float depth)
{
    float contrast = 1 + orientation_strength * (abs(normal.x) - abs(normal.y));
    return spans[span].ambient * (contrast / (1 + depth * distance_scale));
}

vec3 fogged(int span, vec3 color, float depth)
{
    float clear = exp(-spans[span].fog_density * max(depth - spans[span].fog_start, 0.0));
    return mix(255 * spans[span].fog_color, color, clear);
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
