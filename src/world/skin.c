/* Makes skins. */
#include "world/skin.h"

float re2d_skin_gap(const re2d_wall *wall)
{
    float largest = 0;
    for (int32_t axis = 0; axis < 2; axis++) {
        largest = RE2D_MAX(largest, fabsf(wall->from[axis]));
        largest = RE2D_MAX(largest, fabsf(wall->to[axis]));
    }
    const float four_steps = 4 * (nextafterf(largest, INFINITY) - largest);
    return RE2D_MAX(four_steps, 1.0F / 64);
}

re2d_wall re2d_skin_of(const re2d_wall *wall, bool back, bool flags)
{
    const re2d_vec along = re2d_unit(
        (re2d_vec){(double)wall->to[0] - wall->from[0], (double)wall->to[1] - wall->from[1], 0});
    const double gap = back ? -re2d_skin_gap(wall) : re2d_skin_gap(wall);
    const double shift[] = {-along.y * gap, along.x * gap};
    re2d_wall skin = *wall;
    for (int32_t axis = 0; axis < 2; axis++) {
        skin.from[axis] = (float)(wall->from[axis] + shift[axis]);
        skin.to[axis] = (float)(wall->to[axis] + shift[axis]);
    }
    skin.label.name = NULL;
    skin.flags = flags ? RE2D_WALL_DRAWN : wall->flags;
    return skin;
}
