/* Putting revisions on the disk. state.h has the order of the steps. */
#include "landscape/codes.h"
#include "lib/landscape/state/files.h"

/* The journal's entries may grow to the size of the records, or to this. */
enum {
    LEAST_JOURNAL_ROOM = 1 << 20
};

typedef struct {
    re2d_pool pool;
    re2d_state *state;
    size_t count; /* of vertices */
    const char *records;
    const char *journal;
    const char *head;
    re2d_bytes entries;      /* the new ones */
    re2d_vertex_changes net; /* what they do to the records on the disk */
    int64_t journal_end;
} commit;

/* A new file belongs to whoever owns the records, and is as private. */
static bool save_beside_records(commit *c, const char *path, re2d_bytes bytes)
{
    re2d_output output;
    const bool is_new = !re2d_path_exists(path);
    const bool begun = re2d_output_begin(&output, NULL, path, c->state->diags);
    if (begun && is_new && output.temporary) {
        (void)re2d_os_copy_owner(c->records, output.temporary);
        (void)re2d_os_copy_permissions(c->records, output.temporary, true);
    }
    return re2d_output_close(&output, begun && re2d_output_write(&output, bytes.at, bytes.size));
}

static bool save_head(commit *c, const re2d_state_head *head)
{
    if (!save_beside_records(c, c->head, re2d_encode_state_head(&c->pool, head)))
        return false;
    c->state->head = *head;
    return true;
}

/* For a state that has none, from the records as they are on the disk. */
static bool start_history(commit *c)
{
    re2d_state *state = c->state;
    uint32_t made = 0;
    uint8_t *snapshot = re2d_take_snapshot(&c->pool, &state->folder->land, NULL);
    RE2D_EACH (change, c->net)
        memcpy(snapshot + (size_t)change->at * RE2DL_SERVER_RECORD, change->before,
               sizeof change->before);
    re2d_last_entries(c->entries, UINT32_MAX, SIZE_MAX, &made);
    const re2d_state_head head = {.revision = state->revision - made, .hash = state->saved_hash};
    const re2d_bytes journal = re2d_encode_journal(
        &c->pool, head.revision, (re2d_bytes){snapshot, re2d_snapshot_size(c->count)}, 0,
        (re2d_bytes){0});
    state->has_history = save_beside_records(c, c->journal, journal) && save_head(c, &head);
    return state->has_history;
}

/* Neighbours in a row are written together. */
static bool write_records(commit *c, const re2d_vertex_changes *changes, bool undo,
                          re2d_diags *diags)
{
    uint8_t *bytes = re2d_alloc(&c->pool, (size_t)changes->count, RE2DL_SERVER_RECORD);
    re2d_splices splices = {0};
    for (int32_t i = 0; i < changes->count; i++, bytes += RE2DL_SERVER_RECORD) {
        const re2d_vertex_change *change = &changes->at[i];
        memcpy(bytes, undo ? change->before : change->after, RE2DL_SERVER_RECORD);
        if (i == 0 || change[-1].at + 1 != change->at)
            RE2D_PUSH(&c->pool, splices, (re2d_splice){re2d_record_offset(change->at), {bytes, 0}});
        splices.at[splices.count - 1].bytes.size += RE2DL_SERVER_RECORD;
    }
    return splices.count == 0 || re2d_splice_file(c->records, -1, &splices, diags);
}

/* Before the tail that tells of it may be dropped. */
static bool mend_torn_records(commit *c, re2d_diags *diags)
{
    if (!write_records(c, &c->state->torn, true, diags))
        return false;
    c->state->torn.count = 0;
    return true;
}

/* Takes a new snapshot, and keeps the latest entries up to half the room. The head fits both the
   old journal and the new one. */
static bool trim_journal(commit *c, size_t room)
{
    re2d_state *state = c->state;
    re2d_bytes file;
    re2d_journal old;
    if (!re2d_files_read(NULL, &c->pool, c->journal, &file, state->diags))
        return false;
    const uint8_t *snapshot = re2d_decode_journal(file, &state->head, &old)
                                  ? re2d_replay_journal(&c->pool, &old, &state->head, c->count)
                                  : NULL;
    if (!snapshot)
        return re2d_report_damaged_history(state, RE2D_STATE_JOURNAL);
    uint32_t found = 0;
    const re2d_bytes kept = re2d_last_entries(old.entries, UINT32_MAX, room / 2, &found);
    const re2d_bytes journal = re2d_encode_journal(
        &c->pool, state->head.revision, (re2d_bytes){snapshot, re2d_snapshot_size(c->count)},
        state->head.journal_end - kept.size, kept);
    c->journal_end = (int64_t)journal.size;
    return save_beside_records(c, c->journal, journal);
}

static size_t journal_room(const commit *c)
{
    return RE2D_MAX(c->count * RE2DL_SERVER_RECORD, (size_t)LEAST_JOURNAL_ROOM);
}

static bool prepare_journal(commit *c)
{
    re2d_state *state = c->state;
    re2d_journal_header header;
    int64_t size = 0;
    c->journal_end =
        re2d_peek_journal(state, &header, &size) ? re2d_journal_end(&header, &state->head) : -1;
    if (c->journal_end < 0 || c->journal_end > size)
        return re2d_report_damaged_history(state, RE2D_STATE_JOURNAL);
    return state->head.journal_end - header.dropped <= journal_room(c) ||
           trim_journal(c, journal_room(c));
}

/* If this fails too, the tail stays, and readers take it back. */
static void roll_back(commit *c)
{
    re2d_diags unheard = {0};
    if (mend_torn_records(c, &unheard))
        re2d_splice_file(c->journal, c->journal_end, &(re2d_splices){0}, &unheard);
    re2d_diags_free(&unheard);
}

static bool write_revisions(commit *c, const re2d_land_counts *counts)
{
    re2d_state *state = c->state;
    const bool is_all_own = state->hash == state->own_hash;
    const re2d_state_head head = {.revision = state->revision,
                                  .journal_end = state->head.journal_end + c->entries.size,
                                  .hash = state->own_hash,
                                  .vouched_for =
                                      is_all_own ? re2d_rules_fingerprint(&state->folder->land) : 0,
                                  .counts = *counts};
    re2d_splices tail = {0};
    if (c->entries.size)
        RE2D_PUSH(&c->pool, tail, (re2d_splice){c->journal_end, c->entries});
    if (!re2d_splice_file(c->journal, c->journal_end, &tail, state->diags))
        return false;
    RE2D_EACH (change, c->net)
        RE2D_PUSH(&state->pool, state->torn, *change);
    if (!write_records(c, &c->net, false, state->diags) || !save_head(c, &head))
        return false;
    state->torn.count = 0;
    state->unsaved = 0;
    state->saved_hash = state->hash;
    return true;
}

/* Memory keeps no more of the history than the disk would. */
static void forget_old_entries(const commit *c)
{
    re2d_buffer *entries = &c->state->entries;
    uint32_t found = 0;
    if (entries->size <= journal_room(c))
        return;
    const re2d_bytes kept =
        re2d_last_entries(re2d_buffer_bytes(entries), UINT32_MAX, journal_room(c) / 2, &found);
    if (kept.size)
        memmove(entries->at, kept.at, kept.size);
    entries->size = kept.size;
}

static bool take_steps(commit *c)
{
    re2d_state *state = c->state;
    const int32_t errors = state->diags->errors;
    const re2d_land_counts *counts = re2d_state_counts(state);
    if (state->diags->errors > errors || (!state->has_history && !start_history(c)) ||
        !mend_torn_records(c, state->diags) || !prepare_journal(c))
        return false;
    if (!write_revisions(c, counts)) {
        roll_back(c);
        return false;
    }
    forget_old_entries(c);
    return true;
}

bool re2d_state_commit(re2d_state *state)
{
    commit c = {.state = state, .count = state->folder->land.count};
    c.records = re2d_state_file(&c.pool, state, RE2D_STATE_RECORDS);
    c.journal = re2d_state_file(&c.pool, state, RE2D_STATE_JOURNAL);
    c.head = re2d_state_file(&c.pool, state, RE2D_STATE_HEAD);
    if (state->unsaved)
        c.entries =
            (re2d_bytes){state->entries.at + state->entries.size - state->unsaved, state->unsaved};
    const re2d_vertex_changes all = re2d_changes_in(&c.pool, c.entries, c.count);
    c.net = re2d_net_changes(&c.pool, &all, false);
    const bool ok = take_steps(&c);
    state->saved_status = re2d_os_status_of(c.records);
    re2d_pool_free(&c.pool);
    return ok;
}

static bool has_same_records(const re2d_state *state)
{
    re2d_pool pool = {0};
    const re2d_os_status now = re2d_os_status_of(re2d_state_file(&pool, state, RE2D_STATE_RECORDS));
    re2d_pool_free(&pool);
    uint64_t hash = 0;
    return (re2d_os_same(now, state->saved_status) &&
            now.changed_ns == state->saved_status.changed_ns) ||
           (re2d_hash_records_file(state, &hash) && hash == state->saved_hash);
}

bool re2d_state_check_unchanged(re2d_state *state)
{
    re2d_state_head head = {0};
    const bool has_head = re2d_peek_head(state, &head);
    if (has_head == state->has_history && head.revision == state->head.revision &&
        head.hash == state->head.hash && has_same_records(state))
        return true;
    re2d_set_file(state->diags, state->folder->path);
    re2d_report(state->diags, RE2D_D_STATE_MISMATCH, RE2D_NOWHERE,
                "another program has written this state since revision %u; it is left as it is",
                state->head.revision);
    return re2d_hint(state->diags, "open it again, and repeat the patches that were not saved");
}
