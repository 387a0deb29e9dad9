// What land.frag is given. SPOT is `out` in a vertex shader and `in` there.

layout(location = 0) flat SPOT ivec3 corner_grounds;
layout(location = 1) SPOT vec3 shares;
layout(location = 2) SPOT float height;
layout(location = 3) SPOT vec2 game_pixel; // at sea level
layout(location = 4) SPOT vec3 light;
