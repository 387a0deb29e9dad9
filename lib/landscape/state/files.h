/* What the parts of a state share: its files, and changing them in place. */
#ifndef RE2D_LIB_LANDSCAPE_STATE_FILES_H
#define RE2D_LIB_LANDSCAPE_STATE_FILES_H

#include "lib/landscape/state/state.h"
#include "lib/path.h"

static inline const char *re2d_state_file(re2d_pool *pool, const re2d_state *state,
                                          const char *name)
{
    return re2d_path_join(pool, state->folder->path, name);
}

static inline int64_t re2d_record_offset(size_t at)
{
    return (int64_t)(RE2DL_ARRAY_HEADER + at * RE2DL_SERVER_RECORD);
}

/* Sets up a state with nothing loaded. */
void re2d_state_begin(re2d_state *state, re2d_land_folder *folder);
/* These read the disk, report nothing, and are false for a file that is absent or damaged. */
bool re2d_peek_head(const re2d_state *state, re2d_state_head *head);
bool re2d_peek_journal(const re2d_state *state, re2d_journal_header *header, int64_t *size);
bool re2d_hash_records_file(const re2d_state *state, uint64_t *hash);
/* Returns false. */
bool re2d_report_damaged_history(const re2d_state *state, const char *name);
/* For the journal. `acted` may be NULL. */
uint8_t *re2d_take_snapshot(re2d_pool *pool, const re2d_land *land, const uint8_t *acted);

/* What re2dl_client_start() finds of the state's clients, and what changes add to that. */
uint32_t re2d_state_stamp(re2d_state *state);
uint32_t re2d_stamp_difference(const re2d_vertex_changes *changes);

/* Reads exactly `size` bytes. */
bool re2d_read_at(re2d_os_handle file, int64_t offset, void *bytes, size_t size);

typedef struct {
    int64_t offset;
    re2d_bytes bytes;
} re2d_splice;

typedef RE2D_LIST(re2d_splice) re2d_splices;

/* Cuts a file to `size` unless that is negative, writes into it, and waits for the disk. */
bool re2d_splice_file(const char *path, int64_t size, const re2d_splices *splices,
                      re2d_diags *diags);

#endif
