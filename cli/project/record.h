/* What one making of an item depended on, wrote and reported. */
#ifndef RE2D_CLI_PROJECT_RECORD_H
#define RE2D_CLI_PROJECT_RECORD_H

#include "cli/run.h"
#include "lib/file_record.h"

/* A path that a scene named, and the one that was loaded for it. */
typedef struct {
    const char *named;
    const char *loaded;
} cli_lookup;

typedef struct {
    const char *key;  /* tells the item from the project's others; NULL if there is no record */
    uint64_t program; /* a hash of its build and kernel */
    uint64_t options; /* a hash of the command; 0 if the record must not be trusted */
    re2d_file_records inputs;
    re2d_file_records outputs;
    RE2D_LIST(cli_lookup) lookups;
    RE2D_LIST(re2d_diag) diags;
} cli_record;

/* Copies into `pool` what a finished run read, wrote and reported. */
void cli_record_run(re2d_pool *pool, cli_run *run, cli_record *record);
bool cli_has_errors(const cli_record *record);
/* Removes the outputs that are still as they were written, and then the empty folders that they
   leave inside `root`. Returns the paths removed. */
re2d_texts cli_remove_outputs(re2d_pool *pool, cli_record *record, const char *root);

#endif
