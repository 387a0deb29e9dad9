/* Loading only the rows that play looks at. One pass over the file shows that the records are as
   re2dbake left them, and then their rules and counts are known without keeping them. */
#include "lib/landscape/state/files.h"

enum {
    RECORDS_AT_ONCE = 1 << 14 /* so that they stay in the cache from reading to hashing */
};

static re2d_os_handle open_member(const re2d_state *state, const char *name)
{
    re2d_pool pool = {0};
    const char *path = re2d_state_file(&pool, state, name);
    const re2d_os_handle file =
        re2d_path_is_file(path) ? re2d_os_open(path, RE2D_OS_READ) : RE2D_OS_NONE;
    re2d_pool_free(&pool);
    return file;
}

/* Reads up to `size` bytes of a file's start. Returns the size of the whole file, or -1. */
static int64_t peek(const re2d_state *state, const char *name, uint8_t *bytes, size_t size)
{
    const re2d_os_handle file = open_member(state, name);
    if (file == RE2D_OS_NONE)
        return -1;
    const int64_t whole = re2d_os_open_status(file).size;
    const bool ok = re2d_read_at(file, 0, bytes, RE2D_MIN(size, (size_t)whole));
    re2d_os_close(file);
    return ok ? whole : -1;
}

bool re2d_peek_head(const re2d_state *state, re2d_state_head *head)
{
    uint8_t bytes[128];
    const int64_t size = peek(state, RE2D_STATE_HEAD, bytes, sizeof bytes);
    return size >= 0 && (size_t)size <= sizeof bytes &&
           re2d_decode_state_head((re2d_bytes){bytes, (size_t)size}, head);
}

bool re2d_peek_journal(const re2d_state *state, re2d_journal_header *header, int64_t *size)
{
    uint8_t bytes[RE2D_JOURNAL_HEADER];
    *size = peek(state, RE2D_STATE_JOURNAL, bytes, sizeof bytes);
    return *size >= RE2D_JOURNAL_HEADER &&
           re2d_decode_journal_header((re2d_bytes){bytes, sizeof bytes}, header);
}

bool re2d_hash_records_file(const re2d_state *state, uint64_t *hash)
{
    const re2dl_lattice *lattice = &state->folder->land.lattice;
    const size_t count = re2dl_index(lattice, 0, lattice->rows);
    re2d_pool pool = {0};
    uint8_t *part = re2d_resize(&pool, NULL, RECORDS_AT_ONCE, RE2DL_SERVER_RECORD);
    const re2d_os_handle file = open_member(state, RE2D_STATE_RECORDS);
    bool ok = file != RE2D_OS_NONE && re2d_read_at(file, 0, part, RE2DL_ARRAY_HEADER) &&
              re2dl_array_fits(lattice, part, (size_t)re2d_os_open_status(file).size,
                               RE2DL_SERVER_RECORD);
    *hash = 0;
    for (size_t at = 0; ok && at < count; at += RECORDS_AT_ONCE) {
        const size_t length = RE2D_MIN(count - at, (size_t)RECORDS_AT_ONCE);
        ok = re2d_read_at(file, re2d_record_offset(at), part, length * RE2DL_SERVER_RECORD);
        *hash += ok ? re2d_hash_records(part, at, length) : 0;
    }
    re2d_os_close(file);
    re2d_pool_free(&pool);
    return ok;
}

static void load_row(re2d_state *state, int32_t y)
{
    re2d_land *land = &state->folder->land;
    const size_t first = re2dl_index(&land->lattice, 0, y);
    const size_t count = (size_t)land->lattice.columns;
    re2d_pool pool = {0};
    uint8_t *row = re2d_resize(&pool, NULL, count, RE2DL_SERVER_RECORD);
    if (re2d_read_at(state->records, re2d_record_offset(first), row, count * RE2DL_SERVER_RECORD)) {
        for (size_t x = 0; x < count; x++)
            re2d_set_record(land, first + x, row + x * RE2DL_SERVER_RECORD);
    } else if (!state->diags->errors) {
        re2d_set_file(state->diags, re2d_state_file(&pool, state, RE2D_STATE_RECORDS));
        re2d_report(state->diags, RE2D_D_READ_FAILED, RE2D_NOWHERE, "cannot read row %d", y);
    }
    re2d_pool_free(&pool);
}

static void fetch_rows(void *context, int32_t first, int32_t last)
{
    re2d_state *state = context;
    for (int32_t y = first; y <= last; y++) {
        if (!state->has_row[y])
            load_row(state, y);
        state->has_row[y] = true;
    }
}

static bool is_as_left(re2d_state *state)
{
    re2d_journal_header header;
    int64_t size = 0;
    return re2d_files_on_disk(state->folder->files) && re2d_peek_head(state, &state->head) &&
           state->head.vouched_for == re2d_rules_fingerprint(&state->folder->land) &&
           re2d_peek_journal(state, &header, &size) &&
           re2d_journal_end(&header, &state->head) == size &&
           re2d_hash_records_file(state, &state->hash) && state->hash == state->head.hash;
}

bool re2d_state_load_lazily(re2d_state *state, re2d_land_folder *folder)
{
    re2d_state_begin(state, folder);
    state->records = is_as_left(state) ? open_member(state, RE2D_STATE_RECORDS) : RE2D_OS_NONE;
    if (state->records == RE2D_OS_NONE)
        return re2d_state_load(state, folder, RE2D_TO_PLAY);
    /* Pages that are never touched cost nothing. */
    re2d_land_allocate(&folder->land);
    state->has_row = RE2D_NEW(&state->pool, bool, folder->land.lattice.rows);
    state->board.fetch = fetch_rows;
    state->board.context = state;
    state->has_history = state->has_counts = true;
    state->revision = state->head.revision;
    state->own_hash = state->saved_hash = state->hash;
    state->counts = state->head.counts;
    return re2d_land_folder_load_objects(folder);
}
