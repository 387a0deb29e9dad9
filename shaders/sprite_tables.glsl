// A sprite, placed on the screen. Its lamplight is found once, at its anchor.
#include "world_shade.glsl"

struct Sprite {
    vec4 bounds; // left, top, right, bottom
    Image image;
    Image relief;
    vec3 lamplight;
    float depth;
    vec3 normal;
    float thickness; // how much nearer the relief's white is
    int span;        // or -1
};

layout(STORAGE(7)) readonly buffer Sprites { Sprite sprites[]; };
