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

// A decorator's look.
struct Sprite {
    ivec2 size;
    int first;    // in `sums`
    float texels; // for each game pixel
    float foot;   // the row that stands on the vertex
};

layout(UNIFORM) uniform Frame {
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

layout(STORAGE(1)) readonly buffer ConstFile { uint const_file[]; };
layout(STORAGE(2)) readonly buffer StateFile { uint state_file[]; };
layout(STORAGE(3)) readonly buffer LightFile { uint light_file[]; };
layout(STORAGE(4)) readonly buffer HorizonFile { uint horizon_file[]; };
layout(STORAGE(5)) readonly buffer Art {
    Ground water;
    Ground grounds[7 * 8 * 2]; // by type, modifier and alteration
    Sprite sprites[256 * 16];  // by decorator and variation
};
// Decorators are kept as running sums of premultiplied colour, one more each way than they have
// texels, so that a whole wood can shrink into a pixel without flicker.
layout(STORAGE(6)) readonly buffer Sums { ivec4 sums[]; };
// A vertex for each instance: a chunk pair's first, or a decorator's.
layout(STORAGE(7)) readonly buffer Places { ivec2 places[]; };

// From the sun's and the sky's shares of full.
vec3 daylight(float sun, float sky)
{
    return sun * vec3(1.1, 1.0, 0.82) + sky * vec3(0.38, 0.45, 0.58);
}
