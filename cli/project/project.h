/* A project: re2dbake.json, as a list of items. An item is one command, such as a bake of one map.
 */
#ifndef RE2D_CLI_PROJECT_PROJECT_H
#define RE2D_CLI_PROJECT_PROJECT_H

#include "cli/project/outline.h"
#include "cli/project/record.h"
#include "lib/asset.h"
#include "render/difference.h"

#define CLI_PROJECT_FILE "re2dbake.json"

/* In the order of a project's items. */
typedef enum {
    CLI_ITEM_WORLD,
    CLI_ITEM_LANDSCAPE,
    CLI_ITEM_LEVEL,
    CLI_ITEM_SCENE,
    CLI_ITEM_GOLDEN,
    CLI_ITEM_CHECK,
    CLI_ITEM_KINDS
} cli_item_kind;

/* An item may read what those of an earlier stage wrote. */
typedef enum {
    CLI_STAGE_BAKE,
    CLI_STAGE_DRAW,
    CLI_STAGE_CHECK,
    CLI_STAGES
} cli_stage;

typedef struct {
    const char *list; /* its key in the project file, or NULL */
    cli_command command;
    cli_stage stage;
    const char *extension;  /* of its output */
    re2d_asset_kind source; /* for a bake: the options for this kind of input are its keys */
} cli_item_kind_info;

extern const cli_item_kind_info cli_item_kinds[CLI_ITEM_KINDS];

typedef enum {
    CLI_NOT_ASKED,
    CLI_STALE, /* asked for, and not yet made */
    CLI_UP_TO_DATE,
    CLI_MADE,
    CLI_BROKEN,
    CLI_ITEM_STATES
} cli_item_state;

typedef struct {
    cli_item_kind kind;
    const char *name; /* its output, from the output folder; for a golden, from the golden folder */
    const char *source;
    const char *output; /* NULL for a check */
    cli_args args;
    re2d_tolerance allowed;
    const void *origin;
    cli_item_state state;
    const char *reason; /* why it is, or was, stale */
    bool baked_light;   /* in this run, for want of a stored lightmap */
    cli_record record;  /* of the last time that it was made */
    cli_record failure; /* of this run's attempt, if it is broken */
    re2d_pool pool;     /* for the thread that makes it */
} cli_item;

/* A zeroed one may be freed. */
typedef struct {
    re2d_pool pool;
    re2d_json json;
    const char *folder;
    const char *output_folder;
    const char *golden_folder;
    bool checks;      /* "check" */
    bool keeps_light; /* in the output folder; a run that writes nothing does not */
    cli_args engine;  /* holds the "runtime" of the whole project, if it has one */
    RE2D_LIST(cli_item) items;
    re2d_table bake_sources; /* bakes by the real paths of their sources */
    re2d_table bake_outputs; /* and of their outputs */
    cli_outlines outlines;
} cli_project;

/* load.c. `path` is the file or its folder; NULL is here. Free the project whatever the result. */
bool cli_project_load(cli_run *run, const char *path, cli_project *project);

/* items.c */
void cli_project_free(cli_project *project);
/* A path as seen from the project's folder, if it was joined to that. */
const char *cli_in_project(const cli_project *project, const char *path);
/* Fills the two tables of bakes. */
void cli_index_bakes(cli_project *project);
/* The bake that has this path as its source or its output, or NULL. */
cli_item *cli_bake_at(const cli_project *project, const char *path);
/* The bake that an item of this source reads, or NULL. */
cli_item *cli_bake_under(cli_project *project, const char *source);
/* Whether the item draws or bakes a scene that has "bakedLight". */
bool cli_bakes_light(cli_project *project, const cli_item *item);
/* Adds a check for every source. A map or recipe that a scene names is checked through that scene,
   whose sky and materials bear on what is a fault. Baking a landscape checks it, so those are left
   out unless `landscapes` is set. */
void cli_add_checks(cli_project *project, bool landscapes);

static inline cli_stage cli_stage_of(const cli_item *item)
{
    return cli_item_kinds[item->kind].stage;
}

static inline bool cli_is_sound(const cli_item *item)
{
    return item->state == CLI_UP_TO_DATE || item->state == CLI_MADE;
}

/* What the item read and reported, whether now or when it was made. */
static inline cli_record *cli_latest_record(cli_item *item)
{
    return item->state == CLI_BROKEN ? &item->failure : &item->record;
}

#endif
