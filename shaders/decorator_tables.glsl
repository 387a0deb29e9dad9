// Decorators are kept as running sums of premultiplied colour, one more each way than they have
// texels, so that a whole wood can shrink into a pixel without flicker.
#include "land_vertex.glsl"

struct Sprite {
    ivec2 size;
    int first;    // in `sums`
    float texels; // for each game pixel
    float foot;   // the row that stands on the vertex
};

layout(std430, BINDING(8)) readonly buffer Sprites { Sprite sprites[256 * 16]; };
layout(std430, BINDING(9)) readonly buffer Sums { ivec4 sums[]; };
