/* What to draw: a scene's own choices, with the command line's over them. */
#ifndef RE2D_CLI_SHOT_H
#define RE2D_CLI_SHOT_H

#include "base/sort.h"
#include "cli/input.h"
#include "lib/gpu/gpu.h"

/* "all" leaves the scene's own view or camera, for the caller to vary. */
bool cli_choose_shot(cli_run *run, re2d_scene_file *scene, re2d_shot *shot,
                     const char **camera_reason);
/* Warns if it is outside every span. */
void cli_check_camera(cli_run *run, const re2d_world *world, const re2d_named_camera *camera);

/* A landscape as its clients have it, from a folder, a source or a scene. */
typedef struct {
    re2d_land_folder folder;
    cli_input inner; /* what a scene names */
    cli_land_source source;
    re2d_land *land;
    const char *textures;
    re2d_land_shot shot;
} cli_land_shot;

bool cli_is_landscape(const cli_input *input);
/* Free it whatever the result. */
bool cli_load_land_shot(cli_run *run, cli_input *input, cli_land_shot *shot);
void cli_land_shot_free(cli_land_shot *shot);

/* The halves of `render`, and what they share. */
void cli_render_world(cli_run *run, cli_input *input);
void cli_render_land(cli_run *run, cli_input *input);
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

/* The halves of `query`. Each adds one answer a line. */
void cli_query_world(cli_run *run, cli_input *input);
void cli_query_land(cli_run *run, cli_input *input);
void cli_explain_pixel(cli_run *run, re2d_scene_file *scene, const double at[2], re2d_writer *w);
/* Reads the operands after the operation, which must be `count` whole numbers. */
bool cli_whole_operands(cli_run *run, int32_t count, double *values);
void cli_answer(cli_run *run, re2d_writer *answer);

#endif
