/* Making revisions in memory, and keeping what is known of the records up to date. */
#include "lib/landscape/state/files.h"

static uint64_t hash_difference(const re2d_vertex_change *change)
{
    return re2d_hash_records(change->after, change->at, 1) -
           re2d_hash_records(change->before, change->at, 1);
}

static uint32_t stamp_of_record(size_t at, const uint8_t *record)
{
    const re2dl_vertex vertex = re2dl_read_record(record);
    return re2dl_stamp_of(at, re2dl_const_word(&vertex), re2dl_state_word(&vertex));
}

uint32_t re2d_stamp_difference(const re2d_vertex_changes *changes)
{
    uint32_t sum = 0;
    RE2D_EACH (change, *changes)
        sum += stamp_of_record(change->at, change->after) -
               stamp_of_record(change->at, change->before);
    return sum;
}

uint32_t re2d_state_stamp(re2d_state *state)
{
    const re2d_land *land = &state->folder->land;
    for (size_t at = 0; !state->has_stamp && at < land->count; at++) {
        uint8_t record[RE2DL_SERVER_RECORD];
        re2d_get_record(land, at, record);
        state->stamp += stamp_of_record(at, record);
    }
    state->has_stamp = true;
    return state->stamp;
}

static void add_revision(re2d_state *state, const re2d_vertex_changes *changes)
{
    const size_t before = state->entries.size;
    re2d_put_entry(&state->entries, ++state->revision, changes);
    state->unsaved += state->entries.size - before;
    RE2D_EACH (change, *changes)
        state->own_hash += hash_difference(change);
}

/* Moves a foreign change into the history. */
static void adopt(re2d_pool *pool, re2d_vertex_change *foreign, re2d_vertex_changes *entry)
{
    if (!foreign || !re2d_record_differs(foreign))
        return;
    RE2D_PUSH(pool, *entry, *foreign);
    memcpy(foreign->before, foreign->after, sizeof foreign->before);
}

/* Play on top of a foreign change takes that one in. The others stay to be found. */
void re2d_state_record(re2d_state *state, const re2d_vertex_changes *changes)
{
    re2d_pool pool = {0};
    re2d_vertex_changes entry = {0};
    RE2D_EACH (change, *changes) {
        adopt(&pool, re2d_find_change(&state->foreign, change->at), &entry);
        RE2D_PUSH(&pool, entry, *change);
        state->hash += hash_difference(change);
    }
    add_revision(state, &entry);
    re2d_pool_free(&pool);
    state->has_counts = state->has_counts && re2d_count_changes(&state->counts, changes);
    if (state->has_stamp)
        state->stamp += re2d_stamp_difference(changes);
}

int32_t re2d_state_accept(re2d_state *state)
{
    re2d_pool pool = {0};
    re2d_vertex_changes entry = {0};
    RE2D_EACH (foreign, state->foreign)
        adopt(&pool, foreign, &entry);
    if (entry.count)
        add_revision(state, &entry);
    re2d_pool_free(&pool);
    return entry.count;
}

const re2d_land_counts *re2d_state_counts(re2d_state *state)
{
    const re2d_board *board = &state->board;
    if (state->has_counts)
        return &state->counts;
    if (board->fetch)
        board->fetch(board->context, 0, board->land->lattice.height);
    state->counts = re2d_count_land(board->land);
    state->has_counts = true;
    return &state->counts;
}
