/* A server's state: its records, which are always those of the latest revision, and the history
   that tells what re2dbake wrote there and when.

   Whoever loads or commits holds the folder's lock. A commit appends to the journal, changes the
   records in place, and replaces the head. Until that last step, readers take the journal's tail
   back out of the records, so they see the old revision or the new one. */
#ifndef RE2D_LIB_LANDSCAPE_STATE_STATE_H
#define RE2D_LIB_LANDSCAPE_STATE_STATE_H

#include "formats/landscape/history.h"
#include "landscape/play/play.h"
#include "lib/landscape/folder.h"

#define RE2D_STATE_OBJECTS "landscape.objects.json"

/* A zeroed one may be closed. It must not move. */
typedef struct {
    re2d_pool pool;
    re2d_land_folder *folder; /* its land is the state's */
    re2d_diags *diags;
    re2d_board board;

    /* In memory, with what is not yet committed. */
    uint32_t revision;
    uint64_t hash;               /* of the records */
    uint64_t own_hash;           /* the same without the foreign changes */
    re2d_vertex_changes foreign; /* from what the history gives to what is there */
    re2d_buffer entries;         /* the journal's last ones */
    size_t unsaved;              /* the bytes at their end that are not on the disk */
    uint8_t *acted;              /* as of loading; NULL if that was lazy */
    re2d_land_counts counts;
    bool has_counts;
    uint32_t stamp;
    bool has_stamp;
    re2d_land lit[2]; /* heights and their light, since a delta starts where the last one ended */

    /* On the disk, as of loading or the latest commit. */
    bool has_history;
    re2d_state_head head;
    uint64_t saved_hash;
    re2d_os_status saved_status; /* of the records */
    re2d_vertex_changes torn;    /* what a failed commit may have left in the records */

    /* While rows are loaded lazily. */
    bool *has_row;
    re2d_os_handle records;
} re2d_state;

/* What a state is loaded for, which decides what is made of bytes that re2dbake did not write. */
typedef enum {
    RE2D_TO_PLAY,    /* a note */
    RE2D_TO_PUBLISH, /* advice */
    RE2D_TO_ACCEPT,  /* nothing, and a damaged history is given up */
    RE2D_TO_RESTORE  /* the records are not read; the history gives them */
} re2d_state_purpose;

/* `folder` is open, and a state's. The records must obey every rule. */
bool re2d_state_load(re2d_state *state, re2d_land_folder *folder, re2d_state_purpose purpose);
/* The same, to play and commit under one lock. If the records are as re2dbake left them, only the
   rows that play looks at are kept in memory. */
bool re2d_state_load_lazily(re2d_state *state, re2d_land_folder *folder);
/* Leaves the folder open. */
void re2d_state_close(re2d_state *state);

/* Makes the next revision, in memory, of what re2d_patch_land() has just done to its board. */
void re2d_state_record(re2d_state *state, const re2d_vertex_changes *changes);
/* Makes the next revision of the foreign changes, if there are any. Returns how many. */
int32_t re2d_state_accept(re2d_state *state);
const re2d_land_counts *re2d_state_counts(re2d_state *state);

/* Puts all new revisions on the disk, or none. After a failure it may be tried again. */
bool re2d_state_commit(re2d_state *state);
/* For a caller that gave the lock back in between: refuses a state that another has written. */
bool re2d_state_check_unchanged(re2d_state *state);

/* Where a new state comes from. */
typedef struct {
    const re2d_land_folder *from; /* gives its land, objects, template and textures */
    uint32_t revision;
    const uint8_t *acted; /* or NULL */
} re2d_state_seed;

/* Refuses a folder that exists and is not empty, or that lies in a bake. */
bool re2d_state_create(const char *path, const re2d_state_seed *seed, re2d_diags *diags);

/* These two need a state that was loaded whole. */
bool re2d_state_publish(re2d_state *state, const re2d_files *inputs, const char *path);
bool re2d_state_delta(re2d_pool *pool, re2d_state *state, uint32_t since, re2d_bytes *delta);
/* Replaces an open, published folder with what the delta makes of it. Sets its revision. */
bool re2d_apply_delta_to_folder(re2d_land_folder *folder, const char *delta_path);

/* For those who only look, and hold no lock: the committed records, as the file's bytes. */
bool re2d_read_state_records(re2d_pool *pool, re2d_land_folder *folder, re2d_bytes *file);
/* Likewise, loads the state and reports all that is wrong with it. */
bool re2d_check_state(re2d_land_folder *folder);

#endif
