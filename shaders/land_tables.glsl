// All that a landscape's shaders read. The four arrays are the client's files as they are,
// padded to whole words.
#include "prelude.glsl"
#include "images.glsl"

const float EDGE = 48;
const float ROW = 41.5692194;
const float SCREEN_ROW = 30;
const int SEA_BOTTOM = -8;
const int HEADER = 8;

struct Ground {
    Image image;
    vec2 repeats; // for each game pixel, across and down
};

layout(std140, BINDING(0)) uniform Frame {
    Screen screen;
    vec2 corner; // the game pixel at the picture's top left
    float zoom;
    float lift; // game pixels for each step of height
    ivec2 world_size;
    int chunk;
    float step_height;
    vec3 to_sun;     // east, south, up
    bool moving_sun; // light from `horizon_file`, not from the baked sun
    float sun_azimuth;
    float sun_elevation;
    float sun_softness;
};

layout(std140, BINDING(1)) uniform Grounds {
    Ground water;
    Ground grounds[7 * 8 * 2]; // by type, modifier and alteration
};

layout(std430, BINDING(3)) readonly buffer ConstFile { uint const_file[]; };
layout(std430, BINDING(4)) readonly buffer StateFile { uint state_file[]; };
layout(std430, BINDING(5)) readonly buffer LightFile { uint light_file[]; };
layout(std430, BINDING(6)) readonly buffer HorizonFile { uint horizon_file[]; };
// A vertex for each instance: a chunk pair's first, or a decorator's.
layout(std430, BINDING(7)) readonly buffer Places { ivec2 places[]; };

// From the sun's and the sky's shares of full.
vec3 daylight(float sun, float sky)
{
    return sun * vec3(1.1, 1.0, 0.82) + sky * vec3(0.38, 0.45, 0.58);
}
