#version 450
// Ground and water. src/render/land/shade.c is its twin.
#extension GL_GOOGLE_include_directive : require
#include "land_tables.glsl"
#define SPOT in
#include "land_spot.glsl"

const vec3 SHALLOW = vec3(70, 186, 184);
const vec3 DEEP = vec3(20, 74, 124);
// Deeper water hides its floor.
const float CLEAR_DEPTH = 3.5;

layout(location = 0) out vec4 pixel;

vec4 sample_ground(Ground ground)
{
    return sample_linear(ground.image, fract(game_pixel * ground.repeats), true);
}

// Each corner's texture counts by its share and its own relief, so borders interlock.
vec3 blend_ground()
{
    vec4 sum = vec4(0);
    for (int i = 0; i < 3; i++) {
        vec4 texel = sample_ground(grounds[corner_grounds[i]]);
        float strength = shares[i] * (0.25 + texel.a / 255);
        sum += strength * strength * vec4(texel.rgb, 1);
    }
    return sum.rgb / sum.a;
}

vec3 under_water(vec3 color, float depth)
{
    vec4 waves = sample_ground(water);
    float ragged = depth - 0.9 * waves.b / 255;
    float wet = smoothstep(0.0, 0.15, depth);
    float murk = 0.45 + 0.55 * smoothstep(0.0, CLEAR_DEPTH, depth);
    float foam = 0.6 * wet * (1 - smoothstep(0.04, 0.22, abs(ragged + 0.08)));
    float glint = (waves.r - 128) * 0.07 + waves.g * 0.08;
    vec3 sea = mix(SHALLOW, DEEP, smoothstep(0.5, 8.0, depth)) + glint;
    return mix(mix(color, sea, wet * smoothstep(-0.3, 0.0, ragged) * murk), vec3(250), foam);
}

void main()
{
    vec3 color = vec3(0);
    if (height > -CLEAR_DEPTH)
        color = blend_ground();
    if (height < 0)
        color = under_water(color, -height);
    pixel = vec4(color * light / 255, 1);
}
