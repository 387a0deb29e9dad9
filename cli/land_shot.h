/* What to draw of a landscape: a scene's own choices, with the command line's over them. */
#ifndef RE2D_CLI_LAND_SHOT_H
#define RE2D_CLI_LAND_SHOT_H

#include "cli/land_source.h"
#include "render/land/view.h"

/* A landscape as its clients have it, from a folder, a source or a scene. */
typedef struct {
    re2d_land_folder folder;
    re2d_asset inner; /* what a scene names */
    cli_land_source source;
    re2d_land *land;
    const char *textures;
    re2d_land_shot shot;
} cli_land_shot;

/* Free it whatever the result. */
bool cli_load_land_shot(cli_run *run, re2d_asset *input, cli_land_shot *shot);
void cli_land_shot_free(cli_land_shot *shot);

#endif
