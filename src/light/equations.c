/* Puts a span's light, its lamps and its fog together. */
#include "light/equations.h"

uint32_t re2d_lit_color(const re2d_lighting *lighting, const re2d_ambient *ambient, uint32_t color,
                        re2d_vec normal, double depth, const float lamplight[3])
{
    const double level = re2d_ambient_level(lighting, ambient, normal, depth);
    const double clear = re2d_fog_clearness(ambient, depth);
    uint8_t rgb[3];
    for (int32_t c = 0; c < 3; c++)
        rgb[c] =
            re2d_byte(clear * re2d_channel(color, c) * (ambient->color[c] * level + lamplight[c]) +
                      (1 - clear) * 255 * ambient->fog_color[c]);
    return RE2D_RGB(rgb[0], rgb[1], rgb[2]);
}
