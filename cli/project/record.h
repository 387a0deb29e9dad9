/* What one making of an item depended on, wrote and reported. */
#ifndef RE2D_CLI_PROJECT_RECORD_H
#define RE2D_CLI_PROJECT_RECORD_H

#include "cli/run.h"

typedef struct {
    const char *path;
    re2d_file_state state;
    uint64_t hash;  /* of the bytes as they were read */
    uint64_t stamp; /* a cli_stamp() at which the file was seen to be so; 0 if none is known */
} cli_file_record;

typedef RE2D_LIST(cli_file_record) cli_file_records;

/* A path that a scene named, and the one that was loaded for it. */
typedef struct {
    const char *named;
    const char *loaded;
} cli_lookup;

typedef struct {
    const char *key;  /* tells the item from the project's others; NULL if there is no record */
    uint64_t program; /* a hash of its build and kernel */
    uint64_t options; /* a hash of the command; 0 if the record must not be trusted */
    cli_file_records inputs;
    cli_file_records outputs;
    RE2D_LIST(cli_lookup) lookups;
    RE2D_LIST(re2d_diag) diags;
} cli_record;

/* Copies into `pool` what a finished run read, wrote and reported. */
void cli_record_run(re2d_pool *pool, cli_run *run, cli_record *record);
bool cli_has_errors(const cli_record *record);
/* Whether the file is no longer as recorded. If it still is, the record gets its present stamp. */
bool cli_file_changed(cli_file_record *file);
/* Removes the outputs that are still as they were written, and then the empty folders that they
   leave inside `root`. Returns the paths removed. */
re2d_texts cli_remove_outputs(re2d_pool *pool, cli_record *record, const char *root);
/* Of a file's size, times and identity; never 0. */
uint64_t cli_stamp(const char *path);

#endif
