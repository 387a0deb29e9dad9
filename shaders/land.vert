#version 450
// An instance is a pair of chunks: 6 * chunk * chunk vertices, drawn as triangles.
#extension GL_GOOGLE_include_directive : require
#include "land_vertex.glsl"
#define SPOT out
#include "land_spot.glsl"

void main()
{
    int cell = VERTEX / 6;
    int own = VERTEX % 3;
    ivec2 first = places[INSTANCE] + ivec2(cell % chunk, cell / chunk);
    ivec2 corners[3] = {first, first + (VERTEX % 6 < 3 ? ivec2(1, 0) : ivec2(0, 1)), first + 1};
    for (int i = 0; i < 3; i++)
        corner_grounds[i] = vertex_at(corners[i]).ground;
    ivec2 at = corners[own];
    Vertex vertex = vertex_at(at);
    vec3 parts = light_at(at);
    shares = vec3(equal(ivec3(own), ivec3(0, 1, 2)));
    height = vertex.height;
    game_pixel = vec2(EDGE * (at.x - 0.5 * at.y), SCREEN_ROW * at.y);
    light = daylight(parts.x * parts.y, parts.z);
    gl_Position = vec4(to_clip(screen, pixel_of(at, vertex.height), 1), depth_of(at.y), 1);
}
