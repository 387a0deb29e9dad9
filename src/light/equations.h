/* The engine's equations for light and fog, one point at a time. The tile kernel and the shaders
   have their own forms of them, which the tests hold to these. */
#ifndef RE2D_LIGHT_EQUATIONS_H
#define RE2D_LIGHT_EQUATIONS_H

#include "world/world.h"

/* The share of a lamp's intensity that is left at `distance`. */
static inline double re2d_falloff(double distance, double radius)
{
    const double left = 1 - distance / radius;
    return left > 0 ? left * left : 0;
}

/* The cosine between a unit normal and the way to a lamp; not above 0 if the lamp is behind. A
   zero normal takes light from all sides, as does a point at the lamp itself. */
static inline double re2d_response(re2d_vec normal, re2d_vec to_lamp)
{
    const double distance = re2d_length(to_lamp);
    return distance > 1e-5 && re2d_length(normal) > 0 ? re2d_dot(normal, to_lamp) / distance : 1;
}

/* What a span's own colour is multiplied by, on a face with that normal at that depth. */
static inline double re2d_ambient_level(const re2d_lighting *lighting, const re2d_ambient *ambient,
                                        re2d_vec normal, double depth)
{
    const double contrast = lighting->orientation_contrast
                                ? lighting->orientation_strength * (fabs(normal.x) - fabs(normal.y))
                                : 0;
    return ambient->level * (1 + contrast) / (1 + depth * lighting->distance_scale);
}

/* The share of a colour that comes through a span's fog. */
static inline double re2d_fog_clearness(const re2d_ambient *ambient, double depth)
{
    return depth > ambient->fog_start && ambient->fog_density > 0
               ? re2d_exp(-ambient->fog_density * (depth - ambient->fog_start))
               : 1;
}

/* A colour as it is seen in a span, with lighting on. `lamplight` is the sum of what lamps add. */
uint32_t re2d_lit_color(const re2d_lighting *lighting, const re2d_ambient *ambient, uint32_t color,
                        re2d_vec normal, double depth, const float lamplight[3]);

#endif
