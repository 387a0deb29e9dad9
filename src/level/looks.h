/* Looking around from a point, to learn roughly what a light there falls on. */
#ifndef RE2D_LEVEL_LOOKS_H
#define RE2D_LEVEL_LOOKS_H

#include "level/plan.h"
#include "render/frame.h"

enum {
    RE2D_LOOKS = 128
};

#define RE2D_UP ((re2d_vec){0, 0, 1})
#define RE2D_FAR 1e5

typedef struct {
    re2d_side side; /* in the source; surface -1 if nothing is in reach */
    re2d_vec point;
    double distance;
    bool is_lit_face; /* one that is drawn and can be seen, and so is baked */
} re2d_sighting;

/* One of RE2D_LOOKS that fill a cone evenly. `axis` is a unit, and an angle of 360 is all round. */
re2d_vec re2d_spread_direction(re2d_vec axis, double angle_deg, int32_t index);
re2d_sighting re2d_look(const re2d_level_plan *plan, re2d_vec from, re2d_vec direction,
                        double reach);

#endif
