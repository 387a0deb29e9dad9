// The numbers that the world's shaders share with the C code. Each NAME is RE2D_NAME there, and
// a test holds the two together.

const int BLEND_OPAQUE = 0;
const int BLEND_MASKED = 1;
const int BLEND_TRANSLUCENT = 2;
const int BLEND_ADDITIVE = 3;
const int SOLID_ALPHA = 128;
const int SPAN_LAMPS = 16;
const int MAX_DECALS = 128;
const float SHADOW_FIRST = 0.0001;
const float SHADOW_LAST = 0.9999;
const float FAR_PLANE = 100000;
const float CONTACT_FADE = 0.45;
const float CONTACT_GREY = 5.1;
const float CONTACT_BLUE = 6.375;
