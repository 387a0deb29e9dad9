/* What `re2dbake view` hands over. It has checked each value, and gives the help. */
#ifndef RE2D_CLI_VIEW_OPTIONS_H
#define RE2D_CLI_VIEW_OPTIONS_H

#include "re2d/editor.h"

/* A text that was not given is NULL, and a number 0 unless said. */
typedef struct {
    const char *path;
    int32_t size[2]; /* of the picture */
    int32_t scale;
    const char *view;
    const char *camera;
    double fov_deg;
    double center[2]; /* NaN unless given */
    double zoom;
    re2db_world_options world;
    int32_t threads;
    int32_t repeat;
} view_options;

/* The words are the input, and then flags, each with its value. False if they are not. */
bool view_read_options(int argc, char **argv, view_options *options);
/* Numbers parted by commas or an x. Returns how many; 0 if there is anything else, or too many. */
int32_t view_read_numbers(const char *text, double *values, int32_t most);

#endif
