/* A heightmap or a recipe, with the command line's values over it. */
#ifndef RE2D_CLI_LAND_SOURCE_H
#define RE2D_CLI_LAND_SOURCE_H

#include "cli/input.h"
#include "lib/landscape/folder.h"
#include "lib/landscape/source.h"

typedef re2d_land_source cli_land_source;

bool cli_read_land_source(cli_run *run, re2d_asset *input, cli_land_source *source);
/* Reads, and bakes in memory. */
bool cli_bake_land_source(cli_run *run, re2d_asset *input, cli_land_source *source);
void cli_land_source_free(cli_land_source *source);
void cli_write_heightmap(re2d_writer *w, const re2d_heightmap *map);
/* Adds the bake's results and its summary. */
void cli_report_land(cli_run *run, const cli_land_source *source);

#endif
