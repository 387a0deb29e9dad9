/* Loading a state whole, and holding its records against its history. */
#include "landscape/coast.h"
#include "landscape/codes.h"
#include "landscape/play/codes.h"
#include "landscape/walk.h"
#include "lib/landscape/state/files.h"

typedef struct {
    re2d_pool *pool;
    re2d_state *state;
    uint8_t *file; /* the records' */
    re2d_journal journal;
    const char *damaged; /* the history's file that cannot be used, or NULL */
} loader;

void re2d_state_begin(re2d_state *state, re2d_land_folder *folder)
{
    *state = (re2d_state){.folder = folder,
                          .diags = folder->manifest.diags,
                          .board.land = &folder->land,
                          .entries.pool = &state->pool};
    state->board.heeds_advice = folder->checks || folder->land.settings.marks_ocean;
}

void re2d_state_close(re2d_state *state)
{
    if (state->has_row)
        re2d_os_close(state->records);
    for (int32_t i = 0; i < RE2D_COUNT(state->lit); i++)
        re2d_land_free(&state->lit[i]);
    re2d_pool_free(&state->pool);
    *state = (re2d_state){0};
}

bool re2d_report_damaged_history(const re2d_state *state, const char *name)
{
    re2d_pool pool = {0};
    const char *path = re2d_state_file(&pool, state, name);
    re2d_set_file(state->diags, path);
    re2d_report(state->diags, RE2D_D_HISTORY_DAMAGED, RE2D_NOWHERE,
                "this part of the state's history is missing, damaged or another state's");
    re2d_pool_free(&pool);
    return false;
}

static re2d_file_state read_member(loader *l, const char *name, re2d_bytes *bytes)
{
    *bytes = (re2d_bytes){0};
    return re2d_files_read_optional(l->state->folder->files, l->pool,
                                    re2d_state_file(l->pool, l->state, name), bytes,
                                    l->state->diags);
}

/* A state of the first release has neither file. The journal is written first, so one that has no
   head and no entries is as good as none. */
static bool read_history(loader *l)
{
    re2d_state *state = l->state;
    re2d_bytes head;
    re2d_bytes journal;
    const re2d_file_state has_head = read_member(l, RE2D_STATE_HEAD, &head);
    const re2d_file_state has_journal = read_member(l, RE2D_STATE_JOURNAL, &journal);
    if (has_head == RE2D_FILE_UNREADABLE || has_journal == RE2D_FILE_UNREADABLE)
        return false;
    if (has_head == RE2D_FILE_ABSENT &&
        (has_journal == RE2D_FILE_ABSENT ||
         (re2d_decode_journal(journal, &state->head, &l->journal) && !l->journal.tail.size)))
        return true;
    if (!re2d_decode_state_head(head, &state->head))
        l->damaged = RE2D_STATE_HEAD;
    else if (!re2d_decode_journal(journal, &state->head, &l->journal))
        l->damaged = RE2D_STATE_JOURNAL;
    state->has_history = !l->damaged;
    return true;
}

static size_t vertex_count(const re2d_state *state)
{
    const re2dl_lattice *lattice = &state->folder->land.lattice;
    return re2dl_index(lattice, 0, lattice->rows);
}

/* A record can be torn where it lies across two sectors. One that is neither is another's work. */
static bool is_between(const uint8_t *record, const re2d_vertex_change *change)
{
    for (int32_t i = 0; i < RE2DL_SERVER_RECORD; i++)
        if (record[i] != change->before[i] && record[i] != change->after[i])
            return false;
    return true;
}

static void take_back_tail(loader *l)
{
    re2d_state *state = l->state;
    const re2d_vertex_changes all = re2d_changes_in(l->pool, l->journal.tail, vertex_count(state));
    const re2d_vertex_changes net = re2d_net_changes(l->pool, &all, false);
    RE2D_EACH (change, net) {
        uint8_t *record = l->file + re2d_record_offset(change->at);
        if (!is_between(record, change))
            continue;
        memcpy(record, change->before, sizeof change->before);
        RE2D_PUSH(&state->pool, state->torn, *change);
    }
}

/* For the errors from `first` on, which are in the records. */
static void hint_at_repair(const re2d_state *state, int32_t first)
{
    for (int32_t i = first; i < state->diags->list.count; i++) {
        re2d_diag *diag = &state->diags->list.at[i];
        if (diag->code == RE2D_D_LAND_CORRUPT || diag->code == RE2D_D_LAND_RULE)
            diag->hint = state->has_history ? RE2D_D_STATE_DAMAGED->hint
                                            : "restore the state from its backup";
    }
}

static bool read_records(loader *l)
{
    const int32_t first = l->state->diags->list.count;
    re2d_bytes file;
    if (!re2d_land_folder_read_array(l->pool, l->state->folder, RE2D_FILE_SERVER, &file)) {
        hint_at_repair(l->state, first);
        return false;
    }
    l->file = (uint8_t *)file.at;
    if (l->state->has_history)
        take_back_tail(l);
    return true;
}

/* Some vertices, for a message. */
typedef struct {
    int32_t count;
    int32_t first[2];
    int32_t low[2];
    int32_t high[2];
} area;

static void widen(area *a, const re2d_land *land, size_t at)
{
    const int32_t vertex[] = {re2d_x_of(land, at), re2d_y_of(land, at)};
    for (int32_t i = 0; i < 2; i++) {
        if (a->count == 0)
            a->first[i] = a->low[i] = a->high[i] = vertex[i];
        a->low[i] = RE2D_MIN(a->low[i], vertex[i]);
        a->high[i] = RE2D_MAX(a->high[i], vertex[i]);
    }
    a->count++;
}

static const char *area_words(re2d_pool *pool, const area *a)
{
    if (a->count == 1)
        return re2d_format(pool, "vertex (%d, %d)", a->first[0], a->first[1]);
    return re2d_format(
        pool, "%d vertices in the area from (%d, %d) to (%d, %d), the first (%d, %d)", a->count,
        a->low[0], a->low[1], a->high[0], a->high[1], a->first[0], a->first[1]);
}

/* Of the const word, only the type is a server's to change. */
static bool has_other_bake(const uint8_t *a, const uint8_t *b)
{
    return a[0] >> 3 != b[0] >> 3 || a[1] != b[1];
}

/* What is found in a state that the first release could have made is a note, unless it asks for
   checks, so that --strict passes what it passed then. */
static void soften_findings(const re2d_state *state, int32_t first)
{
    re2d_land_folder *folder = state->folder;
    for (int32_t i = first; i < state->diags->list.count; i++) {
        re2d_diag *diag = &state->diags->list.at[i];
        if (!state->board.heeds_advice ||
            re2d_json_ignores(&folder->manifest, folder->manifest.root, diag->code))
            re2d_set_severity(state->diags, diag, RE2D_INFO);
    }
}

static void compare_records(loader *l, const uint8_t *own, re2d_state_purpose purpose)
{
    re2d_state *state = l->state;
    const re2d_land *land = &state->folder->land;
    area baked = {0};
    area other = {0};
    for (size_t at = 0; at < land->count; at++) {
        re2d_vertex_change change = {.at = (uint32_t)at, .is_foreign = true};
        memcpy(change.before, own + at * RE2DL_SERVER_RECORD, sizeof change.before);
        memcpy(change.after, l->file + re2d_record_offset(at), sizeof change.after);
        if (!re2d_record_differs(&change))
            continue;
        widen(has_other_bake(change.before, change.after) ? &baked : &other, land, at);
        if (!baked.count)
            RE2D_PUSH(&state->pool, state->foreign, change);
    }
    if (baked.count) {
        re2d_report(state->diags, RE2D_D_STATE_DAMAGED, RE2D_NOWHERE,
                    "the baked height, alteration or variation, which play never changes, is not "
                    "this state's at %s",
                    area_words(l->pool, &baked));
    } else if (other.count && purpose != RE2D_TO_ACCEPT) {
        re2d_report(state->diags, RE2D_D_STATE_CHANGED, RE2D_NOWHERE,
                    "the records have bytes that re2dbake did not write, at %s",
                    area_words(l->pool, &other));
        if (purpose != RE2D_TO_PLAY)
            re2d_set_severity(state->diags, re2d_latest(state->diags), RE2D_WARNING);
        soften_findings(state, state->diags->list.count - 1);
    }
}

/* Returns the records as re2dbake left them, or NULL if there is no history to say. */
static const uint8_t *replay(loader *l)
{
    re2d_state *state = l->state;
    const size_t count = vertex_count(state);
    const uint8_t *own =
        state->has_history ? re2d_replay_journal(l->pool, &l->journal, &state->head, count) : NULL;
    if (state->has_history && !own)
        l->damaged = RE2D_STATE_JOURNAL;
    state->has_history = own != NULL;
    state->acted = RE2D_NEW(&state->pool, uint8_t, count);
    if (own) {
        memcpy(state->acted, own + count * RE2DL_SERVER_RECORD, count);
        re2d_put(&state->entries, l->journal.entries.at, l->journal.entries.size);
    }
    /* A history that starts again skips a number, so that no client takes it for the old one. */
    state->revision = state->head.revision + (l->damaged != NULL);
    return own;
}

static bool report_no_history(const re2d_state *state)
{
    re2d_set_file(state->diags, state->folder->path);
    re2d_report(
        state->diags, RE2D_D_HISTORY_DAMAGED, RE2D_NOWHERE,
        "this state has no history to restore it from; one of 0.1.0 gains it at its next edit");
    return re2d_hint(state->diags, "if \"check\" finds damage, restore the state from its backup");
}

static bool load(loader *l, re2d_state_purpose purpose)
{
    re2d_state *state = l->state;
    re2d_land *land = &state->folder->land;
    const char *path = re2d_state_file(l->pool, state, RE2D_STATE_RECORDS);
    state->saved_status = re2d_os_status_of(path);
    if (!read_history(l) || (purpose != RE2D_TO_RESTORE && !read_records(l)))
        return false;
    const uint8_t *own = replay(l);
    if (!own && l->damaged && purpose != RE2D_TO_ACCEPT)
        return re2d_report_damaged_history(state, l->damaged);
    if (!own && purpose == RE2D_TO_RESTORE)
        return report_no_history(state);
    const uint8_t *records = purpose == RE2D_TO_RESTORE ? own : l->file + RE2DL_ARRAY_HEADER;
    re2d_land_allocate(land);
    re2d_decode_server_records(land, records);
    state->hash = state->saved_hash = re2d_hash_records(records, 0, land->count);
    state->own_hash = own ? state->head.hash : state->hash;
    re2d_set_file(state->diags, path);
    if (own && memcmp(own, records, land->count * RE2DL_SERVER_RECORD) != 0)
        compare_records(l, own, purpose);
    return true;
}

bool re2d_state_load(re2d_state *state, re2d_land_folder *folder, re2d_state_purpose purpose)
{
    re2d_state_begin(state, folder);
    const int32_t errors = state->diags->errors;
    re2d_pool pool = {0};
    loader l = {.pool = &pool, .state = state};
    const bool loaded = load(&l, purpose);
    re2d_pool_free(&pool);
    const int32_t first = state->diags->list.count;
    const bool obeys = loaded && re2d_check_land_rules(&folder->land, state->diags);
    if (purpose != RE2D_TO_RESTORE)
        hint_at_repair(state, first);
    return obeys && re2d_land_folder_load_objects(folder) && state->diags->errors == errors;
}

/* Where there are no locks there are no writers either, for they refuse to go without. */
static re2d_os_handle lock_to_look(const re2d_land_folder *folder)
{
    return re2d_files_on_disk(folder->files) ? re2d_os_lock_folder(folder->path) : RE2D_OS_NONE;
}

bool re2d_read_state_records(re2d_pool *pool, re2d_land_folder *folder, re2d_bytes *file)
{
    re2d_state state;
    re2d_state_begin(&state, folder);
    loader l = {.pool = pool, .state = &state};
    const re2d_os_handle lock = lock_to_look(folder);
    const bool ok = read_history(&l) && read_records(&l);
    re2d_os_unlock_folder(lock);
    folder->revision = state.head.revision;
    *file = (re2d_bytes){l.file, (size_t)re2d_record_offset(vertex_count(&state))};
    re2d_state_close(&state);
    return ok;
}

/* A patch looks only near its edits, and so cannot know all that it has cut off. */
static void check_objects(const re2d_state *state)
{
    const re2d_land *land = &state->folder->land;
    const int32_t first = state->diags->list.count;
    re2d_set_file(state->diags, state->folder->path);
    RE2D_EACH (object, land->objects) {
        if (re2d_is_passable(land, re2d_object_vertex(land, object)))
            continue;
        re2d_warn_object_lost(land, object, RE2D_NOWHERE, state->diags);
        re2d_hint(state->diags, "raise or clear it with a patch");
    }
    re2d_check_ways(land, true, state->diags);
    soften_findings(state, first);
}

bool re2d_check_state(re2d_land_folder *folder)
{
    re2d_state state;
    const re2d_os_handle lock = lock_to_look(folder);
    const bool ok = re2d_state_load(&state, folder, RE2D_TO_PUBLISH);
    re2d_os_unlock_folder(lock);
    if (ok)
        check_objects(&state);
    re2d_state_close(&state);
    return ok;
}
