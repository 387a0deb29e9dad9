/* Opening whatever a command is given, and loading it as a world. */
#ifndef RE2D_CLI_INPUT_H
#define RE2D_CLI_INPUT_H

#include "cli/run.h"
#include "lib/asset.h"

/* Close it with re2d_asset_close(), whatever the result. */
bool cli_open(cli_run *run, const char *path, re2d_asset *input);
/* Opens the first operand, and fits the options to its kind. */
bool cli_open_operand(cli_run *run, re2d_asset *input);
/* Reports that the command has no use for this kind of input. */
bool cli_wrong_kind(cli_run *run, const re2d_asset *input, const char *wanted);
re2d_world_options cli_world_options(cli_run *run);
/* For a world or a scene. The result belongs to the run; free it with re2d_scene_file_free(). */
bool cli_load_scene(cli_run *run, re2d_asset *input, re2d_scene_file **scene);
/* The counts under the engine's names, and what the world is for. */
void cli_write_world(re2d_writer *w, const re2d_world_file *file);
/* The same, but for a source the checksum and version are of the world as the scene has left it. */
void cli_write_scene_world(re2d_writer *w, const re2d_scene_file *scene);
/* --storey, which is a usage error past the world's last. */
int32_t cli_storey(cli_run *run, const re2d_world *world, int32_t fallback);

#endif
