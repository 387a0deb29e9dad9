/* A project: re2dbake.json, as the list of commands that make its outputs. */
#ifndef RE2D_CLI_PROJECT_PROJECT_H
#define RE2D_CLI_PROJECT_PROJECT_H

#include "cli/run.h"
#include "render/difference.h"

typedef enum {
    CLI_ITEM_WORLD,
    CLI_ITEM_LANDSCAPE,
    CLI_ITEM_SCENE,
    CLI_ITEM_GOLDEN,
    CLI_ITEM_KINDS
} cli_item_kind;

typedef enum {
    CLI_NOT_ASKED,
    CLI_UP_TO_DATE,
    CLI_STALE,
    CLI_MADE,
    CLI_BROKEN
} cli_item_state;

/* What a file was when an output was made. A `stamp` of 0 says to trust only the hash. */
typedef struct {
    const char *path;
    uint64_t stamp;
    uint64_t hash;
} cli_file_record;

typedef struct {
    const char *output;
    uint64_t command_hash;
    int32_t input_count; /* the files after these are outputs */
    RE2D_LIST(cli_file_record) files;
} cli_record;

typedef struct {
    cli_item_kind kind;
    const char *name; /* its output, from the output folder; for a golden, from the golden folder */
    const char *source;
    const char *output;
    cli_args args;
    re2d_tolerance allowed;
    const void *origin;
    cli_item_state state;
    cli_record record;
    cli_run *run; /* if it was made or tried */
} cli_item;

/* A zeroed one may be freed. */
typedef struct {
    re2d_pool pool;
    re2d_json json;
    const char *folder;
    const char *output_folder;
    const char *golden_folder;
    RE2D_LIST(cli_item) items; /* bakes first */
    re2d_table bakes;          /* items by the real paths of their sources */
} cli_project;

/* `path` is the file or its folder; NULL is here. */
bool cli_project_load(cli_run *run, const char *path, cli_project *project);
void cli_project_free(cli_project *project);
void cli_check_project(cli_run *run, const char *path);
/* The project's bake of a source, or else that source. For a re2d_world_finder, whose context is
 * the project. */
const char *cli_find_bake(const void *context, const char *path);
/* Brings the bakes up to date, and then the scenes or the goldens' pictures. */
void cli_project_make(cli_run *run, cli_project *project, cli_item_kind pictures);

/* The cache of what was made from what. */
void cli_cache_load(cli_project *project);
void cli_cache_save(cli_run *run, cli_project *project);
/* Whether the item's output is what making it would give. `refreshed` is set if its record now has
   newer stamps, and is worth saving. */
bool cli_is_up_to_date(cli_project *project, cli_item *item, bool *refreshed);
/* Records what a finished item read and wrote. `started` is from cli_file_clock(). */
void cli_record_item(cli_item *item, int64_t started);
int64_t cli_file_clock(void);
/* Of a file's size, times and identity; 1 if it is absent. */
uint64_t cli_stamp(const char *path);

/* Whether a file's content is no longer the record's. If it still is, the record gets its stamp. */
bool cli_file_changed(cli_file_record *file);

#endif
