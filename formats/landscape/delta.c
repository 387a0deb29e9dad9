#include "formats/landscape/delta.h"

/* A run costs two bytes, so it is carried on over as many that stay. */
enum {
    LONGEST_BRIDGE = 2,
    STRIDE = 256
};

re2d_delta_writer re2d_begin_delta(re2d_pool *pool, const re2dl_lattice *lattice,
                                   const uint32_t revisions[2], const uint32_t stamps[2])
{
    re2d_delta_writer w = {.out.pool = pool, .replaced = RE2DL_HASH_START};
    re2d_put_text(&w.out, RE2DL_DELTA_MAGIC);
    re2d_put_u32(&w.out, 0);
    re2d_put_i32(&w.out, lattice->width);
    re2d_put_i32(&w.out, lattice->height);
    re2d_put_i32(&w.out, lattice->chunk);
    for (int32_t i = 0; i < 4; i++)
        re2d_put_u32(&w.out, i < 2 ? revisions[i] : stamps[i - 2]);
    re2d_put_room(&w.out, RE2DL_DELTA_RUNS - RE2DL_DELTA_REPLACED);
    return w;
}

static void put_number(re2d_buffer *out, size_t value)
{
    for (; value >= 128; value >>= 7)
        *re2d_put_room(out, 1) = (uint8_t)(value | 128);
    *re2d_put_room(out, 1) = (uint8_t)value;
}

static void end_files_before(re2d_delta_writer *w, int32_t file)
{
    for (; w->file < file; w->file++) {
        put_number(&w->out, 0);
        re2d_store_u32(w->out.at + RE2DL_DELTA_REPLACED + 4 * (size_t)w->file, w->replaced);
        w->replaced = RE2DL_HASH_START;
        w->end = 0;
    }
}

static size_t next_difference(re2d_bytes before, const uint8_t *after, size_t at)
{
    while (at + STRIDE <= before.size && memcmp(before.at + at, after + at, STRIDE) == 0)
        at += STRIDE;
    while (at < before.size && before.at[at] == after[at])
        at++;
    return at;
}

void re2d_put_difference(re2d_delta_writer *w, int32_t file, size_t offset, re2d_bytes before,
                         const uint8_t *after)
{
    end_files_before(w, file);
    size_t next = next_difference(before, after, 0);
    while (next < before.size) {
        const size_t start = next;
        size_t end = 0;
        do {
            end = next + 1;
            next = next_difference(before, after, end);
        } while (next < before.size && next - end <= LONGEST_BRIDGE);
        put_number(&w->out, end - start);
        put_number(&w->out, offset + start - w->end);
        re2d_put(&w->out, after + start, end - start);
        w->replaced = re2dl_hash(w->replaced, before.at + start, end - start);
        w->end = offset + end;
    }
}

re2d_bytes re2d_end_delta(re2d_delta_writer *w)
{
    end_files_before(w, RE2DL_CLIENT_FILES);
    re2d_store_u32(
        w->out.at + RE2DL_DELTA_HASH,
        re2dl_hash(RE2DL_HASH_START, w->out.at + RE2DL_DELTA_SIZE, w->out.size - RE2DL_DELTA_SIZE));
    return re2d_buffer_bytes(&w->out);
}
