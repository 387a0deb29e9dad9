/* The two files that make a state's history: its head and its journal. docs/formats.md has their
   layouts. */
#ifndef RE2D_FORMATS_LANDSCAPE_HISTORY_H
#define RE2D_FORMATS_LANDSCAPE_HISTORY_H

#include "formats/bytes.h"
#include "landscape/play/changes.h"

#define RE2D_STATE_HEAD "state.head.binary"
#define RE2D_STATE_JOURNAL "state.journal.binary"

/* Replacing the head is what commits a revision. */
typedef struct {
    uint32_t revision;
    uint64_t journal_end; /* the bytes of all entries ever committed */
    uint64_t hash;        /* of the records as the journal gives them */
    /* Unless 0, records with that hash obey the rules under the settings that this stands for,
       and have these counts. */
    uint32_t vouched_for;
    re2d_land_counts counts;
} re2d_state_head;

re2d_bytes re2d_encode_state_head(re2d_pool *pool, const re2d_state_head *head);
bool re2d_decode_state_head(re2d_bytes bytes, re2d_state_head *head);
/* Never 0. */
uint32_t re2d_rules_fingerprint(const re2d_land *land);

enum {
    RE2D_JOURNAL_HEADER = 28
};

/* The header is followed by a snapshot, and that by the entries. */
typedef struct {
    uint32_t snapshot_revision;
    uint32_t snapshot_size;
    uint64_t dropped; /* the bytes of the entries that are no longer kept */
} re2d_journal_header;

typedef struct {
    re2d_journal_header header;
    re2d_bytes snapshot;
    re2d_bytes entries; /* up to the head's end */
    re2d_bytes tail;    /* what a run that never committed left after them */
} re2d_journal;

/* Unpacked, a snapshot is the records of `count` vertices, then a byte each of what was acted on.
 */
static inline size_t re2d_snapshot_size(size_t count)
{
    return count * (RE2DL_SERVER_RECORD + 1);
}

re2d_bytes re2d_encode_journal(re2d_pool *pool, uint32_t snapshot_revision, re2d_bytes snapshot,
                               uint64_t dropped, re2d_bytes entries);
bool re2d_decode_journal_header(re2d_bytes bytes, re2d_journal_header *header);
/* Where in the file the head's entries end; -1 if the two do not belong together. */
int64_t re2d_journal_end(const re2d_journal_header *header, const re2d_state_head *head);
bool re2d_decode_journal(re2d_bytes bytes, const re2d_state_head *head, re2d_journal *journal);
/* The snapshot of the head's revision, for `count` vertices; NULL if the journal does not give it.
 */
uint8_t *re2d_replay_journal(re2d_pool *pool, const re2d_journal *journal,
                             const re2d_state_head *head, size_t count);

/* An entry is the changes that made one revision. */
void re2d_put_entry(re2d_buffer *entries, uint32_t revision, const re2d_vertex_changes *changes);
/* Appends the changes of the first entry, and steps over it. False unless it is whole. */
bool re2d_take_entry(re2d_pool *pool, re2d_bytes *entries, size_t count, uint32_t *revision,
                     re2d_vertex_changes *changes);
/* The changes of all the entries up to the first that is not whole. */
re2d_vertex_changes re2d_changes_in(re2d_pool *pool, re2d_bytes entries, size_t count);
/* The last `most` of entries that are known to be whole, but no more than `most_bytes` of them.
   Says how many they are. */
re2d_bytes re2d_last_entries(re2d_bytes entries, uint32_t most, size_t most_bytes, uint32_t *found);

#endif
