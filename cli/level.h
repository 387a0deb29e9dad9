/* What the commands share for baked light and level folders. */
#ifndef RE2D_CLI_LEVEL_H
#define RE2D_CLI_LEVEL_H

#include "cli/input.h"
#include "lib/level/lit_scene.h"

/* For a loaded scene, with --kernel and a progress bar. Free it before the scene. */
re2d_lit_scene *cli_lit_scene(cli_run *run, re2d_scene_file *scene);
/* The member "bakedLight" of the results, and lines for people. `lit` has its shown scene. */
void cli_report_baked_light(cli_run *run, const re2d_lit_scene *lit);
/* `bake` of a scene. `output` may be NULL. */
void cli_bake_level(cli_run *run, re2d_asset *input, const char *output);
/* For `check`: bakes a lit scene and reports its losses, or checks a level folder's files. */
void cli_check_level(cli_run *run, const re2d_asset *input, re2d_scene_file *scene);
/* For `info` of the level folder whose scene this is. */
void cli_inspect_level(cli_run *run, const re2d_scene_file *scene, const char *folder);

#endif
