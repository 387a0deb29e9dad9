#version 450
// Third pass: sprites, tested and written in depth.
#extension GL_GOOGLE_include_directive : require
#include "sprite_tables.glsl"

layout(location = 0) flat in int card_index;
layout(location = 0) out vec4 pixel;

void main()
{
    Card card = cards[card_index];
    vec2 fragment = gl_FragCoord.xy + vec2(0, screen.top);
    vec2 uv = (fragment - card.bounds.xy) / (card.bounds.zw - card.bounds.xy);
    vec4 albedo = sample_nearest(card.image, uv);
    float depth = card.depth;
    if (card.relief.size.x > 0)
        depth -= sample_nearest(card.relief, uv).r / 255 * card.thickness;
    if (albedo.a < 128 || depth < near)
        discard;
    vec3 color = albedo.rgb;
    if (lighting && card.span >= 0) {
        Span span = spans[card.span];
        color *= classic_light(span, card.normal, depth) + card.lamplight;
        color = fogged(span, color, depth);
    }
    gl_FragDepth = near / depth;
    pixel = vec4(color / 255, 1);
}
