/* Opening whatever a command is given. The kind is found from the content. */
#ifndef RE2D_CLI_INPUT_H
#define RE2D_CLI_INPUT_H

#include "cli/run.h"
#include "formats/landscape/folder.h"

typedef enum {
    CLI_WORLD, /* source, native or baked */
    CLI_SCENE,
    CLI_LAND_SCENE,
    CLI_RECIPE,
    CLI_HEIGHTMAP, /* and anything else that is not JSON */
    CLI_LAND_FOLDER,
    CLI_LIGHT_TABLES,
    CLI_PROJECT,
} cli_input_kind;

/* A zeroed one may be closed. */
typedef struct {
    re2d_pool pool;
    cli_input_kind kind;
    const char *path;
    re2d_bytes bytes;
    re2d_json json;
} cli_input;

bool cli_open(cli_run *run, const char *path, cli_input *input);
void cli_close(cli_input *input);
/* Reports that the command has no use for this kind of input. */
bool cli_wrong_kind(cli_run *run, const cli_input *input, const char *wanted);
re2d_world_options cli_world_options(const cli_run *run);
/* For a world or a scene. The result belongs to the run; free it with re2d_scene_file_free(). */
bool cli_load_scene(cli_run *run, cli_input *input, re2d_scene_file **scene);
/* The counts under the engine's names, and what the world is for. */
void cli_write_world(re2d_writer *w, const re2d_world_file *file);
/* Warns of what pictures do not show. */
void cli_warn_of_mirrors(cli_run *run, const re2d_world *world);

/* A heightmap or a recipe with the command line's values over it. A zeroed one may be freed. */
typedef struct {
    re2d_json flags;
    re2d_recipe_file file;
    re2d_heightmap heightmap;
    re2d_land land;
    re2d_land_report report;
} cli_land_source;

bool cli_read_land_source(cli_run *run, cli_input *input, cli_land_source *source);
/* Reads, and bakes in memory. */
bool cli_bake_land_source(cli_run *run, cli_input *input, cli_land_source *source);
void cli_land_source_free(cli_land_source *source);
void cli_write_heightmap(re2d_writer *w, const re2d_heightmap *map);
/* Adds the bake's results and its summary. */
void cli_report_land(cli_run *run, const cli_land_source *source);

#endif
