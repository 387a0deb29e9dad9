/* The file that keeps a project's records from one run to the next. */
#ifndef RE2D_CLI_PROJECT_CACHE_H
#define RE2D_CLI_PROJECT_CACHE_H

#include "cli/project/project.h"

typedef struct {
    re2d_bytes as_read;
    RE2D_LIST(cli_record) unclaimed; /* of items that the project no longer has */
} cli_cache;

/* What a record of this item is kept under. */
const char *cli_item_key(re2d_pool *pool, const cli_project *project, const cli_item *item);
/* Gives the items their records. A cache that is missing or damaged only means that everything is
   made again. The codes of the recorded diagnostics are made in `codes`. */
cli_cache cli_cache_load(cli_project *project, re2d_pool *codes);
/* Writes the items' records, unless the file holds them already. */
void cli_cache_save(cli_run *run, cli_project *project, const cli_cache *cache);

#endif
