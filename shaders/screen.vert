#version 450
// Covers the target with a strip of four vertices.
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

void main()
{
    gl_Position = vec4(2 * strip_corner(VERTEX) - 1, 0, 1);
}
