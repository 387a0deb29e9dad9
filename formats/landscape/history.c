#include "formats/landscape/history.h"

#include "formats/deflate.h"

#define HEAD_MAGIC "RE2DLH1\n"
#define JOURNAL_MAGIC "RE2DLJ1\n"

enum {
    MAGIC = 8,
    COUNTS = 6 + RE2D_DECORATOR_GROUPS,
    CHANGE = 5 + 2 * RE2DL_SERVER_RECORD,
    ENTRY_FRAME = 16, /* revision and count; after the changes, the count again and a CRC-32 */
    FOREIGN = 128
};

static void put_crc(re2d_buffer *out, size_t from)
{
    re2d_put_u32(out, re2d_crc32(0, (re2d_bytes){out->at + from, out->size - from}));
}

static bool ends_in_crc(const uint8_t *bytes, size_t size)
{
    return re2d_load_u32(bytes + size - 4) == re2d_crc32(0, (re2d_bytes){bytes, size - 4});
}

static int64_t *count_number(re2d_land_counts *c, int32_t index)
{
    int64_t *const plain[] = {&c->live, &c->half_live, &c->dead,
                              &c->land, &c->parasites, &c->transit};
    return index < RE2D_COUNT(plain) ? plain[index] : &c->groups[index - RE2D_COUNT(plain)];
}

re2d_bytes re2d_encode_state_head(re2d_pool *pool, const re2d_state_head *head)
{
    re2d_buffer out = {.pool = pool};
    re2d_land_counts counts = head->counts;
    re2d_put_text(&out, HEAD_MAGIC);
    re2d_put_u32(&out, head->revision);
    re2d_put_u64(&out, head->journal_end);
    re2d_put_u64(&out, head->hash);
    re2d_put_u32(&out, head->vouched_for);
    re2d_put_i32(&out, counts.highest);
    for (int32_t i = 0; i < COUNTS; i++)
        re2d_put_u32(&out, (uint32_t)*count_number(&counts, i));
    put_crc(&out, 0);
    return re2d_buffer_bytes(&out);
}

bool re2d_decode_state_head(re2d_bytes bytes, re2d_state_head *head)
{
    re2d_cursor in = {.rest = bytes};
    re2d_state_head read = {0};
    re2d_take(&in, MAGIC);
    read.revision = re2d_take_u32(&in);
    read.journal_end = re2d_take_u64(&in);
    read.hash = re2d_take_u64(&in);
    read.vouched_for = re2d_take_u32(&in);
    read.counts.highest = re2d_take_i32(&in);
    for (int32_t i = 0; i < COUNTS; i++)
        *count_number(&read.counts, i) = re2d_take_u32(&in);
    const bool ok = in.rest.size == 4 && !in.overrun &&
                    re2d_starts_with(bytes, HEAD_MAGIC, MAGIC) && ends_in_crc(bytes.at, bytes.size);
    if (ok)
        *head = read;
    return ok;
}

uint32_t re2d_rules_fingerprint(const re2d_land *land)
{
    const int32_t values[] = {land->lattice.width,  land->lattice.height,
                              land->lattice.chunk,  land->settings.border,
                              land->settings.shelf, land->settings.clearance};
    uint8_t bytes[sizeof values];
    for (size_t i = 0; i < sizeof bytes / 4; i++)
        re2d_store_u32(bytes + 4 * i, (uint32_t)values[i]);
    return re2d_crc32(0, (re2d_bytes){bytes, sizeof bytes}) | 1;
}

re2d_bytes re2d_encode_journal(re2d_pool *pool, uint32_t snapshot_revision, re2d_bytes snapshot,
                               uint64_t dropped, re2d_bytes entries)
{
    const re2d_bytes packed = re2d_deflate(pool, snapshot);
    re2d_buffer out = {.pool = pool};
    re2d_put_text(&out, JOURNAL_MAGIC);
    re2d_put_u32(&out, snapshot_revision);
    re2d_put_u32(&out, (uint32_t)packed.size);
    re2d_put_u64(&out, dropped);
    put_crc(&out, 0);
    re2d_put(&out, packed.at, packed.size);
    re2d_put(&out, entries.at, entries.size);
    return re2d_buffer_bytes(&out);
}

bool re2d_decode_journal_header(re2d_bytes bytes, re2d_journal_header *header)
{
    re2d_cursor in = {.rest = bytes};
    re2d_take(&in, MAGIC);
    header->snapshot_revision = re2d_take_u32(&in);
    header->snapshot_size = re2d_take_u32(&in);
    header->dropped = re2d_take_u64(&in);
    return bytes.size >= RE2D_JOURNAL_HEADER && re2d_starts_with(bytes, JOURNAL_MAGIC, MAGIC) &&
           ends_in_crc(bytes.at, RE2D_JOURNAL_HEADER);
}

int64_t re2d_journal_end(const re2d_journal_header *header, const re2d_state_head *head)
{
    if (header->dropped > head->journal_end || head->journal_end > INT64_MAX / 2 ||
        header->snapshot_revision > head->revision)
        return -1;
    return (int64_t)(head->journal_end - header->dropped) + header->snapshot_size +
           RE2D_JOURNAL_HEADER;
}

bool re2d_decode_journal(re2d_bytes bytes, const re2d_state_head *head, re2d_journal *journal)
{
    if (!re2d_decode_journal_header(bytes, &journal->header))
        return false;
    const int64_t end = re2d_journal_end(&journal->header, head);
    if (end < 0 || (uint64_t)end > bytes.size)
        return false;
    re2d_cursor in = {.rest = bytes};
    re2d_take(&in, RE2D_JOURNAL_HEADER);
    journal->snapshot = re2d_take(&in, journal->header.snapshot_size);
    journal->entries = re2d_take(&in, (size_t)(head->journal_end - journal->header.dropped));
    journal->tail = in.rest;
    return true;
}

/* The entries must be numbered one after another, from no later than the snapshot to the head. */
static bool replay_entries(const re2d_journal *journal, uint32_t head_revision, size_t count,
                           uint8_t *snapshot)
{
    re2d_pool pool = {0};
    re2d_vertex_changes changes = {0};
    re2d_bytes rest = journal->entries;
    const uint32_t taken_at = journal->header.snapshot_revision;
    uint32_t last = taken_at;
    bool ok = true;
    for (bool first = true; ok && rest.size; first = false) {
        uint32_t revision = 0;
        changes.count = 0;
        ok = re2d_take_entry(&pool, &rest, count, &revision, &changes) &&
             (first ? revision - 1 <= last : revision - 1 == last);
        last = revision;
        for (int32_t i = 0; ok && revision > taken_at && i < changes.count; i++) {
            const re2d_vertex_change *c = &changes.at[i];
            memcpy(snapshot + (size_t)c->at * RE2DL_SERVER_RECORD, c->after, sizeof c->after);
            snapshot[count * RE2DL_SERVER_RECORD + c->at] |= c->acted;
        }
    }
    re2d_pool_free(&pool);
    return ok && last == head_revision;
}

uint8_t *re2d_replay_journal(re2d_pool *pool, const re2d_journal *journal,
                             const re2d_state_head *head, size_t count)
{
    uint8_t *snapshot = re2d_resize(pool, NULL, re2d_snapshot_size(count), 1);
    const bool ok = re2d_inflate(journal->snapshot, snapshot, re2d_snapshot_size(count)) &&
                    replay_entries(journal, head->revision, count, snapshot) &&
                    re2d_hash_records(snapshot, 0, count) == head->hash;
    return ok ? snapshot : NULL;
}

void re2d_put_entry(re2d_buffer *entries, uint32_t revision, const re2d_vertex_changes *changes)
{
    const size_t start = entries->size;
    re2d_put_u32(entries, revision);
    re2d_put_i32(entries, changes->count);
    RE2D_EACH (change, *changes) {
        re2d_put_u32(entries, change->at);
        *re2d_put_room(entries, 1) = (uint8_t)(change->acted | (change->is_foreign ? FOREIGN : 0));
        re2d_put(entries, change->before, sizeof change->before);
        re2d_put(entries, change->after, sizeof change->after);
    }
    re2d_put_i32(entries, changes->count);
    put_crc(entries, start);
}

bool re2d_take_entry(re2d_pool *pool, re2d_bytes *entries, size_t count, uint32_t *revision,
                     re2d_vertex_changes *changes)
{
    if (entries->size < ENTRY_FRAME)
        return false;
    const size_t listed = re2d_load_u32(entries->at + 4);
    const size_t size = ENTRY_FRAME + listed * CHANGE;
    if (listed > (entries->size - ENTRY_FRAME) / CHANGE || !ends_in_crc(entries->at, size) ||
        re2d_load_u32(entries->at + size - 8) != listed)
        return false;
    for (size_t i = 0; i < listed; i++) {
        const uint8_t *from = entries->at + 8 + i * CHANGE;
        re2d_vertex_change change = {.at = re2d_load_u32(from),
                                     .acted = from[4] & RE2D_ACTED_ANY,
                                     .is_foreign = (from[4] & FOREIGN) != 0};
        if (change.at >= count)
            return false;
        memcpy(change.before, from + 5, sizeof change.before);
        memcpy(change.after, from + 5 + sizeof change.before, sizeof change.after);
        RE2D_PUSH(pool, *changes, change);
    }
    *revision = re2d_load_u32(entries->at);
    *entries = (re2d_bytes){entries->at + size, entries->size - size};
    return true;
}

re2d_vertex_changes re2d_changes_in(re2d_pool *pool, re2d_bytes entries, size_t count)
{
    re2d_vertex_changes changes = {0};
    uint32_t revision = 0;
    int32_t whole = 0;
    while (re2d_take_entry(pool, &entries, count, &revision, &changes))
        whole = changes.count;
    changes.count = whole;
    return changes;
}

re2d_bytes re2d_last_entries(re2d_bytes entries, uint32_t most, size_t most_bytes, uint32_t *found)
{
    size_t start = entries.size;
    for (*found = 0; *found < most && start > 0; ++*found) {
        const size_t size = ENTRY_FRAME + (size_t)re2d_load_u32(entries.at + start - 8) * CHANGE;
        if (entries.size - start + size > most_bytes)
            break;
        start -= size;
    }
    return start < entries.size ? (re2d_bytes){entries.at + start, entries.size - start}
                                : (re2d_bytes){0};
}
