// A vertex, from the client's words. re2d/landscape.h does the same in C.
#include "land_tables.glsl"

#define FIELD(file, byte, bits) \
    int(bitfieldExtract(file[(HEADER + (byte)) >> 2], 8 * ((byte) & 3), bits))

struct Vertex {
    int height;
    int ground; // its place in `grounds`
    int variation;
    int decorator;
};

// One that is not live stands for the first, which is always open sea.
int index_of(ivec2 at)
{
    int across = 2 * at.x - at.y;
    bool live = at.y >= 0 && at.y <= world_size.y && across >= 0 &&
                across <= 2 * (world_size.x - chunk);
    return live ? at.y * (world_size.x + world_size.y / 2 + 1) + at.x : 0;
}

Vertex vertex_at(ivec2 at)
{
    int index = index_of(at);
    int constant = FIELD(const_file, 2 * index, 16);
    int state = FIELD(state_file, 2 * index, 16);
    int height = (constant >> 8) + SEA_BOTTOM + bitfieldExtract(state, 11, 4);
    // Land won from the sea is sand.
    int type = height < 0 ? 0 : (constant >> 8) + SEA_BOTTOM < 0 ? 6 : constant & 7;
    int ground = (type * 8 + (state >> 8 & 7)) * 2 + (constant >> 3 & 1);
    return Vertex(height, ground, constant >> 4 & 15, state & 255);
}

// In the picture's pixels. Water lies at 0.
vec2 pixel_of(ivec2 at, int height)
{
    vec2 game = vec2(EDGE * (at.x - 0.5 * at.y), SCREEN_ROW * at.y - lift * max(height, 0));
    return (game - corner) * zoom;
}

// The south is nearer, and the open sea around the world is at 0.
float depth_of(float row)
{
    return (row + 1) / (world_size.y + 2);
}

// A plane fitted to three rings of six vertices, which evens out the whole steps.
vec3 normal_at(ivec2 at)
{
    const ivec2 steps[6] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}};
    vec2 rise = vec2(0);
    for (int i = 0; i < 18; i++) {
        ivec2 way = steps[i % 6];
        int height = max(vertex_at(at + way * (1 + i / 6)).height, 0);
        rise += height * vec2(EDGE * (way.x - 0.5 * way.y), ROW * way.y);
    }
    return normalize(vec3(-rise * step_height / (18 * EDGE * EDGE), 1));
}

// The table has the horizon in twelve directions, clockwise from north.
float sun_visibility(int index)
{
    float place = mod(sun_azimuth, 360.0) / 30;
    int first = min(int(place), 11);
    float before = FIELD(horizon_file, 12 * index + first, 8);
    float after = FIELD(horizon_file, 12 * index + (first + 1) % 12, 8);
    float horizon = mix(before, after, place - first) * 90 / 255;
    return (sun_elevation - horizon) / sun_softness + 0.5;
}

// The sun's cosine, the sun's visibility and the sky's, each from 0 to 1.
vec3 light_at(ivec2 at)
{
    int index = index_of(at);
    vec3 light;
    for (int i = 0; i < 3; i++)
        light[i] = FIELD(light_file, 3 * index + i, 8) / 255.0;
    if (moving_sun) {
        float cosine = vertex_at(at).height < 0 ? to_sun.z : dot(normal_at(at), to_sun);
        light.xy = clamp(vec2(cosine, sun_visibility(index)), 0.0, 1.0);
    }
    // Beyond the world nothing casts a shadow, whatever falls on its first vertex.
    return index == 0 ? vec3(light.x, 1, 1) : light;
}
