/* Makes one of coordinates that miss each other by a rounding step. */
#ifndef RE2D_COMPILE_WELD_H
#define RE2D_COMPILE_WELD_H

#include "base/sort.h"

/* The distinct places of edges on one axis. */
typedef struct {
    re2d_floats lines;
    float tolerance;
    float grid; /* on which every sum and difference is exact; 0 leaves the lines where they are */
} re2d_welder;

/* Takes over the list. */
re2d_welder re2d_make_welder(re2d_floats lines);
/* The line that `value` stands for, or itself if it is near none. */
float re2d_welded(const re2d_welder *welder, float value);

#endif
