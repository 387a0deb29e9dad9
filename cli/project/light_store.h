/* Lightmaps kept from one item and one run to the next, so that a scene's pictures and its level
   share one bake of light, and moving a camera needs none. */
#ifndef RE2D_CLI_PROJECT_LIGHT_STORE_H
#define RE2D_CLI_PROJECT_LIGHT_STORE_H

#include "cli/project/make.h"

/* Gives what re2d_bake_light() would, for the scene that `job` has just loaded as `file`. */
bool cli_stored_light(cli_item_run *job, const re2d_scene_file *file,
                      const re2d_light_settings *settings, re2d_lightmap *map);
/* Removes the lightmaps of scenes that the project no longer has, or that are no longer lit. */
void cli_sweep_light_store(cli_project *project);

#endif
