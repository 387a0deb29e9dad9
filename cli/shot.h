/* What to draw of a world: a scene's own choices, with the command line's over them. */
#ifndef RE2D_CLI_SHOT_H
#define RE2D_CLI_SHOT_H

#include "cli/input.h"

/* The place of --view among `names`; the fallback if it is absent or "all". */
int32_t cli_choose_view(cli_run *run, const char *const *names, int32_t fallback);
/* Leaves the values as they are unless --size is given. */
void cli_choose_size(cli_run *run, int32_t *width, int32_t *height);
/* "all" leaves the scene's own view or camera, for the caller to vary. */
bool cli_choose_shot(cli_run *run, re2d_scene_file *scene, re2d_shot *shot,
                     const char **camera_reason);
/* Warns if it is outside every span. */
void cli_check_camera(cli_run *run, const re2d_world *world, const re2d_named_camera *camera);

#endif
