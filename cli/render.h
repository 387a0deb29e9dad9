/* The halves of `render`, and what they share. */
#ifndef RE2D_CLI_RENDER_H
#define RE2D_CLI_RENDER_H

#include "base/sort.h"
#include "cli/input.h"
#include "lib/gpu/gpu.h"

void cli_render_world(cli_run *run, re2d_asset *input);
void cli_render_land(cli_run *run, re2d_asset *input);
/* Sets `gpu` if --backend asks for it, and reports what will draw. */
bool cli_open_backend(cli_run *run, bool final_view, re2d_gpu **gpu);
/* Whether a picture of that size may be made with the run's --scale and `supersample`. */
bool cli_size_fits(cli_run *run, int64_t width, int64_t height, int32_t supersample);
/* Writes the output, enlarged by --scale. `drawing_ms` is what has been spent on it so far; the
   time that its rows take is added, and the sum returned. */
double cli_save_picture(cli_run *run, const re2d_picture *picture, double drawing_ms);
/* Draws a picture and drops it. Returns the milliseconds. */
double cli_time_picture(cli_run *run, const re2d_picture *picture);
/* Adds frameMs, the median. */
void cli_report_times(cli_run *run, re2d_floats *times);

#endif
